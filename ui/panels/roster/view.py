"""The roster's tree. The session owns the selection, so it outlasts every change of rows."""

from collections.abc import Iterable
from itertools import chain, groupby

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPointF,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import (
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QToolTip, QTreeView, QWidget

from tracker.rules.model import Ids
from tracker.rules.queries import done_ids, sharer_ids
from ui.changes import Changed
from ui.controllers.aiming import Aiming
from ui.controllers.selection import Selection
from ui.kit import paint_empty_state, theme, tooltip
from ui.models.roster import RosterColumn
from ui.models.rows import Row, gather
from ui.panels.roster.cells import dots_in
from ui.panels.roster.delegate import TARGET, RosterDelegate
from ui.panels.roster.places import Places
from ui.session import Session

_MOST_ROOMY_ROWS, _DOT_REACH = 11, 12
_ROOMY_HEIGHTS, _COMPACT_HEIGHTS = (48, 62), (28, 40)
_AROUND_THE_ROWS = 76
"""The room that the headings and the foot take in the roster's pane."""
_FLASH_MILLISECONDS, _FLASH_FRAMES, _MOST_ENTRIES_TO_FLASH_FOR = 700, 16, 500


class RosterView(QTreeView):
    dragged = Signal(object, int, str)
    """Brings the ids that were dragged in a fight, their new neighbour, and `before` or `after`."""
    encounter_pressed = Signal(str, str)
    """Brings `begin` or `forecast`, and the encounter's name."""
    action_wanted = Signal(str)
    """Brings the name of the action that a double click asks for."""
    fitted = Signal()
    """Says that the parts of a row may have moved."""

    def __init__(self, session: Session, selection: Selection, aiming: Aiming) -> None:
        super().__init__(
            headerHidden=True, rootIsDecorated=False, indentation=0, expandsOnDoubleClick=False
        )
        # To wrap the one that Qt makes, PySide would first build every class of widget.
        self.setViewport(QWidget())
        self.setProperty("look", "roster")
        self.setAccessibleName("Roster")
        self._session, self._selection, self._aiming = session, selection, aiming
        self._following = False
        self._is_press_used = False
        """Whether the last press chose a target or hit a control, and so must select nothing."""
        self._held_row: int | None = None
        self._gap: int | None = None
        """The row above which the held one would be dropped."""
        self.roster = selection.rows
        self.delegate = RosterDelegate(self, session, self.roster)
        self.setItemDelegate(self.delegate)
        self.setModel(self.roster)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._fade = QTimer(self, interval=_FLASH_MILLISECONDS // _FLASH_FRAMES)
        self._fade.timeout.connect(self._dim_flash)
        self.expanded.connect(lambda index: self._follow_folding(index, is_open=True))
        self.collapsed.connect(lambda index: self._follow_folding(index, is_open=False))
        self.roster.modelReset.connect(self._follow_the_rows)
        self.roster.reshaped.connect(self._fit)
        session.watch(Changed.ROSTER | Changed.PEACE, self._fit)
        session.watch(Changed.SELECTION, self._follow_selection)
        session.watch(Changed.JOURNAL, self._flash_changed_rows)
        session.watch(Changed.FIGHT, self._follow_the_fight)
        theme.changed.connect(self._fit)
        aiming.changed.connect(self._show_targets)

    def expect(self, health: int | None) -> None:
        """Show in the selected row where some damage that is being typed would leave its gauge."""
        selection, was = self._session.selection, self.delegate.expected
        self.delegate.expected = None if health is None else (selection[0], health)
        if self.delegate.expected != was:
            self._repaint((*selection, *(was or ())[:1]))

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._following:
            self._following = True
            self._selection.point_at(self._selected_ids())
            self._following = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index, key = self.currentIndex(), event.key()
        if key in (Qt.Key.Key_Home, Qt.Key.Key_End) and (rows := self.roster.rows):
            at = rows.index(self.roster.row_at(index)) if self.visualRect(index).isValid() else 0
            way = rows[at::-1] if key == Qt.Key.Key_Home else rows[at:]
            extends = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._selection.choose(chain(*map(self.roster.chosen_by, way if extends else way[-1:])))
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            group = index.parent() if index.internalId() else index
            if group.isValid() and self.roster.row_at(group).is_a_group:
                self.setExpanded(group, key == Qt.Key.Key_Right)
        else:
            super().keyPressEvent(event)
        self._selection.let_go()

    def keyboardSearch(self, search: str) -> None:
        """Do nothing. Letters are shortcuts here, and a stray one must not move the selection."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._is_press_used = is_left and self._use_click(index, event)
        if not self._is_press_used:
            self._aiming.stop()
            super().mousePressEvent(event)
            if is_left and not event.modifiers() and self.selectionModel().isSelected(index):
                # A folded squad's row is selected already if one of its members is.
                self._selection.point_at(self._selected_ids())
        index = self.indexAt(event.position().toPoint())  # The click may have moved the rows.
        can_drag = is_left and not event.modifiers() and self.roster.in_turn_order
        if can_drag and index.isValid() and self._has_a_place(self.roster.row_at(index)):
            self._held_row = (index.parent() if index.internalId() else index).row()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held_row is None:
            if not self._is_press_used:
                super().mouseMoveEvent(event)
            return
        fighters = sum(map(self._has_a_place, self.roster.top_rows))
        middles = (self.visualRect(self.roster.index(at)).center().y() for at in range(fighters))
        gap = sum(each < event.position().y() for each in middles)
        self._gap = None if gap - self._held_row in (0, 1) else gap
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, gap, rows = self._held_row, self._gap, self.roster.top_rows
        self._let_go_of_the_row()
        if held is not None and gap is not None:
            beside, side = (rows[gap], "before") if gap < held else (rows[gap - 1], "after")
            self.dragged.emit(rows[held].ids, self.roster.chosen_by(beside)[0], side)
            return
        if not self._is_press_used:
            super().mouseReleaseEvent(event)
        self._selection.let_go()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if (
            self._is_press_used
            or not index.isValid()
            or event.button() != Qt.MouseButton.LeftButton
        ):
            return
        if not self.selectionModel().isSelected(index):
            self.mousePressEvent(event)
        elif self._places(index).order.contains(event.position()):
            self.action_wanted.emit("initiative")
        else:
            self.action_wanted.emit("edit")

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        QToolTip.showText(event.globalPos(), self.tip_at(QPointF(event.pos())), self)
        return True

    def tip_at(self, point: QPointF) -> str:
        """Explain the part of a row that is pointed at, with whatever it has no room for."""
        if not (index := self.indexAt(point.toPoint())).isValid():
            return ""
        row, column = self.roster.row_at(index), self._places(index).column_at(point)
        lines = self.roster.describe(row, column)
        if column == RosterColumn.CONDITIONS:
            lines = (*self.roster.describe(row, RosterColumn.NAME), *lines[1:])
        return tooltip(*lines) if any(lines) else ""

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Repaint only the selected rows. Qt would repaint every row, twice for each hit."""
        self._repaint(self._session.selection)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._repaint(self._session.selection)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap is not None:
            below = self.roster.index(self._gap)
            if below.isValid():
                top = self.visualRect(below).top()
            else:
                top = self.visualRect([*self.roster.indexes_of(self.roster.ids)][-1]).bottom()
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, top - 1, self.viewport().width(), 3, theme["accent"])
        if self._session.world.characters and not self.roster.ids:
            paint_empty_state(self.viewport(), "Nobody matches the filter. Press Esc to clear it.")

    def _places(self, index: QModelIndex) -> Places:
        return self.delegate.places(index, self.visualRect(index))

    def _use_click(self, index: QModelIndex, event: QMouseEvent) -> bool:
        """Press a row's arrow or button, or aim at it. Return False if the click should select."""
        if not index.isValid():
            return self._aiming.is_on
        row, places, point = self.roster.row_at(index), self._places(index), event.position()
        if row.is_a_group and self.delegate.text_of(row, places).arrow.contains(point):
            self.setExpanded(index, not row.is_open)
            return True
        for name, place in (("forecast", places.odds), ("begin", places.begin)):
            if row.kind == "encounter" and place.contains(point):
                self.encounter_pressed.emit(name, row.name)
                return True
        adding = bool(event.modifiers())
        if point.x() <= places.token.right() or (adding and not self._aiming.is_on):
            return False
        return self._aiming.takes_click(self._targets_at(row, places, point), adding=adding)

    def _targets_at(self, row: Row, places: Places, point: QPointF) -> Ids:
        """Return whom a click aims at. A single attack goes to the member whose dot was clicked."""
        ids = self.roster.chosen_by(row)
        if row.kind != "squad" or self._aiming.takes_several or not places.health.contains(point):
            return ids
        dots = zip(row.ids, dots_in(places, len(row.ids)), strict=False)
        distances = (((dot.center() - point).manhattanLength(), key) for key, dot in dots)
        distance, key = min(distances, default=(0, 0))
        return (key,) if key in ids and distance <= theme.px(_DOT_REACH) else ids

    def _has_a_place(self, row: Row) -> bool:
        return row.kind not in ("fallen", "aside") and any(
            each in self.delegate.totals for each in row.ids
        )

    def _let_go_of_the_row(self) -> None:
        if self._gap is not None:
            self.viewport().update()
        self._held_row = self._gap = None

    def _show_targets(self) -> None:
        aiming, shapes = self._aiming, Qt.CursorShape
        marks = {ids[0]: number for number, ids in enumerate(aiming.numbered, 1)}
        marks |= dict.fromkeys(aiming.target_ids, TARGET)
        self._repaint(key for key, _ in marks.items() ^ self.delegate.marks.items())
        self.delegate.marks = marks
        self.viewport().setCursor(shapes.CrossCursor if aiming.is_on else shapes.ArrowCursor)

    def _selected_ids(self) -> list[int]:
        rows = map(self.roster.row_at, self.selectionModel().selectedIndexes())
        return list(chain(*map(self.roster.chosen_by, rows)))

    def _follow_the_rows(self) -> None:
        self._let_go_of_the_row()
        self._fit()
        for at, row in enumerate(self.roster.top_rows):
            if row.is_open:
                self.expand(self.roster.index(at))
        self._follow_selection()

    def _follow_folding(self, index: QModelIndex, *, is_open: bool) -> None:
        if self.roster.row_at(index).is_open != is_open:
            self.roster.remember_open(index, is_open=is_open)
            self._follow_selection()

    def _follow_the_fight(self) -> None:
        fight = self._session.world.fight
        self.delegate.totals = {
            it.character_id: it.total for it in (fight.order if fight else ()) if not it.sits_out
        }
        self.delegate.acting = set(sharer_ids(self._session.world))
        self.delegate.done = done_ids(self._session.world)
        if fight and fight.turn and (indexes := list(self.roster.indexes_of([fight.turn]))):
            self.scrollTo(indexes[-1])

    def _follow_selection(self) -> None:
        if any(each.is_open for each in self.roster.top_rows):
            self.viewport().update()  # Qt does not know that a group's row selects its members too.
        wanted = set(self._session.selection)
        if self._following and set(self._selected_ids()) == wanted:
            return
        indexes = [
            each
            for each in self.roster.indexes_of(wanted)
            if self.delegate.is_selected(self.roster.row_at(each), wanted)
        ]
        selection, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        for _, run in groupby(
            enumerate(indexes), lambda it: (it[1].internalId(), it[1].row() - it[0])
        ):
            block = [index for _, index in run]
            selection.select(block[0], block[-1])
        was, self._following = self._following, True
        self.selectionModel().select(selection, flags.ClearAndSelect)
        self.selectionModel().setCurrentIndex(next(iter(indexes), QModelIndex()), flags.NoUpdate)
        self._following = was

    def _fit(self) -> None:
        """Size the rows. They are counted with nobody fallen, so that their height stays."""
        world, delegate = self._session.world, self.delegate
        count = len(gather(world, world.characters, (), ()))
        delegate.is_compact = count > _MOST_ROOMY_ROWS
        least, most = map(theme.px, _COMPACT_HEIGHTS if delegate.is_compact else _ROOMY_HEIGHTS)
        room = (self.parentWidget() or self).height() - theme.px(_AROUND_THE_ROWS)
        delegate.row_size = QSize(
            self.viewport().width(), max(least, min(most, room // max(1, count)))
        )
        self.scheduleDelayedItemsLayout()
        self.fitted.emit()

    def _flash_changed_rows(self) -> None:
        what, before, _ = self._session.change
        if Changed.CAMPAIGN in what:
            return
        shorter, longer = sorted((before.journal, self._session.journal), key=len)
        entries = longer.since(max(len(shorter), len(longer) - _MOST_ENTRIES_TO_FLASH_FOR))
        subjects = (each.subject for each in entries if each.kind != "routine")
        if changed := {each.id for each in subjects if each}:
            self._repaint(self.delegate.flashing | changed)
            self.delegate.flashing, self.delegate.flash = changed, 1.0
            self._fade.start()

    def _dim_flash(self) -> None:
        self.delegate.flash -= 1 / _FLASH_FRAMES
        self._repaint(self.delegate.flashing)
        if self.delegate.flash <= 0:
            self._fade.stop()
            self.delegate.flashing = set()

    def _repaint(self, ids: Iterable[int]) -> None:
        for index in self.roster.indexes_of(ids):
            self.update(index)
