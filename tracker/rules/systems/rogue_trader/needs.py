"""Hunger and thirst, from the daily draw to wasting away (R10 to R13)."""

from functools import lru_cache

from msgspec.structs import replace

from tracker.rules.model.gametime import DAY
from tracker.rules.model.options import Options
from tracker.rules.model.rolls import Purpose, Roll, Term
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.systems.rogue_trader.checks import label, toughness_test
from tracker.rules.systems.rogue_trader.fatigue import take_level
from tracker.rules.systems.rogue_trader.options import DEPRIVATION, STARVATION_COMA, WANT_MODIFIERS
from tracker.rules.systems.rogue_trader.sheet import NO_POINTS, RtSheet, Want
from tracker.rules.systems.rogue_trader.tables import (
    D3,
    D5,
    DEPRIVATION_CONDITIONS,
    DEPRIVATION_DAYS,
    NEEDS,
    ORDER,
    WASTING,
    WATER,
    Need,
)
from tracker.rules.text.words import counted, figure


def want_of(who: RtSheet, need: Need) -> Want:
    return who.thirst if need is WATER else who.hunger


def share_of(who: RtSheet, need: Need) -> float:
    """A whole day's. A foe has no needs, and in downtime they are met."""
    if who.safe or who.role == "foe":
        return 0
    return who.water_need if need is WATER else who.food_need


def on_half(who: RtSheet, need: Need) -> bool:
    return (who.water_ration if need is WATER else who.food_ration) == "half"


def ration_of(who: RtSheet, need: Need) -> float:
    return round(share_of(who, need) / 2, 6) if on_half(who, need) else share_of(who, need)


def cost_of_half(options: Options) -> str:
    if options[DEPRIVATION] == "after-allowance":
        return "nothing, as hunger and thirst are tested only past the allowance"
    return "a Toughness test every second day, whose levels stay until a full meal"


def provides_for(who: RtSheet, need: Need) -> bool:
    """Whether the character looks after this need, from the store if it is counted."""
    return who.water if need is WATER else who.food


def with_want(who: RtSheet, need: Need, want: Want) -> RtSheet:
    return replace(who, thirst=want) if need is WATER else replace(who, hunger=want)


def allowance(who: RtSheet, need: Need) -> int:
    return (who.toughness // 10 * who.unnatural + who.unnatural_bonus) * need.days_per_bonus


def days_without(context: ReadContext, want: Want) -> int:
    return want.missed + (context.now - want.met_at) // DAY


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
    """The sheet after a day's ration, or None if the store cannot cover it."""
    ration, want = ration_of(who, need), want_of(who, need)
    if need.store in context.stores:
        if not context.draw(need.store, ration):
            return None
        if context.recording:
            left = figure(context.stores[need.store].amount)
            context.tell(who, f"draws {figure(ration)} {need.store}, leaving {left}", routine=True)
    if not on_half(who, need):
        return meet(context, who, need)
    missed = days_without(context, want) if want.without else want.missed
    want = replace(want, met_at=context.now, without=False, halves=want.halves + 1, missed=missed)
    return with_want(who, need, want)


def restocked(context: RuleContext, who: RtSheet, store: str, was_counted: bool) -> RtSheet:
    need = NEEDS[store]
    counted_now, want = store in context.stores, want_of(who, need)
    if not provides_for(who, need):
        return who
    if not want.without:
        return count_from_now(context, who, need) if counted_now and not was_counted else who
    if not (counted_now or on_half(who, need)):
        return meet(context, who, need)
    return who if who.aside or who.dead else draw(context, who, need) or who


def count_from_now(context: RuleContext, who: RtSheet, need: Need) -> RtSheet:
    """As after a meal, except that what half rations have cost stays."""
    if not (want := want_of(who, need)).halves:
        return meet(context, who, need)
    without = not provides_for(who, need)
    return with_want(who, need, replace(want, met_at=context.now, without=without))


def next_draw(who: RtSheet, store: str) -> tuple[int, float] | None:
    need = NEEDS[store]
    if not provides_for(who, need) or not share_of(who, need):
        return None
    want = want_of(who, need)
    return want.met_at + (0 if want.without else DAY), ration_of(who, need)


def forgoes(who: RtSheet, store: str) -> bool:
    return share_of(who, NEEDS[store]) > 0 and not provides_for(who, NEEDS[store])


def another_day(need: Need, context: RuleContext, who: RtSheet) -> RtSheet:
    """The daily draw, or else the daily test."""
    want = want_of(who, need)
    if not want.without and (fed := draw(context, who, need)):
        halves = want_of(fed, need).halves
        if halves and not halves % 2:
            return _test(context, fed, need, 1, f"Half rations of {need.store}", within=True)
        return fed
    if provides_for(who, need):
        context.report_shortage(need.store)
    if not want.without:
        context.tell(who, f"cannot draw a share of {need.store}, and goes without")
        who = with_want(who, need, replace(want, without=True))
    days = days_without(context, want)
    why = f"Day {days} without {need.store}"
    return _test(context, who, need, days, why, within=days <= allowance(who, need))


def _test(
    context: RuleContext, who: RtSheet, need: Need, days: int, why: str, *, within: bool
) -> RtSheet:
    want = want_of(who, need)
    spared = within and context.options[DEPRIVATION] == "after-allowance"
    if spared or want.wasting_since is not None:
        return who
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
    drained, held, emptied = list(who.drained), list(who.held), False
    for characteristic, place, roll in _wasting_rolls(who.id):
        left = who.current(characteristic)
        lost = min(left, context.roll(roll))
        emptied |= 0 < left == lost
        drained[place] += lost
        held[place] += lost
    who = replace(
        who,
        drained=tuple(drained),
        held=tuple(held),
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
    return context.options[WANT_MODIFIERS[need.want]][_column(days)], need.want


@lru_cache(maxsize=256)
def _column(days: int) -> int:
    return max([first for first in DEPRIVATION_DAYS if first <= days], default=1)


@lru_cache(maxsize=256)
def _wasting_rolls(who: int) -> list[tuple[str, int, Roll]]:
    """Kept, since a forecast asks for them thousands of times."""
    return [
        (it, ORDER.index(it), Roll(who, Purpose.DAMAGE, f"{label(it)} lost", D5)) for it in WASTING
    ]
