"""Hunger and thirst, from the daily draw to wasting away (R10 to R13)."""

from bisect import bisect_right
from functools import lru_cache

from msgspec.structs import replace

from tracker.rules.model.facts import Fact, fact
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

DEPRIVATION_COLUMNS = tuple(DEPRIVATION_DAYS)


def want_of(character: RtSheet, need: Need) -> Deprivation:
    return character.thirst if need is WATER else character.hunger


def share_of(character: RtSheet, need: Need) -> float:
    """A whole day's. A foe has no needs, and in downtime they are met."""
    if character.in_downtime or character.role == "foe":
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
    context.record(character, "rt.wasting-ends", state=need.state)
    if character.wasting:
        return character
    if character.wasting_coma and character.coma_since is None:
        context.record(character, "rt.coma-ends")
    return replace(character, wasting_coma=False, held=NO_POINTS, held_wounds=0)


def have_a_meal(need: Need, context: RuleContext, character: RtSheet) -> RtSheet:
    context.record(character, "rt.drinks" if need is WATER else "rt.eats")
    return meet(context, character, need)


def draw(context: RuleContext, character: RtSheet, need: Need) -> RtSheet | None:
    """The sheet after a day's ration, or None if the store cannot cover it."""
    ration, want = ration_of(character, need), want_of(character, need)
    if need.store in context.stores:
        if not context.draw(need.store, ration):
            return None
        if context.recording:
            left = context.stores[need.store].amount
            context.record(
                character, "rt.draws", routine=True, amount=ration, store=need.store, left=left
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
        if character.is_set_aside or character.dead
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
            return _test(
                context, fed, need, 1, fact("rt.half-rations", store=need.store), within=True
            )
        return fed
    if provides_for(character, need):
        context.report_shortage(need.store)
    if not want.without:
        context.record(character, "rt.goes-without", store=need.store)
        character = with_want(character, need, replace(want, without=True))
    days = days_without(context, want)
    why = fact("rt.day-without", days=days, store=need.store)
    return _test(context, character, need, days, why, within=days <= allowance(character, need))


def _test(
    context: RuleContext, character: RtSheet, need: Need, days: int, why: Fact, *, within: bool
) -> RtSheet:
    want = want_of(character, need)
    spared = within and context.options[DEPRIVATION] == "after-allowance"
    if spared or want.wasting_since is not None:
        return character
    if context.check(_need_test(context, character, need, days, why)):
        context.record(character, "rt.endures", routine=True, want=need.want)
        return character
    if within and (character.levels >= character.capacity or character.wasting):
        context.record(
            character,
            "rt.spared-by-allowance",
            routine=True,
            want=need.want,
        )
        return character
    before = character.permanent
    character = take_level(
        context, character, fact("rt.from", cause=need.want), permanent=True, gradual=True
    )
    want = replace(want, levels=want.levels + character.permanent - before)
    if not within and character.exhausted:
        condition = DEPRIVATION_CONDITIONS[
            context.roll(
                Roll(
                    character.id,
                    Purpose.CHANCE,
                    fact("rt.deprivation-condition"),
                    D3,
                    source=need.store,
                )
            )
            - 1
        ]
        want = replace(want, wasting_since=context.now, condition=condition)
        context.record(character, "rt.suffers", condition=condition)
        context.alarm(character, "rt.wasting-begins", state=need.state)
    return with_want(character, need, want)


def waste_away(need: Need, context: RuleContext, character: RtSheet) -> RtSheet:
    days = days_without(context, want_of(character, need))
    if context.check(
        _need_test(context, character, need, days, fact("rt.wasting", wasting=need.wasting))
    ):
        context.record(character, "rt.holds-out", routine=True, wasting=need.wasting)
        return character
    drained, held, emptied = list(character.drained), list(character.held), False
    for characteristic, place, roll in _wasting_rolls(character.id, need.store):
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
        values = tuple(
            fact("trait-value", trait=label(it), value=character.current(it)) for it in WASTING
        )
        context.record(
            character,
            "rt.wastes",
            wasting=need.wasting,
            characteristics=values,
            wounds=character.wounds_left,
        )
    if not character.wounds_left:
        return replace(character, dead=True)
    if emptied or context.options[STARVATION_COMA] == "at-once":
        return replace(character, wasting_coma=True, unconscious_since=None)
    return character


def _need_test(
    context: ReadContext, character: RtSheet, need: Need, days: int, reason: Fact
) -> Roll:
    """Return a Toughness test with the modifier for so many days of hunger or thirst."""
    column = DEPRIVATION_COLUMNS[max(0, bisect_right(DEPRIVATION_COLUMNS, days) - 1)]
    modifier = Term(context.options[WANT_MODIFIERS[need.want]][column], need.want)
    return replace(toughness_test(context, character, reason, modifier), source=need.store)


@lru_cache(maxsize=256)
def _wasting_rolls(character_id: int, store: str) -> list[tuple[str, int, Roll]]:
    """Kept, since a forecast asks for them thousands of times."""
    return [
        (
            it,
            ORDER.index(it),
            Roll(
                character_id,
                Purpose.DAMAGE,
                fact("rt.points-lost", trait=label(it)),
                D5,
                trait=it,
                source=store,
            ),
        )
        for it in WASTING
    ]
