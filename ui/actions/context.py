"""Gathers all that an action of the window may reach."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ui.controllers.bundle import Controllers
from ui.dialogs.opener import Dialogs


class PanelRequests(QObject):
    """What actions ask of the window's parts. The workspace connects each to its panel."""

    form = Signal(str, str)
    """Opens the form for a verb, with this text typed in it."""
    forecast = Signal(str)
    """Shows the odds of the encounter with this name, or else of the present fight."""
    random_attack = Signal()
    accept_request = Signal()
    awards = Signal()
    crew = Signal()
    command = Signal()
    filter = Signal()
    search = Signal()
    history = Signal()
    home = Signal()
    help = Signal(str)
    players = Signal()
    player_screen = Signal()
    quit = Signal()
    player_screen_is_open = False


class ActionContext(NamedTuple):
    control: Controllers
    dialogs: Dialogs
    panels: PanelRequests
