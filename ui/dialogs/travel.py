"""Setting out: how many days, who goes, and the camp."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.language.writing import write_line
from tracker.rules.engine.transaction import names_of, out_of_play
from tracker.rules.model import limits
from tracker.rules.model.gametime import DAY, span
from tracker.rules.queries.supplies import provisions
from tracker.rules.queries.upcoming import night_left
from tracker.rules.spec.fields import Field
from tracker.rules.spec.kinds import Whole
from tracker.rules.spec.names import find, group_names
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import counted
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.controllers.trips import TripChoices
from ui.dialogs.base import Dialog
from ui.kit.controls import Combo, Label, LineEdit, check_box
from ui.kit.editors import Editor, changes
from ui.kit.layouts import STRETCH, captioned, column, row
from ui.kit.markup import marked_up

_DAYS = Field("days", "Days", Whole(1, limits.MOVE_DAYS))
_AS_BEFORE, _SELECTION = range(2)


class TravelDialog(Dialog):
    def __init__(
        self,
        window: QWidget,
        control: Controllers,
        forecast: Callable[[list[str]], None],
    ) -> None:
        super().__init__(window, control, "Travel")
        self._forecast = forecast
        world = self.session.world
        self.days = LineEdit("Days", letters=4)
        self._went, days = control.trips.unfinished() or ((), 1)
        self.days.setText(str(days))
        groups = ((name, name) for name in group_names(world.characters))
        went = [("Those who set out", _AS_BEFORE)] if self._went else []
        selection = ("The selection", _SELECTION)
        self.who = Combo(
            "Who goes", (*went, ("Everyone", "all"), ("The party", "party"), selection, *groups)
        )
        systems = [
            system
            for key, system in SYSTEMS.items()
            if any(who.system == key for who in world.characters)
        ]
        self.camp = [
            self._camp_editor(field) for each in systems for field in each.fields if field.camp
        ]
        self.weather = [
            Editor(option, world.options[option.name])
            for each in systems
            for option in each.options
            if option.camp
        ]
        self.finish_night = check_box("Finish the night first")
        self.finish_night.setChecked(True)
        self.outlook = Label(wrap=True, rich=True)
        body = column(
            row(captioned("Days", self.days), (captioned("Who goes", self.who), 1)),
            row(*((editor.labelled(), 1) for editor in (*self.camp, *self.weather))),
            self.finish_night,
            self.outlook,
            STRETCH,
        )
        self.arrange(body, (520, 300), ("Forecast…", self._open_forecast), ("Travel", self._travel))
        for changed in (
            self.days.textChanged,
            self.who.currentIndexChanged,
            self.finish_night.toggled,
        ):
            changed.connect(self._look_ahead)
        self.session.watch(Changed.WORLD | Changed.SELECTION, self._look_ahead)
        self._look_ahead()
        self.days.setFocus()
        self.days.selectAll()

    def _choices(self) -> TripChoices:
        days, chosen = _DAYS.read(self.days.text()), self.who.currentData()
        if isinstance(chosen, str):
            who = find(self.session.world.characters, chosen)
        else:
            who = self._went if chosen == _AS_BEFORE else self.session.selection
        camp, weather = changes(self.camp), changes(self.weather)
        able = self.control.trips.able(who)
        return TripChoices(able, days, camp, weather, self.finish_night.isChecked())

    def _camp_editor(self, field: Field) -> Editor:
        """Blank leaves each as they are, and says how that is: a camp outlasts its trip."""
        roster = self.session.world.characters
        now = {field.text_of(who) for who in roster if field in SYSTEMS[who.system].fields}
        return Editor(field, blank=f"as now ({now.pop() if len(now) == 1 else 'mixed'})")

    def _look_ahead(self) -> None:
        world = self.session.world
        try:
            trip = self._choices()
        except Refused as refusal:
            self.outlook.setText(marked_up(str(refusal), "muted"))
            return
        night, going = night_left(world, trip.who), set(trip.who)
        self.who.setItemText(
            self.who.findData(_SELECTION), f"The selection ({len(self.session.selection)})"
        )
        self.finish_night.setText(f"First let the sleepers finish the night: {span(night)}")
        self.finish_night.setVisible(night > 0)
        end = world.elapsed + self.control.trips.night_first(trip) + trip.days * DAY
        lines = [
            marked_up(
                f"{counted(len(going), 'character')}, until {world.calendar.moment(end)}. "
                "Each day is 16 hours awake and 8 asleep."
            )
        ]
        lines += [
            marked_up(text, "bad" if grave else "muted") for text, grave in provisions(world, end)
        ]
        behind = [who for who in world.characters if who.id not in going and not out_of_play(who)]
        if awake := [who for who in behind if who.activity != "sleeping"]:
            lines.append(
                marked_up(
                    f"Left behind with no sleep: {names_of(awake)}. Set them aside to spare them.",
                    "warn",
                )
            )
        self.outlook.setText("<br>".join(lines))

    def _travel(self) -> None:
        try:
            self.finish(self.control.trips.set_out(self._choices(), self.fault.say))
        except Refused as refusal:
            self.fault.say(str(refusal))

    def _open_forecast(self) -> None:
        try:
            orders = self.control.trips.orders(self._choices())
        except Refused as refusal:
            self.fault.say(str(refusal))
            return
        self.accept()
        self._forecast([write_line(self.session.world, order) for order in orders])
