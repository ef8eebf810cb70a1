"""What falls due for a Rogue Trader character, in R20's order."""

from functools import partial

from msgspec.structs import replace

from tracker.rules.model.gametime import DAY, HOUR, NIGHT, WAKING_DAY
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.spec.exertion import exertion_dues, stop_if_resting, time_is_up
from tracker.rules.spec.system import Due, Event
from tracker.rules.systems.rogue_trader import fatigue, health, needs, rest
from tracker.rules.systems.rogue_trader.checks import toughness_test
from tracker.rules.systems.rogue_trader.options import DEPRIVATION
from tracker.rules.systems.rogue_trader.sheet import RtSheet, Want
from tracker.rules.systems.rogue_trader.tables import FOOD, WATER, Need

_COMA_TEST_EVERY = 8 * HOUR
_WASTING_EVERY = 12 * HOUR
_VIGIL_EVERY = 8 * HOUR
_FLAGGING_EVERY = 4 * HOUR


def _daily(rank: int, need: Need) -> Event[RtSheet]:
    def foretell(context: ReadContext, who: RtSheet) -> str:
        if needs.want_of(who, need).without:
            return f"{need.want} test"
        return need.meal if routine(context, who) else f"out of {need.store}"

    def routine(context: ReadContext, who: RtSheet) -> bool:
        store = context.stores.get(need.store)
        enough = store is None or store.amount >= needs.share_of(who, need)
        return enough and not needs.want_of(who, need).without

    return Event(rank, partial(needs.another_day, need), foretell, routine=routine)


def _wasting(rank: int, need: Need) -> Event[RtSheet]:
    return Event(rank, partial(needs.waste_away, need), lambda context, who: f"{need.wasting} test")


def _after_the_dose(context: ReadContext, who: RtSheet) -> str:
    return "collapses from the stim" if health.after_the_dose(who) == "collapses" else "stim ends"


def _after_the_hour(context: ReadContext, who: RtSheet) -> str:
    return (
        "a level less" if rest.hour_gives(who, context.now + 1) == "level" else "a point repaired"
    )


def _after_the_night(context: ReadContext, who: RtSheet) -> str:
    return "a poor night ends" if rest.poor_night(context, who) else "a full sleep"


def _never_fails(context: ReadContext, who: RtSheet, modifier: int = 0) -> bool:
    """Even once exhausted, and with no want or stim to bring them down."""
    test = toughness_test(context, replace(who, temporary=who.capacity + 1), "", (modifier, ""))
    threatened = context.stores or who.thirst.without or who.hunger.without or who.doses
    return test.passes(test.dice.sides) and not threatened


def _never_tires(context: ReadContext, who: RtSheet) -> bool:
    effort = who.exertion
    return effort is not None and not effort.ends and _never_fails(context, who, effort.modifier)


_DOSE_ENDS = Event[RtSheet](0, health.end_dose, _after_the_dose)
_DAY_OF_WATER = _daily(1, WATER)
_DAY_OF_FOOD = _daily(2, FOOD)
_HOUR_OF_REST = Event[RtSheet](3, rest.rest_an_hour, _after_the_hour, restful=True)
_FULL_SLEEP = Event[RtSheet](4, rest.sleep_the_night, _after_the_night)
_WAKING = Event[RtSheet](5, fatigue.try_to_wake, lambda context, who: "test to wake")
_INFECTION = Event[RtSheet](
    6, health.fight_infection, lambda context, who: "infection test", endless=_never_fails
)
_EXERTION = Event[RtSheet](
    7, fatigue.keep_exerting, lambda context, who: "exertion test", endless=_never_tires
)
_STAYING_AWAKE = Event[RtSheet](
    8,
    fatigue.stay_awake,
    lambda context, who: "test to stay awake",
    routine=lambda context, who: context.now - who.slept_at <= WAKING_DAY,
)
_DEHYDRATION = _wasting(9, WATER)
_STARVATION = _wasting(10, FOOD)
_EFFORT_ENDS = time_is_up(11)


def schedule(context: ReadContext, who: RtSheet) -> list[Due[RtSheet]]:
    dues: list[Due[RtSheet]] = []
    thirst, hunger = who.thirst, who.hunger
    if who.doses:
        dues.append((who.doses[0].ends, who.doses[0].length, _DOSE_ENDS))
    if thirst.without or "water" in context.stores or who.water_ration == "half":
        dues += _day(context, who, WATER, thirst, _DAY_OF_WATER)
    if hunger.without or "food" in context.stores or who.food_ration == "half":
        dues += _day(context, who, FOOD, hunger, _DAY_OF_FOOD)
    if who.temporary or who.drained != who.held:
        at = who.beat(who.rest.since, HOUR, _HOUR_OF_REST.rank)
        if who.rest.reaches(at) and rest.hour_gives(who, at):
            dues.append((at, HOUR, _HOUR_OF_REST))
    if who.sleep.reaches(who.seen_at):
        at = who.beat(who.sleep.since, NIGHT, _FULL_SLEEP.rank)
        if who.sleep.since + NIGHT < at <= who.sleep.once_until:
            at += (1 + (who.sleep.once_until - at) // NIGHT) * NIGHT
        if who.sleep.reaches(at):
            dues.append((at, NIGHT, _FULL_SLEEP))
    if who.unconscious_since is not None:
        dues.append(_repeat(who, who.unconscious_since, HOUR, _WAKING))
    elif who.coma_since is not None and who.lodged and not who.wasting_coma:
        dues.append(_repeat(who, who.coma_since, _COMA_TEST_EVERY, _WAKING))
    if who.infection and not who.infection.spread:
        dues.append(_repeat(who, who.infection.since, who.infection.every, _INFECTION))
    if who.exertion:
        dues += exertion_dues(who, who.exertion, _EXERTION, _EFFORT_ENDS)
    if who.rest.until is not None and not who.exhausted and who.role != "foe":
        since = who.slept_at + DAY if who.vigil_at is None else who.vigil_at
        every = _FLAGGING_EVERY if who.flagging else _VIGIL_EVERY
        at = who.beat(since, every, _STAYING_AWAKE.rank)
        first = who.vigil_at is None and at == since + every
        dues.append((at, DAY + every if first else every, _STAYING_AWAKE))
    if thirst.wasting_since is not None:
        dues.append(_repeat(who, thirst.wasting_since, _WASTING_EVERY, _DEHYDRATION))
    if hunger.wasting_since is not None:
        dues.append(_repeat(who, hunger.wasting_since, _WASTING_EVERY, _STARVATION))
    return dues


def settle(context: RuleContext, who: RtSheet) -> RtSheet:
    if who.exertion:
        who = stop_if_resting(context, who)
    if who.flagging and (who.resting or who.exhausted):
        who = replace(who, flagging=False)
    return who


def _repeat(who: RtSheet, since: int, every: int, event: Event[RtSheet]) -> Due[RtSheet]:
    return who.beat(since, every, event.rank), every, event


def _day(
    context: ReadContext, who: RtSheet, need: Need, want: Want, event: Event[RtSheet]
) -> list[Due[RtSheet]]:
    if (want.without and want.wasting_since is not None) or not needs.share_of(who, need):
        return []
    since = want.met_at
    if want.without and context.options[DEPRIVATION] == "after-allowance":
        store = context.stores.get(need.store) if needs.provides_for(who, need) else None
        # The allowance's days hold no test, but may hold news of a store that falls short.
        if store is None or store.short_at is not None:
            since += max(0, needs.allowance(who, need) - want.missed) * DAY
    return [(who.beat(since, DAY, event.rank), DAY, event)]
