"""What falls due for a Rogue Trader character, in R20's order."""

from functools import partial

from msgspec.structs import replace

from tracker.rules.model.gametime import DAY, HOUR, NIGHT, WAKING_DAY
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.spec.exertion import exertion_dues, stop_if_resting, time_is_up
from tracker.rules.spec.system import (
    Due,
    Event,
)
from tracker.rules.systems.rogue_trader import fatigue, health, needs, rest
from tracker.rules.systems.rogue_trader.conditions import fight_infection
from tracker.rules.systems.rogue_trader.options import DEPRIVATION
from tracker.rules.systems.rogue_trader.sheet import Deprivation, RtSheet
from tracker.rules.systems.rogue_trader.tables import FOOD, WATER, Need

_COMA_TEST_EVERY = 8 * HOUR
_WASTING_EVERY = 12 * HOUR
_VIGIL_EVERY = 8 * HOUR
_FLAGGING_EVERY = 4 * HOUR


def _daily(rank: int, need: Need) -> Event[RtSheet]:
    def foretell(context: ReadContext, character: RtSheet) -> str:
        if needs.want_of(character, need).without:
            return f"{need.want} test"
        return need.meal if routine(context, character) else f"out of {need.store}"

    def routine(context: ReadContext, character: RtSheet) -> bool:
        store = context.stores.get(need.store)
        enough = store is None or store.amount >= needs.share_of(character, need)
        return enough and not needs.want_of(character, need).without

    return Event(rank, partial(needs.another_day, need), foretell, routine=routine)


def _wasting(rank: int, need: Need) -> Event[RtSheet]:
    return Event(
        rank, partial(needs.waste_away, need), lambda context, character: f"{need.wasting} test"
    )


def _after_the_dose(context: ReadContext, character: RtSheet) -> str:
    return "collapses from the stim" if health.collapses_after_dose(character) else "stim ends"


def _after_the_hour(context: ReadContext, character: RtSheet) -> str:
    return (
        "a level less"
        if rest.hour_gives(character, context.now + 1) == "level"
        else "a point repaired"
    )


def _after_the_night(context: ReadContext, character: RtSheet) -> str:
    return "a poor night ends" if rest.poor_night(context, character) else "a full sleep"


def _never_fails(context: ReadContext, character: RtSheet, modifier: int = 0) -> bool:
    """Even once exhausted, and with no want or stim to bring them down."""
    test = fatigue.exertion_roll(
        context, replace(character, temporary=character.capacity + 1), modifier
    )
    threatened = (
        context.stores or character.thirst.without or character.hunger.without or character.doses
    )
    return test.passes(test.dice.sides) and not threatened


def _never_tires(context: ReadContext, character: RtSheet) -> bool:
    effort = character.exertion
    return (
        effort is not None and not effort.ends and _never_fails(context, character, effort.modifier)
    )


_DOSE_ENDS = Event[RtSheet](0, health.end_dose, _after_the_dose)
_DAY_OF_WATER = _daily(1, WATER)
_DAY_OF_FOOD = _daily(2, FOOD)
_HOUR_OF_REST = Event[RtSheet](3, rest.rest_an_hour, _after_the_hour, restful=True)
_FULL_SLEEP = Event[RtSheet](4, rest.sleep_the_night, _after_the_night)
_WAKING = Event[RtSheet](5, fatigue.try_to_wake, lambda context, character: "test to wake")
_INFECTION = Event[RtSheet](
    6, fight_infection, lambda context, character: "infection test", endless=_never_fails
)
_EXERTION = Event[RtSheet](
    7, fatigue.keep_exerting, lambda context, character: "exertion test", endless=_never_tires
)
_STAYING_AWAKE = Event[RtSheet](
    8,
    fatigue.stay_awake,
    lambda context, character: "test to stay awake",
    routine=lambda context, character: context.now - character.slept_at <= WAKING_DAY,
)
_DEHYDRATION = _wasting(9, WATER)
_STARVATION = _wasting(10, FOOD)
_EFFORT_ENDS = time_is_up(11)


def schedule(context: ReadContext, character: RtSheet) -> list[Due[RtSheet]]:
    dues: list[Due[RtSheet]] = []
    thirst, hunger = character.thirst, character.hunger
    if character.doses:
        dues.append((character.doses[0].ends, character.doses[0].length, _DOSE_ENDS))
    if thirst.without or "water" in context.stores or character.water_ration == "half":
        dues += _day(context, character, WATER, thirst, _DAY_OF_WATER)
    if hunger.without or "food" in context.stores or character.food_ration == "half":
        dues += _day(context, character, FOOD, hunger, _DAY_OF_FOOD)
    if character.temporary or character.drained != character.held:
        at = character.next_repeat(character.rest.since, HOUR, _HOUR_OF_REST.rank)
        if character.rest.reaches(at) and rest.hour_gives(character, at):
            dues.append((at, HOUR, _HOUR_OF_REST))
    if character.sleep.reaches(character.resolved_at):
        at = character.next_repeat(character.sleep.since, NIGHT, _FULL_SLEEP.rank)
        if character.sleep.since + NIGHT < at <= character.sleep.once_until:
            at += (1 + (character.sleep.once_until - at) // NIGHT) * NIGHT
        if character.sleep.reaches(at):
            dues.append((at, NIGHT, _FULL_SLEEP))
    if character.unconscious_since is not None:
        dues.append(_repeat(character, character.unconscious_since, HOUR, _WAKING))
    elif character.coma_since is not None and character.lodged and not character.wasting_coma:
        dues.append(_repeat(character, character.coma_since, _COMA_TEST_EVERY, _WAKING))
    infection = character.infection if character.effects else None
    if infection and infection.test_interval and not character.infection_has_spread:
        dues.append(_repeat(character, infection.since, infection.test_interval, _INFECTION))
    if character.exertion:
        dues += exertion_dues(character, character.exertion, _EXERTION, _EFFORT_ENDS)
    if character.rest.until is not None and not character.exhausted and character.role != "foe":
        since = character.slept_at + DAY if character.vigil_at is None else character.vigil_at
        every = _FLAGGING_EVERY if character.flagging else _VIGIL_EVERY
        at = character.next_repeat(since, every, _STAYING_AWAKE.rank)
        first = character.vigil_at is None and at == since + every
        dues.append((at, DAY + every if first else every, _STAYING_AWAKE))
    if thirst.wasting_since is not None:
        dues.append(_repeat(character, thirst.wasting_since, _WASTING_EVERY, _DEHYDRATION))
    if hunger.wasting_since is not None:
        dues.append(_repeat(character, hunger.wasting_since, _WASTING_EVERY, _STARVATION))
    return dues


def settle(context: RuleContext, character: RtSheet) -> RtSheet:
    if character.exertion:
        character = stop_if_resting(context, character)
    if character.infection_has_spread and not character.infection:
        character = replace(character, infection_has_spread=False)
    if character.flagging and (character.resting or character.exhausted):
        character = replace(character, flagging=False)
    return character


def _repeat(character: RtSheet, since: int, every: int, event: Event[RtSheet]) -> Due[RtSheet]:
    return character.next_repeat(since, every, event.rank), every, event


def _day(
    context: ReadContext, character: RtSheet, need: Need, want: Deprivation, event: Event[RtSheet]
) -> list[Due[RtSheet]]:
    if (want.without and want.wasting_since is not None) or not needs.share_of(character, need):
        return []
    since = want.met_at
    if want.without and context.options[DEPRIVATION] == "after-allowance":
        store = context.stores.get(need.store) if needs.provides_for(character, need) else None
        # The allowance's days hold no test, but may hold news of a store that falls short.
        if store is None or store.short_at is not None:
            since += max(0, needs.allowance(character, need) - want.missed) * DAY
    return [(character.next_repeat(since, DAY, event.rank), DAY, event)]
