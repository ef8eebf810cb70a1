"""The bar at the top: the game's time, and the ways to spend it."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu, QToolButton, QWidget

from tracker.rules.queries.turns import latecomers, turn_words
from ui.changes import Changed
from ui.controllers.play import Play
from ui.kit.controls import ActionButton, Label, LineEdit, button
from ui.kit.flow import Flow
from ui.kit.layouts import frame, row
from ui.kit.markup import menu_text, tooltip
from ui.kit.theme import GAP, theme
from ui.session import Session


class ClockBar(QFrame):
    def __init__(self, session: Session, play: Play, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session, self._play = session, play
        self.clock = button("Date and hour", actions["date"].trigger, "date")
        self.clock.setToolTip(actions["date"].toolTip())
        self.clock.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.time = LineEdit("Move the clock by", "time…", 5)
        self.time.setToolTip(tooltip("Move the clock by any time, like 90s, 2r, 1h30m or 3d (W)."))
        self.time.returnPressed.connect(self._wait)
        self.filter = LineEdit("Filter the roster", "Filter…", 6)
        self.filter.setToolTip(tooltip("Show rows by name, group, system, role or state (Ctrl+F)."))
        self.buttons: dict[str, ActionButton] = {}

        def group(*parts: str | QWidget, text: bool = True) -> QFrame:
            for name in parts:
                if isinstance(name, str):
                    self.buttons[name] = ActionButton(actions[name], text=text)
            widgets = [self.buttons[each] if isinstance(each, str) else each for each in parts]
            return frame(row(*widgets, spacing=1))

        self.round = Label(look="strong")
        self._in_a_fight = group(self.round, "turn", "peace")
        self._at_peace = group("round", "minute", "ten_minutes", "hour")
        self._at_ease = group("rest", "sleep", "travel", "downtime", group("forecast", text=False))
        self.setLayout(
            Flow(
                group(self.clock, "run_clock", text=False),
                self._in_a_fight,
                group(self._at_peace, self.time, "next_event"),
                group("fight", self._at_ease),
                group("undo", "redo", "add", "print", "player_screen", text=False),
                self.filter,
                gap=GAP,
            )
        )
        menus = {
            "rest": ("party_rests", "rest", "rest_an_hour", "recover", "forecast_rest"),
            "sleep": ("party_sleeps", "sleep", "sleep_the_night", "rise"),
        }
        for name, items in menus.items():
            menu = QMenu(self)
            menu.addActions([actions[item] for item in items])
            self.buttons[name].setMenu(menu)
            self.buttons[name].setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        session.watch(Changed.CLOCK | Changed.SETTINGS, self._refresh)
        session.watch(Changed.FIGHT | Changed.CLOCK | Changed.ROSTER, self._show_the_fight)
        theme.changed.connect(self._refresh)
        self._in_a_fight.hide()

    def _show_the_fight(self) -> None:
        world = self._session.world
        fighting = world.fight is not None
        # Wide enough for any name, so that Next turn stays under the mouse.
        self.round.setMinimumWidth(theme.px(280))
        if fight := world.fight:
            names = {key: self._session.characters[key].name for key in fight.ids}
            self.round.setText(turn_words(fight, world.elapsed, names))
        self._in_a_fight.setVisible(fighting)
        self._at_peace.setVisible(not fighting)
        self._at_ease.setVisible(not fighting)
        self.buttons["next_event"].setVisible(not fighting)
        self.buttons["fight"].setVisible(not fighting or bool(latecomers(world)))

    def _refresh(self) -> None:
        elapsed, calendar = self._session.world.elapsed, self._session.world.calendar
        # Wide enough for seconds, so that the buttons stay under the mouse from round to round.
        widest = calendar.widest_moment(elapsed)
        self.clock.ensurePolished()
        self.clock.setMinimumWidth(
            self.clock.fontMetrics().horizontalAdvance(widest) + theme.px(12)
        )
        self.clock.setText(menu_text(calendar.moment(elapsed)))
        self.clock.setAccessibleDescription(calendar.moment(elapsed))

    def _wait(self) -> None:
        typed = self.time.text()
        self.time.clear()
        if not self._play.wait_as_typed(typed):
            self.time.setText(typed)
