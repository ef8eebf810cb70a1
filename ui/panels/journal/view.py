"""The journal's entries, newest in view."""

from PySide6.QtCore import QModelIndex, QRect, QSize, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from tracker.rules.model.gametime import moment
from ui.kit.controls import ENTER
from ui.kit.painting import paint_empty_state
from ui.kit.theme import GAP, theme
from ui.models.journal import JournalModel
from ui.models.roster import Index

_ROW_HEIGHT = 19
_COLOURS = {"alarm": "bad", "note": "accent", "routine": "muted"}
_WRAPPED = int(Qt.TextFlag.TextWordWrap)


class _JournalCells(QStyledItemDelegate):
    """Qt's own delegate asks the model seven questions a cell, which is slow in Python."""

    def __init__(self, model: JournalModel) -> None:
        super().__init__(model)
        self._model = model

    def font_of(self, row: int, plain: QFont) -> QFont:
        font, kind = QFont(plain), self._model.entry(row).kind
        font.setBold(kind == "alarm")
        font.setItalic(kind == "note")
        return font

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = index.row()
        entry, room = self._model.entry(row), option.rect.adjusted(GAP, 1, -GAP, 0)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme["selection"])
        if index.column():
            painter.setFont(self.font_of(row, option.font))
            painter.setPen(theme[_COLOURS.get(entry.kind, "text")])
            painter.drawText(room, _WRAPPED, self._model.text(row))
        else:
            painter.setFont(option.font)
            painter.setPen(theme["muted"])
            painter.drawText(room, 0, moment(entry.elapsed))


class JournalView(QTableView):
    """Only rows in sight are measured for wrapping, so its speed does not hang on its length."""

    def __init__(self, model: JournalModel) -> None:
        super().__init__()
        self.setAccessibleName("Journal")
        self._model = model
        self._at_the_end = True
        self._fitting = False
        self._cells = _JournalCells(model)
        self.setModel(model)
        self.setItemDelegate(self._cells)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.clicked.connect(self._toggle)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        model.grew.connect(self._show_the_end)
        model.older_rows_came.connect(self._keep_place)
        theme.changed.connect(self._show_the_end)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 2 * theme.px(_ROW_HEIGHT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        at_the_end = self._at_the_end
        super().resizeEvent(event)
        if at_the_end:
            self._show_the_end()
        else:
            self._fit_rows_in_sight()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.rowCount():
            paint_empty_state(self.viewport(), self._model.empty_words())

    def _toggle(self, index: QModelIndex) -> None:
        if index.isValid():
            self._model.toggle(index.row())
            self._fit_rows_in_sight()

    def _fit(self, row: int) -> int:
        metrics = QFontMetrics(self._cells.font_of(row, self.font()))
        room = QRect(0, 0, self.columnWidth(1) - 2 * GAP, 0)
        needed = metrics.boundingRect(room, _WRAPPED, self._model.text(row)).height()
        height = max(theme.px(_ROW_HEIGHT), needed + 3)
        self.setRowHeight(row, height)
        return height

    def _fit_rows_in_sight(self) -> None:
        row, room = max(0, self.rowAt(0)), self.viewport().height()
        while room > 0 and row < self._model.rowCount():
            room -= self._fit(row)
            row += 1

    def _show_the_end(self) -> None:
        self._fitting = True
        self.verticalHeader().setDefaultSectionSize(theme.px(_ROW_HEIGHT))
        self.setColumnWidth(
            0, self.fontMetrics().horizontalAdvance(self._model.widest_time()) + 2 * GAP
        )
        row, room = self._model.rowCount(), self.viewport().height()
        while room > 0 and row > 0:
            row -= 1
            room -= self._fit(row)
        self.updateGeometries()
        self.scrollToBottom()
        self._fitting, self._at_the_end = False, True

    def _keep_place(self, count: int) -> None:
        if self._at_the_end:
            self._show_the_end()
            return
        bar = self.verticalScrollBar()
        place = bar.value() + count
        self.updateGeometries()
        bar.setValue(place)

    def _scrolled(self, value: int) -> None:
        if not self._fitting:
            self._at_the_end = value == self.verticalScrollBar().maximum()
            self._fit_rows_in_sight()
            if not self._at_the_end:
                self._model.read_everything()
