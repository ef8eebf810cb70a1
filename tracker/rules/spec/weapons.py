"""Reads lists of weapons as the books print them (W1). Each game reads the parts."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from tracker.rules.model import Texts, WeaponText, limits
from tracker.rules.spec.fields import Field
from tracker.rules.spec.kinds import Pairs, Text, YesNo
from tracker.rules.spec.names import name_key
from tracker.rules.spec.status import Detail
from tracker.rules.text import Refused, quoted, split_list, without_typography

UNARMED = "unarmed"
_CLIP = re.compile(r"(?i)(?:clip|ammo|shots):? ?([1-9][0-9]{0,5})|([1-9][0-9]{0,5}) shots?")
WeaponParts = tuple[dict[str, str], list[str]]
"""The text of each value that a weapon's parts give, such as `damage`, and the other parts."""


class Weapon(Struct, frozen=True, kw_only=True):
    """A weapon as its owner would use it now. Each game adds what its own rules need."""

    name: str
    damage: str
    details: tuple[str, ...] = ()
    reminders: tuple[str, ...] = ()
    """The parts that the rules do not apply, and that are left to the GM."""
    about_strength: str = ""
    """A sentence on whether its owner's Strength is in its damage, where that could be in doubt."""
    zones: int = 0
    """If one attack strikes all its targets, how many zones they can be in."""
    choices: Mapping[str, tuple[str, ...]] = {}
    """The values that some of an attack's arguments can have. With none, it does not apply."""
    usual: Mapping[str, str] = {}
    """What a form starts with for those arguments, if that is not their default."""
    modes: tuple[Texts, ...] = ((),)
    """The arguments with which Winded may use it when it plays a fighter, the fastest first."""
    report: Mapping[str, object] = {}
    """The game's own keys in `show --json`."""

    def applicable(self, arguments: Mapping[str, str]) -> dict[str, str]:
        """Return these arguments without those that mean nothing for it, like a flamer's range."""
        return {name: text for name, text in arguments.items() if self.choices.get(name) != ()}

    def can_spread(self, arguments: Mapping[str, str]) -> bool:
        """Return whether an attack like this is a burst, which can be spread (H5)."""
        return False

    def takes_several(self, arguments: Mapping[str, str]) -> bool:
        """Return whether one attacker can have several targets in an attack like this."""
        return self.zones > 0

    @property
    def clip(self) -> int | None:
        """How many shots it holds, if its parts say so."""
        found = map(_CLIP.fullmatch, self.reminders)
        return next((int(each[1] or each[2]) for each in found if each), None)

    def rolled_as(self, arguments: Mapping[str, str]) -> tuple[str, tuple[str, ...]]:
        """Return the trait of an attack with these arguments, and its kinds, such as `melee`."""
        return "", ()

    def columns(self, owner: Any) -> tuple[Detail, ...]:
        """Return each heading of the game's printed table of weapons, with this one's entry."""
        return ("Damage", self.damage), ("Notes", ", ".join((*self.details, *self.reminders)))

    @property
    def summary(self) -> str:
        return " · ".join((self.damage, *self.details, *self.reminders))


class Weapons(Pairs):
    """A list of weapons, such as `carbine (5D), knife (STR+1D)`."""

    headings = ("Weapon", "Damage and details, as the book prints them")

    def __init__(self, read_parts: Callable[[str], WeaponParts], example: WeaponText) -> None:
        self._read_parts, self.example = read_parts, example

    def read(self, text: str) -> tuple[WeaponText, ...]:
        items = split_list(Text(limits.LINE_LENGTH, paragraphs=True).read(text).rstrip("."))
        if len(items) > limits.WEAPONS:
            raise Refused(f"A character has at most {limits.WEAPONS} weapons.")
        weapons: dict[str, WeaponText] = {}
        for name, parts in map(self.read_one, items):
            if name_key(name) in weapons:
                raise Refused(f"{quoted(name)} is given twice. Give each its own name.")
            weapons[name_key(name)] = name, parts
        return tuple(weapons.values())

    def read_one(self, item: str) -> WeaponText:
        name, parts = name_and_parts(item)
        if not name:
            raise Refused(f"{quoted(item)} has no name before its brackets.")
        found, _ = self._read_parts(Text(limits.PART_LENGTH).read(parts))
        if "damage" not in found:
            example = self.example[1] if parts else self.write_pair(*self.example)
            fault = "has no damage that can be read"
            if "damage" in self._read_parts(", ".join(parts.split()))[0]:
                fault = "needs its damage set apart from its other details"
            raise Refused(f"{quoted(name)} {fault}. Write it like {example}.")
        return Text().read(name), parts

    def write_pair(self, name: str, value: object) -> str:
        return f"{name} ({value})" if value else name


def name_and_parts(item: str) -> WeaponText:
    """Split `Frag (2d10; Blast (3))` into the name and what is in its last pair of brackets."""
    depth = 0
    for place in reversed(range(len(item))) if item.endswith(")") else ():
        depth += (item[place] == ")") - (item[place] == "(")
        if not depth:
            return item[:place].strip(), item[place + 1 : -1].strip()
    return item, ""


def match_parts(text: str, forms: Sequence[str]) -> WeaponParts:
    """Return the named groups that a weapon's parts match, and the parts that are left over.

    The forms are regular expressions, matched in lower case. A part that repeats a value is left
    over too.
    """
    found: dict[str, str] = {}
    others = []
    for part in split_list(text):
        plain = without_typography(part).casefold()
        match = next(filter(None, (re.fullmatch(form, plain) for form in forms)), None)
        values = {name: it for name, it in match.groupdict().items() if it} if match else {}
        if values and found.keys().isdisjoint(values):
            found |= values
        else:
            others.append(part)
    return found, others


def weapons_field(read_parts: Callable[[str], WeaponParts], example: WeaponText) -> Field:
    return Field(
        "weapons",
        "Weapons",
        Weapons(read_parts, example),
        "Type each weapon in a row, or paste the book's whole list into an empty one.",
        ("weapon",),
        "Attacks",
    )


REACTS = Field(
    "reacts",
    "Reacts to attacks",
    YesNo(),
    "Clear this for someone who never dodges, parries or ducks.",
    section="Attacks",
)
