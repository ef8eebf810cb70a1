"""The one door: apply(world, command) -> Outcome."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

from msgspec.structs import replace

from tracker.rules.engine import actions, chapters, clock, days, fights, roster
from tracker.rules.engine.effects.definitions import define, undefine
from tracker.rules.engine.options import set_options
from tracker.rules.engine.stores import set_stores
from tracker.rules.engine.timers import cancel_timer, set_date, set_timer
from tracker.rules.engine.transaction import AwaitingRoll, Fall, MoveObserver, Transaction
from tracker.rules.model import commands
from tracker.rules.model.commands import (
    ActionStep,
    AgendaStep,
    Answer,
    Continue,
    InitiativeStep,
    Move,
    Note,
    Order,
    Plan,
    Stop,
)
from tracker.rules.model.dice import scramble
from tracker.rules.model.facts import Fact, fact
from tracker.rules.model.journal import Entry
from tracker.rules.model.progress import Progress
from tracker.rules.model.rolls import RollResult
from tracker.rules.model.world import Pending, RecordedOrder, World
from tracker.rules.spec.kinds import read_total
from tracker.rules.systems import all_options
from tracker.rules.text.refusal import Cancelled, Refused

Command = Order | Plan | Answer | Continue | Stop

_ORDERS: dict[type, Callable[..., None]] = {
    commands.Add: roster.add,
    commands.ImportCharacters: roster.import_characters,
    commands.Chapter: chapters.begin_chapter,
    commands.JoinFight: fights.join_fight,
    commands.SetInitiative: fights.set_initiative,
    commands.PlaceInFight: fights.place_in_fight,
    commands.NextTurn: fights.pass_turn,
    commands.Peace: fights.make_peace,
    commands.Edit: roster.edit,
    commands.Remove: roster.remove,
    commands.Duplicate: roster.duplicate,
    commands.Reorder: roster.reorder,
    commands.Group: roster.group,
    commands.SetAside: roster.set_aside,
    commands.SetOptions: set_options,
    commands.SetStores: set_stores,
    commands.Note: chapters.write_note,
    commands.Act: actions.act,
    commands.Wait: clock.wait,
    commands.NextEvent: clock.next_event,
    commands.SetActivity: clock.set_activity,
    commands.Recover: clock.recover,
    commands.Travel: clock.pass_days,
    commands.Downtime: clock.pass_days,
    commands.WaitUntil: clock.wait_until,
    commands.SetDate: set_date,
    commands.Define: define,
    commands.Undefine: undefine,
    commands.SetTimer: set_timer,
    commands.CancelTimer: cancel_timer,
}


class Outcome(NamedTuple):
    world: World
    entries: tuple[Entry, ...]
    alarms: tuple[Entry, ...]
    """What would have halted the clock, even in a move's last second."""
    remarks: tuple[Fact, ...] = ()
    """Whom or what the command passed over."""
    orders: tuple[RecordedOrder, ...] = ()
    goes_on: bool = False
    """Whether it is only more of an action that had begun."""
    falls: Sequence[Fall] = ()


def new_world(seed: int) -> World:
    options = {option.name: option.default for option in all_options()}
    return World(options=options, seed=dice_seed(seed))


def dice_seed(number: int, stream: int = 0) -> int:
    """A seed that shares no dice with its neighbours', and that any JSON reader holds exactly."""
    return scramble(number, stream) >> 11


def apply(
    world: World,
    command: Command,
    *,
    unattended: bool = False,
    observer: MoveObserver | None = None,
    progress: Progress | None = None,
) -> Outcome:
    """Unattended play rolls every die, never halts and keeps no journal."""
    transaction = Transaction(world, unattended=unattended, observer=observer, progress=progress)
    recorder, pending = transaction.recorder, None
    if isinstance(command, Note) and world.agenda:
        # A note leaves an awaited roll or a halted move as it is (Z9).
        chapters.write_note(transaction, command)
        entries = tuple(replace(each, survives_replay=True) for each in recorder.entries)
        return Outcome(world, entries, (), goes_on=True)
    _begin(transaction, world, command)
    resumed = isinstance(command, Answer | Continue)
    try:
        _work_through(transaction, resumed=resumed)
    except AwaitingRoll as awaited:
        pending = transaction.suspend(awaited)
    alarms = () if pending else recorder.alarms
    told = tuple(recorder.entries), alarms, tuple(transaction.remarks)
    return Outcome(
        transaction.world(pending), *told, tuple(transaction.orders), resumed, transaction.falls
    )


def rehearse(
    world: World, command: Order | Continue | Stop, progress: Progress | None = None
) -> Transaction:
    """Apply only a command's first step, which rolls nothing and does not move the clock."""
    transaction = Transaction(world, progress=progress)
    if isinstance(command, Note):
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


def _begin(transaction: Transaction, world: World, command: Command) -> None:
    if isinstance(command, Answer):
        _answer(transaction, world, command)
    elif isinstance(command, Stop):
        if not world.agenda:
            raise Refused("There is no move of the clock to stop.")
        if world.move is None:
            raise Refused("This roll is not part of a move of the clock. Answer it, or undo.")
        drop_move(transaction, world.agenda, world.pending)
        transaction.record(fact("move-stopped"))
    elif world.pending:
        raise Refused(f"{world.roller}'s roll is awaited. Type its total, have it rolled, or undo.")
    elif isinstance(command, Continue):
        if not world.halted:
            raise Refused("The clock has not halted, so there is nothing to continue.")
        transaction.agenda = list(world.agenda)
        transaction.record(fact("clock-goes-on"), kind="clock")
    else:
        drop_move(transaction, world.agenda, world.pending)
        transaction.agenda = list(command.orders) if isinstance(command, Plan) else [command]


def drop_move(
    transaction: Transaction, agenda: Sequence[AgendaStep], pending: Pending | None
) -> None:
    """Cancel what is left of an unfinished move, if this agenda begins with one."""
    if agenda and isinstance(move := agenda[0], Move):
        written = len(transaction.recorder.entries)
        transaction.orders.append(RecordedOrder(Stop(), transaction.elapsed, written, pending))
        if move.manner == "travel":
            transaction.update(interrupted_trip=tuple(agenda))
        days.set_downtime(transaction, move, in_downtime=False)
        fights.renew_turn(transaction)


def _answer(transaction: Transaction, world: World, answer: Answer) -> None:
    if world.pending is None:
        raise Refused("No roll is awaited.")
    pending, roller = world.pending, transaction.roller
    dice, typed = pending.roll.dice, answer.total
    made = roller.throw(dice) if typed is None else RollResult(read_total(typed, dice))
    roller.answers = [*(each.result for each in pending.made), made]
    transaction.agenda = list(world.agenda)
    transaction.recorder.alarms = world.alarms
    if answer.rest:
        roller.is_typed = None


def _work_through(transaction: Transaction, *, resumed: bool) -> None:
    agenda, first_counter, taken = transaction.agenda, transaction.roller.counter, 0
    while agenda:
        step = agenda[0]
        if isinstance(step, ActionStep | InitiativeStep):
            if transaction.progress:
                transaction.progress(taken / (taken + len(agenda)))
            take_step(transaction)
            taken += 1
        elif isinstance(step, Move):
            if clock.carry_on(transaction, step):
                del agenda[0]
            fights.renew_turn(transaction)
            if agenda and transaction.recorder.alarms:
                transaction.record(fact("clock-halts"), kind="change")
                return
        else:
            _give_order(
                transaction, dice_have_fallen=resumed or transaction.roller.counter != first_counter
            )


def take_step(transaction: Transaction) -> None:
    """Take the agenda's first step, which is neither an order nor a move, and remove it."""
    if isinstance(step := transaction.agenda[0], InitiativeStep):
        fights.roll_initiative(transaction, step)
        del transaction.agenda[0]
    else:
        actions.take_step(transaction)


def give(transaction: Transaction, order: Order, **as_before: bool) -> None:
    """An order's first step. If it is refused, it leaves no trace."""
    characters, written = list(transaction.characters.values()), len(transaction.recorder.entries)
    try:
        _ORDERS[type(order)](transaction, order, **as_before)
    except Refused:
        transaction.replace_roster(characters)
        del transaction.recorder.entries[written:]
        raise
    transaction.orders.append(RecordedOrder(order, transaction.elapsed, written))


def _give_order(transaction: Transaction, *, dice_have_fallen: bool) -> None:
    """Once dice have fallen, an order that they made impossible must not undo the whole plan."""
    order = cast(Order, transaction.agenda.pop(0))
    try:
        give(transaction, order)
    except AwaitingRoll:
        transaction.agenda.insert(0, order)
        raise
    except Refused as refusal:
        if not dice_have_fallen or isinstance(refusal, Cancelled):
            raise
        transaction.remarks.append(fact("plan-part-left-out", reason=str(refusal)))
        transaction.record(transaction.remarks[-1], kind="change")
