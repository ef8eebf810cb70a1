"""This module turns the GM's choices for a trip into orders, and resumes a stopped trip."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tracker.forecast.endurance import longest_trip
from tracker.rules.engine.eligibility import out_of_play
from tracker.rules.model.commands import (
    Act,
    AgendaStep,
    Edit,
    Ids,
    Move,
    Order,
    Recover,
    SetActivity,
    SetOptions,
    Travel,
)
from tracker.rules.model.gametime import DAY, write_time
from tracker.rules.model.progress import Progress
from tracker.rules.model.world import World
from tracker.rules.queries.summary import summarize
from tracker.rules.queries.trips import (
    after_orders,
    present_servings,
    ration_orders,
    serving_orders,
)
from tracker.rules.queries.upcoming import night_left, sleep_owed
from tracker.rules.spec.exertion import EVERY, LASTS
from tracker.rules.systems import SYSTEMS, store_names


class TripChoices(NamedTuple):
    travel: Travel
    """The order to travel. Any hours beyond its whole days become a march."""
    rations: Mapping[str, str] = {}
    """The new serving of each store whose serving changes: `full`, `half` or `none`."""
    rations_from: int = 1
    """The day on which those rations begin."""
    lodging: Mapping[str, str] = {}
    """The travellers' fields that the GM changed for the trip, such as whether they have beds."""
    weather: Mapping[str, str] = {}
    """The options that the GM changed for the trip."""
    finish_night: bool = False


def able_travellers(world: World, character_ids: Ids) -> Ids:
    """Return the ids of those among these characters who are not out of play."""
    wanted = set(character_ids)
    return tuple(it.id for it in world.characters if it.id in wanted and not out_of_play(it))


def able_watchers(world: World, watcher_ids: Ids, traveller_ids: Ids) -> Ids:
    """Return the ids of the chosen watchers who are travelling, awake and not vehicles."""
    wanted = set(able_travellers(world, watcher_ids)).intersection(traveller_ids)
    candidates = (each for each in world.characters if each.id in wanted)
    return tuple(each.id for each in candidates if each.state == "awake" and not each.is_vehicle)


def trip_orders(world: World, trip: TripChoices) -> list[Order]:
    travel = trip.travel
    days, hours = divmod(travel.seconds, DAY)
    orders = _preparations(world, trip)
    if trip.finish_night and (night := rest_of_the_night(world, travel.character_ids)):
        orders.append(SetActivity(travel.character_ids, "sleeping", night))
    days_before_change = min(days, trip.rations_from - 1) if trip.rations else days
    orders += [replace(travel, seconds=days_before_change * DAY)] if days_before_change else []
    if trip.rations and (days_before_change < days or not days_before_change):
        orders += serving_orders(world, travel.character_ids, trip.rations)
        orders += [replace(travel, seconds=(days - days_before_change) * DAY)] if days else []
    return orders + (_march_orders(world, travel, hours) if hours else [])


def rest_until_fresh(world: World, character_ids: Ids) -> Order:
    """Return the order to rest for as long as it helps, or to sleep if only sleep will do."""
    wanted = set(character_ids)
    rests = (summarize(world, each).rest for each in world.characters if each.id in wanted)
    sleep = max((each.sleep_needed for each in rests if each), default=0)
    return SetActivity(character_ids, "sleeping", sleep) if sleep else Recover(character_ids)


def rest_of_the_night(world: World, character_ids: Ids) -> int:
    """Return the seconds of sleep that these characters would lose by setting out now."""
    move, _ = _unfinished_move(world)
    if move and move.shift_at(world.elapsed) is not None:
        dawn = (move.start - world.elapsed) % DAY
        return max(dawn, sleep_owed(world, character_ids, world.elapsed + dawn - move.camp))
    return night_left(world, character_ids)


def unfinished_trip(world: World) -> TripChoices | None:
    """Return what is left of a trip that has halted or was stopped, with any change of rations."""
    move, later = _unfinished_move(world)
    if move is None:
        return None
    days_before_change = (move.end - world.elapsed) // DAY
    days = max(
        1,
        days_before_change + sum(step.seconds for step in later if isinstance(step, Travel)) // DAY,
    )
    edits = [step for step in later if isinstance(step, Edit)]
    present = {each.id for each in world.characters}
    edits = [each for each in edits if present.intersection(each.character_ids)]
    rations = present_servings(after_orders(world, edits), move.character_ids) if edits else {}
    return TripChoices(Travel(move.character_ids, days * DAY), rations, days_before_change + 1)


def longest_trips(world: World, trip: TripChoices, progress: Progress) -> dict[str, int]:
    """Return how many days the party can safely travel on each ration."""

    def report(done: int, share: float) -> None:
        progress((done + share) / 2)

    longest = {}
    for done, ration in enumerate(("full", "half")):
        edits = _ration_edits(world, trip.travel, ration)
        if edits or not done:
            start = after_orders(world, [*_preparations(world, trip), *edits])
            longest[ration] = longest_trip(start, trip.travel, partial(report, done))
    return longest


def _unfinished_move(world: World) -> tuple[Move | None, tuple[AgendaStep, ...]]:
    """Return the trip that is under way or was stopped, and the orders that were to follow it."""
    for agenda in (world.agenda, world.interrupted_trip):
        move = agenda[0] if agenda else None
        if isinstance(move, Move) and move.manner == "travel" and world.elapsed < move.end:
            return move, agenda[1:]
    return None, ()


def _preparations(world: World, trip: TripChoices) -> list[Order]:
    """Return the orders that apply the GM's choices of lodging and weather."""
    systems_with_camps = {
        key for key, each in SYSTEMS.items() if any(field.camp for field in each.fields)
    }
    traveller_ids = set(trip.travel.character_ids)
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


def _march_orders(world: World, travel: Travel, seconds: int) -> list[Order]:
    """Return the orders for some hours on the way, with the trip's effort and no camp."""
    march = SetActivity(travel.character_ids, "active", seconds)
    if not travel.every:
        return [march]
    traveller_ids = set(travel.character_ids)
    systems = (SYSTEMS[each.system] for each in world.characters if each.id in traveller_ids)
    verbs = dict.fromkeys(each.exertion.action.verb for each in systems if each.exertion)
    times = {EVERY.name: write_time(travel.every), LASTS.name: write_time(seconds)}
    return [*(Act(verb, travel.character_ids, (travel.effort,), times) for verb in verbs), march]
