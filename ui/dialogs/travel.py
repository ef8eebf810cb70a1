"""Letting days pass: on the road, or somewhere safe."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.forecast.endurance import HORIZON_DAYS, RISK
from tracker.rules.model.commands import Downtime
from tracker.rules.queries.preview import preview_command
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import count_with_noun, join_words
from tracker.trips import longest_trips
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.dialogs.base import FITTED, Dialog
from ui.dialogs.travel_form import TravelForm, WhoCombo, read_length
from ui.kit.background import Background
from ui.kit.controls import Label, LineEdit
from ui.kit.layouts import STRETCH, captioned, column, row


class TravelDialog(Dialog):
    def __init__(
        self, window: QWidget, control: Controllers, forecast: Callable[[dict[str, str]], None]
    ) -> None:
        super().__init__(window, control, "Travel")
        self._forecast = forecast
        self.form = TravelForm(control)
        self.endurance = Label(look="strong", wrap=True)
        self.search = Background(self)
        self.search.progressed.connect(self._show_progress)
        self.finished.connect(self.search.cancel)
        choices = (
            ("How far can we go?", self._find_out_how_far),
            ("Forecast…", self._open_forecast),
            ("Travel", self._travel),
        )
        self.arrange(column(self.form, self.endurance, STRETCH), (660, FITTED), *choices)
        self.form.changed.connect(self._forget_how_far)
        self.session.watch(Changed.WORLD, self._forget_how_far)
        self._forget_how_far()
        self.form.setFocus()
        self.form.length.selectAll()

    def _travel(self) -> None:
        try:
            choices = self.form.choices()
        except Refused as refusal:
            self.fault.say(str(refusal))
            return
        self.form.remember()
        self.finish(self.control.trips.set_out(choices, self.fault.say))

    def _open_forecast(self) -> None:
        texts = self.form.texts
        self.form.remember()
        self.accept()
        self._forecast(texts)

    def _find_out_how_far(self) -> None:
        try:
            work = partial(longest_trips, self.session.world, self.form.choices())
        except Refused as refusal:
            self.fault.say(str(refusal))
        else:
            self.search.run(work, self._show_how_far, self.endurance.say)

    def _show_progress(self, percent: int) -> None:
        if self.search.working:
            self.endurance.say(f"Trying the road… {percent}%")

    def _show_how_far(self, longest: dict[str, int]) -> None:
        answers = [
            f"{count_with_noun(days, 'day')}{' or more' * (days == HORIZON_DAYS)}"
            + f" on {ration} rations" * (len(longest) > 1)
            for ration, days in longest.items()
        ]
        self.endurance.say(
            f"The chance of a PC's death stays under {RISK:.0%} for {join_words(answers)}."
        )

    def _forget_how_far(self) -> None:
        self.search.cancel()
        self.endurance.say("")
        self.fault.say("")


class DowntimeDialog(Dialog):
    def __init__(self, window: QWidget, control: Controllers) -> None:
        super().__init__(window, control, "Downtime")
        self.length, self.who = LineEdit("How long", "like 6 weeks", 8), WhoCombo("Who", control)
        self.length.offer(("1 day", "3 days", "1 week", "2 weeks", "4 weeks", "6 weeks"))
        self.length.setText("1 week")
        about = "Somewhere safe: everyone is fed and has a bed. The stores are not touched."
        self.outlook = Label(wrap=True)
        self._previews = Background(self)
        head = row(captioned("How long", self.length), (captioned("Who", self.who), 1))
        body = column(head, Label(about, "muted", wrap=True), self.outlook, STRETCH)
        self.arrange(body, (460, FITTED), ("Let it pass", self._pass))
        self.length.textChanged.connect(self._look_ahead)
        self.who.currentIndexChanged.connect(self._look_ahead)
        self._look_ahead()
        self.length.setFocus()
        self.length.selectAll()

    def _order(self) -> Downtime:
        return Downtime(self.who.ids(), read_length(self.length.text()))

    def _look_ahead(self) -> None:
        try:
            work = partial(preview_command, self.session.world, self._order())
        except Refused as refusal:
            self.outlook.setText(str(refusal))
        else:
            self._previews.run(work, self.outlook.setText, self.outlook.setText)

    def _pass(self) -> None:
        try:
            self.finish(self.control.play.submit(self._order(), self.fault.say))
        except Refused as refusal:
            self.fault.say(str(refusal))
