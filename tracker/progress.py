"""Showing how far long work has come."""

import time

from tracker.rules.model.progress import Progress

_PATIENCE_SECONDS = 0.3
_SECONDS_BETWEEN_REPORTS = 0.05


def throttled(show: Progress) -> Progress:
    """Quick work shows nothing, and long work no more often than the eye can follow."""
    next_report = time.monotonic() + _PATIENCE_SECONDS

    def report(share: float) -> None:
        nonlocal next_report
        if time.monotonic() > next_report:
            show(share)
            next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS

    return report


def ignore_progress(share: float) -> None:
    """The progress of work that nobody is waiting to see."""
