"""A range of days from the journal, as Markdown."""

import re
from bisect import bisect_left
from io import StringIO
from itertools import islice
from math import inf

from tracker.progress import unwatched
from tracker.rules.engine.transaction import Progress
from tracker.rules.model.gametime import day_of, time_of_day
from tracker.rules.model.world import Entry
from tracker.rules.text.words import harmless
from tracker.store.journal import VOLUME, Journal


def recap(
    title: str,
    journal: Journal,
    days: range,
    *,
    routine: bool = False,
    longest: float = inf,
    progress: Progress = unwatched,
) -> str:
    """It stops soon after `longest` letters."""
    first, last = (
        bisect_left(range(len(journal)), day, key=lambda place: day_of(journal[place].elapsed))
        for day in (days.start, days.stop)
    )
    text, today = StringIO(), None
    text.write(f"# {_literal(title)}\n")
    for done, entry in enumerate(islice(journal.since(first), last - first)):
        if not done % VOLUME:
            progress(done / (last - first))
        if text.tell() > longest:
            break
        if routine or entry.kind != "routine":
            if today != (today := day_of(entry.elapsed)):
                text.write(f"\n## Day {today}\n\n")
            text.write(f"{_item(entry)}\n")
    return text.getvalue() + ("\nNothing was recorded.\n" if today is None else "")


def _item(entry: Entry) -> str:
    text = _literal(entry.text)
    styled = {"alarm": f"**{text}**", "note": f"*Note:* {text}"}.get(entry.kind, text)
    return f"- {time_of_day(entry.elapsed)} {styled}"


def _literal(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~#]", r"\\\g<0>", " ".join(harmless(text).split()))
