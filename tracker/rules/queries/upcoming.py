"""What lies ahead of the whole party."""

from operator import itemgetter
from typing import NamedTuple

from tracker.rules.model.commands import Ids
from tracker.rules.model.gametime import NIGHT
from tracker.rules.model.world import World
from tracker.rules.queries.summary import countdowns


def night_left(world: World, ids: Ids) -> int:
    """Seconds until each of these who is part way through a night's sleep has finished it."""
    sleepers = (who for who in world.characters if who.id in ids and not who.dead)
    nights = (
        (who.sleep.since - who.own_time(world.elapsed)) % NIGHT
        for who in sleepers
        if who.sleep.until is None
    )
    return max(nights, default=0)


class Coming(NamedTuple):
    left: int
    what: str
    names: list[str]


def up_next(world: World, most: int) -> list[Coming]:
    """The party's coming events in time order, with the same event for several as one."""
    coming: dict[tuple[int, str], list[str]] = {}
    for who in world.characters:
        for timer in countdowns(world, who):
            coming.setdefault((timer.left, timer.what), []).append(who.name)
    return [Coming(*key, coming[key]) for key in sorted(coming, key=itemgetter(0))[:most]]
