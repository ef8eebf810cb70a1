"""Joining, and keeping a seat through whatever happens at a table."""

import pytest
from PySide6.QtGui import QImage

pytestmark = pytest.mark.browser

PARTY = ("option game=rt dice=players", "add Kael rt toughness=35", "add Mira rt toughness=40")


def test_a_player_joins_with_a_code_and_keeps_the_seat_through_a_reload(table):
    phone = table.open(*PARTY).new_phone().scan().sees("Who do you play?", "Kael", "Mira")
    assert "#" not in phone.page.url
    phone.page.reload()
    phone.check("lobby").tap("Kael", "Choose someone else", "Mira").sees("Mira", "Tell the GM")
    table.until(lambda: [each.asks_for for each in table.sharing.attendance.phones] == [2])
    asking = table.asking(phone)
    phone.sees("Mira", asking.code).check("short code")
    table.sharing.admit(asking.id)
    phone.sees("Mira", "Wounds")
    phone.page.reload()
    phone.sees("Mira", "Wounds")
    assert len(table.sharing.attendance.phones) == 1


def test_a_phone_with_no_secret_or_turned_away_or_removed_is_told_so(table):
    phone = table.open(*PARTY).new_phone().scan(table.link.partition("#")[0])
    assert "Kael" not in phone.sees("Try again").check("no secret").text
    phone.scan().tap("Kael")
    table.sharing.turn_away(table.asking(phone).id)
    phone.sees("Who do you play?", "GM").check("turned away").tap("Kael")
    table.sharing.admit(phone_id := table.asking(phone).id)
    phone.sees("Wounds")
    old_link = table.link
    table.sharing.remove(phone_id)
    assert "Kael" not in phone.sees("Try again", "removed").check("removed").text
    table.until(lambda: table.link != old_link)
    table.seat("Mira", phone)


def test_a_typed_total_outlasts_a_restart_of_winded(table):
    phone = table.open(*PARTY).seat("Kael")
    table.gm.given("test Kael toughness")
    phone.type(23)
    table.gm.close()
    phone.sees("Cut off").check("cut off")
    assert phone.button("Send").is_disabled() and phone.button("Roll for me").is_disabled()
    table.open()
    assert phone.sees_no("Cut off").field.input_value() == "23"
    phone.tap("Send").sees("23", "Passed")
    assert table.gm.world.pending is None


def test_joining_another_campaign_at_the_same_address_loses_no_seat(table):
    phone = table.open(*PARTY).seat("Kael")
    table.open("add Boric d6", name="Salt")
    phone.sees("Try again")
    table.seat("Boric", phone)
    table.open()
    phone.sees("Kael", "Wounds")


def test_a_connection_that_has_gone_silent_is_noticed_and_replaced(table):
    phone, sockets = table.open(*PARTY).new_phone(), []

    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda message: socket in sockets and socket.send(message))
        sockets.append(socket)

    phone.page.route_web_socket("**/play", relay)
    table.seat("Kael", phone)
    sockets.clear()
    table.gm.given("test Kael toughness")
    phone.sees("35 or less")
    assert len(sockets) == 1


def test_a_phone_asks_for_its_whole_screen_on_waking(table):
    phone, sent = table.open(*PARTY).new_phone(), []
    phone.page.on("websocket", lambda socket: socket.on("framesent", lambda it: sent.append(it)))
    table.seat("Kael", phone).page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    table.until(lambda: "Kael" in phone.text and '{"type":"refresh"}' in sent)


def test_markup_in_a_name_stays_text_and_a_long_name_wraps(table):
    name = "<img src=x onerror=alert(1)><b>" + "Wolfeschlegelsteinhausen" * 2
    phone = table.open(f'add "{name}" rt').new_phone().scan().sees(name).check("long name lobby")
    table.seat(name, phone).check("long name")
    table.gm.given(f'hit "{name}" 3')
    for tab in ("Party", "Story"):
        phone.tap(tab).check(f"long name {tab}")
        assert phone.page.locator("#page img, #page b").count() == 0


def test_a_portrait_takes_the_place_of_the_initials(table):
    phone = table.open(*PARTY).seat("Kael")
    picture = QImage(64, 64, QImage.Format.Format_RGB32)
    picture.fill(0x227755)
    table.gm.parts.control.portraits.give(picture, (table.gm.world.characters[0].id,))
    table.until(lambda: phone.page.evaluate("document.images[0]?.naturalWidth > 0"))
    phone.check("portrait")
