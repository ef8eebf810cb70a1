"""Hunger and thirst, from the daily draw to wasting away (R10 to R13)."""

from msgspec.structs import replace

from tracker.rules.model.gametime import DAY
from tracker.rules.model.rolls import Purpose, Roll, Term
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.systems.rogue_trader.checks import label, toughness_test
from tracker.rules.systems.rogue_trader.fatigue import take_level
from tracker.rules.systems.rogue_trader.options import DEPRIVATION, STARVATION_COMA, WANT_MODIFIERS
from tracker.rules.systems.rogue_trader.sheet import NO_POINTS, RtSheet, Want, changed
from tracker.rules.systems.rogue_trader.tables import (
    D3,
    D5,
    DEPRIVATION_CONDITIONS,
    DEPRIVATION_DAYS,
    NEEDS,
    WASTING,
    WATER,
    Need,
)
from tracker.rules.text.words import counted, figure


def want_of(who: RtSheet, need: Need) -> Want:
    return who.thirst if need is WATER else who.hunger


def share_of(who: RtSheet, need: Need) -> float:
    """A foe has no needs."""
    return 0 if who.role == "foe" else who.water_need if need is WATER else who.food_need


def provides_for(who: RtSheet, need: Need) -> bool:
    """Whether the character looks after this need, from the store if it is counted."""
    return who.water if need is WATER else who.food


def with_want(who: RtSheet, need: Need, want: Want) -> RtSheet:
    return replace(who, thirst=want) if need is WATER else replace(who, hunger=want)


def allowance(who: RtSheet, need: Need) -> int:
    return (who.toughness // 10 * who.unnatural + who.unnatural_bonus) * need.days_per_bonus


def days_without(context: ReadContext, want: Want) -> int:
    return (context.now - want.met_at) // DAY


def meet(context: RuleContext, who: RtSheet, need: Need) -> RtSheet:
    was_wasting = want_of(who, need).wasting_since is not None
    without = not provides_for(who, need) and share_of(who, need) > 0
    who = with_want(who, need, Want(context.now, without))
    if not was_wasting:
        return who
    context.tell(who, f"is no longer {need.state}")
    if who.wasting:
        return who
    if who.wasting_coma and who.coma_since is None:
        context.tell(who, "comes out of the coma")
    return replace(who, wasting_coma=False, held=NO_POINTS, held_wounds=0)


def have_a_meal(need: Need, context: RuleContext, who: RtSheet) -> RtSheet:
    context.tell(who, f"{need.meal}, from outside the stores")
    return meet(context, who, need)


def draw(context: RuleContext, who: RtSheet, need: Need) -> RtSheet | None:
    """The sheet after a full share from the store, or None if there is none to be had."""
    if not context.draw(need.store, share_of(who, need)):
        return None
    if context.recording:
        share, left = figure(share_of(who, need)), figure(context.stores[need.store].amount)
        context.tell(who, f"draws {share} {need.store}, leaving {left}", routine=True)
    return meet(context, who, need)


def restocked(context: RuleContext, who: RtSheet, store: str, was_counted: bool) -> RtSheet:
    need = NEEDS[store]
    counted_now = store in context.stores
    if not provides_for(who, need):
        return who
    if not want_of(who, need).without:
        return meet(context, who, need) if counted_now and not was_counted else who
    if not counted_now:
        return meet(context, who, need)
    return who if who.aside or who.dead else draw(context, who, need) or who


def next_draw(who: RtSheet, store: str) -> tuple[int, float] | None:
    need = NEEDS[store]
    if not provides_for(who, need) or not share_of(who, need):
        return None
    want = want_of(who, need)
    return want.met_at + (0 if want.without else DAY), share_of(who, need)


def forgoes(who: RtSheet, store: str) -> bool:
    return share_of(who, NEEDS[store]) > 0 and not provides_for(who, NEEDS[store])


def another_day(need: Need, context: RuleContext, who: RtSheet) -> RtSheet:
    """The daily draw, or else the daily test."""
    want = want_of(who, need)
    if not want.without and (fed := draw(context, who, need)):
        return fed
    if provides_for(who, need):
        context.report_shortage(need.store)
    if not want.without:
        context.tell(who, f"cannot draw a full share of {need.store}, and goes without")
        want = replace(want, without=True)
        who = with_want(who, need, want)
    days = days_without(context, want)
    within = days <= allowance(who, need)
    if within and context.options[DEPRIVATION] == "after-allowance":
        return who
    why = f"Day {days} without {need.store}"
    if context.check(toughness_test(context, who, why, _modifier(context, need, days))):
        context.tell(who, f"endures the {need.want}", routine=True)
        return who
    if within and (who.levels >= who.capacity or who.wasting):
        context.tell(
            who, f"suffers {need.want}, which cannot exhaust within the allowance", routine=True
        )
        return who
    before = who.permanent
    who = take_level(context, who, f" from {need.want}", permanent=True, gradual=True)
    want = replace(want, levels=want.levels + who.permanent - before)
    if not within and who.exhausted:
        condition = DEPRIVATION_CONDITIONS[
            context.roll(Roll(who.id, Purpose.CHANCE, "Rigor, nausea or vertigo", D3)) - 1
        ]
        want = replace(want, wasting_since=context.now, condition=condition)
        context.tell(who, f"suffers {condition}")
        context.alarm(who, f"is {need.state}")
    return with_want(who, need, want)


def waste_away(need: Need, context: RuleContext, who: RtSheet) -> RtSheet:
    modifier = _modifier(context, need, days_without(context, want_of(who, need)))
    if context.check(toughness_test(context, who, need.wasting.title(), modifier)):
        context.tell(who, f"holds out against {need.wasting}", routine=True)
        return who
    drained, held, emptied = who.drained, who.held, False
    for characteristic in WASTING:
        roll = Roll(who.id, Purpose.DAMAGE, f"{label(characteristic)} lost", D5)
        left = who.current(characteristic)
        lost = min(left, context.roll(roll))
        emptied |= 0 < left == lost
        drained, held = changed(drained, characteristic, lost), changed(held, characteristic, lost)
    who = replace(
        who,
        drained=drained,
        held=held,
        damage=who.damage + 1,
        held_wounds=who.held_wounds + 1,
        treated=False,
    )
    if context.recording:
        values = ", ".join(f"{label(each)} {who.current(each)}" for each in WASTING)
        context.tell(
            who, f"wastes from {need.wasting}: {values}, {counted(who.wounds_left, 'wound')}"
        )
    if not who.wounds_left:
        return replace(who, dead=True)
    if emptied or context.options[STARVATION_COMA] == "at-once":
        return replace(who, wasting_coma=True, unconscious_since=None)
    return who


def _modifier(context: ReadContext, need: Need, days: int) -> Term:
    column = max([first for first in DEPRIVATION_DAYS if first <= days], default=1)
    return context.options[WANT_MODIFIERS[need.want]][column], need.want
