"""What a condition's name means: the system's own, the campaign's, or one of the books'."""

import pkgutil
import re
from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple

from tracker.rules.engine.arguments import objection_to
from tracker.rules.model.effects import Parts
from tracker.rules.model.world import Character
from tracker.rules.spec.fields import Argument
from tracker.rules.spec.kinds import Choice, Kind, Text
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Refused, quoted
from tracker.rules.text.splitting import Words, split
from tracker.rules.text.words import keyword


class ConditionName(Text):
    def read(self, text: str) -> str:
        if not (name := super().read(text)) or re.search('[,;="]', name):
            raise Refused(f'{quoted(text)} must be a name, without , ; = or ".')
        return name


CONDITION = Argument("condition", "Condition", ConditionName())


class Definition(NamedTuple):
    name: str
    parts: Parts
    source: Literal["system", "campaign", "book", "line"]


class _BookEntry(NamedTuple):
    systems: list[str]
    fields: dict[str, str]
    definition: Definition

    def is_for(self, character: Character) -> bool:
        return ("all" in self.systems or character.system in self.systems) and all(
            getattr(character, name, None) == value for name, value in self.fields.items()
        )


@cache
def _book() -> list[_BookEntry]:
    entries, heading = [], Words([], {})
    for line in (pkgutil.get_data("resources", "conditions.txt") or b"").decode().splitlines():
        if line.startswith("["):
            heading = split(line.strip("[]").replace(",", ""))
        elif line.startswith("define "):
            words = split(line)
            definition = Definition(words.plain[1], words.named, "book")
            entries.append(_BookEntry(heading.plain, heading.named, definition))
    return entries


def own_names(system: str) -> Kind:
    action = SYSTEMS[system].own_action("afflict")
    return action.arguments[0].kind if action else Choice(())


def built_in(system: str, name: str) -> str | None:
    """The system's own spelling, if the condition is one of its own."""
    kind = own_names(system)
    return kind.spelling_of(name) if isinstance(kind, Choice) else None


def known_for(definitions: Mapping[str, Parts], character: Character) -> dict[str, Definition]:
    """By keyword."""
    known = (
        *(entry.definition for entry in _book() if entry.is_for(character)),
        *(Definition(name, parts, "campaign") for name, parts in definitions.items()),
        *(Definition(name, {}, "system") for name in own_names(character.system).choices),
    )
    return {keyword(each.name): each for each in known}


def look_up(definitions: Mapping[str, Parts], character: Character, name: str) -> Definition | None:
    if own := built_in(character.system, name):
        return Definition(own, {}, "system")
    if defined := defined_as(definitions, name):
        return Definition(defined, definitions[defined], "campaign")
    fitting = (entry.definition for entry in _book() if entry.is_for(character))
    return next((each for each in fitting if each.name == keyword(name)), None)


def defined_as(definitions: Mapping[str, Parts], name: str) -> str | None:
    if name in definitions:
        return name
    wanted = keyword(name)
    return next((each for each in definitions if keyword(each) == wanted), None)


def why_not_cured(character: Character, own_name: str) -> str | None:
    """Of one of the system's own conditions."""
    if (action := SYSTEMS[character.system].own_action("cure")) is None:
        return f"cannot be cured of {own_name}"
    return objection_to(action, {CONDITION.name: own_name}, character)


def curable(character: Character) -> list[str]:
    """The name of each condition that `cure` would end."""
    own = (
        name for name in own_names(character.system).choices if not why_not_cured(character, name)
    )
    return list(dict.fromkeys((*own, *(each.name for each in character.effects))))
