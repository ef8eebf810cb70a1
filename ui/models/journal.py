"""The journal as a table. It is read from the newest entry back, a slice at a time."""

from bisect import bisect_right
from collections.abc import Hashable
from itertools import islice
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, Qt, QTimer, Signal

from tracker.rules.model.journal import Entry
from tracker.rules.text.words import join_words, without_control_characters
from tracker.rules.wording.entries import can_be_shared, entry_text, shared_sentence
from tracker.rules.wording.rolls import describe_wild_dice
from tracker.store.past_rolls import PastRoll, earliest_amendable_entry
from ui.changes import Changed
from ui.models.roster import ROOT, Index
from ui.session import Session

_FIRST_SLICE = 300
_SLICE = 800
_ENOUGH_ROWS = 60
_SHORT = 12
_MOST_NAMED = 4


class JournalFilter(NamedTuple):
    character_ids: tuple[int, ...] | None = None
    kind: str = ""
    words: tuple[str, ...] = ()
    first: int = 0
    end: int | None = None
    """With `first`, the places of a chapter."""

    @property
    def sifts(self) -> bool:
        return self.character_ids is not None or bool(self.kind or self.words)

    def takes(self, entry: Entry) -> bool:
        if self.kind not in ("", entry.kind):
            return False
        if self.character_ids is not None and not any(map(entry.is_about, self.character_ids)):
            return False
        text = entry_text(entry).casefold() if self.words else ""
        return all(word in text for word in self.words)


class JournalModel(QAbstractTableModel):
    """Unfiltered, routine entries fold under the move of the clock that brought them.

    The newest move stands open while it is short or awaits a roll, to show the roll just made.
    """

    grew = Signal()
    redated = Signal()
    older_rows_came = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._journal = session.journal
        self._filter = JournalFilter()
        self._rows: list[int] = []
        self._unread = 0
        self._routine: dict[int, list[int]] = {}
        """The routine entries under each move that has been read."""
        self._loose: list[int] = []
        """Routine entries whose move is still unread."""
        self._alike: dict[int, list[int]] = {}
        """The entries that a row stands for besides its own, of the same deed by others."""
        self._open: set[int] = set()
        self._newest_is_open = False
        self._reading_everything = False
        self._reader = QTimer(self, singleShot=True, interval=0)
        self._reader.timeout.connect(self._read_older)
        session.watch(Changed.JOURNAL, self._follow)
        session.watch(Changed.SETTINGS, self._redate)

    def _redate(self) -> None:
        self.redated.emit()

    @property
    def reading(self) -> bool:
        return self._reader.isActive()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 2

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole or not index.isValid():
            return None
        return self.text(index.row()) if index.column() else self.time(index.row())

    def time(self, row: int) -> str:
        return self._session.world.calendar.moment(self.entry(row).elapsed)

    def entry(self, row: int) -> Entry:
        return self._journal[self._rows[row]]

    def rolls(self, row: int) -> list[PastRoll]:
        """Those of a row that can still be changed."""
        number, start = self._rows[row], earliest_amendable_entry(self._session.snapshot)
        numbers = (
            (number, *self._alike.get(number, ())) if start is not None and number >= start else ()
        )
        return [
            PastRoll(each, entry, place)
            for entry in numbers[:_SHORT]
            for place, each in enumerate(self._journal[entry].rolls)
            if each.character_id in self._session.characters
        ]

    def text(self, row: int) -> str:
        number = self._rows[row]
        entry = self._journal[number]
        if others := self._alike.get(number):
            named = [
                self._journal[each].subjects[0].name for each in (number, *others[:_MOST_NAMED])
            ]
            names = join_words(named + [""] * (len(others) + 1 - len(named)), most=_MOST_NAMED)
            text = f"▸ {shared_sentence(entry, names, plural=True)}"
            return without_control_characters(text) + " (secret)" * entry.secret
        wild = describe_wild_dice(each for each in entry.rolls if each.result.wild in (1, 6))
        text = without_control_characters(entry_text(entry)) + wild + " (secret)" * entry.secret
        if not (folded := self._routine.get(number)):
            return text.replace("\n", " ")
        count = sum(1 + len(self._alike.get(each, ())) for each in folded)
        return f"▾ {text}" if number in self._open else f"▸ {text} (+{count:,} routine)"

    def widest_time(self) -> str:
        return self._session.world.calendar.widest_moment(self._session.world.elapsed)

    def empty_words(self) -> str:
        if self.reading:
            return "Searching…"
        return (
            "No entry matches."
            if len(self._journal)
            else "Everything that happens is written here."
        )

    def filter_by(self, wanted: JournalFilter) -> None:
        if wanted != self._filter:
            self._filter = wanted
            self._start_over()

    def read_everything(self) -> None:
        self._reading_everything = True
        self._read_on_if_need_be()

    def toggle(self, row: int) -> None:
        move = self._rows[row]
        if others := self._alike.pop(move, None):
            for folded in self._routine.values():
                if move in folded:
                    folded[:] = sorted((*folded, *others))
            for number in others:
                self._insert(bisect_right(self._rows, number), [number])
        if not (routine := self._routine.get(move)):
            return
        end = bisect_right(self._rows, routine[-1])
        under = sorted(set(self._rows[row + 1 : end]) ^ set(routine))
        self._open ^= {move}
        if end > row + 1:
            self.beginRemoveRows(ROOT, row + 1, end - 1)
            del self._rows[row + 1 : end]
            self.endRemoveRows()
        self._insert(row + 1, under)
        self.dataChanged.emit(self.index(row, 1), self.index(row, 1))

    def _insert(self, row: int, numbers: list[int]) -> None:
        if numbers:
            self.beginInsertRows(ROOT, row, row + len(numbers) - 1)
            self._rows[row:row] = numbers
            self.endInsertRows()

    def _follow(self) -> None:
        if Changed.PAST in self._session.change.what:
            self._start_over()
            return
        journal, known = self._session.journal, len(self._journal)
        self._newest_is_open = bool(self._session.world.pending) or len(journal) - known <= _SHORT
        if not 0 <= len(journal) - known <= _FIRST_SLICE:
            self._start_over()
            return
        new = list(enumerate(journal.since(known), known))
        if not self._filter.sifts and any(entry.kind in ("clock", "routine") for _, entry in new):
            self._start_over()
            return
        self._journal = journal
        taken = [each for each in new if self._filter.takes(each[1]) and self._filter.end is None]
        self._insert(len(self._rows), [number for number, _ in self._merged(taken)])
        if new:
            self.grew.emit()

    def _start_over(self) -> None:
        self.beginResetModel()
        self._journal = self._session.journal
        self._unread = min(
            len(self._journal), len(self._journal) if self._filter.end is None else self._filter.end
        )
        self._routine, self._alike, self._loose, self._open = {}, {}, [], set()
        self._reading_everything = False
        self._rows = self._older_rows(_FIRST_SLICE)
        self.endResetModel()
        self._read_on_if_need_be()
        self.grew.emit()

    def _read_older(self) -> None:
        rows = self._older_rows(_SLICE)
        self._insert(0, rows)
        self._read_on_if_need_be()
        self.older_rows_came.emit(len(rows))

    def _read_on_if_need_be(self) -> None:
        if self._unread > self._filter.first and (
            self._reading_everything or len(self._rows) < _ENOUGH_ROWS
        ):
            self._reader.start()
        else:
            self._reader.stop()

    def _merged(self, entries: list[tuple[int, Entry]]) -> list[tuple[int, Entry]]:
        """Keep one entry of those in which the same thing happens to several in the same second.

        An action with rolls stays a row of its own, so that its rolls can be seen.
        """
        kept: list[tuple[int, Entry]] = []
        firsts: dict[Hashable, tuple[int, set[int]]] = {}
        for number, entry in entries:
            subject = entry.subject if _can_merge(entry) else None
            key = entry.elapsed, entry.kind, entry.secret, entry.event_key
            first, merged_ids = firsts.get(key, (None, set()))
            if subject and first is not None and subject.id not in merged_ids:
                self._alike.setdefault(first, []).append(number)
                merged_ids.add(subject.id)
                continue
            if entry.kind not in ("routine", "change", "alarm"):
                firsts = {}
            if subject:
                firsts[key] = number, {subject.id}
            kept.append((number, entry))
        return kept

    def _older_rows(self, count: int) -> list[int]:
        start = min(self._unread, max(self._filter.first, self._unread - count))
        entries = list(enumerate(islice(self._journal.since(start), self._unread - start), start))
        self._unread = start
        entries = self._merged([each for each in entries if self._filter.takes(each[1])])
        if self._filter.sifts:
            return [number for number, _ in entries]
        rows = []
        for number, entry in reversed(entries):
            stands_open = self._newest_is_open and not self._routine
            if entry.kind == "routine":
                self._loose.append(number)
            elif entry.kind == "clock":
                self._routine[number], self._loose = self._loose[::-1], []
                if stands_open:
                    self._open.add(number)
            if entry.kind != "routine" or stands_open:
                rows.append(number)
        return rows[::-1]


def _can_merge(entry: Entry) -> bool:
    stands_alone = entry.kind == "clock" or entry.topic == "turn"
    return can_be_shared(entry) and not (stands_alone or (entry.kind == "action" and entry.rolls))
