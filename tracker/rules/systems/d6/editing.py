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
    context: RuleContext, before: D6Sheet, character: D6Sheet, values: Mapping[str, Any]
) -> D6Sheet:
    fatigue = character.fatigue
    if character.kind != "being":
        if values.get("fatigue", Fatigue.NONE) != Fatigue.NONE:
            raise Refused(f"Only beings tire, and {character.name} is a {character.kind}.")
        fatigue = Fatigue.NONE
    character = at_level(replace(character, fatigue=before.fatigue), fatigue, context.now)

    if values.get("wound") == Wound.DEAD:
        dead = True
    elif "dead" in values:
        dead = character.dead
    else:
        dead = character.dead and not (before.wound == Wound.DEAD != character.wound)
    revived = before.dead and not dead
    # Back from a deadly wound, they are down but in no danger.
    wound = Wound.INCAPACITATED if character.wound == Wound.DEAD and not dead else character.wound
    rebuilt = (character.kind == "vehicle") != (before.kind == "vehicle")
    if revived or rebuilt or "wound" in values or wound != before.wound:
        character = with_wound(character, wound, context.now)
    if revived:
        character = replace(character, stuns=(), collapse=None)
    if "shields" in values:
        character = replace(character, shields_lost=0)
    return replace(
        character, dead=dead, collapse=None if "fatigue" in values else character.collapse
    )
