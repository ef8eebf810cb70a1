"""Lets the GM call for a check of any D6 attribute or skill (E8)."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tracker.rules.model import Purpose, Roll, fact
from tracker.rules.spec import (
    AGAINST,
    USING,
    Action,
    Argument,
    Bonus,
    ReadContext,
    RuleContext,
    TraitRules,
    called_occasion,
    name_and_value,
    needs_consciousness,
)
from tracker.rules.systems.d6 import codes
from tracker.rules.systems.d6.codes import Difficulty
from tracker.rules.systems.d6.reactions import defender_of, piloting_roll
from tracker.rules.systems.d6.sheet import D6Sheet, trait_roll
from tracker.rules.systems.d6.tables import (
    ATTRIBUTES,
    OTHER_SKILLS,
    PILOTING_CHECK,
    SKILL_ATTRIBUTES,
    Band,
)
from tracker.rules.text import PermanentObstacle, did_you_mean, quoted, unhyphenated


def _is_piloting(character: D6Sheet, trait: str) -> bool:
    return trait == PILOTING_CHECK and character.is_vehicle


def _traits_on_sheet(character: D6Sheet) -> list[str]:
    names = [it for it in character.traits if not (it == "stamina" and character.is_machine)]
    if character.is_vehicle:
        return [PILOTING_CHECK, *(it for it in names if it not in (*ATTRIBUTES, PILOTING_CHECK))]
    return names


def _could_have(character: D6Sheet, trait: str) -> bool:
    return bool(character.pips_in(trait)) or trait in OTHER_SKILLS or _is_piloting(character, trait)


def _names_another_roll(character: D6Sheet, name: str) -> bool:
    """Return whether this is a vehicle's piloting, or the damage of a skill's weapons (G2)."""
    skill = name.removesuffix("-damage")
    return name == PILOTING_CHECK or (skill not in ATTRIBUTES and _could_have(character, skill))


def _offered_traits(character: D6Sheet) -> Iterator[str]:
    piloting = [PILOTING_CHECK] if character.is_vehicle else []
    return map(unhyphenated, (*piloting, *character.traits, *sorted(SKILL_ATTRIBUTES)))


def check_roll(
    context: ReadContext,
    character: D6Sheet,
    trait: str,
    difficulty: Band | int | None,
    modifier: Bonus,
    *circumstances: Any,
) -> Roll:
    terms = codes.modifier_terms(modifier)
    reason, occasion = fact("d6.check"), called_occasion(*circumstances)
    if _is_piloting(character, trait):
        pilot = defender_of(context, character) or character
        return piloting_roll(
            context, pilot, character, reason, *terms, band=difficulty, occasion=occasion
        )
    return trait_roll(
        context, character, Purpose.TEST, reason, trait, difficulty, *terms, occasion=occasion
    )


def _check(
    context: RuleContext,
    character: D6Sheet,
    trait: str,
    difficulty: Band | int | None,
    *others: Any,
) -> D6Sheet:
    roll = check_roll(context, character, trait, difficulty, *others)
    total = context.roll(roll)
    if difficulty is None:
        context.record(character, "d6.check-made", trait=trait, total=total)
    else:
        kind = "d6.check-passed" if roll.passes(total) else "d6.check-failed"
        context.record(character, kind, trait=trait)
    return character


def _lacks_the_skill(
    context: ReadContext, character: D6Sheet, trait: str, *others: object
) -> str | None:
    """Return why the character cannot check this skill, or None if they can."""
    if _is_piloting(character, trait):
        return None if defender_of(context, character) else "has nobody conscious at the controls"
    if character.pips_in(trait):
        return None
    hint = did_you_mean(trait, (*character.traits, *SKILL_ATTRIBUTES))
    hint = hint or " Check its attribute instead."
    return PermanentObstacle(f"has no skill {quoted(unhyphenated(trait))}.{hint}")


_TRAIT = Argument("skill", "Attribute or skill", codes.TRAIT_NAME, offers=_offered_traits)
CHECK = Action[D6Sheet](
    "check",
    "Roll a skill",
    "Roll an attribute or skill, with all penalties. A difficulty is optional.",
    _check,
    (
        _TRAIT,
        Argument("difficulty", "Difficulty", Difficulty(), unset="none"),
        codes.MODIFIER,
        AGAINST,
        USING,
    ),
    needs_consciousness,
    _lacks_the_skill,
    regroup=partial(name_and_value, Difficulty()),
    tab="Sheet",
    button="Roll",
)

TRAITS = TraitRules(
    CHECK,
    _TRAIT,
    Difficulty.examples,
    check_roll,
    default_arguments={"difficulty": Band.MODERATE.value},
    modifiers=("+2D", "+1D", "+2", "+1", "-1D", "-2D", "-3D"),
    unit="D",
    could_have=_could_have,
    on_sheet=_traits_on_sheet,
    names_another_roll=_names_another_roll,
)
