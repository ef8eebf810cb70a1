"""How pips, and skills that are amounts, are shown and explained (G2, H2, H7)."""

import pytest

from tests.support import play
from tracker.language import parse_line
from tracker.rules.engine import apply
from tracker.rules.queries import summarize
from tracker.rules.wording import say
from tracker.rules.wording.rolls import describe_parts


def remarks(world, line):
    return list(map(say, apply(world, parse_line(world, line)).remarks))


@pytest.mark.parametrize(
    ("modifiers", "penalty"), [(("-2", "-2"), "−1D−1"), (("-1D", "+1"), "−2"), (("+2", "-2"), "")]
)
def test_the_penalty_is_shown_with_its_pips(modifiers, penalty):
    world = play("add Vex d6", *(f"afflict Vex c{n} mod={it}" for n, it in enumerate(modifiers)))
    assert summarize(world, world.characters[0]).penalty == penalty


def test_a_sum_names_each_modifier_with_its_pips_and_adds_up():
    world = play("add Vex d6", "afflict Vex dazed mod=-1D-2", "option dice=players")
    order = parse_line(world, "check Vex dexterity mod=-2")
    assert describe_parts(apply(world, order).world.pending.roll)[1:] == [
        "−1D−2 dazed",
        "−2 modifier",
        "+1D+1 because one die is always left",
    ]


@pytest.mark.parametrize("line", ['define Focus mod="{} on blaster"', "afflict all calm mod={}"])
def test_winded_says_once_that_nobody_has_a_skill(line):
    world = play('add Vex d6 skills="sense 2D"', "add Oz d6")
    assert remarks(world, line.format("sense")) == []
    assert remarks(world, line.format("snese")) == [
        'Nobody has the skill "snese", so it adds nothing for now.'
    ]


def test_another_games_bonus_leaves_d6_characters_out_and_says_so():
    (remark,) = remarks(play("add Vex d6", "add Isa rt"), "afflict all tough mod=TB")
    assert "Vex" in remark and "TB" in remark


def test_a_vehicles_sheet_has_its_pilots_skill_with_its_maneuverability():
    world = play(
        "add Skiff d6 kind=vehicle maneuverability=1D+1",
        'add Vex d6 skills="repulsorlift operation 5D"',
        "board Vex Skiff",
    )
    (piloting,) = summarize(world, world.characters[0]).status.skills
    assert (piloting.name, piloting.value) == ("piloting", "6D+1")
