"""Moving the clock (C2, C3, C5, C8)."""

from heapq import heapify, heappop, heapreplace
from typing import Any

from msgspec.structs import replace

from tracker.rules import limits
from tracker.rules.commands import (
    ACTIVITY_VERBS,
    Activity,
    Manner,
    Move,
    NextEvent,
    Recover,
    SetActivity,
    Travel,
    Wait,
)
from tracker.rules.gametime import DAY, WAKING_DAY, span
from tracker.rules.refusal import Refused
from tracker.rules.scene import Scene
from tracker.rules.system import Event
from tracker.rules.systems import SYSTEMS
from tracker.rules.table import Table, names_of, out_of_play
from tracker.rules.world import LAST_RANK, Character


def wait(table: Table, order: Wait) -> None:
    _start(table, order.seconds)
    if order.tick != "later":
        moves = "runs" if order.tick else f"moves on by {span(order.seconds)}"
        table.announce("clock", f"The clock {moves}.")


def next_event(table: Table, order: NextEvent) -> None:
    times = [
        due[0] + who.epoch for who in table.characters.values() if (due := table.next_due(who))
    ]
    if not times:
        raise Refused("Nothing is due, however long the party waits.")
    wait(table, Wait(max(0, min(times) - table.elapsed)))


def set_activity(table: Table, order: SetActivity) -> None:
    group = table.able(order.who, out_of_play)
    deed = _they(group, ACTIVITY_VERBS[order.activity])
    if order.seconds is None:
        _head(table, group, f"{deed}.", moving=False)
    else:
        _start(table, order.seconds, group)
        _head(table, group, f"{deed} for {span(order.seconds)}.")
    _take_up(table, group, order.activity)


def recover(table: Table, order: Recover) -> None:
    group = table.able(order.who, out_of_play)
    _start(table, limits.RECOVERY_DAYS * DAY, group, "recovery")
    _head(table, group, f"{_they(group, 'rest')} until rest can do no more.")
    _take_up(table, group, "resting")


def travel(table: Table, order: Travel) -> None:
    if order.seconds <= 0 or order.seconds % DAY:
        raise Refused("Travel takes whole days, like 3d.")
    group = table.able(order.who, out_of_play)
    _start(table, order.seconds, group, "travel")
    _head(table, group, f"{_they(group, 'travel')} for {span(order.seconds)}, sleeping each night.")
    _take_up(table, group, "active")


def carry_on(table: Table, move: Move) -> bool:
    """Play a move to its end, or until it halts. Says whether it ended."""
    _advance(table, table.elapsed)
    while (stop := _next_stop(table, move)) is not None:
        if table.alarms:
            return False
        if move.manner == "travel":
            awake = (table.elapsed - move.start) % DAY < WAKING_DAY
            _switch(table, move, "active" if awake else "sleeping")
        _advance(table, stop)
    if move.manner == "recovery":
        _tell_how_the_rest_ended(table, move)
    _switch(table, move, "active")
    return True


def _tell_how_the_rest_ended(table: Table, move: Move) -> None:
    alive = [who for who in map(table.characters.__getitem__, move.who) if not who.dead]
    if table.elapsed == move.end:
        table.announce("change", f"The rest is given up after {limits.RECOVERY_DAYS} days.")
    elif tired := [who for who in alive if SYSTEMS[who.system].fatigue(who) != "none"]:
        table.announce("change", f"Rest can do no more for {names_of(tired)}. Sleep may.")


def _start(
    table: Table, seconds: int, group: list[Character] | None = None, manner: Manner = "timed"
) -> None:
    if not 0 <= seconds <= limits.MOVE_DAYS * DAY:
        raise Refused(f"One move of the clock takes from 0 seconds to {limits.MOVE_DAYS:,} days.")
    ids = tuple(who.id for who in group or ())
    table.agenda.insert(0, Move(table.elapsed, table.elapsed + seconds, ids, manner))


def _they(group: list[Character], verb: str) -> str:
    return f"{names_of(group)} {verb}{'s' if len(group) == 1 else ''}"


def _head(table: Table, group: list[Character], text: str, *, moving: bool = True) -> None:
    table.announce("clock" if moving else "action", text)
    if table.recording and len(group) == 1:
        table.entries[-1] = replace(table.entries[-1], who=group[0].name, who_id=group[0].id)


def _take_up(table: Table, group: list[Character], activity: Activity) -> None:
    def take_up(scene: Scene, who: Character) -> Character:
        return replace(who, activity=activity)

    for who in group:
        if who.activity != activity:
            table.touch(who, take_up)


def _switch(table: Table, move: Move, activity: Activity) -> None:
    """Like `_take_up`, within a move, where nothing can still be due."""
    for member in move.who:
        who = table.characters[member]
        if who.activity != activity and not who.dead:
            now = table.elapsed - who.epoch
            table.put(replace(who, activity=activity, seen_at=now, seen_rank=LAST_RANK), who.state)


def _next_stop(table: Table, move: Move) -> int | None:
    """The next second at which the move itself has something to do; None once it is over."""
    now = table.elapsed
    if now >= move.end:
        return None
    if move.manner == "travel":
        into_day = (now - move.start) % DAY
        return now - into_day + (WAKING_DAY if into_day < WAKING_DAY else DAY)
    if move.manner == "recovery":
        restful = [
            at + who.epoch
            for who in map(table.characters.__getitem__, move.who)
            if not who.dead
            for at, _, event in SYSTEMS[who.system].schedule(table, who)
            if event.restful
        ]
        return min(*restful, move.end) if restful else None
    return move.end


def _advance(table: Table, until: int) -> None:
    """Resolve what is due up to a second, or up to the end of one in which an alarm was raised."""
    queue: list[tuple[int, int, Character, Event[Any]]] = []
    for place, who in enumerate(table.characters.values()):
        if due := table.next_due(who):
            queue.append((max(due[0] + who.epoch, table.elapsed), place, who, due[2]))
    heapify(queue)
    watch = table.watch
    table.kind = "change"
    while True:
        if table.alarms:
            until = table.elapsed
        if not queue or queue[0][0] > until:
            break
        at, place, who, event = queue[0]
        while watch and watch.at < at:
            watch.look(table, at - 1)
        table.events += 1
        if table.events > limits.EVENTS_IN_A_MOVE:
            raise Refused(
                f"That move holds more than {limits.EVENTS_IN_A_MOVE:,} events. Make it shorter."
            )
        table.elapsed = at
        now = at - who.epoch
        rank = event.rank if now > who.seen_at else max(event.rank, who.seen_rank)
        who = table.play(replace(who, seen_at=now, seen_rank=rank), event.resolve)
        if due := table.next_due(who):
            heapreplace(queue, (max(due[0] + who.epoch, at), place, who, due[2]))
        else:
            heappop(queue)
    table.elapsed = until
    table.kind = "action"
    while watch and watch.at <= until:
        watch.look(table, until)
