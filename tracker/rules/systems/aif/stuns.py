"""Handles the hits of stun weapons, which take no stamina (V3)."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.rules.model import Effect, fact, pass_chance
from tracker.rules.spec import ReadContext, RuleContext, with_effect
from tracker.rules.systems.aif.sheet import AifSheet
from tracker.rules.systems.aif.stamina import consciousness_roll, convert_damage

KNOCKED_OUT = "knocked-out"


def would_stun(target: AifSheet, damage: int, scale: str) -> bool:
    """Return whether the hit makes them roll to stay conscious."""
    is_enough = convert_damage(target, damage, scale) >= max(1, target.left)
    return is_enough and target.state == "awake" and not target.is_vehicle


def _as_if_hit(target: AifSheet, damage: int, scale: str) -> AifSheet:
    return replace(target, damage=target.damage + convert_damage(target, damage, scale))


def stun(context: RuleContext, target: AifSheet, damage: int, scale: str) -> AifSheet:
    amount = fact(
        "aif.converted",
        amount=damage,
        scale=scale,
        result=convert_damage(target, damage, scale),
        target_scale=target.scale if scale != target.scale else None,
    )
    if not would_stun(target, damage, scale):
        is_too_little = target.state == "awake" and target.left > 0 and not target.is_vehicle
        needed = target.left if is_too_little else None
        context.record(target, "aif.stun-fails", amount=amount, needed=needed)
        return target
    as_if = _as_if_hit(target, damage, scale)
    context.record(target, "aif.stun-hit", amount=amount, stamina=as_if.left, harm=None)
    if context.check(consciousness_roll(context, as_if)):
        context.record(target, "aif.stays-conscious", **target.wording)
        return target
    context.record(target, "aif.loses-consciousness", **target.wording)
    return context.afflict(target, KNOCKED_OUT, lasts="2D minutes")


def predict_stun(
    context: ReadContext, target: AifSheet, damage: int, scale: str
) -> Iterator[tuple[AifSheet, float]]:
    """Yield what odds need to know of each sheet that the hit can leave, with its chance."""
    awake = 1.0
    if would_stun(target, damage, scale):
        awake = pass_chance(consciousness_roll(context, _as_if_hit(target, damage, scale)))
        yield with_effect(target, Effect(KNOCKED_OUT, 0, out=True)), 1 - awake
    yield target, awake
