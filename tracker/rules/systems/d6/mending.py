"""Medpacs, bacta and natural healing (M1 to M3)."""

from collections.abc import Container

from msgspec.structs import replace

from tracker.rules.model.facts import fact
from tracker.rules.model.gametime import DAY
from tracker.rules.model.rolls import Purpose, Term
from tracker.rules.spec.context import RuleContext
from tracker.rules.systems.d6.options import NATURAL_HEALING
from tracker.rules.systems.d6.sheet import D6Sheet, trait_roll
from tracker.rules.systems.d6.tables import BANDS, MENDING, WOUNDS, Wound
from tracker.rules.systems.d6.wounds import heal, suffer
from tracker.rules.text.refusal import PermanentObstacle


def untreatable(character: D6Sheet) -> str | None:
    if character.kind != "being":
        return PermanentObstacle(f"is a {character.kind}, and needs repair")
    return "has no wound to treat" if character.wound == Wound.HEALTHY else None


def treat(context: RuleContext, patient: D6Sheet) -> D6Sheet:
    medic = context.actor_on(patient)
    tries = tuple(at for at in patient.treated_at if context.now - at < DAY)
    band = BANDS[min(len(BANDS) - 1, BANDS.index(MENDING[patient.wound].treatment) + len(tries))]
    skill = "first-aid" if medic.skill("first-aid") else "technical"
    alone = [Term(-1, "on themselves")] if medic is patient else []
    helps = context.check(
        trait_roll(context, medic, Purpose.TEST, fact("d6.medpac"), skill, band, *alone)
    )
    context.record(patient, "d6.medpac-helps" if helps else "d6.medpac-fails", own=medic is patient)
    patient = replace(patient, treated_at=(*tries, context.now))
    return heal(context, patient, 1) if helps else patient


def cannot_be_bathed(character: D6Sheet) -> str | None:
    return "is in the tank already" if character.has_effect("bacta") else untreatable(character)


def bathe(context: RuleContext, character: D6Sheet) -> D6Sheet:
    character, lasts = (
        replace(character, bleeding_since=None, knockout=None),
        MENDING[character.wound].bacta,
    )
    return context.afflict(character, "bacta", out="yes", lasts=lasts, then=f"heal {len(MENDING)}")


def mend_naturally(context: RuleContext, character: D6Sheet) -> D6Sheet:
    row, unrested = MENDING[character.wound], [Term(-1, "not rested")] * character.disturbed
    why = fact("d6.natural-healing", better=row.better, worse=row.worse)
    total = context.roll(
        trait_roll(context, character, Purpose.HEALING, why, "strength", None, *unrested)
    )
    wound = WOUNDS[WOUNDS.index(character.wound) + (total <= row.worse) - (total >= row.better)]
    if wound == character.wound:
        context.record(character, "d6.wound-stays", routine=True, wound=character.wound_word())
        return replace(character, disturbed=False)
    kind = "d6.wound-mends" if total >= row.better else "d6.wound-worsens"
    context.record(
        character, kind, before=character.wound_word(), after=character.wound_word(wound)
    )
    return suffer(context, character, wound)


def reruled(character: D6Sheet, changed: Container[str]) -> D6Sheet:
    if NATURAL_HEALING.name in changed:
        return replace(character, mending_since=character.resolved_at, disturbed=False)
    return character
