"""Reporting how far a long move of the clock has come."""

import time
from collections.abc import Callable

from tracker.rules.engine.transaction import Transaction
from tracker.rules.model.commands import Move

_PATIENCE_SECONDS = 0.3
_SECONDS_BETWEEN_REPORTS = 0.05
_LOOKS = 2_000


class MoveProgress:
    """Quick moves report nothing. `report` may raise to cancel the move."""

    def __init__(self, report: Callable[[float], None]) -> None:
        self.at = 0
        self._report = report
        self._next_report = time.monotonic() + _PATIENCE_SECONDS

    def look(self, transaction: Transaction, reached: int) -> None:
        move = transaction.agenda[0]
        assert isinstance(move, Move)
        length = max(1, move.end - move.start)
        # Skipping ahead keeps a quiet stretch from costing a look for each of its steps.
        self.at = reached + 1 + length // _LOOKS
        if time.monotonic() > self._next_report:
            self._report(max(0, reached - move.start) / length)
            self._next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS
