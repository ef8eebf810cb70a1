"""The one door: apply(world, command) -> Outcome."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tracker.rules.engine import actions, clock, roster, settings
from tracker.rules.engine.effects.definitions import define, undefine
from tracker.rules.engine.roster import Enlist
from tracker.rules.engine.timers import cancel_timer, set_timer
from tracker.rules.engine.transaction import Awaiting, MoveObserver, Progress, Transaction
from tracker.rules.model import commands
from tracker.rules.model.commands import Answer, Continue, Move, Order, Plan, Stop, TargetStep
from tracker.rules.model.dice import scramble, throw
from tracker.rules.model.world import Entry, Pending, World
from tracker.rules.spec.kinds import read_total
from tracker.rules.systems import all_options
from tracker.rules.text.refusal import Cancelled, Refused

Command = Order | Plan | Enlist | Answer | Continue | Stop

_ORDERS: dict[type, Callable[[Transaction, Any], None]] = {
    commands.Add: roster.add,
    commands.Edit: roster.edit,
    commands.Remove: roster.remove,
    commands.Duplicate: roster.duplicate,
    commands.Reorder: roster.reorder,
    commands.Group: roster.group,
    commands.SetAside: roster.set_aside,
    commands.SetOptions: settings.set_options,
    commands.SetStores: settings.set_stores,
    commands.Note: settings.note,
    commands.Act: actions.act,
    commands.Wait: clock.wait,
    commands.NextEvent: clock.next_event,
    commands.SetActivity: clock.set_activity,
    commands.Recover: clock.recover,
    commands.Travel: clock.travel,
    commands.WaitUntil: clock.wait_until,
    commands.SetDate: settings.set_date,
    commands.Define: define,
    commands.Undefine: undefine,
    commands.SetTimer: set_timer,
    commands.CancelTimer: cancel_timer,
}


class Outcome(NamedTuple):
    world: World
    entries: tuple[Entry, ...]
    alarms: tuple[str, ...]
    """What would have halted the clock, even in a move's last second."""
    remarks: tuple[str, ...] = ()
    """Whom or what the command passed over."""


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
    _begin(transaction, world, command)
    recorder, pending = transaction.recorder, None
    try:
        _work_through(transaction, resumed=isinstance(command, Answer | Continue))
    except Awaiting as awaited:
        pending = Pending(awaited.roll, tuple(transaction.roller.totals), awaited.so_far)
    alarms = () if pending else recorder.alarms
    return Outcome(
        transaction.world(pending), tuple(recorder.entries), alarms, tuple(transaction.remarks)
    )


def rehearse(
    world: World, command: Order | Continue | Stop, progress: Progress | None = None
) -> Transaction:
    """Only a command's first step, which rolls nothing and does not move the clock."""
    transaction = Transaction(world, progress=progress)
    _begin(transaction, world, command)
    transaction.roller.is_typed = lambda who: True
    try:
        if isinstance(command, Order):
            _give_order(transaction, dice_have_fallen=False)
    except Awaiting as awaited:
        transaction.announce("action", f"{awaited.roll.why} will be rolled: {awaited.roll.dice}.")
    return transaction


def _begin(transaction: Transaction, world: World, command: Command) -> None:
    if isinstance(command, Answer):
        _answer(transaction, world, command)
    elif isinstance(command, Stop):
        if not world.agenda:
            raise Refused("There is no move of the clock to stop.")
        if world.pending and not isinstance(world.agenda[0], Move):
            raise Refused("This roll is not part of a move of the clock. Answer it, or undo.")
        transaction.announce("action", "The rest of the move is dropped.")
    elif world.pending:
        raise Refused(f"{world.roller}'s roll is awaited. Type its total, have it rolled, or undo.")
    elif isinstance(command, Continue):
        if not world.halted:
            raise Refused("The clock has not halted, so there is nothing to continue.")
        transaction.agenda = list(world.agenda)
        transaction.announce("clock", "The clock goes on.")
    elif isinstance(command, Enlist):
        roster.enlist(transaction, command)
    else:
        transaction.agenda = list(command.orders) if isinstance(command, Plan) else [command]


def _answer(transaction: Transaction, world: World, answer: Answer) -> None:
    if world.pending is None:
        raise Refused("No roll is awaited.")
    dice, total, roller = world.pending.roll.dice, answer.total, transaction.roller
    if total is None:
        total, roller.counter = throw(dice, roller.seed, roller.counter)
    else:
        total = read_total(total, dice)
    roller.answers = [*world.pending.answers, total]
    transaction.agenda = list(world.agenda)
    transaction.recorder.alarms = world.alarms
    if answer.rest:
        roller.is_typed = None


def _work_through(transaction: Transaction, *, resumed: bool) -> None:
    agenda, first_counter, taken = transaction.agenda, transaction.roller.counter, 0
    while agenda:
        step = agenda[0]
        if isinstance(step, TargetStep):
            if transaction.progress:
                transaction.progress(taken / (taken + len(agenda)))
            actions.take_step(transaction, step)
            del agenda[0]
            taken += 1
        elif isinstance(step, Move):
            if clock.carry_on(transaction, step):
                del agenda[0]
            if agenda and transaction.recorder.alarms:
                transaction.announce("change", "The clock halts.")
                return
        else:
            _give_order(
                transaction, dice_have_fallen=resumed or transaction.roller.counter != first_counter
            )


def _give_order(transaction: Transaction, *, dice_have_fallen: bool) -> None:
    """Once dice have fallen, an order that they made impossible must not undo the whole plan."""
    order = transaction.agenda.pop(0)
    characters, written = list(transaction.characters.values()), len(transaction.recorder.entries)
    try:
        _ORDERS[type(order)](transaction, order)
    except Awaiting:
        transaction.agenda.insert(0, order)
        raise
    except Refused as refusal:
        if not dice_have_fallen or isinstance(refusal, Cancelled):
            raise
        transaction.replace_roster(characters)
        del transaction.recorder.entries[written:]
        transaction.remarks.append(f"Part of the plan is left out. {refusal}")
        transaction.announce("change", transaction.remarks[-1])
