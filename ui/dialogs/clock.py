"""What the GM says about time itself: the date, an hour to wait for, and timers."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.language.verbs import Request
from tracker.rules.engine.timers import TIMER_NAME, TIMER_PARTS, TIMER_TIME
from tracker.rules.model.calendar import example_date, read_hour
from tracker.rules.model.commands import (
    CancelTimer,
    Order,
    Plan,
    SetDate,
    SetOptions,
    SetTimer,
    Wait,
    WaitUntil,
)
from tracker.rules.model.effects import Timer
from tracker.rules.model.gametime import read_time, write_time
from tracker.rules.queries.preview import preview_command
from tracker.rules.systems import CALENDAR
from tracker.rules.text.refusal import Refused
from ui.controllers.bundle import Controllers
from ui.dialogs.base import FITTED, Dialog
from ui.kit.controls import ENTER, Label, LineEdit, button, check_box
from ui.kit.editors import Editor
from ui.kit.layouts import STRETCH, captioned, column, row


class _Ahead(Dialog):
    """Says what its order would do, as it is typed."""

    def __init__(self, window: QWidget, control: Controllers, title: str) -> None:
        super().__init__(window, control, title)
        self.outlook = Label(look="muted", wrap=True)

    def look_ahead(self, order: Callable[[], Order]) -> None:
        self.fault.say("")
        try:
            self.outlook.setText(preview_command(self.session.world, order()))
        except Refused as refusal:
            self.outlook.setText(str(refusal))

    def submit(self, request: Callable[[], Request]) -> None:
        try:
            self.finish(self.control.play.submit(request(), self.fault.say))
        except Refused as refusal:
            self.fault.say(str(refusal))


_HOURS = ("00:00", "02:00", "06:00", "08:00", "12:00", "18:00", "20:00", "22:00")


class DateDialog(_Ahead):
    def __init__(self, window: QWidget, control: Controllers) -> None:
        super().__init__(window, control, "Date and hour")
        world = self.session.world
        self.until = LineEdit("Wait until", "06:00", 5)
        self.until.offer(_HOURS)
        self.calendar = Editor(CALENDAR, world.options[CALENDAR.name])
        self.date = LineEdit("It is now", letters=18)
        self.date.setText(world.calendar.typed_moment(world.elapsed))
        self.wait = button("Wait", partial(self.submit, self._waiting))
        body = column(
            row(Label("Wait until"), self.until, self.wait, STRETCH),
            self.outlook,
            Label("OR SAY WHAT THE PRESENT IS CALLED", "heading"),
            row(
                (self.calendar.labelled(), 1),
                (column(captioned("It is now", self.date), STRETCH), 1),
            ),
            Label("That moves nothing, and past times follow it too.", "muted", wrap=True),
            STRETCH,
        )
        self.arrange(body, (480, FITTED), ("Set the date", partial(self.submit, self._dating)))
        self.until.textChanged.connect(lambda: self.look_ahead(self._waiting))
        self.calendar.on_change(self._show_an_example)
        self.until.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.focusWidget() is self.until:
            self.wait.click()
        else:
            super().keyPressEvent(event)

    def _waiting(self) -> WaitUntil:
        return WaitUntil(read_hour(self.until.text() or self.until.placeholderText()))

    def _dating(self) -> Request:
        dating, world = SetDate(self.date.text()), self.session.world
        if self.calendar.changed:
            return Plan((SetOptions({CALENDAR.name: self.calendar.text}), dating))
        # An Imperial date that is set again would go back to the start of its thousandth.
        today = world.calendar.date(world.elapsed)
        return SetDate(dating.text.removeprefix(f"{today} "))

    def _show_an_example(self) -> None:
        with suppress(Refused):
            world = self.session.world
            date = example_date(CALENDAR.read(self.calendar.text)).rpartition(" ")[0]
            self.date.setText(f"{date} {world.calendar.hour(world.elapsed, seconds=False)}")


class TimerDialog(_Ahead):
    def __init__(self, window: QWidget, control: Controllers, timer: Timer | None) -> None:
        super().__init__(window, control, "Timer")
        self._timer, now = timer, self.session.world.elapsed
        self.name = Editor(TIMER_NAME, timer.name if timer else "", blank="like Rescue")
        self.time = Editor(
            TIMER_TIME, write_time(timer.due - now) if timer else "", blank="like 9 days"
        )
        self.at = LineEdit("At the next", "like 06:00", 5)
        self.at.offer(_HOURS)
        self.every = Editor(
            TIMER_PARTS[1], write_time(timer.every) if timer and timer.every else ""
        )
        self.secret = check_box("Keep it from the players")
        self.secret.setChecked(bool(timer and timer.secret))
        body = column(
            self.name.labelled(),
            row(self.time.labelled(), captioned("At the next", self.at), self.every.labelled()),
            self.secret,
            self.outlook,
            STRETCH,
        )
        choices: list[tuple[str, Callable[[], object]]] = []
        if timer:
            choices += [
                ("Drop it", partial(self.submit, lambda: CancelTimer(timer.name))),
                (
                    "Wait for it",
                    partial(self.submit, lambda: Wait(timer.due - self.session.world.elapsed)),
                ),
            ]
        choices.append(("Save" if timer else "Add", partial(self.submit, self._request)))
        self.arrange(body, (480, FITTED), *choices)
        for editor in (self.name, self.time, self.every):
            editor.on_change(self._follow)
        self.at.textChanged.connect(self._follow)
        self.name.widget.setFocus()

    def _follow(self) -> None:
        self.look_ahead(self._order)

    def _order(self) -> SetTimer:
        at, secret = self.at.text().strip(), "yes" * self.secret.isChecked()
        time, world = self.time.text, self.session.world
        if at and time and self.time.changed:  # As for the fourth night, at 02:00.
            first = read_time(time)
            time, at = (
                write_time(first + world.calendar.until(world.elapsed + first, read_hour(at))),
                "",
            )
        # An empty part is given too, where it must take away what the timer had before.
        named = {"at": at, "every": self.every.text, "secret": secret}
        given = {name: text for name, text in named.items() if text or self._timer}
        return SetTimer(self.name.text, "" if at else time, given)

    def _request(self) -> Request:
        renamed = self._timer and self.name.changed and CancelTimer(self._timer.name)
        return Plan((renamed, self._order())) if renamed else self._order()
