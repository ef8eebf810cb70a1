"""Finds the notes that the GM should see at a roll, a turn or a hit (G6)."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tracker.rules.engine import Transaction, squad_mates
from tracker.rules.model import Character, Entry, Purpose, Roll, World
from tracker.rules.spec import ADJUSTABLE, BEING_HIT, ReadContext

_Moments = Iterator[tuple[int, frozenset[str]]]
"""Each character's id, with some moments that have come for them."""


class DueNote(NamedTuple):
    name: str
    note: str
    holders: tuple[Character, ...]


def reminders_of_rolls(world: World, rolls: Iterable[Roll]) -> list[DueNote]:
    return _reminders(world, (each for roll in rolls for each in _of_a_roll(world, roll)))


def reminders_of_entries(world: World, entries: Iterable[Entry]) -> list[DueNote]:
    """Return each reminder once, however many characters or rolls it came up for."""
    if not any(each.abilities or each.effects for each in world.characters):
        return []
    return _reminders(world, (each for entry in entries for each in _of_an_entry(world, entry)))


def _of_an_entry(world: World, entry: Entry) -> _Moments:
    for record in entry.rolls:
        yield from _of_a_roll(world, record.roll) if record.was_made else ()
    if entry.fact.kind == "initiative":  # One roll may stand for a whole squad or side.
        yield from ((each.id, frozenset(("initiative",))) for each in entry.subjects)
    if (subject := entry.subject) is None:
        return
    if entry.fact.values.get("harm"):
        yield subject.id, frozenset(("hurt",))
    if entry.fact.values.get("critical") and not _is_a_dead_npc(world, subject.id):
        yield subject.id, frozenset(("critical",))
    if entry.topic == "turn" and world.fight and world.fight.turn:
        squad = squad_mates(Transaction(world), world.fight.turn)
        alive = (key for key in squad if not world.character(key).dead)
        yield from ((key, frozenset(("turn",))) for key in alive if subject.id in squad)


def _is_a_dead_npc(world: World, key: int) -> bool:
    return any(it.id == key and it.dead and it.role != "pc" for it in world.characters)


def _of_a_roll(world: World, roll: Roll) -> _Moments:
    is_a_test = roll.purpose in (*ADJUSTABLE, Purpose.INITIATIVE)
    targets = roll.reason.values.get("targets")
    for each in world.characters:
        if each.id == roll.character_id:
            traits = each.counts_as(roll.trait) if is_a_test else ()
            yield each.id, frozenset((*roll.occasion.moments, *traits))
        elif isinstance(targets, tuple) and each.name in targets:
            yield each.id, frozenset((BEING_HIT,))


def _reminders(world: World, moments: _Moments) -> list[DueNote]:
    context, present = ReadContext(world), {each.id: each for each in world.characters}
    holders: dict[tuple[str, str], dict[int, Character]] = {}
    for key, names in dict.fromkeys(moments):
        for each in context.influences(present[key]).reminders(names) if key in present else ():
            holders.setdefault((each.title, each.note), {})[key] = present[key]
    return [DueNote(*told, tuple(each.values())) for told, each in holders.items()]
