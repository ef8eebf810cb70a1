"""Every action that a system's characters have: its own, and those that all systems share."""

from collections.abc import Sequence
from dataclasses import replace as altered
from functools import cache
from typing import Any

from msgspec.structs import replace

from tracker.rules.engine.effects.checking import vet_affliction, vet_cure
from tracker.rules.engine.effects.describing import affliction_preview
from tracker.rules.engine.effects.names import CONDITION, built_in, curable
from tracker.rules.engine.effects.recipes import PARTS
from tracker.rules.engine.effects.running import afflict, cure, why_not_curable
from tracker.rules.engine.overrides import kill
from tracker.rules.model.commands import Act
from tracker.rules.model.world import Character
from tracker.rules.spec.bearing import roused
from tracker.rules.spec.context import RuleContext
from tracker.rules.spec.system import Action
from tracker.rules.systems import SYSTEMS

_AFFLICT = Action[Any](
    "afflict",
    "Condition",
    "Give a condition: one that is known, or a new one made of parts.",
    afflict,
    (CONDITION, *PARTS.values()),
    preview=affliction_preview,
    vet=vet_affliction,
)
_CURE = Action[Any](
    "cure",
    "Cure",
    "End every copy of a condition. Curing an infection ends its fever.",
    cure,
    (altered(CONDITION, offers=curable),),
    lambda character: (
        None if character.effects or _has_one_of_its_own(character) else "has no condition to cure"
    ),
    why_not_curable,
    vet=vet_cure,
)
_KILL = Action[Any]("kill", "Kill", "Death, at the GM's word.", kill)


def action_for(system: str, verb: str) -> Action[Any] | None:
    return actions_of(system).get(verb)


@cache
def actions_of(system: str) -> dict[str, Action[Any]]:
    own = {action.verb: action for action in SYSTEMS[system].actions}
    shared = (_waking(own.get("wake")), _AFFLICT, _CURE, _KILL)
    if "hit" in own:
        own["hit"] = _rousing(own["hit"])
    return own | {action.verb: action for action in shared}


def all_actions() -> dict[str, list[Action[Any]]]:
    """Each verb, with every system's action for it."""
    by_verb: dict[str, list[Action[Any]]] = {}
    for system in SYSTEMS:
        for verb, action in actions_of(system).items():
            by_verb.setdefault(verb, []).append(action)
    return by_verb


def is_only_for_built_ins(order: Act, group: Sequence[Character]) -> bool:
    """Such a line means the systems' own conditions, and leaves the other systems out (E6)."""
    name = order.named.get(CONDITION.name) or "".join(order.words[:1])
    if order.verb not in ("afflict", "cure") or not {*order.named} <= {CONDITION.name, "every"}:
        return False
    if not any(built_in(system, name) for system in {character.system for character in group}):
        return False
    return order.verb == "afflict" or not any(character.bears(name) for character in group)


def _has_one_of_its_own(character: Character) -> bool:
    own = SYSTEMS[character.system].own_action("cure")
    return own is not None and own.obstacle(character) is None


def _rousing(own: Action[Any]) -> Action[Any]:
    """The GM's hit wakes a sleeper if it does harm. An effect's does not."""

    def hit(context: RuleContext, before: Character, *values: object) -> Character:
        character: Character = own.perform(context, before, *values)
        if (
            character.activity == "sleeping"
            and character.state == "awake"
            and own.harmed(before, character)
        ):
            context.tell(character, "is woken by the hit")
            return replace(character, activity="active")
        return character

    return replace(own, perform=hit)


def _waking(own: Action[Any] | None) -> Action[Any]:
    def own_obstacle(character: Character) -> str | None:
        return own.obstacle(character) if own else "is not unconscious"

    def wake(context: RuleContext, character: Character) -> Character:
        character = roused(context, character)
        return own.perform(context, character) if own and not own_obstacle(character) else character

    return Action(
        "wake",
        "Wake",
        "Wake the unconscious.",
        wake,
        obstacle=lambda character: (
            None if any(each.out for each in character.effects) else own_obstacle(character)
        ),
    )
