"""Names of characters and groups: what may be one, and whom a WHO means."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

from tracker.rules.model import limits
from tracker.rules.model.character import Character
from tracker.rules.model.commands import Ids
from tracker.rules.spec.kinds import Kind, Text
from tracker.rules.text.refusal import Refused, near_miss, quoted
from tracker.rules.text.words import listed, shortened, without_control_characters

EVERYONE = ("party", "all")
SIDES = ("allies", "foes")
"""They give way to any name or group that answers to the same word (F1)."""
_MOST_COMMAS_IN_A_NAME = 8
_UNSEEN = ("Cf", "Mn", "Zs")


_BLANKS = ",\u115f\u1160\u2800\u3164\uffa0"


@lru_cache(maxsize=4 * limits.CHARACTERS)
def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


@lru_cache(maxsize=2 * limits.CHARACTERS)
def _bare(name: str) -> str:
    """Without what a GM cannot see, or cannot type without its being taken for quoting."""
    return re.sub('["“”]', "", without_control_characters(name_key(name)))


class Name(Text):
    def read(self, text: str) -> str:
        name = super().read(text)
        if all(each in _BLANKS or unicodedata.category(each) in _UNSEEN for each in name):
            raise Refused("It cannot be empty.")
        if name_key(name) in EVERYONE:
            raise Refused(f"{quoted(name)} already means several characters. Choose another.")
        return name


class GroupNames(Kind):
    def read(self, text: str) -> tuple[str, ...]:
        names = [Name().read(part) for part in text.split(",") if part.strip()]
        return tuple({name_key(name): name for name in names}.values())

    def write(self, value: tuple[str, ...]) -> str:
        return ", ".join(value)


def side_of(character: Character) -> str:
    return SIDES[character.role == "foe"]


def allies(roster: Iterable[Character]) -> Ids:
    return tuple(
        character.id
        for character in roster
        if character.role != "foe" and not character.is_set_aside
    )


def group_names(roster: Iterable[Character]) -> list[str]:
    return sorted(
        {name_key(name): name for character in roster for name in character.groups}.values()
    )


def numbered(name: str, taken: Container[str]) -> str:
    """The name itself if it is free, and else with the next free number. `taken` is folded."""
    if name_key(name) not in taken:
        return name
    ending = re.fullmatch(r"(.+) ([0-9]{1,6})", name)
    stem, number = (ending[1], int(ending[2]) + 1) if ending else (name, 2)
    stem = stem[: limits.NAME_LENGTH - 8].rstrip()
    folded_stem = name_key(stem)
    while f"{folded_stem} {number}" in taken:
        number += 1
    return f"{stem} {number}"


def without_number(name: str) -> str:
    return re.sub(r" [0-9]{1,6}$", "", name)


def short_name(name: str, most: int) -> str:
    """A copy keeps its number."""
    stem = without_number(name)
    return shortened(stem, most - len(name) + len(stem)) + name[len(stem) :]


def number_of(name: str) -> int:
    """Which copy it is. One with no number is the first."""
    return int(name.removeprefix(without_number(name)) or 1)


def copy_names(name: str, count: int | None, taken: Iterable[str] = ()) -> list[str]:
    """Numbered on from the highest that is taken. With no count, a free name gets no number."""
    stem = name_key(name)
    same = (each for each in map(name_key, taken) if stem in (each, without_number(each)))
    last = max((1 if each == stem else number_of(each) for each in same), default=0)
    if count is None and not last:
        return [name]
    return [f"{name} {last + place + 1}" for place in range(count or 1)]


def find(roster: Sequence[Character], who: str, *, with_aside: bool = False) -> Ids:
    """The ids that a WHO means, in roster order. Those set aside answer to their own name only."""
    if name_key(who) == "all" and (
        ids := [it.id for it in roster if with_aside or not it.is_set_aside]
    ):
        return tuple(ids)
    meanings: dict[str, tuple[str, list[int]]] = {name: (name, []) for name in EVERYONE}
    for each in roster:
        for group in (*each.groups, "all", *(("party",) if each.role == "pc" else ())):
            members = meanings.setdefault(name_key(group), (group, []))[1]
            if with_aside or not each.is_set_aside:
                members.append(each.id)
    meanings |= {name_key(each.name): (each.name, [each.id]) for each in roster}

    found: set[int] = set()
    parts = who.split(",")
    while parts:
        # A name may hold commas itself, so the longest whole name comes first.
        lengths = range(min(len(parts), _MOST_COMMAS_IN_A_NAME), 1, -1)
        length = next((n for n in lengths if name_key(",".join(parts[:n])) in meanings), 1)
        if name := ",".join(parts[:length]).strip():
            found.update(_meaning(meanings, name, roster, with_aside))
        parts = parts[length:]
    if not found:
        raise Refused(f"Nobody is in {quoted(who)}.")
    return tuple(each.id for each in roster if each.id in found)


def _meaning(
    meanings: dict[str, tuple[str, list[int]]],
    name: str,
    roster: Sequence[Character],
    with_aside: bool,
) -> list[int]:
    wanted = name_key(name)
    if wanted in meanings:
        return meanings[wanted][1]
    starting = [each for key, each in meanings.items() if key.startswith(wanted)]
    starting = [each for each in starting if each[0] not in EVERYONE] or [
        each for key, each in meanings.items() if _bare(key) == _bare(wanted)
    ]
    if wanted in SIDES and len(starting) != 1:
        in_reach = (character for character in roster if with_aside or not character.is_set_aside)
        return [character.id for character in in_reach if side_of(character) == wanted]
    if len(starting) == 1:
        return starting[0][1]
    if starting:
        could_be = listed([each for each, _ in starting], "or", most=5)
        spaced = next((each for each, _ in starting if " " in each), None)
        hint = f" Put a name with spaces in quotes: {quoted(spaced)}." if spaced else ""
        raise Refused(f"{quoted(name)} could be {could_be}.{hint}")
    later = [character for character in roster if wanted in name_key(character.name).split()[1:]]
    if later and not wanted.isdecimal():
        if len(later) == 1:
            return [later[0].id]
        raise Refused(
            f"{quoted(name)} could be {listed([character.name for character in later], 'or', 5)}."
        )
    known = (each for each, _ in meanings.values())
    raise Refused(f"Nobody is called {quoted(name)}.{near_miss(name, known)}")
