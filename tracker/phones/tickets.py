"""Keeps the tickets, each of which stands for one thing that one character may do once."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from secrets import token_urlsafe
from typing import NamedTuple, get_args

from tracker.phones.messages import TicketKind
from tracker.rules.model import RollRecord, World
from tracker.rules.queries import sharer_ids
from tracker.store import Snapshot

_KINDS: tuple[TicketKind, ...] = get_args(TicketKind)


class Ticket(NamedTuple):
    text: str
    subject: object
    """What it stands for, such as the roll."""


class Tickets:
    def __init__(self) -> None:
        self._tickets: dict[tuple[int, TicketKind], Ticket] = {}

    def issue(
        self, character_id: int, subjects: Mapping[TicketKind, object]
    ) -> dict[TicketKind, str]:
        """Return a ticket for each subject, and cancel the character's other tickets.

        A subject that has not changed keeps its ticket. So does a group's roll that is out of
        sight for a moment, because someone else's result has called for another kind of roll.
        """
        for kind in _KINDS:
            key = character_id, kind
            if kind not in subjects:
                if kind != "roll":
                    self._tickets.pop(key, None)
            elif key not in self._tickets or self._tickets[key].subject != subjects[kind]:
                self._tickets[key] = Ticket(token_urlsafe(12), subjects[kind])
        return {kind: self._tickets[character_id, kind].text for kind in subjects}

    def find(self, character_id: int, kind: TicketKind, text: str) -> Ticket | None:
        ticket = self._tickets.get((character_id, kind))
        return ticket if ticket and ticket.text == text else None

    def cancel(self, character_ids: Iterable[int], *kinds: TicketKind) -> None:
        for character_id in character_ids:
            for kind in kinds:
                self._tickets.pop((character_id, kind), None)

    def follow(self, before: Snapshot, after: Snapshot) -> None:
        """Cancel the tickets that one change has used up, even if the same thing is owed again."""
        if is_undo_or_redo(before, after):
            self._tickets.clear()
            return
        was, now = before.world.pending, after.world.pending
        if now is None or before.world.elapsed != after.world.elapsed:
            self.cancel([key for key, _ in self._tickets], "roll")
        if after.journal.edition == before.journal.edition:
            self.cancel(_ids_of_those_who_rolled(before, after), "roll", "spend")
            if was and now and was.roll is not now.roll:
                self.cancel([was.roll.character_id], "roll")
            if was and now:
                self.cancel((it.character_id for it in now.kept if it not in was.kept), "roll")
        if ended := ids_whose_turn_ended(before.world, after.world):
            self.cancel(ended, "turn", "ask")


def is_undo_or_redo(before: Snapshot, after: Snapshot) -> bool:
    """Return whether the change between two snapshots in a row was an undo or a redo."""
    if after.redo or not before.redo:
        return bool(after.redo)
    # A new step also empties the steps to redo. Only a redo brings back their recorded orders.
    return after.undo[-1].given is before.redo[0].given


def ids_whose_turn_ended(before: World, after: World) -> list[int]:
    return sharer_ids(before) if _turn(before) != _turn(after) else []


def _turn(world: World) -> object:
    fight = world.fight
    return fight and (fight.began, fight.round, fight.further_passes, fight.turn)


def _ids_of_those_who_rolled(before: Snapshot, after: Snapshot) -> Iterable[int]:
    written = (entry.rolls for entry in after.journal.since(len(before.journal)))
    counts = Counter(each.character_id for each in chain(_unwritten(after.world), *written))
    return counts - Counter(each.character_id for each in _unwritten(before.world))


def _unwritten(world: World) -> tuple[RollRecord, ...]:
    """Return the rolls of the step that awaits a roll, which are not in the journal yet."""
    return world.pending.made if world.pending else ()
