"""This package forecasts a plan by playing it many times on copies of the world."""

from tracker.forecast.plans import CheckedPlan, read_plan
from tracker.forecast.runner import forecast
from tracker.forecast.runs import MOST_RUNS
from tracker.forecast.tally import ENDINGS, Forecast

__all__ = ["ENDINGS", "MOST_RUNS", "CheckedPlan", "Forecast", "forecast", "read_plan"]
