"""Looks up the actions of each system, including those that all systems share."""

import dataclasses
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from tracker.rules.engine.core.overrides import kill
from tracker.rules.engine.effects import altering, giving
from tracker.rules.engine.effects.describing import preview_affliction
from tracker.rules.engine.effects.lookup import CONDITION, curable
from tracker.rules.engine.effects.parsing import AFFLICT, CURE, KILL
from tracker.rules.engine.effects.running import FOLLOW_UPS
from tracker.rules.engine.effects.validation import validate_affliction, validate_cure
from tracker.rules.engine.supplies.counters import CHANGE_COUNTER
from tracker.rules.engine.supplies.using_up import USE_UP
from tracker.rules.engine.tables.outcomes import with_outcomes
from tracker.rules.engine.tables.rows import DRAW_ROW
from tracker.rules.model import Character
from tracker.rules.spec import GET_UP, Action, RuleContext, end_knockouts
from tracker.rules.systems import SYSTEMS


def _why_not_woken(character: Character) -> str | None:
    if any(each.out for each in character.effects):
        return None
    system_wake = SYSTEMS[character.system].wake
    return system_wake.why_actor_cannot(character) if system_wake else "is not unconscious"


def _wake(context: RuleContext, character: Character) -> Character:
    character, system_wake = end_knockouts(context, character), SYSTEMS[character.system].wake
    if system_wake and not system_wake.why_actor_cannot(character):
        character = system_wake.perform(context, character)
    return character


_SHARED = (
    Action[Any](
        "wake",
        "Wake",
        "Wake someone who is unconscious.",
        _wake,
        why_actor_cannot=_why_not_woken,
        tab="Heal",
        button="Wake them",
    ),
    Action[Any](
        AFFLICT.verb,
        "Give a condition",
        "Give them a condition, or make up a new one.",
        giving.afflict,
        AFFLICT.arguments,
        why_values_are_wrong=giving.why_not_afflicted,
        preview=preview_affliction,
        parts=AFFLICT.parts,
        validate=validate_affliction,
        tab="",
    ),
    Action[Any](
        CURE.verb,
        "End a condition",
        "End a condition. Curing an infection also ends its fever.",
        giving.cure,
        (dataclasses.replace(CONDITION, offers=curable),),
        giving.has_something_to_cure,
        giving.why_not_cured,
        validate=validate_cure,
        tab="",
    ),
    Action[Any](
        "alter",
        "Change a condition",
        "Change some parts of a condition that they have. The rest of it goes on as it was.",
        altering.alter,
        (dataclasses.replace(CONDITION, offers=curable),),
        giving.has_something_to_cure,
        altering.why_not_altered,
        parts=AFFLICT.parts,
        validate=altering.validate_alteration,
        tab="",
    ),
    Action[Any](KILL.verb, "Kill", "The character dies.", kill, tab=""),
    CHANGE_COUNTER,
)


@cache
def actions_of(system: str) -> Mapping[str, Action[Any]]:
    """Return the actions that the GM can order under a system, by verb."""
    return {each.verb: with_outcomes(each) for each in (*SYSTEMS[system].actions, *_SHARED)}


def action_for(system: str, verb: str) -> Action[Any] | None:
    return actions_of(system).get(verb)


@cache  # Every line of every effect looks its action up here.
def step_actions(system: str) -> dict[str, Action[Any]]:
    """Return every action that a step can name: the GM's, and those that only rules queue."""
    follow_ups = (*SYSTEMS[system].follow_ups, *FOLLOW_UPS, DRAW_ROW, USE_UP, GET_UP)
    return {**actions_of(system), **{action.verb: action for action in follow_ups}}


@cache
def all_actions() -> Mapping[str, Sequence[Action[Any]]]:
    """Return each verb with every system's action for it."""
    by_verb: dict[str, list[Action[Any]]] = {}
    for system in SYSTEMS:
        for verb, action in actions_of(system).items():
            by_verb.setdefault(verb, []).append(action)
    return by_verb
