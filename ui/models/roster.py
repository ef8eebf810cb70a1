"""The roster as a table: sorted and filtered here, and described only for rows in sight."""

import re
from collections.abc import Callable
from enum import IntEnum
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from tracker.rules.model.world import Character, World
from tracker.rules.queries.summary import CharacterSummary, summarize
from tracker.rules.systems import SYSTEMS
from ui.controllers.session import Session
from ui.widgets.basics import tooltip
from ui.widgets.gauge import gauge_words

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class Column(IntEnum):
    NAME = 0
    GAUGES = 1
    STATE = 2
    PENALTY = 3
    ACTIVITY = 4


_HEADINGS = ("Name", "Gauges", "State", "Penalty", "Activity")


def _name_order(shown: CharacterSummary) -> list[tuple[str, int]]:
    """Porter 2 comes before Porter 10."""
    parts = re.findall(r"(\D*)(\d{0,9})", shown.who.name.casefold())
    return [(letters, int(digits or 0)) for letters, digits in parts]


def _weariness(shown: CharacterSummary) -> tuple[float, float]:
    fatigue, health = SYSTEMS[shown.who.system].reading(shown.who)
    return -fatigue, health


_SORT_KEYS: tuple[Callable[[CharacterSummary], Any], ...] = (
    _name_order,
    _weariness,
    lambda shown: (not shown.down, -len(shown.status.conditions), _weariness(shown)),
    lambda shown: shown.status.penalty,
    lambda shown: shown.countdowns[0].left if shown.countdowns else float("inf"),
)


class RosterModel(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._world: World = session.world
        self._characters: dict[int, Character] = {}
        self._portraits: dict[int, CharacterSummary] = {}
        self._sorting: tuple[int, bool] | None = None
        self._words: list[str] = []
        self.ids: list[int] = []
        session.changed.connect(self._follow)
        session.opened.connect(self._start_over)

    def summarize(self, row: int) -> CharacterSummary:
        return self._portrait_of(self.ids[row])

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(Column)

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
        shown = self.summarize(index.row())
        status = shown.status
        text, *details = (
            (shown.who.name, " · ".join((shown.system, shown.who.role.upper(), *shown.who.groups))),
            ("; ".join(map(gauge_words, status.gauges)), "In the selected row, click to set it."),
            (
                shown.state_words,
                *(": ".join(fact) for fact in (*status.counts, *status.consequences)),
            ),
            (shown.penalty, *(" ".join(fact) for fact in status.penalties)),
            (shown.doing, *map(str, shown.countdowns[1:])),
        )[index.column()]
        return tooltip(text, *details) if role == _Role.ToolTipRole and (text or details) else text

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """Only the view's order changes. Column -1 is the roster's own."""
        self._sorting = None if column < 0 else (column, order == Qt.SortOrder.DescendingOrder)
        self._arrange()

    def filter_by(self, text: str) -> None:
        self._words = text.casefold().split()
        self._arrange()

    def _portrait_of(self, key: int) -> CharacterSummary:
        if key not in self._portraits:
            self._portraits[key] = summarize(self._world, self._characters[key])
        return self._portraits[key]

    def _matches(self, key: int) -> bool:
        shown = self._portrait_of(key)
        who = shown.who
        about = (who.name, *who.groups, who.system, shown.system, shown.state_words, shown.activity)
        text = " ".join(about).casefold()
        return all(word == who.role or word in text for word in self._words)

    def _start_over(self) -> None:
        self._follow()
        self.beginResetModel()
        self.endResetModel()

    def _follow(self) -> None:
        was, world = self._world, self._session.world
        characters = {who.id: who for who in world.characters}
        same_moment = (was.elapsed, was.options, was.stores) == (
            world.elapsed,
            world.options,
            world.stores,
        )
        kept = {
            key: shown
            for key, shown in self._portraits.items()
            if same_moment and characters.get(key) is shown.who
        }
        stale = self._portraits.keys() - kept.keys()
        reshaped = characters.keys() != self._characters.keys()
        if reshaped:
            self.beginResetModel()
        self._world, self._characters, self._portraits = world, characters, kept
        if reshaped:
            self.ids = self._arranged()
            self.endResetModel()
        elif not self._arrange() and (
            rows := [n for n, key in enumerate(self.ids) if key in stale]
        ):
            self.dataChanged.emit(self.index(rows[0], 0), self.index(rows[-1], len(Column) - 1))

    def _arranged(self) -> list[int]:
        ids = [key for key in self._characters if not self._words or self._matches(key)]
        if self._sorting:
            column, backwards = self._sorting
            ids.sort(key=lambda key: _SORT_KEYS[column](self._portrait_of(key)), reverse=backwards)
        return ids

    def _arrange(self) -> bool:
        """Says whether the rows changed."""
        if (ids := self._arranged()) == self.ids:
            return False
        self.beginResetModel()
        self.ids = ids
        self.endResetModel()
        return True
