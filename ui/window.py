"""The main window. It paints the roster by itself first, and only then builds the workspace."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QEventLoop, QMargins, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QVBoxLayout, QWidget

from tracker.rules.text.refusal import Refused
from tracker.store.file import read_campaign
from ui.changes import Changed
from ui.controllers.appearance import Appearance
from ui.controllers.selection import Selection
from ui.kit.dropping import sources_in
from ui.kit.preferences import Preferences
from ui.kit.theme import theme
from ui.panels.roster.view import RosterView
from ui.session import Session

if TYPE_CHECKING:
    from ui.workspace import Workspace

_FIRST_SIZE = QSize(1366, 860)
_FIRST_MARGINS = QMargins(6, 62, 376, 214)
_PATIENCE_MILLISECONDS = 1000


class Window(QMainWindow):
    workspace: "Workspace"

    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences()
        self.appearance = Appearance(self.preferences)
        self.session = Session(self)
        self.selection = Selection(self.session)
        self.roster = RosterView(self.session, self.selection)
        self._built = False
        if not self.restoreGeometry(self.preferences.get("geometry", QByteArray())):
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableGeometry().size()))
            if self.size() != _FIRST_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def start(self, path: Path | None, *, demo: bool = False) -> None:
        """Show the window on a campaign: this one, the demo, or else the last."""
        if not demo and (last := path or next(iter(self.preferences.recent), None)):
            self._paint_the_roster_first(last)
        from ui.controllers.bundle import Controllers
        from ui.workspace import Workspace

        control = Controllers(self.session, self.selection, self.appearance, self.preferences)
        self.workspace = Workspace(self, self.roster, control, self.preferences)
        self._built = True
        self.session.watch(Changed.CAMPAIGN, self._show_title)
        theme.dress()
        self.session.set_campaign(None)
        control.files.start(path, demo=demo)
        self.setAcceptDrops(True)
        self.show()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if sources_in(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for source in sources_in(event.mimeData()):
            self.workspace.take_dropped(source)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self._built and self.isActiveWindow():
            self.workspace.control.files.check_disk()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.put("geometry", self.saveGeometry())
        if self.session.campaign:
            corner = self.roster.mapTo(self, QPoint())
            beyond = self.rect().bottomRight() - corner - self.roster.rect().bottomRight()
            self.preferences.put("roster", [*map(str, (*corner.toTuple(), *beyond.toTuple()))])
        if self._built:
            self.workspace.close()
        self.session.set_campaign(None)

    def _paint_the_roster_first(self, path: Path) -> None:
        """In the place where it last stood, from a reading that needs no lock or backup."""
        try:
            self.session.show_only(read_campaign(path, glance=True))
        except Refused:
            return  # Opening it will say why.
        place = self.preferences.get("roster", list[str]())
        known = len(place) == 4 and all(map(str.isdecimal, place))
        layout = QVBoxLayout(holder := QWidget())
        layout.setContentsMargins(QMargins(*map(int, place)) if known else _FIRST_MARGINS)
        layout.addWidget(self.roster)
        self.setCentralWidget(holder)
        self._show_title(path.stem)
        # Only this much is dressed, so that the rest can still be built without a style sheet.
        holder.setStyleSheet(theme.sheet)
        self.show()
        # Keys and clicks stay in the system's queue, for the parts that will understand them.
        painting = QEventLoop()
        self.roster.painted.connect(painting.quit, Qt.ConnectionType.QueuedConnection)
        patience = QTimer(painting, singleShot=True)
        patience.timeout.connect(painting.quit)
        patience.start(_PATIENCE_MILLISECONDS)
        painting.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    def _show_title(self, name: str = "") -> None:
        # Qt reads [*] as its own placeholder, unless it is doubled.
        name = (name or self.session.name).replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name} - Winded" if name else "Winded")
