"""How a rule system says what is to be shown of a character."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

Tone = Literal["good", "warn", "bad"]
Shape = Literal["fresh", "fatigued", "exhausted"]
Fact = tuple[str, str]
"""A label and its text."""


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
    consequences: tuple[Fact, ...] = ()
    counts: tuple[Fact, ...] = ()
    """Counts that matter just now: hours awake, days without water."""
    glance: tuple[str, ...] = ()
    """The most pressing of those, short enough for a roster row."""
    forbidden: tuple[str, ...] = ()
    """What they may not do on their turn."""
    traits: tuple[tuple[str, str, str], ...] = ()
    """What can be rolled: each one's name, its short label and its value."""
    numbers: tuple[Fact, ...] = ()
    points: tuple[tuple[str, int], ...] = ()
    """Those left to spend, by their name."""
    report: Mapping[str, object] = {}
    """The system's own keys in `show --json`."""


class ReferenceTable(Struct, frozen=True):
    """A table of the printed reference page."""

    title: str
    rows: Sequence[Sequence[str]]
    """The first is the header."""
