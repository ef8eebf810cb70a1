"""Runs a fight's turns and rounds (F4 to F6, H3, H8, Q2)."""

from collections.abc import Container, Hashable, Mapping
from itertools import filterfalse, takewhile
from operator import attrgetter

from msgspec.structs import replace

from tracker.rules.engine.core.choosing import eligible_or_refuse
from tracker.rules.engine.core.handlers import handles
from tracker.rules.engine.core.running_rules import catch_up_and_run
from tracker.rules.engine.core.transaction import Transaction
from tracker.rules.engine.effects.running import lasts_this_round, run_out
from tracker.rules.engine.fights.tactics import Sides, is_standing
from tracker.rules.engine.time.clock import first_due, start_move
from tracker.rules.model import (
    MINUTE,
    NOBODY,
    ROUND,
    ActionStep,
    Character,
    ClockOrder,
    Fight,
    Ids,
    Move,
    NewInitiative,
    Order,
    fact,
)
from tracker.rules.spec import WHO, ReadContext, RuleContext, Verb, squad_key
from tracker.rules.systems import INITIATIVE, INITIATIVE_ROLLS
from tracker.rules.text import Inapplicable

_ID = attrgetter("character_id")


class NextTurn(ClockOrder, frozen=True, tag="NextTurn"):
    pass


@handles(NextTurn, Verb("turn", "Pass the turn. After the last turn, the next round begins."))
def pass_turn(transaction: Transaction, order: NextTurn, moves: bool | None = None) -> None:
    """Give the turn to the next fighter who can act, or end the round if there is none.

    A replay sets `moves` to say whether the round ended the first time.
    """
    fight = _with_turn_ended(transaction, present_fight(transaction))
    now = fight.round_at(transaction.elapsed)
    fight = replace(fight, is_under_way=True, acted_in=now)
    fight, turn, passed_over = _next_in_any_pass(transaction, fight)
    if turn is None if moves is None else moves:
        transaction.update(fight=fight)
        if transaction.context.options[INITIATIVE_ROLLS] == "every-round":
            transaction.agenda.insert(0, NewInitiative())
        start_move(transaction, ROUND)
        transaction.record(fact("round-ends", round=now), kind="clock")
    else:
        _hand_over(transaction, fight, turn, passed_over)


def is_last_turn(transaction: Transaction) -> bool:
    """Return whether passing the turn now would end the round."""
    fight = _with_turn_ended(transaction, present_fight(transaction))
    return _next_in_any_pass(transaction, fight)[1] is None


class Peace(ClockOrder, frozen=True, tag="Peace"):
    by_waiting: bool = False
    """Whether a long move of the clock is what ends the fight (Y6)."""


@handles(Peace, Verb("peace", "End the fight."))
def make_peace(transaction: Transaction, order: Peace, moves: bool | None = None) -> None:
    """End the fight, and move the clock to the next whole minute unless an event is due by then.

    A replay sets `moves` to say whether the clock moved the first time.
    """
    fight, context = present_fight(transaction), transaction.context
    ending = fact(
        "fight-ends",
        rounds=fight.rounds_fought(transaction.elapsed),
        winner=Sides(context, fight.ids).winner,
        standing=tuple(str(key) for key in fight.ids if is_standing(context, context.sheet(key))),
        by_waiting=order.by_waiting,
    )
    transaction.update(fight=None)
    transaction.record(ending, kind="clock", topic="peace")
    follow_ups: list[ActionStep] = []
    for character in list(transaction.characters.values()):
        if character.this_round or any(map(lasts_this_round, character.effects)):
            catch_up_and_run(transaction, character, _end_the_round, follow_ups)
    for character in list(transaction.characters.values()):
        if (last := character.last_attack) and last.target_ids:
            untargeted = replace(last, target_ids=())
            transaction.characters[character.id] = replace(character, last_attack=untargeted)
    left, due = -transaction.elapsed % MINUTE, first_due(transaction)
    if moves is None:
        moves = not order.by_waiting and (due is None or due > transaction.elapsed + left)
    if moves:
        start_move(transaction, left)
    transaction.agenda[:0] = follow_ups


def _end_the_round(context: RuleContext, character: Character) -> Character:
    for effect in filter(lasts_this_round, character.effects):
        character = run_out(context, character, effect)
    return replace(character, this_round=None)


def renew_turn(transaction: Transaction, move: Move | None = None) -> None:
    """If a new round has begun, give the turn to the first fighter who can act.

    A move that began in an earlier round counts as a new round even after it has halted in this
    one. So the turn does not depend on where the move halted, and a replay gives the same turn.
    """
    if (fight := transaction.base.fight) is None:
        return
    if any(isinstance(step, NewInitiative) for step in transaction.agenda[:1]):
        return  # The new order decides who is first.
    now = fight.round_at(transaction.elapsed)
    if fight.round != now or (move and fight.round_at(move.start) != now):
        fight = replace(fight, round=now, turn=None, done=(), further_passes=0, turns={})
        transaction.update(fight=fight)
        _give_turn(transaction)


class Withdraw(Order, frozen=True, tag="Withdraw"):
    character_ids: Ids


@handles(Withdraw, Verb("withdraw", "Take them out of the fight, and leave them in play.", WHO))
def withdraw(transaction: Transaction, order: Withdraw) -> None:
    fighter_ids = set(present_fight(transaction).ids)
    group = eligible_or_refuse(
        transaction,
        order.character_ids,
        lambda character: None if character.id in fighter_ids else "is not in the fight",
    )
    leaving = {each.id for each in group}
    staying = fighter_ids - leaving
    if crewed := [each for each in group if not staying.isdisjoint(each.crew)]:
        transaction.record(fact("withdraws", to_its_crew=True), crewed)
    if others := [each for each in group if staying.isdisjoint(each.crew)]:
        transaction.record(fact("withdraws", to_its_crew=False), others)
    keep_turn_in_the_squad(transaction, leaving)
    leave_fight(transaction, leaving)


def leave_fight(transaction: Transaction, withdrawn_ids: Container[int] = ()) -> None:
    """Drop the removed and the withdrawn from the fight. If the turn's holder left, pass it on."""
    if fight := transaction.base.fight:
        roster = {key: it for key, it in transaction.characters.items() if key not in withdrawn_ids}
        holder = roster.get(fight.turn or NOBODY)
        has_left = fight.turn is not None and (holder is None or holder.is_set_aside)
        fight = _with_turn_ended(transaction, fight) if has_left else fight
        order = tuple(each for each in fight.order if each.character_id in roster)
        done = tuple(filter(roster.__contains__, fight.done))
        transaction.update(fight=replace(fight, order=order, done=done))
        if has_left:
            _give_turn(transaction)


def can_act(context: ReadContext, character: Character) -> bool:
    return character.is_alert and not (character.is_set_aside or context.cannot(character, "act"))


def is_spent(context: ReadContext, character: Character) -> bool:
    """Return whether they have made this turn's attack, or have no action left for one."""
    this_round, fight = context.this_round(character), context.fight
    if not (this_round.attacks or this_round.declared_reactions or (fight and fight.turns)):
        return False
    turns = fight.turns_had(character.id, context.elapsed) if fight else 0
    return this_round.attacks > turns or not context.actions_left(character)


def present_fight(transaction: Transaction) -> Fight:
    if transaction.base.fight is None:
        raise Inapplicable("There is no fight just now.")
    return transaction.base.fight


def follow_new_order(transaction: Transaction, moved_ids: Container[int] = ()) -> None:
    """Give the turn anew if no turn has been passed yet, or if its holder has been moved."""
    fight = present_fight(transaction)
    if not fight.is_under_way:
        transaction.update(fight=replace(fight, done=()))
    if not fight.is_under_way or fight.turn in moved_ids:
        _give_turn(transaction)


def _squads_in(fight: Fight, roster: Mapping[int, Character]) -> dict[Hashable, list[int]]:
    """Return the ids of each squad's fighters, in the turn order."""
    squads: dict[Hashable, list[int]] = {}
    for key in fight.ids:
        if key in roster and (squad := squad_key(roster[key])):
            squads.setdefault(squad, []).append(key)
    return squads


def squad_mates(transaction: Transaction, key: int) -> list[int]:
    """Return the ids of the fighters who share this one's turn, their own included (Q2)."""
    roster = transaction.characters
    squad = key in roster and squad_key(roster[key])
    if not squad or transaction.context.options[INITIATIVE] == "each":
        return [key]
    # Whatever changes a squad also calls `gather_squads`, which makes a new turn order.
    if transaction.known_squads[0] is not (fight := present_fight(transaction)).order:
        transaction.known_squads = fight.order, _squads_in(fight, roster)
    return transaction.known_squads[1].get(squad, [])


def keep_turn_in_the_squad(transaction: Transaction, leaving: Container[int] = ()) -> None:
    """If a squad has the turn, let the first of them who is able hold it."""
    if (fight := transaction.base.fight) and fight.turn:
        mates = (each for each in squad_mates(transaction, fight.turn) if each not in leaving)
        able = (it for it in mates if can_act(transaction.context, transaction.characters[it]))
        holder = next(able, fight.turn)
        if holder != fight.turn:
            done = tuple(each for each in fight.done if each != holder)
            transaction.update(fight=replace(fight, turn=holder, done=done))


def _with_turn_ended(transaction: Transaction, fight: Fight) -> Fight:
    if fight.turn is None:
        return fight
    return replace(fight, turn=None).with_turns_ended(squad_mates(transaction, fight.turn))


def _next_in_any_pass(
    transaction: Transaction, fight: Fight
) -> tuple[Fight, int | None, list[int]]:
    """Look for who is next, and go round again if that finds someone with an action left (H3)."""
    turn, passed_over = _next_to_act(transaction, fight)
    if turn is None and (fight.further_passes or _has_declared_several(transaction, fight)):
        again = fight.gone_round_again()
        if (found := _next_to_act(transaction, again))[0]:
            return again, *found
    return fight, turn, passed_over


def _has_declared_several(transaction: Transaction, fight: Fight) -> bool:
    for fighter in fight.order:
        this_round = transaction.characters[fighter.character_id].this_round
        if this_round and this_round.actions > 1:
            return True
    return False


def _next_to_act(transaction: Transaction, fight: Fight) -> tuple[int | None, list[int]]:
    """Return the id of the first who is able and not done, and of those waiting above them."""
    passed_over: list[int] = []
    context, roster = transaction.context, transaction.characters
    going_again = _going_again(transaction, fight) if fight.further_passes else None
    for key in filterfalse(set(fight.done).__contains__, map(_ID, fight.order)):
        if (going_again is None or key in going_again) and can_act(context, roster[key]):
            return key, passed_over
        passed_over.append(key)
    return None, passed_over


def _going_again(transaction: Transaction, fight: Fight) -> set[int]:
    """Return the ids of those who are able and have an action left, and of their squads."""
    context, found = transaction.context, set[int]()
    for each in map(transaction.characters.__getitem__, fight.ids):
        if each.id not in found and context.actions_left(each, fight) and can_act(context, each):
            found.update(squad_mates(transaction, each.id))
    return found


def _give_turn(transaction: Transaction) -> None:
    fight = present_fight(transaction)
    _hand_over(transaction, fight, *_next_to_act(transaction, fight))


def _hand_over(
    transaction: Transaction, fight: Fight, turn: int | None, passed_over: list[int]
) -> None:
    """Give the turn to this fighter. Those whom it passes over are done, up to their squad."""
    done = fight.done
    if passed_over and fight.is_under_way:
        sharers = squad_mates(transaction, turn) if turn else []
        done += tuple(takewhile(lambda key: key not in sharers, passed_over))
    transaction.update(fight=replace(fight, turn=turn, done=done))
    if turn and turn != fight.turn:
        news = fact("has-further-turn" if fight.further_passes else "has-turn")
        transaction.record(news, [transaction.characters[turn]], "routine", topic="turn")
