"""The rule systems, and the fields and options that they all share."""

import re
from typing import Any, Literal

from tracker.rules.model import limits
from tracker.rules.spec.fields import Field, Option
from tracker.rules.spec.kinds import Choice, Text, Whole, YesNo
from tracker.rules.spec.names import GroupNames, Name
from tracker.rules.spec.system import Action, RuleSystem
from tracker.rules.systems.aif import AIF
from tracker.rules.systems.d6 import D6
from tracker.rules.systems.rogue_trader import ROGUE_TRADER
from tracker.rules.text.refusal import Refused, near_miss, quoted
from tracker.rules.text.words import listed

_ALL: tuple[RuleSystem[Any], ...] = (D6, ROGUE_TRADER, AIF)
SYSTEMS = {system.key: system for system in _ALL}

NAME = Field("name", "Name", Name(), aliases=("character", "character-name"))
NOTES = Field("notes", "Notes", Text(limits.NOTES_LENGTH, paragraphs=True), aliases=("note",))
COUNT = Field("count", "How many", Whole(1, limits.CHARACTERS), "Copies are numbered.")
_ROLE = Field(
    "role",
    "Role",
    Choice(("pc", "npc"), {"player": "pc"}),
    "PCs are the party. The clock halts for them, and the player screen shows them.",
)
_GROUPS = Field("groups", "Groups", GroupNames(), "Names, with commas between.", ("group",))
_DEAD = Field("dead", "Dead", YesNo(), "The GM has the last word on death.")

WHO_ROLLS = Option[Literal["auto", "players", "table"]](
    "dice",
    "Who rolls",
    Choice(("auto", "players", "table")),
    "Automatic dice are fastest; players asks for the PCs' rolls, and table for all.",
    default="auto",
    rule="C4",
)
HALTS = Option[bool](
    "halts",
    "Halt the clock for trouble",
    YesNo(),
    "A PC's collapse or an empty store needs the table's attention at once.",
    default="yes",
    rule="C5",
)
TABLE_OPTIONS: tuple[Option[Any], ...] = (WHO_ROLLS, HALTS)


def fields_of(system: RuleSystem[Any]) -> tuple[Field, ...]:
    return (NAME, _ROLE, _GROUPS, _DEAD, *system.fields, NOTES)


def all_options() -> tuple[Option[Any], ...]:
    return (*TABLE_OPTIONS, *(option for system in SYSTEMS.values() for option in system.options))


def all_actions() -> dict[str, list[Action[Any]]]:
    """Each verb, with every system's action for it."""
    by_verb: dict[str, list[Action[Any]]] = {}
    for system in SYSTEMS.values():
        for action in system.actions:
            by_verb.setdefault(action.verb, []).append(action)
    return by_verb


def store_names() -> tuple[str, ...]:
    return tuple(name for each in SYSTEMS.values() if each.stores for name in each.stores.names)


def find_system(name: str) -> RuleSystem[Any]:
    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", text.casefold())

    for system in SYSTEMS.values():
        if letters(name) in map(letters, (system.key, system.label, *system.aliases)):
            return system
    known = listed(list(SYSTEMS), "or")
    raise Refused(f"{quoted(name)} is not a rule system. Use {known}.{near_miss(name, SYSTEMS)}")
