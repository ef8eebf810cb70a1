"""Fields that the GM sets outright, and what follows from that (C7)."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tracker.rules.model.character import Character, RestPeriod
from tracker.rules.spec.context import RuleContext
from tracker.rules.systems import SYSTEMS


def overridden(context: RuleContext, before: Character, values: Mapping[str, Any]) -> Character:
    stored = {name: value for name, value in values.items() if name in before.__struct_fields__}
    after = replace(before, **stored)
    if edited := SYSTEMS[before.system].edited:
        after = edited(context, before, after, values)
    if before.dead and not after.dead:
        over = RestPeriod(context.now, context.now)
        after = replace(after, rest=over, sleep=over)
    return after


def kill(context: RuleContext, character: Character) -> Character:
    """The death itself needs no entry here, because every death raises an alarm."""
    if context.effect:
        context.record(character, "succumbs")
    return overridden(context, character, {"dead": True})
