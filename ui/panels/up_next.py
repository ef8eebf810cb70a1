"""What lies ahead: the stores, and the party's coming events."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from tracker.rules.model.effects import Timer
from tracker.rules.model.gametime import DAY, due_in, rough_duration
from tracker.rules.queries.supplies import supplies
from tracker.rules.queries.upcoming import UpcomingEvent, have_same_upcoming_events, up_next
from tracker.rules.spec.names import short_name
from tracker.rules.systems import systems_in_use
from tracker.rules.text.words import capitalized, count_with_noun, format_number, join_words
from ui.changes import Changed
from ui.controllers.play import Play
from ui.kit.controls import ENTER, ActionButton, Label, named
from ui.kit.layouts import STRETCH, column, frame, row
from ui.kit.markup import facts_table, marked_up, tooltip
from ui.kit.rich_text import RichText
from ui.kit.theme import theme
from ui.session import Session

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


class UpNextPanel(QFrame):
    timer_chosen = Signal(object)

    def __init__(self, session: Session, play: Play, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session, self._play = session, play
        self.coming: list[UpcomingEvent] | None = None
        self._shown_at = 0
        self.stores = RichText()
        self.stores.setToolTip(tooltip("In person-days, and when a draw will first fail."))
        self.events = named(_Events(), "Up next")
        self.events.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.events.itemClicked.connect(self._choose)
        self._larder = frame(row((self.stores, 1), ActionButton(actions["stores"], text=False)))
        self.add_timer = ActionButton(actions["timer"])
        head = row(Label("UP NEXT", "heading"), STRETCH, self.add_timer)
        self.setLayout(column(self._larder, head, (self.events, 1), spacing=3))
        session.watch(Changed.MOMENT | Changed.ROSTER | Changed.SHEETS, self._follow)
        theme.changed.connect(self._refresh)

    def _follow(self) -> None:
        """Most hits change nothing that is to come."""
        change, world = self._session.change, self._session.world
        if change.what & (Changed.MOMENT | Changed.ROSTER) or not have_same_upcoming_events(
            change.before.world, world, change.sheets
        ):
            self._refresh()

    def _refresh(self) -> None:
        world = self._session.world
        self._larder.setVisible(
            bool(world.stores) or any(it.stores for it in systems_in_use(world))
        )
        self.stores.say(
            facts_table(
                (
                    f"{capitalized(each.name)} {format_number(each.amount)}",
                    each.outlook(world),
                    "bad"
                    if each.runs_out is not None and each.runs_out - world.elapsed < _WARNING
                    else "text",
                )
                for each in supplies(world)
            )
            or marked_up("Food and water are not counted.", "muted")
        )
        coming = up_next(world, _MOST_EVENTS)
        if (coming, world.elapsed) == (self.coming, self._shown_at):
            return
        self.coming, self._shown_at = coming, world.elapsed
        self.events.clear()
        for each in coming:
            if each.timer:
                self._list_timer(each.timer, each.left)
                continue
            first, *others = each.names
            names = f"{first} & {len(others)} more" if others else short_name(first, 18)
            if others and len(first) > _LONGEST_NAME:
                names = count_with_noun(len(each.names), "character")
            soon = rough_duration(each.left) if each.left else "Now"
            item = QListWidgetItem(f"{soon} · {names}: {each.what}", self.events)
            when = f"Move the clock to {world.calendar.moment(world.elapsed + each.left)}."
            item.setToolTip(
                tooltip(f"{capitalized(each.what)}: {join_words(each.names, most=12)}", when)
            )
        if not coming:
            item = QListWidgetItem("Nothing is due.", self.events)
            item.setFlags(Qt.ItemFlag.NoItemFlags)

    def _list_timer(self, timer: Timer, left: int) -> None:
        secret = " (secret)" if timer.secret else ""
        item = QListWidgetItem(f"{timer.name} {due_in(left)}{secret}", self.events)
        font = item.font()
        font.setBold(True)
        item.setFont(font)
        due = self._session.world.calendar.moment(timer.due)
        item.setToolTip(tooltip(f"Due on {due}.", "Click to change it, drop it or wait for it."))

    def _choose(self, item: QListWidgetItem) -> None:
        if self.coming and (chosen := self.coming[self.events.row(item)]).timer:
            self.timer_chosen.emit(chosen.timer)
        elif self.coming:
            self._play.wait(chosen.left)
