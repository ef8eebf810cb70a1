"""The window's parts, arranged and connected, and where the keyboard is at home."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QModelIndex, QObject, QPoint, Qt
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QMainWindow,
    QSplitter,
    QStackedWidget,
    QWidget,
)

from tracker.rules.model.world import World
from tracker.store.file import SUFFIX
from ui.actions.context import ActionContext, PanelRequests
from ui.actions.keys import Keys
from ui.actions.menus import Menus
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.controllers.players_feed import PlayersFeed
from ui.dialogs.long_work import long_work
from ui.dialogs.opener import Dialogs
from ui.kit.application import Application
from ui.kit.layouts import column, frame
from ui.kit.preferences import Preferences
from ui.kit.theme import GAP
from ui.models.roster import RosterColumn
from ui.panels.bars.clock import ClockBar
from ui.panels.bars.command import CommandBar
from ui.panels.bars.halt import HaltBar
from ui.panels.bars.last_roll import LastRollBar
from ui.panels.bars.notice import NoticeBar
from ui.panels.bars.roll import RollBar
from ui.panels.inspector.panel import Inspector
from ui.panels.inspector.resumption import Resumption
from ui.panels.inspector.trip_summary import TripSummary
from ui.panels.journal.panel import JournalPanel
from ui.panels.player_screen import PlayerScreen
from ui.panels.roster.view import RosterView
from ui.panels.up_next import UpNextPanel
from ui.panels.welcome import Welcome


class Workspace(QObject):
    def __init__(
        self,
        window: QMainWindow,
        roster: RosterView,
        control: Controllers,
        preferences: Preferences,
    ) -> None:
        super().__init__(window)
        self._window, self._preferences, self.roster = window, preferences, roster
        session = self._session = control.session
        session.show_progress, session.half_typed = partial(long_work, window), self._half_typed
        self.control, play = control, control.play
        self.dialogs = Dialogs(window, control)
        self._requests = PanelRequests(self)
        context = ActionContext(
            play,
            control.fighting,
            control.keeping,
            control.selection,
            control.clock,
            control.files,
            control.appearance,
            self.dialogs,
            self._requests,
        )
        self.menus = Menus(window.menuBar(), session, context)
        actions = self.menus.actions
        self.clock_bar = ClockBar(session, play, actions)
        self.inspector = Inspector(control, self.menus.verbs, actions)
        self.trip_summary = TripSummary(self.go_home)
        self.resumption = Resumption(control, actions["recap"], self.go_home)
        self.roll_bar = RollBar(session, play, actions)
        self.last_roll = LastRollBar(session, control.fighting)
        self.halt_bar = HaltBar(session, actions)
        self.notice = NoticeBar(session)
        self.journal = JournalPanel(session, actions)
        self.up_next = UpNextPanel(session, play, actions)
        self.command_bar = CommandBar(session, control.typed_lines)
        self.welcome = Welcome(session, actions)
        self.player_screen: PlayerScreen | None = None
        self._arrange()
        self._connect()
        self._connect_requests()

    def begin(self, verb: str, typed: str = "") -> None:
        self._show_inspector()
        self.inspector.begin(verb, typed)

    def go_home(self) -> None:
        """Drop whatever is half typed. The filter goes last, when nothing else is left."""
        focused = self._window.focusWidget()
        if focused in (self.roster, self.clock_bar.filter):
            self.clock_bar.filter.clear()
        if focused is self.journal.search:
            self.journal.search.clear()
        for line in (self.command_bar.line, self.clock_bar.time, self.roll_bar.total):
            line.clear()
        self._show_inspector()
        self.inspector.close_form()
        self.notice.dismiss()
        self._move_focus_home()

    def toggle_player_screen(self) -> None:
        if self.player_screen:
            self.player_screen.close()
        else:
            self.player_screen = PlayerScreen(self._window)
            PlayersFeed(self.player_screen, self._session, self.player_screen.show_view)
            self.player_screen.closed.connect(self._forget_player_screen)
            self.player_screen.open()
            self._requests.player_screen_is_open = True

    def take_dropped(self, source: Path | str) -> None:
        if self._session.campaign:
            self.dialogs.preview_import(source)
        elif isinstance(source, Path) and source.suffix == SUFFIX:
            self.control.files.open(source)
        else:
            self._session.complain("Start or open a campaign first, to import into.")

    def close(self) -> None:
        if self._session.campaign:
            for name, splitter in self._splitters.items():
                self._preferences.put(name, splitter.saveState())
        if self.player_screen:
            self.player_screen.close()

    def _arrange(self) -> None:
        self._side = _stack(self.inspector, self.trip_summary, self.resumption)
        bars = (self.last_roll, self.roll_bar, self.halt_bar, self.notice)
        below = frame(column(*bars, (self.journal, 1), self.command_bar, spacing=GAP // 2))
        left = _split(Qt.Orientation.Vertical, (self.roster, 464), (below, 200))
        right = _split(Qt.Orientation.Vertical, (self._side, 464), (self.up_next, 200))
        across = _split(Qt.Orientation.Horizontal, (left, 984), (right, 364))
        self._splitters = {"left": left, "right": right, "across": across}
        self._game = frame(column(self.clock_bar, (across, 1), margin=GAP))
        self._pages = _stack(self.welcome, self._game)
        self._window.setCentralWidget(self._pages)
        # Tab leads from the roster to its inspector, and only then to the journal.
        previous: QWidget = self.roster
        QWidget.setTabOrder(self.clock_bar.filter, previous)
        for widget in self.inspector.findChildren(QWidget):
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                QWidget.setTabOrder(previous, widget)
                previous = widget
        for name, splitter in self._splitters.items():
            splitter.restoreState(self._preferences.get(name, QByteArray()))

    def _connect(self) -> None:
        session, control, roster = self._session, self.control, self.roster
        Keys(self._window, session, self.roll_bar, partial(self.begin, "hit"), self.menus.actions)
        if isinstance(application := QApplication.instance(), Application):
            application.file_opened.connect(control.files.open)
        session.watch(Changed.SELECTION, self._show_inspector)
        session.watch(Changed.CAMPAIGN, self._show_campaign)
        session.settled.connect(self._settle_focus)
        control.trips.moved_on.connect(self._show_inspector)
        control.trips.reported.connect(self._show_trip)
        control.selection.filter_dropped.connect(self.clock_bar.filter.clear)
        self.clock_bar.filter.textChanged.connect(control.selection.filter_by)
        self.clock_bar.filter.returnPressed.connect(self._move_focus_home)
        self.inspector.forecast_wanted.connect(self.dialogs.forecast_order)
        self.inspector.conditions.change_wanted.connect(self.dialogs.conditions)
        self.up_next.timer_chosen.connect(self.dialogs.timer)
        self.last_roll.change_wanted.connect(self.dialogs.change_roll)
        self.last_roll.spend_wanted.connect(self.dialogs.spend_on)
        self.journal.roll_chosen.connect(self.dialogs.change_roll)
        roster.eased.connect(control.play.ease)
        roster.dragged.connect(control.fighting.place)
        roster.pressed.connect(self._show_inspector)
        roster.gauge_clicked.connect(control.play.set_gauge)
        roster.customContextMenuRequested.connect(self._show_row_menu)
        roster.doubleClicked.connect(self._edit_row)

    def _connect_requests(self) -> None:
        requests = self._requests
        requests.entry.connect(self.begin)
        requests.command.connect(self.command_bar.begin)
        requests.filter.connect(self.clock_bar.filter.setFocus)
        requests.search.connect(self.journal.begin_search)
        requests.time.connect(self.clock_bar.time.setFocus)
        requests.home.connect(self.go_home)
        requests.shortcuts.connect(self._show_shortcuts)
        requests.player_screen.connect(self.toggle_player_screen)
        requests.quit.connect(self._window.close)

    def _edit_row(self, index: QModelIndex) -> None:
        if index.column() not in (RosterColumn.FATIGUE, RosterColumn.HARM):
            self.menus.actions["edit"].trigger()

    def _show_campaign(self) -> None:
        self._pages.setCurrentWidget(self._game if self._session.campaign else self.welcome)
        self._side.setCurrentWidget(self.resumption if self.resumption.is_due() else self.inspector)
        self.clock_bar.filter.clear()

    def _half_typed(self) -> bool:
        focused = self._window.focusWidget()
        if isinstance(focused, QLineEdit) and focused.isVisible() and focused.text():
            return True
        return bool(focused) and self.inspector.is_half_typed_at(focused)

    def _settle_focus(self) -> None:
        if not self._half_typed():
            self._move_focus_home()

    def _move_focus_home(self) -> None:
        if not self._session.campaign:
            self.welcome.setFocus()
        elif self._session.world.pending:
            self.roll_bar.total.setFocus()
        else:
            self.roster.setFocus()

    def _show_inspector(self) -> None:
        self._side.setCurrentWidget(self.inspector)

    def _show_shortcuts(self) -> None:
        self.dialogs.shortcuts(self.menus.keyed())

    def _show_trip(self, before: World, after: World, kind: str) -> None:
        self.trip_summary.tell(before, after, kind)
        self._side.setCurrentWidget(self.trip_summary)

    def _show_row_menu(self, place: QPoint) -> None:
        if self._session.selection:
            self.menus.row_menu().popup(self.roster.viewport().mapToGlobal(place))

    def _forget_player_screen(self) -> None:
        if self.player_screen:
            self.player_screen.deleteLater()
        self.player_screen = None
        self._requests.player_screen_is_open = False
        self.menus.refresh()


def _stack(*pages: QWidget) -> QStackedWidget:
    stack = QStackedWidget()
    for page in pages:
        stack.addWidget(page)
    return stack


def _split(orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=GAP)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([size for _, size in parts])
    return splitter
