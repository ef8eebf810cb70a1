"""Losing, regaining and earning stamina (S2 to S7)."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tracker.rules.model import limits
from tracker.rules.model.dice import Dice
from tracker.rules.model.gametime import span
from tracker.rules.model.odds import Odds, chance, spread, tally
from tracker.rules.model.rolls import Purpose, Roll, Term
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.spec.system import Due, Event
from tracker.rules.systems.aif.options import DYING_TIME
from tracker.rules.systems.aif.sheet import DEATH_BELOW, HEALING, SCALES, AifSheet
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import figure


def hit(
    context: RuleContext, who: AifSheet, damage: int | Dice, scale: str, direct: bool
) -> AifSheet:
    scale = who.scale if direct else scale
    if isinstance(damage, Dice):
        damage = max(0, context.roll(Roll(who.id, Purpose.DAMAGE, "Damage", damage)))
    context.tell(who, f"is hit: {hit_preview(context, who, damage, scale, direct)}")
    if not (dealt := _converted(who, damage, scale)):
        return who
    who = _with_damage(context, who, who.damage + dealt)
    if _dies_at_once(context, who):
        return die(context, who)
    if who.dying_since == context.now:
        context.tell(who, f"has {span(context.options[DYING_TIME])} left to live")
    if who.left <= 0 and who.state == "awake":
        awake = context.check(_consciousness_roll(context, who))
        context.tell(who, "stays conscious" if awake else "cannot stay conscious")
        return replace(who, knocked_out=not awake)
    return who


def hit_preview(
    context: ReadContext, who: AifSheet, damage: int | Dice, scale: str, direct: bool
) -> str:
    scale = who.scale if direct else scale
    if isinstance(damage, Dice):
        least, most = (_converted(who, damage.totals[end], scale) for end in (0, -1))
        return f"{damage} {scale} → {least} to {most} {who.scale}, against {figure(who.left)}"
    dealt = _converted(who, damage, scale)
    if not dealt:
        return f"{damage} {scale} glances off"
    conversion = f" → {dealt} {who.scale}" if scale != who.scale else ""
    return f"{damage} {scale}{conversion}: {figure(who.left)} → {figure(who.left - dealt)}"


def hit_odds(
    context: ReadContext, who: AifSheet, damage: int | Dice, scale: str, direct: bool
) -> Odds:
    scale = who.scale if direct else scale
    outcomes = []
    for total, share in spread(damage).items():
        dealt = _converted(who, total, scale)
        after = replace(who, damage=who.damage + dealt)
        if not dealt:
            outcomes.append(("glances off", share))
        elif after.left > 0:
            outcomes.append(("hurt", share))
        elif after.left < DEATH_BELOW:
            outcomes.append(("dead" if _dies_at_once(context, after) else "dying", share))
        elif after.state == "awake":
            awake = chance(_consciousness_roll(context, after))
            outcomes.append(("0 or less and awake", share * awake))
            outcomes.append(("0 or less and unconscious", share * (1 - awake)))
        else:
            outcomes.append((f"0 or less and {after.state}", share))
    return tally(outcomes)


def heal(context: RuleContext, who: AifSheet, points: int) -> AifSheet:
    healed = "healed" if who.kind == "being" else "repaired"
    context.tell(who, f"is {healed}: {heal_preview(context, who, points)}")
    return _mended(context, who, _with_damage(context, who, who.damage - points))


def heal_preview(context: ReadContext, who: AifSheet, points: int) -> str:
    return f"stamina {figure(who.left)} → {min(who.maximum, who.left + points)}"


def wake(context: RuleContext, who: AifSheet) -> AifSheet:
    context.tell(who, "is woken")
    return replace(who, knocked_out=False)


def stage(context: RuleContext, who: AifSheet, occupation: str, points: int) -> AifSheet:
    after = replace(who, stages=(*who.stages, (occupation, points)))
    context.tell(
        who,
        f"completes a stage of {occupation}: {who.earned} + {points} = {after.earned} small "
        f"points, for a maximum stamina of {after.maximum} {who.scale}",
    )
    return _mended(context, who, _with_damage(context, after, who.damage))


def die(context: RuleContext, who: AifSheet) -> AifSheet:
    context.tell(who, f"is beyond help at {figure(who.left)} stamina")
    return replace(who, dead=True, dying_since=None)


def heal_naturally(context: RuleContext, who: AifSheet) -> AifSheet:
    context.tell(who, f"mends naturally: {heal_preview(context, who, 1)}", routine=True)
    return _mended(context, who, _with_damage(context, who, who.damage - 1))


_DEATH = Event[AifSheet](0, die, lambda context, who: "dies")
_HEALING = Event[AifSheet](1, heal_naturally, lambda context, who: "a point healed")


def schedule(context: ReadContext, who: AifSheet) -> list[Due[AifSheet]]:
    dues: list[Due[AifSheet]] = []
    if who.dying_since is not None:
        dues.append(
            (who.dying_since + context.options[DYING_TIME], context.options[DYING_TIME], _DEATH)
        )
    period = HEALING[who.healing_pace] * SCALES[who.scale]
    if period and who.hurt_since is not None:
        dues.append((who.beat(who.hurt_since, period, _HEALING.rank), period, _HEALING))
    return dues


def edited(
    context: RuleContext, before: AifSheet, who: AifSheet, values: Mapping[str, Any]
) -> AifSheet:
    if values.get("stamina") is not None:
        base = values["stamina"] * SCALES[who.scale]
        if "base" in values and who.base // SCALES[who.scale] != values["stamina"]:
            raise Refused("Give the starting stamina as base or as stamina. These two disagree.")
        who = who if "base" in values else replace(who, base=base)
    revived = before.dead and not who.dead
    if revived or who.left != before.left:
        who = replace(who, dying_since=None)
    if revived or any(
        getattr(who, name) != getattr(before, name) for name in ("damage", "scale", "healing_pace")
    ):
        who = replace(who, hurt_since=None)
    who = _with_damage(context, who, who.damage)
    if who.left < before.left and not revived and _dies_at_once(context, who):
        return replace(who, dead=True, dying_since=None)
    return who


def _converted(who: AifSheet, damage: int, scale: str) -> int:
    return max(0, damage) * SCALES[scale] // SCALES[who.scale]


def willpower_roll(context: ReadContext, who: AifSheet, trait: str, modifier: int) -> Roll:
    extra = [(modifier, "modifier")] if modifier else []
    return _below_willpower(context, who, Purpose.TEST, "Check", 0, *extra)


def check(context: RuleContext, who: AifSheet, trait: str, modifier: int) -> AifSheet:
    passed = context.check(willpower_roll(context, who, trait, modifier))
    context.tell(who, f"{'passes' if passed else 'fails'} a check of Willpower")
    return who


def _consciousness_roll(context: ReadContext, who: AifSheet) -> Roll:
    return _below_willpower(context, who, Purpose.ENDURANCE, "Consciousness", who.left)


def _below_willpower(
    context: ReadContext, who: AifSheet, purpose: Purpose, why: str, stamina: int, *extra: Term
) -> Roll:
    """A 2 always passes."""
    terms = (*context.modifiers(who, purpose, "willpower"), *extra)
    added = f" + stamina {figure(stamina)}" if purpose == Purpose.ENDURANCE else ""
    basis = f"2D below willpower {who.willpower}{added}, or a 2"
    target = max(2, who.willpower + stamina + sum(amount for amount, _ in terms) - 1)
    return Roll(who.id, purpose, why, Dice(2), target, True, basis, terms, trait="willpower")


def _dies_at_once(context: ReadContext, who: AifSheet) -> bool:
    return who.left < DEATH_BELOW and context.options[DYING_TIME] == 0


def _with_damage(context: RuleContext, who: AifSheet, damage: int) -> AifSheet:
    """The sheet at this damage, with the countdowns that hang on it started or ended."""
    who = replace(who, damage=min(max(0, damage), limits.DAMAGE))

    def since(began: int | None, holds: bool) -> int | None:
        return (context.now if began is None else began) if holds else None

    return replace(
        who,
        knocked_out=who.knocked_out and who.left <= 0,
        hurt_since=since(who.hurt_since, who.damage > 0),
        dying_since=since(who.dying_since, who.left < DEATH_BELOW),
    )


def _mended(context: RuleContext, before: AifSheet, who: AifSheet) -> AifSheet:
    if before.dying_since is not None and who.dying_since is None:
        context.tell(who, "is no longer dying")
    if before.state != who.state:
        context.tell(who, "works again" if who.kind == "vehicle" else "wakes")
    return who
