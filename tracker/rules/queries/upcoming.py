"""This module lists the events and timers that lie ahead of the whole party."""

from collections.abc import Container
from operator import attrgetter, itemgetter
from typing import NamedTuple

from tracker.rules.engine.stores import next_draw
from tracker.rules.model.commands import Ids
from tracker.rules.model.effects import Timer
from tracker.rules.model.gametime import NIGHT, due_in
from tracker.rules.model.options import Options
from tracker.rules.model.world import World
from tracker.rules.queries.summary import countdowns
from tracker.rules.systems import SYSTEMS


def night_left(world: World, ids: Ids) -> int:
    """Return the seconds until all the sleepers among these have finished a night's sleep."""
    wanted = set(ids)
    sleepers = (
        character for character in world.characters if character.id in wanted and not character.dead
    )
    nights = (
        (character.sleep.since - character.own_time(world.elapsed)) % NIGHT
        for character in sleepers
        if character.sleep.until is None
    )
    return max(nights, default=0)


def sleep_owed(world: World, ids: Ids, dusk: int) -> int:
    """Return how many seconds these characters must sleep for a full night since `dusk`."""
    wanted, owed = set(ids), [0]
    for character in world.characters:
        if (
            character.id in wanted
            and not character.dead
            and SYSTEMS[character.system].without_sleep
        ):
            now, sleep = character.own_time(world.elapsed), character.sleep
            ended = now if sleep.until is None else sleep.until
            if sleep.until is not None:
                sleep = sleep.toggled(now, character.longest_break(Options(world.options)))
            if ended - character.sleep.since < NIGHT or ended + character.epoch < dusk:
                owed.append(sleep.since + NIGHT - now)
    return max(owed)


class UpcomingEvent(NamedTuple):
    left: int
    what: str
    names: list[str]
    timer: Timer | None = None

    def __str__(self) -> str:
        return f"{self.what} {due_in(self.left)}"


def up_next(world: World, most: int) -> list[UpcomingEvent]:
    """Return the GM's timers and then the party's events, merging any that characters share."""
    names_by_event: dict[tuple[int, str], list[str]] = {}
    for character in world.characters:
        for countdown in countdowns(world, character):
            names_by_event.setdefault((countdown.left, countdown.what), []).append(character.name)
    events = [
        UpcomingEvent(*key, names_by_event[key])
        for key in sorted(names_by_event, key=itemgetter(0))[:most]
    ]
    return [*timers_ahead(world), *events]


def timers_ahead(world: World) -> list[UpcomingEvent]:
    soonest_first = sorted(world.timers, key=attrgetter("due"))
    return [UpcomingEvent(each.due - world.elapsed, each.name, [], each) for each in soonest_first]


def have_same_upcoming_events(before: World, after: World, ids: Container[int]) -> bool:
    """Return whether these characters have the same coming events and draws in both worlds."""

    def ahead(world: World) -> list[object]:
        return [
            (countdowns(world, character), [next_draw(character, name) for name in world.stores])
            for character in world.characters
            if character.id in ids
        ]

    return ahead(before) == ahead(after)
