"""The roster as a table: sorted and filtered here, and described only for rows in sight."""

import re
from collections.abc import Callable
from enum import IntEnum
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from tracker.rules.model.commands import Ids
from tracker.rules.queries.summary import CharacterSummary
from tracker.rules.spec.status import Gauge
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.words import format_number
from ui.changes import Change, Changed
from ui.kit.gauge import gauge_words
from ui.kit.markup import tooltip
from ui.session import Session

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class RosterColumn(IntEnum):
    NAME = 0
    FATIGUE = 1
    HARM = 2
    STATE = 3
    PENALTY = 4
    ACTIVITY = 5


_HEADINGS = ("Name", "Fatigue", "Harm", "State", "Penalty", "Next")


def gauge_in(shown: CharacterSummary, column: int) -> Gauge | None:
    wanted = {RosterColumn.FATIGUE.value: True, RosterColumn.HARM.value: False}.get(column)
    return next((each for each in shown.status.gauges if each.of_fatigue is wanted), None)


def _name_order(shown: CharacterSummary) -> list[tuple[str, int]]:
    """Porter 2 comes before Porter 10."""
    parts = re.findall(r"(\D*)(\d{0,9})", shown.character.name.casefold())
    return [(letters, int(digits or 0)) for letters, digits in parts]


def _weariness(shown: CharacterSummary) -> tuple[float, float]:
    fatigue, health = SYSTEMS[shown.character.system].vitals(shown.character)
    return -fatigue, health


_SORT_KEYS: tuple[Callable[[CharacterSummary], Any], ...] = (
    _name_order,
    _weariness,
    lambda shown: _weariness(shown)[::-1],
    lambda shown: (not shown.down, -len(shown.status.conditions), _weariness(shown)),
    lambda shown: (list(SYSTEMS).index(shown.character.system), shown.status.penalty),
    lambda shown: shown.timer.left if shown.timer else float("inf"),
)


class RosterModel(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._sorting: tuple[int, bool] | None = None
        self._words: list[str] = []
        self.ids: list[int] = []
        self.pinned: set[int] = set()
        """Shown whatever the filter says."""

    @property
    def in_turn_order(self) -> bool:
        return self._session.world.fight is not None and self._sorting is None

    def summary(self, row: int) -> CharacterSummary:
        return self._session.summary(self.ids[row])

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(RosterColumn)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return _HEADINGS[section]
        return None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if (
            role not in (_Role.DisplayRole, _Role.AccessibleTextRole, _Role.ToolTipRole)
            or not index.isValid()
        ):
            return None
        shown = self.summary(index.row())
        status = shown.status
        gauge = gauge_in(shown, index.column())
        measure = (
            (
                gauge_words(gauge),
                f"{format_number(gauge.left)} to spare. In the selected row, click to set it.",
            )
            if gauge
            else ("",)
        )
        text, *details = (
            (shown.character.name, shown.about),
            measure,
            measure,
            (
                shown.state_words,
                *(": ".join(fact) for fact in (*status.counts, *status.consequences)),
            ),
            (shown.penalty, *map(" ".join, (*status.penalties, *status.narrow_penalties))),
            (
                shown.activity_line,
                *(str(each) for each in shown.countdowns if each is not shown.timer),
            ),
        )[index.column()]
        return tooltip(text, *details) if role == _Role.ToolTipRole and (text or details) else text

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """Only the view's order changes. Column -1 is the roster's own."""
        self._sorting = None if column < 0 else (column, order == Qt.SortOrder.DescendingOrder)
        self._arrange()

    def filter_by(self, text: str) -> None:
        self._words, self.pinned = text.casefold().split(), set()
        self._arrange()

    def pin(self, ids: set[int]) -> None:
        was, self.pinned = self.pinned, ids
        if self._words and was != ids:
            self._arrange()

    def follow(self, change: Change, pinned: Ids) -> None:
        if change.what & Changed.WORLD:
            self.pinned = set(pinned)
        if Changed.CAMPAIGN in change.what:
            self._words = []
            self._reset(self._arranged())
        elif change.what & Changed.WORLD and not self._arrange():
            everyone = bool(change.what & (Changed.MOMENT | Changed.FIGHT))
            rows = [row for row, key in enumerate(self.ids) if everyone or key in change.sheets]
            if rows:
                last = self.index(rows[-1], len(RosterColumn) - 1)
                self.dataChanged.emit(self.index(rows[0], 0), last)

    def _matches(self, key: int) -> bool:
        if key in self.pinned:
            return True
        shown = self._session.summary(key)
        character = shown.character
        about = (
            character.name,
            *character.groups,
            character.system,
            shown.system,
            shown.state_words,
            shown.activity,
        )
        text = " ".join((*about, character.activity * (not shown.down))).casefold()
        return all(word == character.role or word in text for word in self._words)

    def _arranged(self) -> list[int]:
        session = self._session
        ids = [key for key in session.characters if not self._words or self._matches(key)]
        if fight := session.world.fight:
            places = {key: place for place, key in enumerate(fight.ids)}
            ids.sort(key=lambda key: places.get(key, len(places)))
        if self._sorting:
            column, backwards = self._sorting
            ids.sort(key=lambda key: _SORT_KEYS[column](session.summary(key)), reverse=backwards)
        return ids

    def _arrange(self) -> bool:
        """Says whether the rows changed."""
        if (ids := self._arranged()) == self.ids:
            return False
        self._reset(ids)
        return True

    def _reset(self, ids: list[int]) -> None:
        self.beginResetModel()
        self.ids = ids
        self.endResetModel()
