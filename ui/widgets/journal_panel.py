"""The journal, newest in view, with its filters and its chart."""

from collections.abc import Mapping

from PySide6.QtCore import QModelIndex, QRectF, Qt
from PySide6.QtGui import QAction, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QStackedWidget, QTabBar, QTableView

from ui.controllers.session import Session
from ui.models.journal import JournalFilter, JournalModel
from ui.theme import GAP, theme
from ui.widgets.basics import CENTRE, ActionButton, Combo, LineEdit, column, named
from ui.widgets.flow import Flow
from ui.widgets.history_chart import HistoryChart

_KINDS = (
    ("All kinds", ""),
    ("Actions", "action"),
    ("Clock", "clock"),
    ("Changes", "change"),
    ("Alarms", "alarm"),
    ("Routine", "routine"),
    ("Notes", "note"),
)
_EVERYONE, _SELECTION = -1, -2
_ROW_HEIGHT = 19


class JournalView(QTableView):
    """Only rows in sight are measured for wrapping, so its speed does not hang on its length."""

    def __init__(self, model: JournalModel) -> None:
        super().__init__()
        self.setAccessibleName("Journal")
        self._model = model
        self._at_the_end = True
        self._fitting = False
        self.setModel(model)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setMinimumHeight(1)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.clicked.connect(self._toggle)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        model.grew.connect(self._show_the_end)
        model.older_rows_came.connect(self._keep_place)
        theme.changed.connect(self._show_the_end)

    def resizeEvent(self, event: QResizeEvent) -> None:
        at_the_end = self._at_the_end
        super().resizeEvent(event)
        if at_the_end:
            self._show_the_end()
        else:
            self._fit_rows_in_sight()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._model.rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme["muted"])
                painter.drawText(QRectF(self.viewport().rect()), CENTRE, self._model.empty_words())

    def _toggle(self, index: QModelIndex) -> None:
        if index.isValid():
            self._model.toggle(index.row())
            self._fit_rows_in_sight()

    def _fit(self, row: int) -> int:
        metrics, room = self.fontMetrics(), self.columnWidth(1) - 2 * GAP
        height = theme.px(_ROW_HEIGHT)
        if metrics.horizontalAdvance(self._model.text(row)) * 1.15 > room:
            height = max(height, self.sizeHintForRow(row) + 2)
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


class JournalPanel(QFrame):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session = session
        self._names: list[tuple[str, int]] | None = None
        self.model = JournalModel(session)
        self.view = JournalView(self.model)
        self.chart = HistoryChart(session)
        self.tabs = named(QTabBar(drawBase=False, usesScrollButtons=False), "Journal or chart")
        self.who = Combo("Journal: whose entries")
        self.who.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.who.setMinimumContentsLength(9)
        self.kind = Combo("Journal: kind of entry", _KINDS)
        self.search = LineEdit("Search the journal", "Search…", 16)
        pages = QStackedWidget()
        for title, page in (("Journal", self.view), ("Chart", self.chart)):
            self.tabs.addTab(title)
            pages.addWidget(page)
        tools = (ActionButton(actions[name]) for name in ("note", "recap"))
        head = Flow(self.tabs, self.who, self.kind, self.search, *tools)
        self.setLayout(column(head, (pages, 1), spacing=3))
        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        for chosen in (
            self.who.currentIndexChanged,
            self.kind.currentIndexChanged,
            self.search.textChanged,
        ):
            chosen.connect(self._filter)
        session.refreshed.connect(self._refresh)

    def begin_search(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.search.setFocus()
        self.search.selectAll()

    def _refresh(self) -> None:
        names = [(who.name, who.id) for who in self._session.world.characters]
        if names != self._names:
            self._names, chosen = names, self.who.currentData()
            self.who.blockSignals(True)
            self.who.clear()
            for name, key in (("Everyone", _EVERYONE), ("The selection", _SELECTION), *names):
                self.who.addItem(name, key)
            self.who.choose(chosen)
            self.who.blockSignals(False)
        self._filter()

    def _filter(self) -> None:
        chosen = self.who.currentData()
        who = {_EVERYONE: None, _SELECTION: self._session.selection}.get(chosen, (chosen,))
        words = tuple(self.search.text().casefold().split())
        self.model.filter_by(JournalFilter(who, self.kind.currentData(), words))
