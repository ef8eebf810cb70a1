"""Defines the values with which a rule system says what to show about a character."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from tracker.rules.text import format_number

Tone = Literal["good", "warn", "bad", "muted", "accent"]
Shape = Literal["fresh", "fatigued", "exhausted"]
Detail = tuple[str, str]
"""A label and its text."""


class Gauge(Struct, frozen=True):
    """A measure of fatigue or health. A level fills up as things get worse, and a pool drains."""

    label: str
    text: str
    """What the picture says, in words: `Heavy` or `3 / 4` for a level, and `8 / 13` for a pool."""
    value: int
    """The level that is reached, which may pass `top`, or what is left, which may be below 0."""
    top: int
    tone: Tone
    set_to: Callable[[int], dict[str, str]]
    """Takes a value and returns the field settings that would put the gauge at that value."""
    is_pool: bool = False
    of_fatigue: bool = False
    permanent: int = 0
    """How many of the levels are permanent."""
    steps: tuple[str, ...] = ()
    """A short name for each level, where they have names."""
    beyond: tuple[str, ...] = ()
    """The names of the states that lie past the top level, such as Exhausted."""
    meaning: str = ""
    """What the present value does to the character."""
    below_zero: str = ""
    """What the game calls the points beyond an empty pool, if it has a word for them."""

    @property
    def is_untouched(self) -> bool:
        return self.value == (self.top if self.is_pool else 0)

    @property
    def reading(self) -> str:
        """What goes beside its label, such as `7 left` or `2 of 4`."""
        if self.is_pool:
            return f"{self.amount(self.value)} left"
        return self.text.replace(" / ", " of ")

    def amount(self, value: int) -> str:
        """Return a pool's value as it is shown. It stops at 0 if what lies below has a name."""
        return format_number(max(0, value) if self.below_zero else value)

    def __str__(self) -> str:
        return f"{self.label}: {self.text}"


def pool_tone(left: int, most: int) -> Tone:
    return "bad" if left * 3 <= most else "warn" if left * 3 <= most * 2 else "good"


class RestStep(NamedTuple):
    """One rung of the ladder that a rest climbs."""

    label: str
    state: Literal["failed", "next", "later"] = "later"
    note: str = ""
    """A word or two to go under the label, such as `in 16 min`."""


class Rest(Struct, frozen=True, kw_only=True):
    """What rest does for a character just now, or would do if they lay down."""

    recovering_from: str = ""
    left: int | None = None
    """The seconds of rest until the next step, or None if there is nothing to wait for."""
    length: int = 0
    goal: str = ""
    """Follows the countdown, as in `6 min to a check`."""
    when_due: str = "Due now"
    """Takes the place of the countdown and its goal once no time is left."""
    next_step: str = ""
    """The next step in a word or two, such as `Difficult check`."""
    ladder: tuple[RestStep, ...] = ()
    outlook: Callable[[], str] = str
    """Returns how long it will take in all. It is slow, so it is worked out only when shown."""
    sleep_needed: int = 0
    """If only sleep can make them fresh, how many more seconds of it they need."""
    is_in_vain: bool = False
    """Whether they have fatigue that neither rest nor sleep would clear just now."""

    @property
    def progress(self) -> float:
        return max(0.0, 1 - self.left / self.length) if self.left is not None and self.length else 0


class Badge(NamedTuple):
    """A word or two about a character's state, for their row and their panel."""

    text: str
    tone: Tone = "muted"
    detail: str = ""
    condition: str = ""
    """The name of the condition, if it is one that the GM can change or end."""
    remedy: str = ""
    """The verb of an action that would put it right, such as `drink`."""
    stops_them: bool = False
    """Whether it is a condition that keeps them from acting."""
    is_plain: bool = False
    """Whether its detail mostly repeats its text, so that the two are not shown together."""


class Expectation(NamedTuple):
    """What an action that is still being typed would do."""

    headline: str
    working: str = ""
    button: str = ""
    health: int | None = None
    """Where the gauge of their health would most likely stand afterwards."""
    conversion: tuple[Detail, ...] = ()
    """If the amount changes scale, each figure with its unit, before and after."""


class Tally(Struct, frozen=True):
    """A count that players keep at the table, by ticking boxes on a printed sheet."""

    label: str
    ticked: int
    boxes: int
    mark: int = 0
    """The number of ticked boxes at which the count becomes serious."""
    of_points: bool = False
    """Whether it counts the spending of points that are also among their counters."""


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
    tone: Tone = "warn"
    is_long_term: bool = False
    """Whether it is a matter of hours or days, and so is left out of the row in a fight."""
    remedy: str = ""
    """The verb of an action that would put it right, such as `drink`."""
    is_of_an_effort: bool = False
    """Whether it describes the effort that they keep up."""


class TraitValue(NamedTuple):
    """One of a character's numbers. If it can be rolled, its name is the trait's."""

    name: str
    label: str
    value: str


class TraitGroup(NamedTuple):
    attribute: TraitValue | None
    """It is None for the skills that belong to no attribute."""
    skills: tuple[TraitValue, ...]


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
    penalty_unit: str = ""
    penalty_limit: int | None = None
    """The most that modifiers may come to, either way."""
    penalty: int = 0
    """The sum of the modifiers of every test. A system leaves this and `penalties` empty."""
    penalty_pips: int = 0
    """The pips that go with `penalty`, which have the same sign (H2)."""
    penalties: tuple[Detail, ...] = ()
    """Each amount, with its cause. They add up to `penalty`."""
    narrow_penalties: tuple[Detail, ...] = ()
    """The penalties that apply only to some tests."""
    consequences: tuple[Detail, ...] = ()
    background: tuple[str, ...] = ()
    """The labels of the consequences that never change in play, and are not on the status page."""
    signs: str = ""
    """How their fatigue shows, for the GM to describe."""
    counts: tuple[Reminder, ...] = ()
    rest: Rest | None = None
    """Set for everyone whom rest or sleep can help, even while they are fresh."""
    tags: tuple[str, ...] = ()
    """What is unusual about them, such as their scale, to go beside their name."""
    forbidden: tuple[str, ...] = ()
    """What they may not do on their turn."""
    attributes: tuple[TraitValue, ...] = ()
    """The traits that everyone in their game has. They go in a table, under short labels."""
    skills: tuple[TraitValue, ...] = ()
    """All their other traits."""
    numbers: tuple[TraitValue, ...] = ()
    """The numbers that are not rolled, such as their armour."""
    report: Mapping[str, object] = {}
    """The system's own keys in `show --json`."""

    @property
    def traits(self) -> tuple[TraitValue, ...]:
        return (*self.attributes, *self.skills)

    @property
    def short_reminders(self) -> list[str]:
        """The short form of each pressing count."""
        return [each.short for each in self.counts if each.short]


class ReferenceTable(Struct, frozen=True):
    """A table of the printed reference page."""

    title: str
    rows: Sequence[Sequence[str]]
    """The table's rows, of which the first is the header."""
