from PySide6.QtWidgets import QApplication

from tracker.rules.engine import Begin
from ui.models.roster import RosterColumn


def fight(gm):
    gm.given("option dice=table", 'add Ana d6 weapons="pistol (4D)"', "add Foe d6 role=foe")
    return gm.given("fight", "roll 15", "roll 5")


def test_a_second_pass_is_shown_and_selects_whoever_goes_again(gm):
    fight(gm).given("actions Ana 2").press("Space", "Space")
    assert gm.parts.toolbar.clock.text() == "Round 1, pass 2"
    assert (gm.selected, gm.cell(0, RosterColumn.CONDITIONS)) == (["Ana"], "1 action left")
    gm.press("Space")
    assert gm.parts.toolbar.clock.text() == "Round 2"


def test_a_fights_date_leaves_the_seconds_to_the_round(gm):
    toolbar = fight(gm).press("Space", "Space").parts.toolbar
    assert (toolbar.clock.text(), toolbar.date_in_a_fight.text()) == ("Round 2", "Day 1 · 08:00")


def test_a_declared_action_goes_on_a_dodge_by_mouse(gm):
    declared = fight(gm).open_form("Attack").parts.panel.tabs.form.round
    assert not declared.declared_defences["dodge"].isVisible()
    gm.click(declared.count.buttons["2"]).click(declared.declared_defences["dodge"])
    gm.type("7").press("Return")
    assert gm.cell(0, RosterColumn.CONDITIONS) == "Dodge 7, 1 action left"
    assert not declared.declared_defences["dodge"].isVisible()


def test_surprise_is_offered_until_someone_has_acted(gm):
    button = fight(gm).parts.toolbar.surprise
    gm.click(button).pick(QApplication.activePopupWidget(), "The party is surprised").back()
    assert (gm["Ana"]["conditions"], gm.selected) == (["surprised"], ["Foe"])
    gm.press("Space")
    assert not button.isVisible()


def test_an_encounter_begins_with_the_surprise_that_its_odds_count(gm):
    gm.given("option dice=auto", "add Ana d6", "add Foe d6 role=foe", "prepare Gate Foe")
    gm.parts.show_odds("Gate")
    odds = gm.parts.fight_odds
    odds.choices.surprised.choose("foes")
    assert Begin("Gate", "foes") in odds.odds.lines
    gm.click(odds.begin)
    assert [each.has_effect("surprised") for each in gm.world.characters] == [False, True]
