"""The main window. It arranges the parts, and says where the keyboard is at home."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QModelIndex, QPoint, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from tracker.rules.model.world import World
from tracker.store.file import SUFFIX
from ui.controllers.dialogs import Dialogs
from ui.controllers.files import Files
from ui.controllers.keys import Keys
from ui.controllers.looks import Looks
from ui.controllers.paperwork import Paperwork
from ui.controllers.play import Play
from ui.controllers.running_clock import RunningClock
from ui.controllers.session import Session
from ui.menus import Menus
from ui.models.roster import Column
from ui.preferences import Preferences
from ui.theme import GAP, theme
from ui.widgets.ahead import Ahead
from ui.widgets.bars import HaltBar, NoticeBar, RollBar
from ui.widgets.basics import column, frame
from ui.widgets.clock_bar import ClockBar
from ui.widgets.command_bar import CommandBar
from ui.widgets.inspector import Inspector
from ui.widgets.journal_panel import JournalPanel
from ui.widgets.player_screen import PlayerScreen
from ui.widgets.roster_view import RosterView
from ui.widgets.trip_summary import TripSummary
from ui.widgets.welcome import Welcome

_FIRST_SIZE = QSize(1366, 860)


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.preferences = Preferences()
        self.looks = Looks(self.preferences)
        session = self.session = Session(self)
        self.play = Play(session)
        self.clock = RunningClock(session)
        self.files = Files(self, session, self.preferences)
        self.paperwork = Paperwork(self, session)
        self.dialogs = Dialogs(self, session)
        self.menus = Menus(self)
        self.player_screen: PlayerScreen | None = None

        actions = self.menus.actions
        self.clock_bar = ClockBar(session, actions)
        self.roster = RosterView(session)
        self.inspector = Inspector(session, self.menus.verbs, actions["edit"])
        self.trip_summary = TripSummary(self.go_home)
        self.roll_bar = RollBar(session, actions)
        self.halt_bar = HaltBar(session, actions)
        self.notice = NoticeBar(session)
        self.journal = JournalPanel(session, actions)
        self.ahead = Ahead(session, actions["stores"])
        self.command_bar = CommandBar(session, self.preferences)
        self.welcome = Welcome(session, actions)
        self._arrange()
        self._connect()
        theme.dress()

    def begin(self, verb: str, typed: str = "") -> None:
        self._show_inspector()
        self.inspector.begin(verb, typed)

    def go_home(self) -> None:
        """Drop whatever is half typed. The filter goes last, when nothing else is left."""
        lines = (self.command_bar.line, self.clock_bar.time, self.roll_bar.total)
        if self.focusWidget() in (self.roster, self.clock_bar.filter):
            self.clock_bar.filter.clear()
        if self.focusWidget() is self.journal.search:
            self.journal.search.clear()
        for line in lines:
            line.clear()
        self._show_inspector()
        self.inspector.close_form()
        self.notice.dismiss()

    def toggle_player_screen(self) -> None:
        if self.player_screen:
            self.player_screen.close()
        else:
            self.player_screen = PlayerScreen(self.session, self)
            self.player_screen.closed.connect(self._forget_player_screen)
            self.player_screen.open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for path in (
            Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()
        ):
            if self.session.campaign:
                self.paperwork.preview_import(path)
            elif path.suffix == SUFFIX:
                self.files.open(path)
            else:
                self.session.complain("Start or open a campaign first, to import into.")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.files.check_disk()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.put("geometry", self.saveGeometry())
        if self.session.campaign:
            for name, splitter in self._splitters.items():
                self.preferences.put(name, splitter.saveState())
        if self.player_screen:
            self.player_screen.close()
        self.session.take_up(None)

    def _arrange(self) -> None:
        self._side = _stack(self.inspector, self.trip_summary)
        bars = (self.roll_bar, self.halt_bar, self.notice)
        below = frame(column(*bars, (self.journal, 1), self.command_bar, spacing=GAP // 2))
        left = _split(Qt.Orientation.Vertical, (self.roster, 464), (below, 200))
        right = _split(Qt.Orientation.Vertical, (self._side, 464), (self.ahead, 200))
        across = _split(Qt.Orientation.Horizontal, (left, 984), (right, 364))
        self._splitters = {"left": left, "right": right, "across": across}
        self._table = frame(column(self.clock_bar, (across, 1), margin=GAP))
        self._pages = _stack(self.welcome, self._table)
        self.setCentralWidget(self._pages)
        # Tab leads from the roster to its inspector, and only then to the journal.
        previous: QWidget = self.roster
        self.setTabOrder(self.clock_bar.filter, previous)
        for widget in self.inspector.findChildren(QWidget):
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                self.setTabOrder(previous, widget)
                previous = widget
        if not self.restoreGeometry(self.preferences.get("geometry", QByteArray())):
            screen = self.screen().availableGeometry()
            self.resize(_FIRST_SIZE.boundedTo(screen.size()))
            if self.size() != _FIRST_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        for name, splitter in self._splitters.items():
            splitter.restoreState(self.preferences.get(name, QByteArray()))

    def _connect(self) -> None:
        session = self.session
        Keys(self, session, self.roll_bar, lambda digit: self.begin("hit", digit))
        session.opened.connect(self._show_campaign)
        session.settled.connect(self._settle_focus)
        for moved_on in (
            session.selection_changed,
            session.opened,
            self.roster.pressed,
            self.play.moved_on,
        ):
            moved_on.connect(self._show_inspector)
        self.play.trip_reported.connect(self._show_trip)
        for asked in (self.clock_bar.wait_typed, self.ahead.chosen, self.command_bar.entered):
            asked.connect(self.play.submit)
        self.clock_bar.filter.textChanged.connect(self.roster.roster.filter_by)
        self.roster.hidden_row_chosen.connect(self.clock_bar.filter.clear)
        self.clock_bar.filter.returnPressed.connect(self._settle_focus)
        self.inspector.forecast_wanted.connect(self.dialogs.forecast_order)
        self.roster.customContextMenuRequested.connect(self._show_row_menu)
        self.roster.doubleClicked.connect(self._edit_row)

    def _edit_row(self, index: QModelIndex) -> None:
        if index.column() != Column.GAUGES:
            self.menus.actions["edit"].trigger()

    def _show_campaign(self) -> None:
        name = self.session.name
        # Qt reads [*] as its own placeholder, unless it is doubled.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')} - Winded" if name else "Winded")
        self._pages.setCurrentWidget(self._table if name else self.welcome)
        self.clock_bar.filter.clear()

    def _settle_focus(self) -> None:
        if not self.session.campaign:
            self.welcome.setFocus()
        elif self.session.world.pending:
            self.roll_bar.total.setFocus()
        else:
            self.roster.setFocus()

    def _show_inspector(self) -> None:
        self._side.setCurrentWidget(self.inspector)

    def _show_trip(self, before: World, after: World) -> None:
        self.trip_summary.tell(before, after)
        self._side.setCurrentWidget(self.trip_summary)

    def _show_row_menu(self, place: QPoint) -> None:
        if self.session.selection:
            self.menus.row_menu().popup(self.roster.viewport().mapToGlobal(place))

    def _forget_player_screen(self) -> None:
        if self.player_screen:
            self.player_screen.deleteLater()
        self.player_screen = None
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
