"""Converts between game time and dates (T3). Every calendar has 24-hour days."""

import re
from typing import NamedTuple

from tracker.rules.model.gametime import DAY, HOUR, MINUTE
from tracker.rules.text import (
    Refused,
    did_you_mean,
    quoted,
    without_control_characters,
    without_typography,
)

FIRST_MORNING = 8 * HOUR
NAMED_CALENDARS = ("days", "earth", "imperial")

Months = tuple[tuple[str, int], ...]
"""The name of each month, and how many days it has."""

_MOST_MONTHS = 100
_THOUSANDTH = 365 * DAY // 1000
_HOUR = r"([0-9]{1,2}):([0-9]{2})"
_MOMENT = re.compile(r"(.*?)[ ,·T]*(?<![0-9])([0-9]{1,2}:[0-9]{2})")

# The books may put a check number first, which says nothing of the time, and may leave out the
# dots or the part of the year. `1000.` is more likely a part that is out of range.
_IMPERIAL_DATE = re.compile(
    r"(?!1000\.)"
    r"(?:(?:[0-9][. ]?)??(?:(?P<part>[0-9]{3})(?=[0-9]{3})|(?P<short_part>[0-9]{1,3})[. ]))?"
    r"(?P<year>[0-9]{1,3})[. ]?m(?P<millennium>[1-9][0-9]?)"
)
_EARTH_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


class Calendar(NamedTuple):
    kind: str = "days"
    """One of `NAMED_CALENDARS`, or a list of months."""
    origin: int = FIRST_MORNING
    """Seconds from the calendar's first midnight to the campaign's beginning."""
    drift: int = 0
    """Seconds added when working out an Imperial date, whose parts do not line up with days."""

    def date(self, elapsed: int) -> str:
        day = (elapsed + self.origin) // DAY
        if self.kind == "days":
            return f"Day {day + 1}"
        if self.kind == "imperial":
            years, part = divmod((elapsed + self.origin + self.drift) // _THOUSANDTH, 1000)
            return f"{part:03}.{years % 1000:03}.M{years // 1000 + 1}"
        if self.kind == "earth":
            year = day * 400 // _earth_days_before(401) + 2
            while _earth_days_before(year) > day:
                year -= 1
            month, day = _month_of(_earth_months(year), day - _earth_days_before(year))
            return f"{year:04}-{month}-{day:02}"
        months = read_months(self.kind)
        years, day = divmod(day, sum(days for _, days in months))
        month, day = _month_of(months, day)
        return f"{day} {month} {years + 1}"

    def hour(self, elapsed: int, *, seconds: bool = True) -> str:
        minutes, past = divmod((elapsed + self.origin) % DAY, MINUTE)
        return f"{minutes // 60:02}:{minutes % 60:02}" + (f":{past:02}" if past and seconds else "")

    def moment(self, elapsed: int, *, seconds: bool = True) -> str:
        return f"{self.date(elapsed)} · {self.hour(elapsed, seconds=seconds)}"

    def typed_moment(self, elapsed: int) -> str:
        """Return the date and time in the form that the `date` command accepts."""
        return f"{self.date(elapsed)} {self.hour(elapsed, seconds=False)}"

    def widest_moment(self, elapsed: int) -> str:
        """Return the longest text that a date and time can have on this day, seconds included."""
        return f"{self.date(elapsed)} · 00:00:00"

    def until(self, elapsed: int, hour: int) -> int:
        """Return the seconds until this time of day, or a whole day if it is that time now (T2)."""
        return (hour - elapsed - self.origin) % DAY or DAY

    def until_moment(self, elapsed: int, text: str) -> int:
        """Return the seconds until a typed date and hour, like `Day 5 02:00`, or until an hour."""
        found = _MOMENT.fullmatch(without_typography(text).strip())
        if not found or not found[1]:
            return self.until(elapsed, read_hour(text))
        hour, start = read_hour(found[2]), self._start_of(found[1]) - self.origin
        if self.kind == "imperial":  # Its dates do not begin at midnight.
            start -= self.drift
        if (seconds := start + (hour - start - self.origin) % DAY - elapsed) <= 0:
            raise Refused(f"{quoted(text)} has passed. It is now {self.typed_moment(elapsed)}.")
        return seconds

    def with_present_date(self, elapsed: int, text: str) -> "Calendar":
        """Return a calendar in which the present has the typed date, time of day, or both.

        The seconds past the minute do not change.
        """
        now = elapsed + self.origin
        time_match = _MOMENT.fullmatch(without_typography(text))
        date = time_match[1] if time_match else text
        hour = read_hour(time_match[2]) + now % MINUTE if time_match else now % DAY
        start = now if time_match and not date else self._start_of(date)
        present = start - start % DAY + hour
        if self.kind != "imperial":
            return Calendar(self.kind, present - elapsed)
        position = start if date else now + self.drift
        return Calendar(self.kind, present - elapsed, position - present)

    def _start_of(self, text: str) -> int:
        typed = " ".join(without_typography(text).casefold().split())
        if self.kind == "days":
            if (found := re.fullmatch(r"(?:day ?)?([0-9]{1,8})", typed)) and int(found[1]):
                return (int(found[1]) - 1) * DAY
        elif self.kind == "imperial":
            if found := _IMPERIAL_DATE.fullmatch(typed):
                part = int(found["part"] or found["short_part"] or 0)
                year, millennium = int(found["year"]), int(found["millennium"])
                return (((millennium - 1) * 1000 + year) * 1000 + part) * _THOUSANDTH
        elif self.kind == "earth":
            if found := re.fullmatch(r"([0-9]{1,6})-([0-9]{1,2})-([0-9]{1,2})", typed):
                year, month, day = map(int, found.groups())
                into = _days_into(_earth_months(year), f"{month:02}", day)
                return (_earth_days_before(year) + into) * DAY
        elif found := re.fullmatch(r"([0-9]{1,4}) (.+) (-?[0-9]{1,5})", typed):
            months = read_months(self.kind)
            before = (int(found[3]) - 1) * sum(days for _, days in months)
            return (before + _days_into(months, found[2], int(found[1]))) * DAY
        raise Refused(f"{quoted(text)} is not a date. Write it like {example_date(self.kind)}.")


def example_date(kind: str) -> str:
    examples = {"earth": "2187-03-14 08:00", "imperial": "456.816.M41 08:00"}
    return examples.get(kind) or Calendar(kind).typed_moment(0)


def is_an_hour(text: str) -> bool:
    """Return whether the text is written as a time of day, with no date."""
    return bool(re.fullmatch(_HOUR, without_typography(text)))


def read_hour(text: str) -> int:
    """Parse a time of day like `18:30`, and return the seconds past midnight."""
    found = re.fullmatch(_HOUR, without_typography(text))
    if not found or int(found[1]) > 23 or int(found[2]) > 59:
        raise Refused(f"{quoted(text)} is not a time of day. Write it like 06:00 or 18:30.")
    return int(found[1]) * HOUR + int(found[2]) * MINUTE


def write_hour(seconds: int) -> str:
    return Calendar(origin=0).hour(seconds)


def read_months(text: str) -> Months:
    months: dict[str, tuple[str, int]] = {}
    for part in filter(str.strip, without_typography(without_control_characters(text)).split(",")):
        found = re.fullmatch(r"([^0-9].{0,39}) ([0-9]{1,3})", " ".join(part.split()))
        if not found or not int(found[2]) or not found[1].isprintable():
            raise Refused(
                f"{quoted(part.strip())} is not days, earth or imperial, "
                'nor a month with 1 to 999 days, as in "Thaw 30, Sowing 35".'
            )
        if found[1].casefold() in months:
            raise Refused(f"Two months are called {quoted(found[1])}.")
        months[found[1].casefold()] = found[1], int(found[2])
    if not 0 < len(months) <= _MOST_MONTHS:
        raise Refused(f"A calendar has from 1 to {_MOST_MONTHS} months.")
    return tuple(months.values())


def _earth_days_before(year: int) -> int:
    past = year - 1
    return past * 365 + past // 4 - past // 100 + past // 400


def _earth_months(year: int) -> Months:
    leap = _earth_days_before(year + 1) - _earth_days_before(year) - 365
    return tuple(
        (f"{n:02}", days + (leap if n == 2 else 0)) for n, days in enumerate(_EARTH_DAYS, 1)
    )


def _month_of(months: Months, into_year: int) -> tuple[str, int]:
    for name, days in months:
        if into_year < days:
            return name, into_year + 1
        into_year -= days
    raise AssertionError


def _days_into(months: Months, month: str, day: int) -> int:
    before = 0
    for name, days in months:
        if name.casefold() == month:
            if not 1 <= day <= days:
                raise Refused(f"The month {name} has days 1 to {days}, and no day {day}.")
            return before + day - 1
        before += days
    hint = did_you_mean(month, (name for name, _ in months))
    raise Refused(f"There is no month {quoted(month)}.{hint}")
