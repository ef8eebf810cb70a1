"""What one command writes in the journal, and the alarms that halt it."""

from itertools import starmap

from tracker.rules.model.rolls import Roll, RollRecord, RollResult
from tracker.rules.model.world import Character, Entry, EntryKind, Topic
from tracker.rules.text.words import unhyphenated


class Recorder:
    __slots__ = (
        "alarms",
        "cause",
        "elapsed",
        "entries",
        "halts",
        "kind",
        "recording",
        "secret",
        "untold",
    )

    def __init__(self, elapsed: int, *, recording: bool) -> None:
        self.elapsed, self.recording = elapsed, recording
        self.entries: list[Entry] = []
        self.kind: EntryKind = "action"
        """`change` while the clock moves."""
        self.untold: list[tuple[Roll, RollResult]] = []
        """Rolls and their totals, which are told with whatever is said next."""
        self.cause = ""
        """The effect whose lines are running."""
        self.secret = False
        self.halts = False
        self.alarms: tuple[str, ...] = ()

    def tell(
        self, character: Character, deed: str, kind: EntryKind | None = None, topic: Topic = ""
    ) -> None:
        if self.recording:
            cause = f" ({unhyphenated(self.cause)})" if self.cause else ""
            secret = self.secret or (
                bool(character.effects) and self._a_sum_gives_a_secret_away(character)
            )
            self._write(
                kind or self.kind, f"{character.name} {deed}{cause}.", character, secret, topic
            )

    def announce(
        self, kind: EntryKind, text: str, *, secret: bool = False, topic: Topic = ""
    ) -> None:
        if self.recording:
            self._write(kind, text, None, secret, topic)

    def _write(
        self, kind: EntryKind, text: str, character: Character | None, secret: bool, topic: Topic
    ) -> None:
        rolls: tuple[RollRecord, ...] = ()
        if self.untold:
            text += "".join([f" {roll.told(made.total)}" for roll, made in self.untold])
            rolls = tuple(starmap(RollRecord.of, self.untold))
            self.untold.clear()
        name, key, role = (
            (character.name, character.id, character.role) if character else (None, None, None)
        )
        self.entries.append(
            Entry(self.elapsed, kind, text, name, key, None, secret, topic, rolls, role)
        )

    def _a_sum_gives_a_secret_away(self, character: Character) -> bool:
        secrets = {unhyphenated(each.name) for each in character.effects if each.secret}
        return any(cause in secrets for roll, _ in self.untold for _, cause in roll.terms)

    def halt(self, reason: str) -> None:
        """A move of the clock halts once this second is done (C5)."""
        if self.halts and self.kind == "change":
            self.alarms += (reason,)
