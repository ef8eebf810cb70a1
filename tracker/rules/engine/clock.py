"""Moving the clock (C2, C3, C5, C8)."""

from heapq import heapify, heappop, heappush, heapreplace
from typing import Any

from msgspec.structs import replace

from tracker.rules.engine import days
from tracker.rules.engine.timers import ring
from tracker.rules.engine.transaction import Transaction, names_of, out_of_play
from tracker.rules.model import limits
from tracker.rules.model.commands import (
    ACTIVITY_VERBS,
    Activity,
    Downtime,
    Manner,
    Move,
    NextEvent,
    Recover,
    SetActivity,
    Travel,
    Wait,
    WaitUntil,
)
from tracker.rules.model.gametime import DAY, full_duration
from tracker.rules.model.world import Character, Topic
from tracker.rules.spec.context import RuleContext
from tracker.rules.spec.system import Event
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Inapplicable, Refused

_EVENTS_BETWEEN_REPORTS = 64


def wait(transaction: Transaction, order: Wait) -> None:
    start_move(transaction, order.seconds)
    if order.tick != "later":
        moves = "runs" if order.tick else f"moves on by {full_duration(order.seconds)}"
        transaction.announce("clock", f"The clock {moves}.")


def wait_until(transaction: Transaction, order: WaitUntil) -> None:
    wait(transaction, Wait(transaction.kept.calendar.until(transaction.elapsed, order.hour)))


def next_event(transaction: Transaction, order: NextEvent) -> None:
    if (due := first_due(transaction)) is None:
        raise Inapplicable("Nothing is due, however long the party waits.")
    wait(transaction, Wait(max(0, due - transaction.elapsed)))


def first_due(transaction: Transaction) -> int | None:
    times = [
        due[0] + character.epoch
        for character in transaction.characters.values()
        if (due := transaction.next_due(character))
    ]
    return min((*times, *(timer.due for timer in transaction.kept.timers)), default=None)


def set_activity(transaction: Transaction, order: SetActivity) -> None:
    group = transaction.able(order.character_ids, out_of_play, remark=False)
    deed = _they(
        [character for character in group if not character.is_vehicle] or group,
        ACTIVITY_VERBS[order.activity],
    )
    if all(character.is_vehicle for character in group) and order.activity != "active":
        deed = f"{_they(group, 'stand')} idle"
    if order.seconds is None:
        _head(transaction, group, f"{deed}.", moving=False)
    else:
        start_move(transaction, order.seconds, group)
        marching = order.activity == "active"
        deed = _they(group, "travel") if marching else deed
        _head(
            transaction,
            group,
            f"{deed} for {full_duration(order.seconds)}.",
            topic="trip" if marching else "",
        )
    _begin_activity(transaction, group, order.activity)


def recover(transaction: Transaction, order: Recover) -> None:
    group = transaction.able(order.character_ids, out_of_play, remark=False)
    start_move(transaction, limits.RECOVERY_DAYS * DAY, group, "recovery")
    _head(transaction, group, f"{_they(group, 'rest')} until rest can do no more.")
    _begin_activity(transaction, group, "resting")


def pass_days(transaction: Transaction, order: Travel | Downtime) -> None:
    group = transaction.able(order.character_ids, out_of_play, remark=False)
    move, length = days.set_out(transaction, order, group), full_duration(order.seconds)
    start_move(transaction, order.seconds)
    transaction.agenda[0] = move
    if isinstance(order, Travel):
        told = f"{_they(group, 'travel')} for {length}, {days.day_words(move)}."
    else:
        told = f"{_they(group, 'spend')} {length} somewhere safe."
    _head(transaction, group, told, topic="trip")
    _begin_activity(transaction, group, "active")
    days.shelter(transaction, move, safe=True)


def carry_on(transaction: Transaction, move: Move) -> bool:
    """Play a move to its end, or until it halts. Says whether it ended."""
    if ended := _play_out(transaction, move):
        finish(transaction, move)
    return ended


def carry_on_until(transaction: Transaction, move: Move, second: int) -> None:
    """Play a move to just that second, whatever happens on the way (A3)."""
    transaction.recorder.halts = False
    manner = "timed" if move.manner == "recovery" else move.manner
    _play_out(transaction, replace(move, end=second, manner=manner))


def finish(transaction: Transaction, move: Move) -> None:
    if move.manner == "recovery":
        _tell_how_the_rest_ended(transaction, move)
    days.switch(transaction, move.character_ids, "active")
    days.shelter(transaction, move, safe=False)


def _play_out(transaction: Transaction, move: Move) -> bool:
    _refuse_if_endless(transaction, move)
    _advance(transaction, move, transaction.elapsed)
    while (stop := _next_stop(transaction, move)) is not None:
        if transaction.recorder.alarms:
            return False
        if move.in_days:
            days.take_places(transaction, move)
        _advance(transaction, move, min(stop, move.end))
    return True


def _too_many_events() -> Refused:
    most = limits.EVENTS_IN_A_MOVE
    return Refused(f"That move holds more than {most:,} events. Make it shorter.")


def _refuse_if_endless(transaction: Transaction, move: Move) -> None:
    left, is_typed = move.end - transaction.elapsed, transaction.roller.is_typed
    timers = () if transaction.recorder.halts else transaction.kept.timers
    sources = len(transaction.characters) + len(timers)
    if left * sources <= limits.EVENTS_IN_A_MOVE or move.manner == "recovery":
        return
    events = sum((move.end - timer.due) // timer.every for timer in timers if timer.every)
    travellers = set(move.character_ids if move.in_days else ())
    for character in transaction.characters.values():
        if not (
            out_of_play(character)
            or character.id in travellers
            or (is_typed and is_typed(character.id))
        ):
            for _, every, event in SYSTEMS[character.system].schedule(
                transaction.context, character
            ):
                if event.endless and event.endless(transaction.context, character):
                    events += left // every
    if events > limits.EVENTS_IN_A_MOVE:
        raise _too_many_events()


def _tell_how_the_rest_ended(transaction: Transaction, move: Move) -> None:
    alive = [
        character
        for character in map(transaction.characters.__getitem__, move.character_ids)
        if not character.dead
    ]
    if transaction.elapsed == move.end:
        transaction.announce("change", f"The rest is given up after {limits.RECOVERY_DAYS} days.")
    elif tired := [
        character for character in alive if SYSTEMS[character.system].fatigue(character) != "none"
    ]:
        transaction.announce("change", f"Rest can do no more for {names_of(tired)}. Sleep may.")


def start_move(
    transaction: Transaction,
    seconds: int,
    group: list[Character] | None = None,
    manner: Manner = "timed",
) -> None:
    if not 0 <= seconds <= limits.MOVE_DAYS * DAY:
        raise Refused(f"One move of the clock takes from 0 seconds to {limits.MOVE_DAYS:,} days.")
    ids = tuple(character.id for character in group or ())
    transaction.agenda.insert(
        0, Move(transaction.elapsed, transaction.elapsed + seconds, ids, manner)
    )


def _they(group: list[Character], verb: str) -> str:
    return f"{names_of(group)} {verb}{'s' if len(group) == 1 else ''}"


def _head(
    transaction: Transaction,
    group: list[Character],
    text: str,
    *,
    moving: bool = True,
    topic: Topic = "",
) -> None:
    transaction.announce("clock" if moving else "action", text, topic=topic)
    if transaction.recorder.recording and len(group) == 1:
        transaction.recorder.entries[-1] = replace(
            transaction.recorder.entries[-1],
            who=group[0].name,
            who_id=group[0].id,
            role=group[0].role,
        )


def _begin_activity(transaction: Transaction, group: list[Character], activity: Activity) -> None:
    def begin(context: RuleContext, character: Character) -> Character:
        return replace(character, activity=activity)

    for character in transaction.each(group):
        if character.activity != activity:
            transaction.touch(character, begin)


def _next_stop(transaction: Transaction, move: Move) -> int | None:
    """The next second at which the move itself has something to do; None once it is over."""
    now = transaction.elapsed
    if now >= move.end:
        return None
    if move.in_days:
        return days.next_turning_point(move, now)
    if move.manner == "recovery":
        restful = [
            at + character.epoch
            for character in map(transaction.characters.__getitem__, move.character_ids)
            if not character.dead
            for at, _, event in SYSTEMS[character.system].schedule(transaction.context, character)
            if event.restful
        ]
        return min(*restful, move.end) if restful else None
    return move.end


def _advance(transaction: Transaction, move: Move, until: int) -> None:
    """Resolve what is due up to a second, or up to the end of one in which an alarm was raised."""
    # Each is a second, a place in the order, and a character with their event, or else a timer.
    queue: list[tuple[int, int, Any, Event[Any] | None]] = [
        (timer.due, place, timer, None)
        for place, timer in enumerate(transaction.kept.timers, len(transaction.characters))
    ]
    for place, character in enumerate(transaction.characters.values()):
        if due := transaction.next_due(character):
            queue.append(
                (max(due[0] + character.epoch, transaction.elapsed), place, character, due[2])
            )
    heapify(queue)
    observer = transaction.observer
    transaction.recorder.kind = "change"
    while True:
        if transaction.recorder.alarms:
            until = transaction.elapsed
        if not queue or queue[0][0] > until:
            break
        at, place, character, event = queue[0]
        while observer and observer.at < at:
            observer.look(transaction, at - 1)
        transaction.events += 1
        if transaction.events > limits.EVENTS_IN_A_MOVE:
            raise _too_many_events()
        if transaction.progress and not transaction.events % _EVENTS_BETWEEN_REPORTS:
            transaction.progress((at - move.start) / max(1, move.end - move.start))
        transaction.recorder.elapsed = at
        if event is None:
            heappop(queue)
            if again := ring(transaction, character):
                heappush(queue, (again.due, place, again, None))
            continue
        now = at - character.epoch
        rank = event.rank if now > character.seen_at else max(event.rank, character.seen_rank)
        character = transaction.play(replace(character, seen_at=now, seen_rank=rank), event.resolve)
        if due := transaction.next_due(character):
            heapreplace(queue, (max(due[0] + character.epoch, at), place, character, due[2]))
        else:
            heappop(queue)
    transaction.recorder.elapsed = until
    transaction.recorder.kind = "action"
    while observer and observer.at <= until:
        observer.look(transaction, until)
