"""Says how far an unfinished trip has come (X8)."""

from itertools import chain
from typing import NamedTuple

from tracker.rules.engine import Travel, is_a_trip, seconds_left
from tracker.rules.model import DAY, Ids, Move, World
from tracker.rules.text import ordinal


class UnfinishedTrip(NamedTuple):
    left: int
    day: int
    days: int
    traveller_ids: Ids
    watcher_ids: Ids
    shifts: int
    forager_ids: Ids
    forage_modifier: int

    def __str__(self) -> str:
        return f"{ordinal(self.day)} day of {self.days}"


def unfinished_trip(world: World) -> UnfinishedTrip | None:
    """Return the trip that has halted, awaits a roll or was interrupted, if there is one."""
    steps = next(filter(is_a_trip, (world.agenda, world.interrupted_trip)), ())
    if (part := next((it for it in steps if isinstance(it, Move | Travel)), None)) is None:
        return None
    done, left = part.days_before * DAY, seconds_left(steps, world.elapsed)
    if isinstance(part, Move):
        done += part.end - part.start - seconds_left((part,), world.elapsed)
        watcher_ids, shifts = tuple(chain(*part.shifts)), len(part.shifts)
        forager_ids = part.forager_ids
    else:
        watcher_ids, shifts = part.watch, part.shifts or 0
        forager_ids = part.forage
    days = -(-(done + left) // DAY)
    return UnfinishedTrip(
        left,
        min(days, done // DAY + 1),
        days,
        part.character_ids,
        watcher_ids,
        shifts,
        forager_ids,
        part.forage_modifier,
    )


def on_watch(world: World) -> list[str] | None:
    """Return the names of those who are awake if a trip has halted in camp, or else None."""
    move = world.move if world.halted else None
    if not (move and move.manner in ("travel", "camp") and world.elapsed > move.start):
        return None
    if move.shift_at(world.elapsed - 1) is None:
        return None
    travellers = (
        character
        for character in world.characters
        if character.id in move.character_ids and not character.is_vehicle
    )
    return [
        character.name
        for character in travellers
        if character.is_alert and not character.is_set_aside
    ]
