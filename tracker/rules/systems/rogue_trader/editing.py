"""What follows when the GM overrides a Rogue Trader sheet (C7)."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tracker.rules.spec.context import RuleContext
from tracker.rules.spec.kinds import Choice, Pairs, Whole
from tracker.rules.systems.rogue_trader import needs
from tracker.rules.systems.rogue_trader.sheet import NO_POINTS, Points, RtSheet, changed
from tracker.rules.systems.rogue_trader.tables import CHARACTERISTICS, NEEDS, ORDER, Need
from tracker.rules.text.refusal import Refused, quoted

CHARACTERISTIC_ALIASES = {
    alias: name for name, each in CHARACTERISTICS.items() for alias in each.aliases
}


class Losses(Pairs):
    """Characteristic damage, like `strength 5, agility 2`."""

    headings, example = ("Characteristic", "Lost"), ("agility", "5")

    def read(self, text: str) -> Points:
        points = NO_POINTS
        for part in filter(str.strip, re.split("[,;]", text)):
            if not (match := re.fullmatch(r"(.*\S)\s+(\S+)", part.strip())):
                raise Refused(f"{quoted(part)} is not a characteristic and points, like agility 5.")
            characteristic = Choice(ORDER, CHARACTERISTIC_ALIASES).read(match[1])
            points = changed(points, characteristic, Whole(0, 999).read(match[2]))
        return points

    def pairs(self, value: Points) -> list[tuple[str, int]]:
        return [(name, lost) for name, lost in zip(ORDER, value, strict=True) if lost]

    def allows(self, value: Points) -> bool:
        return all(map(Whole().allows, value))


def edited(
    context: RuleContext, before: RtSheet, character: RtSheet, values: Mapping[str, Any]
) -> RtSheet:
    # Ordinary levels go first, then hunger's, then thirst's.
    thirst_levels = min(character.thirst.levels, character.permanent)
    hunger_levels = min(character.hunger.levels, character.permanent - thirst_levels)
    character = replace(
        character,
        thirst=replace(character.thirst, levels=thirst_levels),
        hunger=replace(character.hunger, levels=hunger_levels),
        held=tuple(map(min, character.held, character.drained)),
        held_wounds=min(character.held_wounds, character.damage),
        treated=character.treated and character.damage <= before.damage,
    )
    if before.role == "foe" != character.role:
        character = replace(character, slept_at=context.now, vigil_at=None)
    if before.dead and not character.dead:
        character = _revived(context, character)
    for need in NEEDS.values():
        character = _provisioned(context, before, character, need)
    return character


def _provisioned(context: RuleContext, before: RtSheet, character: RtSheet, need: Need) -> RtSheet:
    share, provides = needs.share_of(character, need), needs.provides_for(character, need)
    want = needs.want_of(character, need)
    if bool(share) != bool(needs.share_of(before, need)):
        return needs.meet(context, character, need)
    if provides != needs.provides_for(before, need):
        # Someone whom the store has already failed gets no drink out of a `no`.
        if provides:
            return needs.meet(context, character, need)
        return character if want.without else needs.count_from_now(context, character, need)
    if provides and want.without:
        return needs.restocked(context, character, need.store, was_counted=True)
    if not provides or needs.on_half(character, need) == needs.on_half(before, need):
        return character
    if needs.on_half(character, need):
        return (
            character
            if need.store in context.stores
            else needs.count_from_now(context, character, need)
        )
    if not want.halves:
        return character
    return needs.draw(context, character, need) or needs.with_want(
        character, need, replace(want, without=True)
    )


def _revived(context: RuleContext, character: RtSheet) -> RtSheet:
    """Awake, with every count starting anew."""
    for need in NEEDS.values():
        character = needs.meet(context, character, need)
    return replace(
        character,
        unconscious_since=None,
        coma_since=None,
        slept_at=context.now,
        vigil_at=None,
        doses=(),
        stim_woke=False,
    )
