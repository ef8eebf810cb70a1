"""What follows when the GM overrides a D6 sheet (C7)."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tracker.rules.spec.context import RuleContext
from tracker.rules.systems.d6.fatigue import at_level
from tracker.rules.systems.d6.sheet import D6Sheet
from tracker.rules.systems.d6.tables import Fatigue, Wound
from tracker.rules.systems.d6.wounds import with_wound
from tracker.rules.text.refusal import Refused


def edited(
    context: RuleContext, before: D6Sheet, who: D6Sheet, values: Mapping[str, Any]
) -> D6Sheet:
    fatigue = who.fatigue
    if who.kind != "being":
        if values.get("fatigue", Fatigue.NONE) != Fatigue.NONE:
            raise Refused(f"Only beings tire, and {who.name} is a {who.kind}.")
        fatigue = Fatigue.NONE
    who = at_level(replace(who, fatigue=before.fatigue), fatigue, context.now)

    if values.get("wound") == Wound.DEAD:
        dead = True
    elif "dead" in values:
        dead = who.dead
    else:
        dead = who.dead and not (before.wound == Wound.DEAD != who.wound)
    revived = before.dead and not dead
    # Back from a deadly wound, they are down but in no danger.
    wound = Wound.INCAPACITATED if who.wound == Wound.DEAD and not dead else who.wound
    rebuilt = (who.kind == "vehicle") != (before.kind == "vehicle")
    if revived or rebuilt or "wound" in values or wound != before.wound:
        who = with_wound(who, wound, context.now)
    if revived:
        who = replace(who, stunned_at=None, stuns=(), collapse=None)
    if "shields" in values:
        who = replace(who, shields_lost=0)
    return replace(who, dead=dead, collapse=None if "fatigue" in values else who.collapse)
