"""Character Points and Force Points (A5, A6)."""

from operator import attrgetter

from msgspec.structs import replace

from tracker.rules.model.dice import Dice
from tracker.rules.model.gametime import ROUND, write_time
from tracker.rules.model.rolls import Purpose, RollRecord
from tracker.rules.spec.context import RuleContext
from tracker.rules.spec.system import PointRules, needs_consciousness
from tracker.rules.systems.d6.sheet import D6Sheet
from tracker.rules.systems.d6.tables import FORCE

_MOST, _MOST_TO_RESIST = 2, 5


def _has_had_enough(rolled: RollRecord) -> str | None:
    most = _MOST_TO_RESIST if rolled.roll.purpose == Purpose.RESISTANCE else _MOST
    return f"That roll has had its {most} points." if rolled.result.points >= most else None


POINTS = PointRules[D6Sheet](
    "Character Point",
    "Add a Character Point",
    attrgetter("character_points"),
    lambda character: replace(character, character_points=max(0, character.character_points - 1)),
    _has_had_enough,
    Dice(1, wild="explode"),
)


def cannot_call_on_the_force(character: D6Sheet) -> str | None:
    if not character.force_points:
        return "has no Force Point"
    return (
        "has a Force Point at work already"
        if character.has_effect(FORCE)
        else needs_consciousness(character)
    )


def call_on_the_force(context: RuleContext, character: D6Sheet) -> D6Sheet:
    context.record(character, "d6.force-point", left=character.force_points - 1)
    character = replace(character, force_points=character.force_points - 1)
    # In seconds, since a round that counted turns would double a second one too (F5).
    note = "Attributes and skills are doubled."
    return context.afflict(character, FORCE, lasts=write_time(ROUND), note=note)
