"""Tests, with their sums (R1, R2, R15, R19)."""

from functools import cache
from operator import attrgetter, itemgetter

from msgspec.structs import replace

from tracker.rules.model.dice import Dice
from tracker.rules.model.rolls import Purpose, Roll, Rolled, Term
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.spec.system import PointRules
from tracker.rules.systems.rogue_trader.sheet import RtSheet
from tracker.rules.systems.rogue_trader.tables import (
    CHARACTERISTICS,
    D100,
    DEGREE,
    MOST_MODIFIER,
    SKILLS,
)
from tracker.rules.text.words import capital


def within_limit(modifier: int) -> int:
    return max(-MOST_MODIFIER, min(MOST_MODIFIER, modifier))


_AMOUNT = itemgetter(0)


@cache
def label(characteristic: str) -> str:
    return (
        capital(characteristic)
        if characteristic in SKILLS
        else CHARACTERISTICS[characteristic].label
    )


def initiative(context: ReadContext, who: RtSheet) -> Roll:
    bonus = who.current("agility") // 10
    dice, basis = Dice(1, 10, bonus, die_code=False), f"1d10 + Agility Bonus {bonus}"
    return Roll(who.id, Purpose.INITIATIVE, "Initiative", dice, basis=basis)


def _no_use_for_fate(rolled: Rolled) -> str | None:
    if rolled.points:
        return "That test has been rolled again once already."
    return "That test was passed." if rolled.passed else None


FATE = PointRules[RtSheet](
    "Fate Point",
    "Spend Fate",
    attrgetter("fate_left"),
    lambda who: replace(who, fate_spent=who.fate_spent + 1),
    _no_use_for_fate,
    renewed=lambda who: replace(who, fate_spent=0) if who.fate_spent else who,
)


def test_of(
    context: ReadContext,
    who: RtSheet,
    purpose: Purpose,
    why: str,
    characteristic: str,
    *extra: Term,
) -> Roll:
    terms = context.modifiers(who, purpose, characteristic)
    terms += filter(_AMOUNT, extra)
    modifier = sum(map(_AMOUNT, terms))
    if abs(modifier) > MOST_MODIFIER:
        terms.append((within_limit(modifier) - modifier, f"to stay within ±{MOST_MODIFIER}"))
        modifier = within_limit(modifier)
    value = who.current(characteristic)
    basis = f"{label(characteristic)} {value}"
    return Roll(
        who.id,
        purpose,
        why,
        D100,
        value + modifier,
        True,
        basis,
        tuple(terms),
        trait=characteristic,
        degree=DEGREE,
    )


def toughness_test(context: ReadContext, who: RtSheet, why: str, *extra: Term) -> Roll:
    """One that the fatigue and survival rules themselves call for."""
    return test_of(context, who, Purpose.ENDURANCE, why, "toughness", *extra)


def called_test(context: ReadContext, who: RtSheet, characteristic: str, modifier: int) -> Roll:
    return test_of(context, who, Purpose.TEST, "Test", characteristic, (modifier, "modifier"))


def take_test(context: RuleContext, who: RtSheet, characteristic: str, modifier: int) -> RtSheet:
    passed = context.check(called_test(context, who, characteristic, modifier))
    context.tell(who, f"{'passes' if passed else 'fails'} a test of {label(characteristic)}")
    return who
