"""The form in which the GM plans how some time passes."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFrame

from tracker.rules.engine import usual_camp
from tracker.rules.model import MINUTE, Order, duration_in_brief, read_hour, rough_duration
from tracker.rules.queries import (
    TripOutlook,
    night_left,
    present_servings,
    trip_outlook,
    unfinished_trip,
)
from tracker.rules.spec import Time, allies
from tracker.rules.systems import systems_in_use
from tracker.rules.text import Refused, capitalized
from tracker.trips import TimeChoices, time_orders
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.dialogs.pass_time.lines import SettingLine, put_text, text_in
from ui.dialogs.pass_time.people import ALLIES, AS_BEFORE
from ui.dialogs.pass_time.settings import (
    ArrivalLine,
    DiceLine,
    NightsLine,
    PaceLine,
    SuppliesLine,
    WeatherLine,
    WhoLine,
)
from ui.kit import (
    GAP,
    STRETCH,
    Background,
    ChoiceRow,
    Label,
    LineEdit,
    RichText,
    button,
    check_box,
    column,
    frame,
    marked_up,
    row,
    set_look,
    theme,
)

_UNTIL_FRESH, _A_NIGHT = "until fresh", "a full night"


class Way(NamedTuple):
    """One way to pass time."""

    label: str
    lengths: tuple[str, ...]
    """The lengths that have a button. The first is the one that the form starts with."""
    about: str = ""


WAYS = {
    "wait": Way(
        "Wait",
        ("1 hour", "10 minutes", "8 hours", "1 day", "until 06:00"),
        "Nobody lies down or gets up.",
    ),
    "rest": Way("Rest", ("1 hour", "10 minutes", "4 hours", _UNTIL_FRESH)),
    "sleep": Way("Sleep", (_A_NIGHT, "4 hours", "8 hours", "12 hours", "until 06:00")),
    "travel": Way("Travel", ("1 day", "4 hours", "8 hours", "3 days", "1 week")),
    "downtime": Way(
        "Downtime",
        ("1 week", "1 day", "3 days", "2 weeks", "6 weeks"),
        "They stay somewhere safe, with food, water and beds. The stores are not touched.",
    ),
    "resume": Way("Resume", ("",)),
}


class TimeForm(QFrame):
    changed = Signal()

    def __init__(self, control: Controllers) -> None:
        super().__init__()
        self._control, self._session = control, control.session
        world, self._unfinished = self._session.world, unfinished_trip(self._session.world)
        self.way = ChoiceRow(
            "How the time passes",
            ((it.label, key) for key, it in WAYS.items() if key != "resume" or self._unfinished),
        )
        self.length, self.until = (
            LineEdit("How long", "e.g. 3 hours"),
            Label(look="muted", wrap=True),
        )
        self.lengths = {
            key: ChoiceRow(
                "Usual lengths",
                ((capitalized(it), it) for it in sorted(way.lengths, key=_length_order)),
            )
            for key, way in WAYS.items()
            if key != "resume"
        }
        self.party, self.supplies = WhoLine(self._session), SuppliesLine(world)
        self.pace, self.weather = PaceLine(world), WeatherLine(world)
        self.nights = NightsLine(self._session, self._unfinished)
        self.dice, self.arrival = DiceLine(self._session), ArrivalLine(world)
        self.lines = (
            *(self.party, self.supplies, self.pace, self.weather),
            *(self.nights, self.dice, self.arrival),
        )
        self._inputs = {name: it for line in self.lines for name, it in line.inputs.items()}
        self.progress = Label(look="headline", wrap=True)
        self.abandon = button("Abandon the trip", lambda: None, "link")
        self.finish_night = check_box("Finish the night first")
        self.finish_night.setChecked(True)
        self.outlook = RichText("small-text")
        """What the choices will cost. The dialog shows it among the details of the odds."""
        self.about, self.warnings = (
            Label(look="caption", wrap=True),
            Label(look="warning", wrap=True),
        )
        self._previews, self._is_filling = Background(self), False
        self._arrange()
        for line in self.lines:
            line.changed.connect(self._follow)
            line.head.clicked.connect(partial(self._close_all_but, line))
        for each in self.lengths.values():
            each.changed.connect(partial(self._take_length, each))
        self.finish_night.toggled.connect(self._follow)
        self.way.changed.connect(self._start_the_way)
        self.length.textChanged.connect(self._follow)
        self._session.watch(Changed.WORLD | Changed.SELECTION, self._follow)
        self.setFocusProxy(self.length)

    @property
    def texts(self) -> dict[str, str]:
        inputs = {name: text_in(each) for name, each in self._inputs.items()}
        return {"way": self.way.text(), "length": self.length.text()} | inputs

    @property
    def summaries(self) -> list[str]:
        """The plan in short phrases, by which two plans can be told apart."""
        words = (line.summary.text().replace(" · ", ", ") for line in self.lines)
        return [
            self.button_text().lower(),
            *(it.lower() for each in words for it in each.split(", ")),
        ]

    def fill(self, texts: Mapping[str, str]) -> None:
        self.way.setText(texts.get("way", self.way.text()))
        self._is_filling, texts = True, {**self.texts, **texts}
        self.length.setText(texts["length"])
        for name, each in self._inputs.items():
            put_text(each, texts[name])
        self._is_filling = False
        self._follow()

    def remember(self) -> None:
        """Keep a trip's choices for next time, except those that stay set in the campaign."""
        if self.way.text() == "travel":
            lines = (self.party, self.pace, self.weather, self.dice)
            names = ["length", "shifts", "watch", "camp", "foragers", "forage-modifier"]
            names += (name for line in lines for name in line.inputs)
            self._control.trips.remember({name: self.texts[name] for name in names})

    def button_text(self) -> str:
        label, length = WAYS[self.way.text()].label, self.length.text().strip()
        if self.way.text() == "resume":
            return "Resume the trip"
        if length.casefold() == _UNTIL_FRESH:
            return f"{label} {_UNTIL_FRESH}"
        try:
            return f"{label} for {duration_in_brief(self._seconds())}"
        except Refused:
            return label

    def choices(self) -> TimeChoices:
        """Read the lines that the chosen way shows. Raise `Refused` if one is wrong."""
        way, length = self.way.text(), self.length.text().strip().casefold()
        is_open_ended = way == "resume" or (way, length) == ("rest", _UNTIL_FRESH)
        choices = TimeChoices(way, seconds=None if is_open_ended else self._seconds())
        for line in self.lines:
            choices = choices if line.isHidden() else line.added_to(choices)
        if way == "downtime":
            choices = choices._replace(rations=dict.fromkeys(self.supplies.rows, "full"))
        return choices._replace(finish_night=self.finish_night.isChecked())

    def orders(self) -> list[Order]:
        return time_orders(self._session.world, self.choices())

    def _seconds(self) -> int:
        """Read the length, which may be an hour to stop at, or for a trip a bare number of days."""
        world, text = self._session.world, self.length.text().strip().casefold()
        if text == _A_NIGHT:
            return usual_camp(int(self.nights.shifts.text() or 0))
        if ":" in text:
            return world.calendar.until(
                world.elapsed, read_hour(text.removeprefix("until").strip())
            )
        is_in_days = text.isdecimal() and self.way.text() in ("travel", "downtime")
        return Time().read(text + ("d" if is_in_days else ""))

    def _arrange(self) -> None:
        self.length.setFixedWidth(theme.px(120))
        for each in self.lengths.values():
            set_look(each, "chips")
        self._resume_part = frame(row((self.progress, 1), self.abandon))
        when = row(self.length, (self.until, 1))
        top = column(
            self.way,
            self._resume_part,
            when,
            *self.lengths.values(),
            self.finish_night,
            spacing=GAP + 4,
        )
        lines = column(*self.lines, spacing=0)
        self.setLayout(column(top, lines, self.about, self.warnings, STRETCH, spacing=GAP + 4))

    def _close_all_but(self, kept: SettingLine | None) -> None:
        for line in self.lines:
            if line is not kept:
                line.head.setChecked(False)

    def _take_length(self, lengths: ChoiceRow) -> None:
        self.length.setText(lengths.text())

    def _start_the_way(self) -> None:
        way, world, unfinished = self.way.text(), self._session.world, self._unfinished
        stores = self.supplies.rows
        texts = {"length": WAYS[way].lengths[0], "who": ALLIES, "shifts": ""}
        texts |= dict.fromkeys(stores, "") | present_servings(world, allies(world.characters))
        if way == "travel":
            texts |= self._control.trips.last_plan
        elif way == "resume" and unfinished:
            texts |= present_servings(world, unfinished.traveller_ids)
            texts |= {
                "shifts": str(unfinished.shifts or ""),
                "watch": AS_BEFORE,
                "foragers": ",".join(map(str, unfinished.forager_ids)),
                "forage-modifier": f"{unfinished.forage_modifier:+}",
            }
            self.progress.setText(f"{unfinished}, with {rough_duration(unfinished.left)} to go")
        self._close_all_but(None)
        self.nights.head.setChecked(way == "sleep")
        self.fill(texts)

    def _follow(self) -> None:
        if self._is_filling:
            return
        way, world = self.way.text(), self._session.world
        for key, each in self.lengths.items():
            each.setVisible(key == way)
            with QSignalBlocker(each):
                each.setText(self.length.text().strip())
        games = systems_in_use(world)
        self.lengths["rest"].buttons[_UNTIL_FRESH].setVisible(any(it.fatigue for it in games))
        about = (it.about_rest for it in games if way in ("rest", "sleep"))
        full = "They leave on full rations." if way == "downtime" and self.supplies.rows else ""
        self.about.say(" ".join(filter(None, (WAYS[way].about, *about, full))))
        self.length.setVisible(way != "resume")
        self._resume_part.setVisible(way == "resume")
        for line in self.lines:
            line.follow(way, world)
        night = night_left(world, self.party.who.ids()) if way == "travel" else 0
        self.finish_night.setText(f"First sleep out the night: {duration_in_brief(night)}")
        self.finish_night.setVisible(night > 0)
        try:
            orders = self.orders()
        except Refused as refusal:
            self._previews.cancel()
            self._refuse(str(refusal))
        else:
            self._previews.run(partial(trip_outlook, world, orders), self._show, self._refuse)
        self.changed.emit()

    def _show(self, outlook: TripOutlook) -> None:
        world = self._session.world
        self.nights.show_night(outlook.night, world.calendar)
        is_timed = outlook.ends > world.elapsed
        end = world.calendar.moment(outlook.ends, seconds=outlook.ends - world.elapsed < MINUTE)
        self.until.setText(f"until {end}" if is_timed else "while resting helps")
        self.warnings.say("\n".join(outlook.warnings))
        notes = (marked_up(text, "warn" if grave else "") for text, grave in outlook.costs)
        self.outlook.say("<br>".join(notes))

    def _refuse(self, why: str) -> None:
        self.until.setText("")
        self.outlook.say("")
        self.warnings.say(why)


def _length_order(length: str) -> float:
    return Time().read(length) if length[0].isdecimal() else float("inf")
