"""What lies ahead: the stores, and the party's coming events."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from tracker.rules.model.commands import Wait
from tracker.rules.model.gametime import DAY, countdown, moment
from tracker.rules.queries.supplies import supplies
from tracker.rules.queries.upcoming import Coming, up_next
from tracker.rules.text.words import capital, figure, listed, shortened
from ui.controllers.session import Session
from ui.theme import theme
from ui.widgets.basics import (
    ENTER,
    ActionButton,
    Label,
    column,
    facts_table,
    marked_up,
    named,
    row,
    tooltip,
)
from ui.widgets.passage import Passage

_MOST_EVENTS = 20
_LONGEST_NAME = 14
_WARNING = 2 * DAY


class _Events(QListWidget):
    def minimumSizeHint(self) -> QSize:
        return QSize(0, theme.px(36))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.currentItem():
            self.itemClicked.emit(self.currentItem())
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has moved the clock, and another event is under the mouse by now."""


class Ahead(QFrame):
    chosen = Signal(object)

    def __init__(self, session: Session, count_stores: QAction) -> None:
        super().__init__()
        self._session = session
        self._coming: list[Coming] | None = None
        self.stores = Passage()
        self.stores.setToolTip(tooltip("In person-days, and when a draw will first fail."))
        self.events = named(_Events(), "Up next")
        self.events.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.events.itemClicked.connect(self._choose)
        stores = row((self.stores, 1), ActionButton(count_stores, text=False))
        self.setLayout(column(stores, Label("UP NEXT", "heading"), (self.events, 1), spacing=3))
        session.changed.connect(self._refresh)
        session.opened.connect(self._refresh)
        theme.changed.connect(self._refresh)

    def _refresh(self) -> None:
        world = self._session.world
        self.stores.say(
            facts_table(
                (
                    f"{capital(each.name)} {figure(each.amount)}",
                    each.outlook(world.elapsed),
                    "bad"
                    if each.runs_out is not None and each.runs_out - world.elapsed < _WARNING
                    else "accent",
                )
                for each in supplies(world)
            )
            or marked_up("Food and water are not counted.", "muted")
        )
        coming = up_next(world, _MOST_EVENTS)
        if coming == self._coming:
            return
        self._coming = coming
        self.events.clear()
        for each in coming:
            names = shortened(each.names[0], _LONGEST_NAME) + (
                f" & {len(each.names) - 1} more" if len(each.names) > 1 else ""
            )
            item = QListWidgetItem(f"{countdown(each.left)} · {names}: {each.what}", self.events)
            when = f"Move the clock to {moment(world.elapsed + each.left)}."
            item.setToolTip(tooltip(f"{capital(each.what)}: {listed(each.names, most=12)}", when))
        if not coming:
            item = QListWidgetItem("Nothing is due. Tire someone, then rest them.", self.events)
            item.setFlags(Qt.ItemFlag.NoItemFlags)

    def _choose(self, item: QListWidgetItem) -> None:
        if self._coming:
            self.chosen.emit(Wait(self._coming[self.events.row(item)].left))
