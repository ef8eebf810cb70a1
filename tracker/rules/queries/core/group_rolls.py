"""The rolls that several characters owe together."""

from contextlib import suppress

from msgspec.structs import replace

from tracker.rules.engine import Transaction, apply
from tracker.rules.model import ActionStep, AgendaStep, Answer, Attack, Roll, RollResult, World
from tracker.rules.queries.core.latest_world import once_per_world
from tracker.rules.queries.fights.attack_choices import is_attacking
from tracker.rules.text import Refused

MOST_OWED, _MOST_LOOKED_AT = 12, 30


class _TimeHasPassed(Exception):
    pass


class _SameSecond:
    """Stops a move of the clock as soon as it goes past one second."""

    def __init__(self, second: int) -> None:
        self.at = second + 1

    def look(self, transaction: Transaction, reached: int) -> None:
        raise _TimeHasPassed


def rolls_owed(world: World) -> list[Roll]:
    """Return the awaited roll, and the same roll of each other character who owes it just now."""
    return [roll for roll, _ in _owed(world).values()]


def step_of_owed_roll(world: World, roll: Roll) -> AgendaStep:
    """Return the step that calls for one of the rolls that are owed."""
    return _owed(world)[roll.character_id][1]


@once_per_world
def _owed(world: World) -> dict[int, tuple[Roll, AgendaStep]]:
    """Return each character's owed roll, with the step that calls for it.

    To find the later rolls, it plays on in a copy of the world, with the best total for each roll.
    """
    if world.pending is None:
        return {}
    first, first_attack = world.pending.roll, _attack_under_way(world)
    owed, observer = {first.character_id: (first, world.agenda[0])}, _SameSecond(world.elapsed)
    world = replace(world, pending=replace(world.pending, kept=()))
    with suppress(_TimeHasPassed, Refused):
        for _ in range(_MOST_LOOKED_AT):
            if world.pending is None or len(owed) == MOST_OWED:
                break
            roll = world.pending.roll
            if first.optional:
                if not _is_sure_to_come(_attack_under_way(world), first_attack):
                    break
            elif roll.optional or is_attacking(world):
                break
            if roll.reason.kind == first.reason.kind:
                owed.setdefault(roll.character_id, (roll, world.agenda[0]))
            best = (
                roll.dice.totals[0]
                if roll.under
                else roll.dice.count * roll.dice.sides + roll.dice.plus
            )
            world = apply(world, Answer(max(0, best)), observer=observer).world
    return owed


def early_result(world: World, roll: Roll) -> RollResult | None:
    """Return what has been given for a roll whose turn has yet to come, if anything has."""
    kept = world.pending.kept if world.pending else ()
    return next((it.result for it in kept if it.roll.key_with_dice == roll.key_with_dice), None)


def _attack_under_way(world: World) -> Attack | None:
    step = world.agenda[0]
    return step.attack if isinstance(step, ActionStep) else None


def _is_sure_to_come(attack: Attack | None, first: Attack | None) -> bool:
    """Return whether a reaction to this attack can be asked for along with one to the first.

    It cannot if it is offered only after a hit, and the attack has yet to be rolled.
    """
    if attack is None or first is None:
        return False
    return not attack.places or attack.attacker_id == first.attacker_id
