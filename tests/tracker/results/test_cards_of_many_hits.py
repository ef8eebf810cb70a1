"""The cards of bursts, volleys and flames, where one target's row sums up several things."""

import pytest

from tests.tracker.results.test_cards import D6, RT, drawn
from tracker.results import entries_in_full, latest_entries

GUARDS = 'add Guard rt role=npc count=6 bs=40 weapons="Lasgun (100m; S/-/-; 1d10+3 E)"'


def test_dodging_some_of_the_hits_is_not_avoiding_the_attack(game):
    game.given(*RT).order('attack "Ork 1" Kell mode=full', 35, 10)
    assert drawn(game.card()) == [
        "attack: Ork 1 scores 3 hits on Kell [35]",
        "Dodge",
        "Kell | [10] | No harm yet; Avoids 1 of 3 hits",
    ]


@pytest.mark.parametrize(
    ("damages", "outcome"),
    [
        ((18, 12), "Lightly damaged and a die off the shields"),
        ((12, 18), "Lightly damaged and a die off the shields"),
        ((12, 12), "2 dice off the shields"),
    ],
)
def test_a_ship_that_is_hit_twice_is_told_both_harms(game, damages, outcome):
    game.given("add Ship d6 kind=vehicle shields=2D reacts=no")
    game.given('add Tie d6 role=foe kind=vehicle count=2 weapons="laser (5D)"')
    card = game.order("attack Tie Ship", 30, damages[0], 11, 30, damages[1], 11).card()
    assert [each.text for each in card.rows[0].outcome] == [outcome]


def test_a_large_volley_that_does_nothing_says_so_and_keeps_its_numbers_on_one_line(game):
    game.given(GUARDS, "add Nob rt role=foe toughness=90")
    card = game.order("attack Guard Nob", 80, 20, 1, 20, 5, 20, 6, 80, 80).card()
    assert drawn(card) == [
        "attack: 6 Guards attack Nob: 3 hits, no harm",
        "Hits | Dodge | Damage",
        "Nob | 3 | [1] | [5] [6] | No harm; Avoids 1 of 3 hits",
    ]
    assert {it.attack for cells in card.rows[0].cells for it in cells} == {0}


def test_a_volley_is_not_called_harmless_while_its_last_damage_is_awaited(game):
    game.given(*RT, "set Voss toughness=90").order("attack Ork Voss", 80, 20, 5, 20)
    assert game.card().headline.text == "3 Orks attack Voss: 2 hits"


def test_a_volley_names_the_target_whom_it_has_yet_to_reach(game):
    card = game.given(*RT).order("attack Ork Kell,Voss", 88).card()
    assert card.headline.text == "3 Orks attack Kell and Voss"


def test_each_test_against_a_flame_has_its_own_column(game):
    game.given(*RT, 'set Kell weapons="Flamer (20m; S/-/-; 1d10+4 E; Flame)"')
    card = game.order("attack Kell Ork", *(90, 6, 20) * 3).card()
    assert drawn(card)[:2] == ["attack: Kell attacks: 3 Orks are hurt", "Escape | Damage | Ignite"]
    assert drawn(card)[2].startswith("Ork 1 | [90] | [6] | [20] | ")


def test_only_the_last_to_get_the_turn_is_said_to_have_it(game):
    game.given(*D6[:2], "option dice=auto").order("fight").given("turn")
    turns = [each.text for each in game.card().notes if "the turn" in each.text]
    world = game.snapshot.world
    assert turns == [
        f"{next(it.name for it in world.characters if it.id == world.fight.turn)} has the turn."
    ]
    details = entries_in_full(latest_entries(game.snapshot, game.since), game.snapshot)
    assert not any("have the turn" in each.text for each in details)


def test_fatigue_beyond_the_limit_is_called_exhausted(game):
    game.given(RT[0], "tire Kell 3", "afflict Kell chill every=1r each=tire").order("wait 1r")
    assert game.card().rows[0].outcome[0].text == "More tired: exhausted"
