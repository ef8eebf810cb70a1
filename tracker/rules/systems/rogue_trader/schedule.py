"""Schedules the timed events of a Rogue Trader character.

Events that fall in the same second happen in the order of their ranks (R20).
"""

from functools import partial

from msgspec.structs import replace

from tracker.rules.model import DAY, HOUR, NIGHT, WAKING_DAY
from tracker.rules.spec import (
    Due,
    Event,
    ReadContext,
    RuleContext,
    exertion_dues,
    stop_if_resting,
    time_is_up,
)
from tracker.rules.systems.rogue_trader import fatigue, health, needs, rest
from tracker.rules.systems.rogue_trader.conditions import AGAINST_INFECTION, fight_infection
from tracker.rules.systems.rogue_trader.options import DEPRIVATION
from tracker.rules.systems.rogue_trader.sheet import Deprivation, RtSheet
from tracker.rules.systems.rogue_trader.tables import FOOD, WATER, Need

_COMA_TEST_EVERY = 8 * HOUR
_WASTING_EVERY = 12 * HOUR
_STAY_AWAKE_EVERY = 8 * HOUR
_STAY_AWAKE_AFTER_FAILURE_EVERY = 4 * HOUR


def _daily_event(rank: int, need: Need) -> Event[RtSheet]:
    def describe(context: ReadContext, character: RtSheet) -> str:
        if needs.deprivation_of(character, need).without:
            return f"{need.want} test"
        return need.meal if is_routine(context, character) else f"out of {need.store}"

    def is_routine(context: ReadContext, character: RtSheet) -> bool:
        store = context.stores.get(need.store)
        has_enough = store is None or store.amount >= needs.ration_of(character, need)
        return has_enough and not needs.deprivation_of(character, need).without

    return Event(rank, partial(needs.resolve_daily_need, need), describe, routine=is_routine)


def _wasting_event(rank: int, need: Need) -> Event[RtSheet]:
    return Event(
        rank,
        partial(needs.waste_away, need),
        f"{need.wasting} test",
        deadly=lambda context, character: character.wounds_left <= 1,
    )


def _describe_dose_end(context: ReadContext, character: RtSheet) -> str:
    return "collapses from the stim" if health.collapses_after_dose(character) else "stim ends"


def _describe_hour_of_rest(context: ReadContext, character: RtSheet) -> str:
    is_a_level = rest.benefit_of_rest(context, character, context.now + 1) == "level"
    return "loses a level of fatigue" if is_a_level else "regains a characteristic point"


def _describe_full_sleep(context: ReadContext, character: RtSheet) -> str:
    is_poor = rest.why_sleep_is_poor(context, character)
    return "a poor night ends" if is_poor else "has slept the night"


def _describe_climate_test(context: ReadContext, character: RtSheet) -> str:
    assert character.journey and character.journey.climate
    return f"{character.journey.climate.name} test"


def _never_fails(
    context: ReadContext, character: RtSheet, modifier: int = 0, against: str = AGAINST_INFECTION
) -> bool:
    """Return whether the character is sure to keep passing a Toughness test.

    They must pass it even when exhausted, and no hunger, thirst or stim may be able to weaken them
    later.
    """
    if context.stores or character.thirst.without or character.hunger.without or character.doses:
        return False
    exhausted = replace(character, temporary=character.capacity + 1)
    test = fatigue.exertion_roll(context, exhausted, modifier, against)
    return test.passes(test.dice.sides)


def _never_tires(context: ReadContext, character: RtSheet) -> bool:
    """Return whether the exertion has no end time and its test can never fail."""
    exertion = character.exertion
    if exertion is None or exertion.ends:
        return False
    ordeal = "exposure" if exertion.permanent else "exertion"
    return _never_fails(context, character, exertion.modifier, ordeal)


_DOSE_ENDS = Event[RtSheet](0, health.end_dose, _describe_dose_end)
_DAY_OF_WATER = _daily_event(1, WATER)
_DAY_OF_FOOD = _daily_event(2, FOOD)
_HOUR_OF_REST = Event[RtSheet](3, rest.rest_an_hour, _describe_hour_of_rest, restful=True)
_FULL_SLEEP = Event[RtSheet](4, rest.sleep_the_night, _describe_full_sleep)
_WAKING = Event[RtSheet](5, fatigue.try_to_wake, "test to wake")
_INFECTION = Event[RtSheet](6, fight_infection, "infection test", endless=_never_fails)
_EXERTION = Event[RtSheet](
    7,
    fatigue.keep_exerting,
    "Toughness test",
    endless=_never_tires,
    work_goal="to a test",
    work_due="A test is due",
)
_CLIMATE = Event[RtSheet](
    _EXERTION.rank,  # The schedule lists it after exertion, and so it comes second.
    fatigue.face_the_climate,
    _describe_climate_test,
    routine=lambda context, character: character.state != "awake",
)
_STAYING_AWAKE = Event[RtSheet](
    8,
    fatigue.stay_awake,
    "test to stay awake",
    routine=lambda context, character: context.now - character.slept_at <= WAKING_DAY,
)
_DEHYDRATION = _wasting_event(9, WATER)
_STARVATION = _wasting_event(10, FOOD)
_EXERTION_ENDS = time_is_up(11)


def schedule(context: ReadContext, character: RtSheet) -> list[Due[RtSheet]]:
    """Return the character's upcoming events, each as (time, length of the wait, event)."""
    events: list[Due[RtSheet]] = []
    thirst, hunger = character.thirst, character.hunger
    if character.doses:
        events.append((character.doses[0].ends, character.doses[0].length, _DOSE_ENDS))
    if thirst.without or "water" in context.stores or character.water_ration == "half":
        events += _next_daily_event(context, character, WATER, thirst, _DAY_OF_WATER)
    if hunger.without or "food" in context.stores or character.food_ration == "half":
        events += _next_daily_event(context, character, FOOD, hunger, _DAY_OF_FOOD)
    if character.temporary or character.drained != character.held:
        due_at = character.next_repeat(character.rest.since, HOUR, _HOUR_OF_REST.rank)
        if character.rest.reaches(due_at) and rest.benefit_of_rest(context, character, due_at):
            events.append((due_at, HOUR, _HOUR_OF_REST))
    if character.sleep.reaches(character.resolved_at):
        due_at = character.next_repeat(character.sleep.since, NIGHT, _FULL_SLEEP.rank)
        if character.sleep.since + NIGHT < due_at <= character.sleep.once_until:
            due_at += (1 + (character.sleep.once_until - due_at) // NIGHT) * NIGHT
        if character.sleep.reaches(due_at):
            events.append((due_at, NIGHT, _FULL_SLEEP))
    if character.unconscious_since is not None:
        events.append(_WAKING.next_due(character, character.unconscious_since, HOUR))
    elif character.coma_since is not None and character.has_lodging and not character.wasting_coma:
        events += _next_coma_test(character, character.coma_since)
    infection = character.infection if character.effects else None
    if infection and infection.test_interval and not character.infection_has_spread:
        events.append(_INFECTION.next_due(character, infection.since, infection.test_interval))
    if character.exertion:
        events += exertion_dues(character, character.exertion, _EXERTION, _EXERTION_ENDS)
    if (journey := character.journey) and journey.climate and (at := journey.next_test):
        events.append((at, journey.climate.every, _CLIMATE))
    if character.rest.until is not None and not character.exhausted and character.role != "foe":
        since = character.slept_at + DAY if character.vigil_at is None else character.vigil_at
        every = _STAY_AWAKE_AFTER_FAILURE_EVERY if character.flagging else _STAY_AWAKE_EVERY
        due_at = character.next_repeat(since, every, _STAYING_AWAKE.rank)
        is_first_test = character.vigil_at is None and due_at == since + every
        events.append((due_at, DAY + every if is_first_test else every, _STAYING_AWAKE))
    if thirst.wasting_since is not None:
        events.append(_DEHYDRATION.next_due(character, thirst.wasting_since, _WASTING_EVERY))
    if hunger.wasting_since is not None:
        events.append(_STARVATION.next_due(character, hunger.wasting_since, _WASTING_EVERY))
    return events


def settle(context: RuleContext, character: RtSheet) -> RtSheet:
    """Clear any exertion, spread infection or sleepiness penalty that no longer applies."""
    if character.exertion:
        character = stop_if_resting(context, character)
    if character.infection_has_spread and not character.infection:
        character = replace(character, infection_has_spread=False)
    if character.flagging and (character.resting or character.exhausted):
        character = replace(character, flagging=False)
    return character


def _next_coma_test(character: RtSheet, since: int) -> list[Due[RtSheet]]:
    """Return the next test that does not fall on the march, as a list of at most one (Y8)."""
    first, journey = character.next_repeat(since, _COMA_TEST_EVERY, _WAKING.rank), character.journey
    for at in range(first, first + DAY, _COMA_TEST_EVERY):
        if not (journey and journey.is_marching(at)):
            return [(at, _COMA_TEST_EVERY, _WAKING)]
    return []


def _next_daily_event(
    context: ReadContext,
    character: RtSheet,
    need: Need,
    deprivation: Deprivation,
    event: Event[RtSheet],
) -> list[Due[RtSheet]]:
    """Return the next daily ration or test for this need, as a list of at most one event."""
    is_wasting = deprivation.without and deprivation.wasting_since is not None
    if is_wasting or not needs.daily_need(character, need):
        return []
    since = deprivation.met_at
    if deprivation.without and context.options[DEPRIVATION] == "after-allowance":
        store = context.stores.get(need.store) if needs.gets_supply(character, need) else None
        # There are no tests within the allowance, so skip those days, unless a shortage in the
        # store has yet to be reported.
        if store is None or store.short_at is not None:
            since += max(0, needs.allowance(character, need) - deprivation.missed) * DAY
    return [(character.next_repeat(since, DAY, event.rank), DAY, event)]
