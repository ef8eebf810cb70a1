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
    context: RuleContext, before: RtSheet, who: RtSheet, values: Mapping[str, Any]
) -> RtSheet:
    # Ordinary levels go first, then hunger's, then thirst's.
    thirst_levels = min(who.thirst.levels, who.permanent)
    hunger_levels = min(who.hunger.levels, who.permanent - thirst_levels)
    who = replace(
        who,
        thirst=replace(who.thirst, levels=thirst_levels),
        hunger=replace(who.hunger, levels=hunger_levels),
        held=tuple(map(min, who.held, who.drained)),
        held_wounds=min(who.held_wounds, who.damage),
        treated=who.treated and who.damage <= before.damage,
    )
    if before.role == "foe" != who.role:
        who = replace(who, slept_at=context.now, vigil_at=None)
    if before.dead and not who.dead:
        who = _revived(context, who)
    for need in NEEDS.values():
        who = _provisioned(context, before, who, need)
    return who


def _provisioned(context: RuleContext, before: RtSheet, who: RtSheet, need: Need) -> RtSheet:
    share, provides = needs.share_of(who, need), needs.provides_for(who, need)
    want = needs.want_of(who, need)
    if bool(share) != bool(needs.share_of(before, need)):
        return needs.meet(context, who, need)
    if provides != needs.provides_for(before, need):
        # Someone whom the store has already failed gets no drink out of a `no`.
        if provides:
            return needs.meet(context, who, need)
        return who if want.without else needs.count_from_now(context, who, need)
    if provides and want.without:
        return needs.restocked(context, who, need.store, was_counted=True)
    if not provides or needs.on_half(who, need) == needs.on_half(before, need):
        return who
    if needs.on_half(who, need):
        return who if need.store in context.stores else needs.count_from_now(context, who, need)
    if not want.halves:
        return who
    return needs.draw(context, who, need) or needs.with_want(who, need, replace(want, without=True))


def _revived(context: RuleContext, who: RtSheet) -> RtSheet:
    """Awake, with every count starting anew."""
    for need in NEEDS.values():
        who = needs.meet(context, who, need)
    return replace(
        who,
        unconscious_since=None,
        coma_since=None,
        slept_at=context.now,
        vigil_at=None,
        doses=(),
        stim_woke=False,
        infection=who.infection and replace(who.infection, since=context.now),
    )
