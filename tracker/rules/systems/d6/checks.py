"""This module lets the GM call for a check of any D6 attribute or skill (E8)."""

from collections.abc import Sequence
from contextlib import suppress

from tracker.rules.model.facts import fact
from tracker.rules.model.rolls import Purpose, Roll
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.spec.fields import Argument
from tracker.rules.spec.system import Action, TraitRules, needs_consciousness
from tracker.rules.systems.d6.codes import Difficulty, TraitName, WholeDice
from tracker.rules.systems.d6.sheet import D6Sheet, trait_roll
from tracker.rules.systems.d6.tables import COMMON_SKILLS, Band
from tracker.rules.text.refusal import PermanentObstacle, Refused, did_you_mean, quoted
from tracker.rules.text.words import unhyphenated


def check_roll(
    context: ReadContext, character: D6Sheet, trait: str, difficulty: Band | int | None
) -> Roll:
    return trait_roll(context, character, Purpose.TEST, fact("d6.check"), trait, difficulty)


def _check(
    context: RuleContext, character: D6Sheet, trait: str, difficulty: Band | int | None
) -> D6Sheet:
    roll = check_roll(context, character, trait, difficulty)
    total = context.roll(roll)
    if difficulty is None:
        context.record(character, "d6.check-made", trait=trait, total=total)
    else:
        kind = "d6.check-passed" if roll.passes(total) else "d6.check-failed"
        context.record(character, kind, trait=trait)
    return character


def _missing_skill_objection(
    context: ReadContext, character: D6Sheet, trait: str, difficulty: object
) -> str | None:
    """Return an objection if the character does not have this skill, or else None."""
    if character.pips_in(trait):
        return None
    hint = did_you_mean(trait, character.traits) or " Check its attribute instead."
    return PermanentObstacle(f"has no skill {quoted(unhyphenated(trait))}.{hint}")


def _skill_and_difficulty(words: Sequence[str]) -> Sequence[str]:
    """Group the typed words into a skill name and a difficulty.

    This lets the GM type `first aid very difficult` without quotes.
    """
    for start in range(1, len(words)):
        with suppress(Refused):
            Difficulty().read(" ".join(words[start:]))
            return " ".join(words[:start]), " ".join(words[start:])
    is_one_name = len(words) > 1 and all(map(str.isalpha, words[1:]))
    return [" ".join(words)] if is_one_name else words


_TRAIT = Argument(
    "skill",
    "Attribute or skill",
    TraitName(),
    offers=lambda character: map(unhyphenated, character.traits),
)
CHECK = Action[D6Sheet](
    "check",
    "Roll",
    "Roll an attribute or skill, with all penalties. A difficulty is optional.",
    _check,
    (
        _TRAIT,
        Argument("difficulty", "Difficulty", Difficulty(), unset="none"),
    ),
    needs_consciousness,
    _missing_skill_objection,
    regroup=_skill_and_difficulty,
    tab="Roll",
)

TRAITS = TraitRules(
    CHECK,
    _TRAIT,
    Difficulty.examples,
    check_roll,
    default_arguments={"difficulty": Band.MODERATE.value},
    modifier=WholeDice(),
    unit="D",
    could_have=lambda character, trait: trait in character.traits or trait in COMMON_SKILLS.split(),
)
