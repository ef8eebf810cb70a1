"""The rule systems, and the fields and options that they all share."""

import re
from typing import Any

from tracker.rules import limits
from tracker.rules.aif import AIF
from tracker.rules.d6 import D6
from tracker.rules.fields import Choice, Field, Option, Text, Whole, YesNo
from tracker.rules.names import GroupNames, Name
from tracker.rules.refusal import Refused, near_miss, quoted
from tracker.rules.rogue_trader import ROGUE_TRADER
from tracker.rules.system import Action, RuleSystem
from tracker.rules.words import listed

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

TABLE_OPTIONS = (
    Option(
        "dice",
        "Who rolls",
        Choice(("auto", "players", "table")),
        "Automatic dice are fastest; players asks for the PCs' rolls, and table for all.",
        default="auto",
        rule="C4",
    ),
    Option(
        "halts",
        "Halt the clock for trouble",
        YesNo(),
        "A PC's collapse or an empty store needs the table's attention at once.",
        default="yes",
        rule="C5",
    ),
)


def fields_of(system: RuleSystem[Any]) -> tuple[Field, ...]:
    return (NAME, _ROLE, _GROUPS, _DEAD, *system.fields, NOTES)


def all_options() -> tuple[Option, ...]:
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
