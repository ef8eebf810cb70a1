"""This module runs a fight's initiative, turns and rounds (F2 to F6)."""

from bisect import insort
from collections.abc import Container
from functools import partial
from itertools import count, takewhile

from msgspec.structs import replace

from tracker.rules.engine.clock import first_due, start_move
from tracker.rules.engine.eligibility import out_of_play
from tracker.rules.engine.transaction import Transaction
from tracker.rules.model import limits
from tracker.rules.model.character import Character
from tracker.rules.model.commands import (
    Ids,
    InitiativeStep,
    JoinFight,
    Move,
    NextTurn,
    Peace,
    PlaceInFight,
    SetInitiative,
)
from tracker.rules.model.facts import fact
from tracker.rules.model.fight import Fight, Fighter
from tracker.rules.model.gametime import MINUTE, ROUND
from tracker.rules.model.odds import distribution
from tracker.rules.model.rolls import NOBODY
from tracker.rules.spec.names import SIDES, side_of
from tracker.rules.systems import INITIATIVE, SYSTEMS
from tracker.rules.text.refusal import Inapplicable, Refused

_ALLIES_FIRST = 10**6


def join_fight(transaction: Transaction, order: JoinFight) -> None:
    fight = transaction.base.fight or Fight(transaction.elapsed)
    newcomers = _newcomers(transaction, order, set(fight.ids))
    if len(fight.order) + len(newcomers) > limits.FIGHTERS:
        raise Refused(f"A fight holds at most {limits.FIGHTERS:,}. Say who is in it.")
    if not transaction.base.fight:
        transaction.record(fact("fight-begins"), kind="clock", topic="fight")
    transaction.update(fight=fight)
    if transaction.context.options[INITIATIVE] == "each":
        transaction.agenda[:0] = [InitiativeStep(character.id) for character in newcomers]
        return
    sides = ([character for character in newcomers if side_of(character) == side] for side in SIDES)
    transaction.agenda[:0] = [
        InitiativeStep(
            max(side, key=partial(_average_initiative, transaction)).id,
            tuple(character.id for character in side),
        )
        for side in sides
        if side
    ]


def roll_initiative(transaction: Transaction, step: InitiativeStep) -> None:
    character, fight = transaction.characters[step.character_id], _fight(transaction)
    side = side_of(character)
    if step.side and side in fight.sides:
        total = fight.sides[side]
    else:
        total = transaction.roll(
            SYSTEMS[character.system].initiative(transaction.context, character)
        )
    fighters = [Fighter(character.id, total)]
    if step.side:
        group, lead = transaction.members(step.side), _ALLIES_FIRST * (side == "allies")
        fighters = [
            Fighter(each.id, total, lead + _average_initiative(transaction, each)) for each in group
        ]
        transaction.update(fight=replace(fight, sides=fight.sides | {side: total}))
    subjects = transaction.members(step.side) if step.side else [character]
    transaction.record(fact("initiative", total=total), subjects, topic="initiative")
    _insert_fighters(transaction, fighters)
    if fight.is_under_way:
        _count_as_done_if_above_the_turn(transaction, [each.character_id for each in fighters])
    if not any(isinstance(each, InitiativeStep) for each in transaction.agenda[1:2]):
        renew_turn(transaction)
        _follow_new_order(transaction)


def set_initiative(transaction: Transaction, order: SetInitiative) -> None:
    fight, group = _fight(transaction), _fighters(transaction, order.character_ids)
    chosen_ids = {character.id for character in group}
    _insert_fighters(
        transaction,
        [replace(it, total=order.total) for it in fight.order if it.character_id in chosen_ids],
    )
    unchanged = {side_of(transaction.characters[key]) for key in set(fight.ids) - chosen_ids}
    sides = {
        side: total if side in unchanged else order.total for side, total in fight.sides.items()
    }
    transaction.update(fight=replace(_fight(transaction), sides=sides))
    transaction.record(fact("initiative-set", total=order.total), group)
    _follow_new_order(transaction, chosen_ids)


def place_in_fight(transaction: Transaction, order: PlaceInFight) -> None:
    """Move characters next to another in the turn order, and give them that one's initiative."""
    fight, group = _fight(transaction), _fighters(transaction, order.character_ids)
    (neighbour,) = _fighters(transaction, (order.beside,))
    chosen_ids = {character.id for character in group}
    if neighbour.id in chosen_ids:
        raise Refused(f"{neighbour.name} cannot act {order.side} themselves.")
    places = [each for each in fight.order if each.character_id not in chosen_ids]
    at = [each.character_id for each in places].index(neighbour.id)
    moved = [replace(places[at], character_id=key) for key in fight.ids if key in chosen_ids]
    at += order.side == "after"
    transaction.update(fight=replace(fight, order=(*places[:at], *moved, *places[at:])))
    transaction.record(fact("turn-moved", side=order.side, neighbour=neighbour.name), group)
    _follow_new_order(transaction, chosen_ids)


def pass_turn(transaction: Transaction, order: NextTurn, moves: bool | None = None) -> None:
    """Give the turn to the next fighter who can act, or end the round if there is none.

    A replay sets `moves` to say whether the round ended the first time.
    """
    fight = _with_turn_ended(replace(_fight(transaction), is_under_way=True))
    transaction.update(fight=fight)
    if _next_to_act(transaction) is None if moves is None else moves:
        start_move(transaction, ROUND)
        transaction.record(
            fact("round-ends", round=fight.round_at(transaction.elapsed)), kind="clock"
        )
    else:
        _give_turn(transaction)


def make_peace(transaction: Transaction, order: Peace, moves: bool | None = None) -> None:
    """End the fight, and move the clock to the next whole minute unless an event is due by then.

    A replay sets `moves` to say whether the clock moved the first time.
    """
    rounds = _fight(transaction).round_at(transaction.elapsed)
    transaction.update(fight=None)
    transaction.record(fact("fight-ends", rounds=rounds), kind="clock", topic="peace")
    left, due = -transaction.elapsed % MINUTE, first_due(transaction)
    if (due is None or due > transaction.elapsed + left) if moves is None else moves:
        start_move(transaction, left)


def renew_turn(transaction: Transaction, move: Move | None = None) -> None:
    """If a new round has begun, give the turn to the first fighter who can act.

    A move that began in an earlier round counts as a new round even after it has halted in this
    one. So the turn does not depend on where the move halted, and a replay gives the same turn.
    """
    if (fight := transaction.base.fight) is None:
        return
    now = fight.round_at(transaction.elapsed)
    if fight.round != now or (move and fight.round_at(move.start) != now):
        transaction.update(fight=replace(fight, round=now, turn=None, done=()))
        _give_turn(transaction)


def leave_fight(transaction: Transaction) -> None:
    """Drop removed characters from the fight. Pass the turn on if its holder has left play."""
    if fight := transaction.base.fight:
        roster = transaction.characters
        holder = roster.get(fight.turn or NOBODY)
        has_left = fight.turn is not None and (holder is None or holder.is_set_aside)
        fight = _with_turn_ended(fight) if has_left else fight
        order = tuple(each for each in fight.order if each.character_id in roster)
        done = tuple(filter(roster.__contains__, fight.done))
        transaction.update(fight=replace(fight, order=order, done=done))
        if has_left:
            _give_turn(transaction)


def can_act(character: Character) -> bool:
    return character.is_alert and not character.is_set_aside


def _fight(transaction: Transaction) -> Fight:
    if transaction.base.fight is None:
        raise Refused("There is no fight just now.")
    return transaction.base.fight


def _fighters(transaction: Transaction, ids: Ids) -> list[Character]:
    fighter_ids = set(_fight(transaction).ids)
    return transaction.eligible_or_refuse(
        ids, lambda character: None if character.id in fighter_ids else "is not in the fight"
    )


def _newcomers(
    transaction: Transaction, order: JoinFight, fighter_ids: set[int]
) -> list[Character]:
    def obstacle(character: Character) -> str | None:
        return "is in the fight already" if character.id in fighter_ids else out_of_play(character)

    if order.character_ids:
        return transaction.eligible_or_refuse(order.character_ids, obstacle)
    everyone = transaction.characters.values()
    if joining := [
        character for character in everyone if not (obstacle(character) or character.is_vehicle)
    ]:
        return joining
    raise Inapplicable(
        "Everyone is in the fight already." if fighter_ids else "Nobody here can fight."
    )


def _average_initiative(transaction: Transaction, character: Character) -> float:
    dice = SYSTEMS[character.system].initiative(transaction.context, character).dice
    return round(sum(total * share for total, share in distribution(dice).items()), 6)


def _insert_fighters(transaction: Transaction, places: list[Fighter]) -> None:
    """Insert fighters into the turn order by total, then precedence, then roster order."""
    fight, rows = _fight(transaction), dict(zip(transaction.characters, count()))
    moved_ids = {each.character_id for each in places}
    order = [each for each in fight.order if each.character_id not in moved_ids]
    for place in places:
        insort(
            order, place, key=lambda each: (-each.total, -each.precedence, rows[each.character_id])
        )
    transaction.update(fight=replace(fight, order=tuple(order)))


def _count_as_done_if_above_the_turn(transaction: Transaction, latecomer_ids: list[int]) -> None:
    fight = _fight(transaction)
    above = set(takewhile(lambda key: key != fight.turn, fight.ids))
    transaction.update(
        fight=replace(fight, done=(*fight.done, *filter(above.__contains__, latecomer_ids)))
    )


def _follow_new_order(transaction: Transaction, moved_ids: Container[int] = ()) -> None:
    """Give the turn anew if no turn has been passed yet, or if its holder has been moved."""
    fight = _fight(transaction)
    if not fight.is_under_way:
        transaction.update(fight=replace(fight, done=()))
    if not fight.is_under_way or fight.turn in moved_ids:
        _give_turn(transaction)


def _with_turn_ended(fight: Fight) -> Fight:
    return replace(fight, turn=None, done=(*fight.done, fight.turn)) if fight.turn else fight


def _waiting_ids(fight: Fight) -> list[int]:
    """Return the ids of those who are not done for this round, in the turn order."""
    done = set(fight.done)
    return [key for key in fight.ids if key not in done]


def _next_to_act(transaction: Transaction) -> Character | None:
    waiting = map(transaction.characters.__getitem__, _waiting_ids(_fight(transaction)))
    return next(filter(can_act, waiting), None)


def _give_turn(transaction: Transaction) -> None:
    """Give the turn to the first who is able and not done. Those whom it passes over are done."""
    fight, character = _fight(transaction), _next_to_act(transaction)
    turn = character.id if character else None
    passed_over = takewhile(lambda key: key != turn, _waiting_ids(fight))
    done = (*fight.done, *passed_over) if fight.is_under_way else fight.done
    transaction.update(fight=replace(fight, turn=turn, done=done))
    if character and turn != fight.turn:
        transaction.record(fact("has-turn"), [character], "routine", topic="turn")
