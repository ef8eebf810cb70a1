"""What holds for every command and every rule, whatever they are."""

from contextlib import suppress

import pytest
from msgspec.structs import asdict

from tests.random_play import ACTIONS, PARTY
from tests.support import play
from tracker.language import parse_line
from tracker.rules.engine import AwaitingRoll, Transaction, apply
from tracker.rules.engine.core.running_rules import catch_up_and_run
from tracker.rules.model import Dice, Purpose, Roll, World
from tracker.rules.spec import ReadContext
from tracker.rules.systems.aif.options import DYING_TIME
from tracker.rules.systems.d6.options import DIFFICULTIES, STRAIN_ADDS
from tracker.rules.systems.d6.tables import Band, Wound
from tracker.rules.text import Refused
from tracker.rules.wording import describe_term


class LaterWorld(World, frozen=True, kw_only=True):
    moon: str = "new"


def test_a_new_field_of_the_world_survives_every_command():
    world = LaterWorld(**asdict(play(*PARTY, "option dice=players")), moon="full")
    for line in (*ACTIONS, "add Hal d6", "duplicate Ana", "option halts=no", "remove Bo"):
        for each in ("roll all", line.format("all")):
            with suppress(Refused):
                world = play(each, world=world)
            assert world.moon == "full", each


def test_a_rule_can_reach_neither_the_agenda_nor_the_seed():
    seen = []
    transaction = Transaction(play("add Ana d6"))
    catch_up_and_run(
        transaction, transaction.characters[1], lambda context, who: seen.append(context) or who
    )
    assert {name for name in dir(seen[0]) if not name.startswith("_")} == {
        *("now", "options", "stores", "definitions", "modifiers", "recording", "scope"),
        *("elapsed", "fight", "sheet", "crew_of", "vehicle_of"),
        *("this_round", "with_this_round", "pass_on", "result_of"),
        *("party_counters", "emptied", "announce"),
        *("tables", "last_roll", "runaway_draws"),
        *("with_adjustments", "adjusted", "cannot", "why_cannot", "actions_left"),
        "bonuses_against",
        *(
            "roll",
            "check",
            "record",
            "alarm",
            "draw",
            "report_shortage",
            "queue",
            "queued",
            "actor_on",
            "bonuses",
            "influences",
            "effect",
            "is_secret",
        ),
        *("afflict", "fight", "stock"),
    }


def test_what_a_rule_drew_before_a_typed_roll_is_put_back():
    def drink_then_roll(context, who):
        context.draw("water", 1)
        context.report_shortage("water")
        context.roll(Roll(who.id, Purpose.CHANCE, "Luck", Dice(1)))

    world = play("option dice=table", "add Kael rt", "stores water=5")
    transaction = Transaction(world)
    with pytest.raises(AwaitingRoll):
        catch_up_and_run(transaction, transaction.characters[1], drink_then_roll)
    assert (transaction.world().stores, transaction.recorder.entries) == (world.stores, [])


@pytest.mark.parametrize(
    ("character", "line", "purpose", "trait", "causes"),
    [
        (
            "d6 fatigue=heavy wound=wounded",
            "exert",
            "endurance",
            "stamina",
            "heavy fatigue,wounded",
        ),
        ("d6 fatigue=heavy wound=wounded", "recover", "recovery", "stamina", "wounded"),
        ("d6 fatigue=severe wound=wounded", "tire", "collapse", "stamina", "wounded"),
        ("d6 fatigue=heavy wound=wounded", "hit 9", "resistance", "", ""),
        ("d6 wound=wounded", "hit 3D", "damage", "", ""),
        ("rt temporary=1", "test agility", "test", "agility", "fatigued"),
        ("rt temporary=1", "stim", "duration", "", ""),
        ("aif", "hit 10", "endurance", "willpower", ""),
    ],
)
def test_a_roll_says_what_it_is_and_gets_the_modifiers_of_that_purpose(
    character, line, purpose, trait, causes
):
    world = play("option dice=table", f"add Ana {character}")
    roll = apply(world, parse_line(world, line, selection=(1,))).world.pending.roll
    assert (roll.character_id, roll.purpose, roll.trait) == (1, purpose, trait)
    assert ",".join(describe_term(term) for term in roll.terms if term.amount < 0) == causes


def test_options_and_wounds_are_typed_values():
    world = play("option chart-adds=y dying-time=2m", "add Ana d6 wound=wounded")
    options = ReadContext(world).options
    assert (options[STRAIN_ADDS], options[DYING_TIME]) == (True, 120)
    assert options[DIFFICULTIES][Band.HEROIC] == 31
    assert world.characters[0].wound is Wound.WOUNDED
