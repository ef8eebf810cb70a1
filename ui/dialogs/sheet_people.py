"""The list in which the GM ticks who is on the sheets."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from tracker.rules.model import Character, Ids
from tracker.rules.spec import squad_key
from ui.kit import Combo, Preferences, captioned, column, named, theme
from ui.models.rows import Row
from ui.session import Session

_BY_HAND = "ticked"
_SETS = (
    ("The party and its allies", "allies"),
    ("The PCs", "party"),
    ("Everyone, with foes", "all"),
    ("Those who are selected", "selected"),
)

_BESIDE_THE_NAME, _ROUND_THE_NAME = 48, 8


class SheetPeople(QWidget):
    """A set of characters, and the ticks that the GM has changed. Newcomers follow the set."""

    changed = Signal()

    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__()
        self._session, self._preferences = session, preferences
        self._offered: Sequence[Character] = ()
        self._rows: list[Row] = []
        self.who = Combo("Who", (*_SETS, ("Those who are ticked", _BY_HAND)))
        self.lines = named(_TickList(self._toggle), "Who is on the sheets")
        self.setLayout(column(captioned(self.who), (self.lines, 1)))
        self._set = preferences.get("sheets/who", "allies")
        if self.who.findData(self._set) < 0 or (self._set == "selected" and not session.selection):
            self._set = "allies"
        self._by_hand: dict[int, bool] = {}
        if preferences.get("sheets/campaign", "") == self._campaign:
            for word in preferences.get("sheets/ticks", "").split():
                if word[1:].isdecimal():
                    self._by_hand[int(word[1:])] = word[0] == "+"
        self.who.currentIndexChanged.connect(self._choose_a_set)

    @property
    def ids(self) -> Ids:
        selected = set(self._session.selection)

        def is_in_the_set(each: Character) -> bool:
            if self._set == "selected":
                return each.id in selected
            roles = {"party": ("pc",), "all": ("pc", "npc", "foe")}.get(self._set, ("pc", "npc"))
            return each.role in roles and not each.is_set_aside

        return tuple(it.id for it in self._offered if self._by_hand.get(it.id, is_in_the_set(it)))

    def offer(self, characters: Sequence[Character]) -> None:
        self._offered, self._rows = characters, _lines(characters)
        present = self._session.characters
        self._by_hand = {key: tick for key, tick in self._by_hand.items() if key in present}
        self._show()

    def remember(self) -> None:
        ticks = (f"{'+' if tick else '-'}{key}" for key, tick in self._by_hand.items())
        self._preferences.put("sheets/who", self._set)
        self._preferences.put("sheets/campaign", self._campaign)
        self._preferences.put("sheets/ticks", " ".join(ticks))

    @property
    def _campaign(self) -> str:
        return str(self._session.campaign.path) if self._session.campaign else ""

    def _choose_a_set(self) -> None:
        if self.who.currentData() == _BY_HAND:
            ticked = set(self.ids)
            self._by_hand = {each.id: each.id in ticked for each in self._offered}
        else:
            self._set, self._by_hand = self.who.currentData(), {}
        self.changed.emit()

    def _toggle(self, place: int) -> None:
        ids = self._rows[place].ids
        self._by_hand |= dict.fromkeys(ids, not set(ids) <= set(self.ids))
        self.changed.emit()

    def _show(self) -> None:
        self.who.blockSignals(True)
        self.who.setCurrentIndex(self.who.findData(_BY_HAND if self._by_hand else self._set))
        self.who.blockSignals(False)
        while self.lines.count() > len(self._rows):
            self.lines.takeItem(self.lines.count() - 1)
        ticked, states = set(self.ids), Qt.CheckState
        for place, line in enumerate(self._rows):
            item = self.lines.item(place) or QListWidgetItem(self.lines)
            count, first = len(ticked.intersection(line.ids)), self._session.characters[line.ids[0]]
            state = states.Checked if count else states.Unchecked
            words = [line.title if line.is_a_group else first.name]
            if line.kind == "encounter" or first.is_set_aside:
                words.append("waiting" if line.kind == "encounter" else "set aside")
            elif first.role == "foe":
                words.append("foes" if line.is_a_group else "foe")
            if 0 < count < len(line.ids):
                state = states.PartiallyChecked
                words.append(f"{count} of them")
            item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
            item.setText(" · ".join(words))
            item.setCheckState(state)


class _WrappingDelegate(QStyledItemDelegate):
    """Gives a long name the lines that it needs. Qt's own measure forgets the tick beside it."""

    def __init__(self, view: QListWidget) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        room = self._view.viewport().width() - theme.px(_BESIDE_THE_NAME)
        text = self._view.fontMetrics().boundingRect(
            0, 0, room, 0, Qt.TextFlag.TextWordWrap, index.data() or ""
        )
        return QSize(room, text.height() + theme.px(_ROUND_THE_NAME))


class _TickList(QListWidget):
    """A click anywhere on a line, or Space, changes its tick."""

    def __init__(self, toggle: Callable[[int], None]) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setItemDelegate(_WrappingDelegate(self))
        self.setProperty("look", "ticks")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._toggle = toggle
        self.itemPressed.connect(lambda item: toggle(self.row(item)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentRow() >= 0:
            self._toggle(self.currentRow())
        else:
            super().keyPressEvent(event)


def _lines(characters: Sequence[Character]) -> list[Row]:
    """Return a line for each character, squad and waiting encounter, with the party first."""
    groups: dict[object, list[Character]] = {}
    for each in sorted(characters, key=lambda it: (it.is_set_aside, it.role == "foe")):
        squad = each.role != "pc" and each.squad and (squad_key(each), each.is_set_aside)
        groups.setdefault(each.encounter or squad or each.id, []).append(each)
    lines = []
    for first, *others in groups.values():
        ids = (first.id, *(each.id for each in others))
        if first.encounter:
            lines.append(Row(ids, "encounter", first.encounter))
        else:
            lines.append(Row(ids, "squad", first.squad) if others else Row(ids))
    return lines
