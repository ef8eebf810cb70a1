"""A roll as data: whose it is, what it is for, and what modifies it."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from tracker.rules.model.dice import Dice
from tracker.rules.model.saved import Saved
from tracker.rules.text.words import counted, format_number, signed

Term = tuple[int, str]
"""A modifier's amount and cause, as one roll's sum shows them."""


class Purpose(StrEnum):
    TEST = "test"
    """Of a characteristic or skill, because the GM calls for it."""
    ENDURANCE = "endurance"
    """The same against fatigue, want or sickness, because a rule calls for it."""
    RECOVERY = "recovery"
    COLLAPSE = "collapse"
    """To live through the worst fatigue."""
    DAMAGE = "damage"
    RESISTANCE = "resistance"
    DURATION = "duration"
    CHANCE = "chance"
    """Bare dice, in which the character's abilities play no part."""
    LUCK = "luck"
    """An effect's bare percentage."""
    INITIATIVE = "initiative"
    HEALING = "healing"
    """To mend with time, which no penalty hinders."""


EFFORTS = frozenset((Purpose.TEST, Purpose.ENDURANCE, Purpose.INITIATIVE))
ALL_TESTS = EFFORTS | {Purpose.RECOVERY, Purpose.COLLAPSE}
UNDER_EFFECTS = EFFORTS | {Purpose.RECOVERY}
"""Those that an effect's modifier counts in (E3)."""

NOBODY = 0
"""Whose a roll is when it is the GM's own, as for a timer."""


class Modifier(NamedTuple):
    """A bonus or penalty that a character carries, with what it applies to."""

    amount: int
    cause: str
    purposes: frozenset[Purpose] = ALL_TESTS
    traits: tuple[str, ...] = ()
    """Only these characteristics or skills; all of them if it is empty."""


class Roll(Saved, frozen=True):
    """A roll that a rule calls for, with enough to explain it."""

    character_id: int
    purpose: Purpose
    why: str
    """The purpose in words. No logic hangs on it."""
    dice: Dice
    target: int | None = None
    under: bool = False
    basis: str = ""
    terms: tuple[Term, ...] = ()
    difficulty: str = ""
    trait: str = ""
    """The characteristic or skill, where one is rolled."""
    degree: int = 0
    """How much of a margin makes one degree of success or failure, where there are degrees."""

    def passes(self, total: int) -> bool:
        assert self.target is not None
        return total <= self.target if self.under else total >= self.target

    @property
    def working(self) -> str:
        """The sum behind the roll: `Toughness 35, -10 fatigued: 25`."""
        if not self.terms:
            return self.basis or str(self.dice)
        unit = "" if self.under else "D"
        terms = ", ".join(f"{signed(amount, unit)} {cause}" for amount, cause in self.terms)
        return (
            f"{self.basis}, {terms}: {format_number(self.target or 0) if self.under else self.dice}"
        )

    @property
    def needed(self) -> str:
        if self.target is None:
            return ""
        needed = f"{format_number(self.target)} or less" if self.under else f"{self.target} or more"
        return f"{needed} ({self.difficulty})" if self.difficulty else needed

    def told(self, total: int) -> str:
        needed = f", needed {self.needed}" if self.target is not None else ""
        degrees = self.degree and abs(total - (self.target or 0)) // self.degree
        if degrees:
            result = "success" if self.passes(total) else "failure"
            needed += f": {counted(degrees, 'degree')} of {result}"
        return f"{self.why} ({self.working}): rolled {total}{needed}."


class RollResult(Struct, frozen=True):
    """How the dice fell."""

    total: int
    wild: int = 0
    """The Wild Die's first face, where Winded threw it."""
    points: int = 0
    """Those spent on it since (A5)."""


class RollRecord(Saved, frozen=True, array_like=True):
    """A roll that was made, with as much as amending it takes."""

    character_id: int
    purpose: Purpose
    why: str
    dice: str
    target: int | None
    under: bool
    total: int
    wild: int
    points: int

    @classmethod
    def of(cls, roll: Roll, made: RollResult) -> "RollRecord":
        asked = roll.character_id, roll.purpose, roll.why, str(roll.dice), roll.target, roll.under
        return cls(*asked, made.total, made.wild, made.points)

    @property
    def throw(self) -> RollResult:
        return RollResult(self.total, self.wild, self.points)

    @property
    def passed(self) -> bool | None:
        if self.target is None:
            return None
        return self.total <= self.target if self.under else self.total >= self.target
