"""The journal, with its filters and its chart."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QCursor,
)
from PySide6.QtWidgets import (
    QFrame,
    QMenu,
    QStackedWidget,
    QTabBar,
)

from tracker.recap.chapters import chapter_starts, chapter_titles
from tracker.rules.wording.rolls import roll_title
from tracker.store.past_rolls import PastRoll
from ui.changes import Changed
from ui.kit.controls import ActionButton, Combo, LineEdit, button, named
from ui.kit.layouts import STRETCH, column, row
from ui.kit.markup import menu_text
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
    roll_chosen = Signal(object)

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
        self.chapter = Combo("Journal: chapter", (("All chapters", None),))
        self.chapter.setSizeAdjustPolicy(self.who.sizeAdjustPolicy())
        self.chapter.setMinimumContentsLength(9)
        self._chapters: tuple[tuple[str, int], ...] = ()
        self.search = LineEdit("Search the journal", "Search…", 16)
        pages = QStackedWidget()
        for title, page in (("Journal", self.view), ("Chart", self.chart)):
            self.tabs.addTab(title)
            pages.addWidget(page)
        tools = (ActionButton(actions[name], text=False) for name in ("note", "chapter", "recap"))
        self.change_roll = button("Change this roll…", self._change_roll)
        filters = (self.tabs, self.chapter, self.who, self.kind, (self.search, 1))
        head = row(*filters, *tools, STRETCH, self.change_roll, spacing=3)
        self.setLayout(column(head, (pages, 1), spacing=3))
        self.change_roll.hide()
        self.chapter.hide()
        self.view.selectionModel().selectionChanged.connect(self._offer_change)
        self.model.modelReset.connect(self._offer_change)
        self.view.doubleClicked.connect(self._change_roll)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._show_rolls)
        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        for chosen in (
            self.who.currentIndexChanged,
            self.kind.currentIndexChanged,
            self.chapter.currentIndexChanged,
            self.search.textChanged,
        ):
            chosen.connect(self._filter)
        session.watch(Changed.SETTINGS | Changed.PAST, self._offer_chapters)
        session.watch(Changed.ROSTER, self._offer_names)
        session.watch(Changed.SELECTION, self._filter)

    def begin_search(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.search.setFocus()
        self.search.selectAll()

    def _chosen_rolls(self) -> list[PastRoll]:
        rows = self.view.selectionModel().selectedRows()
        return self.model.rolls(rows[0].row()) if rows else []

    def _offer_change(self) -> None:
        self.change_roll.setVisible(bool(self._chosen_rolls()))

    def _change_roll(self) -> None:
        if len(rolls := self._chosen_rolls()) == 1:
            self.roll_chosen.emit(rolls[0])
        else:
            self._show_rolls()

    def _show_rolls(self) -> None:
        if rolls := self._chosen_rolls():
            menu = QMenu(self)
            menu.aboutToHide.connect(menu.deleteLater)
            for each in rolls:
                name = self._session.characters[each.record.character_id].name
                title = roll_title(each.record.roll, name)
                words = f"Change this roll: {title}, {each.record.total}…"
                menu.addAction(menu_text(words), partial(self.roll_chosen.emit, each))
            menu.popup(QCursor.pos())

    def _offer_names(self) -> None:
        names = [(character.name, character.id) for character in self._session.world.characters]
        chosen = self.who.currentData()
        with QSignalBlocker(self.who):
            self.who.clear()
            for name, key in (("Everyone", _EVERYONE), ("The selection", _SELECTION), *names):
                self.who.addItem(name, key)
            self.who.choose(chosen)
        self._filter()

    def _offer_chapters(self) -> None:
        world, chosen = self._session.world, self.chapter.currentData()
        if world.chapters != self._chapters:
            self._chapters = world.chapters
            titles = list(enumerate(chapter_titles(world)))[::-1] if world.chapters else []
            with QSignalBlocker(self.chapter):
                self.chapter.clear()
                for number, title in ((None, "All chapters"), *titles):
                    self.chapter.addItem(title, number)
                self.chapter.choose(chosen)
            self.chapter.view().setMinimumWidth(self.chapter.view().sizeHintForColumn(0))
            self.chapter.setVisible(bool(titles))
        if chosen is not None:
            self._filter()

    def _filter(self) -> None:
        chosen = self.who.currentData()
        character = {_EVERYONE: None, _SELECTION: self._session.selection}.get(chosen, (chosen,))
        words = tuple(self.search.text().casefold().split())
        wanted = JournalFilter(character, self.kind.currentData(), words)
        if (number := self.chapter.currentData()) is not None:
            starts = [0, *chapter_starts(self._session.snapshot)]
            wanted = wanted._replace(
                first=starts[number], end=next(iter(starts[number + 1 :]), None)
            )
        self.model.filter_by(wanted)
