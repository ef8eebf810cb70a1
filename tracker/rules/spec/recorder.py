"""What one command writes in the journal, and the alarms that halt it."""

from tracker.rules.model.rolls import Roll
from tracker.rules.model.world import Character, Entry, EntryKind


class Recorder:
    __slots__ = ("alarms", "elapsed", "entries", "halts", "kind", "recording", "untold")

    def __init__(self, elapsed: int, *, recording: bool) -> None:
        self.elapsed, self.recording = elapsed, recording
        self.entries: list[Entry] = []
        self.kind: EntryKind = "action"
        """`change` while the clock moves."""
        self.untold: list[tuple[Roll, int]] = []
        """Rolls and their totals, which are told with whatever is said next."""
        self.halts = False
        self.alarms: tuple[str, ...] = ()

    def tell(self, who: Character, deed: str, kind: EntryKind | None = None) -> None:
        if self.recording:
            rolls = "".join(f" {roll.told(total)}" for roll, total in self.untold)
            self.untold.clear()
            text = f"{who.name} {deed}.{rolls}"
            self.entries.append(Entry(self.elapsed, kind or self.kind, text, who.name, who.id))

    def announce(self, kind: EntryKind, text: str) -> None:
        if self.recording:
            self.entries.append(Entry(self.elapsed, kind, text))

    def halt(self, reason: str) -> None:
        """A move of the clock halts once this second is done (C5)."""
        if self.halts and self.kind == "change":
            self.alarms += (reason,)
