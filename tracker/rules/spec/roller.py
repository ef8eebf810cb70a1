"""Where a roll's total comes from: the GM's hand, or the campaign's seed."""

from collections.abc import Callable

from tracker.rules.model.dice import throw
from tracker.rules.model.rolls import Roll


class RollNeeded(Exception):
    """The GM must type this roll."""

    def __init__(self, roll: Roll) -> None:
        self.roll = roll


class Roller:
    __slots__ = ("answers", "counter", "is_typed", "seed", "totals")

    def __init__(self, seed: int, counter: int) -> None:
        self.seed, self.counter = seed, counter
        self.answers: list[int] = []
        """Totals that were typed for the rule that is about to run again."""
        self.totals: list[int] = []
        """Those of the rule that is running, which it must be given again if it has to stop."""
        self.is_typed: Callable[[int], bool] | None = None
        """Whether the GM types the dice of the character with this id."""

    def total(self, roll: Roll) -> int:
        if self.answers:
            total = self.answers.pop(0)
        elif self.is_typed and self.is_typed(roll.who):
            raise RollNeeded(roll)
        else:
            total, self.counter = throw(roll.dice, self.seed, self.counter)
        self.totals.append(total)
        return total
