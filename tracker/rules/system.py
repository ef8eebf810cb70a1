"""How a rule system describes itself. Forms, menus, help and sheets are made from this."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from tracker.rules.fields import Argument, Field, Option
from tracker.rules.odds import Odds
from tracker.rules.scene import Scene, View
from tracker.rules.world import Character

Sheet = TypeVar("Sheet", bound=Character)
Tone = Literal["good", "warn", "bad"]
Shape = Literal["fresh", "fatigued", "exhausted"]
Fact = tuple[str, str]
"""A label and its text."""


class Event(Struct, Generic[Sheet], frozen=True):
    rank: int
    """Its place in the system's order within a second."""
    resolve: Callable[[Scene, Sheet], Sheet]
    foretell: Callable[[View, Sheet], str]
    """What comes, as the end of `6:00 to ...`."""
    restful: bool = False
    """Resting until recovered waits for it."""


Due = tuple[int, int, Event[Sheet]]
"""When an event falls due, the length of the period that it ends, and the event."""


def needs_nothing(who: Character) -> str | None:
    return None


def needs_consciousness(who: Character) -> str | None:
    return None if who.state == "awake" else f"is {who.state}"


class Action(Struct, Generic[Sheet], frozen=True):
    """Each callable takes the arguments' values after the sheet, in their order."""

    verb: str
    label: str
    help: str
    perform: Callable[..., Sheet]
    arguments: tuple[Argument, ...] = ()
    obstacle: Callable[[Sheet], str | None] = needs_nothing
    """Why it does not apply, as the end of `Kael ...`."""
    objection: Callable[..., str | None] | None = None
    """The same, where it depends on the arguments."""
    preview: Callable[..., str] | None = None
    odds: Callable[..., Odds] | None = None


class Gauge(Struct, frozen=True):
    label: str
    text: str
    value: int
    top: int
    tone: Tone
    set_to: Callable[[int], dict[str, str]]
    """The fields that put the gauge at a value."""
    bottom: int = 0
    lasting: int = 0
    """How much of the value is permanent."""
    marks: tuple[tuple[int, str], ...] = ()
    steps: tuple[str, ...] = ()
    """A name for each box, where they have names."""
    drains: bool = False
    """Full is good, as with wounds left."""


class Status(Struct, frozen=True, kw_only=True):
    """Everything that is shown of a character."""

    headline: str
    gauges: tuple[Gauge, ...]
    conditions: tuple[str, ...] = ()
    penalty: int = 0
    penalty_unit: str = ""
    penalties: tuple[Fact, ...] = ()
    """Each amount, with its cause."""
    effects: tuple[Fact, ...] = ()
    watch: tuple[Fact, ...] = ()
    """Counts that matter just now: hours awake, days without water."""
    glance: tuple[str, ...] = ()
    """The most pressing of those, short enough for a roster row."""
    numbers: tuple[Fact, ...] = ()
    report: Mapping[str, object] = {}
    """The system's own keys in `show --json`."""


class Chart(Struct, frozen=True):
    """A table of the printed reference page."""

    title: str
    rows: Sequence[Sequence[str]]
    """The first is the header."""


class Stores(Struct, Generic[Sheet], frozen=True):
    """How a system's characters live off the party's stores."""

    names: tuple[str, ...]
    restocked: Callable[[Scene, Sheet, str, bool], Sheet]
    """After the named store was set; told whether it was counted before."""
    draws: Callable[[Sheet, str], tuple[int, float] | None]
    """When the character next draws on the store, and how much a day."""


class RuleSystem(Struct, Generic[Sheet], frozen=True, kw_only=True):
    key: str
    label: str
    aliases: tuple[str, ...] = ()
    sheet: type[Sheet]
    fields: tuple[Field, ...]
    options: tuple[Option, ...] = ()
    actions: tuple[Action[Sheet], ...] = ()
    status: Callable[[View, Sheet], Status]
    shape: Callable[[Sheet], Shape]
    fatigue: Callable[[Sheet], str] = lambda who: "none"
    """The system's own word for it, as forecasts report it."""
    reading: Callable[[Sheet], tuple[float, float]]
    """Fatigue and health from 0 to 1, for the journal's chart."""
    schedule: Callable[[View, Sheet], list[Due[Sheet]]] = lambda view, who: []
    """The next of each event that can change something, in order of rank."""
    edited: Callable[[Scene, Sheet, Sheet, Mapping[str, Any]], Sheet] | None = None
    """Restarts timers after `set` (C7), given the sheet before, after, and the values."""
    settle: Callable[[Sheet], Sheet] | None = None
    """Ends whatever cannot outlast the change just made."""
    outlook: Callable[[View, Sheet], tuple[Fact, ...]] = lambda view, who: ()
    """Facts that take odds to work out, and that players are not shown."""
    reference: Callable[[Mapping[str, str]], tuple[Chart, ...]] = lambda options: ()
    stores: Stores[Sheet] | None = None

    def action(self, verb: str) -> Action[Sheet] | None:
        return next((action for action in self.actions if action.verb == verb), None)
