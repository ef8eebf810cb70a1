"""Holds the timing and ending of repeated exertion, which all systems share (X3).

A sheet keeps the current effort in its `exertion` field.
"""

from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.rules.model import (
    ACTIVITY_VERBS,
    Character,
    Count,
    Fact,
    Positive,
    Saved,
    fact,
    full_duration,
    interval_words,
)
from tracker.rules.spec.actions import Action
from tracker.rules.spec.context import ReadContext, RuleContext, Sheet
from tracker.rules.spec.durations import Duration, Length, seconds_of
from tracker.rules.spec.events import Due, Event
from tracker.rules.spec.fields import EXTRA, Argument
from tracker.rules.spec.kinds import Time
from tracker.rules.text import PermanentObstacle

EVERY = Argument("every", "How often", Time(), unset="just once", named=True)
LASTS = Argument("lasts", "For how long", Duration(), unset="no limit", named=True, section=EXTRA)


class Exertion(Saved, frozen=True, kw_only=True):
    since: Count
    every: Positive
    ends: Count | None = None
    is_of_a_trip: bool = False


def effort_end_time(context: RuleContext, character: Character, lasts: Length | None) -> int | None:
    """Return when an effort that starts now will end, or None if it has no set length."""
    return lasts and context.now + seconds_of(lasts, context.roll, character.id, "effort-length")


def pace(context: ReadContext, effort: Exertion) -> Fact:
    """Return how often an exertion is checked, and for how much longer."""
    return fact("pace", every=effort.every, left=effort.ends and effort.ends - context.now)


def pace_words(context: ReadContext, effort: Exertion) -> str:
    until = f" for {full_duration(effort.ends - context.now)}" if effort.ends else ""
    return f"every {interval_words(effort.every)}{until}"


def lasts_without_every(context: ReadContext, character: Character, *values: object) -> str | None:
    """Object to a length with no interval, in an action that ends in `EVERY` and `LASTS`."""
    every, lasts = values[-2:]
    if lasts and not every:
        return PermanentObstacle(
            "cannot keep it up for a time unless you say how often it repeats (every=)"
        )
    return None


def exertion_dues(
    character: Sheet, effort: Exertion, check: Event[Sheet], end: Event[Sheet]
) -> list[Due[Sheet]]:
    """Return the effort's next check and its end, leaving out any that will not happen."""
    at = character.next_repeat(effort.since, effort.every, check.rank)
    dues = [(at, effort.every, check)] if effort.ends is None or at <= effort.ends else []
    return dues if effort.ends is None else [*dues, (effort.ends, effort.ends - effort.since, end)]


def stop_effort(why: Fact, context: RuleContext, character: Sheet) -> Sheet:
    """End the character's repeated exertion, and record the reason."""
    if not character.dead:
        context.record(character, "effort-ends", routine=True, why=why)
    return replace(character, exertion=None)


def stop_for_a_new_effort(context: RuleContext, character: Sheet) -> Sheet:
    return (
        stop_effort(fact("for-a-new-one"), context, character) if character.exerting else character
    )


def trip_effort(character: Character) -> Exertion | None:
    """Return the effort that the character keeps up for a trip, if there is one."""
    effort: Exertion | None = getattr(character, "exertion", None)
    return effort if effort and effort.is_of_a_trip else None


def with_effort_changed(character: Sheet, **changes: object) -> Sheet:
    effort: Exertion | None = getattr(character, "exertion", None)
    return replace(character, exertion=replace(effort, **changes)) if effort else character


def stop_if_resting(context: RuleContext, character: Sheet) -> Sheet:
    if not (character.exerting and character.resting):
        return character
    if character.state != "awake":
        return stop_effort(fact("being-in-state", state=character.state), context, character)
    return stop_effort(
        fact("in-order-to", verb=ACTIVITY_VERBS[character.activity]), context, character
    )


def time_is_up(rank: int) -> Event[Any]:
    """Return the event that ends an effort when its set length has passed."""
    return Event(
        rank,
        partial(stop_effort, fact("time-is-up")),
        "effort ends",
        work_goal="until they stop",
        work_due="About to stop",
    )


EASE = Action[Any](
    "ease",
    "Stop working hard",
    "End hard work, and its repeated checks.",
    partial(stop_effort, fact("by-order")),
    why_actor_cannot=lambda it: None if it.exerting else "is not working hard",
    tab="",
)
