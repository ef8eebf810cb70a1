"""A range of days from the journal, as Markdown."""

import re
from collections.abc import Iterable
from itertools import groupby

from tracker.rules.model.gametime import day_of, time_of_day
from tracker.rules.model.world import Entry


def recap(title: str, journal: Iterable[Entry], days: range, *, routine: bool = False) -> str:
    wanted = (entry for entry in journal if routine or entry.kind != "routine")
    lines = [f"# {_literal(title)}"]
    for day, entries in groupby(wanted, lambda entry: day_of(entry.elapsed)):
        if day in days:
            lines += ["", f"## Day {day}", "", *map(_item, entries)]
    return "\n".join(lines if len(lines) > 1 else [*lines, "", "Nothing was recorded."]) + "\n"


def _item(entry: Entry) -> str:
    text = _literal(entry.text)
    styled = {"alarm": f"**{text}**", "note": f"*Note:* {text}"}.get(entry.kind, text)
    return f"- {time_of_day(entry.elapsed)} {styled}"


def _literal(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~#]", r"\\\g<0>", " ".join(text.split()))
