"""The journal, with its heading and its filters."""

from collections.abc import Mapping

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QWidget

from tracker.amending import rolls_of_entry
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.kit import (
    GAP,
    STRETCH,
    ActionButton,
    Combo,
    Flow,
    Label,
    LineEdit,
    column,
    frame,
    play_button,
    row,
    with_icon,
)
from ui.models.journal import JournalModel
from ui.models.journal_rows import JournalFilter
from ui.panels.journal.foot import menu_of
from ui.panels.journal.view import JournalView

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
    opened = Signal(object)
    """Brings the entries of the line that the GM chose, each with its place in the journal."""

    def __init__(self, control: Controllers, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        session = self._session = control.session
        self._pointing = control.pointing
        self.model = JournalModel(session)
        self.view = JournalView(self.model)
        self.who = Combo("Journal: whose entries")
        self.kind = Combo("Journal: kind of entry", _KINDS)
        self.chapter = Combo("Journal: chapter", (("All chapters", None),))
        for combo in (self.who, self.chapter):
            combo.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            combo.setMinimumContentsLength(8)
        self._chapters: tuple[tuple[str, int], ...] = ()
        self.search = LineEdit("Search the journal", "Search…", 6)
        self.stop_searching = play_button("Done", self.end_search, "link")
        self.filters = frame(
            column(
                row((self.search, 1), self.stop_searching),
                Flow(self.who, self.kind, self.chapter, fill=True),
            )
        )
        self.buttons = {
            name: ActionButton(actions[name], look="link")
            for name in ("chapter", "recap", "awards")
        }
        find = play_button(
            "Search the journal", actions["search"].trigger, "icon", "Search (Ctrl+J)"
        )
        find.setText("")
        self.find_button = with_icon(find, "search", "muted")
        head = row(Label("Journal", "heading"), STRETCH, *self.buttons.values(), find)
        self._column = column(head, self.filters, STRETCH, (self.view, 1000), spacing=GAP // 2)
        self.setLayout(self._column)
        self.filters.hide()
        self.chapter.hide()
        self.view.chosen.connect(self._show_entry)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._show_menu)
        for combo in (self.who, self.kind, self.chapter):
            combo.currentIndexChanged.connect(self._filter)
        self.search.textChanged.connect(self._filter)
        session.watch(Changed.SETTINGS | Changed.PAST, self._offer_chapters)
        session.watch(Changed.ROSTER, self._offer_names)
        session.watch(Changed.SELECTION, self._filter)

    def put_above_the_lines(self, widget: QWidget) -> None:
        self._column.insertWidget(self._column.indexOf(self.filters) + 1, widget)

    def begin_search(self) -> None:
        self.filters.show()
        self._offer_chapters()
        self.search.setFocus()
        self.search.selectAll()

    def end_search(self) -> None:
        self.search.clear()
        for combo in (self.who, self.kind, self.chapter):
            combo.setCurrentIndex(0)
        self.filters.hide()
        self._session.settled.emit()

    def begin_rewinding(self) -> None:
        self._session.inform("Choose a line of the journal, and then Rewind to here.")
        self.view.setFocus()
        self.view.selectRow(self.model.rowCount() - 1)

    def _show_entry(self, row_index: int) -> None:
        self.opened.emit(self.model.entries(row_index))

    def _show_menu(self, place: QPoint) -> None:
        if (row_index := self.view.rowAt(place.y())) < 0:
            return
        entries, snapshot = self.model.entries(row_index), self._session.snapshot
        rolls = [roll for at, _ in entries for roll in rolls_of_entry(snapshot, at)]
        if choices := self._pointing.entry_choices(entries[-1][0], rolls):
            menu_of(self, choices).popup(self.view.viewport().mapToGlobal(place))

    def _offer_names(self) -> None:
        names = [(character.name, character.id) for character in self._session.world.characters]
        choices = ("Everyone", _EVERYONE), ("The selection", _SELECTION), *names
        self.who.refill(choices, self.who.currentData())
        self._filter()

    def _offer_chapters(self) -> None:
        world, chosen = self._session.world, self.chapter.currentData()
        if world.chapters != self._chapters and not self.filters.isHidden():
            from tracker.recap import chapter_titles

            self._chapters = world.chapters
            titles = list(enumerate(chapter_titles(world)))[::-1] if world.chapters else []
            self.chapter.refill(
                (("All chapters", None), *((it, number) for number, it in titles)), chosen
            )
            self.chapter.view().setMinimumWidth(self.chapter.view().sizeHintForColumn(0))
            self.chapter.setVisible(bool(titles))
        if chosen is not None:
            self._filter()

    def _filter(self) -> None:
        chosen = self.who.currentData()
        character_ids = {_EVERYONE: None, _SELECTION: self._session.selection}.get(
            chosen, (chosen,)
        )
        words = tuple(self.search.text().casefold().split())
        wanted = JournalFilter(character_ids, self.kind.currentData(), words)
        if (number := self.chapter.currentData()) is not None:
            from tracker.recap import chapter_starts

            starts = [0, *chapter_starts(self._session.snapshot)]
            wanted = wanted._replace(
                first=starts[number], end=next(iter(starts[number + 1 :]), None)
            )
        self.model.filter_by(wanted)
