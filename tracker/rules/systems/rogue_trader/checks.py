"""Tests, with their sums (R1, R2, R15, R19)."""

from tracker.rules.model.rolls import Purpose, Roll, Term
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.systems.rogue_trader.sheet import RtSheet
from tracker.rules.systems.rogue_trader.tables import (
    CHARACTERISTICS,
    D100,
    MOST_MODIFIER,
)


def within_limit(modifier: int) -> int:
    return max(-MOST_MODIFIER, min(MOST_MODIFIER, modifier))


def label(characteristic: str) -> str:
    return "Survival" if characteristic == "survival" else CHARACTERISTICS[characteristic].label


def test_of(
    context: ReadContext,
    who: RtSheet,
    purpose: Purpose,
    why: str,
    characteristic: str,
    *extra: Term,
) -> Roll:
    terms = context.modifiers(who, purpose, characteristic)
    terms += [term for term in extra if term[0]]
    modifier = sum([amount for amount, _ in terms])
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
