"""Where a roll's total comes from: the GM's hand, the campaign's seed, or an earlier playing."""

from collections.abc import Callable

from tracker.rules.model.dice import Dice, scramble, throw, wild_face
from tracker.rules.model.rolls import Roll, RollRecord, RollResult


class RollNeeded(Exception):
    """The GM must type this roll."""

    def __init__(self, roll: Roll) -> None:
        self.roll = roll


class Roller:
    __slots__ = ("answers", "counter", "is_typed", "made", "recall", "seed")

    def __init__(self, seed: int, counter: int) -> None:
        self.seed, self.counter = seed, counter
        self.answers: list[RollResult] = []
        """Those that were typed for the rule that is about to run again."""
        self.made: list[RollRecord] = []
        """Those of the rule that is running, which it must be given again if it has to stop."""
        self.is_typed: Callable[[Roll], bool] | None = None
        """Returns whether the GM must type a roll's total."""
        self.recall: Callable[[Roll], RollResult] | None = None
        """Answers every roll of a replay."""

    def make(self, roll: Roll) -> RollResult:
        if self.answers:
            made = self.answers.pop(0)
        elif self.recall:
            made = self.recall(roll)
        elif self.is_typed and self.is_typed(roll):
            raise RollNeeded(roll)
        else:
            made = self.throw(roll.dice)
        self.made.append(RollRecord(roll, made))
        return made

    def throw(self, dice: Dice) -> RollResult:
        if dice.count == 1 and dice.wild == "off":  # Most of a forecast's, so it is kept short.
            self.counter += 1
            return RollResult(scramble(self.seed, self.counter - 1) % dice.sides + 1 + dice.plus)
        wild = wild_face(dice, self.seed, self.counter)
        total, self.counter = throw(dice, self.seed, self.counter)
        return RollResult(total, wild)
