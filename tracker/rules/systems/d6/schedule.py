"""Schedules the timed events of a D6 character.

Events that fall in the same second happen in the order of their ranks (D13).
"""

from tracker.rules.model import ROUND, fact
from tracker.rules.spec import (
    Due,
    Event,
    ReadContext,
    RuleContext,
    always,
    exertion_dues,
    stop_effort,
    stop_if_resting,
    time_is_up,
)
from tracker.rules.systems.d6 import fatigue, recovery, wounds
from tracker.rules.systems.d6.healing import heal_naturally
from tracker.rules.systems.d6.options import NATURAL_HEALING, REST_PERIODS
from tracker.rules.systems.d6.sheet import D6Sheet
from tracker.rules.systems.d6.tables import HEALING, STUN_ROUNDS, Fatigue, Wound

_STUN_ENDS = Event[D6Sheet](0, wounds.end_stun, "stun ends")
_MORTAL_WOUND = Event[D6Sheet](
    1, wounds.roll_against_death, "roll against death", peril="is mortally wounded", deadly=always
)
_COLLAPSE_ENDS = Event[D6Sheet](2, fatigue.end_collapse, "comes round", restful=True)
_KNOCKOUT_ENDS = Event[D6Sheet](
    3, wounds.wake, lambda context, character: "restarts" if character.is_machine else "wakes"
)
_RECOVERY = Event[D6Sheet](recovery.RANK, recovery.recover, "recovery check", restful=True)
_EXERTION = Event[D6Sheet](
    5,
    fatigue.keep_exerting,
    "Stamina check",
    endless=fatigue.never_tires,
    deadly=lambda context, character: character.fatigue == Fatigue.SEVERE,
    work_goal="to a check",
    work_due="A check is due",
)
_EXERTION_ENDS = time_is_up(6)
_STUN_EXPIRES = Event[D6Sheet](
    7, wounds.drop_oldest_stun, "stun count drops by 1", restful=True, routine=always
)
_HEALING = Event[D6Sheet](
    8,
    heal_naturally,
    "healing roll",
    deadly=lambda context, character: character.wound == Wound.MORTALLY_WOUNDED,
)


def schedule(context: ReadContext, character: D6Sheet) -> list[Due[D6Sheet]]:
    """Return the character's upcoming events, each as (time, length of the wait, event)."""
    events: list[Due[D6Sheet]] = []
    if character.effects and (stun := character.stun) and stun.ends is None:
        events.append((stun.since + STUN_ROUNDS * ROUND, STUN_ROUNDS * ROUND, _STUN_ENDS))
    if character.bleeding_since is not None:
        events.append(_MORTAL_WOUND.next_due(character, character.bleeding_since, ROUND))
    if character.collapse:
        events.append((character.collapse.ends, character.collapse.length, _COLLAPSE_ENDS))
    if character.knockout:
        events.append((character.knockout.ends, character.knockout.length, _KNOCKOUT_ENDS))
    if period := context.options[REST_PERIODS].get(character.fatigue):
        due_at = recovery.next_check_time(character, period)
        if character.rest.reaches(due_at) and not context.cannot(character, "recover"):
            events.append((due_at, period, _RECOVERY))
    if character.exertion:
        events += exertion_dues(character, character.exertion, _EXERTION, _EXERTION_ENDS)
    if character.stuns:
        due_at = wounds.oldest_stun_ends(character)
        events.append((due_at, due_at - character.stuns[0], _STUN_EXPIRES))
    if character.wound in HEALING and not character.is_machine and context.options[NATURAL_HEALING]:
        period = HEALING[character.wound].period
        events.append(_HEALING.next_due(character, character.mending_since, period))
    return events


def settle(context: RuleContext, character: D6Sheet) -> D6Sheet:
    """Stop a repeating exertion if the character can no longer keep it up."""
    if character.exertion and character.kind != "being":
        return stop_effort(fact("being-of-kind", kind=character.kind), context, character)
    return stop_if_resting(context, character)
