"""What scenarios cannot show of A.I.F. fights: sums, secrets, tactics and older saves."""

import csv

import pytest
from msgspec.structs import replace

from tests.support import play, told
from tracker.exchange.export import roster_csv
from tracker.language import parse_line
from tracker.rules.engine import apply
from tracker.rules.model import ActionStep, Attack
from tracker.rules.queries import ammunition_of, helpers_for, preview_command, weapons_as_read
from tracker.rules.text import Refused
from tracker.rules.wording import describe_sum
from tracker.views.players import players_view

DUEL = (
    "option dice=table",
    'add Kit aif base=30 damage=9 hand-to-hand=2 weapons="axe (3D, melee), gun (1D), dart (4)"',
    'add Thug aif role=foe base=30 weapons="club (1D, melee), sling (1D)"',
)
EVERY_ROLL = "+7 on attack,damage,duck,parry,initiative,medic"
LEADS_TO_A_ROLL = [
    ("attack Kit Thug", "roll 2"),
    ("attack Kit Thug", "roll 2", "roll 12"),
    ("attack Thug Kit with=club",),
    ("attack Thug Kit with=sling",),
    ("fight Kit",),
    ("treat Kit",),
]


@pytest.mark.parametrize("lines", LEADS_TO_A_ROLL, ids=str)
@pytest.mark.parametrize("secret", ["yes", "no"])
def test_an_ability_is_named_in_the_sum_and_hidden_if_it_is_secret(lines, secret):
    ability = f'define Knack mod="{EVERY_ROLL}" secret={secret}'
    world = play(*DUEL, ability, "set Kit abilities=Knack", *lines)
    assert "+7 Knack" in describe_sum(world.pending.roll)
    (call,) = players_view(world).calls_to_roll
    assert (str(world.pending.roll.dice) in call) == (secret == "no")
    outcome = apply(world, parse_line(world, "roll all"))
    seen = list(players_view(outcome.world, outcome.entries).happenings)
    assert secret == "no" or "Knack" not in repr(seen)


def test_a_secret_ability_that_is_added_to_an_awaited_roll_hides_its_dice():
    ability = 'define Knack mod="+7 on melee optional" secret=yes'
    world = play(*DUEL, ability, "set Kit abilities=Knack", *LEADS_TO_A_ROLL[0], "adjust Knack")
    assert str(world.pending.roll.dice) == "2D+9"
    assert "2D+9" not in players_view(world).calls_to_roll[0]


def test_an_ability_is_named_in_damage_that_is_not_rolled():
    world = play(*DUEL, 'define Knack mod="+2 on damage"', "set Kit abilities=Knack")
    assert "4, +2 Knack" in " ".join(told(world, "attack Kit Thug with=dart react=no"))


@pytest.mark.parametrize(("stamina", "weapon"), [(12, "prod"), (13, "gun")])
def test_winded_puts_down_a_stun_weapon_that_is_too_weak(stamina, weapon):
    world = play(
        "option dice=auto",
        'add Kit aif weapons="prod (2D, stun), gun (1D)"',
        f"add Thug aif role=foe base={stamina}",
        "fight",
    )
    preview = preview_command(world, parse_line(world, "attack Kit Thug"))
    assert ("cannot stun" in preview) == (weapon == "gun")
    after = apply(world, parse_line(world, "autofight 1")).world
    assert after.characters[0].last_attack.weapon == weapon


@pytest.mark.parametrize(("kind", "best"), [("being", "Doc"), ("robot", "Tech")])
def test_the_most_skilled_helper_who_has_a_patch_is_offered_first(kind, best):
    world = play(
        f"add Kit aif kind={kind} damage=3",
        'add Ace aif medic=9 technician=9 counters="Patches (0)"',
        "add Doc aif medic=4",
        "add Tech aif technician=4",
    )
    assert helpers_for(world, "treat", world.characters[:1])[0].name == best


def test_an_attack_saved_while_melee_was_a_reminder_ends_against_its_duck():
    world = play(*DUEL, "attack Kit Thug with=gun", "roll 8")
    axe = ("gun", "1D, Melee, stun, melee, rusty")
    step = world.agenda[0]
    assert isinstance(step, ActionStep) and isinstance(step.attack, Attack)
    step = replace(step, attack=replace(step.attack, weapon=axe))
    world = replace(world, agenda=(step, *world.agenda[1:]))
    after = apply(world, parse_line(world, "roll 9")).world
    assert str(after.pending.roll.dice) == "1D"


def test_the_export_and_the_players_have_the_new_bonuses():
    world = play("add Kit aif hand-to-hand=1 parry=2 medic=3 technician=-4")
    (row,) = csv.DictReader(roster_csv(world).decode("utf-8-sig").splitlines())
    names = ("hand-to-hand", "parry", "medic", "technician")
    assert [row[each] for each in names] == ["1", "2", "3", "-4"]
    numbers = players_view(world).members[0].details().status.numbers
    assert [each.label for each in numbers] == ["Hand to hand", "Parry", "Medic", "Technician"]


def test_a_weapon_keeps_its_words_even_if_a_mark_is_repeated():
    parts = "1D, Melee, stun, melee, stun setting"
    assert play(f'add Kit aif weapons="cosh ({parts})"').characters[0].weapons == (("cosh", parts),)


def test_a_stun_that_is_too_weak_says_what_it_needed():
    world = play('add Kit aif weapons="prod (9, stun)"', "add Thug aif role=foe base=18")
    assert "it needed 18" in " ".join(told(world, "attack Kit Thug react=no"))


@pytest.mark.parametrize("parts", ["2D melee stun +1 to hit", "2D, Stun Melee, +1 to hit"])
def test_a_weapons_details_need_no_commas(parts):
    (kit,) = play(f'add Kit aif weapons="prod ({parts})"').characters
    assert weapons_as_read(kit) == ["Prod: 2D · small scale · +1 to hit · melee · stun."]


@pytest.mark.parametrize("game", ["aif", "d6"])
def test_damage_that_runs_into_other_words_is_refused_with_the_cause(game):
    with pytest.raises(Refused, match="set apart from its other details"):
        play(f'add Kit {game} weapons="prod (2D very rusty)"')


def test_a_weapons_shots_can_be_counted():
    world = play('add Kit aif weapons="tube (3D, medium, 3 shots)"')
    assert ammunition_of(world, world.characters, "tube").clip == 3


def test_an_edit_keeps_its_parts_apart():
    world = play('add Worm aif scale=medium weapons="bite (1D, melee)"')
    assert told(world, 'set Worm stamina=10 weapons="bite (2D, melee)"') == [
        "Worm is changed: bite (1D, melee) → (2D, melee); starting stamina 10 small → 100 small."
    ]
