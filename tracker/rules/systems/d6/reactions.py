"""Handles declared actions, dodges and parries in Star Wars D6 (B8, B9, B12, H3)."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from tracker.rules.model import NO_OCCASION, Defence, Fact, Occasion, Purpose, Roll, Term, limits
from tracker.rules.spec import (
    GET_UP,
    UNARMED,
    Action,
    Argument,
    ReadContext,
    RollWord,
    RuleContext,
    Whole,
    YesNo,
    get_up,
    needs_consciousness,
    with_defence,
)
from tracker.rules.systems.d6.codes import base_skill, skill_key
from tracker.rules.systems.d6.sheet import D6Sheet, sum_again, trait_roll
from tracker.rules.systems.d6.tables import PILOTING_CHECK, Band
from tracker.rules.systems.d6.weapons import weapon_of
from tracker.rules.text import PermanentObstacle, capitalized

DODGE, PARRY = "dodge", "parry"
PARRY_RANGED = "parry-ranged"
_PARRYING = Occasion((PARRY,))
DECLARED, _NONE_LEFT = "declared", "has no declared action left"


def skill_roll(
    context: ReadContext,
    character: D6Sheet,
    vehicle: D6Sheet,
    reason: Fact,
    skill: str,
    fallback: str,
    bonus: tuple[str, int],
    *extra: Term,
    band: Band | int | None = None,
    occasion: Occasion = NO_OCCASION,
) -> Roll:
    """Return a roll of a skill, with the penalties of the vehicle too if that is someone else."""
    skill = skill if character.pips_in(skill) else fallback
    if vehicle.id != character.id:
        extra = (*vehicle_terms(context.modifiers(vehicle, Purpose.TEST, skill, occasion)), *extra)
    return trait_roll(
        context,
        character,
        Purpose.TEST,
        reason,
        skill,
        band,
        *extra,
        bonus=bonus,
        occasion=occasion,
    )


def vehicle_terms(terms: Iterable[Term]) -> list[Term]:
    """Return a vehicle's modifiers as they are named in the roll of someone aboard."""
    return [replace(each, key="d6.vehicle", detail=each.cause) for each in terms]


def piloting_roll(
    context: ReadContext,
    pilot: D6Sheet,
    vehicle: D6Sheet,
    reason: Fact,
    *extra: Term,
    band: Band | int | None = None,
    occasion: Occasion = NO_OCCASION,
) -> Roll:
    """Return the roll of a vehicle's dodge, or of a check of its piloting (B12, H7)."""
    skill = pilot.best_skill(skill_key(vehicle.piloting_skill))
    bonus = "maneuverability", vehicle.maneuverability
    occasion = replace(occasion, moments=(*occasion.moments, PILOTING_CHECK))
    return skill_roll(
        context,
        pilot,
        vehicle,
        reason,
        skill,
        "mechanical",
        bonus,
        *extra,
        band=band,
        occasion=occasion,
    )


def parries_shots(context: ReadContext, character: D6Sheet) -> bool:
    """Return whether they can answer a ranged attack with a lightsaber (G8)."""
    if not (character.abilities or character.effects) or character.is_vehicle:
        return False
    return PARRY_RANGED in context.influences(character).grants and any(
        base_skill(weapon_of(character, each).skill) == "lightsaber" for each in character.weapons
    )


def defender_of(context: ReadContext, character: D6Sheet) -> D6Sheet | None:
    """Return who dodges for the character: a vehicle's pilot if it has a crew, or else they do."""
    crew = context.crew_of(character)
    return next((each for each in crew if each.is_alert), None) if crew else character


def defence_roll(
    context: ReadContext, character: D6Sheet, kind: str, *, is_full: bool, is_declared: bool = False
) -> Roll:
    """Return a dodge or a parry. Unless it is full or declared, it is one more action."""
    defender = defender_of(context, character)
    assert defender is not None
    defender = defender if is_full or is_declared else with_one_more_action(context, defender)
    reason = Fact(f"d6.{kind}")
    if character.is_vehicle:
        return piloting_roll(context, defender, character, reason)
    if kind == DODGE:
        return trait_roll(context, defender, Purpose.TEST, reason, DODGE)
    skill = "lightsaber" if parries_shots(context, character) else _parrying_skill(character)
    return trait_roll(context, defender, Purpose.TEST, reason, skill, occasion=_PARRYING)


def _parrying_skill(character: D6Sheet) -> str:
    last = character.last_attack and character.last_attack.weapon
    in_hand_first = sorted(character.weapons, key=lambda each: each[0] != last)
    weapons = (weapon_of(character, each) for each in in_hand_first if each[0] != UNARMED)
    if (weapon := next((each for each in weapons if each.is_melee), None)) is None:
        return "brawling-parry"
    return "lightsaber" if base_skill(weapon.skill) == "lightsaber" else "melee-parry"


def with_one_more_action(context: ReadContext, character: D6Sheet) -> D6Sheet:
    return context.with_this_round(character, reactions=context.this_round(character).reactions + 1)


def _with_a_declared_action_used(context: ReadContext, character: D6Sheet) -> D6Sheet:
    used = context.this_round(character).declared_reactions + 1
    return context.with_this_round(character, declared_reactions=used)


def why_not_declared(context: ReadContext, character: D6Sheet) -> str | None:
    """Return why a declared action cannot go on their dodge or parry, as the end of `Kael ...`."""
    defender = defender_of(context, character) or character
    if context.actions_left(defender):
        return None
    if defender.id == character.id:
        return _NONE_LEFT
    return f"is flown by {defender.name}, who has no declared action left"


def _as_declared(context: ReadContext, roll: Roll) -> Roll:
    """Return a dodge or a parry without the action that it would add."""
    carried = context.modifiers(context.sheet(roll.character_id), Purpose.TEST)
    terms = [each for each in carried if each.key == "d6.actions"]
    return sum_again(roll, [*terms, *(each for each in roll.terms if each.key != "d6.actions")])


def _why_not_as_declared(context: ReadContext, roll: Roll) -> str | None:
    if roll.reason.kind not in (f"d6.{DODGE}", f"d6.{PARRY}"):
        return "is making no dodge or parry, and only those can use a declared action"
    if set(_as_declared(context, roll).terms) == set(roll.terms):
        return "adds no action with this roll"
    return None if context.actions_left(context.sheet(roll.character_id)) else _NONE_LEFT


ROLL_WORDS = {DECLARED: RollWord("Use a declared action", _why_not_as_declared, _as_declared)}


def keep_defence(
    context: RuleContext,
    character: D6Sheet,
    roll: Roll,
    defence: Defence,
    *,
    is_declared: bool = False,
) -> D6Sheet:
    """Let a dodge or a parry stand, and charge whoever rolled it an action unless it is full."""
    is_declared = is_declared or DECLARED in roll.adjustments
    context.record(
        character, "d6.defends", defence=defence.kind, total=defence.total, full=defence.is_full
    )
    defence = replace(defence, is_secret=roll.has_a_secret_total)
    character = with_defence(context, get_up(context, character), defence)
    if roll.character_id != character.id:
        context.queue(GET_UP.verb, roll.character_id, roll.character_id)
    if defence.is_full:
        return character
    if roll.character_id == character.id:
        charge = _with_a_declared_action_used if is_declared else with_one_more_action
        return charge(context, character)
    follow_up = _PILOT_ACTS_AS_DECLARED if is_declared else _PILOT_ACTS
    context.queue(follow_up.verb, roll.character_id, roll.character_id)
    return character


def _defend(
    kind: str, context: RuleContext, character: D6Sheet, is_full: bool, is_declared: bool
) -> D6Sheet:
    roll = defence_roll(context, character, kind, is_full=is_full, is_declared=is_declared)
    roll = context.adjusted(roll)
    defence = Defence(kind, context.roll(roll), is_full)
    return keep_defence(context, character, roll, defence, is_declared=is_declared)


def _why_not(
    kind: str, context: ReadContext, character: D6Sheet, is_full: bool, is_declared: bool
) -> str | None:
    if is_full and is_declared:
        return f"cannot use a declared action for a full {kind}, which is no action"
    if standing := context.this_round(character).defence(kind):
        return f"has a {kind} of {standing.total} for this round already"
    if (defender := defender_of(context, character)) is None:
        return "has nobody conscious at the controls"
    if obstacle := context.why_cannot(character, "react"):
        return obstacle
    if obstacle := context.why_cannot(defender, "react"):
        return f"is flown by {defender.name}, who {obstacle}"
    return why_not_declared(context, character) if is_declared else None


def _declare(context: RuleContext, character: D6Sheet, actions: int) -> D6Sheet:
    context.record(character, "d6.declares-actions", actions=actions)
    return context.with_this_round(character, actions=actions)


class _ActionCount(Whole):
    examples, other = ("1", "2", "3", "4", "5"), "more"


def _defence_action(
    kind: str, against: str, obstacle: Callable[[D6Sheet], str | None]
) -> Action[D6Sheet]:
    full = Argument(
        "full", "Full: it is no action, and adds to the difficulty", YesNo(), default="no"
    )
    declared = Argument(
        "declared", "Declared: it uses up one of their actions", YesNo(), default="no"
    )
    return Action(
        kind,
        capitalized(kind),
        f"Roll a {kind} now. It is the difficulty of every {against} attack on them this round.",
        partial(_defend, kind),
        (full, declared),
        obstacle,
        partial(_why_not, kind),
        tab="Attack",
        button=f"Roll the {kind}",
    )


def _cannot_parry(character: D6Sheet) -> str | None:
    if character.is_vehicle:
        return PermanentObstacle("is a vehicle, and cannot parry")
    return needs_consciousness(character)


_PILOT_ACTS = Action[D6Sheet]("pilot-acts", "", "", with_one_more_action)
_PILOT_ACTS_AS_DECLARED = Action[D6Sheet](
    "pilot-acts-as-declared", "", "", _with_a_declared_action_used
)
FOLLOW_UPS = (_PILOT_ACTS, _PILOT_ACTS_AS_DECLARED)
ACTIONS = (
    Action[D6Sheet](
        "actions",
        "Actions",
        "Declare how many actions they take this round. Each after the first costs a die.",
        _declare,
        (Argument("count", "Actions", _ActionCount(1, limits.DICE)),),
        needs_consciousness,
        tab="Attack",
        button="Declare the actions",
    ),
    _defence_action(DODGE, "ranged", needs_consciousness),
    _defence_action(PARRY, "melee", _cannot_parry),
)
