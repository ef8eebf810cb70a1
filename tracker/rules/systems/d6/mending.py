"""Medpacs (M1)."""

from msgspec.structs import replace

from tracker.rules.model.gametime import DAY
from tracker.rules.model.rolls import Purpose
from tracker.rules.spec.context import RuleContext
from tracker.rules.systems.d6.sheet import D6Sheet, trait_roll
from tracker.rules.systems.d6.tables import BANDS, TREATMENT, Wound
from tracker.rules.systems.d6.wounds import heal
from tracker.rules.text.refusal import Never


def untreatable(who: D6Sheet) -> str | None:
    if who.kind != "being":
        return Never(f"is a {who.kind}, and needs repair")
    return "has no wound to treat" if who.wound == Wound.HEALTHY else None


def treat(context: RuleContext, who: D6Sheet, medic: D6Sheet) -> D6Sheet:
    tries = tuple(at for at in who.treated_at if context.now - at < DAY)
    band = BANDS[min(len(BANDS) - 1, BANDS.index(TREATMENT[who.wound]) + len(tries))]
    skill = "first-aid" if medic.skill("first-aid") else "technical"
    alone = [(-1, "on themselves")] if medic.id == who.id else []
    helps = context.check(trait_roll(context, medic, Purpose.TEST, "Medpac", skill, band, *alone))
    giver = "their own" if alone else f"{medic.name}'s"
    context.tell(who, f"is {'helped' if helps else 'not helped'} by {giver} medpac")
    who = replace(who, treated_at=(*tries, context.now))
    return heal(context, who, 1) if helps else who
