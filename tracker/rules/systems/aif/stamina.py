"""Handles how A.I.F. characters lose, regain and earn stamina (S2 to S7)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from tracker.rules.model import (
    GM_MODIFIER,
    Dice,
    Fact,
    Odds,
    Purpose,
    Roll,
    Term,
    distribution,
    fact,
    limits,
    pass_chance,
    tally,
)
from tracker.rules.spec import (
    Choice,
    Damage,
    Due,
    Event,
    ReadContext,
    RuleContext,
    always,
    called_occasion,
    damage_total,
)
from tracker.rules.systems.aif.options import DYING_TIME
from tracker.rules.systems.aif.sheet import DEATH_BELOW, HEALING, SCALES, AifSheet
from tracker.rules.text import Refused, capitalized

SCALE = Choice({name: f"{capitalized(name)} ×{size}" for name, size in SCALES.items()})
"""The scale of a weapon."""


def hit(
    context: RuleContext, character: AifSheet, damage: int | Dice, scale: str, direct: bool
) -> AifSheet:
    scale = character.scale if direct else scale
    damage = damage_total(context, character, damage)
    net_damage = convert_damage(character, damage, scale)
    harm = fact("change", label="stamina", before=character.left, after=character.left - net_damage)
    result = hit_preview(context, character, damage, scale, direct)
    context.record(character, "aif.hit", result=result, harm=harm if net_damage else None)
    if not net_damage:
        return character
    character = _with_damage(context, character, character.damage + net_damage)
    if _dies_at_once(context, character):
        return die(context, character)
    if character.dying_since == context.now:
        seconds, needed = context.options[DYING_TIME], character.needed_to_live
        context.record(character, "aif.time-to-live", seconds=seconds, needed=needed)
    if character.left <= 0 and character.state == "awake":
        awake = context.check(consciousness_roll(context, character))
        kind = "aif.stays-conscious" if awake else "aif.loses-consciousness"
        context.record(character, kind, **character.wording)
        return replace(character, knocked_out=not awake)
    return character


def hit_preview(
    context: ReadContext, character: AifSheet, damage: int | Dice, scale: str, direct: bool
) -> Fact:
    scale = character.scale if direct else scale
    if isinstance(damage, Dice):
        minimum, maximum = (convert_damage(character, damage.totals[end], scale) for end in (0, -1))
        return fact(
            "aif.hit-to-roll",
            dice=str(damage),
            scale=scale,
            least=minimum,
            most=maximum,
            target_scale=character.scale,
            stamina=character.left,
        )
    if not (net_damage := convert_damage(character, damage, scale)):
        needed = SCALES[character.scale] // SCALES[scale] if damage else 0
        return fact("aif.hit-glances", damage=damage, scale=scale, needed=needed)
    return fact(
        "aif.hit-lands",
        damage=damage,
        scale=scale,
        dealt=net_damage,
        target_scale=character.scale if scale != character.scale else None,
        before=character.left,
        after=character.left - net_damage,
    )


def hit_odds(
    context: ReadContext, character: AifSheet, damage: int | Dice, scale: str, direct: bool
) -> Odds:
    scale = character.scale if direct else scale
    return tally(
        (harm_between(character, after)[1] or "glances off", share * chance)
        for total, share in distribution(damage).items()
        for after, chance in predict_hit(context, character, total, scale)
    )


def predict_hit(
    context: ReadContext, character: AifSheet, damage: int, scale: str
) -> Iterator[tuple[AifSheet, float]]:
    """Yield what odds need to know of each sheet that a hit can leave, with its chance."""
    if not (net_damage := convert_damage(character, damage, scale)):
        yield character, 1.0
        return
    after = replace(character, damage=character.damage + net_damage, activity="active")
    if _dies_at_once(context, after):
        yield replace(after, dead=True), 1.0
    elif after.left <= 0 and after.state == "awake":
        awake = pass_chance(consciousness_roll(context, after))
        yield from ((after, awake), (replace(after, knocked_out=True), 1 - awake))
    else:
        yield after, 1.0


def hits_could_kill(character: AifSheet, hits: Sequence[Mapping[str, str]]) -> bool:
    """Return whether these hits, with the highest rolls, would leave the character dying."""
    left = character.left
    for typed in hits:
        damage = Damage().read(typed["damage"])
        scale = character.scale if "direct" in typed else SCALE.read(typed.get("scale", "small"))
        most = damage.totals[-1] if isinstance(damage, Dice) else damage
        left -= convert_damage(character, most, scale)
    return left < DEATH_BELOW


def harm_between(before: AifSheet, after: AifSheet) -> tuple[int, str]:
    if after.damage == before.damage:
        return (0, "") if after.state == before.state else (3, "knocked out")
    if after.left < DEATH_BELOW:
        return (5, "dead") if after.dead else (4, "dying")
    if after.state != "awake":
        return 3, "disabled" if after.is_vehicle else "knocked out"
    return (1, "hurt") if after.left > 0 else (2, "out of stamina but awake")


def heal(context: RuleContext, character: AifSheet, points: int | Dice) -> AifSheet:
    if isinstance(points, Dice):
        roll = Roll(character.id, Purpose.HEALING, fact("aif.healing"), points)
        points = max(0, context.roll(roll))
    kind = "aif.healed" if character.kind == "being" else "aif.repaired"
    context.record(character, kind, change=heal_preview(context, character, points))
    return restore(context, character, points)


def restore(context: RuleContext, character: AifSheet, points: int) -> AifSheet:
    after = _with_damage(context, character, character.damage - points)
    return _record_recovery(context, character, after)


def heal_preview(context: ReadContext, character: AifSheet, points: int | Dice) -> Fact:
    if isinstance(points, Dice):
        return fact("aif.healing-to-roll", dice=str(points), stamina=character.left)
    after = min(character.maximum, character.left + points)
    return fact("change", label="stamina", before=character.left, after=after)


def wake(context: RuleContext, character: AifSheet) -> AifSheet:
    context.record(character, "aif.woken", **character.wording)
    return replace(character, knocked_out=False)


def stage(context: RuleContext, character: AifSheet, occupation: str, points: int) -> AifSheet:
    """Award the stamina points for a stage of an occupation."""
    after = replace(character, stages=(*character.stages, (occupation, points)))
    context.record(
        character,
        "aif.stage",
        occupation=occupation,
        before=character.earned,
        points=points,
        after=after.earned,
        maximum=after.maximum,
        scale=character.scale,
    )
    return _record_recovery(context, character, _with_damage(context, after, character.damage))


def die(context: RuleContext, character: AifSheet) -> AifSheet:
    context.record(character, "aif.beyond-help", stamina=character.left)
    return replace(character, dead=True, dying_since=None)


def heal_naturally(context: RuleContext, character: AifSheet) -> AifSheet:
    change = heal_preview(context, character, 1)
    context.record(character, "aif.heals-naturally", routine=True, change=change)
    after = _with_damage(context, character, character.damage - 1)
    return _record_recovery(context, character, after)


_DEATH = Event[AifSheet](0, die, "dies", deadly=always, is_death=True)
_HEALING = Event[AifSheet](1, heal_naturally, "regains 1 stamina", routine=always)


def schedule(context: ReadContext, character: AifSheet) -> list[Due[AifSheet]]:
    """Return the upcoming death or natural healing, each as (time, length of the wait, event)."""
    events: list[Due[AifSheet]] = []
    if character.dying_since is not None:
        dying_time = context.options[DYING_TIME]
        events.append((character.dying_since + dying_time, dying_time, _DEATH))
    period = HEALING[character.healing_pace] * SCALES[character.scale]
    if period and character.hurt_since is not None:
        events.append(_HEALING.next_due(character, character.hurt_since, period))
    return events


def apply_edit(
    context: RuleContext, before: AifSheet, character: AifSheet, values: Mapping[str, Any]
) -> AifSheet:
    """Return the sheet after a GM's edit, with its base stamina and timers made consistent."""
    if values.get("stamina") is not None:
        base = values["stamina"] * SCALES[character.scale]
        if "base" in values and character.base // SCALES[character.scale] != values["stamina"]:
            raise Refused("Give the starting stamina as base or as stamina. These two disagree.")
        character = character if "base" in values else replace(character, base=base)
    was_revived = before.dead and not character.dead
    if was_revived or character.left != before.left:
        character = replace(character, dying_since=None)
    if was_revived or any(
        getattr(character, name) != getattr(before, name)
        for name in ("damage", "scale", "healing_pace")
    ):
        character = replace(character, hurt_since=None)
    character = _with_damage(context, character, character.damage)
    if character.left < before.left and not was_revived and _dies_at_once(context, character):
        return replace(character, dead=True, dying_since=None)
    return character


def convert_damage(character: AifSheet, damage: int, scale: str) -> int:
    """Convert damage from the weapon's scale to the character's, rounding down."""
    return max(0, damage) * SCALES[scale] // SCALES[character.scale]


def willpower_roll(
    context: ReadContext, character: AifSheet, trait: str, modifier: int, *circumstances: Any
) -> Roll:
    occasion = called_occasion(*circumstances)
    terms = context.modifiers(character, Purpose.TEST, "willpower", occasion)
    terms += [Term(modifier, GM_MODIFIER)] if modifier else []
    basis = fact("aif.willpower-basis", willpower=character.willpower)
    roll = _roll_below(
        character, Purpose.TEST, fact("aif.check"), basis, character.willpower, terms
    )
    return replace(roll, occasion=occasion)


def check(context: RuleContext, character: AifSheet, trait: str, *others: Any) -> AifSheet:
    passed = context.check(willpower_roll(context, character, trait, *others))
    context.record(character, "aif.check-passed" if passed else "aif.check-failed")
    return character


def consciousness_roll(context: ReadContext, character: AifSheet) -> Roll:
    terms = context.modifiers(character, Purpose.ENDURANCE, "willpower")
    basis = fact("aif.consciousness-basis", willpower=character.willpower, stamina=character.left)
    limit = character.willpower + character.left
    reason = fact("aif.consciousness", **character.wording)
    return _roll_below(character, Purpose.ENDURANCE, reason, basis, limit, terms)


def _roll_below(
    character: AifSheet, purpose: Purpose, reason: Fact, basis: Fact, limit: int, terms: list[Term]
) -> Roll:
    """Return a roll of 2D that must be below the modified limit. A 2 always passes."""
    target = max(2, limit + sum(term.amount for term in terms) - 1)
    return Roll(
        character.id, purpose, reason, Dice(2), target, True, basis, tuple(terms), trait="willpower"
    )


def sum_again(roll: Roll, terms: list[Term]) -> Roll:
    """A check keeps its modifiers as terms. An attack or a defence has them in its basis."""
    assert roll.basis is not None
    values: Mapping[str, Any] = roll.basis.values
    modifier = sum(each.amount for each in terms)
    if roll.under:
        limit = values["willpower"] + values.get("stamina", 0)
        return replace(roll, target=max(2, limit + modifier - 1), terms=tuple(terms))
    parts = (*values["terms"], *(each.in_a_sum(True) for each in terms))
    return replace(
        roll,
        dice=replace(roll.dice, plus=roll.dice.plus + modifier),
        basis=Fact(roll.basis.kind, {**values, "terms": parts}),
        has_secret_dice=roll.has_secret_dice or any(each.secret for each in terms),
    )


def _dies_at_once(context: ReadContext, character: AifSheet) -> bool:
    return character.left < DEATH_BELOW and context.options[DYING_TIME] == 0


def _with_damage(context: RuleContext, character: AifSheet, damage: int) -> AifSheet:
    """Return the sheet at this damage, with its healing and dying timers started or stopped."""
    character = replace(character, damage=min(max(0, damage), limits.DAMAGE))

    def timer_start(started_at: int | None, is_running: bool) -> int | None:
        return (context.now if started_at is None else started_at) if is_running else None

    return replace(
        character,
        knocked_out=character.knocked_out and character.left <= 0,
        hurt_since=timer_start(character.hurt_since, character.damage > 0),
        dying_since=timer_start(character.dying_since, character.left < DEATH_BELOW),
    )


def _record_recovery(context: RuleContext, before: AifSheet, character: AifSheet) -> AifSheet:
    """Record that the character has stopped dying or has woken, if so, and return the sheet."""
    if before.dying_since is not None and character.dying_since is None:
        context.record(character, "aif.no-longer-dying")
    if before.state != character.state:
        context.record(character, "aif.works-again" if character.is_machine else "wakes")
    return character
