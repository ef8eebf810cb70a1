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
from tracker.rules.text.refusal import Never


def untreatable(who: D6Sheet) -> str | None:
    if who.kind != "being":
        return Never(f"is a {who.kind}, and needs repair")
    return "has no wound to treat" if who.wound == Wound.HEALTHY else None


def treat(context: RuleContext, who: D6Sheet, medic: D6Sheet) -> D6Sheet:
    tries = tuple(at for at in who.treated_at if context.now - at < DAY)
    band = BANDS[min(len(BANDS) - 1, BANDS.index(MENDING[who.wound].treatment) + len(tries))]
    skill = "first-aid" if medic.skill("first-aid") else "technical"
    alone = [(-1, "on themselves")] if medic.id == who.id else []
    helps = context.check(trait_roll(context, medic, Purpose.TEST, "Medpac", skill, band, *alone))
    giver = "their own" if alone else f"{medic.name}'s"
    context.tell(who, f"is {'helped' if helps else 'not helped'} by {giver} medpac")
    who = replace(who, treated_at=(*tries, context.now))
    return heal(context, who, 1) if helps else who


def cannot_be_bathed(who: D6Sheet) -> str | None:
    return "is in the tank already" if who.bears("bacta") else untreatable(who)


def bathe(context: RuleContext, who: D6Sheet) -> D6Sheet:
    who, lasts = replace(who, bleeding_since=None, knockout=None), MENDING[who.wound].bacta
    return context.afflict(who, "bacta", out="yes", lasts=lasts, then=f"heal {len(MENDING)}")


def mend_naturally(context: RuleContext, who: D6Sheet) -> D6Sheet:
    row, unrested = MENDING[who.wound], [(-1, "not rested")] * who.disturbed
    why = f"Natural healing ({row.better} or more mends, {row.worse} or less worsens)"
    total = context.roll(
        trait_roll(context, who, Purpose.HEALING, why, "strength", None, *unrested)
    )
    wound = WOUNDS[WOUNDS.index(who.wound) + (total <= row.worse) - (total >= row.better)]
    if wound == who.wound:
        context.tell(who, f"stays {who.wound_word()}", routine=True)
        return replace(who, disturbed=False)
    change = "mends" if total >= row.better else "gets worse"
    context.tell(who, f"{change}: {who.wound_word()} → {who.wound_word(wound)}")
    return suffer(context, who, wound)


def reruled(who: D6Sheet, changed: Container[str]) -> D6Sheet:
    if NATURAL_HEALING.name in changed:
        return replace(who, mending_since=who.seen_at, disturbed=False)
    return who
