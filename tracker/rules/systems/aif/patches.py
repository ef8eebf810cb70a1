"""Heals beings and repairs machines with patches (V1)."""

from tracker.rules.model import (
    Dice,
    Fact,
    Occasion,
    Odds,
    Purpose,
    Roll,
    Term,
    distribution,
    fact,
    median,
    tally,
)
from tracker.rules.spec import (
    Expectation,
    ReadContext,
    RuleContext,
    end_effects,
    needs_consciousness,
)
from tracker.rules.systems.aif.sheet import SCALES, AifSheet
from tracker.rules.systems.aif.stamina import convert_damage, heal_preview, restore
from tracker.rules.systems.aif.sums import add_up
from tracker.rules.text import PermanentObstacle

MEDIC, TECHNICIAN, BLEEDING = "medic", "technician", "bleeding"
_MOST_OUTCOMES = 4


def cannot_patch(helper: AifSheet) -> str | None:
    return PermanentObstacle("is a vehicle") if helper.is_vehicle else needs_consciousness(helper)


def cannot_be_patched(patient: AifSheet) -> str | None:
    return None if patient.damage or patient.has_effect(BLEEDING) else "has lost no stamina"


def skill_for(helper: AifSheet, patient: AifSheet) -> int:
    return helper.technician if patient.is_machine else helper.medic


def _occasion(patient: AifSheet) -> Occasion:
    return Occasion((TECHNICIAN if patient.is_machine else MEDIC,))


def _patch_sum(
    context: ReadContext, patient: AifSheet, patch: int | Dice
) -> tuple[int | Dice, Fact, bool]:
    helper, occasion = context.actor_on(patient), _occasion(patient)
    skill = Term(skill_for(helper, patient), f"aif.{occasion.moments[0]}")
    return add_up(patch, (skill, *context.bonuses(helper, occasion)))


def _gain(patient: AifSheet, small_points: int) -> int:
    return min(patient.damage, convert_damage(patient, small_points, "small"))


def treat(context: RuleContext, patient: AifSheet, patch: int | Dice) -> AifSheet:
    helper, (total, basis, secret) = context.actor_on(patient), _patch_sum(context, patient, patch)
    if isinstance(total, Dice):
        reason = fact("aif.repair" if patient.is_machine else "aif.patch")
        roll = Roll(
            helper.id,
            Purpose.HEALING,
            reason,
            total,
            basis=basis,
            has_secret_dice=secret,
            occasion=_occasion(patient),
        )
        total = context.roll(roll)
    gain = _gain(patient, total)
    converted = convert_damage(patient, total, "small")
    amount = fact(
        "aif.converted", amount=total, scale="small", result=converted, target_scale=patient.scale
    )
    context.record(
        patient,
        "aif.patch-repairs" if patient.is_machine else "aif.patched",
        own=helper is patient,
        amount=amount if patient.scale != "small" else None,
        change=heal_preview(context, patient, gain) if gain else fact("aif.no-gain"),
    )
    patient = end_effects(context, patient, lambda each: each.is_named(BLEEDING))
    return restore(context, patient, gain)


def patch_odds(context: ReadContext, patient: AifSheet, patch: int | Dice) -> Odds:
    """Return the chance of each gain, unless there are too many of them to read."""
    totals = sorted(distribution(_patch_sum(context, patient, patch)[0]).items())
    gains = ((_gain(patient, total), share) for total, share in totals)
    odds = tally((f"+{gain} stamina" if gain else "no gain", share) for gain, share in gains)
    return odds if 1 < len(odds) <= _MOST_OUTCOMES else {}


def expect_patch(context: ReadContext, patient: AifSheet, patch: int | Dice) -> Expectation:
    amount = _patch_sum(context, patient, patch)[0]
    totals = distribution(amount)
    ends = dict.fromkeys(_gain(patient, pick(totals)) for pick in (min, max))
    size = SCALES[patient.scale]
    working = [
        f"{amount} small points" + (f" ÷ {size}, rounded down." if size > 1 else "."),
        *([f"It takes {patient.needed_to_live} stamina to save them."] if patient.dying else []),
        *(["It stops the bleeding."] if patient.has_effect(BLEEDING) else []),
    ]
    return Expectation(
        f"{'Repairs' if patient.is_machine else 'Heals'} {' to '.join(map(str, ends))} stamina",
        " ".join(working),
        "Repair with a patch" if patient.is_machine else "Use a patch",
        patient.left + _gain(patient, median(amount)),
    )
