"""Losing, regaining and earning stamina (S2 to S7)."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tracker.rules.model import limits
from tracker.rules.model.dice import Dice
from tracker.rules.model.gametime import full_duration
from tracker.rules.model.odds import Odds, distribution, pass_chance, tally
from tracker.rules.model.rolls import Purpose, Roll, Term
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.spec.system import Due, Event
from tracker.rules.systems.aif.options import DYING_TIME
from tracker.rules.systems.aif.sheet import DEATH_BELOW, HEALING, SCALES, AifSheet
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import format_number


def hit(
    context: RuleContext, character: AifSheet, damage: int | Dice, scale: str, direct: bool
) -> AifSheet:
    scale = character.scale if direct else scale
    if isinstance(damage, Dice):
        damage = max(0, context.roll(Roll(character.id, Purpose.DAMAGE, "Damage", damage)))
    context.tell(character, f"is hit: {hit_preview(context, character, damage, scale, direct)}")
    if not (dealt := _converted(character, damage, scale)):
        return character
    character = _with_damage(context, character, character.damage + dealt)
    if _dies_at_once(context, character):
        return die(context, character)
    if character.dying_since == context.now:
        context.tell(character, f"has {full_duration(context.options[DYING_TIME])} left to live")
    if character.left <= 0 and character.state == "awake":
        awake = context.check(_consciousness_roll(context, character))
        context.tell(character, "stays conscious" if awake else "cannot stay conscious")
        return replace(character, knocked_out=not awake)
    return character


def hit_preview(
    context: ReadContext, character: AifSheet, damage: int | Dice, scale: str, direct: bool
) -> str:
    scale = character.scale if direct else scale
    if isinstance(damage, Dice):
        least, most = (_converted(character, damage.totals[end], scale) for end in (0, -1))
        return f"{damage} {scale} → {least} to {most} {character.scale}, against {format_number(character.left)}"
    dealt = _converted(character, damage, scale)
    if not dealt:
        return f"{damage} {scale} glances off"
    conversion = f" → {dealt} {character.scale}" if scale != character.scale else ""
    return f"{damage} {scale}{conversion}: {format_number(character.left)} → {format_number(character.left - dealt)}"


def hit_odds(
    context: ReadContext, character: AifSheet, damage: int | Dice, scale: str, direct: bool
) -> Odds:
    scale = character.scale if direct else scale
    outcomes = []
    for total, share in distribution(damage).items():
        dealt = _converted(character, total, scale)
        after = replace(character, damage=character.damage + dealt)
        if not dealt:
            outcomes.append(("glances off", share))
        elif after.left > 0:
            outcomes.append(("hurt", share))
        elif after.left < DEATH_BELOW:
            outcomes.append(("dead" if _dies_at_once(context, after) else "dying", share))
        elif after.state == "awake":
            awake = pass_chance(_consciousness_roll(context, after))
            outcomes.append(("0 or less and awake", share * awake))
            outcomes.append(("0 or less and unconscious", share * (1 - awake)))
        else:
            outcomes.append((f"0 or less and {after.state}", share))
    return tally(outcomes)


def heal(context: RuleContext, character: AifSheet, points: int) -> AifSheet:
    healed = "healed" if character.kind == "being" else "repaired"
    context.tell(character, f"is {healed}: {heal_preview(context, character, points)}")
    return _mended(context, character, _with_damage(context, character, character.damage - points))


def heal_preview(context: ReadContext, character: AifSheet, points: int) -> str:
    return f"stamina {format_number(character.left)} → {min(character.maximum, character.left + points)}"


def wake(context: RuleContext, character: AifSheet) -> AifSheet:
    context.tell(character, "is woken")
    return replace(character, knocked_out=False)


def stage(context: RuleContext, character: AifSheet, occupation: str, points: int) -> AifSheet:
    after = replace(character, stages=(*character.stages, (occupation, points)))
    context.tell(
        character,
        f"completes a stage of {occupation}: {character.earned} + {points} = {after.earned} small "
        f"points, for a maximum stamina of {after.maximum} {character.scale}",
    )
    return _mended(context, character, _with_damage(context, after, character.damage))


def die(context: RuleContext, character: AifSheet) -> AifSheet:
    context.tell(character, f"is beyond help at {format_number(character.left)} stamina")
    return replace(character, dead=True, dying_since=None)


def heal_naturally(context: RuleContext, character: AifSheet) -> AifSheet:
    context.tell(character, f"mends naturally: {heal_preview(context, character, 1)}", routine=True)
    return _mended(context, character, _with_damage(context, character, character.damage - 1))


_DEATH = Event[AifSheet](0, die, lambda context, character: "dies")
_HEALING = Event[AifSheet](1, heal_naturally, lambda context, character: "a point healed")


def schedule(context: ReadContext, character: AifSheet) -> list[Due[AifSheet]]:
    dues: list[Due[AifSheet]] = []
    if character.dying_since is not None:
        dues.append(
            (
                character.dying_since + context.options[DYING_TIME],
                context.options[DYING_TIME],
                _DEATH,
            )
        )
    period = HEALING[character.healing_pace] * SCALES[character.scale]
    if period and character.hurt_since is not None:
        dues.append((character.beat(character.hurt_since, period, _HEALING.rank), period, _HEALING))
    return dues


def edited(
    context: RuleContext, before: AifSheet, character: AifSheet, values: Mapping[str, Any]
) -> AifSheet:
    if values.get("stamina") is not None:
        base = values["stamina"] * SCALES[character.scale]
        if "base" in values and character.base // SCALES[character.scale] != values["stamina"]:
            raise Refused("Give the starting stamina as base or as stamina. These two disagree.")
        character = character if "base" in values else replace(character, base=base)
    revived = before.dead and not character.dead
    if revived or character.left != before.left:
        character = replace(character, dying_since=None)
    if revived or any(
        getattr(character, name) != getattr(before, name)
        for name in ("damage", "scale", "healing_pace")
    ):
        character = replace(character, hurt_since=None)
    character = _with_damage(context, character, character.damage)
    if character.left < before.left and not revived and _dies_at_once(context, character):
        return replace(character, dead=True, dying_since=None)
    return character


def _converted(character: AifSheet, damage: int, scale: str) -> int:
    return max(0, damage) * SCALES[scale] // SCALES[character.scale]


def willpower_roll(context: ReadContext, character: AifSheet, trait: str, modifier: int) -> Roll:
    extra = [(modifier, "modifier")] if modifier else []
    return _below_willpower(context, character, Purpose.TEST, "Check", 0, *extra)


def check(context: RuleContext, character: AifSheet, trait: str, modifier: int) -> AifSheet:
    passed = context.check(willpower_roll(context, character, trait, modifier))
    context.tell(character, f"{'passes' if passed else 'fails'} a check of Willpower")
    return character


def _consciousness_roll(context: ReadContext, character: AifSheet) -> Roll:
    return _below_willpower(context, character, Purpose.ENDURANCE, "Consciousness", character.left)


def _below_willpower(
    context: ReadContext,
    character: AifSheet,
    purpose: Purpose,
    why: str,
    stamina: int,
    *extra: Term,
) -> Roll:
    """A 2 always passes."""
    terms = (*context.modifiers(character, purpose, "willpower"), *extra)
    added = f" + stamina {format_number(stamina)}" if purpose == Purpose.ENDURANCE else ""
    basis = f"2D below willpower {character.willpower}{added}, or a 2"
    target = max(2, character.willpower + stamina + sum(amount for amount, _ in terms) - 1)
    return Roll(character.id, purpose, why, Dice(2), target, True, basis, terms, trait="willpower")


def _dies_at_once(context: ReadContext, character: AifSheet) -> bool:
    return character.left < DEATH_BELOW and context.options[DYING_TIME] == 0


def _with_damage(context: RuleContext, character: AifSheet, damage: int) -> AifSheet:
    """The sheet at this damage, with the countdowns that hang on it started or ended."""
    character = replace(character, damage=min(max(0, damage), limits.DAMAGE))

    def since(began: int | None, holds: bool) -> int | None:
        return (context.now if began is None else began) if holds else None

    return replace(
        character,
        knocked_out=character.knocked_out and character.left <= 0,
        hurt_since=since(character.hurt_since, character.damage > 0),
        dying_since=since(character.dying_since, character.left < DEATH_BELOW),
    )


def _mended(context: RuleContext, before: AifSheet, character: AifSheet) -> AifSheet:
    if before.dying_since is not None and character.dying_since is None:
        context.tell(character, "is no longer dying")
    if before.state != character.state:
        context.tell(character, "works again" if character.kind == "vehicle" else "wakes")
    return character
