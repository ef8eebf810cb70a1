"""What an import would add or bring up to date, and all that the GM should know before it does."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from tracker.exchange.reading import Reading, Use
from tracker.progress import unwatched
from tracker.rules.engine.agenda import apply
from tracker.rules.engine.roster import drafted, enlistment, free_names
from tracker.rules.engine.transaction import Progress
from tracker.rules.model import limits
from tracker.rules.model.commands import Add, Edit, Enlist, Order, Plan
from tracker.rules.model.world import Character, World
from tracker.rules.spec.fields import Field
from tracker.rules.spec.names import copy_names, folded
from tracker.rules.systems import NAME, NOTES, ROLE, SYSTEMS, lasting_fields
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import counted, listed, shortened


@dataclass
class Arrival:
    who: Character
    reading: Reading
    wanted: bool = True

    def correct(self, fields: Mapping[str, str]) -> None:
        self.who = drafted(self.who, fields, strict=True)
        self.reading.fields |= {name: text for name, text in fields.items() if name != NAME.name}

    def copies(self) -> list[Character]:
        count = self.reading.count
        names = copy_names(self.who.name, count if count > 1 else None)
        return [replace(self.who, name=NAME.read(name)) for name in names]


class Update(NamedTuple):
    who: Character
    after: Character

    @property
    def changes(self) -> list[tuple[Field, str, str]]:
        texts = (
            (each, each.text_of(self.who), each.text_of(self.after))
            for each in lasting_fields(SYSTEMS[self.who.system])
        )
        return [each for each in texts if each[1] != each[2]]

    def __str__(self) -> str:
        def short(text: str) -> str:
            return shortened(text, 40) or "none"

        told = [
            "new notes" if field is NOTES else f"{field.label} {short(was)} → {short(now)}"
            for field, was, now in self.changes
        ]
        return f"{self.who.name}: {', '.join(told) or 'nothing differs'}."


class Landing(NamedTuple):
    """An import, as it would fall on one world."""

    updates: list[Update]
    newcomers: Enlist
    renamed: list[str]

    @property
    def label(self) -> str:
        counts = (("update", len(self.updates)), ("import", len(self.newcomers.sheets)))
        return ", ".join(f"{deed} {counted(count, 'character')}" for deed, count in counts if count)

    @property
    def plan(self) -> Plan:
        orders: list[Order] = [
            Edit((each.who.id,), {field.name: now for field, _, now in changes})
            for each in self.updates
            if (changes := each.changes)
        ]
        return Plan((*orders, *([self.newcomers] if self.newcomers.sheets else [])))


@dataclass
class Intake:
    source: World
    """The clock and options under which the characters stand."""
    progress: Progress = unwatched
    arrivals: list[Arrival] = field(default_factory=list)
    whole: Reading = field(default_factory=lambda: Reading(""))
    """Holds the remarks that are about no one character."""
    faults: list[str] = field(default_factory=list)
    """Bad cells and values. The characters that they belong to are left out."""
    needs_system: bool = False
    has_spare_columns: bool = False
    encoding: str = ""
    """The one that was taken, where the file does not settle it."""

    @property
    def characters(self) -> list[Character]:
        return [who for each in self.arrivals if each.wanted for who in each.copies()]

    @property
    def assumed(self) -> list[str]:
        return self._remarks("assumed")

    @property
    def unused(self) -> list[str]:
        return self._remarks("unused")

    def add(self, where: str, reading: Reading) -> None:
        role = {ROLE.name: reading.role} if reading.role else {}
        try:
            order = Add(reading.name, reading.system, role | reading.fields)
            (who,) = apply(self.source, order, unattended=True).world.characters
        except Refused as refusal:
            self.faults.append(f"{where}: {refusal}")
        else:
            self.arrivals.append(Arrival(who, reading))

    def landing(self, world: World, *, update: bool = False) -> Landing:
        check_count(sum(each.reading.count for each in self.arrivals if each.wanted))
        present = {(folded(who.name), who.system): who for who in world.characters if update}
        updates, newcomers = [], []
        for arrival in filter(attrgetter("wanted"), self.arrivals):
            lasting = {each.name for each in lasting_fields(SYSTEMS[arrival.who.system])}
            given = {name: text for name, text in arrival.reading.fields.items() if name in lasting}
            for who in arrival.copies():
                if known := present.pop((folded(who.name), who.system), None):
                    updates.append(Update(known, drafted(known, given)))
                else:
                    newcomers.append(who)
        names = free_names(world.characters, newcomers)
        renamed = [
            f"The name {who.name} is taken, so this one is {name}."
            for who, name in zip(newcomers, names, strict=True)
            if who.name != name
        ]
        return Landing(
            updates, enlistment(replace(self.source, characters=tuple(newcomers))), renamed
        )

    def _remarks(self, use: Use) -> list[str]:
        """What holds for several is said once."""
        names: dict[str, dict[str, None]] = {}
        for arrival in self.arrivals:
            for remark in arrival.reading.remarks:
                if remark.use == use:
                    names.setdefault(remark.text, {})[arrival.who.name] = None
        return [
            *(each.text for each in self.whole.remarks if each.use == use),
            *(f"{listed(list(each), most=4)}: {text}" for text, each in names.items()),
        ]


def check_count(count: int) -> None:
    if count > limits.CHARACTERS:
        raise Refused(f"It holds more than the limit of {limits.CHARACTERS:,} characters.")
