"""Counters, awards and a resumed trip, by mouse."""

import pytest
from PySide6.QtWidgets import QMenu

from tracker.rules.model import DAY


@pytest.fixture
def crew(gm):
    gun = 'weapons="Autogun (90m; S/3/10; 1d10+3 I; Clip 30; Reliable)"'
    return gm.given(
        "option game=rt",
        f"add Kell rt fate=2 toughness=90 survival=60 {gun}",
        "add Voss rt toughness=90",
    )


def cells_of(rows):
    return {it.entry.accessibleName(): it for it in rows.cells if not it.isHidden()}


def party_cells(gm):
    return cells_of(gm.click(gm.parts.supplies.links[0]).parts.supplies.details.counters)


def add_counter(gm, label):
    gm.open_form("Sheet").click(gm.parts.panel.counters.add)
    return gm.pick(
        next(each for each in gm.window.findChildren(QMenu) if each.isVisible()), label
    ).back()


def test_a_usual_counter_is_added_and_changed_like_fate_points(crew):
    cells = cells_of(add_counter(crew, "XP").parts.panel.counters)
    crew.click(cells["XP"].more).click(cells["Fate Points"].less)
    crew.click(cells["XP"].entry).type("+500 for the wreck").press("Return")
    assert (crew["Kell"]["counters"], crew["Kell"]["fields"]["fate-spent"]) == ({"xp": 501}, "1")
    crew.click(cells["XP"].name)
    assert "+500, which makes 501: for the wreck" in crew.parts.counter_page.history.text()


@pytest.mark.parametrize("typed", ["lots", "1 000", "-5"])
def test_a_bad_change_is_refused_and_changes_nothing(crew, typed):
    before, cell = add_counter(crew, "XP").world, cells_of(crew.parts.panel.counters)["XP"]
    crew.click(cell.entry).type(typed).press("Return")
    assert (crew.world, cell.entry.text(), bool(crew.notice)) == (before, "0", True)


def test_a_counters_day_is_not_restarted_by_another_setting(crew):
    crew.given("party-counter Fuel 10 daily=-4", "wait 23h")
    page = crew.click(party_cells(crew)["Fuel"].name).parts.counter_page
    crew.click(page.editors["max"].widget).type("20").click(page.save).given("wait 1h")
    assert list(map(str, crew.world.party_counters)) == ["Fuel 6 / 20"]


def test_the_stores_button_has_a_d6_party_count_its_water(gm):
    gm.given("option game=d6", "add Rebel d6 count=3", "add Droid d6 kind=droid")
    supplies = gm.parts.supplies
    gm.click(supplies.links[0]).click(supplies.details.stores).type("12").press("Return")
    assert ("4 days", "Water runs out (12 left)") in gm.coming_up


def test_a_nine_day_crossing_survives_an_ambush_and_a_restart(crew, path):
    gm = crew.given("stores food=30 water=30", "add Ork rt role=foe wounds=900", "prepare Raid Ork")
    add_counter(gm, "Stims for the party").click(party_cells(gm)["Stims"].more)
    form = (
        gm.given("timer Raid 114h begins=Raid")
        .click(gm.parts.toolbar.buttons["pass_time"])
        .dialog()
        .form
    )
    gm.click(form.way.buttons["travel"]).click(form.length).press("Ctrl+A").type("9")
    form.weather.climate.setText("heat")
    form.supplies.foragers.setText("1")
    gm.press("Return").back()
    assert gm.parts.toolbar.trip.text() == "5th day of 9 · Resume"
    gm.take("Begin Raid").take("Wake them all")
    row_of = gm.rows.index
    attack = gm.click_row(row_of("Kell")).open_form("Attack").parts.panel.tabs.form
    gm.click(attack.links.ammunition.count).click_row(row_of("Ork")).go()
    assert attack.weapons.rows["Autogun"].shots == "29 left"
    gm.click(attack.links.ammunition.reload).open_form("Heal", "stim").go().click(
        gm.parts.toolbar.buttons["peace"]
    )
    assert (gm["Kell"]["counters"], gm.world.party_counters[0].value) == ({"autogun": 30}, 0)

    gm.start(path).click(gm.parts.toolbar.trip)
    dialog = gm.dialog()
    gm.click(dialog.form.supplies.rows["water"].buttons["half"]).click(
        dialog.buttons["Pass the time"]
    ).back()
    assert (gm.world.elapsed // DAY, gm["Kell"]["fields"]["water-ration"]) == (9, "half")
    assert "heat" not in gm["Kell"]["conditions"]
    assert not gm.parts.toolbar.trip.isVisible()
    assert "Stores: " in gm.cards

    awards = (
        gm.choose("chapter")
        .click(gm.parts.cards.question.choices.buttons["End the evening first…"])
        .parts.awards
    )
    gm.type("400").click(awards.amounts[2]).type("450").click(awards.go)
    recap = gm.dialog().preview.toPlainText()
    assert all(
        each in recap for each in ("Kell gained 400 XP", "Voss gained 450 XP", "used up a Stim")
    )
    assert "Autogun" not in recap


def test_advancing_a_skill_shows_its_cost_first(gm):
    gm.given('add Tavi d6 character-points=9 skills="blaster 4D+2"').open_form("Sheet", "advance")
    gm.click(gm.parts.panel.tabs.form.editors[0].widget)
    assert "Blaster 4D+2 → 5D costs 4 of 9 Character Points" in gm.type("blaster").preview
    assert gm.go()["Tavi"]["fields"]["character-points"] == "5"


def test_a_typed_value_is_kept_on_a_click_elsewhere_and_dropped_by_escape(crew):
    cell = cells_of(add_counter(crew.press("p"), "XP").parts.panel.counters)["XP"]
    crew.click(cell.entry).type("4500").click_row(1)
    crew.click(cell.entry).type("7").press("Esc")
    assert [crew[each]["counters"] for each in ("Kell", "Voss")] == [{"xp": 4500}] * 2


def test_a_force_point_is_spent_from_beside_its_counter(gm):
    panel = gm.given("add Rey d6 force-points=1").parts.panel
    panel.tabs.bar.open("Sheet")
    gm.click(panel.sheet.spend).click(panel.tabs.go)
    assert gm.world.characters[0].has_effect("force-point")
    assert not panel.sheet.spend.isVisible()


@pytest.mark.parametrize("skill", ["dodge", "first-aid"])
def test_a_click_in_the_sheet_chooses_the_skill_to_advance_and_rolls_nothing(gm, skill):
    gm.given('add Tavi d6 character-points=9 skills="dodge 4D, first aid 4D"')
    before, traits = gm.open_form("Sheet", "advance").world, gm.parts.panel.sheet.traits
    gm.click(traits, traits.place_of(skill).center().toPoint())
    assert (gm.world, "4D → 4D+1 costs 4" in gm.preview) == (before, True)
    assert gm.press("Return")["Tavi"]["fields"]["character-points"] == "5"


@pytest.mark.parametrize("is_typed", [False, True])
def test_a_counters_page_stays_open_and_keeps_the_keys_when_a_roll_is_answered(gm, is_typed):
    gm.given("option game=d6 dice=players", "add Rhea d6", "check Rhea dodge")
    supplies, roll = gm.parts.supplies, gm.parts.cards.roll
    gm.click(supplies.links[0]).click(supplies.details.stores)
    if is_typed:
        gm.click(roll.total).type("7").press("Return")
    else:
        gm.click(roll.roll)
    gm.type("12").press("Return")
    assert (list(map(str, gm.world.party_counters)), gm.world.pending) == (["Water 12"], None)
