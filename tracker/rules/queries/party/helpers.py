"""Finds who could help some characters, such as by first aid."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from tracker.rules.engine import action_for, actions_of, out_of_play
from tracker.rules.model import Act, Character, World
from tracker.rules.queries.core.preview import preview_action
from tracker.rules.queries.fights.turns import done_ids, is_turn_spent
from tracker.rules.spec import PATIENT, Action, side_of
from tracker.rules.text import Refused

_MOST_HELPERS = 20


def help_order(
    verb: str, helper_id: int, patients: Sequence[Character], named: Mapping[str, str]
) -> Act:
    names = ",".join(each.name for each in patients)
    return Act(verb, (helper_id,), (), {**named, PATIENT.name: names})


def help_needed(patients: Sequence[Character]) -> Action[Any] | None:
    """Return what a helper could do for one of these characters just now, such as first aid."""
    for patient in patients:
        for action in () if out_of_play(patient) else actions_of(patient.system).values():
            rules = action.targets
            if rules and rules.helper_label and not rules.why_not_a_target(patient):
                return action
    return None


def help_label(action: Action[Any], patients: Sequence[Character]) -> str:
    return "Repair…" if all(each.is_machine for each in patients) else f"{action.label}…"


def allies_to_help(world: World, helper: Character) -> Iterator[tuple[Character, Action[Any]]]:
    """Yield each ally whom this character could help just now, and how."""
    for each in () if out_of_play(helper) else world.characters:
        is_an_ally = (each.system, side_of(each)) == (helper.system, side_of(helper))
        action = help_needed([each]) if is_an_ally and each.id != helper.id else None
        if action and not action.why_actor_cannot(helper):
            yield each, action


def has_had_turn(world: World, character: Character) -> bool:
    """Return whether a fighter's turn in this round has passed, or is used up by attacks."""
    if not world.fight:
        return False
    return character.id in done_ids(world) or is_turn_spent(world, (character.id,))


def helpers_for(world: World, verb: str, patients: Sequence[Character]) -> list[Character]:
    """Return those who could help, the best first.

    The patients' own side comes first, then those who have a turn left, then the likeliest to pass.
    """
    if not (patients and (action := action_for(patients[0].system, verb))):
        return []

    def is_an_enemy(character: Character) -> bool:
        return side_of(character) != side_of(patients[0])

    def rank(helper: Character) -> tuple[bool, bool, float, int]:
        order = help_order(verb, helper.id, patients[:_MOST_HELPERS], {})
        try:
            chance = preview_action(world, order, most=1).shown[0].chance or 0
        except Refused:
            chance = -1
        skill = action.targets.skill(helper, patients[0]) if action.targets else 0
        return is_an_enemy(helper), has_had_turn(world, helper), -chance, -skill

    able = (
        each
        for each in sorted(world.characters, key=is_an_enemy)
        if each.system == patients[0].system
        and not (out_of_play(each) or action.why_actor_cannot(each))
    )
    return sorted(islice(able, _MOST_HELPERS), key=rank)
