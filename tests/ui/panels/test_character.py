"""The character pane: its header, its tabs, and the button that never moves."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QWidget

from tests.parties import ASH_WASTE, SALT_FLATS
from ui.kit import ChoiceRow, GaugeWidget, TabBar
from ui.panels.character.members import MemberGauges
from ui.panels.character.trait_list import TraitList
from ui.panels.counters.rows import CounterRows


def tabs_of(gm):
    bar = gm.parts.panel.tabs.bar
    return [bar.tabText(at) for at in range(bar.count()) if bar.isTabVisible(at)]


def tags(gm):
    return [each.text for each in gm.parts.panel.badges.badges]


def is_blue(gm):
    return gm.parts.panel.tabs.go.property("look") == "primary"


def count_controls(widget):
    lists = (ChoiceRow, GaugeWidget, TabBar, MemberGauges, TraitList, CounterRows)
    if isinstance(widget, (QAbstractButton, QLineEdit, QComboBox, *lists)):
        return 1
    children = (each for each in widget.children() if isinstance(each, QWidget))
    return sum(count_controls(each) for each in children if each.isVisible())


@pytest.mark.parametrize("game", ["d6", "rt", "aif"])
def test_the_line_under_the_name_is_typed_in_the_editor(gm, game):
    dialog = gm.given(f"add Ana {game}").click(gm.parts.panel.header.edit).dialog()
    gm.click(dialog.fields.by_name["about"].widget).type("<b>Pilot").press("Return").back()
    assert (gm.parts.panel.subtitle.text(), gm["Ana"]["fields"]["about"]) == ("<b>Pilot",) * 2


@pytest.mark.parametrize(
    ("character", "tabs"),
    [
        ("d6", ["Attack", "Damage", "Heal", "Fatigue", "Sheet"]),
        ("d6 kind=droid", ["Attack", "Damage", "Repair", "Sheet"]),
        ("aif", ["Attack", "Damage", "Heal", "Sheet"]),
    ],
)
def test_a_tab_that_does_not_apply_is_not_there(gm, character, tabs):
    assert tabs_of(gm.given(f"add Ana {character}")) == tabs


def test_a_game_without_fatigue_has_a_tab_for_a_rest_while_it_lasts(gm):
    gm.given("add Ana aif damage=3", "rest Ana").open_form("Rest")
    gm.click(gm.parts.panel.tabs.fatigue.activity.buttons["active"])
    assert (gm.world.characters[0].activity, "Rest" in tabs_of(gm)) == ("active", False)


@pytest.mark.parametrize("lines", [SALT_FLATS, ASH_WASTE])
def test_the_button_never_moves_and_few_controls_show(gm, lines):
    panel, places = gm.given(*lines).parts.panel, set()
    for row in range(6):
        for tab in tabs_of(gm.press("Esc").click_row(row)):
            gm.open_form(tab).qtbot.wait(1)
            go = panel.tabs.go
            places.add((go.mapTo(panel, go.rect().topLeft()).toTuple(), go.size().toTuple()))
            assert count_controls(panel) <= 24
    assert len(places) == 1


def test_only_the_healing_that_can_be_done_is_offered(gm):
    chooser = gm.given("add Ana d6 wound=wounded").open_form("Heal").parts.panel.tabs.chooser
    assert not chooser.buttons["wake"].isVisible()
    gm.given("set Ana wound=incapacitated")
    assert chooser.buttons["wake"].isVisible()


def test_rare_options_are_under_more(gm):
    tabs = gm.given("add Ana rt armour=4").parts.panel.tabs
    direct = tabs.form.by_name["direct"].widget
    assert not direct.isVisible()
    gm.click(tabs.more)
    assert direct.isVisible() and tabs.chooser.buttons["drain"].isVisible()
    direct.click()
    assert gm.type("3").press("Return")["Ana"]["wounds"] == 7


def test_a_default_is_a_real_value_and_an_example_says_that_it_is_one(gm):
    entries = gm.given("add Ana rt").parts.panel.tabs.form.by_name
    assert entries["pen"].text == "0"
    assert entries["damage"].widget.placeholderText() == "e.g. 12 or 1d10+4"
    entries["pen"].text = ""
    assert gm.type("5").press("Return")["Ana"]["wounds"] == 8


def test_hard_work_asks_how_often_and_then_counts_down(gm):
    tabs = gm.given("add Ana d6 stamina=9D").open_form("Fatigue").parts.panel.tabs
    activity = tabs.fatigue.activity
    gm.click(activity.buttons["working"]).click(tabs.form.by_name["every"].widget.buttons["30m"])
    assert (tabs.go.text(), gm.world.characters[0].exerting) == ("Start working hard", False)
    gm.go().given("wait 10m")
    assert (activity.text(), tabs.form.time.text()) == ("working", "20 min")
    assert gm.go().world.elapsed == 30 * 60
    assert not gm.click(activity.buttons["active"]).world.characters[0].exerting


def test_escape_leaves_the_question_about_hard_work(gm):
    activity = gm.given("add Ana d6").open_form("Fatigue").parts.panel.tabs.fatigue.activity
    gm.click(activity.buttons["working"]).press("Esc")
    assert activity.text() == "active"


def test_someone_fresh_has_no_rest_card(gm):
    tabs = gm.given("add Ana d6", "rest Ana").open_form("Fatigue").parts.panel.tabs
    assert (tabs.form, tabs.fatigue.until_fresh.isVisible()) == (None, False)


def test_the_button_is_blue_only_while_enter_presses_it(gm):
    gm.given("add Ana d6 fatigue=heavy", "option dice=table").open_form("Fatigue")
    before = gm.world
    assert not is_blue(gm) and gm.press("Return").world == before
    assert is_blue(gm.given("rest Ana"))
    assert gm.press("Return").world.pending and not is_blue(gm)


def test_the_button_is_not_blue_while_a_question_is_asked(gm):
    gm.given("add Ana d6 fatigue=heavy", "rest Ana").open_form("Fatigue").choose("group")
    assert not is_blue(gm)


def test_the_tag_for_no_water_offers_a_drink_and_then_goes(gm):
    gm.given("add Ana rt water=no")
    assert tags(gm) == ["No water"]
    gm.click(gm.parts.panel.badges).pick(QApplication.activePopupWidget(), "Drink now").back()
    assert tags(gm) == ["Drank today"]
    assert "No water 1 day" in tags(gm.given("wait 1d"))


def test_damage_on_a_squad_names_the_member_whom_a_click_changes(gm):
    panel = gm.given("add Ork rt role=foe count=3").press("Ctrl+A").type("8").parts.panel
    assert panel.tabs.go.text() == "Deal 8 to Ork 1"
    gm.click(panel.members, panel.members.place_of(1).center().toPoint())
    assert panel.tabs.go.text() == "Deal 8 to Ork 2"
    gm.press("Return")
    assert [gm[f"Ork {number}"]["wounds"] for number in (1, 2, 3)] == [10, 5, 10]


def test_a_squads_tag_says_who_has_the_condition_and_ends_it(gm):
    gm.given("add Ork rt role=foe count=3", 'afflict "Ork 2" on-fire').press("Ctrl+A")
    assert tags(gm) == ["On fire: Ork 2"]
    assert tags(gm.pick(gm.parts.panel.badges.open_menu(), "End on fire")) == []


def test_skills_stand_under_their_attributes_and_the_keyboard_rolls_them(gm):
    gm.given('add Ana d6 dexterity=3D skills="dodge 4D, blaster 5D"', "option dice=table")
    traits = gm.open_form("Sheet").parts.panel.sheet.traits
    assert traits.text().startswith("Dexterity 3D, Blaster 5D, Dodge 4D, Knowledge")
    traits.setFocus()
    assert gm.press("Down", "Return").world.pending.roll.trait == "blaster"


def test_a_wide_window_keeps_the_sheet_beside_the_other_tabs(gm):
    panel = gm.given("add Ana d6").parts.panel
    for width, is_shown in ((1920, True), (1366, False)):
        gm.window.resize(width, 900)
        gm.qtbot.wait(10)
        assert (panel.sheet.isVisible(), panel.tabs.form.isVisible()) == (is_shown, True)


def test_a_wide_windows_sheet_tab_has_the_form_for_a_roll(gm):
    tabs = gm.given("add Ana d6").parts.panel.tabs
    tabs.bar.open("Sheet")
    for width, verb in ((1920, "check"), (1366, None)):
        gm.window.resize(width, 900)
        gm.qtbot.wait(10)
        assert (tabs.form and tabs.form.title.verb) == verb


@pytest.mark.parametrize(
    ("count", "captions"),
    [(3, [("Ork 1", "10 left"), ("Ork 2", "5 left")]), (10, [("#1", ""), ("#2", "5 left")])],
)
def test_a_squads_members_have_their_names_or_else_marked_numbers(gm, count, captions):
    gm.window.resize(1366, 768)
    gm.given(f"add Ork rt role=foe count={count}", 'hit "Ork 2" 8').press("Ctrl+A")
    assert gm.parts.panel.members.captions()[:2] == captions


def test_a_squads_members_stay_in_order_whatever_their_places_in_a_fight(gm):
    gm.given("option dice=auto", "add Ork rt role=foe count=3")
    gm.given('fight "Ork 3"', "fight").press("Ctrl+A")
    assert [who[-1] for who, _ in gm.parts.panel.members.captions()] == ["1", "2", "3"]
    member = gm.open_form("Damage").parts.panel.tabs.form.member
    assert [each.text() for each in member.buttons.values()] == ["1", "2", "3", "All"]


def test_choices_that_wrap_stand_in_columns(gm):
    gm.window.resize(1366, 768)
    scale = gm.given("add Ana d6").open_form("Damage").parts.panel.tabs.form.by_name["scale"]
    QApplication.processEvents()
    lefts = [each.x() for each in scale.widget.buttons.values()]
    assert lefts[:3] == lefts[3:]


def test_a_groups_test_gives_each_tester_one_line_and_the_sums_on_pointing(gm):
    gm.given(*(f"add {it} rt willpower={30 + at}" for at, it in enumerate("ABCDE")))
    gm.session.select(range(1, 6))
    tabs = gm.open_form("Sheet", "test").parts.panel.tabs
    gm.type("willpower")
    assert gm.preview.startswith("A: 30% chance to pass B: 31% chance to pass")
    assert gm.preview.endswith("E: 34% chance to pass")
    assert "Willpower 34" in tabs.preview.toolTip()


def test_healing_only_critical_damage_is_headed_by_it(gm):
    gm.given("add Ana rt wounds=5", "hit Ana 8 direct").open_form("Heal", "heal")
    assert gm.preview == "Critical damage 3 → 2"
