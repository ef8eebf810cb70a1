"""The journal, with its filters and its chart."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import (
    QAction,
)
from PySide6.QtWidgets import (
    QFrame,
    QStackedWidget,
    QTabBar,
)

from ui.changes import Changed
from ui.kit.controls import ActionButton, Combo, LineEdit, named
from ui.kit.layouts import STRETCH, column, row
from ui.models.journal import JournalFilter, JournalModel
from ui.panels.journal.chart import HistoryChart
from ui.panels.journal.view import JournalView
from ui.session import Session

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


class JournalPanel(QFrame):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session = session
        self.model = JournalModel(session)
        self.view = JournalView(self.model)
        self.chart = HistoryChart(session)
        self.tabs = named(QTabBar(drawBase=False, usesScrollButtons=False), "Journal or chart")
        self.who = Combo("Journal: whose entries")
        self.who.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.who.setMinimumContentsLength(7)
        self.kind = Combo("Journal: kind of entry", _KINDS)
        self.search = LineEdit("Search the journal", "Search…", 16)
        pages = QStackedWidget()
        for title, page in (("Journal", self.view), ("Chart", self.chart)):
            self.tabs.addTab(title)
            pages.addWidget(page)
        tools = (ActionButton(actions[name], text=False) for name in ("note", "recap"))
        head = row(self.tabs, self.who, self.kind, (self.search, 1), *tools, STRETCH, spacing=3)
        self.setLayout(column(head, (pages, 1), spacing=3))
        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        for chosen in (
            self.who.currentIndexChanged,
            self.kind.currentIndexChanged,
            self.search.textChanged,
        ):
            chosen.connect(self._filter)
        session.watch(Changed.ROSTER, self._offer_names)
        session.watch(Changed.SELECTION, self._filter)

    def begin_search(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.search.setFocus()
        self.search.selectAll()

    def _offer_names(self) -> None:
        names = [(who.name, who.id) for who in self._session.world.characters]
        chosen = self.who.currentData()
        with QSignalBlocker(self.who):
            self.who.clear()
            for name, key in (("Everyone", _EVERYONE), ("The selection", _SELECTION), *names):
                self.who.addItem(name, key)
            self.who.choose(chosen)
        self._filter()

    def _filter(self) -> None:
        chosen = self.who.currentData()
        who = {_EVERYONE: None, _SELECTION: self._session.selection}.get(chosen, (chosen,))
        words = tuple(self.search.text().casefold().split())
        self.model.filter_by(JournalFilter(who, self.kind.currentData(), words))
