"""Setting out: how many days, who goes, and the camp."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.language import write_line
from tracker.rules import Refused
from tracker.rules.engine.transaction import names_of, out_of_play
from tracker.rules.model import limits
from tracker.rules.model.commands import Edit, Ids, Order, Plan, SetOptions, Travel, Wait
from tracker.rules.model.gametime import DAY, moment, span
from tracker.rules.queries.supplies import supplies
from tracker.rules.queries.upcoming import night_left
from tracker.rules.spec.fields import Field
from tracker.rules.spec.kinds import Whole
from tracker.rules.spec.names import find, group_names
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.words import counted
from ui.controllers.session import Session
from ui.dialogs.base import Dialog
from ui.widgets.basics import (
    STRETCH,
    Combo,
    Label,
    LineEdit,
    captioned,
    check_box,
    column,
    marked_up,
    row,
)
from ui.widgets.editors import Editor, changes

_DAYS = Field("days", "Days", Whole(1, limits.MOVE_DAYS))
_AS_BEFORE = "Those who set out"


class TravelDialog(Dialog):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        forecast: Callable[[list[str]], None],
        unfinished: tuple[Ids, int] | None,
    ) -> None:
        super().__init__(window, session, "Travel")
        self._forecast = forecast
        world = session.world
        self.days = LineEdit("Days", letters=4)
        self._went, days = unfinished or ((), 1)
        self.days.setText(str(days))
        groups = ((name, name) for name in group_names(world.characters))
        selection = f"The selection ({len(session.selection)})"
        self.who = Combo(
            "Who goes", (("Everyone", "all"), ("The party", "party"), (selection, ""), *groups)
        )
        if self._went:
            self.who.insertItem(0, _AS_BEFORE, "")
            self.who.setCurrentIndex(0)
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
            session.refreshed,
        ):
            changed.connect(self._look_ahead)
        self._look_ahead()
        self.days.setFocus()
        self.days.selectAll()

    def _travellers(self) -> Ids:
        who, roster = self.who.currentData(), self.session.world.characters
        ids = (
            find(roster, who)
            if who
            else self._went
            if self.who.currentText() == _AS_BEFORE
            else self.session.selection
        )
        return tuple(each.id for each in roster if each.id in ids and not out_of_play(each))

    def _camp_editor(self, field: Field) -> Editor:
        """Blank leaves each as they are, and says how that is: a camp outlasts its trip."""
        roster = self.session.world.characters
        now = {field.text_of(who) for who in roster if field in SYSTEMS[who.system].fields}
        return Editor(field, blank=f"as now ({now.pop() if len(now) == 1 else 'mixed'})")

    def _night(self) -> int:
        """Setting out in the middle of it would waste the sleep so far."""
        wanted = self.finish_night.isChecked()
        return night_left(self.session.world, self._travellers()) if wanted else 0

    def _orders(self) -> list[Order]:
        who, camp, weather = self._travellers(), changes(self.camp), changes(self.weather)
        campers = tuple(
            each.id
            for each in self.session.world.characters
            if each.id in who and any(field.camp for field in SYSTEMS[each.system].fields)
        )
        return [
            *([Edit(campers, camp)] if camp and campers else []),
            *([SetOptions(weather)] if weather else []),
            *([Wait(self._night())] if self._night() else []),
            Travel(who, _DAYS.read(self.days.text()) * DAY),
        ]

    def _look_ahead(self) -> None:
        world = self.session.world
        try:
            days, going = _DAYS.read(self.days.text()), self._travellers()
        except Refused as refusal:
            self.outlook.setText(marked_up(str(refusal), "muted"))
            return
        night = night_left(world, going)
        self.finish_night.setText(f"First let the sleepers finish the night: {span(night)}")
        self.finish_night.setVisible(night > 0)
        end = world.elapsed + self._night() + days * DAY
        lines = [
            marked_up(
                f"{counted(len(going), 'character')}, until {moment(end)}. "
                "Each day is 16 hours awake and 8 asleep."
            )
        ]
        for supply in supplies(world):
            short = supply.runs_out is not None and supply.runs_out <= end
            told = f"{supply}: {supply.outlook(world.elapsed) if short else 'enough'}."
            lines.append(marked_up(told, "bad" if short else "muted"))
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
            orders = self._orders()
        except Refused as refusal:
            self.fault.say(str(refusal))
            return
        label = write_line(self.session.world, orders[-1])
        self.finish(self.session.send(Plan(tuple(orders)), label, complain=self.fault.say))

    def _open_forecast(self) -> None:
        try:
            lines = [write_line(self.session.world, order) for order in self._orders()]
        except Refused as refusal:
            self.fault.say(str(refusal))
            return
        self.accept()
        self._forecast(lines)
