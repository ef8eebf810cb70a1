"""A range of days from the journal, as Markdown."""

import re
from bisect import bisect_left
from io import StringIO
from itertools import islice
from math import inf

from tracker.progress import unwatched
from tracker.rules.engine.transaction import Progress
from tracker.rules.model.calendar import Calendar
from tracker.rules.model.world import Entry
from tracker.rules.text.words import harmless
from tracker.store.journal import VOLUME, Journal


def recap(
    title: str,
    journal: Journal,
    calendar: Calendar,
    seconds: range,
    *,
    secrets: bool = True,
    routine: bool = False,
    longest: float = inf,
    progress: Progress = unwatched,
) -> str:
    """It stops soon after `longest` letters."""
    first, last = (
        bisect_left(range(len(journal)), at, key=lambda place: journal[place].elapsed)
        for at in (seconds.start, seconds.stop)
    )
    text, today = StringIO(), None
    text.write(f"# {_literal(title)}\n")
    for done, entry in enumerate(islice(journal.since(first), last - first)):
        if not done % VOLUME:
            progress(done / (last - first))
        if text.tell() > longest:
            break
        if (routine or entry.kind != "routine") and (secrets or not entry.secret):
            if today != (today := calendar.date(entry.elapsed)):
                text.write(f"\n## {_literal(today)}\n\n")
            text.write(f"- {calendar.hour(entry.elapsed)} {_styled(entry)}\n")
    return text.getvalue() + ("\nNothing was recorded.\n" if today is None else "")


def _styled(entry: Entry) -> str:
    text = _literal(entry.text)
    return {"alarm": f"**{text}**", "note": f"*Note:* {text}"}.get(entry.kind, text)


def _literal(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~#]", r"\\\g<0>", " ".join(harmless(text).split()))
