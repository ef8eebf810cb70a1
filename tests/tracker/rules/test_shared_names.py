"""A word keeps its meaning though another game, an ability or a roll has the same name."""

import pytest

from tests.support import play
from tracker.rules.queries import summarize
from tracker.rules.spec.influences import influences_of
from tracker.rules.text import Refused


def clauses_of(world):
    influences = influences_of(world.definitions, world.characters[0])
    return [clause for each in influences.all for clause in each.clauses]


def test_a_physical_hit_on_a_mixed_party_wounds_rogue_trader_characters_too():
    party = ("add Kael rt toughness=30 wounds=12", "add Vex d6")
    assert play(*party, "hit party 12 type=physical").characters[0].damage == 9


@pytest.mark.parametrize("name", ["paranoia", "hardy", "fear"])
def test_a_condition_takes_nothing_from_a_built_in_ability_of_its_name(name):
    (effect,) = play("add Kael rt", f"afflict Kael {name} note=x").characters[0].effects
    assert (effect.name, effect.parts) == (name, {"note": "x"})


def test_a_built_in_ability_is_not_a_known_condition():
    with pytest.raises(Refused, match="not a condition that is known here"):
        play("add Kael rt", "afflict Kael paranoia")


def test_a_built_in_ability_still_counts_beside_a_condition_of_its_name():
    world = play("add Kael rt abilities=Paranoia")
    assert clauses_of(play("afflict Kael paranoia note=x", world=world)) == clauses_of(world) != []


def test_a_built_in_switch_is_given_by_its_name():
    (effect,) = play("add Sael d6", 'afflict Sael "lightsaber combat"').characters[0].effects
    assert (effect.name, effect.parts["grants"]) == ("Lightsaber combat", "parry-ranged")


def test_a_vehicle_with_a_skill_called_piloting_lists_that_check_once():
    world = play('add Skiff d6 kind=vehicle skills="piloting 5D"')
    skills = summarize(world, world.characters[0]).status.skills
    assert [each.name for each in skills] == ["piloting"]
