"""The roster as a tree with one column. It sorts, filters and describes the rows."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import IntEnum
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QPersistentModelIndex, Qt, Signal

from tracker.rules.engine import names_of
from tracker.rules.model import Ids
from tracker.rules.queries import (
    CharacterSummary,
    GroupSummary,
    badges,
    fallen_foes,
    summarize_group,
)
from tracker.rules.spec import Gauge
from tracker.rules.systems import SYSTEMS
from ui.changes import Change, Changed
from ui.models.rows import Row, gather
from ui.session import Session

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class RosterColumn(IntEnum):
    """The parts of a row, which the delegate paints side by side. Each can be sorted by."""

    NAME = 0
    FATIGUE = 1
    HEALTH = 2
    PENALTY = 3
    CONDITIONS = 4
    ORDER = 5


_READING_ORDER = (RosterColumn.NAME, RosterColumn.ORDER, *list(RosterColumn)[1:-1])


def gauge_in(shown: CharacterSummary, column: int) -> Gauge | None:
    is_gauge = column in (RosterColumn.FATIGUE, RosterColumn.HEALTH)
    return shown.gauge(of_fatigue=column == RosterColumn.FATIGUE) if is_gauge else None


def _name_order(shown: CharacterSummary) -> list[tuple[str, int]]:
    """Return a sort key that puts Porter 2 before Porter 10."""
    parts = re.findall(r"(\D*)(\d{0,9})", shown.character.name.casefold())
    return [(letters, int(digits or 0)) for letters, digits in parts]


def _weariness(shown: CharacterSummary) -> tuple[float, float]:
    fatigue, health = SYSTEMS[shown.character.system].vitals(shown.character)
    return -fatigue, health


_SORT_KEYS: tuple[Callable[[CharacterSummary], Any], ...] = (
    _name_order,
    _weariness,
    lambda shown: _weariness(shown)[::-1],
    lambda shown: (
        list(SYSTEMS).index(shown.character.system),
        shown.status.penalty,
        shown.status.penalty_pips,
    ),
    lambda shown: (not shown.down, -len(shown.status.conditions), _weariness(shown)),
    lambda shown: 0,
)


class RosterModel(QAbstractItemModel):
    """A group's members are its children. An index's internal id is its parent's row plus one."""

    reshaped = Signal()
    """Says that the headings or the sorting have changed."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.sorting: tuple[int, bool] | None = None
        """The column that the rows are sorted by, and whether they run backwards."""
        self._words: list[str] = []
        self.top_rows: list[Row] = []
        self.ids: list[int] = []
        """The id of everyone whom the rows stand for, in their order, folded or not."""
        self._opened: set[Hashable] = set()
        self._fallen: set[int] = set()
        self._groups: dict[Ids, GroupSummary] = {}
        self.pinned: set[int] = set()
        """The ids of the rows that are shown whatever the filter says."""
        self.headings: dict[RosterColumn, str] = {}
        """The heading of each gauge, and of the penalty, where some character has one."""
        self._shaped_for: object = None

    @property
    def in_turn_order(self) -> bool:
        return self._session.world.fight is not None and self.sorting is None

    @property
    def rows(self) -> list[Row]:
        """The rows that are not folded away, from top to bottom."""
        rows = []
        for each in self.top_rows:
            rows.append(each)
            if each.is_open:
                rows += map(each.member, range(len(each.ids)))
        return rows

    def row_at(self, index: Index) -> Row:
        if parent := index.internalId():
            return self.top_rows[parent - 1].member(index.row())
        return self.top_rows[index.row()]

    def indexes_of(self, ids: Iterable[int]) -> Iterator[QModelIndex]:
        """Yield, from top to bottom, each row in sight that stands for any of these characters."""
        wanted = set(ids)
        for at, row in enumerate(self.top_rows):
            if not wanted.isdisjoint(row.ids):
                yield self.createIndex(at, 0, 0)
                for place, key in enumerate(row.ids if row.is_open else ()):
                    if key in wanted:
                        yield self.createIndex(place, 0, at + 1)

    def summary(self, row: Row) -> CharacterSummary:
        """Return the summary of a row's character, or of its first standing member."""
        return self._session.summary(self.chosen_by(row)[0])

    def group(self, row: Row) -> GroupSummary:
        if row.ids not in self._groups:
            members = [self._session.characters[each] for each in row.ids]
            self._groups[row.ids] = summarize_group(self._session.world, members)
        return self._groups[row.ids]

    def chosen_by(self, row: Row) -> Ids:
        """Return whom a click on a row selects. Of a squad, that is those who are standing."""
        return (row.kind == "squad" and self.group(row).standing_ids) or row.ids

    def group_row_of(self, selection: Ids) -> Row | None:
        """Return the group whose row selects exactly these characters, if there is one."""
        wanted = set(selection)
        groups = (it for it in self.top_rows if it.is_a_group and not wanted.isdisjoint(it.ids))
        return next((it for it in groups if wanted in (set(self.chosen_by(it)), set(it.ids))), None)

    def remember_open(self, index: Index, *, is_open: bool) -> None:
        """Note that the view has opened or closed a group, so that it stays so as rows move."""
        row = self.top_rows[index.row()] = self.row_at(index)._replace(is_open=is_open)
        (self._opened.add if is_open else self._opened.discard)(row.key)

    def index(self, row: int, column: int = 0, parent: Index = ROOT) -> QModelIndex:
        if column or not 0 <= row < self.rowCount(parent):
            return QModelIndex()
        return self.createIndex(row, 0, parent.row() + 1)

    def parent(self, index: Index = ROOT) -> QModelIndex:  # type: ignore[override]
        place = index.internalId()
        return self.createIndex(place - 1, 0, 0) if place else QModelIndex()

    def rowCount(self, parent: Index = ROOT) -> int:
        if not parent.isValid():
            return len(self.top_rows)
        row = self.row_at(parent)
        return len(row.ids) if row.is_a_group else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return 1

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role not in (_Role.DisplayRole, _Role.AccessibleTextRole) or not index.isValid():
            return None
        row = self.row_at(index)
        if role == _Role.DisplayRole:
            return self.describe(row, RosterColumn.NAME)[0]
        return ", ".join(filter(None, (self.describe(row, each)[0] for each in _READING_ORDER)))

    def describe(self, row: Row, column: RosterColumn) -> tuple[str, ...]:
        """Return one part of a row in words, and then the lines that explain it."""
        if row.is_a_group and column != RosterColumn.ORDER:
            return self._describe_group(row, column)
        return self._describe(self.summary(row), column)

    def _describe(self, shown: CharacterSummary, column: RosterColumn) -> tuple[str, ...]:
        if gauge := gauge_in(shown, column):
            return str(gauge), gauge.meaning
        if column == RosterColumn.NAME:
            return shown.character.name, shown.about
        if column == RosterColumn.PENALTY:
            causes = (*shown.status.penalties, *shown.status.narrow_penalties)
            return shown.penalty, *map(" ".join, causes)
        if column == RosterColumn.CONDITIONS:
            found = badges(shown)
            text = ", ".join(filter(None, (shown.rest_line, *(each.text for each in found))))
            return (
                text,
                shown.rest_line,
                *(": ".join(filter(None, (it.text, it.detail))) for it in found),
            )
        return (
            self._place_in_the_fight(shown.character.id) if column == RosterColumn.ORDER else "",
        )

    def _describe_group(self, row: Row, column: RosterColumn) -> tuple[str, ...]:
        group, members = self.group(row), (self._session.characters[each] for each in row.ids)
        if column == RosterColumn.NAME:
            return row.title, names_of(members), "Click the arrow to see each of them."
        texts = {
            RosterColumn.HEALTH: f"{len(group.standing_ids)} standing"
            if row.kind == "squad"
            else "",
            RosterColumn.FATIGUE: f"{group.fatigued} fatigued" if group.fatigued else "",
            RosterColumn.CONDITIONS: ", ".join(each.text for each in group.badges),
        }
        text = texts.get(column, "")
        return text, *(it.text for it in group.badges if column == RosterColumn.CONDITIONS)

    def _place_in_the_fight(self, character_id: int) -> str:
        fight = self._session.world.fight
        if not fight or character_id not in fight.ids:
            return ""
        total = fight.order[fight.ids.index(character_id)].total
        if character_id == fight.turn:
            return f"initiative {total}, has the turn"
        return f"initiative {total}" + (", has acted" if character_id in fight.done else "")

    def _reshape(self) -> None:
        """Work out the headings from one character of each sort."""
        world = self._session.world
        sorts = {
            (it.system, it.is_machine, it.is_vehicle): it.id for it in reversed(world.characters)
        }
        has_penalties = any(SYSTEMS[system].fatigue for system, *_ in sorts) or any(
            self._session.summary(each.id).penalty
            for each in world.characters
            if each.abilities or each.effects
        )
        shaped_for = set(sorts), has_penalties
        if shaped_for == self._shaped_for:
            return
        self._shaped_for = shaped_for
        samples = [
            self._session.summary(sorts[key])
            for key in sorted(sorts, key=lambda it: (it[1:], it[0]))
        ]
        gauges = [gauge for each in samples for gauge in each.status.gauges]
        headings = self.headings = {}
        for of_fatigue in dict.fromkeys(each.of_fatigue for each in gauges):
            labels = {
                it.is_pool: it.label for it in reversed(gauges) if it.of_fatigue == of_fatigue
            }
            column = RosterColumn.FATIGUE if of_fatigue else RosterColumn.HEALTH
            headings[column] = labels.popitem()[1] if len(set(labels.values())) == 1 else "Health"
        if has_penalties:
            headings[RosterColumn.PENALTY] = "Penalty"
        self.reshaped.emit()

    def sort_by(self, column: int | None, *, backwards: bool = False) -> None:
        """Change the order of the rows only. None restores the roster's own order."""
        self.sorting = None if column is None else (column, backwards)
        self._arrange()
        self.reshaped.emit()

    def filter_by(self, text: str) -> None:
        self._words, self.pinned = text.casefold().split(), set()
        self._arrange()

    def pin(self, ids: set[int]) -> None:
        was, self.pinned = self.pinned, ids
        if self._words and was != ids:
            self._arrange()

    def follow(self, change: Change, pinned: Ids) -> None:
        if change.what & Changed.WORLD:
            self.pinned, self._groups = set(pinned), {}
            self._follow_the_fallen(change)
        if self.sorting and change.what & Changed.PEACE:
            self.sorting = None
            self.reshaped.emit()
        if Changed.CAMPAIGN in change.what:
            self._words, self._opened = [], set()
            self._reset(self._arranged())
        elif change.what & Changed.WORLD and not self._arrange():
            everyone = bool(change.what & (Changed.MOMENT | Changed.FIGHT))
            self._report_changes(self.ids if everyone else change.sheets)
        if change.what & (Changed.SHEETS | Changed.PEACE):
            self._reshape()

    def _report_changes(self, ids: Iterable[int]) -> None:
        by_parent: dict[int, list[QModelIndex]] = {}
        for index in self.indexes_of(ids):
            by_parent.setdefault(index.internalId(), []).append(index)
        for indexes in by_parent.values():
            self.dataChanged.emit(indexes[0], indexes[-1])

    def _follow_the_fallen(self, change: Change) -> None:
        """Fold foes away only as the turn passes, so that no row moves as its foe is struck."""
        world, before = self._session.world, change.before.world.fight
        if world.fight is None:
            self._fallen = set()
        elif before is None or (before.turn, before.round) != (world.fight.turn, world.fight.round):
            self._fallen = set(fallen_foes(world))
        elif self._fallen:
            self._fallen &= set(fallen_foes(world))

    def _matches(self, key: int) -> bool:
        if key in self.pinned:
            return True
        shown = self._session.summary(key)
        character = shown.character
        about = (
            character.name,
            *character.groups,
            character.encounter,
            character.system,
            shown.system,
            shown.state_words,
            shown.activity,
        )
        text = " ".join((*about, character.activity if not shown.down else "")).casefold()
        return all(word == character.role or word in text for word in self._words)

    def _arranged(self) -> list[Row]:
        session = self._session
        ids = [key for key in session.characters if not self._words or self._matches(key)]
        if fight := session.world.fight:
            places = {key: place for place, key in enumerate(fight.ids)}
            ids.sort(key=lambda key: places.get(key, len(places)))
        if self.sorting:
            column, backwards = self.sorting
            ids.sort(key=lambda key: _SORT_KEYS[column](session.summary(key)), reverse=backwards)
        if self._words:  # Whoever matches the filter is shown by themselves.
            return [Row((each,)) for each in ids]
        characters = [session.characters[each] for each in ids]
        return gather(session.world, characters, self._opened, self._fallen)

    def _arrange(self) -> bool:
        """Put the rows in order, and return whether that changed them."""
        if (rows := self._arranged()) == self.top_rows:
            return False
        self._reset(rows)
        return True

    def _reset(self, rows: list[Row]) -> None:
        self.beginResetModel()
        self.top_rows = rows
        self.ids = [key for each in rows for key in each.ids]
        self.endResetModel()
