"""Undo and redo. A step keeps the values that it replaced, so nothing is ever replayed."""

from dataclasses import dataclass, field, replace
from itertools import compress
from operator import attrgetter, is_not
from typing import Any

import msgspec

from tracker.rules.engine.agenda import Outcome
from tracker.rules.model.counts import Count
from tracker.rules.model.saved import Saved
from tracker.rules.model.world import World
from tracker.rules.text.refusal import Refused
from tracker.store.documents import Document, head_of, read_character, read_world
from tracker.store.faults import Damaged
from tracker.store.journal import Journal
from tracker.store.packing import Packed

STEPS = 250
_ID = attrgetter("id")


class Undo(msgspec.Struct, frozen=True):
    pass


class Redo(msgspec.Struct, frozen=True):
    pass


class UndoStep(Saved, frozen=True):
    """The way from the present state to a neighbouring one."""

    label: str
    journal_length: Count
    changes: Packed


class Changes(Saved, frozen=True, omit_defaults=True):
    head: Document
    characters: dict[int, Document]
    order: list[int] | None = None


@dataclass(frozen=True)
class Snapshot:
    """All that a campaign's file holds."""

    world: World
    journal: Journal = field(default_factory=Journal)
    undo: tuple[UndoStep, ...] = ()
    redo: tuple[UndoStep, ...] = ()

    def after(self, outcome: Outcome, label: str, *, joined: bool = False) -> "Snapshot":
        """With a command's outcome as a new step, or `joined` to the last one."""
        start, earlier = self, self.undo
        if joined and self.undo:
            start, label, earlier = self.undone(), self.undo[-1].label, self.undo[:-1]
        step = _step(label, outcome.world, start)
        journal = self.journal.extended(outcome.entries)
        return Snapshot(outcome.world, journal, (*earlier, step)[-STEPS:])

    def undone(self) -> "Snapshot":
        if not self.undo:
            raise Refused("There is nothing to undo.")
        there, back = self._taken(self.undo[-1])
        return replace(there, undo=self.undo[:-1], redo=(*self.redo, back))

    def redone(self) -> "Snapshot":
        if not self.redo:
            raise Refused("There is nothing to redo.")
        there, back = self._taken(self.redo[-1])
        return replace(there, undo=(*self.undo, back), redo=self.redo[:-1])

    def _taken(self, step: UndoStep) -> tuple["Snapshot", UndoStep]:
        try:
            world = _changed(self.world, step.changes.read(Changes))
        except Damaged as fault:
            raise Refused(f"That step of the history is damaged: {fault}") from None
        there = Snapshot(world, replace(self.journal, length=step.journal_length))
        return there, _step(step.label, world, self)


def _step(label: str, here: World, there: Snapshot) -> UndoStep:
    ids, order = (list(map(_ID, each.characters)) for each in (here, there.world))
    present = dict(zip(ids, here.characters, strict=True))
    # Most are the very same value, and are passed over without a turn of Python's own.
    others = compress(
        there.world.characters, map(is_not, there.world.characters, map(present.get, order))
    )
    changes = Changes(
        differing(head_of(there.world), head_of(here)),
        {
            who.id: differing(_fields(who), _fields(present[who.id]) if who.id in present else {})
            for who in others
            if present.get(who.id) != who
        },
        None if order == ids else order,
    )
    return UndoStep(label, len(there.journal), Packed.of(changes))


def _changed(world: World, changes: Changes) -> World:
    present = {who.id: who for who in world.characters}
    characters = [
        present[key]
        if key in present and key not in changes.characters
        else read_character(
            (_fields(present[key]) if key in present else {}) | changes.characters.get(key, {})
        )
        for key in (present if changes.order is None else changes.order)
    ]
    return read_world(head_of(world) | changes.head, characters)


def _fields(who: object) -> Document:
    document: Document = msgspec.to_builtins(who)
    return document


def differing(wanted: Document, present: Document) -> dict[str, Any]:
    return {key: value for key, value in wanted.items() if present.get(key, ...) != value}
