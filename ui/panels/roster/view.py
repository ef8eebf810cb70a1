"""The roster's table. The session owns the selection, so it outlasts every change of rows."""

from collections.abc import Iterable
from itertools import groupby

from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QRect,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import (
    QFocusEvent,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QWidget

from tracker.rules.systems import SYSTEMS
from ui.changes import Changed
from ui.controllers.selection import Selection
from ui.kit.gauge import value_at
from ui.kit.painting import LEFT, paint_empty_state, rows_within
from ui.kit.theme import theme
from ui.models.roster import RosterColumn, gauge_in
from ui.panels.roster.cells import (
    INITIATIVE_WIDTH,
    RosterCells,
    gauge_place,
    stop_button,
)
from ui.session import Session

_ROW, _ROOMY_ROW, _TALL_ROW = 23, 34, 38
_FLASH_MILLISECONDS, _FLASH_FRAMES = 700, 16
_MOST_ENTRIES_TO_FLASH_FOR = 500
_WIDTHS = {
    RosterColumn.NAME: (104, 70, 0.0),
    RosterColumn.FATIGUE: (100, 58, 0.02),
    RosterColumn.HARM: (130, 58, 0.1),
    RosterColumn.STATE: (150, 84, 0.56),
    RosterColumn.PENALTY: (60, 60, 0.0),
    RosterColumn.ACTIVITY: (190, 90, 0.32),
}
"""Each column's least width on one line and on two, and its share of what is left over."""


class RosterView(QTableView):
    gauge_clicked = Signal(object, int)
    """A gauge of the one selected row, and the value under the mouse."""
    dragged = Signal(object, int, str)
    """In a fight: who, beside whom, and `before` or `after`."""
    eased = Signal(int)

    def __init__(self, session: Session, selection: Selection) -> None:
        super().__init__()
        # To wrap the one that Qt makes, PySide would first build every class of widget.
        self.setViewport(QWidget())
        self.setAccessibleName("Roster")
        self.setProperty("look", "roster")
        self._session, self._selection = session, selection
        self._following = False
        self._longest_name = ""
        self._held_row: int | None = None
        self._gap: int | None = None
        """The row above which the held one would be dropped."""
        self.roster = selection.rows
        self.cells = RosterCells()
        self.setModel(self.roster)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        header = self.horizontalHeader()
        header.setDefaultAlignment(LEFT)
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        self._fade = QTimer(self, interval=_FLASH_MILLISECONDS // _FLASH_FRAMES)
        self._fade.timeout.connect(self._dim_flash)
        self.roster.modelReset.connect(self._follow_selection)
        self.roster.modelReset.connect(self._let_go_of_the_row)
        session.watch(Changed.CAMPAIGN, self._unsort)
        session.watch(Changed.SELECTION, self._follow_selection)
        session.watch(Changed.JOURNAL, self._flash_changed_rows)
        session.watch(Changed.ROSTER, self._follow_names)
        session.watch(Changed.FIGHT, self._follow_the_fight)
        theme.changed.connect(self._fit)
        self._fit()

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._following:
            self._following = True
            self._selection.point_at(self._selected_ids())
            self._following = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        self._selection.let_go()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held_row is None:
            super().mouseMoveEvent(event)
            return
        fighters = sum(key in (self.cells.totals or ()) for key in self.roster.ids)
        below_the_first = event.position().y() - self.rowViewportPosition(0)
        gap = max(0, min(fighters, round(below_the_first / self.rowHeight(0))))
        self._gap = None if gap - self._held_row in (0, 1) else gap
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, gap, ids = self._held_row, self._gap, self.roster.ids
        self._let_go_of_the_row()
        if held is not None and gap is not None:
            beside = (ids[gap], "before") if gap < held else (ids[gap - 1], "after")
            self.dragged.emit((ids[held],), *beside)
            return
        super().mouseReleaseEvent(event)
        self._selection.let_go()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The selected rows show the focus. Qt would repaint every row, twice for each hit."""
        self._repaint(self._session.selection)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._repaint(self._session.selection)

    def keyboardSearch(self, search: str) -> None:
        """Letters are shortcuts here, and a stray one must not move the selection."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A gauge takes a click only in the one selected row, so that selecting sets nothing."""
        index = self.indexAt(event.position().toPoint())
        plain_click = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if plain_click and index.column() == RosterColumn.ACTIVITY:
            character = self.roster.summary(index.row()).character
            if character.exerting and stop_button(self.visualRect(index)).contains(
                event.position()
            ):
                self.eased.emit(character.id)
                return
        if plain_click and index.isValid():
            shown = self.roster.summary(index.row())
            gauge, place = gauge_in(shown, index.column()), gauge_place(self.visualRect(index))
            value = gauge and value_at(place, gauge, event.position().x())
            if value is not None and self._session.selection == (shown.character.id,):
                self.gauge_clicked.emit(gauge, value)
                return
        super().mousePressEvent(event)
        fighter = index.isValid() and self.roster.ids[index.row()] in (self.cells.totals or ())
        if plain_click and fighter and self.roster.in_turn_order:
            self._held_row = index.row()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A row at a time. A delegate would cost a call from Qt to Python for every cell."""
        area, selected, font = event.rect(), set(self._session.selection), self.font()
        with QPainter(self.viewport()) as painter:
            for row, line in rows_within(self, area):
                shown = self.roster.summary(row)
                is_selected = shown.character.id in selected
                self.cells.paint_ground(painter, line, shown, is_selected, self.hasFocus())
                # Qt asks for a sliver of the next row too, in which nothing is written.
                for column in RosterColumn if line.intersected(area).height() > 1 else ():
                    left, width = self.columnViewportPosition(column), self.columnWidth(column)
                    cell = QRect(left, line.top(), width, line.height())
                    if width:
                        self.cells.paint(painter, cell, shown, column, font)
            if self._gap is not None:
                top = self.rowViewportPosition(0) + self._gap * self.rowHeight(0)
                painter.fillRect(0, top - 1, self.viewport().width(), 3, theme["accent"])
        if not self.roster.ids:
            paint_empty_state(self.viewport(), self.empty_words())

    def empty_words(self) -> str:
        if self._session.world.characters:
            return "Nobody matches the filter.\nPress Esc to clear it."
        return (
            "Nobody is here yet.\n\nPress A to add a character,\n"
            "paste a stat block, or drop a spreadsheet or Foundry actors here."
        )

    def _selected_ids(self) -> list[int]:
        ranges = self.selectionModel().selection().toList()
        return [
            self.roster.ids[row] for each in ranges for row in range(each.top(), each.bottom() + 1)
        ]

    def _let_go_of_the_row(self) -> None:
        if self._gap is not None:
            self.viewport().update()
        self._held_row = self._gap = None

    def _follow_the_fight(self) -> None:
        fight, had = self._session.world.fight, self.cells.totals
        self.cells.totals = (
            {each.character_id: each.total for each in fight.order} if fight else None
        )
        self.cells.turn = fight.turn if fight else None
        if (had is None) != (fight is None):
            self._unsort()
            self._fit()
        if self.cells.turn in self.roster.ids:
            self.scrollTo(self.roster.index(self.roster.ids.index(self.cells.turn), 0))

    def _unsort(self) -> None:
        self.sortByColumn(-1, Qt.SortOrder.AscendingOrder)

    def _follow_selection(self) -> None:
        if self._following and set(self._selected_ids()) == set(self._session.selection):
            return
        wanted = set(self._session.selection)
        rows = [row for row, each in enumerate(self.roster.ids) if each in wanted]
        selection = QItemSelection()
        for _, run in groupby(enumerate(rows), lambda each: each[1] - each[0]):
            block = [row for _, row in run]
            selection.select(
                self.roster.index(block[0], 0), self.roster.index(block[-1], len(RosterColumn) - 1)
            )
        flags = QItemSelectionModel.SelectionFlag
        self._following = True
        self.selectionModel().select(selection, flags.ClearAndSelect)
        current = self.roster.index(rows[0], 0) if rows else QModelIndex()
        self.selectionModel().setCurrentIndex(current, flags.NoUpdate)
        self._following = False

    def _fit(self) -> None:
        """Rows take two lines where one would not fit, as at a large zoom."""
        # The scroll bar's room always counts, or its coming and going could flip the layout.
        two_lines = self.width() - theme.px(14) < sum(
            theme.px(each[0]) for each in _WIDTHS.values()
        )
        self.cells.two_lines = two_lines
        # A few rows spread out, and leave room for a few more.
        room = self.viewport().height() // (len(self._session.characters) + 1)
        height = (
            theme.px(_TALL_ROW)
            if two_lines
            else max(theme.px(_ROW), min(theme.px(_ROOMY_ROW), room))
        )
        self.verticalHeader().setDefaultSectionSize(height)
        least = {column: theme.px(each[two_lines]) for column, each in _WIDTHS.items()}
        roster = self._session.world.characters
        if roster and not any(
            SYSTEMS[key].fatigue for key in {character.system for character in roster}
        ):
            least[RosterColumn.FATIGUE] = 0
        self.setColumnHidden(RosterColumn.FATIGUE, not least[RosterColumn.FATIGUE])
        spare = max(0, self.viewport().width() - sum(least.values()))
        longer = min(spare // 2, max(0, self._name_width() - least[RosterColumn.NAME]))
        least[RosterColumn.NAME] += longer
        spare -= longer
        for column, (_, _, share) in _WIDTHS.items():
            self.setColumnWidth(column, least[column] + int(spare * share))

    def _name_width(self) -> int:
        font = self.font()
        font.setBold(True)
        marks = 24 + INITIATIVE_WIDTH * (self.cells.totals is not None)
        return QFontMetrics(font).horizontalAdvance(self._longest_name) + theme.px(marks)

    def _follow_names(self) -> None:
        """Fitting repaints every row, so a hit must not bring it about."""
        names = (character.name for character in self._session.world.characters)
        self._longest_name = max(names, key=len, default="")
        self._fit()

    def _flash_changed_rows(self) -> None:
        what, before, _ = self._session.change
        if Changed.CAMPAIGN in what:
            return
        shorter, longer = sorted((before.journal, self._session.journal), key=len)
        entries = longer.since(max(len(shorter), len(longer) - _MOST_ENTRIES_TO_FLASH_FOR))
        subjects = (each.subject for each in entries if each.kind != "routine")
        if changed := {each.id for each in subjects if each}:
            self._repaint(self.cells.flashing | changed)
            self.cells.flashing, self.cells.flash = changed, 1.0
            self._fade.start()

    def _dim_flash(self) -> None:
        self.cells.flash -= 1 / _FLASH_FRAMES
        self._repaint(self.cells.flashing)
        if self.cells.flash <= 0:
            self._fade.stop()
            self.cells.flashing = set()

    def _repaint(self, ids: Iterable[int]) -> None:
        wanted = set(ids)
        for row, each in enumerate(self.roster.ids):
            if each in wanted:
                top, width = self.rowViewportPosition(row), self.viewport().width()
                self.viewport().update(0, top, width, self.rowHeight(row))
