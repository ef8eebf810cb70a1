"""This package holds the games' rules. It uses no files, wall clock or global randomness."""

from tracker.rules.engine.agenda import Outcome, apply, new_world
from tracker.rules.text.refusal import Refused

__all__ = ["Outcome", "Refused", "apply", "new_world"]
