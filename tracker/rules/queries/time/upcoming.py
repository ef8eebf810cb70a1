"""Lists the events and timers that lie ahead of the whole party."""

from collections.abc import Container, Iterable, Iterator, Mapping
from operator import attrgetter
from typing import NamedTuple

from tracker.rules.model import HOUR, NIGHT, Entry, Ids, Timer, World, due_in
from tracker.rules.queries.party.summary import countdowns
from tracker.rules.queries.supplies.counters import dwindling_counters
from tracker.rules.spec import members_by_encounter
from tracker.rules.text import capitalized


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


_PLURALS = {"has": "have"} | {
    f"{each}s": each for each in ("collapse", "come", "lose", "regain", "wake")
}
"""The verbs with which an event's words may begin."""


class UpcomingEvent(NamedTuple):
    """Something that is due for some characters, a timer of the GM's, or the end of a counter."""

    left: int
    what: str
    characters: tuple[tuple[int, str], ...] = ()
    """The id and the name of each character whom it happens to."""
    danger: str = ""
    routine: bool = False
    timer: Timer | None = None

    @property
    def text(self) -> str:
        """What happens and to whom, without the time."""
        return self.text_with({})

    def text_with(self, short_forms: Mapping[str, str]) -> str:
        """Return the text, with the short form of a name in its place."""
        if not self.characters:
            return self.what + (" (secret)" if self.timer and self.timer.secret else "")
        name, others = self.characters[0][1], len(self.characters) - 1
        first = short_forms.get(name, name)
        names = f"{first} and {others} more" if others else first
        if self.danger == "dies":
            return f"{names} {'die' if others else 'dies'}"
        verb, space, rest = self.what.partition(" ")
        what = _PLURALS.get(verb, verb) + space + rest if others else self.what
        return f"{names} {self.danger}: {what}" if self.danger else f"{names}: {what}"

    def __str__(self) -> str:
        return f"{self.text} {due_in(self.left)}"


def coming_up(world: World, most: int) -> list[UpcomingEvent]:
    """Return what lies ahead, in order of time. `most` limits the characters' harmless events."""
    shared: dict[tuple[int, str, str, bool], list[tuple[int, str]]] = {}
    for character in world.characters:
        is_fallen_foe = character.role == "foe" and character.state != "awake"
        for each in () if is_fallen_foe else countdowns(world, character):
            if each.is_relevant:
                danger = each.danger if character.role != "foe" else ""
                key = each.left, each.what, danger, each.routine
                shared.setdefault(key, []).append((character.id, character.name))
    events = [
        UpcomingEvent(left, what, tuple(characters), danger, routine)
        for (left, what, danger, routine), characters in shared.items()
    ]
    if world.fight:
        events += (each for each in timers_ahead(world) if each.left <= HOUR)
    else:
        events += (*timers_ahead(world), *_counters_running_out(world))
    # The GM's own timers are never cut off, because this list is where they are changed.
    chosen = most_pressing((each for each in events if each.characters), most)
    return _by_time((*chosen, *(each for each in events if not each.characters)))


def most_pressing(events: Iterable[UpcomingEvent], most: int) -> list[UpcomingEvent]:
    """Return all that could kill, and the soonest of the rest while there is room, by time.

    Routine events are the first to be left out.
    """
    ranked = sorted(events, key=lambda each: (not each.danger, each.routine, each.left))
    return _by_time(each for place, each in enumerate(ranked) if each.danger or place < most)


def _by_time(events: Iterable[UpcomingEvent]) -> list[UpcomingEvent]:
    return sorted(events, key=lambda each: (each.left, not each.danger))


def _counters_running_out(world: World) -> Iterator[UpcomingEvent]:
    for title, counter, at in dwindling_counters(world):
        yield UpcomingEvent(
            max(0, at - world.elapsed), f"{capitalized(title)} runs out ({counter.value:,} left)"
        )


def timers_ahead(world: World) -> list[UpcomingEvent]:
    soonest_first = sorted(world.timers, key=attrgetter("due"))
    return [
        UpcomingEvent(each.due - world.elapsed, each.name, timer=each) for each in soonest_first
    ]


def have_same_upcoming_events(before: World, after: World, ids: Container[int]) -> bool:
    """Return whether these characters have the same coming events in both worlds."""

    def ahead(world: World) -> list[object]:
        return [
            (
                character.state,
                character.role,
                [each for each in character.counters if each.daily],
                countdowns(world, character),
            )
            for character in world.characters
            if character.id in ids
        ]

    return ahead(before) == ahead(after)


def encounters_due(world: World, entries: Iterable[Entry]) -> list[str]:
    """Return the encounters whose timers rang in these entries, and that have yet to begin."""
    rung = [each.fact.values.get("begins") for each in entries if each.fact.kind == "timer-rings"]
    if not any(rung):
        return []
    return [each for each in members_by_encounter(world.characters) if each in rung]
