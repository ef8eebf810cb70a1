"""What a phone's message does in the real window. A stand-in takes the server's place."""

import threading

import pytest
from PySide6.QtWidgets import QDialog

from tests.phones_support import LOOPBACK, Phone
from tests.ui.phone_room import Room
from tracker.phones.events import Received, Stopped
from tracker.phones.messages import AnswerRoll, AskToRest, EndTurn, Join, WantRecap
from tracker.phones.screens import Lobby, RecapText, Reply, Screen
from tracker.recap import tell_recap
from tracker.rules.model import DAY
from tracker.rules.text import Refused
from tracker.store import SaveFailed, undo_title

SCENE = (
    "option dice=players",
    "add Ann rt toughness=40 wounds=20 fate=2",
    "add Bob rt toughness=40 wounds=20",
    "add Ork rt role=foe",
)
FIGHT = ("fight", "roll all", "initiative Ann 90", "initiative Bob 80")


@pytest.fixture
def room(gm, monkeypatch):
    return Room(gm.given(*SCENE), monkeypatch)


def test_each_answer_is_a_step_to_undo_and_is_announced(gm, room):
    told = []
    room.phones.answered.connect(told.append)
    gm.given("test Ann,Bob toughness")
    room.send("Bob", "roll", AnswerRoll, "22").send("Ann", "roll", AnswerRoll, "11")
    assert (gm.world.pending, told) == (None, [(2, "Bob rolls 22"), (1, "Ann rolls 11")])
    gm.press("Ctrl+Z")
    assert undo_title(gm.session.snapshot) == "Bob rolls 22"
    assert room.settle().seat("Bob").view.roll.given == "22"


def test_the_board_goes_out_once_for_a_burst_of_changes_and_not_during_one(gm, room):
    sent = len(room.boards)
    gm.parts.control.play.wait(5)
    gm.parts.control.play.wait(5)
    assert len(room.boards) == sent
    assert len(room.settle().boards) == sent + 1


def test_two_phones_that_answer_at_once_make_one_roll_and_the_gm_hears_no_refusal(gm, room):
    gm.given("test Ann toughness")
    room.tell(*(room.write("Ann", "roll", AnswerRoll, total) for total in ("11", "99")))
    assert [bool(each.refusal) for each in room.replies] == [False, True]
    assert "rolled 11 on a phone" in gm.last_entry
    assert gm.notice == ""


def test_a_refusal_of_the_rules_reaches_neither_the_phone_nor_the_gm(gm, room, monkeypatch):
    def refuse(*arguments, **options):
        raise Refused("The Lurker is in the way.")

    gm.given("test Ann toughness")
    message = room.write("Ann", "roll", AnswerRoll, "11")
    with monkeypatch.context() as patch:
        patch.setattr(gm.session.campaign, "do", refuse)
        assert "cannot be done" in room.tell(message).replies[-1].refusal
    assert "Lurker" not in room.replies[-1].refusal + gm.notice
    assert room.tell(message).replies[-1].refusal == ""


@pytest.mark.parametrize("is_sent_again", [False, True])
def test_a_failed_save_is_told_to_both_and_retrying_counts_the_roll_once(
    gm, room, monkeypatch, is_sent_again
):
    def fail(snapshot):
        raise SaveFailed("The disk is full.")

    gm.given("test Ann,Bob toughness")
    message = room.write("Ann", "roll", AnswerRoll, "11")
    with monkeypatch.context() as patch:
        patch.setattr(gm.session.campaign._file, "save", fail)
        assert "could not save" in room.tell(message, message).replies[-1].refusal
    assert gm.notice == "The disk is full. Nothing has changed here."
    if is_sent_again:
        room.tell(message)
    gm.take("Retry")
    assert (room.settle().gm.world.roller, len(room.replies)) == ("Bob", 2 + is_sent_again)


def test_a_message_waits_for_long_work_and_for_a_modal_dialog(gm, room, qtbot):
    gm.given("test Ann,Bob toughness")
    messages = [room.write(name, "roll", AnswerRoll, "11") for name in ("Ann", "Bob")]
    dialog, before = QDialog(gm.window, modal=True), gm.world
    with gm.session.long_work("Working"):
        room.tell(messages[0])
    dialog.show()
    room.tell(messages[1])
    assert (gm.world, room.replies) == (before, [])
    dialog.close()
    qtbot.waitUntil(lambda: len(room.replies) == 2)
    assert gm.world.pending is None


@pytest.mark.parametrize("method", ["remove", "hold"])
def test_a_message_on_its_way_does_nothing_once_the_seat_is_taken_away(gm, room, method):
    gm.given("test Ann toughness")
    message = room.write("Ann", "roll", AnswerRoll, "11")
    room.phones.remove(1) if method == "remove" else room.phones.hold(1, [2])
    assert "not yours" in room.tell(message).replies[-1].refusal
    assert gm.world.pending


def test_a_message_for_another_phones_seat_does_nothing(gm, room):
    gm.given("test Ann toughness")
    message = room.write("Ann", "roll", AnswerRoll, "11")
    assert "not yours" in room.tell(Received(2, 2, message.message)).replies[-1].refusal


def test_the_selection_follows_a_turn_that_a_player_ends(gm, room):
    gm.given(*FIGHT)
    room.send("Ann", "turn", EndTurn)
    assert (gm.selected, gm.focus) == (["Bob"], gm.window.roster)


def test_a_half_typed_hit_keeps_its_target_and_its_keyboard(gm, room):
    focus = gm.given(*FIGHT).click_token(gm.rows.index("Ork")).type("1").focus
    room.send("Ann", "turn", EndTurn)
    assert (gm.selected, gm.focus, focus.text()) == (["Ork"], focus, "1")


def test_a_half_typed_note_outlasts_an_answer(gm, room):
    gm.given("test Ann toughness").choose("note").type("Rai")
    room.send("Ann", "roll", AnswerRoll, "11")
    assert gm.type("n").press("Return").last_entry.endswith("Rain")


def test_an_open_offer_stays_and_gains_the_offers_after_initiative(gm, room):
    gm.given("sleep Ork", "fight Ann,Ork").session.offer("Tea?", ("Yes", lambda: None))
    room.send("Ann", "roll", AnswerRoll, "5")
    assert gm.notice.startswith("Tea? These are asleep")
    assert gm.take("Wake them all")["Ork"]["activity"] == "active"


def test_a_plain_notice_outlasts_an_answer(gm, room):
    gm.given("test Ann toughness").session.inform("A copy is saved.")
    assert room.send("Ann", "roll", AnswerRoll, "11").gm.notice == "A copy is saved."


def test_a_trips_card_follows_a_players_last_roll(gm, room):
    reports = []
    gm.parts.control.trips.reported.connect(reports.append)
    assert gm.given("option halts=no", "travel party 1d climate=heat").world.pending
    room.answer_every_roll()
    assert (gm.world.elapsed, [each.elapsed for each in reports]) == (DAY, [0])


def test_a_request_is_accepted_once_or_dismissed_with_a_word_to_its_player(gm, room):
    room.send("Ann", "ask", AskToRest, "resting").send("Bob", "ask", AskToRest, "resting")
    ann, bob = room.phones.requests
    steps = len(gm.session.snapshot.undo)
    for decide, request in ((room.phones.accept, ann), (room.phones.dismiss, bob)):
        decide(request)
        room.phones.accept(request)
    assert (room.phones.requests, len(gm.session.snapshot.undo)) == ((), steps + 1)
    assert [gm[name]["activity"] for name in ("Ann", "Bob")] == ["resting", "active"]
    assert (room.settle().seat("Ann").notice, bool(room.seat("Bob").notice)) == ("", True)


def test_the_recap_is_written_once_on_request_away_from_the_window(gm, room, qtbot, monkeypatch):
    threads = []

    def telling(*arguments, **options):
        threads.append(threading.current_thread())
        return tell_recap(*arguments, **options)

    monkeypatch.setattr("ui.controllers.phone_recaps.tell_recap", telling)
    gm.given("note The bridge falls.", "secret The guide lies.")
    room.settle()
    assert threads == []
    room.tell(*(Received(key, key, WantRecap()) for key in (1, 2)))
    qtbot.waitUntil(lambda: len(room.replies) == 2)
    told = " ".join(room.tell(Received(1, 1, WantRecap())).replies[2].paragraphs)
    assert ("bridge" in told, "guide" in told) == (True, False)
    assert len(threads) == 1
    assert threads[0] is not threading.main_thread()
    gm.given("note The river rises.")
    room.tell(Received(1, 1, WantRecap()))
    qtbot.waitUntil(lambda: "river" in " ".join(room.replies[-1].paragraphs))


def test_opening_another_campaign_stops_sharing_and_drops_what_was_on_its_way(gm, room, tmp_path):
    message = room.write("Ann", "ask", AskToRest, "resting")
    room.on_event(message)
    gm.parts.control.files.new(tmp_path / "Other.winded")
    assert (room.is_stopped, room.phones.is_on) == (True, False)
    assert (room.settle().replies, room.phones.requests) == ([], ())


def test_quitting_stops_sharing(gm, room):
    gm.window.close()
    assert room.is_stopped


def test_the_gm_is_told_if_the_server_stops_by_itself(gm, room):
    room.tell(Stopped("The server ended."))
    assert (room.phones.is_on, gm.notice) == (False, "The phones are cut off. The server ended.")


def test_a_roll_and_a_recap_pass_through_the_real_server(gm, qtbot, qapp):
    phones = gm.given(*SCENE, "test Ann toughness").parts.control.phones
    phones.start(LOOPBACK, 0)
    qtbot.waitUntil(lambda: bool(phones.attendance.link), timeout=60_000)
    assert f":{phones.port}/" in phones.attendance.link
    with Phone(phones.attendance.link, pump=qapp.processEvents) as phone:
        phone.expect(Lobby, lambda lobby: lobby.pcs)
        phone.send(Join(1))
        qtbot.waitUntil(lambda: any(it.asks_for for it in phones.attendance.phones), timeout=60_000)
        phones.admit(phones.attendance.phones[0].id)
        (seat,) = phone.expect(Screen, lambda screen: screen.seats).seats
        phone.send(AnswerRoll(1, seat.tickets["roll"], "11"))
        assert (phone.expect(Reply).refusal, phone.screen.seats[0].view.roll) == ("", None)
        phone.send(WantRecap())
        assert phone.expect(RecapText).title == "Dust"
    assert "rolled 11 on a phone" in gm.last_entry


def test_an_npc_rolls_on_the_phone_that_holds_them_until_sharing_stops(gm, room):
    gm.given("set Bob role=npc", "test Bob toughness")
    room.send("Bob", "roll", AnswerRoll, "22")
    assert gm.session.journal[len(gm.session.journal) - 1].rolls[0].total == 22
    room.phones.stop()
    gm.given("test Bob toughness")
    assert gm.world.pending is None


def test_a_trip_offers_to_roll_the_routine_tests_of_those_on_phones(gm, room):
    form = gm.given("option dice=auto").choose("pass_time").dialog().form
    gm.click(form.way.buttons["travel"])
    dice = form.dice
    assert dice.summary.text() == "Asked on the phones"
    gm.click(dice.head).click(dice.rolls.buttons["yes"])
    assert dice.summary.text() == "Rolled for you"
