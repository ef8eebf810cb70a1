import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressDialog

from tracker.rules.engine import Travel
from tracker.rules.model import DAY, HOUR


def test_d8s_example_with_typed_dice(party):
    party.given("option dice=table").press("Down", "u")
    assert "3D, 21 or more" in party.cards
    assert "3% chance of success" in party.cards
    for total in ("14", "15", "11"):
        party.type(total).press("Return")
    assert (party["Boric"]["fatigue"], party.world.elapsed, party.world.pending.roll.target) == (
        "moderate",
        1860,
        21,
    )
    party.press("Ctrl+Return")
    assert (party["Boric"]["fatigue"], party["Boric"]["activity"]) == ("none", "active")


def test_a_total_that_the_dice_cannot_show_is_refused_on_the_card(party):
    party.given("option dice=table", "exert Kael").type("101").press("Return")
    assert "1d100 cannot show 101" in party.cards
    assert party.type("1").press("Return").world.pending is None


def test_the_clock_moves_by_click_and_by_typed_time(party):
    for name in ("minute", "ten_minutes", "hour"):
        party.click(party.parts.toolbar.buttons[name])
    dialog = party.press("Space", "w").dialog()
    party.type("-5m").press("Return")
    assert "negative time" in dialog.fault.text()
    party.press("Ctrl+A").type("1h30m").press("Return")
    assert party.parts.toolbar.clock.text() == "Day 1 · 10:41"
    assert party.world.calendar.hour(party.world.elapsed) == "10:41:05"


@pytest.mark.parametrize(("choice", "slept"), [("As downtime", True), ("Nobody sleeps", False)])
def test_a_typed_wait_of_a_day_or_more_offers_ordinary_days_first(party, choice, slept):
    party.press("Ctrl+K").type("wait 25h").press("Return")
    assert party.world.elapsed == 0
    party.take(choice)
    assert (party.world.elapsed, party["Kael"]["temporary"] == 0) == (25 * HOUR, slept)


def test_a_click_on_a_coming_event_offers_to_skip_to_it(party):
    assert party.given("rest Kael").coming_up[0] == ("1 h", "Kael: loses a level of fatigue")
    party.click_line(party.parts.coming_up.table, 0)
    assert (party.selected, party.world.elapsed) == (["Kael"], 0)
    assert party.take("Skip to it")["Kael"]["temporary"] == 1


def test_stores_are_counted_in_a_dialog_and_stay_in_view(party):
    party.press("o").dialog()
    party.press("Tab", "5", "Return")
    assert "Water for 2 days" in party.parts.supplies.links[0].text()


def test_a_trip_halts_continues_is_summed_up_and_is_one_undo(party):
    before = party.given("stores water=3").world
    dialog = party.press("t").dialog()
    dialog.form.nights.lodging[0].text = "no"
    party.type("3").press("Return").back()
    assert "The water runs out" in party.cards
    assert party.world.elapsed == 2 * DAY
    party.press("c")
    assert (party.world.elapsed, party.parts.cards.halt.isVisible()) == (3 * DAY, False)
    assert "Water 3 → 0" in party.cards
    assert party.press("Ctrl+Z").world == before
    assert party.parts.cards.result.isHidden()


def test_setting_out_lets_sleepers_finish_the_night(party):
    party.given("sleep all", "wait 3h").press("t").dialog()
    assert party.press("Return").world.elapsed == 8 * HOUR + DAY


def test_a_collapse_or_a_death_is_announced(party):
    party.click_row(2).type("ff")
    assert party.notice == ""
    assert "Kael falls unconscious" in party.press("f").notice


def test_a_long_move_can_be_cancelled(party, monkeypatch):
    monkeypatch.setattr("tracker.throttling._PATIENCE_SECONDS", -1)
    before = party.session.snapshot
    QTimer.singleShot(0, lambda: party.window.findChild(QProgressDialog).cancel())
    assert not party.session.send(Travel((3,), 900 * DAY))
    assert "cancelled" in party.notice
    assert party.session.campaign.snapshot == before
    party.qtbot.waitUntil(party.window.roster.hasFocus)


def ticks(gm, count):
    for _ in range(count):
        if gm.parts.control.clock.timer.isActive():
            gm.parts.control.clock.timer.timeout.emit()


def test_the_running_clock_is_one_step_and_one_entry(party):
    before = party.session.snapshot
    assert not party.parts.control.clock.timer.isActive()
    ticks(party.press("Ctrl+R").take("5 ×"), 30)
    assert (party.world.elapsed, len(party.session.journal)) == (150, len(before.journal) + 1)
    assert party.press("Ctrl+Z").world == before.world
    assert not party.parts.control.clock.timer.isActive()


def test_the_running_clock_leaves_half_typed_damage_alone(party):
    ticks(party.press("Ctrl+R", "3"), 2)
    assert party.press("8", "Return")["Robot"]["stamina"] == 5


def test_the_running_clock_pauses_for_a_roll_and_goes_on_after_it(party):
    ticks(party.given("option dice=table", "rest Boric").press("Ctrl+R").take("60 ×"), 15)
    assert (party.world.elapsed, party.focus) == (600, party.parts.cards.roll.total)
    ticks(party.press("9", "Return"), 1)
    assert party.world.elapsed == 660


def test_the_running_clock_stops_for_a_collapse(party):
    ticks(party.given("tire Kael 2", "stim Kael 1r").press("Ctrl+R"), 9)
    assert (party.world.elapsed, party.parts.control.clock.running) == (5, False)
    assert "Kael falls unconscious" in party.notice


def test_an_idle_window_runs_no_timer(party, qtbot):
    party.type("38").press("Return")
    qtbot.waitUntil(
        lambda: not any(timer.isActive() for timer in party.window.findChildren(QTimer))
    )


def test_percentile_dice_show_100_as_00(party):
    party.given("option dice=table", "exert Kael").type("00").press("Return")
    assert "rolled 100" in party.last_entry


def test_a_trip_broken_off_to_treat_someone_is_offered_again(party):
    party.given("stores water=1", "travel party,Porter 5d").click_row(3)
    party.open_form("Fatigue", "feed").go()
    assert party.parts.toolbar.trip.text() == "2nd day of 5 · Resume"
    party.given("stores water=off").click(party.parts.toolbar.trip).dialog()
    assert party.press("Return").world.elapsed == 5 * DAY


def test_odd_seconds_leave_the_clock_once_longer_times_pass(gm):
    clock = gm.given("add Kael rt", "wait 1r").parts.toolbar.clock
    assert clock.text() == "Day 1 · 08:00:05"
    gm.given("wait 1h")
    assert (clock.text(), gm.world.elapsed) == ("Day 1 · 09:00", 3605)
