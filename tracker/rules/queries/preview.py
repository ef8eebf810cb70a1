"""What a command would do, and its odds. No die is rolled, so nothing is given away."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.rules.engine import actions
from tracker.rules.engine.agenda import apply, rehearse
from tracker.rules.engine.transaction import AwaitingRoll, Transaction
from tracker.rules.model.commands import (
    MOVING,
    Act,
    ActionStep,
    Answer,
    Continue,
    Move,
    Order,
    Plan,
    Stop,
    Wait,
)
from tracker.rules.model.odds import Odds, pass_chance
from tracker.rules.model.progress import Progress
from tracker.rules.model.rolls import Purpose, Roll, RollRecord
from tracker.rules.model.world import World
from tracker.rules.queries.supplies import supply_notes
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.kinds import read_total
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import percent


class TargetPreview(NamedTuple):
    name: str
    text: str
    odds: Odds


class ActionPreview(NamedTuple):
    shown: list[TargetPreview]
    more: int
    left_out: list[str]


def preview_action(
    world: World, order: Act, most: int = 4, progress: Progress | None = None
) -> ActionPreview:
    """What an action holds for its first few targets. Refuses as `apply` would."""
    transaction = _probe(world)
    transaction.progress = progress
    target_steps = actions.target_steps(transaction, order)
    left_out = transaction.remarks
    shown = [_prospect(world, step) for step in target_steps[:most]]
    return ActionPreview(shown, len(target_steps) - len(shown), left_out)


def preview_command(
    world: World, command: Order | Answer | Continue | Stop, progress: Progress | None = None
) -> str:
    """What any command sets out to do, in a sentence or two. Refuses as `apply` would."""
    if isinstance(command, Answer):
        if world.pending is None:
            raise Refused("No roll is awaited.")
        if command.total is not None:
            return world.pending.roll.told(read_total(command.total, world.pending.roll.dice))
        return "Rolls the rest of this action." if command.rest else "Rolls it."
    transaction = rehearse(world, command, progress)
    if isinstance(command, Act):
        ahead = preview_action(world, command, most=2)
        told = [
            f"{each.name}: {each.text.rstrip('.')}. {odds_words(each.odds)}" for each in ahead.shown
        ]
        return " ".join(
            [*told, *([f"And {ahead.more} more."] if ahead.more else []), *ahead.left_out]
        )
    told = [entry.text for entry in transaction.recorder.entries[:3]]
    if len(transaction.recorder.entries) > len(told):
        told.append(f"And {len(transaction.recorder.entries) - len(told)} more.")
    if (end := _end_of_move(transaction)) is not None:
        told.append(f"It will be {world.calendar.moment(end)}.")
        told += [each.text for each in supply_notes(transaction.world(), end) if each.grave]
    return " ".join([*told, *(each for each in transaction.remarks if each not in told)])


def move_length(world: World, command: object) -> int:
    """The most seconds that a command would move the clock by; 0 if it would be refused."""
    if isinstance(command, Plan):
        return sum(move_length(world, order) for order in command.orders)
    if not isinstance(command, MOVING | Continue):
        return 0
    try:
        moves = [step for step in rehearse(world, command).agenda[:1] if isinstance(step, Move)]
    except Refused:
        return 0
    return moves[0].end - world.elapsed if moves else 0


def brings_a_roll(world: World, order: Wait) -> bool:
    try:
        return apply(world, order).world.pending is not None
    except Refused:
        return False


def _end_of_move(transaction: Transaction) -> int | None:
    step = transaction.agenda[0] if transaction.agenda else None
    return step.end if isinstance(step, Move) and step.manner != "recovery" else None


def awaited_odds(world: World) -> str:
    """The awaited roll's chance to pass, or the odds of the action that it opens."""
    assert world.pending is not None
    if world.pending.roll.target is not None:
        return f"{percent(pass_chance(world.pending.roll))} to pass"
    step = world.agenda[0]
    if not isinstance(step, ActionStep):
        return ""
    if world.pending.answers and world.pending.roll.purpose == Purpose.RESISTANCE:
        dealt = {"damage": str(max(0, world.pending.answers[0]))}
        step = replace(step, arguments=step.arguments | dealt)
    elif world.pending.answers:
        return ""
    return odds_words(_prospect(world, step).odds)


def roll_title(roll: Roll | RollRecord, name: str) -> str:
    """Whose dice they are. A damage roll is the target's, but somebody else throws it."""
    if roll.purpose == Purpose.DAMAGE and roll.why == "Damage":
        return f"Damage against {name}"
    return f"{name} · {roll.why}"


def odds_words(odds: Odds) -> str:
    return " · ".join(f"{outcome} {percent(share)}" for outcome, share in odds.items())


def roll_words(roll: Roll) -> str:
    return f"{roll.working}; needs {roll.needed}" if roll.needed else roll.working


def _probe(world: World) -> Transaction:
    return Transaction(replace(world, options=world.options | {"dice": "table"}))


def _prospect(world: World, step: ActionStep) -> TargetPreview:
    transaction, character = _probe(world), world.character(step.character_id)
    action = actions.action_of(character, step.verb)
    arguments = actions.values_of(transaction, step)
    odds = action.odds(ReadContext(world, character), character, *arguments) if action.odds else {}
    if action.preview:
        return TargetPreview(
            character.name,
            action.preview(ReadContext(world, character), character, *arguments),
            odds,
        )
    try:
        actions.take_step(transaction, step)
    except AwaitingRoll as awaited:
        roll = awaited.roll
        if roll.target is not None and not odds:
            odds = {"passes": pass_chance(roll)}
        text = f"{awaited.so_far} {roll.why}: {roll_words(roll)}"
    else:
        text = " ".join(entry.text for entry in transaction.recorder.entries)
    return TargetPreview(character.name, text.strip().removeprefix(f"{character.name} "), odds)
