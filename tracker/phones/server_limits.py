"""Names the limits on what phones may do, and counts how quickly they do it."""

import time
from typing import NamedTuple

MOST_PHONES = 24
"""Phones that have been admitted to one campaign."""
MOST_WAITING_PHONES = 24
"""Phones that have asked for their first seat."""
MOST_WAITING_PER_ADDRESS = 12
MOST_CONNECTIONS = 192
"""This stays below the 256 open files that macOS allows a process."""
MOST_CONNECTIONS_PER_ADDRESS = 64
MOST_MESSAGE_BYTES = 4096
MOST_FRAME_BYTES = 16_384
"""A message that is longer than this is not even read, and ends its connection."""
MOST_QUEUED_MESSAGES = 8
"""One phone's messages that wait while the window answers an earlier one."""
MOST_UNSENT_REPLIES = 100

SECONDS_TO_FETCH_A_FILE = 15.0
SECONDS_TO_SAY_HELLO = 5.0
SECONDS_TO_READ = 20.0
"""A phone that takes in nothing for this long is disconnected."""
SECONDS_TO_CLOSE = 2.0
SECONDS_BETWEEN_PINGS = 10.0
SECONDS_FOR_THE_WINDOW = 15.0
"""How long the window's answer to a closed connection may hold up the phone's next message."""
SECONDS_BETWEEN_ATTENDANCES = 0.1


class Rate(NamedTuple):
    at_once: int
    per_second: float


MESSAGE_RATE = Rate(60, 20)
"""What one connection may send."""
BYTE_RATE = Rate(65_536, 16_384)
"""The same in bytes, which also counts pings and unfinished messages."""
WINDOW_RATE = Rate(20, 5)
"""How quickly the window is given one phone's messages, however many connections it has."""
RECAP_RATE = Rate(3, 0.5)
"""The same for recaps, which take the window longer."""


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left = float(rate.at_once)
        self._counted_at = time.monotonic()

    def spend(self, amount: int = 1) -> float:
        """Return 0 if the amount is within the rate, or else the seconds until it would be."""
        now = time.monotonic()
        earned = (now - self._counted_at) * self._rate.per_second
        self._left = min(self._rate.at_once, self._left + earned) - amount
        self._counted_at = now
        return max(0.0, -self._left / self._rate.per_second)
