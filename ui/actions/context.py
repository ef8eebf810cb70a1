"""All that an action may reach."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ui.controllers.appearance import Appearance
from ui.controllers.fighting import Fighting
from ui.controllers.files import Files
from ui.controllers.keeping import Keeping
from ui.controllers.play import Play
from ui.controllers.running_clock import RunningClock
from ui.controllers.selection import Selection
from ui.dialogs.opener import Dialogs


class PanelRequests(QObject):
    """What actions ask of the window's parts. The workspace connects each to its panel."""

    entry = Signal(str, str)
    """Open a verb's entry, with this typed in it."""
    command = Signal(str)
    filter = Signal()
    search = Signal()
    time = Signal()
    home = Signal()
    shortcuts = Signal()
    player_screen = Signal()
    quit = Signal()

    player_screen_is_open = False


class ActionContext(NamedTuple):
    play: Play
    fighting: Fighting
    keeping: Keeping
    selection: Selection
    clock: RunningClock
    files: Files
    appearance: Appearance
    dialogs: Dialogs
    panels: PanelRequests
