"""The bar at the top: the game's time, and the ways to spend it."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu, QToolButton, QWidget

from tracker.rules import Refused
from tracker.rules.model.commands import Wait
from tracker.rules.model.gametime import moment, read_time, widest_moment
from ui.controllers.session import Session
from ui.theme import GAP, theme
from ui.widgets.basics import ActionButton, Label, LineEdit, frame, row, tooltip
from ui.widgets.flow import Flow


class ClockBar(QFrame):
    wait_typed = Signal(object)

    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session = session
        self.clock = Label(look="title")
        self.time = LineEdit("Move the clock by", "time…", 5)
        self.time.setToolTip(tooltip("Move the clock by any time, like 90s, 2r, 1h30m or 3d (W)."))
        self.time.returnPressed.connect(self._wait)
        self.filter = LineEdit("Filter the roster", "Filter…", 9)
        self.filter.setToolTip(tooltip("Show rows by name, group, system, role or state (Ctrl+F)."))
        self.buttons: dict[str, ActionButton] = {}

        def group(*parts: str | QWidget, text: bool = True) -> QFrame:
            for name in parts:
                if isinstance(name, str):
                    self.buttons[name] = ActionButton(actions[name], text=text)
            widgets = [self.buttons[each] if isinstance(each, str) else each for each in parts]
            return frame(row(*widgets, spacing=1))

        self.setLayout(
            Flow(
                group(self.clock, "run_clock", text=False),
                group("round", "minute", "ten_minutes", "hour", self.time, "next_event"),
                group("rest", "sleep", "travel", "forecast"),
                group("undo", "redo", "add", "print", "player_screen", text=False),
                self.filter,
                gap=2 * GAP,
            )
        )
        menus = {
            "rest": ("party_rests", "rest", "rest_an_hour", "recover", "forecast_rest"),
            "sleep": ("party_sleeps", "sleep", "sleep_the_night"),
        }
        for name, items in menus.items():
            menu = QMenu(self)
            menu.addActions([actions[item] for item in items])
            self.buttons[name].setMenu(menu)
            self.buttons[name].setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        session.refreshed.connect(self._refresh)
        theme.changed.connect(self._refresh)

    def _refresh(self) -> None:
        elapsed = self._session.world.elapsed
        # Wide enough for seconds, so that the buttons stay under the mouse from round to round.
        widest = widest_moment(elapsed)
        self.clock.ensurePolished()
        self.clock.setMinimumWidth(self.clock.fontMetrics().horizontalAdvance(widest) + GAP)
        self.clock.setText(moment(elapsed))

    def _wait(self) -> None:
        try:
            seconds = read_time(self.time.text())
        except Refused as refusal:
            self._session.complain(str(refusal))
        else:
            self.time.clear()
            self.wait_typed.emit(Wait(seconds))
