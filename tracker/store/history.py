"""Provides undo and redo.

A step keeps the values that it replaced, so undoing replays nothing.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import compress
from operator import attrgetter, is_not
from typing import Any

from msgspec import Struct, structs, to_builtins

from tracker.rules.engine import Outcome, Wait
from tracker.rules.model import Character, Count, Entry, RecordedOrder, Request, Saved, Table, World
from tracker.rules.spec import Verb, declare_verbs
from tracker.rules.text import Refused
from tracker.store.documents import Document, head_of, read_character, read_world
from tracker.store.faults import Damaged
from tracker.store.journal import Journal
from tracker.store.packing import Packed
from tracker.store.portraits import portrait_keys

STEPS = 250
_NOTHING = Packed.of(())
_ID = attrgetter("id")


class Undo(Struct, Request, frozen=True):
    steps: int = 1


class Redo(Struct, Request, frozen=True):
    steps: int = 1


declare_verbs(Undo, Verb("undo", "Take back the last step."))
declare_verbs(Redo, Verb("redo", "Do again the step that you took back."))


class Rewrite(Saved, frozen=True):
    """The extra data of an undo step that is an amendment, and so replaces earlier steps."""

    start: Count
    """The index of the first journal entry that the amendment rewrote."""
    entries: Packed
    """The entries from `start` on that undoing or redoing this step puts back."""
    replaces: Count
    """How many of the preceding steps the amendment replaces."""
    base: Packed
    """The changes that turn the amended world into the world before the replaced steps."""


class UndoStep(Saved, frozen=True):
    """The changes that one undo or redo applies."""

    label: str
    journal_length: Count
    changes: Packed
    given: Packed | None = None
    """The recorded orders, which an amendment replays. A step from an older format has none."""
    goes_on: bool = False
    """Whether this step continues an action that began in an earlier step."""
    rewrite: Rewrite | None = None
    portraits: tuple[str, ...] = ()
    """The keys of the portraits that the changes put back, whose pictures the file must keep."""

    @property
    def packed_parts(self) -> list[Packed]:
        amended = (self.rewrite.entries, self.rewrite.base) if self.rewrite else ()
        return [self.changes, *filter(None, (self.given, *amended))]

    def orders(self) -> tuple[RecordedOrder, ...]:
        return _read_orders(self.given) if self.given else ()


@lru_cache(maxsize=128)  # After each change, the latest steps are searched for rolls again.
def _read_orders(given: Packed) -> tuple[RecordedOrder, ...]:
    return given.read(tuple[RecordedOrder, ...])


class Changes(Saved, frozen=True, omit_defaults=True):
    """The fields that differ between two worlds, and the order of ids if the roster differs."""

    head: Document
    characters: dict[int, Document]
    order: list[int] | None = None
    tables: dict[str, Table | None] = {}
    """Only the tables that differ. None stands for one that is removed."""


@dataclass(frozen=True)
class Snapshot:
    """All that a campaign's file holds."""

    world: World
    journal: Journal = field(default_factory=Journal)
    undo: tuple[UndoStep, ...] = ()
    redo: tuple[UndoStep, ...] = ()

    def after(self, outcome: Outcome, label: str, *, joined: bool = False) -> "Snapshot":
        """Return the snapshot with an outcome added as a new undo step, or `joined` to the last."""
        start, earlier, orders = self, self.undo, _offset_orders(outcome.orders, len(self.journal))
        step = UndoStep(label, len(self.journal), _NOTHING, _NOTHING, outcome.continues_action)
        if joined and self.undo and not self.undo[-1].rewrite:
            start, step, earlier = self.undone(), self.undo[-1], self.undo[:-1]
            # In a fight, the second at which a round begins decides who gets the turn.
            in_fight = outcome.world.fight is not None
            orders = step.orders() + orders if in_fight else _join_orders(step.orders(), orders)
        changes, given = _diff(outcome.world, start.world), step.given and Packed.of(orders)
        portraits = _portraits_put_back(outcome.world, start.world)
        step = structs.replace(step, changes=changes, given=given, portraits=portraits)
        journal = self.journal.extended(outcome.entries)
        return Snapshot(outcome.world, journal, (*earlier, step)[-STEPS:])

    def amended(self, outcome: Outcome, label: str, first: int, base: World) -> "Snapshot":
        """Return the snapshot in which a replay replaces the undo steps from index `first` on.

        `base` is the world as it was before those steps.
        """
        earlier = self.undo[first].rewrite
        start = earlier.start if earlier else self.undo[first].journal_length
        replaces = len(self.undo) - first + (earlier.replaces if earlier else 0)
        entries = Packed.of(tuple(self.journal.since(start)))
        step = UndoStep(
            label,
            len(self.journal),
            _diff(outcome.world, self.world),
            Packed.of(_offset_orders(outcome.orders, start)),
            rewrite=Rewrite(start, entries, replaces, _diff(outcome.world, base)),
            portraits=_portraits_put_back(outcome.world, self.world),
        )
        journal = self.journal.rewritten(start, outcome.entries)
        return Snapshot(outcome.world, journal, (*self.undo, step)[-STEPS:])

    def steps_in_force(self) -> Iterator[tuple[int, UndoStep]]:
        """Yield the steps that can be replayed, newest first, each with its index.

        Steps that an amendment has replaced are skipped.
        """
        place = len(self.undo) - 1
        while place >= 0 and (step := self.undo[place]).given:
            yield place, step
            place -= 1 + (step.rewrite.replaces if step.rewrite else 0)

    def before(self, steps: Iterable[UndoStep]) -> World:
        """Return the world as it was before these steps, which must be given newest first."""
        head: Document = {}
        characters: dict[int, Document] = {}
        tables: dict[str, Table | None] = {}
        order = None
        for step in steps:
            changes = (step.rewrite.base if step.rewrite else step.changes).read(Changes)
            head, order = head | changes.head, order if changes.order is None else changes.order
            tables |= changes.tables
            for key, fields in changes.characters.items():
                characters[key] = characters.get(key, {}) | fields
        return _apply_changes(self.world, Changes(head, characters, order, tables))

    def undone(self) -> "Snapshot":
        if not self.undo:
            raise Refused("There is nothing to undo.")
        snapshot, reverse_step = self._apply_step(self.undo[-1])
        return replace(snapshot, undo=self.undo[:-1], redo=(*self.redo, reverse_step))

    def redone(self) -> "Snapshot":
        if not self.redo:
            raise Refused("There is nothing to redo.")
        snapshot, reverse_step = self._apply_step(self.redo[-1])
        return replace(snapshot, undo=(*self.undo, reverse_step), redo=self.redo[:-1])

    def _apply_step(self, step: UndoStep) -> tuple["Snapshot", UndoStep]:
        """Apply an undo or redo step. Return the new snapshot and the step that reverses it."""
        try:
            world, journal = _apply_changes(self.world, step.changes.read(Changes)), self.journal
            if rewrite := step.rewrite:
                # Keep the entries that were undone too, so that they can still be redone.
                current_entries = tuple(replace(journal, length=journal.kept).since(rewrite.start))
                journal = journal.rewritten(rewrite.start, rewrite.entries.read(tuple[Entry, ...]))
                rewrite = structs.replace(rewrite, entries=Packed.of(current_entries))
            if step.journal_length > journal.kept:
                raise Damaged("its part of the journal is missing.")
        except Damaged as fault:
            raise Refused(f"That step of the history is damaged: {fault}") from None
        changes, length = _diff(world, self.world), len(self.journal)
        reverse = structs.replace(step, journal_length=length, changes=changes, rewrite=rewrite)
        reverse = structs.replace(reverse, portraits=_portraits_put_back(world, self.world))
        return Snapshot(world, replace(journal, length=step.journal_length)), reverse


def _offset_orders(orders: Iterable[RecordedOrder], start: int) -> tuple[RecordedOrder, ...]:
    """Return the orders with their journal indexes moved forward by `start`."""
    return tuple(structs.replace(each, entry=start + each.entry) for each in orders)


def _join_orders(
    earlier: tuple[RecordedOrder, ...], later: tuple[RecordedOrder, ...]
) -> tuple[RecordedOrder, ...]:
    """Concatenate two steps' orders, merging the ticks of a running clock into one wait.

    A replay runs that wait for as long as the clock ran.
    """
    both = (*earlier[-1:], *later)
    ticks = len(both) == 2 and all(isinstance(it.order, Wait) and it.order.tick for it in both)
    return earlier if ticks else earlier + later


def _diff(source: World, target: World) -> Packed:
    """Return the packed changes that turn `source` into `target`."""
    ids, order = (list(map(_ID, each.characters)) for each in (source, target))
    present = dict(zip(ids, source.characters, strict=True))
    # Most characters are the same object in both worlds. This skips them without a Python loop.
    others = compress(target.characters, map(is_not, target.characters, map(present.get, order)))
    characters = {
        each.id: differing(to_builtins(each), to_builtins(present.get(each.id, {})))
        for each in others
        if present.get(each.id) != each
    }
    head = differing(head_of(target), head_of(source))
    old, new = source.tables, target.tables
    keys = () if old is new else old | new
    tables = {key: new.get(key) for key in keys if new.get(key) != old.get(key)}
    return Packed.of(Changes(head, characters, None if order == ids else order, tables))


def _portraits_put_back(source: World, target: World) -> tuple[str, ...]:
    return tuple(sorted(portrait_keys(target.characters) - portrait_keys(source.characters)))


def _apply_changes(world: World, changes: Changes) -> World:
    present = {character.id: character for character in world.characters}

    def changed(key: int) -> Character:
        if key in present and key not in changes.characters:
            return present[key]
        return read_character(to_builtins(present.get(key, {})) | changes.characters.get(key, {}))

    characters = list(map(changed, present if changes.order is None else changes.order))
    tables = world.tables
    if changes.tables:
        tables = {key: each for key, each in (tables | changes.tables).items() if each}
    return read_world(head_of(world) | changes.head, characters, world, tables)


def differing(wanted: Document, present: Document) -> dict[str, Any]:
    """Return the fields of `wanted` that are missing or different in `present`."""
    return {key: value for key, value in wanted.items() if present.get(key, ...) != value}
