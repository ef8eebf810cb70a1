"""Forecasts a plan by playing it many times on copies of the world."""

from tracker.forecast.comparing import comparison
from tracker.forecast.encounters import (
    Resizing,
    Wave,
    fight_plan,
    fighters_in,
    foes_by_name,
    resizings,
    unarmed_in,
    vehicles_left_out,
)
from tracker.forecast.endurance import HORIZON_DAYS, RISK, longest_trip
from tracker.forecast.plans import CheckedPlan, read_plan
from tracker.forecast.runner import FEWEST_RUNS, forecast
from tracker.forecast.tally import ENDINGS, Forecast
from tracker.forecast.trip_odds import Course, day_of_plan, middle_ending, trip_course, trip_verdict
