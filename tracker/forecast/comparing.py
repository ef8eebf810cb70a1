"""Says which of two plans is better, once the difference is beyond chance."""

from collections.abc import Iterator
from math import hypot, sqrt
from statistics import fmean, pstdev
from typing import NamedTuple

from tracker.forecast.tally import ENDINGS, Forecast
from tracker.rules.model import rough_duration
from tracker.rules.text import percent

_FEWEST_RUNS = 100
# The plans are compared in several ways, again and again as runs come in. With the usual two
# standard errors, two identical plans would often seem to differ.
_STANDARD_ERRORS = 4


class _Estimate(NamedTuple):
    value: float
    error: float

    def differs_from(self, other: "_Estimate", at_least: float = 0) -> bool:
        chance = _STANDARD_ERRORS * hypot(self.error, other.error)
        return abs(self.value - other.value) > max(chance, at_least)


def comparison(first: Forecast, second: Forecast) -> str:
    """Say which plan is better, by the gravest measure on which the two clearly differ."""
    if min(first.runs, second.runs) < _FEWEST_RUNS:
        return "It is too early to say which plan is better."
    share = (first.pc_deaths + second.pc_deaths) / (first.runs + second.runs)
    risk = f"a PC dies {percent(share)} of the time" if share else "no PC died in any run"
    verdicts = _verdicts(first, second, f"Either way, {risk}.")
    return next(verdicts, f"There is little between the plans: {risk}.")


def _verdicts(first: Forecast, second: Forecast, shared_risk: str) -> Iterator[str]:
    """Yield a sentence for each clear difference, the gravest first."""
    for words, *counts in (
        ("a PC dies", first.pc_deaths, second.pc_deaths),
        ("someone dies", first.deaths, second.deaths),
        ("a PC collapses", first.first_drops.total(), second.first_drops.total()),
    ):
        a, b = map(_share, counts, (first.runs, second.runs))
        if a.differs_from(b):
            low, high = map(percent, sorted((a.value, b.value)))
            yield f"{_plan(a < b)} is safer: {words} {low} of the time, against {high}."
    if min(first.first_drops.total(), second.first_drops.total()) >= _FEWEST_RUNS // 2:
        a, b = _time_of_first_drop(first), _time_of_first_drop(second)
        if a.differs_from(b):
            later = rough_duration(round(abs(a.value - b.value)))
            gain = f"the first PC collapses about {later} later"
            yield f"{_plan(a > b)} is safer: {gain}. {shared_risk}"
    for store in sorted({*first.short_stores, *second.short_stores}):
        a, b = (_share(round(it.shortage(store)[0] * it.runs), it.runs) for it in (first, second))
        if a.differs_from(b, at_least=0.5):
            yield f"{_plan(a < b)} makes the {store} last, and the other does not. {shared_risk}"
    for ending in ("exhausted", "fatigued"):
        a, b = _count_at_least(first, ending), _count_at_least(second, ending)
        if a.differs_from(b, at_least=0.5):
            low, high = (f"{each:.1f}" for each in sorted((a.value, b.value)))
            counted = f"{low} end {ending} or worse, against {high}"
            yield f"{_plan(a < b)} tires less: {counted}. {shared_risk}"


def _plan(is_first: bool) -> str:
    return "Plan A" if is_first else "Plan B"


def _share(count: int, runs: int) -> _Estimate:
    smoothed = (count + 2) / (runs + 4)  # This gives a share of 0% or 100% an error too.
    return _Estimate(count / runs, sqrt(smoothed * (1 - smoothed) / runs))


def _time_of_first_drop(plan: Forecast) -> _Estimate:
    times = list(plan.first_drops.elements())
    return _Estimate(fmean(times), pstdev(times) / sqrt(len(times)))


def _count_at_least(plan: Forecast, ending: str) -> _Estimate:
    """Estimate how many characters end in this state or a worse one."""
    endings = ENDINGS[ENDINGS.index(ending) :]
    counts = (sum(plan.endings[key, each] for each in endings) for key in plan.shown_names)
    shares = [_share(count, plan.runs) for count in counts]
    # Characters tend to tire together, so their errors add up in full.
    return _Estimate(sum(each.value for each in shares), sum(each.error for each in shares))
