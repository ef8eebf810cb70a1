"""The journal as a list, with a line for each result. It is read from the newest entry back."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, Qt, QTimer, Signal

from tracker.results import is_an_amendment, result_card, short_names, with_short_names
from tracker.rules.model import Entry, fact
from tracker.rules.text import without_control_characters
from tracker.rules.wording import entry_sentence, group_sentence, say
from tracker.store import Journal
from ui.changes import Changed
from ui.models.journal_rows import (
    FIRST_SLICE,
    JournalFilter,
    JournalRows,
    called_test,
    seconds_waited,
)
from ui.models.roster import ROOT, Index
from ui.session import Session

_SLICE = 800
_ENOUGH_ROWS = 60


class JournalLine(NamedTuple):
    time: str
    text: str
    kind: str


class JournalModel(QAbstractListModel):
    """Unfiltered, a move of the clock stands for what it brought, and an attack for its steps.

    The result that is open as a card under the list has no row.
    """

    grew = Signal()
    redated = Signal()
    older_rows_came = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._journal = session.journal
        self._filter = JournalFilter()
        self._rows = JournalRows(Journal(), self._filter)
        self._shown = 0
        """How many of the rows come before the open card."""
        self._card_start: int | None = None
        self._worded: dict[tuple[int, ...], str] = {}
        """The sentence of each row that is worded already, by the places of its entries."""
        self._lines: dict[int, JournalLine] = {}
        self._fight_place = 0
        self._fight_found_in: Journal | None = None
        """The journal that `_fight_place` holds for."""
        self._reading_everything = False
        self._reader = QTimer(self, singleShot=True, interval=0)
        self._reader.timeout.connect(self._read_older)
        session.watch(Changed.JOURNAL, self._follow)
        session.watch(Changed.SETTINGS | Changed.CLOCK | Changed.PEACE, self._redate)

    def _redate(self) -> None:
        self._lines = {}
        self.redated.emit()

    @property
    def reading(self) -> bool:
        return self._reader.isActive()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._shown

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self.text(index.row())
        return self.time(index.row()) if role == Qt.ItemDataRole.AccessibleDescriptionRole else None

    def line(self, row: int) -> JournalLine:
        """Return all that a row shows. Asking for it by role would slow every hit."""
        if (number := self._rows.leads[row]) not in self._lines:
            self._lines[number] = JournalLine(self.time(row), self.text(row), self.entry(row).kind)
        return self._lines[number]

    def time(self, row: int) -> str:
        return self.time_of(self._rows.leads[row])

    def time_of(self, number: int) -> str:
        """Return an entry's round in the present fight, its hour today, or its date and hour."""
        world, at = self._session.world, self._journal[number].elapsed
        if world.fight and at >= world.fight.began and number >= self._fight_start():
            return f"Round {world.fight.round_at(at)}"
        calendar = world.calendar
        hour, date = calendar.hour(at, seconds=False), calendar.date(at)
        return hour if date == calendar.date(world.elapsed) else f"{date} · {hour}"

    def _fight_start(self) -> int:
        """Return the place in the journal at which the present fight begins."""
        journal, fight = self._journal, self._session.world.fight
        if fight and self._fight_found_in is not journal:
            places = range(len(journal))
            end = bisect_right(places, fight.began, key=lambda place: journal[place].elapsed)
            beginnings = (each for each in reversed(places[:end]) if journal[each].topic == "fight")
            self._fight_place, self._fight_found_in = next(beginnings, 0), journal
        return self._fight_place

    def entries(self, row: int) -> list[tuple[int, Entry]]:
        """Return the entries that a row stands for, each with its place in the journal."""
        return [(each, self._journal[each]) for each in self._rows.places(row)]

    def entry(self, row: int) -> Entry:
        return self._journal[self._rows.leads[row]]

    def text(self, row: int) -> str:
        number = self._rows.leads[row]
        if (key := self._rows.places(row)) not in self._worded:
            secret = " (secret)" if self._journal[number].secret else ""
            text = without_control_characters(self._sentence(row)).replace("\n", " ")
            self._worded[key] = text + secret
        return self._worded[key]

    def _sentence(self, row: int) -> str:
        number, entry = self._rows.leads[row], self.entry(row)
        if later := self._rows.later_waits.get(number):
            seconds = sum(seconds_waited(self._journal[each]) for each in (number, *later))
            return say(fact(entry.fact.kind, seconds=seconds))
        names, is_shared = short_names(self._session.world), number in self._rows.alike
        steps = self._rows.routine.get(number, ())
        has_outcome = is_an_amendment(entry) or any(
            entry.topic == "attack" or self._journal[it].kind == "change" for it in steps
        )
        if not (has_outcome or is_shared):
            return entry_sentence(with_short_names(entry, names))
        entries = {at: with_short_names(each, names) for at, each in self.entries(row)}
        if has_outcome and entry.kind == "clock" and self._is_interrupted(entries):
            return entry_sentence(entries[number])
        if has_outcome or called_test(entry) or entry.topic == "initiative":
            return result_card(entries.items()).headline.text.removesuffix(".") + "."
        return group_sentence(list(entries.values()))

    def _is_interrupted(self, places: Collection[int]) -> bool:
        """Return whether an alarm broke into a move, whose own steps then miss how it ended."""
        span = range(min(places), min(max(places) + 2, len(self._journal)))
        return any(at not in places and self._journal[at].kind == "alarm" for at in span)

    def end_at(self, number: int | None) -> None:
        """Leave out the rows from this place in the journal on, since a card shows them."""
        if number != self._card_start:
            self._card_start = number
            self._count_rows()
            self._read_on_if_need_be()

    def _rows_to_show(self) -> int:
        if self._card_start is None or self._filter != JournalFilter():
            return len(self._rows.leads)
        return bisect_left(self._rows.leads, self._card_start)

    def _count_rows(self) -> None:
        if (count := self._rows_to_show()) > self._shown:
            self.beginInsertRows(ROOT, self._shown, count - 1)
            self._shown = count
            self.endInsertRows()
        elif count < self._shown:
            self.beginRemoveRows(ROOT, count, self._shown - 1)
            self._shown = count
            self.endRemoveRows()
        else:
            return
        self.grew.emit()

    def empty_words(self) -> str:
        if self.reading:
            return "Searching…"
        if self._filter != JournalFilter():
            return "No entry matches."
        return "" if len(self._journal) else "Everything that happens is written here."

    def filter_by(self, wanted: JournalFilter) -> None:
        if wanted != self._filter:
            self._filter = wanted
            with self._afresh():
                self._read_the_newest()

    def read_everything(self) -> None:
        self._reading_everything = True
        self._read_on_if_need_be()

    def _follow(self) -> None:
        journal, known, what = self._session.journal, len(self._journal), self._session.change.what
        is_rewritten, self._journal = Changed.PAST in what, journal
        has_grown = not is_rewritten and 0 <= len(journal) - known <= FIRST_SLICE
        if has_grown and self._rows.append(journal):
            self._count_rows()
        elif has_grown:
            with self._afresh():
                if not self._rows.regroup_the_end(journal):
                    self._read_the_newest()
        elif not is_rewritten and self._rows.unread < len(journal) < known:
            worded = () if Changed.ROSTER in what else self._worded.items()
            self._worded = {places: text for places, text in worded if places[-1] < len(journal)}
            with self._afresh():
                self._rows.shorten_to(journal)
        else:
            self._worded = {}
            with self._afresh():
                self._read_the_newest()

    def _read_the_newest(self) -> None:
        self._journal, self._reading_everything = self._session.journal, False
        self._rows = JournalRows(self._journal, self._filter)

    @contextmanager
    def _afresh(self) -> Iterator[None]:
        self.beginResetModel()
        yield
        self._lines = {}
        self._shown = self._rows_to_show()
        self.endResetModel()
        self._read_on_if_need_be()
        self.grew.emit()

    def _read_older(self) -> None:
        rows = self._rows.read_older(_SLICE)
        if shown := len(rows):
            self.beginInsertRows(ROOT, 0, shown - 1)
            self._rows.leads[:0] = rows
            self._shown += shown
            self.endInsertRows()
            self._count_rows()
        self._read_on_if_need_be()
        self.older_rows_came.emit(len(rows))

    def _read_on_if_need_be(self) -> None:
        if self._rows.unread > self._filter.first and (
            self._reading_everything or self._shown < _ENOUGH_ROWS
        ):
            self._reader.start()
        else:
            self._reader.stop()
