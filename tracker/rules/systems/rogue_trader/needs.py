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
from tracker.rules.systems.rogue_trader.sheet import NO_POINTS, Deprivation, RtSheet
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
from tracker.rules.text.words import counted, format_number


def want_of(character: RtSheet, need: Need) -> Deprivation:
    return character.thirst if need is WATER else character.hunger


def share_of(character: RtSheet, need: Need) -> float:
    """A whole day's. A foe has no needs, and in downtime they are met."""
    if character.safe or character.role == "foe":
        return 0
    return character.water_need if need is WATER else character.food_need


def on_half(character: RtSheet, need: Need) -> bool:
    return (character.water_ration if need is WATER else character.food_ration) == "half"


def ration_of(character: RtSheet, need: Need) -> float:
    return (
        round(share_of(character, need) / 2, 6)
        if on_half(character, need)
        else share_of(character, need)
    )


def cost_of_half(options: Options) -> str:
    if options[DEPRIVATION] == "after-allowance":
        return "nothing, as hunger and thirst are tested only past the allowance"
    return "a Toughness test every second day, whose levels stay until a full meal"


def provides_for(character: RtSheet, need: Need) -> bool:
    """Whether the character looks after this need, from the store if it is counted."""
    return character.water if need is WATER else character.food


def with_want(character: RtSheet, need: Need, want: Deprivation) -> RtSheet:
    return replace(character, thirst=want) if need is WATER else replace(character, hunger=want)


def allowance(character: RtSheet, need: Need) -> int:
    return (
        character.toughness // 10 * character.unnatural + character.unnatural_bonus
    ) * need.days_per_bonus


def days_without(context: ReadContext, want: Deprivation) -> int:
    return want.missed + (context.now - want.met_at) // DAY


def meet(context: RuleContext, character: RtSheet, need: Need) -> RtSheet:
    was_wasting = want_of(character, need).wasting_since is not None
    without = not provides_for(character, need) and share_of(character, need) > 0
    character = with_want(character, need, Deprivation(context.now, without))
    if not was_wasting:
        return character
    context.tell(character, f"is no longer {need.state}")
    if character.wasting:
        return character
    if character.wasting_coma and character.coma_since is None:
        context.tell(character, "comes out of the coma")
    return replace(character, wasting_coma=False, held=NO_POINTS, held_wounds=0)


def have_a_meal(need: Need, context: RuleContext, character: RtSheet) -> RtSheet:
    context.tell(character, f"{need.meal}, from outside the stores")
    return meet(context, character, need)


def draw(context: RuleContext, character: RtSheet, need: Need) -> RtSheet | None:
    """The sheet after a day's ration, or None if the store cannot cover it."""
    ration, want = ration_of(character, need), want_of(character, need)
    if need.store in context.stores:
        if not context.draw(need.store, ration):
            return None
        if context.recording:
            left = format_number(context.stores[need.store].amount)
            context.tell(
                character,
                f"draws {format_number(ration)} {need.store}, leaving {left}",
                routine=True,
            )
    if not on_half(character, need):
        return meet(context, character, need)
    missed = days_without(context, want) if want.without else want.missed
    want = replace(want, met_at=context.now, without=False, halves=want.halves + 1, missed=missed)
    return with_want(character, need, want)


def restocked(context: RuleContext, character: RtSheet, store: str, was_counted: bool) -> RtSheet:
    need = NEEDS[store]
    counted_now, want = store in context.stores, want_of(character, need)
    if not provides_for(character, need):
        return character
    if not want.without:
        return (
            count_from_now(context, character, need)
            if counted_now and not was_counted
            else character
        )
    if not (counted_now or on_half(character, need)):
        return meet(context, character, need)
    return (
        character
        if character.aside or character.dead
        else draw(context, character, need) or character
    )


def count_from_now(context: RuleContext, character: RtSheet, need: Need) -> RtSheet:
    """As after a meal, except that what half rations have cost stays."""
    if not (want := want_of(character, need)).halves:
        return meet(context, character, need)
    without = not provides_for(character, need)
    return with_want(character, need, replace(want, met_at=context.now, without=without))


def next_draw(character: RtSheet, store: str) -> tuple[int, float] | None:
    need = NEEDS[store]
    if not provides_for(character, need) or not share_of(character, need):
        return None
    want = want_of(character, need)
    return want.met_at + (0 if want.without else DAY), ration_of(character, need)


def forgoes(character: RtSheet, store: str) -> bool:
    return share_of(character, NEEDS[store]) > 0 and not provides_for(character, NEEDS[store])


def another_day(need: Need, context: RuleContext, character: RtSheet) -> RtSheet:
    """The daily draw, or else the daily test."""
    want = want_of(character, need)
    if not want.without and (fed := draw(context, character, need)):
        halves = want_of(fed, need).halves
        if halves and not halves % 2:
            return _test(context, fed, need, 1, f"Half rations of {need.store}", within=True)
        return fed
    if provides_for(character, need):
        context.report_shortage(need.store)
    if not want.without:
        context.tell(character, f"cannot draw a share of {need.store}, and goes without")
        character = with_want(character, need, replace(want, without=True))
    days = days_without(context, want)
    why = f"Day {days} without {need.store}"
    return _test(context, character, need, days, why, within=days <= allowance(character, need))


def _test(
    context: RuleContext, character: RtSheet, need: Need, days: int, why: str, *, within: bool
) -> RtSheet:
    want = want_of(character, need)
    spared = within and context.options[DEPRIVATION] == "after-allowance"
    if spared or want.wasting_since is not None:
        return character
    if context.check(toughness_test(context, character, why, _modifier(context, need, days))):
        context.tell(character, f"endures the {need.want}", routine=True)
        return character
    if within and (character.levels >= character.capacity or character.wasting):
        context.tell(
            character,
            f"suffers {need.want}, which cannot exhaust within the allowance",
            routine=True,
        )
        return character
    before = character.permanent
    character = take_level(context, character, f" from {need.want}", permanent=True, gradual=True)
    want = replace(want, levels=want.levels + character.permanent - before)
    if not within and character.exhausted:
        condition = DEPRIVATION_CONDITIONS[
            context.roll(Roll(character.id, Purpose.CHANCE, "Rigor, nausea or vertigo", D3)) - 1
        ]
        want = replace(want, wasting_since=context.now, condition=condition)
        context.tell(character, f"suffers {condition}")
        context.alarm(character, f"is {need.state}")
    return with_want(character, need, want)


def waste_away(need: Need, context: RuleContext, character: RtSheet) -> RtSheet:
    modifier = _modifier(context, need, days_without(context, want_of(character, need)))
    if context.check(toughness_test(context, character, need.wasting.title(), modifier)):
        context.tell(character, f"holds out against {need.wasting}", routine=True)
        return character
    drained, held, emptied = list(character.drained), list(character.held), False
    for characteristic, place, roll in _wasting_rolls(character.id):
        left = character.current(characteristic)
        lost = min(left, context.roll(roll))
        emptied |= 0 < left == lost
        drained[place] += lost
        held[place] += lost
    character = replace(
        character,
        drained=tuple(drained),
        held=tuple(held),
        damage=character.damage + 1,
        held_wounds=character.held_wounds + 1,
        treated=False,
    )
    if context.recording:
        values = ", ".join(f"{label(each)} {character.current(each)}" for each in WASTING)
        context.tell(
            character,
            f"wastes from {need.wasting}: {values}, {counted(character.wounds_left, 'wound')}",
        )
    if not character.wounds_left:
        return replace(character, dead=True)
    if emptied or context.options[STARVATION_COMA] == "at-once":
        return replace(character, wasting_coma=True, unconscious_since=None)
    return character


def _modifier(context: ReadContext, need: Need, days: int) -> Term:
    return context.options[WANT_MODIFIERS[need.want]][_column(days)], need.want


@lru_cache(maxsize=256)
def _column(days: int) -> int:
    return max([first for first in DEPRIVATION_DAYS if first <= days], default=1)


@lru_cache(maxsize=256)
def _wasting_rolls(character_id: int) -> list[tuple[str, int, Roll]]:
    """Kept, since a forecast asks for them thousands of times."""
    return [
        (it, ORDER.index(it), Roll(character_id, Purpose.DAMAGE, f"{label(it)} lost", D5))
        for it in WASTING
    ]
