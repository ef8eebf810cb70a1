"""What an import would add, and all that the GM should know before it does."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from tracker.rules.engine.agenda import apply
from tracker.rules.engine.roster import enlistment
from tracker.rules.model import limits
from tracker.rules.model.commands import Add, Enlist
from tracker.rules.model.world import Character, World
from tracker.rules.text.refusal import Refused


@dataclass
class Intake:
    source: World
    """The clock and options under which the characters stand."""
    characters: list[Character] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """Bad cells and values. The characters that they belong to are left out."""
    needs_system: bool = False

    def add(self, where: str, name: str, system: str, fields: Mapping[str, str]) -> None:
        try:
            self.characters += apply(self.source, Add(name, system, dict(fields))).world.characters
        except Refused as refusal:
            self.faults.append(f"{where}: {refusal}")

    def command(self) -> Enlist:
        return enlistment(replace(self.source, characters=tuple(self.characters)))


def check_count(count: int) -> None:
    if count > limits.CHARACTERS:
        raise Refused(f"It holds more than the limit of {limits.CHARACTERS:,} characters.")
