"""A vehicle in the window: its crew, its turn, its repairs, and what it is left out of."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ui.models.roster import RosterColumn


@pytest.fixture
def ship(gm):
    """The party's ship is selected."""
    return gm.given(
        'add Ship d6 kind=vehicle weapons="laser (5D)"',
        *(f"add {name} d6" for name in ("Ana", "Bo", "Cy")),
        'add Tie d6 role=foe kind=vehicle weapons="laser (5D)"',
        "option dice=auto",
    )


def crew_list(gm):
    gm.click(gm.parts.panel.crew)
    return QApplication.activePopupWidget()


def fighters(gm):
    return {gm.world.character(each).name for each in gm.world.fight.ids}


def test_the_crew_list_stays_open_and_in_order(ship):
    menu = crew_list(ship)
    ship.pick(menu, "Cy").pick(menu, "Bo").pick(menu, "Ana").pick(menu, "Bo")
    assert menu.isVisible()
    assert ship.cell(0, RosterColumn.CONDITIONS) == "Aboard: Cy and Ana"
    menu.close()
    listed = [(it.text(), it.isChecked()) for it in crew_list(ship.back()).actions()[1:]]
    assert listed == [("Ana", True), ("Bo", False), ("Cy", True)]
    QApplication.activePopupWidget().close()


def test_a_search_for_a_pilot_opens_the_crew_list_for_the_keyboard(ship):
    ship.click_row(2).press("Ctrl+K").type("pilot").press("Return")
    menu = QApplication.activePopupWidget()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(menu, key)
    assert ship.cell(0, RosterColumn.CONDITIONS) == "Aboard: Ana and Bo"
    menu.close()


def test_a_fight_includes_armed_vehicles_with_nobody_aboard(ship):
    ship.given("board Ana Ship").press("v")
    assert fighters(ship) == {"Ana", "Bo", "Cy", "Tie"}


def test_a_ship_with_no_crew_says_so_and_gives_up_its_turn_to_its_first_crew(ship):
    assert "Ship" not in fighters(ship.press("v"))
    ship.take("Give them turns").session.select([1])
    assert "Ship" in fighters(ship)
    assert [each.text for each in ship.parts.panel.badges.badges] == ["No crew"]
    menu = crew_list(ship)
    ship.pick(menu, "Ana")
    menu.close()
    assert fighters(ship) == {"Ana", "Bo", "Cy", "Tie"}
    assert ship.world.character(1).crew == (2,)


def test_a_vehicle_is_offered_only_the_repair_that_works(ship):
    ship.given("set Ship,Ana wound=wounded").click_row(1).open_form("Heal", "treat")
    tabs = ship.click_row(0).parts.panel.tabs
    assert (tabs.form.title.verb, tabs.chooser) == ("heal", None)
    assert ship.go().world.character(1).wound == "healthy"


def test_a_vehicle_gets_no_award_and_is_no_hero(ship):
    page = ship.given("set Ship wound=wounded").choose("awards").parts.awards
    assert list(page.amounts) == [2, 3, 4]
    page.everyone.setText("6")
    recap = ship.click(page.go).dialog()
    ship.qtbot.waitUntil(lambda: "As things stand" in recap.preview.toPlainText())
    story = recap.preview.toPlainText()
    assert "Each of the heroes gained six Character Points" in story
    assert "all the heroes are unhurt. Ship is" in story


def test_a_vehicles_editor_leaves_out_what_only_people_have(ship):
    fields = ship.choose("edit").dialog().fields.by_name
    shown = [it for it in ("strength", "stamina", "force-points") if fields[it].widget.isVisible()]
    assert shown == ["strength"]


def test_a_fight_with_foes_on_foot_asks_whether_the_vehicles_take_part(ship):
    ship.given("add Trooper d6 role=foe").press("v").take("Without the vehicles")
    assert fighters(ship) == {"Ana", "Bo", "Cy", "Trooper"}


def test_the_crew_list_of_the_partys_ship_has_only_the_foes_who_are_aboard(ship):
    menu = crew_list(ship.given("add Spy d6 role=foe", "add Guard d6 role=foe", "board Spy Ship"))
    assert [each.text() for each in menu.actions()[1:]] == ["Ana", "Bo", "Cy", "Spy"]
    menu.close()
