"""What the GM puts on the clock: an effect on a character, and a timer on nobody."""

from tracker.rules.model.counts import Count, Positive
from tracker.rules.model.saved import Saved
from tracker.rules.text.words import keyword

Parts = dict[str, str]
"""What an effect does, as it is typed: `mod`, `lasts`, `every` and so on."""


class Effect(Saved, frozen=True, omit_defaults=True):
    """One copy, with its times on the bearer's own clock. What every roll needs is kept read."""

    name: str
    since: Count
    parts: Parts = {}
    ends: Count | None = None
    every: Positive | None = None
    intervals: Count = 0
    """How many have been dealt with."""
    amount: int = 0
    traits: tuple[str, ...] = ()
    out: bool = False
    secret: bool = False
    built_in: bool = False
    """It is only the time limit on one of the system's own conditions (E6)."""

    def is_called(self, name: str) -> bool:
        return keyword(self.name) == keyword(name)


class Timer(Saved, frozen=True, omit_defaults=True):
    name: str
    due: Count
    every: Positive | None = None
    secret: bool = False
