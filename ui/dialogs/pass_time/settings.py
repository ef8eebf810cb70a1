"""The lines of Pass time: who goes, their supplies, the pace, the weather, the nights, the dice."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from tracker.rules.engine import SHIFTS
from tracker.rules.model import Calendar, Climate, World, limits
from tracker.rules.queries import Shift, UnfinishedTrip
from tracker.rules.spec import (
    Amount,
    Field,
    Option,
    Text,
    Time,
    Whole,
    allies,
    members_by_encounter,
)
from tracker.rules.systems import SYSTEMS, WHO_ROLLS, systems_in_use
from tracker.rules.text import Refused, capitalized, count_with_noun, join_words, ordinal
from tracker.trips import TimeChoices
from ui.dialogs.pass_time.lines import SettingLine
from ui.dialogs.pass_time.people import ALLIES, AS_BEFORE, GOING, Foragers, WhoCombo, head_count
from ui.dialogs.servings import serving_rows
from ui.kit import (
    STRETCH,
    ChoiceRow,
    Combo,
    Editor,
    Label,
    RichText,
    button,
    changes,
    facts_table,
    theme,
)
from ui.session import Session

_FROM = Field("from", "New rations from day", Whole(1, limits.MOVE_DAYS))
_FORAGERS = Field("foragers", "Foragers", Text())
_FORAGING = Field("forage-modifier", "Foraging modifier", Whole(-60, 60))
_CAMP = Field("camp", "Camp", Time(least=0), unset="as needed")
_EVERY = Field("every", "Checked every", Time())
_MODIFIER = Field("climate-modifier", "Test at", Whole(-60, 60))
_TESTED_EVERY = Field("climate-every", "Tested every", Time())
_MODIFIERS = [f"{it:+}" for it in range(30, -31, -10)]


def _entry(field: Field, text: str, offers: Sequence[str] = (), width: int = 112) -> Editor:
    editor = Editor(field, text, offers=offers)
    editor.widget.setFixedWidth(theme.px(width))
    return editor


class WhoLine(SettingLine):
    def __init__(self, session: Session) -> None:
        super().__init__("users", "Who")
        self.who = WhoCombo("Who", session, ("The PCs and NPCs", ALLIES))
        self.add_row("", (self.who, 1))
        self.take_inputs({"who": self.who})

    def describe(self, way: str, world: World) -> str:
        ids = set(self.who.ids())
        group = [each for each in world.characters if each.id in ids]
        return "" if way in ("wait", "resume") else head_count(group)

    def added_to(self, choices: TimeChoices) -> TimeChoices:
        return choices._replace(character_ids=self.who.ids())


class SuppliesLine(SettingLine):
    def __init__(self, world: World) -> None:
        super().__init__("droplet", "Supplies")
        self.rows = serving_rows(systems_in_use(world))
        self.count_stores = button("Count the stores…", lambda: None, "link")
        self.add_row("Carried", self.count_stores, STRETCH)
        for name, each in self.rows.items():
            self.add_row(capitalized(name), (each, 1))
        self.first_day = _entry(_FROM, "1", width=56)
        self._first_day_row = self.add_row(
            "From day", self.first_day.widget, Label("of the trip", "muted"), STRETCH
        )
        self.foragers = Foragers(world.characters)
        self.modifier = _entry(_FORAGING, "+0", _MODIFIERS, 80)
        self._foragers_row = self.add_row(
            "Foragers", (self.foragers, 1), Label("at", "muted"), self.modifier.widget
        )
        editors = (self.first_day, Editor(_FORAGERS, widget=self.foragers), self.modifier)
        self.take_inputs(self.rows | {each.field.name: each for each in editors})

    def describe(self, way: str, world: World) -> str:
        if way == "downtime":
            return ""
        carried = [f"{Amount().write(it.amount)} {name}" for name, it in world.stores.items()]
        self.count_stores.relabel(f"{join_words(carried) or 'Count the stores'}…")
        can_forage = way in ("travel", "resume") and len(self.foragers.names) > 1
        self._first_day_row.setVisible(way == "travel")
        self._foragers_row.setVisible(can_forage)
        empty = [name for name, stock in world.stores.items() if not stock.amount]
        servings = {key: it.text() or "mixed" for key, it in self.rows.items() if key not in empty}
        words = ", ".join(f"{'no' if it == 'none' else it} {name}" for name, it in servings.items())
        if words and way == "travel":
            with suppress(Refused):  # The form says what is wrong.
                day = _FROM.read(self.first_day.text or "1")
                words += f" from the {ordinal(day)} day" if day > 1 else ""
        if can_forage and (ids := self.foragers.ids) != ():
            words += f" · {count_with_noun(len(ids), 'forager') if ids else 'all forage'}"
        gone = f"no {join_words(empty, 'or')} left" if empty else ""
        return capitalized(" · ".join(filter(None, (words.removeprefix(" · "), gone))))

    def added_to(self, choices: TimeChoices) -> TimeChoices:
        rations = {name: each.text() for name, each in self.rows.items() if each.text()}
        choices = choices._replace(rations=rations)
        if choices.way == "travel":
            choices = choices._replace(rations_from=_FROM.read(self.first_day.text or "1"))
        if choices.way in ("travel", "resume") and self.foragers.text():
            modifier = _FORAGING.read(self.modifier.text or "0")
            choices = choices._replace(forager_ids=self.foragers.ids, forage_modifier=modifier)
        return choices


class PaceLine(SettingLine):
    def __init__(self, world: World) -> None:
        super().__init__("footprints", "Effort")
        systems = systems_in_use(world)
        efforts = (
            (label + (f" ({each.label})" if systems[1:] else ""), choice)
            for each in systems
            if each.exertion
            for choice, label in each.exertion.choices.items()
        )
        self.effort = Combo("Effort", (("No checks", ""), *efforts))
        self.every = _entry(_EVERY, "4 hours", [f"{it} hours" for it in (2, 4, 8)])
        self.add_row("How hard", (self.effort, 1))
        self._every_row = self.add_row("Check every", self.every.widget, STRETCH)
        self.take_inputs({"effort": self.effort, _EVERY.name: self.every})

    def describe(self, way: str, world: World) -> str:
        self._every_row.setVisible(is_hard := bool(self.effort.currentData()))
        if way != "travel" or self.effort.count() < 2:
            return ""
        return self.effort.currentText() + (f", checked every {self.every.text}" if is_hard else "")

    def added_to(self, choices: TimeChoices) -> TimeChoices:
        effort = self.effort.currentData()
        return choices._replace(
            effort=effort, every=_EVERY.read(self.every.text) if effort else None
        )


class WeatherLine(SettingLine):
    def __init__(self, world: World) -> None:
        super().__init__("thermometer-sun", "Weather")
        climates = ((capitalized(it), it) for each in systems_in_use(world) for it in each.climates)
        self.climate = ChoiceRow("Climate", (("Mild", ""), *climates))
        self.modifier = _entry(_MODIFIER, "+0", _MODIFIERS, 80)
        self.every = _entry(_TESTED_EVERY, "6 hours", [f"{it} hours" for it in (2, 4, 6, 8)])
        self.add_row("Climate", (self.climate, 1))
        self._test_row = self.add_row(
            "Test every", self.every.widget, Label("at", "muted"), self.modifier.widget, STRETCH
        )
        editors = {each.field.name: each for each in (self.modifier, self.every)}
        self.take_inputs({"climate": self.climate, **editors})

    def describe(self, way: str, world: World) -> str:
        self._test_row.setVisible(bool(name := self.climate.text()))
        if way != "travel" or len(self.climate.buttons) < 2:
            return ""
        at = f" at {self.modifier.text}" if self.modifier.text.strip("+-0") else ""
        return f"{capitalized(name)}, tested every {self.every.text}{at}" if name else "Mild"

    def added_to(self, choices: TimeChoices) -> TimeChoices:
        if not (name := self.climate.text()):
            return choices
        modifier, every = _MODIFIER.read(self.modifier.text), _TESTED_EVERY.read(self.every.text)
        return choices._replace(climate=Climate(name, modifier, every))


class NightsLine(SettingLine):
    def __init__(self, session: Session, unfinished: UnfinishedTrip | None) -> None:
        super().__init__("tent", "Nights")
        world, systems = session.world, systems_in_use(session.world)
        self.lodging = [_as_now(world, it) for each in systems for it in each.fields if it.camp]
        self.weather = [
            Editor(it, world.options[it.name]) for each in systems for it in each.options if it.camp
        ]
        editors = (*self.lodging, *self.weather)
        self._lodging_rows = [
            self.add_row(capitalized(it.field.name), (it.widget, 1)) for it in editors
        ]
        self.shifts = ChoiceRow("Watches", (("None", ""), *((str(it), str(it)) for it in SHIFTS)))
        as_before = [("The same people", AS_BEFORE)] if unfinished and unfinished.shifts else []
        self.watch = WhoCombo("Kept by", session, ("All who go", GOING), *as_before)
        self.camp = _entry(_CAMP, "", [f"{hours} hours" for hours in (4, 6, 8, 10, 12)], 136)
        self.night = RichText("small-text")
        self._camp_row = self.add_row("Camp for", self.camp.widget, STRETCH)
        self.add_row("Watches", (self.shifts, 1))
        self._watch_rows = [
            self.add_row("Kept by", (self.watch, 1)),
            self.add_row("", (self.night, 1)),
        ]
        by_name = {each.field.name: each for each in (*editors, self.camp)}
        self.take_inputs({"shifts": self.shifts, "watch": self.watch, **by_name})

    def describe(self, way: str, world: World) -> str:
        shifts = self.shifts.text()
        for each in self._lodging_rows:
            each.setVisible(way != "resume")
        for each in self._watch_rows:
            each.setVisible(bool(shifts))
        self._camp_row.setVisible(way == "travel")
        if way not in ("sleep", "travel", "resume"):
            return ""
        leads = {"yes": "", "no": "no ", "": "only some with "}
        had, lacking = (
            [leads[it.text] + it.field.name for it in self.lodging if (it.text == "yes") is has]
            for has in (True, False)
        )
        lodging = [" but ".join(join_words(each) for each in (had, lacking) if each)]
        lodging += (f"{it.text} {it.field.name}" for it in self.weather if it.text != _usual(it))
        parts = (
            *(lodging if way != "resume" else ()),
            f"camp for {self.camp.text}" if way == "travel" and self.camp.text else "",
            f"{shifts or 'no'} watches",
        )
        return capitalized(" · ".join(filter(None, parts)))

    def added_to(self, choices: TimeChoices) -> TimeChoices:
        if shifts := self.shifts.text():
            watcher_ids = None if self.watch.currentData() == AS_BEFORE else self.watch.ids()
            choices = choices._replace(shifts=int(shifts), watcher_ids=watcher_ids)
        if choices.way == "travel":
            choices = choices._replace(camp=_CAMP.read(self.camp.text))
        return choices._replace(lodging=changes(self.lodging), weather=changes(self.weather))

    def show_night(self, night: Sequence[Shift], calendar: Calendar) -> None:
        hour = partial(calendar.hour, seconds=False)
        watches = (
            (
                f"{hour(it.begins)}–{hour(it.ends)}",
                join_words(it.names, most=5) or "Nobody",
                "muted",
            )
            for it in night
            if it.ends > it.begins
        )
        self.night.say(facts_table(watches))


def _usual(editor: Editor) -> str:
    return editor.field.default if isinstance(editor.field, Option) else ""


def _as_now(world: World, field: Field) -> Editor:
    """Return a yes or no that starts as things are. If the allies differ, neither is chosen."""
    ids = set(allies(world.characters))
    group = (it for it in world.characters if it.id in ids and field in SYSTEMS[it.system].fields)
    now = set(map(field.text_of, group))
    choices = ChoiceRow(field.label, (("Yes", "yes"), ("No", "no")), is_optional=len(now) != 1)
    return Editor(field, now.pop() if len(now) == 1 else "", widget=choices)


class DiceLine(SettingLine):
    def __init__(self, session: Session) -> None:
        super().__init__("dices", "Dice")
        self._session = session
        self.rolls = ChoiceRow("Routine tests", (("Ask me", ""), ("Roll for me", "yes")))
        self.pauses = ChoiceRow("Each evening", (("Go on", ""), ("Pause", "yes")))
        self._rolls_row = self.add_row("Tests", (self.rolls, 1))
        self.add_row("Evenings", (self.pauses, 1))
        self.take_inputs({"rolls": self.rolls, "pauses": self.pauses})

    def describe(self, way: str, world: World) -> str:
        asked = "" if world.options[WHO_ROLLS.name] == "auto" else "Typed by you"
        asked = "Asked on the phones" if self._session.held_ids else asked
        self._rolls_row.setVisible(bool(asked))
        words = asked if asked and not self.rolls.text() else "Rolled for you"
        pause = " · pause each evening" if self.pauses.text() else ""
        return words + pause if way == "travel" else ""

    def added_to(self, choices: TimeChoices) -> TimeChoices:
        return choices._replace(
            pauses=bool(self.pauses.text()), rolls_itself=bool(self.rolls.text())
        )


class ArrivalLine(SettingLine):
    def __init__(self, world: World) -> None:
        super().__init__("swords", "Afterwards")
        names = ((name, name) for name in members_by_encounter(world.characters))
        self.encounter = Combo("Encounter at the end", (("No encounter", ""), *names))
        self.add_row("Begin", (self.encounter, 1))
        self.take_inputs({"encounter": self.encounter})

    def describe(self, way: str, world: World) -> str:
        return self.encounter.currentText() if self.encounter.count() > 1 else ""
