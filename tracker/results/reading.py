"""Reads an order's entries: what kind of result they are, and the lines and rolls in them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from tracker.amending import PastRoll, rolls_of_entry
from tracker.results.card import CardCell, CardKind
from tracker.results.names import short_names, with_short_names
from tracker.rules.model import Entry, Fact, RollRecord, Subject, fact
from tracker.rules.systems import SYSTEMS
from tracker.rules.wording import describe_with_dice, is_a_plain_test, say
from tracker.store import Snapshot
from tracker.views.happenings import FAINTS

RECENT_ENTRIES = 60


class OrderEntries:
    def __init__(self, entries: Mapping[int, Entry], snapshot: Snapshot | None) -> None:
        names = short_names(snapshot.world) if snapshot else {}
        self.entries = {at: with_short_names(each, names) for at, each in entries.items()}
        self.snapshot, self.tests = snapshot, group_test(self.entries.values())
        self.changeable: dict[int, list[PastRoll]] = {
            at: rolls_of_entry(snapshot, at) if snapshot else [] for at in entries
        }

    @cached_property
    def kind(self) -> CardKind:
        entries = list(self.entries.values())
        if entries[0].topic == "attack":
            return "attack"
        if len(entries) == 1 and is_an_amendment(entries[0]):
            return "amendment"
        if self.tests:
            return "test"
        if any(each.topic == "trip" for each in entries):
            return "trip"
        if entries[-1].elapsed > entries[0].elapsed or any(map(is_a_move, entries)):
            return "time"
        return "hit" if any(map(is_harm, entries)) else "plain"

    @property
    def seconds(self) -> int:
        """How much time passed. A move that ran its course may have ended after its last entry."""
        ends = [each.elapsed for each in self.entries.values()]
        for move in filter(is_a_move, self.entries.values()):
            length = move.fact.values.get("seconds")
            if isinstance(length, int) and not move.fact.values.get("unfinished"):
                ends.append(move.elapsed + length)
            elif isinstance(length, int) and self.snapshot:
                journal, after = self.snapshot.journal, max(self.entries) + 1
                reached = journal[after] if after < len(journal) else self.snapshot.world
                ends.append(min(move.elapsed + length, reached.elapsed))
        return max(ends) - min(ends)

    @property
    def recent(self) -> dict[int, Entry]:
        return dict(list(self.entries.items())[-RECENT_ENTRIES:])

    def roll_cell(self, at: int, place: int) -> CardCell:
        record = self.entries[at].rolls[place]
        roll = next((each for each in self.changeable[at] if each.place == place), None)
        needed = "" if record.roll.target is None else str(record.roll.target)
        return CardCell(str(record.total), False, describe_with_dice(record), roll, needed)

    def roll_cells(self, places: Iterable[int]) -> tuple[CardCell, ...]:
        """Return a cell for each roll that was made in the entries at these places."""
        return tuple(
            self.roll_cell(at, place)
            for at in places
            for place, record in enumerate(self.entries[at].rolls)
            if record.was_made
        )


def is_harm(entry: Entry) -> bool:
    """Return whether the entry tells of a hit or of someone's fall."""
    return "harm" in entry.fact.values or is_a_fall(entry)


def is_an_amendment(entry: Entry) -> bool:
    return entry.fact.kind in ("amends", "spends-point")


def is_a_fall(entry: Entry) -> bool:
    return entry.topic == "death" or entry.fact.kind in (*FAINTS, "goes-down", "is-dying")


def is_a_move(entry: Entry) -> bool:
    """Return whether the entry announces that time is to pass, other than by a fight's rounds."""
    return entry.kind == "clock" and bool(entry.subjects or "seconds" in entry.fact.values)


def group_test(entries: Collection[Entry]) -> dict[Subject, RollRecord]:
    """Return each one's roll in the test that the most characters took, if several took one.

    The tests that Winded rolls by itself while the clock moves are no group's test.
    """
    if len({each.elapsed for each in entries}) != 1 or next(iter(entries)).kind == "clock":
        return {}
    results: dict[tuple[str, str], dict[Subject, RollRecord]] = defaultdict(dict)
    for entry in entries:
        for each in entry.rolls:
            if entry.subject and each.passed is not None and each.character_id == entry.subject.id:
                results[each.roll.reason.kind, each.roll.trait].setdefault(entry.subject, each)
    most = max(results.values(), key=len, default={})
    return most if len(most) > 1 else {}


def name_of_test(tests: Mapping[Subject, RollRecord]) -> str:
    roll = next(iter(tests.values())).roll
    if roll.reason.kind == "effect-test":
        return say(fact("result.effect-test", name=roll.reason.values["name"]))
    if not is_a_plain_test(roll):
        return say(roll.reason)
    traits = SYSTEMS[roll.reason.kind.partition(".")[0]].traits
    trait, against = traits.label(roll.trait) if traits else roll.trait, roll.occasion.against
    return say(fact("result.test", reason=roll.reason, trait=trait, against=against))


def items_of(told: Fact, name: str) -> tuple[str | Fact, ...]:
    return value if isinstance(value := told.values.get(name), tuple) else ()
