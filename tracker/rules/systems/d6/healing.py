"""Heals D6 characters with medpacs, bacta tanks and natural healing (M1 to M3)."""

from collections.abc import Container

from msgspec.structs import replace

from tracker.rules.model import DAY, Purpose, Term, fact
from tracker.rules.spec import Bonus, RuleContext, end_effects, needs_consciousness
from tracker.rules.systems.d6.codes import modifier_terms
from tracker.rules.systems.d6.options import NATURAL_HEALING
from tracker.rules.systems.d6.sheet import D6Sheet, trait_roll
from tracker.rules.systems.d6.tables import BANDS, HEALING, KNOCKED_OUT, WOUNDS, Band, Wound
from tracker.rules.systems.d6.wounds import apply_wound, heal
from tracker.rules.text import PermanentObstacle


def cannot_give_first_aid(character: D6Sheet) -> str | None:
    if character.is_vehicle:
        return PermanentObstacle("is a vehicle")
    return needs_consciousness(character)


def cannot_be_treated(character: D6Sheet) -> str | None:
    """Return why neither a medpac nor droid repair can help the character, or None if one can."""
    if character.is_vehicle:
        return PermanentObstacle("is a vehicle, and needs repair")
    is_hurt = character.wound != Wound.HEALTHY or character.has_effect(KNOCKED_OUT)
    return None if is_hurt else "has no wound to treat"


def treat(context: RuleContext, patient: D6Sheet, modifier: Bonus) -> D6Sheet:
    """Use a medpac, or repair a droid. Each earlier try in the last day makes it harder."""
    medic = context.actor_on(patient)
    recent_tries = tuple(at for at in patient.treated_at if context.now - at < DAY)
    is_wounded = patient.wound in HEALING
    first_band = HEALING[patient.wound].treatment if is_wounded else Band.VERY_EASY
    band = BANDS[min(len(BANDS) - 1, BANDS.index(first_band) + len(recent_tries))]
    terms = ([Term(-1, "d6.own-patient")] if medic is patient else []) + [*modifier_terms(modifier)]
    if patient.is_machine:
        skill, reason, kinds = "droid-repair", "d6.repair", ("d6.repair-fails", "d6.repair-helps")
    else:
        skill, reason, kinds = "first-aid", "d6.medpac", ("d6.medpac-fails", "d6.medpac-helps")
    roll = trait_roll(context, medic, Purpose.TEST, fact(reason), skill, band, *terms)
    if band != first_band:
        why = fact("d6.tried-before", difficulty=roll.difficulty, tries=len(recent_tries))
        roll = replace(roll, difficulty=why)
    succeeded = context.check(roll)
    context.record(patient, kinds[succeeded], own=medic is patient)
    patient = replace(patient, treated_at=(*recent_tries, context.now))
    if succeeded and is_wounded:
        return heal(context, patient, 1)
    return end_effects(context, patient, lambda each: succeeded and each.is_named(KNOCKED_OUT))


def cannot_enter_bacta(character: D6Sheet) -> str | None:
    """Return why the character cannot go into a bacta tank, or None if they can."""
    if character.is_machine:
        return PermanentObstacle(f"is a {character.kind}, and needs repair")
    if character.has_effect("bacta"):
        return "is in the tank already"
    return "has no wound to treat" if character.wound == Wound.HEALTHY else None


def put_in_bacta(context: RuleContext, character: D6Sheet) -> D6Sheet:
    """Put the character in a bacta tank, where they stay unconscious until fully healed."""
    duration, cure = HEALING[character.wound].bacta, f"heal {len(HEALING)}"
    character = replace(character, bleeding_since=None, knockout=None)
    return context.afflict(character, "bacta", out="yes", lasts=duration, then=cure)


def heal_naturally(context: RuleContext, character: D6Sheet) -> D6Sheet:
    """Roll Strength to see whether the wound gets better, gets worse or stays the same."""
    row = HEALING[character.wound]
    penalties = [Term(-1, "d6.not-rested")] if character.disturbed else []
    reason = fact("d6.natural-healing", better=row.better, worse=row.worse)
    roll = trait_roll(context, character, Purpose.HEALING, reason, "strength", None, *penalties)
    total = context.roll(roll)
    wound = WOUNDS[WOUNDS.index(character.wound) + (total <= row.worse) - (total >= row.better)]
    if wound == character.wound:
        context.record(character, "d6.wound-stays", routine=True, wound=character.wound_key())
        return replace(character, disturbed=False)
    kind = "d6.wound-mends" if total >= row.better else "d6.wound-worsens"
    context.record(character, kind, before=character.wound_key(), after=character.wound_key(wound))
    return apply_wound(context, character, wound)


def apply_option_changes(character: D6Sheet, changed_options: Container[str]) -> D6Sheet:
    """Restart the natural healing period if that house rule is among the changed options."""
    if NATURAL_HEALING.name in changed_options:
        return replace(character, mending_since=character.resolved_at, disturbed=False)
    return character
