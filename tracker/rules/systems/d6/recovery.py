"""Lets D6 characters rest off fatigue, and predicts how long that takes (D8, D9)."""

from collections import defaultdict
from functools import lru_cache, partial

from msgspec.structs import replace

from tracker.rules.model import MINUTE, Purpose, Roll, countdown, fact, pass_chance, rough_duration
from tracker.rules.spec import (
    ReadContext,
    Rest,
    RestStep,
    RuleContext,
    is_unable_to_recover_for_long,
    outlook_without_recovery,
    without_effects,
)
from tracker.rules.systems.d6 import tables
from tracker.rules.systems.d6.fatigue import fatigue_fact, with_fatigue
from tracker.rules.systems.d6.options import REST_PERIODS
from tracker.rules.systems.d6.sheet import D6Sheet, band_name, trait_roll
from tracker.rules.systems.d6.tables import Band, Fatigue
from tracker.rules.text import percent

RANK = 4
"""Where a recovery check comes among events that fall in the same second."""
_MAX_CHECKS = 40
_LONGEST_NOTE = 12
_RUNGS_SHOWN = 4
_NEGLIGIBLE = 1e-9


def next_band(character: D6Sheet) -> Band:
    """Return the difficulty of the next recovery check, which drops with each failure."""
    return tables.BANDS[tables.FIRST_RECOVERY_BAND - character.eased]


def next_check_time(character: D6Sheet, period: int) -> int:
    """Return the time of the next recovery check, assuming that the rest continues."""
    return character.next_repeat(max(character.rest.since, character.period_from), period, RANK)


def recovery_check(context: ReadContext, character: D6Sheet) -> Roll:
    return trait_roll(
        context, character, Purpose.RECOVERY, fact("d6.recovery"), "stamina", next_band(character)
    )


def recover(context: RuleContext, character: D6Sheet) -> D6Sheet:
    """Make a recovery check. A pass removes a level, and a failure makes the next one easier."""
    if context.check(recovery_check(context, character)):
        lighter = tables.LEVELS[character.level - 1]
        before, after = fatigue_fact(character.fatigue), fatigue_fact(lighter)
        context.record(character, "d6.recovers", before=before, after=after)
        return with_fatigue(character, lighter, context.now)
    character = replace(character, eased=min(tables.FIRST_RECOVERY_BAND, character.eased + 1))
    context.record(character, "d6.rests-on", routine=True, difficulty=next_band(character).value)
    return character


def describe_rest(context: ReadContext, character: D6Sheet) -> Rest:
    """Describe the next recovery check, and the easier ones that would follow a failure."""
    rest = Rest(
        recovering_from=f"{character.fatigue} fatigue" if character.level else "",
        ladder=_ladder(context, character),
        outlook=partial(_outlook, context, character),
    )
    if collapse := character.collapse:
        return replace(
            rest,
            left=collapse.ends - context.now,
            length=collapse.length,
            goal="until they come round",
            when_due="Coming round",
            next_step="Comes round",
        )
    if not (period := context.options[REST_PERIODS].get(character.fatigue)):
        return rest
    if context.cannot(character, "recover"):
        return replace(rest, is_in_vain=is_unable_to_recover_for_long(context, character))
    goes_on = character.rest.reaches(context.now)
    return replace(
        rest,
        left=max(0, next_check_time(character, period) - context.now) if goes_on else period,
        length=period,
        goal="to a check",
        when_due="A check is due",
        next_step=f"{band_name(next_band(character))} check",
    )


def _ladder(context: ReadContext, character: D6Sheet) -> tuple[RestStep, ...]:
    period = context.options[REST_PERIODS].get(character.fatigue)
    if not period or context.cannot(character, "recover"):
        return ()
    goes_on = character.rest.reaches(context.now)
    left = max(0, next_check_time(character, period) - context.now) if goes_on else period
    steps = []
    for failures, band in enumerate(tables.BANDS[tables.FIRST_RECOVERY_BAND :: -1]):
        if failures < character.eased:
            steps.append(RestStep(band_name(band), "failed", "failed"))
        elif failures == character.eased:
            chance = percent(pass_chance(recovery_check(context, character)))
            note = f"{chance} to pass"
            note = note if len(note) <= _LONGEST_NOTE else chance
            steps.append(RestStep(band_name(band), "next", note))
        else:
            wait = countdown(left + period * (failures - character.eased))
            steps.append(RestStep(band_name(band), "later", f"in {wait}"))
    first = min(max(0, character.eased - 1), len(steps) - _RUNGS_SHOWN)
    return tuple(steps[first : first + _RUNGS_SHOWN])


def _outlook(context: ReadContext, character: D6Sheet) -> str:
    if not character.level:
        return "There is no fatigue to rest off."
    if context.cannot(character, "recover"):
        return outlook_without_recovery(context, character)
    if (seconds := time_to_recover(context, character, 0.5)) is not None:
        return f"Usually fresh after about {rough_duration(max(MINUTE, seconds))} of rest."
    if character.fatigue == Fatigue.MORTAL:
        return "They stay unconscious until you lower their fatigue."
    return "They are unlikely to pass their recovery checks."


def time_to_recover(context: ReadContext, character: D6Sheet, share: float) -> int | None:
    """Return the seconds of rest needed to lose all fatigue with probability `share`.

    For example, 0.5 gives the median. Return None if no such time can be given.
    """
    # Ignore any stun, because it will have ended long before the first check.
    character = without_effects(character, lambda each: each.is_named(tables.STUNNED))
    offset, periods = 0, context.options[REST_PERIODS]
    if character.fatigue == Fatigue.MORTAL:
        if character.collapse is None:
            return None
        offset = character.collapse.ends - context.now
        character = with_fatigue(character, Fatigue.SEVERE, context.now)
    elif character.rest.reaches(context.now):
        period = periods[character.fatigue]
        offset = next_check_time(character, period) - context.now - period
    chances = tuple(
        pass_chance(recovery_check(context, replace(character, eased=eased)))
        for eased in range(tables.FIRST_RECOVERY_BAND + 1)
    )
    periods_to_come = tuple(periods.values())[: character.level]
    cumulative_chance = 0.0
    for seconds, chance in _rest_needed(periods_to_come, character.eased, chances):
        cumulative_chance += chance
        if cumulative_chance >= share - _NEGLIGIBLE:
            return offset + seconds
    return None


@lru_cache(maxsize=64)
def _rest_needed(
    periods: tuple[int, ...], eased: int, chances: tuple[float, ...]
) -> list[tuple[int, float]]:
    """Return each possible length of rest in seconds, shortest first, with its probability.

    `periods` holds the rest period of each level still to lose, lightest first. `chances` holds the
    chance of passing a check after each number of failures.
    """
    if not periods:
        return [(0, 1.0)]
    lengths: dict[int, float] = defaultdict(float)
    period, still_tired = periods[-1], 1.0
    for checks in range(1, _MAX_CHECKS + 1):
        passes_now = still_tired * chances[min(eased + checks - 1, tables.FIRST_RECOVERY_BAND)]
        for seconds, share in _rest_needed(periods[:-1], 0, chances):
            lengths[checks * period + seconds] += passes_now * share
        still_tired -= passes_now
        if still_tired < _NEGLIGIBLE:
            break
    return sorted(lengths.items())
