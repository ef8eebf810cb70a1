"""What the GM can do to a D6 character, and when."""

from msgspec.structs import replace

from tracker.rules.spec.context import RuleContext
from tracker.rules.spec.exertion import EASE, EVERY, LASTS, lasts_without_every
from tracker.rules.spec.fields import PATIENT, Argument
from tracker.rules.spec.kinds import Choice, Whole
from tracker.rules.spec.system import Action, needs_consciousness
from tracker.rules.systems.d6 import fatigue, hits, mending, points, wounds
from tracker.rules.systems.d6.checks import CHECK
from tracker.rules.systems.d6.sheet import D6Sheet
from tracker.rules.systems.d6.tables import Band, Fatigue, Wound
from tracker.rules.text.refusal import PermanentObstacle

_CONDITION = Argument(
    "condition",
    "Condition",
    Choice({"prone": "on the ground, until they stand", "stunned": "−1D for two rounds"}),
)


def _difficulty(default: str) -> Argument:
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
    unsteady = character.fatigue == Fatigue.SEVERE or character.prone
    return needs_consciousness(character) or (
        None if unsteady else "is not severely fatigued or prone"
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


def _has(character: D6Sheet, condition: str) -> bool:
    return character.prone if condition == "prone" else character.stunned_at is not None


def _afflict(context: RuleContext, character: D6Sheet, condition: str) -> D6Sheet:
    context.tell(character, f"is {condition}")
    return (
        replace(character, prone=True)
        if condition == "prone"
        else replace(character, stunned_at=context.now)
    )


def _cure(context: RuleContext, character: D6Sheet, condition: str) -> D6Sheet:
    context.tell(character, f"is no longer {condition}")
    return (
        replace(character, prone=False)
        if condition == "prone"
        else replace(character, stunned_at=None)
    )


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
        harmed=hits.harmed,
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
    ),
    Action(
        "treat",
        "First aid",
        "A medpac: first aid, or Technical. Each further try in a day is harder.",
        mending.treat,
        (PATIENT,),
        lambda character: (
            PermanentObstacle("is a vehicle")
            if character.is_vehicle
            else needs_consciousness(character)
        ),
        untreatable=mending.untreatable,
    ),
    Action(
        "bacta",
        "Bacta",
        "Into the tank, until they are healthy. Waking takes them out unhealed.",
        mending.bathe,
        obstacle=mending.cannot_be_bathed,
    ),
    Action(
        "force",
        "Force Point",
        "Double every attribute and skill for a round.",
        points.call_on_the_force,
        obstacle=points.cannot_call_on_the_force,
    ),
    Action(
        "tire",
        "Tire",
        "Give levels of fatigue outright.",
        fatigue.tire,
        (Argument("levels", "Levels", Whole(1, 100), default="1"),),
        _cannot_tire,
    ),
    Action(
        "exert",
        "Exert",
        "A Stamina check, once or at an interval. Each failure is a level of fatigue.",
        fatigue.exert,
        (_difficulty("moderate"), EVERY, LASTS),
        _cannot_exert,
        lasts_without_every,
    ),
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
        (_difficulty("easy"),),
        _need_not_stand,
    ),
    CHECK,
    Action("wake", "Wake", "Wake the incapacitated.", wounds.wake, obstacle=_cannot_be_woken),
    Action(
        "stabilize",
        "Stabilize",
        "End a mortal wound's rolls against death.",
        wounds.stabilize,
        obstacle=lambda character: (
            "is not dying of a wound" if character.bleeding_since is None else None
        ),
    ),
    Action("afflict", "Afflict", "Give a condition.", _afflict, (_CONDITION,)),
    Action(
        "cure",
        "Cure",
        "End a condition.",
        _cure,
        (_CONDITION,),
        lambda character: (
            None if character.prone or _has(character, "stunned") else "has no condition to cure"
        ),
        lambda character, condition: None if _has(character, condition) else f"is not {condition}",
    ),
)
