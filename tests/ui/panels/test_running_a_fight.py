"""A fight by mouse, with parties of a real size."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests import parties
from tests.ui.panels.test_attacks import attacks, form
from tracker.rules.queries import acting_ids
from ui.models.roster import RosterColumn


def at_the_turn_of(gm, lines, encounter, name):
    gm.given(*lines, "option dice=auto initiative-rolls=once", f"begin {encounter}")
    gm.given(f"initiative {name} 99").session.select(acting_ids(gm.world))
    gm.open_form("Attack").gestures = 0
    return gm


@pytest.fixture
def raid(gm):
    return at_the_turn_of(gm, parties.ASH_WASTE, "Night raid", '"Ork Boy"')


@pytest.fixture
def checkpoint(gm):
    return at_the_turn_of(gm, parties.SALT_FLATS, "Checkpoint", "Marit")


def row(gm, name):
    return next(place for place, each in enumerate(gm.rows) if name in each)


def chips(gm):
    return list(form(gm).chips.chips)


def test_a_foes_attack_takes_two_gestures(raid):
    raid.given("initiative Nob 98").press("Space").gestures = 0
    raid.click_row(row(raid, "Strake")).go()
    assert (attacks(raid), raid.gestures) == (["Nob Skarzag attacks Dorran Strake (Shoota)."], 2)


def test_a_grenade_among_eight_takes_six_gestures_with_three_zones_and_some_outside(checkpoint):
    gm = checkpoint.click(form(checkpoint).weapons.rows["Fragmentation grenade"])
    zones = list(form(gm.click_row(row(gm, "Stormtrooper"))).zones.rows.values())
    gm.click(zones[2].buttons["2"]).click(zones[4].buttons["3"]).click(zones[6].buttons["outside"])
    assert [it.text() for it in zones[0].buttons.values()] == ["Zone 1", "2", "3", "4", "Outside"]
    order = form(gm).order()
    assert (len(zones), len(order.target_ids), order.named["zone"]) == (8, 6, "1,1,2,2,3,3")
    assert (len(attacks(gm.go())), gm.gestures) == (1, 6)


def test_a_row_or_its_chip_removes_a_target_and_a_friends_row_selects(raid):
    for name in ("Strake", "Callow", "Armsman", "Callow"):
        raid.click_row(row(raid, name))
    assert chips(raid) == ["Dorran Strake", "Armsman (10)"]
    assert chips(raid.click(form(raid).chips.chips["Armsman (10)"])) == ["Dorran Strake"]
    assert raid.click_row(row(raid, "Nob")).selected == ["Nob Skarzag"]


def test_enter_attacks_a_clicked_target_once(raid):
    raid.click_row(row(raid, "Armsman")).press("Return", "Return")
    assert len(attacks(raid)) == 1


def test_a_friend_is_targeted_on_request(checkpoint):
    gm = checkpoint.click(form(checkpoint).links.more).click(form(checkpoint).links.anyone)
    assert chips(gm.click_row(row(gm, "Orrawuk"))) == ["Orrawuk"]


def test_a_click_on_an_enemy_opens_the_attack_tab_again(checkpoint):
    gm = checkpoint.open_form("Sheet").click_row(row(checkpoint, "Orlane"))
    assert chips(gm) == ["Dask Orlane"]


def test_a_number_after_a_click_on_an_enemy_is_damage_to_that_enemy(raid):
    raid.click_row(row(raid, "Strake")).type("15").press("Return")
    assert [each.name for each in raid.world.characters if each.damage] == ["Dorran Strake"]


def test_going_back_to_the_turn_finds_the_form_as_it_was_left(raid):
    back, left = raid.parts.panel.header.back, form(raid)
    raid.click(left.by_name["mode"].widget.buttons["full"]).click_row(row(raid, "Strake"))
    order = form(raid.click(left.by_name["mod"].widget.buttons["-20"])).order()
    assert not back.isVisible()
    raid.click_token(row(raid, "Callow")).open_form("Heal")
    assert back.text() == "Back to Ork Boy's turn"
    assert form(raid.click(back)).order() == order
    assert "mod" not in form(raid.go()).order().named


def test_escape_drops_the_attack_that_was_being_set_up(raid):
    assert chips(raid.click_row(row(raid, "Strake")).press("Esc")) == []


def test_rare_values_unfold_and_stay_in_sight_while_chosen(raid):
    ranges = form(raid).folded["range"]
    extreme = ranges.choices.buttons["extreme"]
    assert not extreme.isVisible()
    raid.click(ranges.more).click(extreme).click_row(row(raid, "Armsman")).go()
    assert extreme.isVisible() and extreme.isChecked()


def test_declaring_actions_lowers_the_chance_and_keeps_the_target(checkpoint):
    gm = checkpoint.click_row(row(checkpoint, "Orlane"))
    gm.click(form(gm).round.count.buttons["3"])
    assert "−2D for 3 actions" in gm.preview
    assert form(gm.press("Ctrl+Z")).round.count.text() == "1"


def test_a_ship_can_dodge_but_has_no_parry(checkpoint):
    gm = checkpoint.click_token(row(checkpoint, "Heron")).open_form("Attack")
    gm.click(form(gm).links.more)
    assert [key for key, it in form(gm).round.defences.items() if it.isVisible()] == ["dodge"]


def test_a_dodge_that_is_rolled_for_someone_says_what_it_cost(checkpoint):
    gm = checkpoint.given("attack Lieutenant Marit range=point-blank mod=-2D")
    assert "Spent an action to dodge" in gm.cards
    assert "2 actions with the dodge" in gm.cell(row(gm, "Okonne"), RosterColumn.CONDITIONS)


def test_starting_a_fight_asks_whether_the_npcs_take_part(gm):
    gm.given("add Ana rt", "add Porter rt role=npc", "add Ork rt role=foe").press("v")
    assert (gm.notice, gm.world.fight) == ("Who is in the fight?", None)
    assert sorted(gm.take("Without the NPCs").world.fight.ids) == [1, 3]
    assert sorted(gm.press("Ctrl+Z", "v", "Return").world.fight.ids) == [1, 2, 3]


def test_the_selected_leave_the_fight_and_come_back(raid):
    orks = raid.session.selection
    assert raid.parts.menus.actions["join"].text() == "Take the selected out of the &fight"
    assert set(raid.choose("join").world.fight.ids).isdisjoint(orks)
    raid.click_token(row(raid, "Ork Boy")).choose("join")
    assert set(raid.world.fight.ids) >= set(orks)


def test_the_odds_leave_out_a_foe_and_add_a_wave(gm, monkeypatch):
    monkeypatch.setattr("ui.panels.fight_odds._RUNS", 2)
    gm.given(*parties.ASH_WASTE, "option dice=auto").parts.show_odds("Night raid")
    page = gm.parts.fight_odds
    page.choices.boxes["Nob Skarzag"].click()
    page.choices.wave_name.choose("Second wave")
    gm.qtbot.waitUntil(lambda: not page.odds.is_working, timeout=60_000)
    assert [each.text for each in page.odds.checked.lines] == [
        'prepare Reserve "Nob Skarzag"',
        'begin "Night raid"',
        "autofight 2",
        'begin "Second wave"',
        "autofight 50",
    ]
    assert "after the wave" in page.cost.text()
    gm.click(page.begin)
    assert (len(gm.world.fight.ids), gm["Nob Skarzag"]["aside"]) == (20, True)


@pytest.mark.parametrize(
    "turn",
    [(parties.ASH_WASTE, "Night raid", "Vance"), (parties.SALT_FLATS, "Checkpoint", "Marit")],
)
def test_the_link_below_the_targets_is_whole_on_a_laptop(gm, qtbot, turn):
    gm.window.resize(1366, 748)
    more = form(at_the_turn_of(gm, *turn).press("q", "1")).links.more
    assert "to hit" in gm.preview
    qtbot.waitUntil(lambda: more.visibleRegion().boundingRect() == more.rect())


def test_the_links_are_whole_under_four_weapons_on_a_laptop(gm, qtbot):
    guns = ", ".join(f"Gun {it} (90m; S/2/4; 1d10+5 X; Clip 24)" for it in "ABCD")
    gm.window.resize(1366, 748)
    gm.given(f'add Brakk rt weapons="{guns}"', "add Ork rt role=foe", "fight")
    gm.session.select([1])
    more = form(gm.open_form("Attack")).links.more
    qtbot.waitUntil(lambda: more.visibleRegion().boundingRect() == more.rect())


def test_a_foe_who_has_fallen_is_no_longer_the_target(gm):
    gm.given('add Brakk rt weapons="Gun (90m; S/-/-; 1d10 I)"', "add Ork rt role=foe wounds=5")
    gm.given("option dice=table", "attack Brakk Ork", "roll 90").session.select([1])
    assert chips(gm.open_form("Attack")) == ["Ork"]
    gm.click_token(1).given("hit Ork 9 direct").click_token(0).open_form("Attack")
    assert (gm["Ork"]["state"], chips(gm)) == ("awake", [])


def needs_scrolling(gm):
    for _ in range(5):  # Each nested layout takes a pass of its own.
        QApplication.processEvents()
    return gm.parts.panel.scroller.verticalScrollBar().maximum() > 0


def grenade_among_eight(gm):
    gm.window.resize(1366, 768)
    gm.click(form(gm).weapons.rows["Fragmentation grenade"])
    return gm.click_row(row(gm, "Stormtrooper"))


def test_a_grenade_among_eight_fits_a_laptop_and_the_gauges_return_afterwards(checkpoint):
    gm = grenade_among_eight(checkpoint)
    assert not needs_scrolling(gm)
    assert gm.press("Escape").parts.panel.health.isVisible()
    assert form(gm).weapons.rows["Knife"].isVisible()


def test_the_other_weapons_and_the_actions_are_a_click_away_from_a_crowded_blast(checkpoint):
    attack = form(grenade_among_eight(checkpoint))
    folded = (attack.weapons.rows["Knife"], attack.round)
    assert not any(each.isVisible() for each in folded)
    checkpoint.click(attack.links.more)
    assert all(each.isVisible() for each in folded)


def test_a_squads_volley_at_three_fits_a_laptop(gm):
    at_the_turn_of(gm, parties.SALT_FLATS, "Checkpoint", "Stormtrooper").window.resize(1366, 768)
    for name in ("Marit", "Teo", "Orrawuk"):
        gm.click_row(row(gm, name))
    assert (len(chips(gm)), needs_scrolling(gm)) == (3, False)


def test_the_risk_of_a_low_dodge_is_said_beside_its_button(checkpoint):
    declared = form(checkpoint.click(form(checkpoint).links.more)).round
    assert declared.defences["dodge"].isVisible()
    assert declared.risk.isVisible()
    assert "easier to hit" in declared.risk.text()


def test_only_the_selected_means_those_who_are_selected_at_the_click(gm):
    gm.given("add Ana rt", "add Porter rt role=npc", "add Ork rt role=foe").session.select([2, 3])
    gm.press("v").click_row(0).take("Only the selected")
    assert (gm.world.fight, "To select several" in gm.notice) == (None, True)
    gm.click_row(2, Qt.KeyboardModifier.ControlModifier).take("Only the selected")
    assert sorted(gm.world.fight.ids) == [1, 3]


def test_leaving_the_fight_is_in_the_menu_while_initiative_is_awaited(gm):
    gm.given("add Ana d6", "add Trooper d6 role=foe count=2", "option dice=players").press("v")
    gm.session.select([2, 3])
    assert gm.parts.menus.actions["join"].text() == "Take the selected out of the &fight"
    assert "roll is awaited" in gm.choose("join").notice
