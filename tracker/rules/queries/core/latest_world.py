"""Works something out once for each world, however many panels and views ask for it."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from tracker.rules.model import World

T = TypeVar("T")


def once_per_world(work_out: Callable[[World], T]) -> Callable[[World], T]:
    """Remember a function's result for the latest world. Callers must not change that result."""
    latest: tuple[World, T] | None = None

    @wraps(work_out)
    def remembered(world: World) -> T:
        nonlocal latest
        known = latest  # Another thread may replace it.
        if known is None or known[0] is not world:
            known = latest = world, work_out(world)
        return known[1]

    return remembered
