"""Playing a plan many times, through the same `apply`, on copies."""

from tracker.forecast.plans import Trial, read_plan
from tracker.forecast.runner import forecast
from tracker.forecast.runs import MOST_RUNS
from tracker.forecast.tally import ENDINGS, Forecast

__all__ = ["ENDINGS", "MOST_RUNS", "Forecast", "Trial", "forecast", "read_plan"]
