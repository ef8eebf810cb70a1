"""Joining, seats and screens, against a real server on loopback."""

import pytest
from msgspec.structs import replace

from tests.phones_support import sample_board
from tracker.phones.messages import AnswerRoll, Hello, Join, Refresh, WantRecap
from tracker.phones.screens import Lobby, NewPortraits, RecapText, Reply, Screen, ShutOut
from tracker.rules.text import Refused


def held(screen):
    return [seat.sheet.standing.face.id for seat in screen.seats]


def test_a_phone_sees_only_the_names_of_the_pcs_until_it_is_admitted(host):
    phone = host.phone()
    assert phone.receive() == Lobby(sample_board().pcs)
    code = phone.join(2)
    state = host.state_of(code)
    assert (state.asks_for, state.character_ids, state.is_connected) == (2, (), True)
    assert phone.screen == Lobby(sample_board().pcs, code, 2)
    assert "not let this phone in" in phone.ask(AnswerRoll(2, "ticket-2")).refusal
    assert "not let this phone in" in phone.ask(WantRecap()).refusal
    assert not any("ticket" in text and "Day 1" in text for text in phone.heard)
    assert host.received.empty() and host.attendance.has_anyone_come
    host.sharing.admit(state.id)
    assert held(phone.wait_for_screen()) == [2]
    assert "ticket-1" not in "".join(phone.heard)


@pytest.mark.parametrize("secret", ["", "A" * 22])
def test_without_a_secret_a_phone_learns_nothing(host, secret):
    phone = host.phone(secret, link=f"{host.link.partition('#')[0]}#{secret}")
    assert [type(each) for each in phone.read_until_closed()] == [ShutOut]
    assert "Boric" not in phone.heard[0]


def test_a_message_reaches_the_window_and_its_reply_reaches_only_that_phone(host):
    phone, other = host.seated_phone(1), host.seated_phone(1)
    phone.send(AnswerRoll(1, "ticket-1", "14"))
    received = host.next_received()
    assert (received.phone_id, received.message) == (phone.id, AnswerRoll(1, "ticket-1", "14"))
    host.sharing.reply(received.connection, Reply("ticket-1"))
    assert phone.receive() == Reply("ticket-1")
    assert other.catch_up() == [] and held(other.screen) == [1]


def test_a_message_for_another_seat_never_reaches_the_window(host):
    phone = host.seated_phone(1)
    host.seated_phone(2)
    assert phone.ask(AnswerRoll(2, "ticket-2")) == Reply("ticket-2", "That character is not yours.")
    assert host.received.empty()


def test_a_phones_next_message_waits_for_the_reply_to_the_last_even_from_another_tab(host):
    phone, other = host.seated_phone(1), host.seated_phone(2)
    tab = host.phone(phone.secret)
    phone.send(AnswerRoll(1, "first"))
    first = host.next_received()
    tab.send(WantRecap())
    tab.catch_up()
    other.send(AnswerRoll(2, "other"))
    assert host.next_received().phone_id == other.id
    phone.close()
    host.sharing.reply(first.connection, Reply("first"))
    host.sharing.reply(host.next_received().connection, RecapText("So far", ()))
    assert tab.expect(RecapText).title == "So far"


def test_a_screen_is_sent_only_when_it_differs_or_is_asked_for(host):
    phone, other = host.seated_phone(1), host.seated_phone(2)
    board = sample_board()
    seats = board.seats | {2: replace(board.seats[2], notice="No")}
    host.sharing.show(replace(board, seats=seats))
    other.wait_for_screen(lambda screen: screen.seats[0].notice)
    assert phone.catch_up() == []
    phone.send(Refresh())
    assert [type(each) for each in phone.catch_up()] == [Screen]


def test_a_portrait_is_sent_once_and_only_to_a_phone_whose_screen_has_it(host):
    phone, other, waiting = host.seated_phone(1), host.seated_phone(2), host.phone()
    waiting.join(1)
    for moment in ("Day 2", "Day 3"):
        board = sample_board(moment=moment)
        sheet = board.seats[1].sheet
        standing = replace(sheet.standing, face=replace(sheet.standing.face, portrait="key"))
        board.seats[1] = replace(board.seats[1], sheet=replace(sheet, standing=standing))
        host.sharing.show(replace(board, portraits={"key": "data:picture"}))
        if moment == "Day 2":
            assert phone.receive() == NewPortraits({"key": "data:picture"})
        assert phone.receive().party.moment == moment
    other.catch_up(), waiting.catch_up()
    assert "data:picture" not in "".join(other.heard + waiting.heard)


def test_a_waiting_phone_keeps_its_code_through_a_reload(host):
    phone = host.phone()
    code = phone.join(1)
    phone.reconnect()
    assert (phone.receive().code, phone.screen.asked_for) == (code, 1)
    assert len(host.wait_for(lambda attendance: attendance.phones).phones) == 1


def test_a_phone_that_is_admitted_while_it_sleeps_has_its_seat_on_waking(host):
    phone = host.phone()
    code = phone.join(1)
    phone.close()
    host.sharing.admit(host.state_of(code, lambda state: not state.is_connected).id)
    host.state_of(code, lambda state: state.character_ids)
    phone.reconnect()
    assert held(phone.receive()) == [1]
    assert host.state_of(code, lambda state: state.is_connected) == host.attendance.phones[-1]


def test_a_phone_that_is_turned_away_is_told_so_and_cannot_be_admitted_afterwards(host):
    phone = host.phone()
    state = host.state_of(phone.join(1))
    host.sharing.turn_away(state.id)
    assert phone.receive() == Lobby(sample_board().pcs, notice="The GM did not let this phone in.")
    host.wait_for(lambda attendance: not attendance.phones)
    with pytest.raises(Refused, match="That phone has left"):
        host.sharing.admit(state.id)


def test_a_seated_phone_can_ask_for_one_more_pc(host):
    phone = host.seated_phone(1)
    assert [each.id for each in phone.screen.pcs] == [2, 3]
    assert "already has" in phone.ask(Join(1)).refusal
    assert "not one of the PCs" in phone.ask(Join(99)).refusal
    phone.join(2)
    host.sharing.turn_away(phone.id)
    assert held(phone.wait_for_screen(lambda screen: not screen.code)) == [1]
    host.state_of(phone.join(3), lambda state: state.asks_for == 3)
    host.sharing.admit(phone.id)
    assert held(phone.wait_for_screen(lambda screen: not screen.code)) == [1, 3]


def test_the_gm_can_change_what_a_phone_holds(host):
    phone = host.seated_phone(1)
    host.sharing.hold(phone.id, [3, 2])
    assert held(phone.receive()) == [3, 2]
    assert phone.ask(AnswerRoll(1, "ticket-1")).refusal
    host.sharing.hold(phone.id, [])
    assert phone.receive() == Lobby(sample_board().pcs)


def test_a_queued_message_is_refused_if_its_seat_is_taken_away_meanwhile(host):
    phone = host.seated_phone(1)
    phone.send(AnswerRoll(1, "first"))
    phone.send(AnswerRoll(1, "second"))
    phone.catch_up()
    first = host.next_received()
    host.sharing.hold(phone.id, [2])
    host.sharing.reply(first.connection, Reply("first"))
    assert "no longer" in phone.expect(Reply, lambda reply: reply.ticket == "second").refusal
    assert host.received.empty()


def test_removing_a_phone_changes_the_link_and_the_others_keep_their_seats(host):
    removed, kept, onlooker = host.seated_phone(1), host.seated_phone(2), host.phone()
    tab = host.phone(removed.secret)
    tab.receive(), onlooker.receive()
    host.sharing.remove(removed.id)
    host.sharing.show(sample_board(moment="Day 2"))
    for each in (removed, tab, onlooker):
        assert [type(it) for it in each.read_until_closed()] == [ShutOut]
    removed.reconnect()
    assert [type(it) for it in removed.read_until_closed()] == [ShutOut]
    kept.reconnect()
    assert held(kept.receive()) == [2]
    attendance = host.wait_for(lambda attendance: attendance.link != removed.link)
    assert [each.id for each in attendance.phones] == [kept.id]
    assert isinstance(host.phone(removed.secret).receive(), Lobby)


def test_removing_all_phones_also_shuts_out_those_that_wait(host):
    seated, waiting = host.seated_phone(1), host.phone()
    waiting.join(2)
    host.sharing.remove_all()
    assert (
        seated.read_until_closed()
        == waiting.read_until_closed()
        == [ShutOut("The GM has removed this phone.")]
    )


def test_a_phone_whose_character_is_deleted_can_ask_for_another(host):
    seated, waiting = host.seated_phone(3), host.phone()
    waiting.join(3)
    host.sharing.show(sample_board(["Boric"]))
    assert (seated.receive().seats, seated.screen.pcs) == ((), sample_board(["Boric"]).pcs)
    assert waiting.receive() == Lobby(seated.screen.pcs)


def test_a_second_hello_cannot_change_whose_connection_it_is(host):
    seated, phone = host.seated_phone(1), host.phone()
    assert "already said hello" in phone.ask(Hello(phone=seated.secret)).refusal
    assert phone.ask(AnswerRoll(1, "ticket-1")).refusal


def test_odd_characters_in_names_arrive_as_text(host):
    phone = host.phone()
    phone.receive()
    host.sharing.show(sample_board(["Bo\ud800ric", '<b>"\0\u2028李🎲']))
    assert [each.name for each in phone.receive().pcs] == ["Bo?ric", '<b>"\0\u2028李🎲']
