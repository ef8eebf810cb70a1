"""Squads, group rolls, encounters and a fight's forecast, in the window."""

import pytest

from tracker.rules.model import ROUND
from tracker.rules.queries import summarize_group
from ui.panels.fight_odds import FightOdds
from ui.panels.roster.cells import dots_in

SHOOTA = 'weapons="Shoota (60m; S/3/10; 1d10+4 I)"'


@pytest.fixture
def orks(gm):
    return gm.given(
        f"add Kell rt bs=45 wounds=90 reacts=no {SHOOTA}",
        f"add Voss rt bs=45 wounds=90 reacts=no {SHOOTA}",
        f"add Ork rt role=foe count=6 bs=40 wounds=12 {SHOOTA}",
    )


@pytest.fixture
def few_runs(monkeypatch):
    monkeypatch.setattr("ui.panels.fight_odds._RUNS", 6)
    monkeypatch.setattr("ui.panels.fight_odds._RUNS_FOR_A_SIZE", 4)


def hurt(gm):
    return [each.name for each in gm.world.characters if each.damage]


def test_a_squad_is_one_row_that_selects_all_its_members(orks):
    assert orks.rows == ["Kell", "Voss", "Ork × 6"]
    assert len(orks.click_row(2).session.selection) == 6


def test_typed_damage_hits_one_member_whom_the_arrows_choose(orks):
    orks.click_row(2).type("9").press("Down")
    assert "Ork 2" in orks.parts.panel.tabs.go.text()
    assert hurt(orks.press("Return")) == ["Ork 2"]


def test_a_squads_attack_is_one_card_with_a_row_for_the_target(orks):
    orks.click_row(2).press("q", "1", "Return")
    assert orks.cards.startswith("6 Orks attack")
    assert ([each.name for each in orks.parts.cards.result.card.rows]) == ["Kell"]
    assert "Ork 3" in orks.take("Details").cards


def test_the_grid_is_filled_in_any_order_and_ends_in_one_summary(orks):
    orks.given("option dice=players", "add Thule rt", "test party willpower")
    grid = orks.parts.cards.roll
    orks.click(grid.entries[2]).type("99").click(grid.entries[0]).type("1")
    orks.click(grid.entries[1]).type("98").press("Return")
    assert orks.cards.splitlines()[:2] == [
        "Test of Willpower: 2 of 3 fail",
        "Voss: Fails by 6 degrees, Roll 98, Needed 30 or less",
    ]
    orks.take("Select the 2 who failed")
    assert orks.selected == ["Voss", "Thule"]


def test_roll_the_rest_keeps_what_was_typed(orks):
    orks.given("option dice=players", "test party willpower")
    grid = orks.parts.cards.roll
    orks.click(grid.entries[1]).type("100").click(grid.roll)
    assert orks.world.pending is None
    assert "100" in orks.last_entry and orks.last_entry.startswith("Voss")


def test_an_encounter_is_prepared_sized_and_begun_by_mouse(orks, few_runs):
    orks.take("Keep them for an encounter…")
    assert orks.type("Ambush").press("Return").rows == ["Kell", "Voss", "Ambush (6)"]
    orks.click(orks.window.roster.viewport(), orks.place_in_row(2, "odds"))
    panel = orks.parts.fight_odds
    orks.qtbot.waitUntil(lambda: "%" in panel.sizes[-1][2][0].text(), timeout=60_000)
    assert panel.chance.text().endswith("%") and "the party wins" in panel.verdict.text()
    assert orks.click(panel.sizes[0][1]).rows[-1] == "Ambush (4)"
    orks.click(panel.begin)
    assert (len(orks.world.fight.ids), sorted(orks.rows)) == (6, ["Kell", "Ork × 4", "Voss"])


def test_a_timer_offers_its_encounter(orks):
    orks.given("prepare Wave Ork", "timer Horn 1h begins=Wave", "wait 2h")
    orks.take("Begin Wave")
    assert len(orks.world.fight.ids) == 8


def test_winded_plays_a_squads_turn(orks):
    orks.given("fight", "initiative Ork 30").click_token(0).press("Shift+Q")
    assert orks.cards.startswith("6 Orks attack")


def test_fallen_foes_are_folded_away_when_the_turn_passes(orks):
    orks.given("add Nob rt role=foe", "fight", "kill Ork", "kill Nob").press("Space")
    assert sorted(orks.rows) == ["Fallen foes (7)", "Kell", "Voss"]


def test_a_fight_that_winded_finishes_ends_in_a_verdict(orks):
    orks.given("set party armour=90", "fight").choose("play_out")
    assert orks.notice.startswith("The party wins after")
    assert orks.take("End the fight").take(0).rows == ["Kell", "Voss"]


def test_the_odds_play_a_chosen_number_of_rounds(orks):
    orks.given("set all armour=90", "fight").choose("forecast")
    odds, began = orks.window.findChild(FightOdds), orks.world.elapsed
    orks.click(odds.rounds.buttons["2"]).click(odds.play_rounds)
    assert orks.world.elapsed == began + 2 * ROUND


def test_foes_who_are_set_aside_fold_into_a_last_row_and_come_back_from_it(orks):
    orks.given("add Nob rt role=foe", "add Ann rt", "aside Ork,Nob,Voss")
    assert orks.rows[-2:] == ["Ann", "Foes set aside (7)"] and "Voss" in orks.rows
    orks.click_row(3).choose("aside")
    assert [each.name for each in orks.world.characters if each.is_set_aside] == ["Voss"]


def test_a_click_on_a_members_dot_aims_at_that_member(orks):
    roster = orks.click_row(0).press("q").window.roster
    index, ork = orks.row_indexes[2], orks.world.characters[5]
    places = roster.delegate.places(index, roster.visualRect(index))
    dots = dots_in(places, 6)
    orks.click(roster.viewport(), dots[3].center().toPoint())
    assert orks.parts.control.aiming.target_ids == (ork.id,)


def test_a_member_who_is_knocked_down_does_not_share_the_squads_attack(gm):
    gm.given("add Tavi d6", "add Trooper d6 role=foe count=3", "fight", "initiative Tavi 99")
    gm.given("option dice=table", 'hit "Trooper 2" 10', "roll 5").press(" ")
    assert [each.name for each in gm.session.selected] == ["Trooper 1", "Trooper 3"]


def test_a_members_bar_is_as_full_as_their_own_gauge(gm):
    gm.given("add Raider aif role=foe count=2", 'hit "Raider 1" 9')
    assert summarize_group(gm.world, gm.world.characters).health == [0.1, 1]


def test_attack_at_random_uses_the_form(orks):
    form = orks.given("option dice=table").click_row(2).open_form("Attack").parts.panel.tabs.form
    orks.click(form.by_name["range"].widget.buttons["short"])
    orks.click(form.by_name["mod"].widget.buttons["-30"]).click(form.links.automatic)
    assert orks.world.pending.roll.target == 40 + 10 - 30


def test_setting_a_folded_squad_aside_takes_its_fallen_too(orks):
    orks.given('hit "Ork 2" 17', 'kill "Ork 3"').click_row(2).choose("aside")
    assert [each.is_set_aside for each in orks.world.characters] == [False] * 2 + [True] * 6


def test_first_aid_and_the_hospital_reach_the_fallen_of_a_folded_squad(orks):
    orks.given('hit "Ork 2" 17', 'tire "Ork 3" 4 permanent', "set Kell medicae=999")
    orks.click_row(2).open_form("Heal", "treat").go()
    assert orks["Ork 2"]["critical"] == 1
    assert orks.open_form("Heal", "hospital").go()["Ork 3"]["state"] == "awake"


def test_a_click_on_a_folded_squad_selects_all_of_it_even_if_one_member_was_selected(gm):
    gm.given("add Kael rt", "add Guard rt role=npc count=3")
    gm.session.select([3])
    assert gm.click_token(1).session.selection == (2, 3, 4)
