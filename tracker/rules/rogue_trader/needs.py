"""Hunger and thirst, from the daily draw to wasting away (R10 to R13)."""

from bisect import bisect_right

from msgspec.structs import replace

from tracker.rules.dice import Roll, Term
from tracker.rules.gametime import DAY
from tracker.rules.rogue_trader.checks import label, toughness_test
from tracker.rules.rogue_trader.fatigue import take_level
from tracker.rules.rogue_trader.sheet import NO_POINTS, RtSheet, Want, changed
from tracker.rules.rogue_trader.tables import (
    D3,
    D5,
    DEPRIVATION_CONDITIONS,
    DEPRIVATION_DAYS,
    NEEDS,
    WASTING,
    WATER,
    Need,
)
from tracker.rules.scene import Scene, View
from tracker.rules.words import counted, figure


def want_of(who: RtSheet, need: Need) -> Want:
    return who.thirst if need is WATER else who.hunger


def share_of(who: RtSheet, need: Need) -> float:
    return who.water_need if need is WATER else who.food_need


def provides_for(who: RtSheet, need: Need) -> bool:
    """Whether the character looks after this need, from the store if it is counted."""
    return who.water if need is WATER else who.food


def with_want(who: RtSheet, need: Need, want: Want) -> RtSheet:
    return replace(who, thirst=want) if need is WATER else replace(who, hunger=want)


def allowance(who: RtSheet, need: Need) -> int:
    return who.toughness // 10 * who.unnatural * need.days_per_bonus


def days_without(view: View, want: Want) -> int:
    return (view.now - want.met_at) // DAY


def meet(scene: Scene, who: RtSheet, need: Need) -> RtSheet:
    was_wasting = want_of(who, need).wasting_since is not None
    without = not provides_for(who, need) and share_of(who, need) > 0
    who = with_want(who, need, Want(scene.now, without))
    if not was_wasting:
        return who
    scene.tell(who, f"is no longer {need.state}")
    if who.wasting:
        return who
    if who.wasting_coma and who.coma_since is None:
        scene.tell(who, "comes out of the coma")
    return replace(who, wasting_coma=False, held=NO_POINTS, held_wounds=0)


def have_a_meal(need: Need, scene: Scene, who: RtSheet) -> RtSheet:
    scene.tell(who, f"{need.meal}, from outside the stores")
    return meet(scene, who, need)


def draw(scene: Scene, who: RtSheet, need: Need) -> RtSheet | None:
    """The sheet after a full share from the store, or None if there is none to be had."""
    if not scene.draw(need.store, share_of(who, need)):
        return None
    if scene.recording:
        share, left = figure(share_of(who, need)), figure(scene.stores[need.store].amount)
        scene.tell(who, f"draws {share} {need.store}, leaving {left}", routine=True)
    return meet(scene, who, need)


def restocked(scene: Scene, who: RtSheet, store: str, was_counted: bool) -> RtSheet:
    need = NEEDS[store]
    counted_now = store in scene.stores
    if not provides_for(who, need):
        return who
    if not want_of(who, need).without:
        return meet(scene, who, need) if counted_now and not was_counted else who
    if not counted_now:
        return meet(scene, who, need)
    return who if who.aside or who.dead else draw(scene, who, need) or who


def next_draw(who: RtSheet, store: str) -> tuple[int, float] | None:
    need = NEEDS[store]
    if not provides_for(who, need) or not share_of(who, need):
        return None
    want = want_of(who, need)
    return want.met_at + (0 if want.without else DAY), share_of(who, need)


def another_day(need: Need, scene: Scene, who: RtSheet) -> RtSheet:
    """The daily draw, or else the daily test."""
    want = want_of(who, need)
    if not want.without and (fed := draw(scene, who, need)):
        return fed
    if provides_for(who, need):
        scene.report_shortage(need.store)
    if not want.without:
        scene.tell(who, f"cannot draw a full share of {need.store}, and goes without")
        want = replace(want, without=True)
        who = with_want(who, need, want)
    days = days_without(scene, want)
    within = days <= allowance(who, need)
    if within and scene.options["deprivation"] == "after-allowance":
        return who
    why = f"Day {days} without {need.store}"
    if scene.check(who, toughness_test(scene, who, why, _modifier(need, days))):
        scene.tell(who, f"endures the {need.want}", routine=True)
        return who
    if within and (who.levels >= who.capacity or who.wasting):
        scene.tell(
            who, f"suffers {need.want}, which cannot exhaust within the allowance", routine=True
        )
        return who
    before = who.permanent
    who = take_level(scene, who, f" from {need.want}", permanent=True, gradual=True)
    want = replace(want, levels=want.levels + who.permanent - before)
    if not within and who.exhausted:
        condition = DEPRIVATION_CONDITIONS[
            scene.roll(who, Roll("Rigor, nausea or vertigo", D3)) - 1
        ]
        want = replace(want, wasting_since=scene.now, condition=condition)
        scene.tell(who, f"suffers {condition}")
        scene.alarm(who, f"is {need.state}")
    return with_want(who, need, want)


def waste_away(need: Need, scene: Scene, who: RtSheet) -> RtSheet:
    modifier = _modifier(need, days_without(scene, want_of(who, need)))
    if scene.check(who, toughness_test(scene, who, need.wasting.title(), modifier)):
        scene.tell(who, f"holds out against {need.wasting}", routine=True)
        return who
    drained, held, emptied = who.drained, who.held, False
    for characteristic, roll in _WASTING_ROLLS:
        left = who.current(characteristic)
        lost = min(left, scene.roll(who, roll))
        emptied |= 0 < left == lost
        drained, held = changed(drained, characteristic, lost), changed(held, characteristic, lost)
    who = replace(
        who, drained=drained, held=held, damage=who.damage + 1, held_wounds=who.held_wounds + 1
    )
    if scene.recording:
        values = ", ".join(f"{label(each)} {who.current(each)}" for each in WASTING)
        scene.tell(
            who, f"wastes from {need.wasting}: {values}, {counted(who.wounds_left, 'wound')}"
        )
    if not who.wounds_left:
        return replace(who, dead=True)
    if emptied or scene.options["starvation-coma"] == "at-once":
        return replace(who, wasting_coma=True, unconscious_since=None)
    return who


_WASTING_ROLLS = tuple((each, Roll(f"{label(each)} lost", D5)) for each in WASTING)


def _modifier(need: Need, days: int) -> Term:
    return need.modifiers[max(0, bisect_right(DEPRIVATION_DAYS, days) - 1)], need.want
