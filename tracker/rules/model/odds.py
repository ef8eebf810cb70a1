"""Exact odds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from tracker.rules.model.dice import Dice
from tracker.rules.model.rolls import Roll

Odds = dict[str, float]
"""The chance of each outcome, mildest first."""

# What lies deeper is less likely than a float can tell from nothing, whatever the target.
_EXPLOSIONS = 20


@lru_cache(maxsize=256)
def _spread(dice: Dice) -> Mapping[int, float]:
    import icepool  # On first use, so that start-up does not pay for it.

    die = icepool.d(dice.sides)
    others = dice.count - 1
    if dice.wild == "off":
        total = dice.count @ die
    else:
        wild = die.explode(depth=_EXPLOSIONS)
        total = others @ die + wild
        if dice.wild == "mishap":
            kept = die.pool(others).lowest(others - 1).sum() if others > 1 else icepool.Die([0])
            total = icepool.Die([kept, others @ die + wild.reroll([1], depth="inf")], times=[1, 5])
    ways = total.denominator()
    return {outcome + dice.plus: quantity / ways for outcome, quantity in total.items()}


def spread(amount: Dice | int) -> Mapping[int, float]:
    """The chance of each total."""
    return {amount: 1.0} if isinstance(amount, int) else _spread(amount)


def chance(roll: Roll) -> float:
    """The chance that a check passes."""
    return min(1.0, sum(share for total, share in spread(roll.dice).items() if roll.passes(total)))


def tally(outcomes: Iterable[tuple[str, float]]) -> Odds:
    odds: Odds = defaultdict(float)
    for outcome, share in outcomes:
        odds[outcome] += share
    return {outcome: share for outcome, share in odds.items() if share > 0}
