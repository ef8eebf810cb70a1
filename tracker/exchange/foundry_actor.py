"""Finding one's way in a Foundry actor, in which anything may be missing."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tracker.exchange.imported_sheet import ImportedSheet
from tracker.rules.spec.kinds import Whole
from tracker.rules.text.refusal import Refused, quoted

Branch = dict[str, Any]


class NotOurs(Exception):
    """The actor is of another game, or no character. The message ends `Its name ...`."""


def branch(value: object, *path: str) -> Branch:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def number(value: object, where: str) -> int:
    if value is None or value == "":
        return 0
    try:
        return Whole(-9_999, 9_999).read(str(value))
    except Refused as refusal:
        raise Refused(f"{where}: {refusal}") from None


def root_of(document: Branch) -> Branch:
    return branch(document, "system") or branch(document, "data")


def branches(value: object) -> list[Branch]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def inner(value: object, *keys: str) -> object:
    """A value that may stand bare, or under the first of these keys."""
    if not isinstance(value, dict):
        return value
    return next((value[key] for key in keys if value.get(key) is not None), None)


class Item(NamedTuple):
    name: str
    kind: str
    root: Branch
    effects: list[Branch]

    @property
    def equipped(self) -> bool:
        """Where a system keeps no such flag, what is carried is worn."""
        flag = inner(inner(self.root, "equipped", "isEquipped", "worn"), "value")
        return flag is None or bool(flag)


class Actor:
    def __init__(self, document: Branch, reading: ImportedSheet) -> None:
        self.root, self.reading = root_of(document), reading
        self.kind = str(document.get("type")).casefold()
        self.effects = branches(document.get("effects"))
        self.items = [
            Item(
                str(it.get("name")),
                str(it.get("type")).casefold(),
                root_of(it),
                branches(it.get("effects")),
            )
            for it in branches(document.get("items"))
        ]

    def armour(self) -> list[Item]:
        """What is worn. The rest is named."""
        pieces = [item for item in self.items if item.kind in ("armor", "armour")]
        for item in pieces:
            if not item.equipped:
                self.reading.pass_over(f"The armour {quoted(item.name)} is not equipped.")
        return [item for item in pieces if item.equipped]

    def changes(self) -> Iterator[tuple[str, list[str], Branch]]:
        """Of the active effects in force: each one's name, the path that it changes, and how."""
        effects = {str(inner(it, "name", "label")): it for it in self.effects}
        carried = (
            it for item in self.items if item.equipped for it in item.effects if it.get("transfer")
        )
        own = [it for it in carried if str(inner(it, "name", "label")) not in effects]
        for effect in (*self.effects, *own):
            for change in () if effect.get("disabled") else branches(effect.get("changes")):
                path = re.sub(r"^(data|system)\.", "", str(change.get("key"))).split(".")
                yield str(inner(effect, "name", "label")), path, change
