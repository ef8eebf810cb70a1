"""The game's rules, as one pure function: no files, no wall clock, no global randomness."""

from tracker.rules.engine.agenda import Outcome, apply, new_world
from tracker.rules.text.refusal import Refused

__all__ = ["Outcome", "Refused", "apply", "new_world"]
