"""Exact odds."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise, zip_longest
from math import inf
from operator import sub

from tracker.rules.model.dice import Dice
from tracker.rules.model.rolls import Roll

Odds = dict[str, float]
"""The chance of each outcome, mildest first."""

# What lies deeper is less likely than a float can tell from nothing, whatever the target.
_EXPLOSIONS = 20


@lru_cache(maxsize=64)
def _ways(count: int, sides: int) -> list[int]:
    """The number of ways to throw each total from 0 up."""
    ways = [1]
    for _ in range(count):
        below = [0, *accumulate(ways + [0] * (sides - 1))]
        ways = list(map(sub, below, chain([0] * sides, below)))
    return ways


def _without_the_highest(count: int) -> Counter[int]:
    """The same for six-sided dice whose highest is taken away."""
    kept = Counter[int]()
    for highest in range(1, 7):
        at_most = zip_longest(_ways(count, highest), _ways(count, highest - 1), fillvalue=0)
        for total, (ways, lower) in enumerate(at_most):
            kept[total - highest] += ways - lower
    return kept


@lru_cache(maxsize=256)
def _spread(dice: Dice) -> Mapping[int, float]:
    """By sums of counts: a general dice library takes seconds over a mishap in 100 dice."""
    count = dice.count - (dice.wild != "off")
    throws = dice.sides**count
    shares = [ways / throws for ways in _ways(count, dice.sides)]
    if dice.wild != "off":
        others, exploding, shares = shares, [0.0] * 6, []
        for total in range(len(others) + 6 * _EXPLOSIONS):
            two_to_six = sum(others[max(0, total - 5) : max(0, total - 1)]) + exploding[total]
            one = others[total - 1] if 0 < total <= len(others) else 0
            exploding.append((one + two_to_six) / 6)
            shares.append(two_to_six / 6 if dice.wild == "mishap" else exploding[-1])
    if dice.wild == "mishap":
        for total, ways in (+_without_the_highest(count) if count else {0: 1}).items():
            shares[total] += ways / throws / 6
    return {total + dice.plus: share for total, share in enumerate(shares) if share}


def margins(dealt: Dice | int, resisted: Dice, steps: Sequence[int]) -> list[float]:
    """The chance that one total less another is below the first step, and in each step on."""
    totals, shares = zip(*sorted(distribution(resisted).items()), strict=True)
    at_most = [0.0, *accumulate(shares)]
    reaching = [
        sum(
            share * at_most[bisect_right(totals, total - step)]
            for total, share in distribution(dealt).items()
        )
        for step in (-inf, *steps, inf)
    ]
    return [more - fewer for more, fewer in pairwise(reaching)]


def distribution(amount: Dice | int) -> Mapping[int, float]:
    """The chance of each total."""
    return {amount: 1.0} if isinstance(amount, int) else _spread(amount)


def pass_chance(roll: Roll) -> float:
    """The chance that a check passes."""
    return min(
        1.0, sum(share for total, share in distribution(roll.dice).items() if roll.passes(total))
    )


def tally(outcomes: Iterable[tuple[str, float]]) -> Odds:
    odds: Odds = defaultdict(float)
    for outcome, share in outcomes:
        odds[outcome] += share
    return {outcome: share for outcome, share in odds.items() if share > 0}
