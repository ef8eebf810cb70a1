"""The Players page. It is given loopback addresses, so nothing listens on a real network."""

import json
import socket
import sys
from contextlib import ExitStack, suppress

import pytest
import segno
from PySide6.QtCore import QRectF
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtWidgets import QApplication
from websockets.sync.client import connect

from tests.ui.always import broken_rules
from tracker.phones.addresses import Adapter
from ui.kit import theme
from ui.panels.qr_code import paint_qr_code

WIFI = Adapter("127.0.0.1", "wlan0", "wifi")
VPN = Adapter("127.0.0.1", "tun0", "virtual")
NEW_WIFI = Adapter("127.0.0.2", "wlan0", "wifi")
PATIENCE = 20_000
needs_two_addresses = pytest.mark.skipif(sys.platform == "darwin", reason="It has one loopback.")


@pytest.fixture
def adapters(monkeypatch):
    found = [WIFI]
    monkeypatch.setattr("ui.controllers.hosting._list_adapters", lambda: list(found))
    monkeypatch.setattr("ui.controllers.hosting._MILLISECONDS_OF_PATIENCE", 10**9)
    with socket.create_server(("127.0.0.1", 0)) as spare:  # Other tests run at the same time.
        monkeypatch.setattr("tracker.phones.addresses.USUAL_PORTS", [spare.getsockname()[1]])
    return found


@pytest.fixture
def table(adapters, party):
    party.elided = []
    return party.click(party.parts.toolbar.buttons["players"])


@pytest.fixture
def join(table):
    """Return a function that has a new phone ask for a PC, and returns its socket and row."""
    with ExitStack() as sockets:

        def ask_for(name):
            page, (site, secret) = table.parts.players.page, link_of(table).split("/#")
            before = set(page.rows)
            address = f"{site.replace('http', 'ws')}/play"
            phone = sockets.enter_context(connect(address, origin=site, proxy=None))
            phone.send(json.dumps({"type": "hello", "link": secret}))
            pcs = {each["name"]: each["id"] for each in json.loads(phone.recv(60))["pcs"]}
            phone.send(json.dumps({"type": "join", "character": pcs[name]}))
            wait(table, lambda: set(page.rows) - before)
            return phone, page.rows[(set(page.rows) - before).pop()]

        yield ask_for


def wait(gm, condition):
    gm.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)
    QApplication.processEvents()


def messages(gm, phone):
    """Yield what a phone is sent, while the window goes on working."""
    while True:
        heard = []

        def listen(heard=heard):
            with suppress(TimeoutError):
                heard.append(json.loads(phone.recv(0)))
            return heard

        wait(gm, listen)
        yield from heard


def link_of(gm):
    hosting = gm.parts.control.hosting
    wait(gm, lambda: hosting.link or not hosting.is_on)
    assert hosting.link, gm.notice or hosting.advice
    return hosting.link


def turn_on(gm):
    gm.click(gm.parts.players.page.turn_on)
    return link_of(gm)


def squares(image, side):
    """Return whether each square of the code in this picture is dark. Fail if any is blurred."""
    pixels = {
        (x, y): image.pixelColor(x, y).name()
        for x in range(image.width())
        for y in range(image.height())
    }
    inside = [place for place, colour in pixels.items() if colour != "#ff0000"]
    (left, top), (right, bottom) = min(inside), max(inside)
    step, rest = divmod(right - left + 1, side)
    assert rest == 0 and bottom - top == right - left
    for x, y in inside:
        assert pixels[x, y] == pixels[x - (x - left) % step, y - (y - top) % step]
    is_dark = {"#000000": 1, "#ffffff": 0}
    return [
        tuple(is_dark[pixels[left + x * step, top + y * step]] for x in range(side))
        for y in range(side)
    ]


@pytest.mark.parametrize(("scale", "density"), [(1, 1), (0.75, 1), (1, 1.5)])
def test_the_code_is_sharp_and_black_on_white_with_its_quiet_zone(gm, scale, density):
    gm.parts.control.appearance.choose_theme("dark")
    link = "http://192.168.1.20:8735/#abcdefghijklmnopqrstuv"
    wanted = [tuple(row) for row in segno.make_qr(link, error="m").matrix_iter(border=4)]
    image = QImage(200, 200, QImage.Format.Format_RGB32)
    image.fill("#ff0000")
    image.setDevicePixelRatio(density)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        paint_qr_code(painter, QRectF(3.3, 1.7, 125, 129), link)
    assert theme.name == "dark" and squares(image, len(wanted)) == wanted


def test_the_page_opens_with_phones_off_and_shows_the_players_screen(table):
    page = table.parts.players.page
    assert page.turn_on.hasFocus() and not page.code.isVisible() and not broken_rules(table)
    assert table.parts.control.phones_if_started is None
    assert table.click(page.players_screen).parts.players.screen.isVisible()
    assert table.back().click(table.parts.toolbar.buttons["players"]).parts.panel.isVisible()
    assert table.press("Shift+F5").parts.players.page.isVisible()
    assert table.press("Esc").parts.panel.isVisible()


def test_with_no_local_network_the_page_says_so_and_a_vpn_can_still_be_picked(table, adapters):
    page, adapters[:] = table.parts.players.page, []
    table.press("Return")
    assert "no local network" in page.advice.words.text() and "hotspot" in page.advice.words.text()
    assert not page.address.isVisible() and not broken_rules(table)
    adapters.append(VPN)
    assert not table.click(page.turn_on).parts.control.hosting.is_on
    table.click(page.address).pick(
        QApplication.activePopupWidget(), "127.0.0.1 (tun0, VPN or virtual)"
    )
    assert link_of(table).startswith("http://127.0.0.1:") and not page.advice.isVisible()
    assert table.click(page.stop).click(page.turn_on).parts.control.hosting.is_on


def test_phones_are_admitted_given_characters_and_removed_on_the_page(table, join):
    page, toolbar = table.parts.players.page, table.parts.toolbar
    button = toolbar.buttons["players"]
    places = [each.geometry() for each in (button, toolbar.command)]
    first_link = turn_on(table)
    assert table.click(page.copy) and QGuiApplication.clipboard().text() == first_link
    assert page.code.link == first_link and "none connected" in button.accessibleDescription()

    phone, kael = join("Kael")
    code = next(it["code"] for it in messages(table, phone) if it.get("code"))
    assert (kael.asks.text(), kael.code.text()) == ("Kael", f"Waiting · code {code}")
    _, stranger = join("Boric")
    assert not broken_rules(table)
    table.click(stranger.turn_away).click(kael.admit)
    wait(table, lambda: len(page.rows) == 1 and kael.names.isVisible())
    assert kael.state.text() == "Connected" and "1 connected" in button.accessibleDescription()
    assert [each.geometry() for each in (button, toolbar.command)] == places

    for name, held in (("Porter", "Kael and Porter"), ("Kael", "Porter")):
        table.click(kael.characters).pick(QApplication.activePopupWidget(), name).back()
        wait(table, lambda held=held: kael.names.text() == held)
    phone.close()
    wait(table, lambda: kael.state.text() == "Not connected")
    assert "none connected" in button.accessibleDescription() and not broken_rules(table)

    table.click(kael.remove)
    wait(table, lambda: not page.rows and page.code.link != first_link)
    for name in ("Boric", "Robot"):
        _, row = join(name)
        table.click(row.admit)
    table.click(page.remove_all)
    wait(table, lambda: not page.rows)
    assert table.click(page.stop).parts.players.page.turn_on.isVisible()
    assert button.accessibleDescription() == ""
    assert not table.parts.control.hosting.address_timer.isActive()


def test_an_admitted_player_rolls_by_default_and_the_page_stays_while_a_phone_answers(table, join):
    page = table.parts.players.page
    turn_on(table)
    assert table.world.options["dice"] == "auto"
    phone, row = join("Kael")
    table.click(row.admit)
    wait(table, lambda: bool(table.parts.control.session.held_ids))
    table.given("test Kael toughness").press("Shift+F5")
    seats = (seat for each in messages(table, phone) for seat in each.get("seats", ()))
    seat = next(each for each in seats if "roll" in each["tickets"])
    who, ticket = seat["sheet"]["standing"]["face"]["id"], seat["tickets"]["roll"]
    phone.send(json.dumps({"type": "answer", "character": who, "ticket": ticket, "total": "12"}))
    wait(table, lambda: not table.world.pending)
    assert page.isVisible()


def test_the_players_screen_shows_the_code_while_it_helps(table, join):
    table.given("remove Robot", "remove Boric", "hit Kael 9").press("Shift+F5")
    screen = table.press("F5").parts.players.screen

    def shown():
        screen.grab()
        return not screen.code_place.isEmpty(), set(screen.written)

    has_code, usual = shown()
    assert not has_code
    turn_on(table.back())
    assert shown()[0]
    has_code, written = table.press("Esc") and shown()
    assert has_code and written > usual
    _, row = table.press("Shift+F5") and join("Kael")
    table.click(row.admit)
    wait(table, row.names.isVisible)
    assert shown()[0]
    assert table.press("Esc") and shown() == (False, usual)


def test_after_a_restart_phones_are_off_and_one_click_brings_the_same_address_back(table, path):
    site = turn_on(table).split("#")[0]
    card, hosting = table.start(path).parts.players.advice, table.parts.control.hosting
    table.given("hit Kael 3").press("Return", "Esc")
    assert not hosting.is_on and card.words.text() == "Phones were on last time."
    table.click(card.choices.buttons["Turn phones on"])
    assert link_of(table).startswith(site) and not card.isVisible()
    table.press("Shift+F5").click(table.parts.players.page.stop)
    assert not table.start(path).parts.players.advice.isVisible()


def test_another_campaign_is_not_offered_the_last_ones_phones(table, path):
    turn_on(table)
    table.parts.control.files.new(path.with_name("Other.winded"))
    assert not table.parts.control.hosting.is_on and not table.parts.players.advice.isVisible()
    table.parts.control.files.open(path)
    assert table.parts.players.advice.isVisible()


def test_a_port_that_is_taken_gives_way_to_another_which_is_remembered(table):
    from tracker.phones.addresses import USUAL_PORTS

    with socket.create_server(("127.0.0.1", USUAL_PORTS[0])):
        site = turn_on(table).split("#")[0]
    assert site != f"http://127.0.0.1:{USUAL_PORTS[0]}/"
    assert turn_on(table.click(table.parts.players.page.stop)).startswith(site)


@needs_two_addresses
def test_a_lost_or_changed_address_is_told_without_covering_a_roll(table, adapters):
    turn_on(table)
    table.given("option dice=players", "test Kael toughness")
    card, look = table.parts.players.advice, table.parts.control.hosting.address_timer.timeout.emit

    def told(*found):
        adapters[:] = found
        look()
        QApplication.processEvents()
        return card.words.text() if card.isVisible() else ""

    assert told(WIFI) == ""
    assert "cut off" in told()
    assert told(WIFI) == ""
    assert "has changed" in told(NEW_WIFI)
    assert table.parts.cards.roll.total.hasFocus() and not broken_rules(table)
    table.click(card.choices.buttons["Move to 127.0.0.2"])
    assert link_of(table).startswith("http://127.0.0.2:") and told(NEW_WIFI) == ""


def test_if_no_phone_arrives_the_page_says_what_to_check(table, join):
    page, hosting = table.parts.players.page, table.parts.control.hosting
    turn_on(table)
    assert hosting.patience.isActive() and not page.advice.isVisible()
    hosting.patience.timeout.emit()
    advice = page.advice.words.text()
    assert all(each in advice for each in ("same Wi-Fi", "guest", "firewall", "hotspot"))
    assert not table.parts.players.advice.isVisible() and not broken_rules(table)
    join("Kael")
    assert not page.advice.isVisible()
