"""Tests, with their sums (R1, R2, R15, R19)."""

from tracker.rules.dice import Roll, Term
from tracker.rules.rogue_trader.sheet import RtSheet
from tracker.rules.rogue_trader.tables import (
    CHARACTERISTICS,
    CONDITIONS,
    D100,
    FATIGUE_PENALTY,
    MOST_MODIFIER,
)
from tracker.rules.scene import Scene, View


def penalties(who: RtSheet, characteristic: str = "", *, fatigue: bool = True) -> list[Term]:
    """Those on one characteristic's tests; without one, those on all tests."""
    terms = []
    if fatigue and (felt := who.felt_fatigue) != "none":
        terms.append((FATIGUE_PENALTY[felt], felt))
    for name in who.conditions:
        condition = CONDITIONS[name]
        if not condition.tests or characteristic in condition.tests:
            terms.append((condition.penalty, name))
    if who.critical_penalty and who.critical and not who.doses:
        terms.append((who.critical_penalty, "critical injury"))
    return terms


def within_limit(modifier: int) -> int:
    return max(-MOST_MODIFIER, min(MOST_MODIFIER, modifier))


def label(characteristic: str) -> str:
    return "Survival" if characteristic == "survival" else CHARACTERISTICS[characteristic].label


def test_of(
    who: RtSheet, why: str, characteristic: str, *extra: Term, fatigue: bool = True
) -> Roll:
    tested_as = "intelligence" if characteristic == "survival" else characteristic
    terms = penalties(who, tested_as, fatigue=fatigue)
    terms += [term for term in extra if term[0]]
    modifier = sum([amount for amount, _ in terms])
    if abs(modifier) > MOST_MODIFIER:
        terms.append((within_limit(modifier) - modifier, f"to stay within ±{MOST_MODIFIER}"))
        modifier = within_limit(modifier)
    value = who.current(characteristic)
    return Roll(why, D100, value + modifier, True, f"{label(characteristic)} {value}", tuple(terms))


def toughness_test(view: View, who: RtSheet, why: str, *extra: Term) -> Roll:
    """One that the fatigue and survival rules themselves call for."""
    return test_of(who, why, "toughness", *extra, fatigue=view.options["fatigue-hinders"] == "yes")


def take_test(scene: Scene, who: RtSheet, characteristic: str, modifier: int) -> RtSheet:
    passed = scene.check(who, test_of(who, "Test", characteristic, (modifier, "modifier")))
    scene.tell(who, f"{'passes' if passed else 'fails'} a test of {label(characteristic)}")
    return who
