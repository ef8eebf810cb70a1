"""What a condition's name means: the system's own, the campaign's, or one of the books'."""

import re
from collections.abc import Mapping

from tracker.rules.model import Character, Parts
from tracker.rules.spec import Argument, Definition, Text, book_for, find_definition, is_yes
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import Refused, keyword, quoted


class ConditionName(Text):
    def read(self, text: str) -> str:
        if not (name := super().read(text)) or re.search('[;="]|,(?![^(]*\\))', name):
            raise Refused(f'{quoted(text)} must be a name, without , ; = or ".')
        return name


CONDITION = Argument("condition", "Condition", ConditionName())


def known_for(definitions: Mapping[str, Parts], character: Character) -> dict[str, Definition]:
    """By keyword."""
    known = (
        *filter(_can_be_given, book_for(character).values()),
        *(Definition(name, parts, "campaign") for name, parts in definitions.items()),
        *(Definition(each.name, {}, "system") for each in SYSTEMS[character.system].conditions),
    )
    return {keyword(each.name): each for each in known}


def look_up(definitions: Mapping[str, Parts], character: Character, name: str) -> Definition | None:
    if condition := SYSTEMS[character.system].condition(name):
        return Definition(condition.name, {}, "system")
    definition = find_definition(definitions, character, name)
    return definition if definition and _can_be_given(definition) else None


def _can_be_given(definition: Definition) -> bool:
    """Of the abilities that come with Winded, only a switch is also a condition."""
    return not definition.is_ability or is_yes(definition.parts, "switch")


def curable(character: Character) -> list[str]:
    """Return the name of each condition that `cure` would end."""
    return list(dict.fromkeys(each.name for each in character.effects))
