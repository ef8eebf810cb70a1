"""Damage across scales, wounds and their mending (D10 to D13)."""

from msgspec.structs import replace

from tracker.rules.model.dice import Dice
from tracker.rules.model.gametime import MINUTE, ROUND
from tracker.rules.model.odds import Odds, margins, tally
from tracker.rules.model.rolls import Purpose, Roll, Term
from tracker.rules.spec.bearing import without
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.systems.d6.codes import DieCode
from tracker.rules.systems.d6.options import SCALE_DICE
from tracker.rules.systems.d6.sheet import Blackout, D6Sheet, pool_roll
from tracker.rules.systems.d6.tables import (
    DAMAGE_RESULTS,
    STUN_ROUNDS,
    WORSENING,
    WOUNDS,
    Fatigue,
    HitResult,
    Wound,
)
from tracker.rules.text.words import counted, figure, signed, spoken


def with_wound(who: D6Sheet, wound: Wound, now: int) -> D6Sheet:
    bleeding = wound == Wound.MORTALLY_WOUNDED and who.kind != "vehicle"
    return replace(
        who,
        wound=wound,
        dead=wound == Wound.DEAD,
        woken=False,
        knockout=None,
        bleeding_since=now if bleeding else None,
    )


def hit(context: RuleContext, who: D6Sheet, damage: int | str, scale: str, direct: bool) -> D6Sheet:
    if isinstance(damage, str):
        damage = context.roll(_damage_roll(context, who, damage, scale))
    margin = damage - context.roll(_resistance_roll(context, who, scale, direct))
    outcome = _outcome(who, margin)
    deed = f"is hit for {damage}, {figure(abs(margin))} {'under' if margin < 0 else 'over'} the "
    deed += f"resistance: {_outcome_word(who, outcome)}"
    context.tell(who, deed)
    if outcome == "stunned":
        return _stunned(context, who)
    return _suffer(context, who, outcome) if outcome else who


def hit_preview(
    context: ReadContext, who: D6Sheet, damage: int | str, scale: str, direct: bool
) -> str:
    against = f"against {_resistance_roll(context, who, scale, direct).working}"
    if isinstance(damage, str):
        return f"{_damage_roll(context, who, damage, scale).working} {against}"
    if (dice := _larger_by(context, scale, who.scale)) > 0:
        added = f"{spoken(scale)} scale's {signed(dice, 'D')}"
        return f"{damage} {against}. {damage} is the final total, so roll {added} into it."
    return f"{damage} {against}"


def hit_odds(
    context: ReadContext, who: D6Sheet, damage: int | str, scale: str, direct: bool
) -> Odds:
    dealt = _damage_roll(context, who, damage, scale).dice if isinstance(damage, str) else damage
    steps = [least for least, _ in DAMAGE_RESULTS]
    shares = margins(dealt, _resistance_roll(context, who, scale, direct).dice, steps)
    return tally(
        (_outcome_word(who, _outcome(who, margin)), share)
        for margin, share in zip((-1, *steps), shares, strict=True)
    )


def heal(context: RuleContext, who: D6Sheet, steps: int) -> D6Sheet:
    wound = _healed(who, steps)
    context.tell(who, f"is mended: {heal_preview(context, who, steps)}")
    return _suffer(context, who, wound)


def heal_preview(context: ReadContext, who: D6Sheet, steps: int) -> str:
    return f"{who.wound_word()} → {who.wound_word(_healed(who, steps))}"


def wake(context: RuleContext, who: D6Sheet) -> D6Sheet:
    wakes = "wakes" if who.fatigue != Fatigue.MORTAL else "would wake but for mortal fatigue"
    context.tell(who, f"{wakes}, still incapacitated")
    return replace(who, woken=True, knockout=None)


def stabilize(context: RuleContext, who: D6Sheet) -> D6Sheet:
    context.tell(who, "is stabilized, and rolls against death no more")
    return replace(who, bleeding_since=None)


def cling_to_life(context: RuleContext, who: D6Sheet) -> D6Sheet:
    assert who.bleeding_since is not None
    rounds = (context.now - who.bleeding_since) // ROUND
    if context.check(
        Roll(who.id, Purpose.CHANCE, f"Mortal wound, round {rounds}", Dice(2), rounds)
    ):
        context.tell(who, "clings to life", routine=True)
        return who
    context.tell(who, "succumbs to the mortal wound")
    return with_wound(who, Wound.DEAD, context.now)


def shake_off_stun(context: RuleContext, who: D6Sheet) -> D6Sheet:
    context.tell(who, "is no longer stunned")
    return replace(who, stunned_at=None)


def _healed(who: D6Sheet, steps: int) -> Wound:
    return WOUNDS[max(0, WOUNDS.index(who.wound) - steps)]


def _stunned(context: RuleContext, who: D6Sheet) -> D6Sheet:
    """A time limit that the GM gave an earlier stun must not cut this one short."""
    ends = context.now + STUN_ROUNDS * ROUND
    who = without(who, lambda each: each.is_called("stunned") and (each.ends or 0) < ends)
    return replace(who, stunned_at=context.now)


def _larger_by(context: ReadContext, scale: str, other: str) -> int:
    return context.options[SCALE_DICE][scale] - context.options[SCALE_DICE][other]


def _scale_term(dice: int, scale: str) -> tuple[Term, ...]:
    return ((dice, f"{spoken(scale)} scale"),) if dice > 0 else ()


def _damage_roll(context: ReadContext, who: D6Sheet, code: str, scale: str) -> Roll:
    terms = _scale_term(_larger_by(context, scale, who.scale), scale)
    return pool_roll(context, who, Purpose.DAMAGE, "Damage", "", DieCode().read(code), *terms)


def _resistance_roll(context: ReadContext, who: D6Sheet, scale: str, direct: bool) -> Roll:
    armour = 0 if direct else who.armour
    body = ("Hull" if who.kind == "vehicle" else "Strength") + (" and armour" if armour else "")
    terms = _scale_term(_larger_by(context, who.scale, scale), who.scale)
    pips = who.strength + armour
    return pool_roll(context, who, Purpose.RESISTANCE, "Resistance", body, pips, *terms)


def _outcome(who: D6Sheet, margin: int) -> HitResult | None:
    """`stunned`, the new wound, or None where nothing changes (D12)."""
    result = next((result for least, result in reversed(DAMAGE_RESULTS) if margin >= least), None)
    if result is None or result == "stunned":
        return result
    wound = WORSENING.get((who.wound, result)) or max(who.wound, result, key=WOUNDS.index)
    return None if wound == who.wound else wound


def _outcome_word(who: D6Sheet, outcome: HitResult | None) -> str:
    if outcome is None:
        return "no effect"
    return outcome if outcome == "stunned" else who.wound_word(outcome)


def _suffer(context: RuleContext, who: D6Sheet, wound: Wound) -> D6Sheet:
    who = with_wound(who, wound, context.now)
    if wound != Wound.INCAPACITATED or who.kind == "vehicle":
        return who
    minutes = context.roll(Roll(who.id, Purpose.DURATION, "Minutes unconscious", Dice(10)))
    context.tell(who, f"will be out for {counted(minutes, 'minute')}")
    return replace(who, knockout=Blackout(context.now + minutes * MINUTE, minutes * MINUTE))
