"""Resting fatigue off (D8, D9), and how long that will take."""

from collections import defaultdict
from functools import lru_cache

from msgspec.structs import replace

from tracker.rules.model.odds import chance
from tracker.rules.model.rolls import Purpose, Roll
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.systems.d6.fatigue import at_level, fatigue_word
from tracker.rules.systems.d6.options import REST_PERIODS
from tracker.rules.systems.d6.sheet import D6Sheet, band_name, trait_roll
from tracker.rules.systems.d6.tables import (
    BANDS,
    FIRST_RECOVERY_BAND,
    LEVELS,
    Band,
    Fatigue,
)

RANK = 4
_MOST_CHECKS = 40
_NEGLIGIBLE = 1e-9


def next_band(who: D6Sheet) -> Band:
    return BANDS[FIRST_RECOVERY_BAND - who.eased]


def next_check(who: D6Sheet, period: int) -> int:
    """When it falls due, if the rest lasts."""
    return who.beat(max(who.rest.since, who.period_from), period, RANK)


def recovery_check(context: ReadContext, who: D6Sheet) -> Roll:
    return trait_roll(context, who, Purpose.RECOVERY, "Recovery", "stamina", next_band(who))


def recover(context: RuleContext, who: D6Sheet) -> D6Sheet:
    if context.check(recovery_check(context, who)):
        lighter = LEVELS[who.level - 1]
        context.tell(who, f"recovers: {fatigue_word(who.fatigue)} → {fatigue_word(lighter)}")
        return at_level(who, lighter, context.now)
    who = replace(who, eased=min(FIRST_RECOVERY_BAND, who.eased + 1))
    context.tell(who, f"rests on; the next check is {band_name(next_band(who))}", routine=True)
    return who


def time_to_fresh(context: ReadContext, who: D6Sheet, share: float) -> int | None:
    """Seconds of rest from now, within which this share of such characters are fresh."""
    who = replace(who, stunned_at=None)  # A stun is over long before any check.
    ahead, periods = 0, context.options[REST_PERIODS]
    if who.fatigue == Fatigue.MORTAL:
        if who.collapse is None:
            return None
        ahead, who = who.collapse.ends - context.now, at_level(who, Fatigue.SEVERE, context.now)
    elif who.rest.reaches(context.now):
        ahead = next_check(who, periods[who.fatigue]) - context.now - periods[who.fatigue]
    chances = tuple(
        chance(recovery_check(context, replace(who, eased=eased)))
        for eased in range(FIRST_RECOVERY_BAND + 1)
    )
    reached = 0.0
    for seconds, part in _rest_needed(tuple(periods.values())[: who.level], who.eased, chances):
        reached += part
        if reached >= share - _NEGLIGIBLE:
            return ahead + seconds
    return None


@lru_cache(maxsize=64)
def _rest_needed(
    periods: tuple[int, ...], eased: int, chances: tuple[float, ...]
) -> list[tuple[int, float]]:
    """The chance of each length of rest, shortest first."""
    if not periods:
        return [(0, 1.0)]
    lengths: dict[int, float] = defaultdict(float)
    period, still_tired = periods[-1], 1.0
    for checks in range(1, _MOST_CHECKS + 1):
        passing = still_tired * chances[min(eased + checks - 1, FIRST_RECOVERY_BAND)]
        for seconds, share in _rest_needed(periods[:-1], 0, chances):
            lengths[checks * period + seconds] += passing * share
        still_tired -= passing
        if still_tired < _NEGLIGIBLE:
            break
    return sorted(lengths.items())
