"""Finding one's way in a Foundry actor, in which anything may be missing."""

from typing import Any

from tracker.rules.spec.kinds import Whole
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import keyword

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


class Actor:
    def __init__(self, document: Branch) -> None:
        self.root = root_of(document)
        items = document.get("items")
        self._items = (
            [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
        )
        self.assumed: list[str] = []

    def items(self, name: str) -> list[tuple[str, Branch]]:
        """Each item whose name starts so: the rest of its name, and its data."""
        return [
            (title.removeprefix(keyword(name)).strip("-"), root_of(item))
            for item in self._items
            if (title := keyword(str(item.get("name")))).startswith(keyword(name))
        ]
