"""Turns the GM's choices for passing time, such as a trip, into orders."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tracker.rules.engine import (
    Abandon,
    Camp,
    Downtime,
    March,
    Recover,
    ResumeTrip,
    SetActivity,
    SetOptions,
    Travel,
    Wait,
    can_forage,
    out_of_play,
)
from tracker.rules.model import DAY, Act, Climate, Edit, Ids, Order, Progress, World
from tracker.rules.queries import (
    after_orders,
    night_left,
    present_servings,
    ration_orders,
    serving_orders,
    summarize,
    unfinished_trip,
)
from tracker.rules.spec import allies
from tracker.rules.systems import SYSTEMS, store_names


class TimeChoices(NamedTuple):
    """How the GM wants some time to pass. Each way reads only the choices that apply to it."""

    way: str
    """One of `wait`, `rest`, `sleep`, `travel`, `downtime` and `resume`.

    A sleep with watches is a camp.
    """
    character_ids: Ids = ()
    """Who takes part. A wait is for all the allies, and a resumed trip keeps its travellers."""
    seconds: int | None = None
    """None makes a rest or a sleep last as long as is needed."""
    rations: Mapping[str, str] = {}
    """The serving that is wanted of each store: `full`, `half` or `none`."""
    shifts: int | None = None
    watcher_ids: Ids | None = None
    """Who keeps the watches. None stands for those who kept them on the unfinished trip."""
    rations_from: int = 1
    """The day of a trip on which its rations begin."""
    camp: int | None = None
    effort: str = ""
    every: int | None = None
    climate: Climate | None = None
    forager_ids: Ids | None = ()
    """None stands for every traveller who can forage."""
    forage_modifier: int = 0
    pauses: bool = False
    rolls_itself: bool = False
    lodging: Mapping[str, str] = {}
    """The travellers' fields that the GM changed, such as whether they have beds."""
    weather: Mapping[str, str] = {}
    """The options that the GM changed, such as the weather."""
    finish_night: bool = False


def time_orders(world: World, choices: TimeChoices) -> list[Order]:
    """Return the orders that make the time pass, with those that change the rations."""
    if choices.way == "travel":
        return _trip_orders(world, choices)
    if choices.way == "wait":
        choices = choices._replace(character_ids=allies(world.characters))
    elif choices.way == "resume" and (trip := unfinished_trip(world)):
        choices = choices._replace(character_ids=able_travellers(world, trip.traveller_ids))
    ids = choices.character_ids
    edits = serving_orders(world, ids, changed_servings(world, ids, choices.rations))
    if choices.way == "downtime":  # Before it, a return to full rations would draw on the stores.
        return [*_clear_jams(world, ids), _move(world, choices), *edits]
    lodging = _preparations(world, choices) if choices.way == "sleep" else []
    return [*lodging, *edits, _move(world, choices)]


def changed_servings(world: World, ids: Ids, wanted: Mapping[str, str]) -> dict[str, str]:
    """Return each wanted serving that some of these characters do not have yet."""
    present = present_servings(world, ids)
    return {store: it for store, it in wanted.items() if it != present.get(store)}


def able_travellers(world: World, character_ids: Ids) -> Ids:
    """Return the ids of those among these characters who are not out of play."""
    wanted = set(character_ids)
    return tuple(it.id for it in world.characters if it.id in wanted and not out_of_play(it))


def rest_until_fresh(world: World, character_ids: Ids) -> Order:
    """Return the order to rest for as long as it helps, or to sleep if only sleep will do."""
    wanted = set(character_ids)
    rests = (summarize(world, each).rest for each in world.characters if each.id in wanted)
    sleep = max((each.sleep_needed for each in rests if each), default=0)
    return SetActivity(character_ids, "sleeping", sleep) if sleep else Recover(character_ids)


def longest_trips(world: World, trip: TimeChoices, progress: Progress) -> dict[str, int]:
    """Return how many days the party can safely travel on each ration."""
    from tracker.forecast import longest_trip  # The window starts without the forecasts.

    def report(done: int, share: float) -> None:
        progress((done + share) / 2)

    travel, longest = _travel(world, trip), {}
    for done, ration in enumerate(("full", "half")):
        edits = _ration_edits(world, travel, ration)
        if edits or not done:
            start = after_orders(world, [*_preparations(world, trip), *edits])
            longest[ration] = longest_trip(start, travel, partial(report, done))
    return longest


def _move(world: World, choices: TimeChoices) -> Order:
    way, ids, seconds = choices.way, choices.character_ids, choices.seconds
    if way == "resume":
        return _resumption(world, choices)
    if way == "sleep" and (choices.shifts or seconds is None):
        return Camp(ids, seconds, _watchers(world, choices), choices.shifts)
    if seconds is None:
        return rest_until_fresh(world, ids)
    moves: dict[str, Order] = {
        "wait": Wait(seconds),
        "rest": SetActivity(ids, "resting", seconds),
        "sleep": SetActivity(ids, "sleeping", seconds),
        "downtime": Downtime(ids, seconds),
    }
    return moves[way]


def _clear_jams(world: World, ids: Ids) -> list[Order]:
    """Return the orders that end the conditions which a turn's work would end, such as a jam."""
    ids_by_condition: dict[str, Ids] = {}
    for each in map(world.character, able_travellers(world, ids)):
        rules = SYSTEMS[each.system].attacks
        for name in filter(each.has_effect, rules.ended_by_a_turn if rules else ()):
            ids_by_condition[name] = (*ids_by_condition.get(name, ()), each.id)
    return [Act("cure", who, (name,)) for name, who in ids_by_condition.items()]


def _resumption(world: World, choices: TimeChoices) -> ResumeTrip:
    """Return the order to resume the trip, naming only what the GM has changed."""
    trip, shifts, order = unfinished_trip(world), choices.shifts or 0, ResumeTrip()
    if not trip:
        return order
    if trip.shifts != shifts or (shifts and choices.watcher_ids is not None):
        order = ResumeTrip(_watchers(world, choices), shifts)
    forager_ids = _foragers(world, choices)
    if set(forager_ids) != set(trip.forager_ids):
        order = replace(order, forage=forager_ids, stops_foraging=not forager_ids)
    if forager_ids and choices.forage_modifier != trip.forage_modifier:
        order = replace(order, forage_modifier=choices.forage_modifier)
    return order


def _foragers(world: World, trip: TimeChoices) -> Ids:
    if trip.forager_ids is not None:
        return trip.forager_ids
    going = set(trip.character_ids)
    return tuple(it.id for it in world.characters if it.id in going and can_forage(it))


def _watchers(world: World, choices: TimeChoices) -> Ids:
    """Return the ids of the chosen watchers who take part, and are awake and not vehicles."""
    if not choices.shifts:
        return ()
    if (chosen := choices.watcher_ids) is None:
        chosen = trip.watcher_ids if (trip := unfinished_trip(world)) else ()
    wanted = set(able_travellers(world, chosen)).intersection(choices.character_ids)
    candidates = (each for each in world.characters if each.id in wanted)
    return tuple(each.id for each in candidates if each.state == "awake" and not each.is_vehicle)


def _travel(world: World, trip: TimeChoices) -> Travel:
    """Return the whole trip as one order."""
    return Travel(
        trip.character_ids,
        trip.seconds or 0,
        camp=trip.camp,
        watch=_watchers(world, trip),
        shifts=trip.shifts,
        effort=trip.effort,
        every=trip.every,
        forage=_foragers(world, trip),
        forage_modifier=trip.forage_modifier,
        rolls_itself=trip.rolls_itself,
        pauses=trip.pauses,
        climate=trip.climate,
    )


def _trip_orders(world: World, trip: TimeChoices) -> list[Order]:
    """Split a trip where its rations change. Any hours beyond its whole days become a march."""
    travel = _travel(world, trip)
    rations = changed_servings(world, trip.character_ids, trip.rations)
    days, hours = divmod(travel.seconds, DAY)
    orders: list[Order] = [Abandon()] if days and unfinished_trip(world) else []
    orders += _preparations(world, trip)
    if trip.finish_night and (night := night_left(world, travel.character_ids)):
        orders.append(SetActivity(travel.character_ids, "sleeping", night))
    early_days = min(days, trip.rations_from - 1) if rations else days
    orders += [replace(travel, seconds=early_days * DAY)] if early_days else []
    if rations and (early_days < days or not early_days):
        orders += serving_orders(world, travel.character_ids, rations)
        rest = replace(travel, seconds=(days - early_days) * DAY, days_before=early_days)
        orders += [rest] if days else []
    if hours:
        going = travel.effort, travel.every, travel.climate
        orders.append(March(travel.character_ids, hours, *going, ends_a_trip=days > 0))
    return orders


def _preparations(world: World, trip: TimeChoices) -> list[Order]:
    """Return the orders that apply the GM's choices of lodging and weather."""
    systems_with_camps = {
        key for key, each in SYSTEMS.items() if any(field.camp for field in each.fields)
    }
    traveller_ids = set(trip.character_ids)
    camper_ids = tuple(
        it.id
        for it in world.characters
        if it.id in traveller_ids and it.system in systems_with_camps
    )
    return [
        *([Edit(camper_ids, dict(trip.lodging))] if trip.lodging and camper_ids else []),
        *([SetOptions(dict(trip.weather))] if trip.weather else []),
    ]


def _ration_edits(world: World, travel: Travel, ration: str) -> list[Edit]:
    return ration_orders(world, travel.character_ids, dict.fromkeys(store_names(), ration))
