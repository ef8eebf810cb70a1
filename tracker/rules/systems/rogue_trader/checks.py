"""Builds Rogue Trader's d100 tests and adds up their modifiers (R1, R2, R15, R19)."""

from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from tracker.rules.model import (
    GM_MODIFIER,
    NO_OCCASION,
    Dice,
    Fact,
    Occasion,
    Purpose,
    Roll,
    RollRecord,
    Term,
    fact,
)
from tracker.rules.spec import (
    Argument,
    PointRules,
    ReadContext,
    RuleContext,
    Whole,
    called_occasion,
)
from tracker.rules.systems.rogue_trader.sheet import RtSheet
from tracker.rules.systems.rogue_trader.tables import (
    BASIC_SKILLS,
    CHARACTERISTICS,
    D100,
    DEGREE,
    MAX_MODIFIER,
    SKILLS,
)
from tracker.rules.text import PermanentObstacle, did_you_mean, keyword, quoted, unhyphenated

_AMOUNT = attrgetter("amount")
_INITIATIVE = Occasion(("initiative",))
_LIMIT = "rt.most-modifier"


class StepsOfTen(Whole):
    examples, other = ("-30", "-20", "-10", "0", "+10", "+20", "+30"), "other"


MODIFIER = Argument("mod", "Modifier", StepsOfTen(-999, 999), default="0", named=True)


def clamp_modifier(modifier: int) -> int:
    """Clamp a total modifier to the game's limit of ±60."""
    return max(-MAX_MODIFIER, min(MAX_MODIFIER, modifier))


def label(trait: str) -> str:
    """Return the display name of a characteristic or skill."""
    return CHARACTERISTICS[trait].label if trait in CHARACTERISTICS else unhyphenated(trait).title()


def initiative(context: ReadContext, character: RtSheet) -> Roll:
    bonus = character.current("agility") // 10
    terms = tuple(context.bonuses(character, _INITIATIVE))
    return Roll(
        character.id,
        Purpose.INITIATIVE,
        fact("initiative-roll"),
        Dice(1, 10, bonus + sum(map(_AMOUNT, terms)), die_code=False),
        basis=fact("rt.initiative-basis", bonus=bonus),
        terms=terms,
        occasion=_INITIATIVE,
    )


def _cannot_spend_fate(record: RollRecord) -> str | None:
    """Return why a Fate Point cannot reroll this test, or None if it can."""
    if record.result.points:
        return "That test has been rolled again once already."
    return "That test was passed." if record.passed else None


FATE = PointRules[RtSheet](
    "Fate Point",
    attrgetter("fate_left"),
    lambda character: replace(character, fate_spent=character.fate_spent + 1),
    _cannot_spend_fate,
    restore_points=lambda it: replace(it, fate_spent=0) if it.fate_spent else it,
)


def characteristic_test(
    context: ReadContext,
    character: RtSheet,
    purpose: Purpose,
    reason: Fact,
    characteristic: str,
    *extra: Term,
    occasion: Occasion = NO_OCCASION,
) -> Roll:
    """Return a d100 test of a characteristic, with the character's modifiers and any extra ones."""
    terms = context.modifiers(character, purpose, characteristic, occasion)
    terms += filter(_AMOUNT, extra)
    modifier = _limited_sum(terms)
    value = character.current(characteristic)
    basis = Fact("trait-value", {"trait": characteristic, "value": value})
    return Roll(
        character.id,
        purpose,
        reason,
        D100,
        value + modifier,
        True,
        basis,
        tuple(terms),
        trait=characteristic,
        degree=DEGREE,
        occasion=occasion,
    )


def sum_again(roll: Roll, terms: list[Term]) -> Roll:
    value = (roll.target or 0) - sum(map(_AMOUNT, roll.terms))
    terms = [each for each in terms if each.key != _LIMIT]
    return replace(roll, target=value + _limited_sum(terms), terms=tuple(terms))


def _limited_sum(terms: list[Term]) -> int:
    """Return the sum of the terms, within ±60. If it was cut, append a term for the cut."""
    modifier = sum(map(_AMOUNT, terms))
    if abs(modifier) <= MAX_MODIFIER:
        return modifier
    terms.append(Term(clamp_modifier(modifier) - modifier, _LIMIT, detail=MAX_MODIFIER))
    return clamp_modifier(modifier)


def toughness_test(
    context: ReadContext, character: RtSheet, reason: Fact, *extra: Term, against: str = ""
) -> Roll:
    """Return a Toughness test that the fatigue and survival rules call for, rather than the GM."""
    return characteristic_test(
        context,
        character,
        Purpose.ENDURANCE,
        reason,
        "toughness",
        *extra,
        occasion=Occasion((), against),
    )


def called_test(
    context: ReadContext, character: RtSheet, trait: str, modifier: int, *circumstances: Any
) -> Roll:
    """Return a test that the GM has called for, with the GM's modifier."""
    term, occasion = Term(modifier, GM_MODIFIER), called_occasion(*circumstances)
    return characteristic_test(
        context, character, Purpose.TEST, fact("rt.test"), trait, term, occasion=occasion
    )


def take_test(context: RuleContext, character: RtSheet, trait: str, *others: Any) -> RtSheet:
    passed = context.check(called_test(context, character, trait, *others))
    context.record(character, "rt.test-passed" if passed else "rt.test-failed", trait=trait)
    return character


def lacks_the_skill(
    context: ReadContext, character: RtSheet, trait: str, *others: object
) -> str | None:
    if character.can_test(trait):
        return None
    hint = did_you_mean(trait, testable(character))
    return PermanentObstacle(f"has no characteristic or skill {quoted(unhyphenated(trait))}.{hint}")


def traits_on_sheet(character: RtSheet) -> list[str]:
    own = (keyword(each.name) for each in character.skills)
    return [*CHARACTERISTICS, *filter(character.current, SKILLS), *own]


def testable(character: RtSheet) -> list[str]:
    """Return the name of everything that the character can test, with what they know best first."""
    own = (each.name for each in character.skills)
    basic = (label(each) for each in sorted(BASIC_SKILLS) if not character.skill(each))
    return [*map(label, CHARACTERISTICS), *own, *map(label, SKILLS), *basic]
