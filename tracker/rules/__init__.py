"""The game's rules, as one pure function: no files, no wall clock, no global randomness."""

from tracker.rules.engine import Outcome, apply, new_world
from tracker.rules.refusal import Refused

__all__ = ["Outcome", "Refused", "apply", "new_world"]
