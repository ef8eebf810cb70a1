"""This module lists what the GM can do to a D6 character, and when each action is allowed."""

from operator import attrgetter

from tracker.rules.spec.exertion import EASE, EVERY, LASTS, lasts_without_every
from tracker.rules.spec.fields import PATIENT, Argument
from tracker.rules.spec.kinds import Choice, Whole
from tracker.rules.spec.system import (
    HEAL_LINES,
    HIT_LINES,
    TIRE_LINES,
    Action,
    ExertionRules,
    FatigueRules,
    SystemCondition,
    TargetRules,
    needs_consciousness,
)
from tracker.rules.systems.d6 import fatigue, healing, hits, points, wounds
from tracker.rules.systems.d6.checks import CHECK
from tracker.rules.systems.d6.sheet import D6Sheet
from tracker.rules.systems.d6.tables import PRONE, STUNNED, Band, Fatigue, Wound
from tracker.rules.text.refusal import PermanentObstacle
from tracker.rules.text.words import capitalized, unhyphenated


def _difficulty_argument(default: str) -> Argument:
    return Argument("difficulty", "Difficulty", Choice(Band), default=default)


def _cannot_tire(character: D6Sheet) -> str | None:
    return (
        None
        if character.kind == "being"
        else PermanentObstacle(f"is a {character.kind}, and only beings tire")
    )


def _cannot_exert(character: D6Sheet) -> str | None:
    return _cannot_tire(character) or needs_consciousness(character)


def _need_not_stand(character: D6Sheet) -> str | None:
    """Return why the character cannot make a check to stand, or None if they can."""
    is_unsteady = character.fatigue == Fatigue.SEVERE or character.prone
    return needs_consciousness(character) or (
        None if is_unsteady else "is not severely fatigued or prone"
    )


def _cannot_be_woken(character: D6Sheet) -> str | None:
    if character.state != "unconscious":
        return "is not unconscious"
    if character.fatigue == Fatigue.MORTAL:
        return "cannot be woken out of mortal fatigue"
    return (
        None
        if character.wound == Wound.INCAPACITATED
        else "is mortally wounded, and must be healed"
    )


_EXERTION_DIFFICULTY = _difficulty_argument("moderate")
_TIRE = Action(
    "tire",
    "Tire",
    "Give levels of fatigue outright.",
    fatigue.tire,
    (Argument("levels", "Levels", Whole(1, 100), default="1"),),
    _cannot_tire,
    in_effects=TIRE_LINES,
)
_EXERT = Action(
    "exert",
    "Exert",
    "A Stamina check, once or at an interval. Each failure is a level of fatigue.",
    fatigue.exert,
    (_EXERTION_DIFFICULTY, EVERY, LASTS),
    _cannot_exert,
    lasts_without_every,
)
WAKE = Action("wake", "Wake", "Wake the incapacitated.", wounds.wake, obstacle=_cannot_be_woken)
ACTIONS: tuple[Action[D6Sheet], ...] = (
    Action(
        "hit",
        "Damage",
        "A total, or a die code to roll. The target then rolls to resist.",
        hits.hit,
        hits.ARGUMENTS,
        objection=hits.cannot_be_stunned,
        preview=hits.hit_preview,
        odds=hits.hit_odds,
        wakes_sleeper=hits.did_harm,
        in_effects=HIT_LINES,
    ),
    Action(
        "heal",
        "Heal",
        "Move up the wound track.",
        wounds.heal,
        (Argument("amount", "Healing", Whole(1), default="1"),),
        lambda character: (
            None
            if character.wound != Wound.HEALTHY or character.shields_lost
            else "has no wound to heal"
        ),
        preview=wounds.heal_preview,
        in_effects=HEAL_LINES,
    ),
    Action(
        "treat",
        "First aid",
        "A medpac: first aid, or Technical. Each further try in a day is harder.",
        healing.treat,
        obstacle=lambda character: (
            PermanentObstacle("is a vehicle")
            if character.is_vehicle
            else needs_consciousness(character)
        ),
        targets=TargetRules(PATIENT, healing.cannot_be_treated),
    ),
    Action(
        "bacta",
        "Bacta",
        "Into the tank, until they are healthy. Waking takes them out unhealed.",
        healing.put_in_bacta,
        obstacle=healing.cannot_enter_bacta,
    ),
    Action(
        "force",
        "Force Point",
        "Double every attribute and skill for a round.",
        points.spend_force_point,
        obstacle=points.cannot_spend_force_point,
    ),
    _TIRE,
    _EXERT,
    EASE,
    Action(
        "strain",
        "Strain",
        "A short, violent effort: one Stamina roll, read off the strain chart.",
        fatigue.strain,
        obstacle=_cannot_exert,
        odds=fatigue.strain_odds,
    ),
    Action(
        "stand",
        "Stand",
        "A Dexterity check to stay upright under severe fatigue, or to get up.",
        fatigue.stand,
        (_difficulty_argument("easy"),),
        _need_not_stand,
    ),
    CHECK,
    Action(
        "stabilize",
        "Stabilize",
        "End a mortal wound's rolls against death.",
        wounds.stabilize,
        obstacle=lambda character: (
            "is not dying of a wound" if character.bleeding_since is None else None
        ),
    ),
)


FATIGUE_RULES = FatigueRules[D6Sheet](
    _TIRE,
    attrgetter("fatigue"),
    ExertionRules(
        _EXERT,
        _EXERTION_DIFFICULTY,
        {band.value: capitalized(unhyphenated(band)) for band in Band},
        fatigue.exertion_roll,
    ),
)

CONDITIONS = (
    SystemCondition[D6Sheet](PRONE, "on the ground, until they stand"),
    SystemCondition[D6Sheet](STUNNED, "−1D for two rounds"),
)
