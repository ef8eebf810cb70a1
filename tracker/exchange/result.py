"""What an import would add or bring up to date, and all that the GM should know before it does."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from tracker.exchange.imported_sheet import ImportedSheet, Use
from tracker.progress import ignore_progress
from tracker.rules.engine.agenda import apply
from tracker.rules.engine.roster import draft_sheet, free_names, import_order
from tracker.rules.model import limits
from tracker.rules.model.commands import Add, Edit, ImportCharacters, Order, Plan
from tracker.rules.model.progress import Progress
from tracker.rules.model.world import Character, World
from tracker.rules.spec.fields import Field
from tracker.rules.spec.names import copy_names, name_key
from tracker.rules.systems import NAME, NOTES, ROLE, SYSTEMS, lasting_fields
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import counted, listed, shortened


@dataclass
class Arrival:
    character: Character
    reading: ImportedSheet
    wanted: bool = True

    def correct(self, fields: Mapping[str, str]) -> None:
        self.character = draft_sheet(self.character, fields, strict=True)
        self.reading.fields |= {name: text for name, text in fields.items() if name != NAME.name}

    def copies(self) -> list[Character]:
        count = self.reading.count
        names = copy_names(self.character.name, count if count > 1 else None)
        return [replace(self.character, name=NAME.read(name)) for name in names]


class Update(NamedTuple):
    character: Character
    after: Character

    @property
    def changes(self) -> list[tuple[Field, str, str]]:
        texts = (
            (each, each.text_of(self.character), each.text_of(self.after))
            for each in lasting_fields(SYSTEMS[self.character.system])
        )
        return [each for each in texts if each[1] != each[2]]

    def __str__(self) -> str:
        def short(text: str) -> str:
            return shortened(text, 40) or "none"

        told = [
            "new notes" if field is NOTES else f"{field.label} {short(was)} → {short(now)}"
            for field, was, now in self.changes
        ]
        return f"{self.character.name}: {', '.join(told) or 'nothing differs'}."


class ImportPlan(NamedTuple):
    """An import, as it would fall on one world."""

    updates: list[Update]
    newcomers: ImportCharacters
    renamed: list[str]

    @property
    def label(self) -> str:
        counts = (("update", len(self.updates)), ("import", len(self.newcomers.sheets)))
        return ", ".join(f"{deed} {counted(count, 'character')}" for deed, count in counts if count)

    @property
    def plan(self) -> Plan:
        orders: list[Order] = [
            Edit((each.character.id,), {field.name: now for field, _, now in changes})
            for each in self.updates
            if (changes := each.changes)
        ]
        return Plan((*orders, *([self.newcomers] if self.newcomers.sheets else [])))


@dataclass
class Intake:
    source: World
    """The clock and options under which the characters stand."""
    progress: Progress = ignore_progress
    arrivals: list[Arrival] = field(default_factory=list)
    whole: ImportedSheet = field(default_factory=lambda: ImportedSheet(""))
    """Holds the remarks that are about no one character."""
    faults: list[str] = field(default_factory=list)
    """Bad cells and values. The characters that they belong to are left out."""
    needs_system: bool = False
    has_spare_columns: bool = False
    encoding: str = ""
    """The one that was taken, where the file does not settle it."""

    @property
    def characters(self) -> list[Character]:
        return [character for each in self.arrivals if each.wanted for character in each.copies()]

    @property
    def assumed(self) -> list[str]:
        return self._remarks("assumed")

    @property
    def unused(self) -> list[str]:
        return self._remarks("unused")

    def add(self, where: str, reading: ImportedSheet) -> None:
        role = {ROLE.name: reading.role} if reading.role else {}
        try:
            order = Add(reading.name, reading.system, role | reading.fields)
            (character,) = apply(self.source, order, unattended=True).world.characters
        except Refused as refusal:
            self.faults.append(f"{where}: {refusal}")
        else:
            self.arrivals.append(Arrival(character, reading))

    def landing(self, world: World, *, update: bool = False) -> ImportPlan:
        check_count(sum(each.reading.count for each in self.arrivals if each.wanted))
        present = {
            (name_key(character.name), character.system): character
            for character in world.characters
            if update
        }
        updates, newcomers = [], []
        for arrival in filter(attrgetter("wanted"), self.arrivals):
            lasting = {each.name for each in lasting_fields(SYSTEMS[arrival.character.system])}
            given = {name: text for name, text in arrival.reading.fields.items() if name in lasting}
            for character in arrival.copies():
                if known := present.pop((name_key(character.name), character.system), None):
                    updates.append(Update(known, draft_sheet(known, given)))
                else:
                    newcomers.append(character)
        names = free_names(world.characters, newcomers)
        renamed = [
            f"The name {character.name} is taken, so this one is {name}."
            for character, name in zip(newcomers, names, strict=True)
            if character.name != name
        ]
        return ImportPlan(
            updates, import_order(replace(self.source, characters=tuple(newcomers))), renamed
        )

    def _remarks(self, use: Use) -> list[str]:
        """What holds for several is said once."""
        names: dict[str, dict[str, None]] = {}
        for arrival in self.arrivals:
            for remark in arrival.reading.remarks:
                if remark.use == use:
                    names.setdefault(remark.text, {})[arrival.character.name] = None
        return [
            *(each.text for each in self.whole.remarks if each.use == use),
            *(f"{listed(list(each), most=4)}: {text}" for text, each in names.items()),
        ]


def check_count(count: int) -> None:
    if count > limits.CHARACTERS:
        raise Refused(f"It holds more than the limit of {limits.CHARACTERS:,} characters.")
