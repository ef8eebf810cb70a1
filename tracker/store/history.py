"""Undo and redo. A step keeps the values that it replaced, so undoing replays nothing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import compress
from operator import attrgetter, is_not
from typing import Any

import msgspec

from tracker.rules.engine.agenda import Outcome
from tracker.rules.model.commands import Wait
from tracker.rules.model.counts import Count
from tracker.rules.model.journal import Entry
from tracker.rules.model.saved import Saved
from tracker.rules.model.world import RecordedOrder, World
from tracker.rules.text.refusal import Refused
from tracker.store.documents import Document, head_of, read_character, read_world
from tracker.store.faults import Damaged
from tracker.store.journal import Journal
from tracker.store.packing import Packed

STEPS = 250
_NOTHING = Packed.of(())
_ID = attrgetter("id")


class Undo(msgspec.Struct, frozen=True):
    steps: int = 1


class Redo(msgspec.Struct, frozen=True):
    steps: int = 1


class Rewrite(Saved, frozen=True):
    """What makes a step an amendment: it stands for earlier steps, played otherwise."""

    start: Count
    """The first place in the journal that it rewrote."""
    entries: Packed
    """Those from there on, on the step's other side."""
    replaces: Count
    """How many steps before it."""
    base: Packed
    """The way from the amended world to the one before those steps."""


class UndoStep(Saved, frozen=True):
    """The way from the present state to a neighbouring one."""

    label: str
    journal_length: Count
    changes: Packed
    given: Packed | None = None
    """Its orders, for playing it again. A step from an older format has none."""
    goes_on: bool = False
    """Whether its action began in an earlier step."""
    rewrite: Rewrite | None = None

    @property
    def packed_parts(self) -> list[Packed]:
        amended = (self.rewrite.entries, self.rewrite.base) if self.rewrite else ()
        return [self.changes, *filter(None, (self.given, *amended))]

    def orders(self) -> tuple[RecordedOrder, ...]:
        return self.given.read(tuple[RecordedOrder, ...]) if self.given else ()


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
        start, earlier, given = self, self.undo, _placed(outcome.orders, len(self.journal))
        step = UndoStep(label, len(self.journal), _NOTHING, _NOTHING, outcome.goes_on)
        if joined and self.undo and not self.undo[-1].rewrite:
            start, step, earlier = self.undone(), self.undo[-1], self.undo[:-1]
            given = _joined(step.orders(), given)
        changes = _way(outcome.world, start.world)
        step = msgspec.structs.replace(step, changes=changes, given=step.given and Packed.of(given))
        journal = self.journal.extended(outcome.entries)
        return Snapshot(outcome.world, journal, (*earlier, step)[-STEPS:])

    def amended(self, outcome: Outcome, label: str, first: int, base: World) -> "Snapshot":
        """With all from the undo step `first` on, which began in `base`, played otherwise."""
        earlier = self.undo[first].rewrite
        start = earlier.start if earlier else self.undo[first].journal_length
        replaces = len(self.undo) - first + (earlier.replaces if earlier else 0)
        entries = Packed.of(tuple(self.journal.since(start)))
        step = UndoStep(
            label,
            len(self.journal),
            _way(outcome.world, self.world),
            Packed.of(_placed(outcome.orders, start)),
            rewrite=Rewrite(start, entries, replaces, _way(outcome.world, base)),
        )
        journal = self.journal.rewritten(start, outcome.entries)
        return Snapshot(outcome.world, journal, (*self.undo, step)[-STEPS:])

    def steps_in_force(self) -> Iterator[tuple[int, UndoStep]]:
        """Newest first, each with its place, and without those that an amendment stands for."""
        place = len(self.undo) - 1
        while place >= 0 and (step := self.undo[place]).given:
            yield place, step
            place -= 1 + (step.rewrite.replaces if step.rewrite else 0)

    def before(self, steps: Iterable[UndoStep]) -> World:
        """The world before these steps in force, worked out in one go."""
        head: Document = {}
        characters: dict[int, Document] = {}
        order = None
        for step in steps:
            changes = (step.rewrite.base if step.rewrite else step.changes).read(Changes)
            head, order = head | changes.head, order if changes.order is None else changes.order
            for key, fields in changes.characters.items():
                characters[key] = characters.get(key, {}) | fields
        return _changed(self.world, Changes(head, characters, order))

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
            world, journal = _changed(self.world, step.changes.read(Changes)), self.journal
            if rewrite := step.rewrite:
                # Entries that were undone go along, so that they can still be redone.
                ours = tuple(replace(journal, length=journal.kept).since(rewrite.start))
                journal = journal.rewritten(rewrite.start, rewrite.entries.read(tuple[Entry, ...]))
                rewrite = msgspec.structs.replace(rewrite, entries=Packed.of(ours))
            if step.journal_length > journal.kept:
                raise Damaged("its part of the journal is missing.")
        except Damaged as fault:
            raise Refused(f"That step of the history is damaged: {fault}") from None
        back = msgspec.structs.replace(
            step, journal_length=len(self.journal), changes=_way(world, self.world), rewrite=rewrite
        )
        return Snapshot(world, replace(journal, length=step.journal_length)), back


def _placed(given: Iterable[RecordedOrder], start: int) -> tuple[RecordedOrder, ...]:
    return tuple(msgspec.structs.replace(each, entry=start + each.entry) for each in given)


def _joined(
    earlier: tuple[RecordedOrder, ...], later: tuple[RecordedOrder, ...]
) -> tuple[RecordedOrder, ...]:
    """The ticks of a running clock are one wait, which a replay runs as far as it came."""
    both = (*earlier[-1:], *later)
    ticks = len(both) == 2 and all(isinstance(it.order, Wait) and it.order.tick for it in both)
    return earlier if ticks else earlier + later


def _way(here: World, there: World) -> Packed:
    ids, order = (list(map(_ID, each.characters)) for each in (here, there))
    present = dict(zip(ids, here.characters, strict=True))
    # Most are the very same value, and are passed over without a turn of Python's own.
    others = compress(there.characters, map(is_not, there.characters, map(present.get, order)))
    changes = Changes(
        differing(head_of(there), head_of(here)),
        {
            character.id: differing(
                _fields(character),
                _fields(present[character.id]) if character.id in present else {},
            )
            for character in others
            if present.get(character.id) != character
        },
        None if order == ids else order,
    )
    return Packed.of(changes)


def _changed(world: World, changes: Changes) -> World:
    present = {character.id: character for character in world.characters}
    characters = [
        present[key]
        if key in present and key not in changes.characters
        else read_character(
            (_fields(present[key]) if key in present else {}) | changes.characters.get(key, {})
        )
        for key in (present if changes.order is None else changes.order)
    ]
    return read_world(head_of(world) | changes.head, characters, world)


def _fields(character: object) -> Document:
    document: Document = msgspec.to_builtins(character)
    return document


def differing(wanted: Document, present: Document) -> dict[str, Any]:
    return {key: value for key, value in wanted.items() if present.get(key, ...) != value}
