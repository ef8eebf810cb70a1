"""Plays past actions again, reusing the rolls that were made in them (A2, A3)."""

from collections.abc import Hashable, Sequence
from functools import partial
from itertools import chain, pairwise, takewhile
from operator import attrgetter
from typing import NamedTuple, cast

from msgspec.structs import replace

from tracker.rules.engine.core.agenda import Outcome, drop_move, start_order
from tracker.rules.engine.core.handlers import take_step
from tracker.rules.engine.core.transaction import AwaitingRoll, Transaction
from tracker.rules.engine.fights.attacks import MakeAttacks
from tracker.rules.engine.fights.playing_out import PlayOut
from tracker.rules.engine.fights.random_attacks import AttackAtRandom
from tracker.rules.engine.fights.turns import NextTurn, Peace, keep_turn_in_the_squad, renew_turn
from tracker.rules.engine.time import clock
from tracker.rules.engine.time.waiting import NextEvent, Wait, WaitUntil
from tracker.rules.model import (
    NOBODY,
    AgendaStep,
    Entry,
    Move,
    Order,
    Pay,
    Pending,
    Progress,
    RecordedOrder,
    Roll,
    RollRecord,
    RollResult,
    Stop,
    World,
    fact,
)
from tracker.rules.spec import Adjustments, RollNeeded
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import Cancelled, Refused

_NOT_NEEDED = ("roll-not-needed", "halt-not-needed")


class Revision(NamedTuple):
    record: RollRecord
    """The roll to amend. It must be the very object that the replayed entries hold."""
    result: RollResult


class PastAction(NamedTuple):
    order: Order
    entries: list[Entry]
    reached: int
    """The second at which the action ended, or which it has reached if it is unfinished."""
    stop: RecordedOrder | None
    """The record of the rest of it, or of its plan, being cancelled, if that happened."""
    payments: list[Pay]
    """The points that were spent during the action."""
    seed: int | None

    @property
    def was_cut_short(self) -> bool:
        """Whether its own move was stopped, and not only the later orders of its plan."""
        return self.stop is not None and not any(
            isinstance(step, Order) for step in self.stop.dropped[:1]
        )


class Replayed(NamedTuple):
    outcome: Outcome
    left_out: list[tuple[Order, str]]
    """The orders that were refused in the replay, each with the reason."""
    new_roll_count: int
    """How many rolls had no earlier result to reuse."""


def past_actions(
    orders: Sequence[RecordedOrder], entries: Sequence[Entry], first_entry: int, now: int
) -> list[PastAction]:
    """Split recorded orders into actions. `entries` is the journal from `first_entry` on."""
    starts = [place for place, each in enumerate(orders) if isinstance(each.order, Order)]
    actions: list[PastAction] = []
    for start, end in pairwise((*starts, len(orders))):
        first, *others = orders[start:end]
        following = orders[end] if end < len(orders) else None
        since = first.entry - first_entry if actions else 0
        until = following.entry - first_entry if following else len(entries)
        actions.append(
            PastAction(
                cast(Order, first.order),
                list(entries[since:until]),
                following.at if following else now,
                next((each for each in others if isinstance(each.order, Stop)), None),
                [each.order for each in others if isinstance(each.order, Pay)],
                first.seed,
            )
        )
    return actions


def pay(transaction: Transaction, payment: Pay) -> None:
    character = transaction.characters.get(payment.character_id)
    if character and (points := SYSTEMS[character.system].points):
        transaction.characters[character.id] = points.deduct_point(character)
    transaction.orders.append(
        RecordedOrder(payment, transaction.elapsed, len(transaction.recorder.entries))
    )


def _key(roll: Roll, second: int) -> Hashable:
    return roll.key_with_dice, second


class Replay:
    """Replays actions from an earlier world up to the present time.

    Any new rolls continue from the present world's seed and counter.
    """

    def __init__(
        self, base: World, present: World, revision: Revision | None, progress: Progress | None
    ) -> None:
        world = replace(base, seed=present.seed, counter=present.counter, held_ids=present.held_ids)
        self._transaction, self._base, self._present = Transaction(world), base, present
        self._progress = progress or (lambda share: None)
        self._transaction.roller.recall = self._recall
        self._unused_rolls: dict[Hashable, list[tuple[int, RollRecord]]] = {}
        """The rolls that have yet to be asked for again, each with its action's number."""
        self._action_index = self._reached = self._new_roll_count = 0
        self._awaited: Roll | None = None
        self._deferred: Pending | None = None
        self._later_steps: tuple[AgendaStep, ...] = ()
        """The steps of an unfinished action that come after the one whose roll is awaited."""
        self._left_out: list[tuple[Order, str]] = []
        self._revision = revision
        """The amendment to make, until its roll has come up."""
        self._asks_for_new_rolls = False
        """Whether the action is the latest, and an attack, so that new rolls are typed (B3)."""

    def play(self, actions: Sequence[PastAction]) -> Replayed:
        transaction, present = self._transaction, self._present
        unfinished_steps = tuple(
            takewhile(lambda step: not isinstance(step, Order), present.agenda)
        )
        awaited = [each.stop.awaited if each.stop else None for each in actions]
        if unfinished_steps:
            awaited[-1] = present.next_roll
        for number, (action, pending) in enumerate(zip(actions, awaited, strict=True)):
            timed_rolls = [
                (entry.elapsed, each)
                for entry in action.entries
                if not entry.survives_replay
                for each in entry.rolls
            ]
            timed_rolls += (
                [(action.reached, each) for each in (*pending.made, *pending.kept)]
                if pending
                else []
            )
            for second, each in timed_rolls:
                self._unused_rolls.setdefault(_key(each.roll, second), []).append((number, each))
        # The first action may have cancelled a move that had halted before it.
        drop_move(transaction, self._base.agenda, self._base.next_roll)
        for self._action_index, action in enumerate(actions):
            transaction.progress = partial(self._report, len(actions))
            transaction.progress(0)
            last = action is actions[-1]
            self._recall_adjustments(action, awaited[self._action_index])
            self._asks_for_new_rolls = last and isinstance(
                action.order, MakeAttacks | AttackAtRandom
            )
            pending = self._play(
                action, awaited[self._action_index], unfinished_steps if last else ()
            )
        if self._revision:
            raise Refused(
                "That roll does not come up when the game is played again. Undo it instead."
            )
        if present.agenda and not unfinished_steps:
            pending = present.pending
        if pending and present.move:
            self._keep_turn_of_the_last_halt()
        transaction.agenda += present.agenda[len(unfinished_steps) :]
        transaction.update(interrupted_trip=present.interrupted_trip, seed=present.seed)
        entries = tuple(transaction.recorder.entries)
        transaction.recorder.alarms = self._alarms(entries, pending)
        world = replace(transaction.world(pending), deferred=self._deferred)
        outcome = Outcome(world, entries, (), orders=tuple(transaction.orders))
        return Replayed(outcome, self._left_out, self._new_roll_count)

    def _recall_adjustments(self, action: PastAction, awaited: Pending | None) -> None:
        rolls = [(entry.elapsed, each.roll) for entry in action.entries for each in entry.rolls]
        if awaited:
            unfinished = (*(each.roll for each in awaited.made), awaited.roll, *awaited.adjusted)
            rolls += ((action.reached, each) for each in unfinished)
        adjusted = {(second, roll.key) for second, roll in rolls if roll.adjustments}
        known = Adjustments()
        for second, roll in rolls:
            if (second, roll.key) in adjusted:
                known.by_second.setdefault(second, []).append(roll)
        known.move_to(self._transaction.elapsed)
        self._transaction.roller.adjustments = known if adjusted else None

    def _keep_turn_of_the_last_halt(self) -> None:
        """Keep the turn that was given at the unfinished move's last halt. A replay has none."""
        fight, present = self._transaction.base.fight, self._present.fight
        if fight and present and fight.round < present.round and {*present.ids} <= {*fight.ids}:
            fight = replace(fight, round=present.round, turn=present.turn, done=present.done)
            fight = replace(fight, further_passes=present.further_passes, turns=present.turns)
            self._transaction.update(fight=fight)

    def _report(self, actions: int, share: float) -> None:
        self._progress((self._action_index + share) / actions)

    def _play(
        self, action: PastAction, awaited: Pending | None, left: tuple[AgendaStep, ...]
    ) -> Pending | None:
        """Play one action again. If it is still unfinished, `left` holds its remaining steps."""
        transaction, pending = self._transaction, None
        agenda, entries = transaction.agenda, transaction.recorder.entries
        written, self._reached, self._awaited = len(entries), action.reached, None
        unfinished_move = next((step for step in left if isinstance(step, Move)), None)
        self._begin(action, unfinished_move)
        self._awaited, self._later_steps = awaited.roll if awaited else None, left[1:]
        try:
            while agenda:
                if not isinstance(step := agenda[0], Move):
                    take_step(transaction)
                    continue
                clock.continue_move_until(transaction, step, action.reached)
                if unfinished_move or action.was_cut_short:
                    break
                clock.finish(transaction, step)
                del agenda[0]
        except AwaitingRoll as stopped:
            transaction.roller.kept = self._rolls_still_to_come()
            pending = transaction.suspend(stopped)
        if action.stop:
            agenda += (step for step in action.stop.dropped if isinstance(step, Order))
            drop_move(transaction, agenda, pending)
            if any(entry.fact.kind == "move-stopped" for entry in action.entries):
                transaction.record(fact("move-stopped"))
            agenda.clear()
            pending = None
        if pending and isinstance(agenda[0], Move) and not self._stays_awaited(pending.roll):
            self._deferred, pending = pending, None
        if not pending:
            renew_turn(transaction)
        keep_turn_in_the_squad(transaction)
        clock.mark_as_unfinished(transaction)
        for payment in action.payments:
            pay(transaction, payment)
        if copied := [entry for entry in action.entries if entry.survives_replay]:
            entries[written:] = sorted((*entries[written:], *copied), key=attrgetter("elapsed"))
        return pending

    def _begin(self, action: PastAction, unfinished: Move | None) -> None:
        transaction, order = self._transaction, action.order
        seconds = (unfinished.end if unfinished else action.reached) - transaction.elapsed
        transaction.events = 0
        if action.seed is not None:
            transaction.update(seed=action.seed)
        try:
            if isinstance(order, Wait | WaitUntil | NextEvent):
                start_order(
                    transaction, Wait(seconds, order.tick if isinstance(order, Wait) else None)
                )
            elif isinstance(order, NextTurn | Peace):
                moves = seconds > 0 or unfinished is not None or action.was_cut_short
                start_order(transaction, order, moves=moves)
            elif isinstance(order, PlayOut):
                start_order(transaction, order, until=action.reached)
            else:
                start_order(transaction, order)
        except Cancelled:
            raise
        except Refused as refusal:
            self._left_out.append((order, str(refusal)))
            if seconds or unfinished:
                start_order(transaction, Wait(seconds))

    def _recall(self, roll: Roll) -> RollResult:
        transaction = self._transaction
        candidates = self._unused_rolls.get(_key(roll, transaction.elapsed), [])
        from_this_action = next(
            (each for each in candidates if each[0] == self._action_index), None
        )
        if not from_this_action and self._is_still_to_be_typed(roll):
            raise RollNeeded(roll)
        # An event can fall into another move than before. Never reuse the amended roll for that.
        is_an_event = any(isinstance(step, Move) for step in transaction.agenda[:1])
        revision = self._revision
        amended = revision.record if revision else None
        others = (each for each in candidates if is_an_event and each[1] is not amended)
        if not (found := from_this_action or next(others, None)):
            self._new_roll_count += not roll.is_unwise
            return transaction.roller.decide(roll)
        candidates[:] = [each for each in candidates if each is not found]
        if revision is None or found[1] is not amended:
            return found[1].result
        self._revision = None
        return revision.result

    def _rolls_still_to_come(self) -> list[RollRecord]:
        early = self._present.pending.kept if self._present.pending else ()
        return [
            each
            for number, each in chain(*self._unused_rolls.values())
            if number == self._action_index and (self._asks_for_new_rolls or each in early)
        ]

    def _stays_awaited(self, roll: Roll) -> bool:
        return self._present.pending is not None and self._is_awaited_roll(roll)

    def _is_awaited_roll(self, roll: Roll) -> bool:
        """Return whether this is the awaited roll, even if the replay has changed its dice."""
        return self._awaited is not None and roll.key == self._awaited.key

    def _is_still_to_be_typed(self, roll: Roll) -> bool:
        transaction, is_typed = self._transaction, self._transaction.roller.is_typed
        if self._asks_for_new_rolls:
            return bool(is_typed and is_typed(roll))
        if self._awaited is None or transaction.elapsed != self._reached:
            return False
        if self._is_awaited_roll(roll):
            return True
        later = transaction.agenda[0] in self._later_steps
        if isinstance(transaction.agenda[0], Move):
            rows = [*transaction.characters, NOBODY]  # Timers ring last.
            later = rows.index(roll.character_id) > rows.index(self._awaited.character_id)
        return later and bool(is_typed and is_typed(roll))

    def _alarms(self, entries: Sequence[Entry], pending: Pending | None) -> tuple[Entry, ...]:
        """Return the reasons for the present halt that still hold."""
        present = self._present
        latest = takewhile(lambda entry: entry.elapsed == present.elapsed, reversed(entries))
        raised = [(entry.fact, entry.subjects) for entry in latest if entry.kind == "alarm"]
        still_valid = tuple(each for each in present.alarms if (each.fact, each.subjects) in raised)
        if still_valid or pending:
            return still_valid
        if present.halted and all(each.fact.kind in _NOT_NEEDED for each in present.alarms):
            return present.alarms  # An earlier amendment has said why the clock still stands.
        reason = fact("roll-not-needed" if present.pending else "halt-not-needed")
        return (Entry(present.elapsed, "change", reason),)
