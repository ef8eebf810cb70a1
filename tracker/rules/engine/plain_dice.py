"""This module rolls dice that belong to no rule, and writes them in the journal (W7)."""

from tracker.rules.engine.transaction import Transaction
from tracker.rules.model.commands import RollDice
from tracker.rules.model.dice import Dice, throw
from tracker.rules.model.facts import fact
from tracker.rules.spec.kinds import Damage, Text
from tracker.rules.text.refusal import Refused, quoted


def read_dice(text: str) -> Dice:
    if isinstance(dice := Damage().read(text), int):
        raise Refused(f"{quoted(text)} is not dice. Write them like 5D+2 or 2d10+3.")
    return dice


def roll_dice(transaction: Transaction, order: RollDice) -> None:
    dice, purpose = read_dice(order.dice), Text().read(order.purpose)
    result, transaction.roller.counter = throw(
        dice, transaction.roller.seed, transaction.roller.counter
    )
    faces = tuple(map(str, result.faces)) if dice.count > 1 or dice.plus else ()
    transaction.record(
        fact("dice-rolled", dice=str(dice), purpose=purpose, faces=faces, total=result.total)
    )
