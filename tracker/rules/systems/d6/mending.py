"""Medpacs, bacta and natural healing (M1 to M3)."""

from collections.abc import Container

from msgspec.structs import replace

from tracker.rules.model.gametime import DAY
from tracker.rules.model.rolls import Purpose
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


def treat(context: RuleContext, character: D6Sheet, medic: D6Sheet) -> D6Sheet:
    tries = tuple(at for at in character.treated_at if context.now - at < DAY)
    band = BANDS[min(len(BANDS) - 1, BANDS.index(MENDING[character.wound].treatment) + len(tries))]
    skill = "first-aid" if medic.skill("first-aid") else "technical"
    alone = [(-1, "on themselves")] if medic.id == character.id else []
    helps = context.check(trait_roll(context, medic, Purpose.TEST, "Medpac", skill, band, *alone))
    giver = "their own" if alone else f"{medic.name}'s"
    context.tell(character, f"is {'helped' if helps else 'not helped'} by {giver} medpac")
    character = replace(character, treated_at=(*tries, context.now))
    return heal(context, character, 1) if helps else character


def cannot_be_bathed(character: D6Sheet) -> str | None:
    return "is in the tank already" if character.bears("bacta") else untreatable(character)


def bathe(context: RuleContext, character: D6Sheet) -> D6Sheet:
    character, lasts = (
        replace(character, bleeding_since=None, knockout=None),
        MENDING[character.wound].bacta,
    )
    return context.afflict(character, "bacta", out="yes", lasts=lasts, then=f"heal {len(MENDING)}")


def mend_naturally(context: RuleContext, character: D6Sheet) -> D6Sheet:
    row, unrested = MENDING[character.wound], [(-1, "not rested")] * character.disturbed
    why = f"Natural healing ({row.better} or more mends, {row.worse} or less worsens)"
    total = context.roll(
        trait_roll(context, character, Purpose.HEALING, why, "strength", None, *unrested)
    )
    wound = WOUNDS[WOUNDS.index(character.wound) + (total <= row.worse) - (total >= row.better)]
    if wound == character.wound:
        context.tell(character, f"stays {character.wound_word()}", routine=True)
        return replace(character, disturbed=False)
    change = "mends" if total >= row.better else "gets worse"
    context.tell(character, f"{change}: {character.wound_word()} → {character.wound_word(wound)}")
    return suffer(context, character, wound)


def reruled(character: D6Sheet, changed: Container[str]) -> D6Sheet:
    if NATURAL_HEALING.name in changed:
        return replace(character, mending_since=character.seen_at, disturbed=False)
    return character
