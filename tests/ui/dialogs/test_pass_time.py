"""The Pass time dialog and its odds."""

import re
import time
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tracker.rules.engine import Camp
from tracker.rules.model import DAY, HOUR
from ui.dialogs.stores import StoresDialog


def finished(dialog):
    """Wait for the forecasts. Sleeping lets their threads run, which Qt's own wait does not."""
    deadline = time.monotonic() + 60
    while any(each.is_working for each in dialog.odds):
        assert time.monotonic() < deadline
        QApplication.processEvents()
        time.sleep(0.01)
    return f"{dialog.verdict.text()} {dialog.reasons.text()}".strip()


def planning_a_trip(gm):
    dialog = gm.given("add Kael rt bed=no").press("t").dialog()
    gm.type("2")
    return dialog


def with_commands(gm, *lines):
    dialog = gm.press("w").dialog()
    gm.click(dialog.show_details)
    dialog.as_commands.setChecked(True)
    dialog.commands.setPlainText("\n".join(lines))
    return dialog


@pytest.mark.parametrize(
    ("way", "length", "label", "elapsed", "levels"),
    [
        ("wait", "1 hour", "Wait for 1 hour", HOUR, 2),
        ("rest", "1 hour", "Rest for 1 hour", HOUR, 1),
        ("rest", "until fresh", "Rest until fresh", 2 * HOUR, 0),
        ("sleep", "8 hours", "Sleep for 8 hours", 8 * HOUR, 0),
        ("downtime", "3 days", "Downtime for 3 days", 3 * DAY, 0),
    ],
)
def test_each_way_to_pass_time_is_three_clicks(gm, way, length, label, elapsed, levels):
    dialog = gm.given("add Kael rt temporary=2").choose("pass_time").dialog()
    gm.click(dialog.form.way.buttons[way]).click(dialog.form.lengths[way].buttons[length])
    assert dialog.buttons["Pass the time"].text() == label
    gm.click(dialog.buttons["Pass the time"])
    assert (gm.world.elapsed, gm["Kael"]["temporary"], gm["Kael"]["activity"]) == (
        elapsed,
        levels,
        "active",
    )


def test_the_odds_are_a_sentence_that_follows_the_campaign(gm):
    dialog = planning_a_trip(gm)
    assert finished(dialog) == "Kael is likely to end fatigued."
    gm.given("afflict Kael doom lasts=1d then=kill")
    assert finished(dialog).startswith("Kael dies.")


def test_two_plans_are_compared_without_writing_and_one_is_done_for_real(gm, path):
    dialog, saved = planning_a_trip(gm), path.read_bytes()
    (beds, _), plans = dialog.form.nights.lodging, dialog.plans
    gm.click(dialog.compare).click(dialog.form.nights.head).click(beds.widget.buttons["yes"])
    finished(dialog)
    assert dialog.better.text().startswith("Plan B tires less")
    assert [plans.item(n, 0).text() for n in (0, 1)] == [
        "Plan A: cover but no bed",
        "Plan B: bed and cover",
    ]
    assert dialog.chart.accessibleDescription() == "Kael: fresh"
    gm.click(dialog.show_details)
    assert dialog.details.table.item(0, 1).text() == "100%"
    gm.click_line(plans, 0)
    assert (dialog.details.table.item(0, 2).text(), beds.text) == ("100%", "no")
    assert path.read_bytes() == saved
    gm.click_line(plans, 1)
    gm.click(dialog.buttons["Pass the time"])
    assert (gm.world.elapsed, gm["Kael"]["fatigue"]) == (2 * DAY, "none")
    assert gm.given("undo").world.elapsed == 0


def test_closing_the_dialog_ends_the_work(gm):
    dialog = planning_a_trip(gm)
    dialog.runs.choose(100_000)
    gm.qtbot.waitUntil(lambda: dialog.odds[0].job is not None)
    job = dialog.odds[0].job
    gm.click(dialog.buttons["Cancel"])
    job.worker.join(60)
    assert not job.worker.is_alive()


def test_a_bad_command_is_named_in_place(party):
    dialog = with_commands(party, "travel Nobody 2d")
    assert 'Nobody is called "Nobody"' in finished(dialog)
    assert not dialog.buttons["Pass the time"].isEnabled()


def test_a_forecast_says_what_it_skipped(gm):
    finished(dialog := with_commands(gm.given("add Ana d6"), "strain Ana", "recover Ana"))
    assert re.search(r"Line 2.* was skipped in \d+ of 1,000", dialog.details.summary.text())


def test_a_name_in_curly_quotes_is_forecast(gm):
    assert "Nobody is likely to end fatigued" in finished(
        gm.given('add "“Doc”" rt').press("t").dialog()
    )


def test_an_earlier_forecast_that_ends_late_is_not_taken_for_the_present_one(gm):
    dialog = planning_a_trip(gm)
    odds = dialog.odds[0]
    odds.play(odds.lines, 10)
    gm.qtbot.waitUntil(lambda: odds.job is not None or odds.result is not None)
    odds.play(odds.lines, 20)
    finished(dialog)
    assert odds.result.runs == 20


def test_the_lines_say_their_settings_and_open_one_at_a_time(gm):
    form = (
        gm.given("add Voss rt count=3", "add Armsman rt role=npc count=4").press("t").dialog().form
    )
    gm.click(form.supplies.head).click(form.supplies.rows["water"].buttons["half"])
    gm.click(form.weather.head).click(form.weather.climate.buttons["heat"])
    assert [line for line in form.lines if line.head.isChecked()] == [form.weather]
    assert not form.supplies.rows["water"].isVisible()
    assert [line.summary.text() for line in (form.party, form.supplies, form.weather)] == [
        "3 PCs and 4 Armsmen",
        "Full food, half water",
        "Heat, tested every 6 hours",
    ]


def test_sleep_asks_about_beds(gm):
    form = gm.given("add Kael rt").choose("pass_time").dialog().form
    gm.click(form.way.buttons["sleep"])
    beds = form.nights.lodging[0].widget
    assert beds.isVisible()
    gm.click(beds.buttons["no"]).press("Return")
    assert (gm.world.elapsed, gm["Kael"]["permanent"]) == (8 * HOUR, 1)


def test_a_camp_is_a_sleep_that_is_long_enough_for_its_watches(gm):
    dialog = gm.given("add Voss rt count=3").choose("camp").dialog()
    gm.click(dialog.form.nights.shifts.buttons["3"])
    assert dialog.buttons["Pass the time"].text() == "Sleep for 12 hours"
    assert dialog.form.orders() == [Camp((1, 2, 3), 12 * HOUR, (1, 2, 3), 3)]


def test_the_picture_has_a_row_for_a_squad_and_a_cell_for_each_day(gm):
    dialog = gm.given("add Kael rt bed=no", "add Armsman rt role=npc count=3").press("t").dialog()
    gm.type("3")
    finished(dialog)
    assert (dialog.chart.course.unit, dialog.chart.course.times) == ("Day", ["1", "2", "3"])
    assert dialog.chart.accessibleDescription() == "Kael: fatigued; 3 Armsmen: fresh"


def test_the_odds_count_days_from_the_start_of_the_trip_and_use_short_names(gm):
    gm.given("wait 20d", 'add "Lady-Commodore Perpetua Vance" rt', "stores food=30 water=2")
    dialog = gm.press("t").dialog()
    gm.type("5")
    assert "The water runs out on the 3rd day." in finished(dialog)
    assert [name for name, _ in dialog.chart.course.rows] == ["Perpetua Vance"]


def test_the_verdict_is_not_about_a_foe_who_is_left_behind(gm):
    gm.given("add Kael rt", "add Ork rt role=foe", "afflict Ork doom lasts=1h then=kill")
    gm.session.select([1])
    assert finished(gm.press("t").dialog()) == "Nobody is likely to end fatigued."


def test_a_length_that_cannot_be_read_is_explained_in_the_form(gm):
    dialog = gm.given("add Kael rt").press("w").dialog()
    gm.type("soon")
    assert "soon" in dialog.form.warnings.text()
    assert dialog.chart.course is None


def test_the_supplies_line_says_when_a_store_is_empty(gm):
    dialog = gm.given("add Kael rt", "stores food=9 water=0").press("t").dialog()
    assert dialog.form.supplies.describe("travel", gm.world) == "Full food · no water left"


def test_the_nights_say_what_the_sleepers_have_before_what_they_lack(gm):
    nights = planning_a_trip(gm).form.nights
    assert nights.describe("travel", gm.session.world).startswith("Cover but no bed")


def test_downtime_after_half_rations_leaves_the_stores_alone(gm):
    gm.given("add Kael rt count=3", "option dice=auto", "stores food=30 water=30")
    gm.given("set all water-ration=half", "travel all 1d")
    before, dialog = gm.world.stores, gm.choose("pass_time").dialog()
    gm.click(dialog.form.way.buttons["downtime"]).click(dialog.buttons["Pass the time"])
    assert (gm.world.elapsed, gm.world.stores) == (8 * DAY, before)
    assert {(it.water_ration, it.thirst.halves) for it in gm.world.characters} == {("full", 0)}


def test_the_stores_are_counted_for_foragers_without_losing_a_plan(gm, monkeypatch):
    monkeypatch.setattr("ui.dialogs.pass_time.dialog._RUNS", (10,))
    dialog = planning_a_trip(gm)
    gm.click(dialog.compare)
    gm.click(dialog.form.supplies.head)
    dialog.form.supplies.foragers.setText("1")
    assert finished(dialog).startswith("No odds yet Foraging fills the stores")
    gm.click(dialog.form.supplies.count_stores)
    stores = dialog.findChild(StoresDialog)
    stores.editors[0].text = "20"
    gm.click(stores.buttons["Save"])
    finished(dialog)
    assert all(each.result for each in dialog.odds)
    assert dialog.isVisible()


def test_the_supplies_line_counts_what_is_carried_and_keeps_the_plans_rations(gm):
    dialog = planning_a_trip(gm)
    supplies = dialog.form.supplies
    gm.click(supplies.head).click(supplies.rows["water"].buttons["half"])
    supplies.first_day.text = "2"
    assert supplies.count_stores.isVisible()
    gm.click(supplies.count_stores)
    stores = dialog.findChild(StoresDialog)
    assert stores.isVisible() and not stores.servings.isVisible()
    stores.editors[0].text, stores.editors[1].text = "20", "6"
    gm.click(stores.buttons["Save"])
    assert supplies.count_stores.text() == "20 food and 6 water…"
    assert supplies.summary.text() == "Full food, half water from the 2nd day"


def test_downtime_asks_nothing_about_supplies_and_clears_the_jams_of_those_in_it(gm):
    gm.given("add Kael rt count=2", "add Ork rt role=foe", "afflict all jammed")
    dialog = gm.choose("pass_time").dialog()
    gm.click(dialog.form.way.buttons["downtime"])
    assert dialog.form.supplies.isHidden()
    assert dialog.form.about.text().endswith("They leave on full rations.")
    gm.click(dialog.buttons["Pass the time"])
    assert [each.name for each in gm.world.characters if each.has_effect("jammed")] == ["Ork"]


def test_a_march_names_who_is_likeliest_to_tire_and_charts_no_sound_machine(gm):
    gm.given("add Rhea d6 stamina=9D", "add Tovin d6 stamina=4D", "add Patch d6 kind=droid")
    dialog = gm.given("add Mynock d6 kind=vehicle").press("t").dialog()
    dialog.form.fill({"length": "4 hours", "effort": "moderate"})
    assert re.fullmatch(r"Tovin has an? \d\d% chance of ending fatigued\.", finished(dialog))
    assert [name for name, _ in dialog.chart.course.rows] == ["Rhea", "Tovin"]


def test_the_list_of_foragers_stays_open_for_several_ticks(gm):
    form = planning_a_trip(gm.given("add Bo rt")).form
    gm.click(form.supplies.head)
    menu = form.supplies.foragers.show_choices()
    everyone, *each_one = menu.actions()
    for each in (everyone, *each_one):
        QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(each).center())
    assert menu.isVisible() and form.supplies.foragers.ids == (1, 2)
    assert [each.isChecked() for each in menu.actions()] == [False, True, True]
    menu.close()


def test_the_verdict_counts_only_those_in_the_chart(gm):
    gm.given("add Ana aif count=3", "add Raider aif role=foe count=2", "hit all 3")
    assert finished(gm.press("w").dialog()) == "Everyone is likely to end hurt."


def test_no_verdict_is_given_after_one_run(gm):
    odds = planning_a_trip(gm).odds[0]
    odds._take_estimate(odds.job, SimpleNamespace(runs=1))
    assert odds.result is None
