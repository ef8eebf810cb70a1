"""The GM's own timers (T1)."""

from msgspec.structs import replace

from tracker.rules.engine.arguments import refuse_unknown_arguments
from tracker.rules.engine.transaction import Transaction
from tracker.rules.model import limits
from tracker.rules.model.calendar import read_hour
from tracker.rules.model.commands import CancelTimer, SetTimer
from tracker.rules.model.effects import Timer
from tracker.rules.model.gametime import full_duration
from tracker.rules.model.rolls import NOBODY
from tracker.rules.spec.durations import Duration, Interval, seconds_of
from tracker.rules.spec.fields import Argument, Field
from tracker.rules.spec.kinds import Text, YesNo
from tracker.rules.spec.names import name_key
from tracker.rules.text.refusal import Refused, near_miss, quoted

TIMER_NAME = Field("name", "Name", Text())
TIMER_TIME = Field("time", "In", Duration())
TIMER_PARTS = (
    Argument("at", "At", Text(), unset="none", named=True),
    Argument("every", "Every", Interval(), unset="once", named=True),
    Argument("secret", "Secret", YesNo(), unset="no", named=True),
)


def set_timer(transaction: Transaction, order: SetTimer) -> None:
    if not (name := TIMER_NAME.read(order.name)):
        raise Refused("A timer needs a name.")
    refuse_unknown_arguments("timer", order.named, TIMER_PARTS)
    at, every, secret = (part.read(order.named.get(part.name, "")) for part in TIMER_PARTS)
    if bool(at) == bool(order.time.strip()):
        raise Refused("Give a timer either a time, like 2d, or an hour, like at=06:00.")
    others = _others(transaction, name)
    if len(others) >= limits.TIMERS:
        raise Refused(f"A campaign holds at most {limits.TIMERS} timers.")
    calendar, now = transaction.kept.calendar, transaction.elapsed
    if at:
        due = now + calendar.until(now, read_hour(at))
    else:
        due = now + seconds_of(TIMER_TIME.read(order.time), transaction.roll, NOBODY, f"to {name}")
    transaction.update(timers=(*others, Timer(name, due, every, bool(secret))))
    repeats = f", and then every {full_duration(every)}" if every else ""
    told = f"{name} is due in {full_duration(due - now)}, on {calendar.moment(due)}{repeats}."
    transaction.announce("action", told, secret=bool(secret))


def cancel_timer(transaction: Transaction, order: CancelTimer) -> None:
    timers, others = transaction.kept.timers, _others(transaction, order.name)
    if len(others) == len(timers):
        hint = near_miss(order.name, (each.name for each in timers))
        raise Refused(f"No timer is called {quoted(order.name)}.{hint}")
    (timer,) = set(timers) - set(others)
    transaction.update(timers=others)
    transaction.announce("action", f"The timer {timer.name} is cancelled.", secret=timer.secret)


def ring(transaction: Transaction, timer: Timer) -> Timer | None:
    """The timer as it is set again, if it repeats."""
    told = f"It is time: {timer.name}."
    transaction.announce("alarm", told, secret=timer.secret)
    transaction.recorder.halt(told)
    again = replace(timer, due=timer.due + timer.every) if timer.every else None
    timers = (again if each is timer else each for each in transaction.kept.timers)
    transaction.update(timers=tuple(filter(None, timers)))
    return again


def _others(transaction: Transaction, name: str) -> tuple[Timer, ...]:
    return tuple(each for each in transaction.kept.timers if name_key(each.name) != name_key(name))
