"""The one door: apply(world, command) -> Outcome."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tracker.rules import acting, clock, commands, roster, settings
from tracker.rules.commands import Answer, Continue, Move, Order, Plan, Stop, Turn
from tracker.rules.dice import scramble, throw
from tracker.rules.refusal import Refused
from tracker.rules.roster import Enlist
from tracker.rules.systems import all_options
from tracker.rules.table import Awaiting, Table, Watch
from tracker.rules.world import Entry, Pending, World

Command = Order | Plan | Enlist | Answer | Continue | Stop

_ORDERS: dict[type, Callable[[Table, Any], None]] = {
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
    commands.Act: acting.act,
    commands.Wait: clock.wait,
    commands.NextEvent: clock.next_event,
    commands.SetActivity: clock.set_activity,
    commands.Recover: clock.recover,
    commands.Travel: clock.travel,
}


class Outcome(NamedTuple):
    world: World
    entries: tuple[Entry, ...]
    alarms: tuple[str, ...]
    """What would have halted the clock, even in a move's last second."""


def new_world(seed: int) -> World:
    options = {option.name: option.default for option in all_options()}
    return World(options=options, seed=dice_seed(seed))


def dice_seed(number: int, stream: int = 0) -> int:
    """A seed that shares no dice with its neighbours', and that any JSON reader holds exactly."""
    return scramble(number, stream) >> 11


def apply(
    world: World, command: Command, *, unattended: bool = False, watch: Watch | None = None
) -> Outcome:
    """Unattended play rolls every die, never halts and keeps no journal."""
    table = Table(world, unattended=unattended)
    table.watch = watch
    _begin(table, world, command)
    try:
        _work_through(table, resumed=isinstance(command, Answer | Continue))
    except Awaiting as awaited:
        pending = Pending(awaited.who, awaited.roll, table.used, awaited.so_far)
        return Outcome(table.world(pending), tuple(table.entries), ())
    return Outcome(table.world(), tuple(table.entries), table.alarms)


def rehearse(world: World, command: Order | Continue | Stop) -> Table:
    """Only a command's first step, which rolls nothing and does not move the clock."""
    table = Table(world)
    _begin(table, world, command)
    if isinstance(command, Order):
        _give_order(table, dice_have_fallen=False)
    return table


def _begin(table: Table, world: World, command: Command) -> None:
    if isinstance(command, Answer):
        _answer(table, world, command)
    elif isinstance(command, Stop):
        if not world.agenda:
            raise Refused("There is no move of the clock to stop.")
        if world.pending and not isinstance(world.agenda[0], Move):
            raise Refused("This roll is not part of a move of the clock. Answer it, or undo.")
        table.announce("action", "The rest of the move is dropped.")
    elif world.pending:
        name = world.character(world.pending.who).name
        raise Refused(f"{name}'s roll is awaited. Type its total, have it rolled, or undo.")
    elif isinstance(command, Continue):
        if not world.halted:
            raise Refused("The clock has not halted, so there is nothing to continue.")
        table.agenda = list(world.agenda)
        table.announce("clock", "The clock goes on.")
    elif isinstance(command, Enlist):
        roster.enlist(table, command)
    else:
        table.agenda = list(command.orders) if isinstance(command, Plan) else [command]


def _answer(table: Table, world: World, answer: Answer) -> None:
    if world.pending is None:
        raise Refused("No roll is awaited.")
    dice, total = world.pending.roll.dice, answer.total
    if total is None:
        total, table.counter = throw(dice, table.seed, table.counter)
    else:
        dice.check(total)
    table.used = (*world.pending.answers, total)
    table.answers = list(table.used)
    table.agenda = list(world.agenda)
    table.alarms = world.alarms
    if answer.rest:
        table.typed = ()


def _work_through(table: Table, *, resumed: bool) -> None:
    agenda, first_counter = table.agenda, table.counter
    while agenda:
        step = agenda[0]
        if isinstance(step, Turn):
            acting.take_turn(table, step)
            del agenda[0]
        elif isinstance(step, Move):
            if clock.carry_on(table, step):
                del agenda[0]
            if agenda and table.alarms:
                table.announce("change", "The clock halts.")
                return
        else:
            _give_order(table, dice_have_fallen=resumed or table.counter != first_counter)


def _give_order(table: Table, *, dice_have_fallen: bool) -> None:
    """Once dice have fallen, an order that they made impossible must not undo the whole plan."""
    order = table.agenda.pop(0)
    characters, written = dict(table.characters), len(table.entries)
    try:
        _ORDERS[type(order)](table, order)
    except Refused as refusal:
        if not dice_have_fallen:
            raise
        table.characters = characters
        del table.entries[written:]
        table.announce("change", f"Part of the plan is left out. {refusal}")
