"""This module defines the values with which a rule system says what to show about a character."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

Tone = Literal["warn", "bad"]
Shape = Literal["fresh", "fatigued", "exhausted"]
Detail = tuple[str, str]
"""A label and its text."""


class Gauge(Struct, frozen=True):
    """A bar that is empty when the character is well, and fills as they are harmed or tired."""

    label: str
    text: str
    value: int
    top: int
    tone: Tone
    set_to: Callable[[int], dict[str, str]]
    """Takes a value and returns the field settings that would put the gauge at that value."""
    permanent: int = 0
    """How much of the value is permanent."""
    marks: tuple[tuple[int, str], ...] = ()
    steps: tuple[str, ...] = ()
    """A name for each box, where they have names."""
    of_fatigue: bool = False

    @property
    def limit(self) -> int:
        """The value at the gauge's first mark, or its maximum if it has no marks."""
        return self.marks[0][0] if self.marks else self.top

    @property
    def left(self) -> int:
        return self.limit - self.value


class Tally(Struct, frozen=True):
    """A count that players keep at the table, by ticking boxes on a printed sheet."""

    label: str
    ticked: int
    boxes: int
    mark: int = 0
    """The number of ticked boxes at which the count becomes serious."""


class Trouble(Struct, frozen=True):
    """Something that is wrong with a character, in a word or two."""

    name: str
    gravity: int = 0
    """How serious it is. Anything above 0 is serious, and the highest is listed first."""
    count: int = 0
    """A number that is shown before the name, as in `3 critical`."""

    def __str__(self) -> str:
        return f"{self.count} {self.name}" if self.count else self.name


class Reminder(NamedTuple):
    """A count or a countdown that matters just now, such as the days without water."""

    label: str
    text: str
    short: str = ""
    """The same in a few words for a roster row, if it is pressing enough to be there."""


class Status(Struct, frozen=True, kw_only=True):
    """Everything that is shown of a character."""

    headline: tuple[Trouble, ...]
    """Their harm and fatigue, where they have any."""
    healthy_word: str = "fresh"
    """The word to show when nothing is wrong."""
    gauges: tuple[Gauge, ...]
    tallies: tuple[Tally, ...] = ()
    conditions: tuple[Trouble, ...] = ()
    """The conditions that follow from the system's rules. Their effects are added to these."""
    penalty: int = 0
    penalty_unit: str = ""
    penalties: tuple[Detail, ...] = ()
    """Each amount, with its cause. They add up to `penalty`."""
    narrow_penalties: tuple[Detail, ...] = ()
    """The penalties that apply only to some tests."""
    consequences: tuple[Detail, ...] = ()
    counts: tuple[Reminder, ...] = ()
    forbidden: tuple[str, ...] = ()
    """What they may not do on their turn."""
    traits: tuple[tuple[str, str, str], ...] = ()
    """What can be rolled: each one's name, its short label and its value."""
    numbers: tuple[Detail, ...] = ()
    points: tuple[tuple[str, int], ...] = ()
    """The name of each kind of point that they can spend, and how many are left."""
    report: Mapping[str, object] = {}
    """The system's own keys in `show --json`."""

    @property
    def short_reminders(self) -> list[str]:
        """The short form of each pressing count."""
        return [each.short for each in self.counts if each.short]


class ReferenceTable(Struct, frozen=True):
    """A table of the printed reference page."""

    title: str
    rows: Sequence[Sequence[str]]
    """The table's rows, of which the first is the header."""
