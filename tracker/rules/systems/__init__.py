"""Holds the rule systems, and the fields and options that they all share."""

import re
from collections.abc import Container, Iterable, Mapping
from typing import Any, Literal

from tracker.rules.model import Character, World, limits
from tracker.rules.spec import (
    COUNTERS,
    AbilityNames,
    CalendarKind,
    Choice,
    Field,
    GroupNames,
    Name,
    Option,
    RuleSystem,
    SquadName,
    Text,
    Whole,
    YesNo,
    house_rules,
)
from tracker.rules.systems.aif import AIF
from tracker.rules.systems.d6 import D6
from tracker.rules.systems.rogue_trader import ROGUE_TRADER
from tracker.rules.text import Refused, did_you_mean, join_words, quoted

_ALL: tuple[RuleSystem[Any], ...] = (D6, ROGUE_TRADER, AIF)
SYSTEMS = {system.key: system for system in _ALL}

NAME = Field("name", "Name", Name(), aliases=("character", "character-name"))
NOTES = Field("notes", "Notes", Text(limits.NOTES_LENGTH, paragraphs=True), aliases=("note",))
ABOUT = Field(
    "about", "About", Text(limits.NAME_LENGTH), "A few words to go under the name, like Smuggler."
)
ABILITIES = Field(
    "abilities",
    "Abilities",
    AbilityNames(),
    "Their talents, traits and powers, like Resistance (Heat), Pure Faith.",
)
COUNT = Field("count", "How many", Whole(1, limits.CHARACTERS), "Copies are numbered.")
ROLES = {"pc": "PC", "npc": "NPC", "foe": "Foe"}
ROLES_IN_FULL = {"pc": "Player character", "npc": "NPC ally", "foe": "Foe"}
ROLE = Field(
    "role",
    "Role",
    Choice(ROLES, {"player": "pc", "ally": "npc", "enemy": "foe"}),
    "PCs are the players' own, and NPCs are their allies. Players never see a foe's numbers.",
)
GROUPS = Field(
    "groups",
    "Groups",
    GroupNames(),
    "Type the names of their groups, with commas between.",
    ("group",),
)
SQUAD = Field("squad", "Squad", SquadName(), "A squad shares one row and one turn.")
HIDDEN = Field(
    "hidden", "Hidden from the players", YesNo(), "They are no longer hidden once they attack."
)
_DEAD = Field("dead", "Dead", YesNo(), "Clear this to bring them back to life.")

_GAMES = Choice({"any": "A mix", **{key: system.label for key, system in SYSTEMS.items()}})
_OPTIONS = house_rules("table", {"game": _GAMES, "halts": YesNo(), "calendar": CalendarKind()})
TABLE_OPTIONS = tuple(_OPTIONS.values())
GAME: Option[str] = _OPTIONS["game"]
WHO_ROLLS: Option[Literal["auto", "players", "table"]] = _OPTIONS["dice"]
HALTS: Option[bool] = _OPTIONS["halts"]
INITIATIVE: Option[Literal["squads", "each", "sides"]] = _OPTIONS["initiative"]
INITIATIVE_ROLLS: Option[Literal["once", "every-round"]] = _OPTIONS["initiative-rolls"]
CALENDAR: Option[str] = _OPTIONS["calendar"]


def player_rolls_for(setting: str, held_ids: Container[int], character: Character) -> bool:
    """Return whether a player rolls for the character, given the value of `WHO_ROLLS`.

    Whatever the setting, they roll for an ally in sight whom their phone holds (C4).
    """
    if character.id in held_ids and character.role != "foe" and not character.hidden:
        return True
    return setting != "auto" and character.role == "pc"


def rolls_are_typed(
    options: Mapping[str, str], character: Character, held_ids: Container[int] = ()
) -> bool:
    """Return whether the GM is asked for the character's own tests."""
    setting = options[WHO_ROLLS.name]
    return setting == "table" or player_rolls_for(setting, held_ids, character)


def fields_of(system: RuleSystem[Any]) -> tuple[Field, ...]:
    """Return the fields that every character has, together with this system's own."""
    first = NAME, ROLE, ABOUT, GROUPS, _DEAD, SQUAD, HIDDEN
    return (*first, *system.fields, ABILITIES, COUNTERS, NOTES)


def permanent_fields(system: RuleSystem[Any]) -> list[Field]:
    """Return the fields that describe a character, without their name and current harm."""
    return [it for it in fields_of(system) if it not in (NAME, _DEAD) and not it.is_harm]


def non_default_texts(character: Character, fields: Iterable[Field]) -> dict[str, str]:
    """Return the text of each given field that differs from a blank sheet, by field name."""
    blank = SYSTEMS[character.system].blank()
    texts = ((field, field.text_of(character)) for field in fields)
    return {field.name: text for field, text in texts if text != field.text_of(blank)}


def all_options() -> tuple[Option[Any], ...]:
    return (*TABLE_OPTIONS, *(option for system in SYSTEMS.values() for option in system.options))


def systems_in_use(world: World) -> list[RuleSystem[Any]]:
    """Return the systems of the campaign's chosen game and of its characters.

    If there is no chosen game and no character, return every system.
    """
    keys = {world.options[GAME.name], *(character.system for character in world.characters)}
    return [each for key, each in SYSTEMS.items() if key in keys] or list(SYSTEMS.values())


def has_stores(world: World) -> bool:
    """Return whether any of the campaign's games has rules for food and water."""
    return any(each.stores for each in systems_in_use(world))


def store_names() -> tuple[str, ...]:
    """Return the names of the supplies, such as food and water, that any system counts."""
    return tuple(name for each in SYSTEMS.values() if each.stores for name in each.stores.names)


def climate_names() -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for each in SYSTEMS.values() for name in each.climates))


def find_system(name: str) -> RuleSystem[Any]:
    """Return the system with this key, label or alias, ignoring case and punctuation."""

    def normalize(text: str) -> str:
        return re.sub(r"[\W_]", "", text.casefold())

    for system in SYSTEMS.values():
        if normalize(name) in map(normalize, (system.key, system.label, *system.aliases)):
            return system
    known = join_words(list(SYSTEMS), "or")
    raise Refused(f"{quoted(name)} is not a rule system. Use {known}.{did_you_mean(name, SYSTEMS)}")
