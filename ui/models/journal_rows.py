"""Groups the journal's entries into rows. A row is known by the place of its first entry."""

from collections.abc import Hashable
from itertools import islice
from typing import NamedTuple

from tracker.results import is_an_amendment
from tracker.rules.model import Entry
from tracker.rules.wording import can_be_shared, entry_text
from tracker.store import Journal

FIRST_SLICE = 300
_MOST_ENTRIES = 400
_MEALS = ("rt.eats", "rt.drinks")
"""These alternate when a party is fed, and their order does not matter."""


class JournalFilter(NamedTuple):
    character_ids: tuple[int, ...] | None = None
    kind: str = ""
    words: tuple[str, ...] = ()
    first: int = 0
    end: int | None = None
    """Together with `first`, the places in the journal that a chapter covers."""

    @property
    def sifts(self) -> bool:
        return self.character_ids is not None or bool(self.kind or self.words)

    def takes(self, entry: Entry) -> bool:
        if self.kind not in ("", entry.kind) or entry.topic == "turn":
            return False
        if self.character_ids is not None and not any(map(entry.is_about, self.character_ids)):
            return False
        text = entry_text(entry).casefold() if self.words else ""
        return all(word in text for word in self.words)


class JournalRows:
    """The newest entries are read at once, and older ones when they are asked for."""

    def __init__(self, journal: Journal, wanted: JournalFilter) -> None:
        self._journal, self._filter = journal, wanted
        self.unread = len(journal) if wanted.end is None else min(len(journal), wanted.end)
        self.routine: dict[int, list[int]] = {}
        """The routine entries under each move that has been read."""
        self._loose: list[int] = []
        """Routine entries whose move is still unread."""
        self._loose_details: list[int] = []
        """The details of attacks whose announcement is still unread."""
        self.alike: dict[int, list[int]] = {}
        """The entries in which the same thing happens to others, and which a row stands for."""
        self.later_waits: dict[int, list[int]] = {}
        """The waits that directly follow a row's own wait, and are shown as one with it."""
        self.leads = self.read_older(FIRST_SLICE)

    def places(self, row: int) -> tuple[int, ...]:
        number = self.leads[row]
        leads = (number, *self.later_waits.get(number, ()), *self.routine.get(number, ()))
        others = sorted(it for each in leads for it in (each, *self.alike.get(each, ())))[1:]
        return number, *others[-_MOST_ENTRIES:]

    def read_older(self, count: int) -> list[int]:
        """Read this many more entries, and return the rows that belong before the others."""
        end, self.unread = (
            self.unread,
            min(self.unread, max(self._filter.first, self.unread - count)),
        )
        return self._grouped(self.unread, end)

    def shorten_to(self, journal: Journal) -> None:
        """Follow an undo. Later entries never decide how earlier ones are grouped."""
        self._journal = journal
        self._drop_from(len(journal))

    def append(self, journal: Journal) -> bool:
        """Add rows for the new entries. If any may fold into another, return False instead."""
        known = len(self._journal)
        new = list(enumerate(journal.since(known), known))
        kinds = {entry.kind for _, entry in new if entry.topic != "turn"}
        folds = kinds & {"clock", "routine", "change"} or any(
            it.in_attack or called_test(it) or it.topic == "initiative" or _repeats(journal, at, it)
            for at, it in new
        )
        if folds and not self._filter.sifts:
            return False
        self._journal = journal
        taken = [each for each in new if self._filter.takes(each[1]) and self._filter.end is None]
        self.leads += [number for number, _ in self._merged(taken)]
        return True

    def regroup_the_end(self, journal: Journal) -> bool:
        """Read on from the last action. Return False if all must be read again instead."""
        actions = (it for it in reversed(self.leads) if _begins_anew(journal[it]))
        start = next(actions, None)
        if start is None or len(journal) - start > FIRST_SLICE or self._filter.end is not None:
            return False
        self._journal = journal
        self._drop_from(start)
        older, self._loose, self._loose_details = (self._loose, self._loose_details), [], []
        self.leads += self._grouped(start, len(journal))
        is_whole = not (self._loose or self._loose_details)
        self._loose, self._loose_details = older
        return is_whole

    def _drop_from(self, end: int) -> None:
        def kept(places: list[int]) -> list[int]:
            return [each for each in places if each < end]

        self.leads, self._loose = kept(self.leads), kept(self._loose)
        self._loose_details = kept(self._loose_details)
        self.routine, self.alike, self.later_waits = (
            {lead: left for lead, places in each.items() if (left := kept(places))}
            for each in (self.routine, self.alike, self.later_waits)
        )

    def _merged(self, entries: list[tuple[int, Entry]]) -> list[tuple[int, Entry]]:
        """Keep one entry of those in which the same thing happens to several in the same second.

        A group's test is one row too, however each one did, and so is initiative.
        """
        kept: list[tuple[int, Entry]] = []
        firsts: dict[Hashable, tuple[int, set[int]]] = {}
        for number, entry in entries:
            if kept and entry.topic == kept[-1][1].topic == "initiative":
                self.alike.setdefault(kept[-1][0], []).append(number)
                continue
            subject = entry.subject if _can_merge(entry) else None
            key = entry.elapsed, entry.kind, entry.secret, called_test(entry) or entry.event_key
            first, merged_ids = firsts.get(key, (None, set()))
            if subject and first is not None and subject.id not in merged_ids:
                self.alike.setdefault(first, []).append(number)
                merged_ids.add(subject.id)
                continue
            if _begins_anew(entry):
                firsts = {}
            if subject:
                firsts[key] = number, {subject.id}
            kept.append((number, entry))
        return kept

    def _with_waits_joined(self, entries: list[tuple[int, Entry]]) -> list[tuple[int, Entry]]:
        """Keep only the first of several waits that have nothing between them."""
        kept: list[tuple[int, Entry]] = []
        for number, entry in entries:
            if kept and seconds_waited(entry) and seconds_waited(kept[-1][1]):
                self.later_waits.setdefault(kept[-1][0], []).append(number)
            else:
                kept.append((number, entry))
        return kept

    def _grouped(self, start: int, end: int) -> list[int]:
        entries = list(enumerate(islice(self._journal.since(start), end - start), start))
        if not self._filter.sifts:
            entries = [each for each in entries if not _repeats(self._journal, *each)]
        entries = self._merged([each for each in entries if self._filter.takes(each[1])])
        if self._filter.sifts:
            return [number for number, _ in entries]
        entries = self._with_waits_joined(entries)
        rows: list[int] = []
        for number, entry in reversed(entries):
            if entry.in_attack:
                self._loose_details.append(number)
                continue
            if entry.topic == "attack":
                self.routine[number], self._loose_details = self._loose_details[::-1], []
            elif entry.kind == "routine":
                self._loose.append(number)
            elif entry.kind == "clock":
                while rows and entry.subjects and self._journal[rows[-1]].kind == "change":
                    self._loose.append(rows.pop())
                self.routine[number], self._loose = sorted(self._loose), []
            if entry.kind != "routine":
                rows.append(number)
        return rows[::-1]


def _repeats(journal: Journal, number: int, entry: Entry) -> bool:
    """Return whether another line says the same, such as the alarm that halted the clock."""
    if entry.fact.values.get("name") != "force-point":
        return entry.fact.kind in ("clock-halts", "clock-goes-on")
    if entry.fact.kind == "condition-gained":
        return journal[number - 1].fact.kind == "d6.force-point"
    return entry.fact.kind == "condition-ends" and entry.kind != "action"


def _begins_anew(entry: Entry) -> bool:
    """Return whether no later entry can be merged with one that came before this one."""
    if is_an_amendment(entry):  # It stands beside the changed roll, which may be one of a group's.
        return False
    return entry.kind not in ("routine", "change", "alarm") and entry.fact.kind not in _MEALS


def _can_merge(entry: Entry) -> bool:
    stands_alone = entry.kind == "clock" or entry.in_attack or entry.topic == "attack"
    return can_be_shared(entry) and not stands_alone


def called_test(entry: Entry) -> tuple[str, str] | None:
    """Return the reason and the trait of the test that the GM called for, if the entry has one."""
    tests = (each.roll for each in entry.rolls if each.passed is not None)
    roll = next(tests, None) if entry.kind == "action" and "harm" not in entry.fact.values else None
    return (roll.reason.kind, roll.trait) if roll else None


def seconds_waited(entry: Entry) -> int:
    """Return the length of a wait that ran to its end, or 0 for any other entry."""
    if entry.fact.kind != "clock-moves" or entry.fact.values.get("unfinished"):
        return 0
    seconds = entry.fact.values.get("seconds")
    return seconds if isinstance(seconds, int) else 0
