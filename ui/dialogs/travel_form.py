"""One form for a whole trip, which Travel and each plan of a forecast share."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, cast

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from tracker.rules.engine.days import SHIFTS
from tracker.rules.model import limits
from tracker.rules.model.commands import Ids, Order, Travel
from tracker.rules.model.gametime import full_duration
from tracker.rules.queries.trips import TripOutlook, trip_outlook
from tracker.rules.spec.fields import Field
from tracker.rules.spec.kinds import Choice, Time, Whole
from tracker.rules.spec.names import allies, find, group_names
from tracker.rules.spec.system import RuleSystem
from tracker.rules.systems import SYSTEMS, systems_in_use
from tracker.rules.text.refusal import Refused
from tracker.trips import (
    TripChoices,
    able_travellers,
    able_watchers,
    rest_of_the_night,
    trip_orders,
    unfinished_trip,
)
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.dialogs.night_strip import NightStrip
from ui.kit.background import Background
from ui.kit.controls import Combo, Label, LineEdit, check_box
from ui.kit.editors import Editor, changes
from ui.kit.flow import Flow
from ui.kit.layouts import captioned, column, frame
from ui.kit.markup import marked_up

_AS_BEFORE, _SELECTION, _ALLIES, _GOING = ",before", ",selection", ",allies", ",going"
"""No name begins with a comma."""
_LENGTHS = ("4 hours", "8 hours", "1 day", "3 days", "1 week", "2 weeks")
_RATIONS = Field("rations", "Rations", Choice({"full": "Full", "half": "Half"}))
_FROM = Field("from", "From day", Whole(1, limits.MOVE_DAYS))
_CAMP = Field("camp", "Camp", Time(least=0), unset="as needed")
_EVERY = Field("every", "Checked every", Time())


def read_length(text: str) -> int:
    """A bare number is days."""
    return Time().read(f"{text}d" if text.strip().isdecimal() else text)


class WhoCombo(Combo):
    """The allies unless the GM says otherwise, and never a foe."""

    def __init__(self, name: str, control: Controllers, *first: tuple[str, str]) -> None:
        friends = (
            character for character in control.session.world.characters if character.role != "foe"
        )
        groups = ((group, group) for group in group_names(friends))
        usual = (("The PCs and NPCs", _ALLIES), ("The PCs", "party"), ("The selection", _SELECTION))
        super().__init__(name, (*first, *usual, *groups))
        self._control = control

    def ids(self) -> Ids:
        session, chosen = self._control.session, self.currentData()
        named = friends = allies(session.world.characters)
        if chosen == _AS_BEFORE:
            unfinished = unfinished_trip(session.world)
            named = unfinished.travel.character_ids if unfinished else ()
        elif chosen == _SELECTION:
            named = session.selection
        elif chosen not in (_ALLIES, _GOING):
            named = find(session.world.characters, chosen)
        return able_travellers(session.world, tuple(set(named).intersection(friends)))


class TravelForm(QFrame):
    changed = Signal()

    def __init__(self, control: Controllers) -> None:
        super().__init__()
        self.setProperty("look", "clear")
        self._control, self._session = control, control.session
        world, unfinished = self._session.world, unfinished_trip(self._session.world)
        systems = systems_in_use(world)
        self.length = LineEdit("How long", "like 3 days", 8)
        self.length.offer(_LENGTHS)
        went = [("Those who set out", _AS_BEFORE)] if unfinished else []
        self.who = WhoCombo("Who goes", control, *went)
        self.effort = Combo("Effort", (("None", ""), *_efforts(systems)))
        self.every = Editor(_EVERY, "4 hours")
        counts = ((f"{count} watches", str(count)) for count in SHIFTS)
        self.shifts = Combo("Watches", (("None", ""), *counts))
        self.watch = WhoCombo("Kept by", control, ("All who go", _GOING))
        self.watch.removeItem(self.watch.findData(_ALLIES))
        self.camp = Editor(_CAMP)
        cast(LineEdit, self.camp.widget).offer([f"{hours} hours" for hours in (4, 6, 8, 10, 12)])
        self.rations, self.rations_from = Editor(_RATIONS, blank="as now"), Editor(_FROM, "1")
        self.lodging = [
            self._as_now(field) for each in systems for field in each.fields if field.camp
        ]
        self.weather = [
            Editor(option, world.options[option.name])
            for each in systems
            for option in each.options
            if option.camp
        ]
        self._combos = {
            "who": self.who,
            "effort": self.effort,
            "shifts": self.shifts,
            "watch": self.watch,
        }
        self._editors = [
            self.every,
            self.camp,
            self.rations,
            self.rations_from,
            *self.lodging,
            *self.weather,
        ]
        self.finish_night = check_box("Finish the night first")
        self.finish_night.setChecked(True)
        self.night, self.outlook = NightStrip(), Label(wrap=True, rich=True)
        self._previews = Background(self)
        self._arrange(rationed=any(each.stores for each in systems))
        self.fill({"length": "1 day"} | control.trips.last_plan)
        if unfinished:
            self.fill({"length": full_duration(unfinished.travel.seconds), "who": _AS_BEFORE})
            self.fill({_RATIONS.name: unfinished.rations, _FROM.name: str(unfinished.rations_from)})
        for editor in self._editors:
            editor.on_change(self._follow)
        for combo in self._combos.values():
            combo.currentIndexChanged.connect(self._follow)
        self.length.textChanged.connect(self._follow)
        self.finish_night.toggled.connect(self._follow)
        self._session.watch(Changed.WORLD | Changed.SELECTION, self._look_ahead)
        self._look_ahead()
        self.setFocusProxy(self.length)

    @property
    def texts(self) -> dict[str, str]:
        combos = {name: str(combo.currentData()) for name, combo in self._combos.items()}
        editors = {each.field.name: each.text for each in self._editors}
        return {"length": self.length.text()} | combos | editors

    def fill(self, texts: Mapping[str, str]) -> None:
        self.length.setText(texts.get("length", self.length.text()))
        for name, combo in self._combos.items():
            combo.choose(texts.get(name, combo.currentData()))
        for editor in self._editors:
            editor.text = texts.get(editor.field.name, editor.text)

    def remember(self) -> None:
        """What stays set in the campaign anyway is left out."""
        staying = (self.rations, self.rations_from, *self.lodging, *self.weather)
        names = {each.field.name for each in staying}
        self._control.trips.remember(
            {name: text for name, text in self.texts.items() if name not in names}
        )

    def choices(self) -> TripChoices:
        travel = Travel(self.who.ids(), read_length(self.length.text()), _CAMP.read(self.camp.text))
        if effort := self.effort.currentData():
            travel = replace(travel, effort=effort, every=_EVERY.read(self.every.text))
        if shifts := self.shifts.currentData():
            watch = able_watchers(self._session.world, self.watch.ids(), travel.character_ids)
            travel = replace(travel, watch=watch, shifts=int(shifts))
        day = _FROM.read(self.rations_from.text) if self.rations.text else 1
        changed = changes(self.lodging), changes(self.weather)
        return TripChoices(travel, self.rations.text, day, *changed, self.finish_night.isChecked())

    def orders(self) -> list[Order]:
        return trip_orders(self._session.world, self.choices())

    def _arrange(self, *, rationed: bool) -> None:
        def named_above(widget: QWidget) -> QWidget:
            return captioned(widget.accessibleName(), widget)

        self._only_with = {
            self.every.labelled(): self.effort,
            named_above(self.watch): self.shifts,
            self.rations_from.labelled(): cast(Combo, self.rations.widget),
        }
        every, watch, rations_from = self._only_with
        effort = named_above(self.effort)
        way = Flow(*map(named_above, (self.length, self.who)), effort, every, bottoms=True)
        night = Flow(named_above(self.shifts), watch, self.camp.labelled(), bottoms=True)
        lodging = (each.labelled() for each in (*self.lodging, *self.weather))
        needs = frame(Flow(self.rations.labelled(), rations_from, *lodging, bottoms=True))
        self.setLayout(
            column(frame(way), frame(night), self.night, needs, self.finish_night, self.outlook)
        )
        needs.setVisible(rationed)
        effort.setVisible(self.effort.count() > 1)

    def _as_now(self, field: Field) -> Editor:
        """Blank leaves each as they are, and says how that is: a camp outlasts its trip."""
        roster = self._session.world.characters
        now = {
            field.text_of(character)
            for character in roster
            if field in SYSTEMS[character.system].fields
        }
        return Editor(field, blank=f"as now ({now.pop() if len(now) == 1 else 'mixed'})")

    def _follow(self) -> None:
        self._look_ahead()
        self.changed.emit()

    def _look_ahead(self) -> None:
        for part, combo in self._only_with.items():
            part.setVisible(bool(combo.currentData()))
        try:
            world, choices = self._session.world, self.choices()
            orders, night = (
                trip_orders(world, choices),
                rest_of_the_night(world, choices.travel.character_ids),
            )
        except Refused as refusal:
            self._previews.cancel()
            self._refuse(str(refusal))
            return
        self.finish_night.setText(f"First let everyone sleep out the night: {full_duration(night)}")
        self.finish_night.setVisible(night > 0)
        self._previews.run(
            partial(trip_outlook, self._session.world, orders), self._show, self._refuse
        )

    def _show(self, outlook: TripOutlook) -> None:
        self.night.show_night(outlook.night, self._session.world.calendar)
        lines = (marked_up(text, "bad" if grave else "") for text, grave in outlook.lines)
        self.outlook.setText("<br>".join(lines))

    def _refuse(self, why: str) -> None:
        self.outlook.setText(marked_up(why, "warn"))


def _efforts(systems: Sequence[RuleSystem[Any]]) -> Iterator[tuple[str, str]]:
    for system in systems:
        whose = f" ({system.label})" * (len(systems) > 1)
        for choice, label in system.exertion.choices.items() if system.exertion else ():
            yield label + whose, choice
