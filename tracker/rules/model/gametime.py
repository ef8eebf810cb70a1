"""Parses and formats lengths of game time, which is counted in seconds (C1)."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from tracker.rules.model import limits
from tracker.rules.text import Refused, count_with_noun, quoted, without_typography

ROUND = 5
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
WAKING_DAY = 16 * HOUR
NIGHT = 8 * HOUR


UNITS = {
    spelling: seconds
    for seconds, spellings in {
        1: "s sec secs second seconds",
        ROUND: "r round rounds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        WEEK: "w week weeks",
    }.items()
    for spelling in spellings.split()
}
_PART = re.compile(r"([0-9]{1,12}(?:\.[0-9]{1,6})?) *([a-z]+)[ ,]*(?:and +)?")
_LARGEST_FIRST = ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second"))


@lru_cache(maxsize=256)  # A trip reads the length of its effort again on each day.
def read_time(text: str) -> int:
    typed = without_typography(text).casefold()
    if typed.startswith("-"):
        raise Refused(f"{quoted(text)} is a negative time. The clock goes back only by undo.")
    parts = _PART.findall(typed)
    if not parts or _PART.sub("", typed) or any(unit not in UNITS for _, unit in parts):
        raise Refused(f"{quoted(text)} is not a time. Write it like 30s, 2r, 10m, 1h30m or 3d.")
    seconds = sum(Fraction(number) * UNITS[unit] for number, unit in parts)
    if seconds != int(seconds):
        raise Refused(f"{quoted(text)} is not a whole number of seconds.")
    if seconds > limits.MOVE_DAYS * DAY:
        raise Refused(f"{quoted(text)} is longer than the limit of {limits.MOVE_DAYS:,} days.")
    return int(seconds)


def _parts(seconds: int) -> list[tuple[int, str]]:
    parts = []
    for size, unit in _LARGEST_FIRST:
        number, seconds = divmod(seconds, size)
        if number:
            parts.append((number, unit))
    return parts or [(0, "second")]


def write_time(seconds: int) -> str:
    """Format a duration as it is typed, like `1h30m`."""
    parts = [f"{number}{unit[0]}" for number, unit in _parts(seconds)]
    if seconds > DAY and 0 < seconds % DAY < HOUR:
        parts.insert(1, "0h")  # Without it, a day and ten minutes would look like the dice 1d10.
    return "".join(parts)


def full_duration(seconds: int) -> str:
    """Format a duration in full words, like `1 hour 30 minutes`."""
    if seconds < 3 * MINUTE and seconds % MINUTE and seconds % ROUND == 0:
        return count_with_noun(seconds // ROUND, "round")
    return " ".join(count_with_noun(number, unit) for number, unit in _parts(seconds))


def duration_in_brief(seconds: int) -> str:
    """Format a duration in full words, but to the nearest minute if it is long."""
    return full_duration(_without_odd_seconds(seconds))


def interval_words(seconds: int) -> str:
    """Format a duration to follow the word "every", like `hour` or `10 minutes`."""
    words = duration_in_brief(seconds)
    return words.removeprefix("1 ") if words.count(" ") == 1 else words


def _without_odd_seconds(seconds: int) -> int:
    return seconds if seconds < 10 * MINUTE else (seconds + MINUTE // 2) // MINUTE * MINUTE


def countdown(seconds: int, in_a_fight: bool = False) -> str:
    """Format a duration for a timer, like `15 s` or `7 h 30 min`, or in a fight like `3 rounds`."""
    if in_a_fight and seconds <= 3 * MINUTE:
        return count_with_noun(-(-seconds // ROUND), "round")
    short = {"hour": "h", "minute": "min", "second": "s"}
    return " ".join(
        f"{number} {short[unit]}" if unit in short else count_with_noun(number, unit)
        for number, unit in _parts(_without_odd_seconds(seconds))[:2]
    )


def due_in(seconds: int, length: Callable[[int], str] = countdown) -> str:
    return f"in {length(seconds)}" if seconds else "now"


def rough_duration(seconds: int) -> str:
    """Format a duration rounded to one unit, like `3 rounds`, `56 min`, `19 h` or `9 days`."""
    if seconds < MINUTE:
        return (
            count_with_noun(seconds // ROUND, "round") if seconds % ROUND == 0 else f"{seconds} s"
        )
    if (minutes := round(seconds / MINUTE)) < 100 and seconds != HOUR:
        return f"{minutes} min"
    if (hours := round(seconds / HOUR)) < 48 and seconds != DAY:
        return f"{hours} h"
    return count_with_noun(round(seconds / DAY), "day")
