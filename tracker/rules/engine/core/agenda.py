"""Holds the engine's entry point, `apply`, which carries out a command on a world."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, cast

from msgspec.structs import replace

from tracker.rules.engine.campaign.chapters import Note
from tracker.rules.engine.campaign.plain_dice import RollDice
from tracker.rules.engine.core.adjustments import adjust
from tracker.rules.engine.core.handlers import HANDLERS, take_step
from tracker.rules.engine.core.transaction import AwaitingRoll, Fall, MoveObserver, Transaction
from tracker.rules.engine.fights import turns
from tracker.rules.engine.fights.turns import NextTurn, Peace
from tracker.rules.engine.tables.drawing import Draw, DrawAside, without_awaited_aside
from tracker.rules.engine.time import clock, days, journeys
from tracker.rules.engine.time.resuming import ResumeMove, ResumeTrip, keep_the_rest, resume
from tracker.rules.model import (
    LONG_WAIT,
    Adjust,
    AgendaStep,
    Answer,
    ClockOrder,
    ContinueAfterHalt,
    Entry,
    Fact,
    FightResult,
    Move,
    NewInitiative,
    Order,
    Pending,
    Plan,
    Progress,
    RecordedOrder,
    Roll,
    RollRecord,
    RollResult,
    Stop,
    World,
    fact,
    scramble,
)
from tracker.rules.spec import Adjustments, Part, Verb, declare_verbs, read_total
from tracker.rules.systems import all_options
from tracker.rules.text import Cancelled, Refused

Command = Order | Plan | Adjust | Answer | ContinueAfterHalt | Stop


def _answer_with(total: str = "") -> Answer:
    return Answer(rest=True) if total.casefold() == "all" else Answer(total or None)


declare_verbs(
    Answer,
    Verb("decline", "Pass up the dodge or parry that is awaited.", decline=True),
    Verb(
        "roll",
        "Give the total of the awaited roll, or have it or all the remaining dice rolled for you.",
        Part("total", "TOTAL|all", "words", is_optional=True, offers=lambda typed: ["all"]),
        build=_answer_with,
        values=lambda answer: {"total": "all"} if answer.rest else {},
    ),
)
declare_verbs(ContinueAfterHalt, Verb("continue", "Go on after the clock has halted."))
declare_verbs(Stop, Verb("stop", "Stop the clock here."))


class Outcome(NamedTuple):
    world: World
    entries: tuple[Entry, ...]
    alarms: tuple[Entry, ...]
    """The alarms that halt the clock, including any raised in the last second of a move."""
    remarks: tuple[Fact, ...] = ()
    """Notes on the characters or values that the command skipped."""
    orders: tuple[RecordedOrder, ...] = ()
    continues_action: bool = False
    """Whether the command continued an earlier action, rather than starting a new one."""
    falls: Sequence[Fall] = ()
    fight_result: FightResult | None = None
    emptied: Mapping[str, int] = {}
    """The second at which each counter of the party or an ally ran out."""


def new_world(seed: int) -> World:
    options = {option.name: option.default for option in all_options()}
    return World(options=options, seed=dice_seed(seed))


def dice_seed(number: int, stream: int = 0) -> int:
    """Derive a seed whose rolls are unrelated to those of nearby numbers.

    It has 53 bits, so that any JSON reader holds it exactly.
    """
    return scramble(number, stream) >> 11


def apply(
    world: World,
    command: Command,
    *,
    unattended: bool = False,
    observer: MoveObserver | None = None,
    progress: Progress | None = None,
) -> Outcome:
    """Carry out a command, and return the new world and its journal entries.

    If `unattended` is set, Winded rolls every die, never halts the clock and keeps no journal.
    """
    transaction = Transaction(world, unattended=unattended, observer=observer, progress=progress)
    recorder, pending = transaction.recorder, None
    if is_an_aside(world, command):
        return _apply_aside(transaction, world, command)
    if isinstance(command, Adjust):
        return Outcome(adjust(world, command), (), (), continues_action=True)
    if isinstance(command, Answer) and command.early:
        world = _with_early_answer(transaction, world, command, command.early)
        return Outcome(world, (), (), continues_action=True)
    _begin(transaction, world, command)
    resumed = isinstance(command, Answer | ContinueAfterHalt)
    try:
        _run_agenda(transaction, resumed=resumed)
    except AwaitingRoll as awaited:
        pending = transaction.suspend(awaited)
    turns.keep_turn_in_the_squad(transaction)
    clock.mark_as_unfinished(transaction)
    alarms = () if pending else recorder.alarms
    messages = tuple(recorder.entries), alarms, tuple(transaction.remarks)
    return Outcome(
        transaction.world(pending),
        *messages,
        tuple(transaction.orders),
        resumed,
        transaction.falls,
        transaction.fight_result,
        transaction.context.emptied,
    )


def is_an_aside(world: World, command: object) -> bool:
    """Return whether a command leaves an awaited roll or a halted move as it is (Z9, J2)."""
    if isinstance(command, Answer):
        return bool(world.agenda) and isinstance(world.agenda[0], DrawAside)
    if isinstance(command, Draw):
        return not command.character_ids
    return isinstance(command, RollDice) or (isinstance(command, Note) and bool(world.agenda))


def _apply_aside(transaction: Transaction, world: World, command: Command) -> Outcome:
    """Carry out a command that only writes in the journal. It is never replayed."""
    if isinstance(command, Answer):
        _answer(transaction, world, command)
        take_step(transaction)
        world = without_awaited_aside(world)
    else:
        try:
            HANDLERS[type(cast(Order, command))](transaction, command)
        except AwaitingRoll as awaited:
            if world.pending:
                raise _roll_is_awaited(world) from None
            agenda = (DrawAside(cast(Draw, command)), *world.agenda)
            world = replace(world, agenda=agenda, pending=Pending(awaited.roll))
    entries = tuple(replace(each, survives_replay=True) for each in transaction.recorder.entries)
    world = replace(world, counter=transaction.roller.counter)
    return Outcome(world, entries, (), continues_action=True)


def _roll_is_awaited(world: World) -> Refused:
    return Refused(f"{world.roller}'s roll is awaited. Type its total, have it rolled, or undo.")


def rehearse(
    world: World, command: Order | ContinueAfterHalt | Stop, progress: Progress | None = None
) -> Transaction:
    """Apply only a command's first step, which rolls nothing and does not move the clock."""
    transaction = Transaction(world, progress=progress)
    if is_an_aside(world, command):
        world = replace(world, agenda=(), pending=None)
    _begin(transaction, world, command)
    transaction.roller.is_typed = lambda roll: True
    try:
        if isinstance(command, Order):
            _give_order(transaction, dice_have_fallen=False)
    except AwaitingRoll as awaited:
        roll = awaited.roll
        transaction.record(fact("will-be-rolled", reason=roll.reason, dice=str(roll.dice)))
    return transaction


def _begin(
    transaction: Transaction,
    world: World,
    command: Order | Plan | Answer | ContinueAfterHalt | Stop,
) -> None:
    if isinstance(command, Answer):
        _answer(transaction, world, command)
    elif isinstance(command, Stop):
        if not world.agenda:
            raise Refused("The clock is not moving, so there is nothing to stop.")
        if world.move is None and world.pending:
            raise Refused("The clock is not moving. Answer this roll, or undo.")
        drop_move(transaction, world.agenda, world.next_roll)
        transaction.record(fact("move-stopped"))
    elif world.pending:
        raise _roll_is_awaited(world)
    elif isinstance(command, ContinueAfterHalt):
        if not world.halted:
            raise Refused("The clock has not halted, so there is nothing to continue.")
        transaction.agenda = list(world.agenda)
        if deferred := world.deferred:
            transaction.roller.adjustments = Adjustments(later=(deferred.roll, *deferred.adjusted))
        transaction.record(fact("clock-goes-on"), kind="clock")
    else:
        drop_move(transaction, world.agenda, world.next_roll)
        transaction.agenda = list(command.orders) if isinstance(command, Plan) else [command]


def drop_move(
    transaction: Transaction, agenda: Sequence[AgendaStep], pending: Pending | None
) -> None:
    """Cancel what is left of an unfinished move, if this agenda begins with one."""
    keep_the_rest(transaction, agenda)
    if agenda:
        at, entry_count = transaction.elapsed, len(transaction.recorder.entries)
        transaction.orders.append(RecordedOrder(Stop(), at, entry_count, pending, tuple(agenda)))
    if agenda and isinstance(move := agenda[0], Move):
        clock.mark_as_unfinished(transaction)
        if move.is_a_trip and transaction.elapsed < move.end:
            news = fact("stops-early", seconds=transaction.elapsed - move.start)
            travellers = transaction.members(move.character_ids)
            transaction.record(news, travellers, "routine", topic="trip-cut-short")
        journeys.leave_the_road(transaction, move)
        if move.manner == "march" and move.effort:  # It cannot be resumed.
            journeys.end_efforts(transaction, transaction.members(move.character_ids))
        days.set_downtime(transaction, move, in_downtime=False)
        turns.renew_turn(transaction)


def _answer(transaction: Transaction, world: World, answer: Answer) -> None:
    if world.pending is None:
        raise Refused("No roll is awaited.")
    pending, roller = world.pending, transaction.roller
    result = _result_of(transaction, pending.roll, answer)
    roller.kept = list(pending.kept)
    roller.answers = [*(each.result for each in pending.made), result]
    in_order = (*(each.roll for each in pending.made), pending.roll)
    if pending.adjusted or any(each.adjustments for each in in_order):
        roller.adjustments = Adjustments(in_order, pending.adjusted)
    transaction.agenda = list(world.agenda)
    transaction.recorder.alarms = world.alarms
    if answer.rest:
        roller.is_typed = None


def _with_early_answer(transaction: Transaction, world: World, answer: Answer, roll: Roll) -> World:
    """Return the world with an answer kept for a later roll, in place of any that it had."""
    if (pending := world.pending) is None:
        raise Refused("No roll is awaited.")
    record = RollRecord(roll, _result_of(transaction, roll, answer))
    others = (each for each in pending.kept if each.roll.key != roll.key)
    pending = replace(pending, kept=(*others, record))
    return replace(world, pending=pending, counter=transaction.roller.counter)


def _result_of(transaction: Transaction, roll: Roll, answer: Answer) -> RollResult:
    if answer.decline and not roll.optional:
        roller = transaction.characters.get(roll.character_id)
        name = roller.name if roller else "The GM"
        raise Refused(f"{name}'s roll cannot be declined. Type its total, or undo.")
    if answer.decline:
        result = RollResult(0, skipped="declined")
    elif answer.total is None:
        result = transaction.roller.throw(roll.dice)
    else:
        result = RollResult(read_total(answer.total, roll.dice))
    return replace(result, from_phone=True) if answer.from_phone else result


def _run_agenda(transaction: Transaction, *, resumed: bool) -> None:
    agenda, first_counter, steps_taken = transaction.agenda, transaction.roller.counter, 0
    while agenda:
        step = agenda[0]
        if not isinstance(step, Order | Move):
            if transaction.progress:
                transaction.progress(steps_taken / (steps_taken + len(agenda)))
            take_step(transaction)
            steps_taken += 1
        elif isinstance(step, Move):
            if clock.continue_move(transaction, step):
                del agenda[0]
            turns.renew_turn(transaction, step)
            if agenda and transaction.recorder.alarms and not isinstance(agenda[0], NewInitiative):
                began = clock.mark_as_unfinished(transaction)
                seconds = None if began is None else transaction.elapsed - began
                transaction.record(fact("clock-halts", seconds=seconds), kind="change")
                return
        else:
            _give_order(
                transaction, dice_have_fallen=resumed or transaction.roller.counter != first_counter
            )


def start_order(transaction: Transaction, order: Order, **replay_options: int) -> None:
    """Start an order. If it is refused, restore the roster and the journal as they were."""
    characters, given_at = list(transaction.characters.values()), transaction.elapsed
    entry_count = len(transaction.recorder.entries)
    try:
        HANDLERS[type(order)](transaction, order, **replay_options)
    except Refused:
        transaction.replace_roster(characters)
        del transaction.recorder.entries[entry_count:]
        raise
    seed = transaction.base.seed if order.picks_targets else None
    transaction.orders.append(RecordedOrder(order, given_at, entry_count, seed=seed))


def _ends_the_fight(transaction: Transaction, order: Order) -> bool:
    """Return whether the order is to move the clock so far that a fight cannot go on (Y6)."""
    if not (transaction.base.fight and isinstance(order, ClockOrder | ResumeMove)):
        return False
    if isinstance(order, NextTurn | Peace):
        return False
    trial = Transaction(transaction.world(), unattended=True)
    start_order(trial, order)
    return clock.time_ahead(trial) >= LONG_WAIT


def _give_order(transaction: Transaction, *, dice_have_fallen: bool) -> None:
    """Start the agenda's first order.

    Once dice have been rolled, a refused order is skipped with a remark, so that it does not undo
    the whole plan.
    """
    order, agenda = cast(Order, transaction.agenda.pop(0)), transaction.agenda
    try:
        if isinstance(order, ResumeTrip):
            resume(transaction, order)
            _give_order(transaction, dice_have_fallen=dice_have_fallen)
            transaction.is_resuming = True
            return
        if _ends_the_fight(transaction, order):
            agenda.insert(0, order)
            start_order(transaction, Peace(by_waiting=True))
            if agenda[0] is order:
                _give_order(transaction, dice_have_fallen=dice_have_fallen)
            return
        start_order(transaction, order)
    except AwaitingRoll:
        transaction.agenda.insert(0, order)
        raise
    except Refused as refusal:
        if not (dice_have_fallen or transaction.is_resuming) or isinstance(refusal, Cancelled):
            raise
        transaction.remark_and_record(
            fact("plan-part-left-out", reason=str(refusal)), kind="change"
        )
