"""What a rule may look at, roll, draw and record."""

from collections.abc import Callable
from typing import Any

from tracker.rules.dice import Roll, throw
from tracker.rules.world import Character, Entry, EntryKind, Store, World


class View:
    """The campaign as one character sees it: `now` is on their own clock."""

    __slots__ = ("now", "options", "stores")

    def __init__(self, world: World, who: Character | None = None) -> None:
        self.now = who.own_time(world.elapsed) if who else world.elapsed
        self.options = world.options
        self.stores = world.stores


class RollNeeded(Exception):
    """The GM must type this roll."""

    def __init__(self, roll: Roll) -> None:
        self.roll = roll


class Scene(View):
    """A rule takes a scene and a sheet, and returns the sheet as it is afterwards."""

    __slots__ = (
        "alarms",
        "answers",
        "counter",
        "elapsed",
        "entries",
        "halts",
        "kind",
        "others",
        "recording",
        "seed",
        "typed",
        "untold",
    )

    def __init__(self, world: World, *, recording: bool = True) -> None:
        super().__init__(world)
        self.elapsed = world.elapsed
        self.seed = world.seed
        self.counter = world.counter
        self.recording = recording
        self.entries: list[Entry] = []
        self.kind: EntryKind = "action"
        self.typed: tuple[str, ...] = ()
        """The roles whose dice the GM types."""
        self.answers: list[int] = []
        self.untold: list[tuple[Roll, int]] = []
        self.halts = False
        self.alarms: tuple[str, ...] = ()
        self.others: list[tuple[int, Callable[[Scene, Any], Any]]] = []

    def roll(self, who: Character, roll: Roll) -> int:
        """The total. The roll is told with whatever is said next."""
        if self.answers:
            total = self.answers.pop(0)
        elif who.role in self.typed:
            raise RollNeeded(roll)
        else:
            total, self.counter = throw(roll.dice, self.seed, self.counter)
        if self.recording:
            self.untold.append((roll, total))
        return total

    def check(self, who: Character, roll: Roll) -> bool:
        return roll.passes(self.roll(who, roll))

    def tell(self, who: Character, deed: str, *, routine: bool = False) -> None:
        """Write that `who` does this. Routine entries of a move fold away in the journal."""
        if self.recording:
            rolls = "".join(f" {roll.told(total)}" for roll, total in self.untold)
            self.untold.clear()
            kind = "routine" if routine and self.kind == "change" else self.kind
            text = f"{who.name} {deed}.{rolls}"
            self.entries.append(Entry(self.elapsed, kind, text, who.name, who.id))

    def announce(self, kind: EntryKind, text: str) -> None:
        if self.recording:
            self.entries.append(Entry(self.elapsed, kind, text))

    def alarm(self, who: Character, deed: str) -> None:
        """Tell something that must not be missed. For a PC it halts a move (C5)."""
        kind, self.kind = self.kind, "alarm"
        self.tell(who, deed)
        self.kind = kind
        if who.role == "pc":
            self._halt(f"{who.name} {deed}.")

    def draw(self, store: str, amount: float) -> bool:
        """Take a full share from a counted store, or nothing."""
        held = self.stores[store]
        if held.amount < amount:
            return False
        self.stores = {**self.stores, store: Store(round(held.amount - amount, 6), held.short_at)}
        return True

    def report_shortage(self, store: str) -> None:
        held = self.stores[store]
        if held.short_at is None:
            self.stores = {**self.stores, store: Store(held.amount, self.elapsed)}
            self.announce("alarm", f"The {store} falls short.")
            self._halt(f"The {store} falls short.")

    def also(self, other: int, rule: Callable[["Scene", Any], Any]) -> None:
        """Have a rule that rolls nothing happen to another character, after this one."""
        self.others.append((other, rule))

    def _halt(self, reason: str) -> None:
        if self.halts and self.kind == "change":
            self.alarms += (reason,)
