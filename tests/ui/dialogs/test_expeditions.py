"""Watches, rations and downtime, by mouse."""

import re

import pytest
from PySide6.QtWidgets import QApplication, QPushButton

from tracker.rules.engine import ResumeTrip
from tracker.rules.model import DAY, HOUR
from ui.models.roster import RosterColumn


@pytest.fixture
def crew(gm):
    return gm.given(
        *("add Voss rt count=3", "add Armsman rt role=npc", "add Beast rt role=foe"),
        *("stores water=4d", "option sleep-break=4h"),
    )


def travel_form(gm, **texts):
    dialog = gm.click(gm.parts.toolbar.buttons["pass_time"]).dialog()
    gm.click(dialog.form.way.buttons["travel"])
    dialog.form.fill(texts)
    return dialog


def test_the_form_lists_the_watches_and_says_what_the_choices_cost(crew):
    form = travel_form(crew, length="9 days", shifts="3", water="half", effort="-10").form
    assert " ".join(form.nights.night.text().split()).startswith("20:00–00:00 Voss 1 and Armsman")
    assert form.until.text() == "until Day 10 · 08:00"
    assert "3 checks, at 20% to pass" in form.outlook.text()
    assert "a Toughness test every second day" in form.outlook.text()
    form.fill({"camp": "8 hours"})
    assert "No full sleep for Voss 1" in form.warnings.text()


def test_half_rations_from_day_3_are_in_the_summary_and_in_the_trip(crew):
    dialog = travel_form(crew, length="7", water="half", **{"from": "3"})
    assert "Water 16 person-days: 2 a day" in dialog.form.outlook.text()
    dialog.form.fill({"length": "6"})
    assert "Water 16 person-days: enough" in dialog.form.outlook.text()
    crew.click(dialog.buttons["Pass the time"])
    assert (crew.world.elapsed, crew.world.stores["water"].amount) == (6 * DAY, 0)
    assert crew.world.stores["water"].short_at is None


def test_the_last_plan_is_remembered_over_a_restart(crew, path):
    crew.click(travel_form(crew, length="2 days", shifts="2").buttons["Pass the time"])
    form = travel_form(crew.start(path)).form
    assert (form.length.text(), form.nights.shifts.text()) == ("2 days", "2")


def test_a_march_of_hours_is_an_exertion_and_a_wait(crew):
    crew.click(travel_form(crew, length="8 hours", effort="-30").buttons["Pass the time"])
    assert (crew.world.elapsed, crew["Voss 1"]["temporary"], crew["Beast"]["temporary"]) == (
        8 * HOUR,
        2,
        0,
    )
    assert not crew.world.characters[0].exerting


def test_an_ambush_names_the_watch_and_the_trip_goes_on_after_it(crew):
    crew.given("timer Ambush at=02:00")
    crew.click(travel_form(crew, length="3", shifts="3").buttons["Pass the time"]).back()
    assert "On watch: Voss 2." in crew.cards
    crew.press("v", "Shift+V").click(crew.parts.toolbar.trip).dialog()
    assert crew.press("Return").world.elapsed == 3 * DAY


def test_stores_take_days_and_rations_and_say_how_long_they_last(crew):
    dialog = crew.press("o").dialog()
    dialog.editors[1].text = "+4"
    crew.click(dialog.servings.rows["water"].buttons["half"])
    assert "5 days on full rations or 10 days on half rations" in dialog.outlook.text()
    crew.click(dialog.buttons["Save"])
    fields = crew["Armsman"]["fields"]
    assert (fields["water-ration"], fields["water-need"], fields["food-ration"]) == (
        "half",
        "1",
        "full",
    )


def test_foraging_stocks_counted_stores_unless_told_not_to(crew):
    crew.given('set "Voss 1" survival=200').open_form("Fatigue", "forage")
    assert crew.go().world.stores["water"].amount == 17


def test_downtime_says_who_healed(crew):
    crew.given("set Armsman damage=5").press("l").dialog()
    crew.type("6w").press("Return").back()
    assert (crew.world.elapsed, crew.world.stores["water"].amount) == (42 * DAY, 16)
    assert crew.cards.startswith("42 days passed: Armsman is healed")


def test_a_repeated_exertion_is_stopped_from_its_badge(crew):
    crew.given("exert Armsman every=1h").click_row(3)
    assert crew.cell(3, RosterColumn.CONDITIONS) == "Working hard"
    crew.click(crew.parts.panel.badges).pick(QApplication.activePopupWidget(), "Stop working hard")
    assert not crew.world.characters[3].exerting


def test_downtime_warns_of_an_infection_and_ends_half_rations(crew):
    crew.given("set allies water-ration=half", "afflict Armsman infected")
    dialog = crew.press("l").dialog()
    assert "Armsman is infected, and will not heal." in dialog.form.warnings.text()
    assert crew.press("Return")["Voss 1"]["fields"]["water-ration"] == "full"


def test_how_far_is_answered_for_both_rations(crew):
    dialog = travel_form(crew)
    crew.click(dialog.how_far)
    full, half = map(int, re.findall(r"(\d+) days", dialog.farthest.text()))
    assert 7 < full < half < 30


def test_foragers_are_chosen_freely_and_changed_on_resuming(crew):
    crew.given("timer Ambush 2h")
    form = travel_form(crew, length="3", **{"forage-modifier": "-10"}).form
    crew.click(form.supplies.head)
    crew.click(form.supplies.foragers.choose)
    for name in ("Voss 2", "Armsman"):
        crew.pick(QApplication.activePopupWidget(), name)
    QApplication.activePopupWidget().close()
    crew.press("Return").back()
    assert (crew.world.move.forager_ids, crew.world.move.forage_modifier) == ((2, 4), -10)
    supplies = (form := crew.given("stop").choose("pass_time").dialog().form).supplies
    assert supplies.summary.text().endswith("2 foragers")
    crew.click(supplies.head).click(
        next(
            it
            for it in supplies.findChildren(QPushButton)
            if it.text() == "Voss 2" and it.isVisible()
        )
    )
    assert form.orders() == [ResumeTrip(forage=(4,))]
