"""This module supplies each roll's total: typed by the GM, rolled from the seed, or replayed."""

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
        """Results to use first, when a rule runs again after the GM has typed a roll."""
        self.made: list[RollRecord] = []
        """The rolls that the running rule has made. They are reused if it has to run again."""
        self.is_typed: Callable[[Roll], bool] | None = None
        """Returns whether the GM must type a roll's total."""
        self.recall: Callable[[Roll], RollResult] | None = None
        """During a replay, this supplies the result of every roll."""

    def make(self, roll: Roll) -> RollResult:
        if self.answers:
            result = self.answers.pop(0)
        elif self.recall:
            result = self.recall(roll)
        elif self.is_typed and self.is_typed(roll):
            raise RollNeeded(roll)
        else:
            result = self.throw(roll.dice)
        self.made.append(RollRecord(roll, result))
        return result

    def throw(self, dice: Dice) -> RollResult:
        if dice.count == 1 and dice.wild == "off":  # A fast path for most forecast rolls.
            self.counter += 1
            return RollResult(scramble(self.seed, self.counter - 1) % dice.sides + 1 + dice.plus)
        wild = wild_face(dice, self.seed, self.counter)
        total, self.counter = throw(dice, self.seed, self.counter)
        return RollResult(total, wild)
