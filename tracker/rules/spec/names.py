"""Validates the names of characters and groups, and finds characters by name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from tracker.rules.model import Character, Ids, limits
from tracker.rules.spec.kinds import Kind, Text
from tracker.rules.text import (
    Refused,
    did_you_mean,
    join_words,
    plural,
    quoted,
    shortened,
    without_control_characters,
)

EVERYONE = ("party", "all")
SIDES = ("allies", "foes")
"""The words for the two sides. A character or group that matches the same word wins (F1)."""
_MOST_COMMAS_IN_A_NAME = 8
_INVISIBLE_CATEGORIES = ("Cf", "Mn", "Zs")
_BLANKS = ",\u115f\u1160\u2800\u3164\uffa0"


@lru_cache(maxsize=4 * limits.CHARACTERS)
def name_key(name: str) -> str:
    """Return the form in which names are compared, which ignores case and extra spaces."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _typable_key(name: str) -> str:
    """Return a name's key without invisible characters or quotes, which are hard to type."""
    return re.sub('["“”]', "", without_control_characters(name_key(name)))


class Name(Text):
    def read(self, text: str) -> str:
        name = super().read(text)
        if all(
            each in _BLANKS or unicodedata.category(each) in _INVISIBLE_CATEGORIES for each in name
        ):
            raise Refused("It cannot be empty.")
        if name_key(name) in EVERYONE:
            raise Refused(f"{quoted(name)} already means several characters. Choose another.")
        return name


class SquadName(Name):
    def read(self, text: str) -> str:
        return super().read(text) if text.strip() else ""


class GroupNames(Kind):
    def read(self, text: str) -> tuple[str, ...]:
        names = [Name().read(part) for part in text.split(",") if part.strip()]
        return tuple({name_key(name): name for name in names}.values())

    def write(self, value: tuple[str, ...]) -> str:
        return ", ".join(value)


def side_of(character: Character) -> str:
    return SIDES[character.role == "foe"]


def allies(roster: Iterable[Character]) -> Ids:
    return tuple(each.id for each in roster if each.role != "foe" and not each.is_set_aside)


def group_names(roster: Iterable[Character]) -> list[str]:
    return sorted({name_key(name): name for each in roster for name in each.groups}.values())


def members_by_encounter(roster: Iterable[Character]) -> dict[str, list[Character]]:
    """Return the members of each encounter, by its name."""
    found: dict[str, list[Character]] = {}
    for each in roster:
        if each.encounter:
            found.setdefault(each.encounter, []).append(each)
    return found


def find_encounter(roster: Iterable[Character], name: str) -> str:
    """Return an encounter's name as it was first written, or refuse if there is none."""
    known = members_by_encounter(roster)
    if found := next((each for each in known if name_key(each) == name_key(name)), None):
        return found
    raise Refused(f"No encounter is called {quoted(name)}.{did_you_mean(name, known)}")


def numbered(name: str, taken: Container[str]) -> str:
    """Return the name if it is free, or else the name with the next free number.

    `taken` holds the `name_key` of each name in use.
    """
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


def counted_names(names: Sequence[str]) -> tuple[str, ...]:
    """Return the names, with three or more copies as one entry, like `6 Orks`."""
    counts = Counter(map(without_number, names))
    shared = ((each, without_number(each)) for each in names)
    return tuple(
        dict.fromkeys(
            f"{counts[it]} {plural(it)}" if counts[it] > 2 else name for name, it in shared
        )
    )


def short_name(name: str, most: int) -> str:
    """Shorten a name to fit, but keep the number at its end."""
    stem = without_number(name)
    return shortened(stem, most - len(name) + len(stem)) + name[len(stem) :]


def number_of(name: str) -> int:
    """Return the number at the end of a name, or 1 if it has none."""
    return int(name.removeprefix(without_number(name)) or 1)


def join_names(names: Sequence[str], most: int) -> str:
    """Join names into a list, and shorten `Ork 1, Ork 2, Ork 3` to `Ork 1 to 3`.

    If that leaves more than `most` items, the list ends with a count of the other characters.
    """

    def run_of(place_and_name: tuple[int, str]) -> object:
        place, name = place_and_name
        stem = without_number(name)
        return place if stem == name else (stem, number_of(name) - place)

    items: list[tuple[str, int]] = []
    for _, pairs in groupby(enumerate(names), run_of):
        run = [name for _, name in pairs]
        if len(run) > 2:
            items.append((f"{run[0]} to {run[-1].split()[-1]}", len(run)))
        else:
            items += ((name, 1) for name in run)
    if len(items) > most:
        items[most - 1 :] = [(f"{sum(count for _, count in items[most - 1 :])} others", 0)]
    return join_words([text for text, _ in items])


def copy_names(name: str, count: int | None, taken: Iterable[str] = ()) -> list[str]:
    """Return names for new copies, numbered on from the highest number that is taken.

    If there is no count and the name is free, it gets no number.
    """
    stem = name_key(name)
    same = (each for each in map(name_key, taken) if stem in (each, without_number(each)))
    last = max((1 if each == stem else number_of(each) for each in same), default=0)
    if count is None and not last:
        return [name]
    return [f"{name} {last + place + 1}" for place in range(count or 1)]


def squad_key(character: Character) -> tuple[str, str, bool] | None:
    """Return what the members of one squad have in common. Enemies are never in the same one."""
    if not character.squad:
        return None
    return name_key(character.squad), character.system, character.role == "foe"


def squad_of_copies(name: str, count: int | None, role: str) -> str:
    """Return the squad that new copies of a character form, unless they are given one (Q1)."""
    return name if (count or 1) > 1 and role != "pc" else ""


def find(roster: Sequence[Character], who: str, *, include_set_aside: bool = False) -> Ids:
    """Return the ids of the characters in a typed list of names and groups, in roster order.

    By default, a character who is set aside is found only by their own name, and not through a
    group. With `include_set_aside`, the words for everyone and for a side still leave out those
    who wait in an encounter.
    """

    def is_in_everyone(character: Character) -> bool:
        return not character.is_set_aside or (include_set_aside and not character.encounter)

    if name_key(who) == "all" and (ids := [it.id for it in roster if is_in_everyone(it)]):
        return tuple(ids)
    ids_by_name: dict[str, tuple[str, list[int]]] = {name: (name, []) for name in EVERYONE}
    for each in roster:
        for group in (*each.groups, "all", *(("party",) if each.role == "pc" else ())):
            members = ids_by_name.setdefault(name_key(group), (group, []))[1]
            if is_in_everyone(each) or (include_set_aside and group not in EVERYONE):
                members.append(each.id)
    squads: dict[str, tuple[str, list[int]]] = {}
    for each in roster:
        if each.squad:
            members = squads.setdefault(name_key(each.squad), (each.squad, []))[1]
            if include_set_aside or not each.is_set_aside:
                members.append(each.id)
    ids_by_name = {key: it for key, it in squads.items() if it[1]} | ids_by_name
    ids_by_name |= {name_key(each.name): (each.name, [each.id]) for each in roster}

    found: set[int] = set()
    parts = who.split(",")
    while parts:
        # A name may hold commas itself, so the longest whole name comes first.
        lengths = range(min(len(parts), _MOST_COMMAS_IN_A_NAME), 1, -1)
        length = next((n for n in lengths if name_key(",".join(parts[:n])) in ids_by_name), 1)
        if name := ",".join(parts[:length]).strip():
            found.update(_resolve_name(ids_by_name, name, roster, is_in_everyone))
        parts = parts[length:]
    if not found:
        raise Refused(f"Nobody is in {quoted(who)}.")
    return tuple(each.id for each in roster if each.id in found)


def _resolve_name(
    ids_by_name: dict[str, tuple[str, list[int]]],
    name: str,
    roster: Sequence[Character],
    is_on_a_side: Callable[[Character], bool],
) -> list[int]:
    """Return the ids that one name refers to. An unambiguous part of a name is enough."""
    wanted = name_key(name)
    if wanted in ids_by_name:
        return ids_by_name[wanted][1]
    matches = [each for key, each in ids_by_name.items() if key.startswith(wanted)]
    matches = [each for each in matches if each[0] not in EVERYONE] or [
        each for key, each in ids_by_name.items() if _typable_key(key) == _typable_key(wanted)
    ]
    if len(matches) == 2 and matches[0][1] == matches[1][1]:
        del matches[0]  # These are two names for the same characters.
    if wanted in SIDES and len(matches) != 1:
        return [each.id for each in roster if is_on_a_side(each) and side_of(each) == wanted]
    if len(matches) == 1:
        return matches[0][1]
    if matches:
        could_be = join_words([each for each, _ in matches], "or", most=5)
        spaced = next((each for each, _ in matches if " " in each), None)
        hint = f" Put a name with spaces in quotes: {quoted(spaced)}." if spaced else ""
        raise Refused(f"{quoted(name)} could be {could_be}.{hint}")
    by_later_word = [each for each in roster if wanted in name_key(each.name).split()[1:]]
    if by_later_word and not wanted.isdecimal():
        if len(by_later_word) == 1:
            return [by_later_word[0].id]
        names = [each.name for each in by_later_word]
        raise Refused(f"{quoted(name)} could be {join_words(names, 'or', 5)}.")
    known = (each for each, _ in ids_by_name.values())
    raise Refused(f"Nobody is called {quoted(name)}.{did_you_mean(name, known)}")
