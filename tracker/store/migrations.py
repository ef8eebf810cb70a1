"""Bringing a campaign of an older format up to this one, with its whole undo history."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from tracker.store.documents import Document
from tracker.store.faults import Damaged
from tracker.store.history import Changes, UndoStep, differing
from tracker.store.packing import Packed


class Migration(NamedTuple):
    """From one format to the next. Each converter gets a whole document, and gives a new one.

    A new field with a default needs no converter, but still needs a new format: an older
    Winded would drop it.
    """

    head: Callable[[Document], Document] | None = None
    character: Callable[[Document], Document] | None = None


class Documents(NamedTuple):
    """The parts of a file that hold a world, or a way to another one."""

    head: Document
    roster: list[Document]
    undo: tuple[UndoStep, ...]
    redo: tuple[UndoStep, ...]


# Format 1 said what a roll was only in words, and these are their beginnings.
_FORMAT_1_PURPOSES = {
    "test": ("Test", "Staying upright", "Foraging", "Finding shelter"),
    "recovery": ("Recovery",),
    "collapse": ("Surviving",),
    "damage": ("Damage", "Strength lost", "Toughness lost", "Agility lost"),
    "resistance": ("Resistance",),
    "duration": ("Hours", "Minutes", "Rounds"),
    "chance": ("Mortal wound", "Rigor"),
}


def _say_what_the_awaited_roll_is(head: Document) -> Document:
    if not head.get("pending"):
        return head
    pending = dict(head["pending"])
    why, basis = pending["roll"]["why"], pending["roll"]["basis"]
    purposes = (name for name, starts in _FORMAT_1_PURPOSES.items() if why.startswith(starts))
    purpose = next(purposes, "endurance")
    label = "willpower" if why == "Consciousness" else basis.rpartition(" ")[0].lower()
    trait = {"weapon skill": "ws", "ballistic skill": "bs"}.get(label, label)
    described = {
        "who": pending.pop("who"),
        "purpose": purpose,
        "degree": 10 if pending["roll"]["dice"]["sides"] == 100 and purpose != "damage" else 0,
        "trait": "" if purpose in ("damage", "resistance") else trait,
    }
    return head | {"pending": pending | {"roll": pending["roll"] | described}}


MIGRATIONS = {1: Migration(head=_say_what_the_awaited_roll_is)}
"""By the format that each starts from."""


def current_format() -> int:
    return max(MIGRATIONS) + 1


def migrated(documents: Documents, format: int) -> Documents:
    try:
        for older in range(format, current_format()):
            documents = _converted(documents, MIGRATIONS[older])
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise Damaged(f"a part of it is not as format {format} has it ({error})") from None
    return documents


def _converted(old: Documents, migration: Migration) -> Documents:
    convert_head, convert_character = migration.head or dict, migration.character or dict
    return Documents(
        convert_head(old.head),
        list(map(convert_character, old.roster)),
        _converted_steps(old, old.undo, migration),
        _converted_steps(old, old.redo, migration),
    )


def _converted_steps(
    old: Documents, steps: tuple[UndoStep, ...], migration: Migration
) -> tuple[UndoStep, ...]:
    """A step holds only what differs, so it is made whole, converted, and cut down again."""
    head, roster = old.head, {character["id"]: character for character in old.roster}
    converted = []
    for step in reversed(steps):
        changes = was = step.changes.read(Changes)
        if convert := migration.head:
            there = head | changes.head
            changes, head = replace(changes, head=differing(convert(there), convert(head))), there
        if convert := migration.character:
            whole = {key: roster.get(key, {}) | part for key, part in changes.characters.items()}
            parts = {
                key: differing(convert(character), convert(roster[key]) if key in roster else {})
                for key, character in whole.items()
            }
            changes, roster = replace(changes, characters=parts), roster | whole
            if changes.order is not None:
                roster = {key: roster[key] for key in changes.order}
        converted.append(step if changes == was else replace(step, changes=Packed.of(changes)))
    return tuple(reversed(converted))
