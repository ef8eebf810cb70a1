"""Resting fatigue off (D8, D9), and how long that will take."""

from collections import defaultdict
from functools import lru_cache

from msgspec.structs import replace

from tracker.rules.model.facts import fact
from tracker.rules.model.odds import pass_chance
from tracker.rules.model.rolls import Purpose, Roll
from tracker.rules.spec.conditions import without_effects
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.systems.d6.fatigue import at_level, fatigue_fact
from tracker.rules.systems.d6.options import REST_PERIODS
from tracker.rules.systems.d6.sheet import D6Sheet, band_name, trait_roll
from tracker.rules.systems.d6.tables import (
    BANDS,
    FIRST_RECOVERY_BAND,
    LEVELS,
    STUNNED,
    Band,
    Fatigue,
)

RANK = 4
_MOST_CHECKS = 40
_NEGLIGIBLE = 1e-9


def next_band(character: D6Sheet) -> Band:
    return BANDS[FIRST_RECOVERY_BAND - character.eased]


def next_check(character: D6Sheet, period: int) -> int:
    """When it falls due, if the rest lasts."""
    return character.next_repeat(max(character.rest.since, character.period_from), period, RANK)


def recovery_check(context: ReadContext, character: D6Sheet) -> Roll:
    return trait_roll(
        context, character, Purpose.RECOVERY, fact("d6.recovery"), "stamina", next_band(character)
    )


def recover(context: RuleContext, character: D6Sheet) -> D6Sheet:
    if context.check(recovery_check(context, character)):
        lighter = LEVELS[character.level - 1]
        context.record(
            character,
            "d6.recovers",
            before=fatigue_fact(character.fatigue),
            after=fatigue_fact(lighter),
        )
        return at_level(character, lighter, context.now)
    character = replace(character, eased=min(FIRST_RECOVERY_BAND, character.eased + 1))
    context.record(
        character, "d6.rests-on", routine=True, difficulty=band_name(next_band(character))
    )
    return character


def time_to_fresh(context: ReadContext, character: D6Sheet, share: float) -> int | None:
    """Seconds of rest from now, within which this share of such characters are fresh."""
    # A stun is over long before any check.
    character = without_effects(character, lambda each: each.is_named(STUNNED))
    ahead, periods = 0, context.options[REST_PERIODS]
    if character.fatigue == Fatigue.MORTAL:
        if character.collapse is None:
            return None
        ahead, character = (
            character.collapse.ends - context.now,
            at_level(character, Fatigue.SEVERE, context.now),
        )
    elif character.rest.reaches(context.now):
        ahead = (
            next_check(character, periods[character.fatigue])
            - context.now
            - periods[character.fatigue]
        )
    chances = tuple(
        pass_chance(recovery_check(context, replace(character, eased=eased)))
        for eased in range(FIRST_RECOVERY_BAND + 1)
    )
    reached = 0.0
    for seconds, part in _rest_needed(
        tuple(periods.values())[: character.level], character.eased, chances
    ):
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
