"""Every entry of a passage, day by day."""

from io import StringIO
from math import inf

from tracker.progress import ignore_progress
from tracker.recap.chapters import Passage, heading, literal
from tracker.rules.model.progress import Progress
from tracker.rules.model.world import Entry
from tracker.store.history import Snapshot


def record(
    name: str,
    snapshot: Snapshot,
    passage: Passage,
    players: bool = False,
    progress: Progress = ignore_progress,
    *,
    routine: bool = False,
    longest: float = inf,
) -> str:
    """It stops soon after `longest` letters."""
    text, today, calendar = StringIO(), None, snapshot.world.calendar
    text.write(f"{heading(name, passage)}\n")
    for entry in passage.entries(snapshot, players, progress):
        if text.tell() > longest:
            break
        # An amendment's account tells of everyone, secrets and foes too.
        private = entry.role == "foe" or (entry.topic == "aside" and entry.kind != "note")
        if (routine or entry.kind != "routine") and not (players and private):
            if today != (today := calendar.date(entry.elapsed)):
                text.write(f"\n## {literal(today)}\n\n")
            text.write(f"- {calendar.hour(entry.elapsed)} {_styled(entry)}\n")
    return text.getvalue() + ("\nNothing was recorded.\n" if today is None else "")


def _styled(entry: Entry) -> str:
    text, label = literal(entry.text), "Secret" if entry.secret else "Note"
    styles = {
        "alarm": f"**{text}**",
        "note": f"*{label}:* {text}",
        "chapter": f"**Chapter: {text}**",
    }
    return styles.get(entry.kind, text)
