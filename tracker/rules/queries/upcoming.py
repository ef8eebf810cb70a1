"""What lies ahead of the whole party."""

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
    """Seconds until each of these who is part way through a night's sleep has finished it."""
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
    """Seconds for each of these, lying down now, to have had a full sleep since `dusk`."""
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
    """The GM's timers, and then the party's events, with the same one for several as one."""
    coming: dict[tuple[int, str], list[str]] = {}
    for character in world.characters:
        for timer in countdowns(world, character):
            coming.setdefault((timer.left, timer.what), []).append(character.name)
    events = [UpcomingEvent(*key, coming[key]) for key in sorted(coming, key=itemgetter(0))[:most]]
    return [*timers_ahead(world), *events]


def timers_ahead(world: World) -> list[UpcomingEvent]:
    soonest_first = sorted(world.timers, key=attrgetter("due"))
    return [UpcomingEvent(each.due - world.elapsed, each.name, [], each) for each in soonest_first]


def same_ahead(before: World, after: World, ids: Container[int]) -> bool:
    """Whether these characters have the same events and draws ahead of them in both."""

    def ahead(world: World) -> list[object]:
        return [
            (countdowns(world, character), [next_draw(character, name) for name in world.stores])
            for character in world.characters
            if character.id in ids
        ]

    return ahead(before) == ahead(after)
