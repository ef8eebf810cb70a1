"""Changing a past roll, and playing again all that followed it."""

from tracker.amending.amendments import amend, preview_amendment
from tracker.amending.hits import TypedHit, hit_of_entry, typed_hits
from tracker.amending.requests import Amend, Spend
from tracker.amending.rolls import (
    PastRoll,
    can_spend_on,
    count_back_to,
    fresh_rolls,
    past_orders,
    past_rolls,
    rolls_of_entry,
    start_of,
    start_of_fresh_actions,
    steps_after_entry,
)
