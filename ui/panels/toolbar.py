"""The bar at the top: the game's time, the ways to pass it, and the search field."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from tracker.rules.model import DAY, HOUR, MINUTE
from tracker.rules.queries import is_time_for_surprise, round_heading, unfinished_trip
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.kit import (
    EDGE,
    GAP,
    RIGHT,
    STRETCH,
    STRONG,
    ActionButton,
    Flow,
    Label,
    frame,
    menu_text,
    play_button,
    popup_menu,
    row,
    text_width,
    theme,
    with_icon,
)
from ui.panels.command_field import CommandField
from ui.panels.players.button import PlayersButton

_ICONS = {
    "pass_time": "hourglass",
    "fight": "swords",
    "print": "printer",
}
_DAYLIGHT = range(6 * HOUR, 20 * HOUR)


class Toolbar(QFrame):
    """No button that starts something stands where the button that ends it will appear."""

    def __init__(self, control: Controllers, actions: Mapping[str, QAction], page: QWidget) -> None:
        """The search field shows its results on top of `page`."""
        super().__init__()
        self._session, self._actions = control.session, actions
        self._fighting = control.fighting
        self._elapsed, self._last_move = self._session.world.elapsed, 0
        self.clock = play_button("Date and hour", actions["date"].trigger, "date")
        self.clock.setToolTip(actions["date"].toolTip())
        self.date_in_a_fight = Label(look="muted")
        self.command = CommandField(control, actions, page)
        self.buttons: dict[str, ActionButton] = {
            "turn": _ButtonWithKey(actions["turn"]),
            "players": PlayersButton(actions["players"], control.hosting),
        }

        def buttons(*names: str, text: bool = True, look: str = "bar") -> list[ActionButton]:
            self.buttons |= {it: ActionButton(actions[it], text=text, look=look) for it in names}
            return [self.buttons[name] for name in names]

        self.trip = play_button("Resume", actions["resume"].trigger, "", actions["resume"].text())
        self._time = frame(row(self.clock, self.date_in_a_fight, STRETCH, spacing=4))
        self._at_peace = frame(row(*buttons("minute", "ten_minutes", "hour", "pass_time")))
        fighting = buttons("forecast", "peace", "wake_sleepers", look="plain")
        self.surprise = play_button(
            "Surprise…", self._offer_surprise, "plain", "Choose who loses this first round."
        )
        self._in_a_fight = frame(row(self.buttons["turn"], *fighting, self.surprise, STRETCH))
        passing = (self._time, self._at_peace, self._in_a_fight, *buttons("fight"), self.trip)
        tools = (
            *buttons("undo", "redo", text=False, look="plain"),
            *buttons("print", look="plain"),
            self.buttons["players"],
        )
        left, right = Flow(*passing), row(STRETCH, *tools, self.command, spacing=4)
        self._left, self._right = frame(left), frame(right)
        self.setLayout(Flow(self._left, self._right, fill=True))
        self.setContentsMargins(EDGE - 4, 4, EDGE, GAP)
        for name, icon in _ICONS.items():
            with_icon(self.buttons[name], icon)
        for name in ("fight", "wake_sleepers"):
            actions[name].enabledChanged.connect(self._refresh)
        self._session.watch(
            Changed.CLOCK | Changed.SETTINGS | Changed.FIGHT | Changed.AGENDA, self._refresh
        )
        theme.changed.connect(self._refresh)

    def _refresh(self) -> None:
        world = self._session.world
        fight = world.fight
        if world.elapsed != self._elapsed:
            self._elapsed, self._last_move = world.elapsed, abs(world.elapsed - self._elapsed)
        counts_seconds = self._last_move % MINUTE > 0 and self._last_move < 10 * MINUTE
        moment = world.calendar.moment(world.elapsed, seconds=counts_seconds and not fight)
        self.clock.setText(round_heading(fight, world.elapsed) if fight else menu_text(moment))
        self.clock.setAccessibleDescription(moment)
        is_day = (world.origin + world.elapsed) % DAY in _DAYLIGHT
        self.clock.setIcon(
            theme.icon(*(("sun", "warn") if is_day else ("moon", "accent")), with_gap=True)
        )
        self.clock.setIconSize(QSize(theme.px(27), theme.px(20)))
        self.date_in_a_fight.say(moment if fight and not fight.further_passes else "")
        # The time has room for its seconds, so that the buttons stay put as it changes.
        widest, large = world.calendar.widest_moment(world.elapsed), theme.font(20, STRONG)
        in_a_fight = text_width("Round 00", large) + text_width(widest, theme.font())
        self._time.setMinimumWidth(max(text_width(widest, large), in_a_fight) + theme.px(52))
        trip = unfinished_trip(world)
        self.trip.relabel(f"{trip} · Resume" if trip else "Resume")
        self.trip.setVisible(bool(trip and not fight))
        self.trip.setEnabled(world.pending is None)
        self._at_peace.setVisible(not fight)
        self._in_a_fight.setVisible(bool(fight))
        self.surprise.setVisible(is_time_for_surprise(world))
        self.surprise.setEnabled(world.pending is None)
        self.buttons["fight"].setVisible(not fight or self._actions["fight"].isEnabled())
        self.buttons["wake_sleepers"].setVisible(self._actions["wake_sleepers"].isEnabled())

    def _offer_surprise(self) -> None:
        menu = popup_menu(self.surprise)
        for text, choose in self._fighting.surprise_choices():
            menu.addAction(text, choose)
        menu.popup(self.surprise.mapToGlobal(self.surprise.rect().bottomLeft()))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._fit()
        return super().event(event)

    def _fit(self) -> None:
        """Rather than take a second row, show Print and Players as icons."""
        styles, tools = Qt.ToolButtonStyle, [self.buttons["print"], self.buttons["players"]]
        words = sum(text_width(each.text(), theme.font()) + theme.px(12) for each in tools)
        is_bare = tools[0].toolButtonStyle() == styles.ToolButtonIconOnly
        wanted = self._left.sizeHint().width() + self._right.sizeHint().width() + GAP
        fits = wanted + (words if is_bare else 0) <= self.contentsRect().width()
        for each in tools:
            each.setToolButtonStyle(
                styles.ToolButtonTextBesideIcon if fits else styles.ToolButtonIconOnly
            )


class _ButtonWithKey(ActionButton):
    """Names its key after its label. The style sheet leaves room for that."""

    def __init__(self, action: QAction) -> None:
        super().__init__(action, look="with-key")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setFont(theme.font(12))
            painter.setPen(theme["muted"])
            key = self.defaultAction().shortcut().toString()
            painter.drawText(self.rect().adjusted(0, 1, -theme.px(10), 0), RIGHT, key)
