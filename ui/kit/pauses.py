"""Times the moment after a change, in which the GM's hand is still acting on what was there."""

from collections.abc import Hashable
from time import monotonic


class Pauses:
    """Holds each gesture, such as a kind of key or a button, until its pause is over."""

    def __init__(self) -> None:
        self._ends: dict[Hashable, float] = {}

    def __bool__(self) -> bool:
        """Return whether any pause has begun since the last `clear`."""
        return bool(self._ends)

    def __contains__(self, gesture: Hashable) -> bool:
        return monotonic() < self._ends.get(gesture, 0)

    def start(self, seconds: float, *gestures: Hashable) -> None:
        """Pause these gestures. A longer pause that has already begun is not cut short."""
        now = monotonic()
        self._ends = {gesture: end for gesture, end in self._ends.items() if now < end}
        for gesture in gestures:
            self._ends[gesture] = max(now + seconds, self._ends.get(gesture, 0))

    def end(self, *gestures: Hashable) -> None:
        for gesture in gestures:
            self._ends.pop(gesture, None)

    def clear(self) -> None:
        self._ends.clear()
