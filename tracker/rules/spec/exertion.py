"""What every system's repeated exertion shares: its times, and its end (X3).
from msgspec.structs import replace

A sheet keeps it as `exertion`.
"""

from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.rules.model.commands import ACTIVITY_VERBS
from tracker.rules.model.counts import Count, Positive
from tracker.rules.model.gametime import span
from tracker.rules.model.saved import Saved
from tracker.rules.model.world import Character
from tracker.rules.spec.context import Bearer, ReadContext, RuleContext
from tracker.rules.spec.durations import Duration, Length, seconds_of
from tracker.rules.spec.fields import Argument
from tracker.rules.spec.kinds import Time
from tracker.rules.spec.system import Action, Due, Event
from tracker.rules.text.refusal import Never

EVERY = Argument("every", "Every", Time(), unset="once", named=True)
LASTS = Argument("lasts", "For", Duration(), unset="until eased", named=True)


class Exertion(Saved, frozen=True, kw_only=True):
    since: Count
    every: Positive
    ends: Count | None = None


def ending(context: RuleContext, who: Character, lasts: Length | None) -> int | None:
    return lasts and context.now + seconds_of(lasts, context.roll, who.id, "of effort")


def pace_words(context: ReadContext, effort: Exertion) -> str:
    until = f" for {span(effort.ends - context.now)}" if effort.ends else ""
    return f"every {span(effort.every)}{until}"


def lasts_without_every(who: Character, *values: object) -> str | None:
    """Of an action whose last arguments are `EVERY` and `LASTS`."""
    every, lasts = values[-2:]
    return (
        Never("cannot keep it up for a time (lasts=) with no interval (every=)")
        if lasts and not every
        else None
    )


def exertion_dues(
    who: Bearer, effort: Exertion, check: Event[Bearer], end: Event[Bearer]
) -> list[Due[Bearer]]:
    at = who.beat(effort.since, effort.every, check.rank)
    dues = [(at, effort.every, check)] if effort.ends is None or at <= effort.ends else []
    return dues if effort.ends is None else [*dues, (effort.ends, effort.ends - effort.since, end)]


def stop(why: str, context: RuleContext, who: Bearer) -> Bearer:
    if not who.dead:
        context.tell(who, f"ends the effort, {why}", routine=True)
    return replace(who, exertion=None)


def stop_if_resting(context: RuleContext, who: Bearer) -> Bearer:
    if not (who.exerting and who.resting):
        return who
    why = f"being {who.state}" if who.state != "awake" else f"to {ACTIVITY_VERBS[who.activity]}"
    return stop(why, context, who)


def time_is_up(rank: int) -> Event[Any]:
    return Event(rank, partial(stop, "as its time is up"), lambda context, who: "effort ends")


EASE = Action[Any](
    "ease",
    "Ease off",
    "End a repeated exertion.",
    partial(stop, "at the GM's word"),
    obstacle=lambda who: None if who.exerting else "is not keeping up an effort",
)
