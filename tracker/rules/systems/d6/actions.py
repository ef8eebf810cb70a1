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
from tracker.rules.text.refusal import Never

_CONDITION = Argument(
    "condition",
    "Condition",
    Choice({"prone": "on the ground, until they stand", "stunned": "−1D for two rounds"}),
)


def _difficulty(default: str) -> Argument:
    return Argument("difficulty", "Difficulty", Choice(Band), default=default)


def _cannot_tire(who: D6Sheet) -> str | None:
    return None if who.kind == "being" else Never(f"is a {who.kind}, and only beings tire")


def _cannot_exert(who: D6Sheet) -> str | None:
    return _cannot_tire(who) or needs_consciousness(who)


def _need_not_stand(who: D6Sheet) -> str | None:
    unsteady = who.fatigue == Fatigue.SEVERE or who.prone
    return needs_consciousness(who) or (None if unsteady else "is not severely fatigued or prone")


def _cannot_be_woken(who: D6Sheet) -> str | None:
    if who.state != "unconscious":
        return "is not unconscious"
    if who.fatigue == Fatigue.MORTAL:
        return "cannot be woken out of mortal fatigue"
    return None if who.wound == Wound.INCAPACITATED else "is mortally wounded, and must be healed"


def _has(who: D6Sheet, condition: str) -> bool:
    return who.prone if condition == "prone" else who.stunned_at is not None


def _afflict(context: RuleContext, who: D6Sheet, condition: str) -> D6Sheet:
    context.tell(who, f"is {condition}")
    return (
        replace(who, prone=True) if condition == "prone" else replace(who, stunned_at=context.now)
    )


def _cure(context: RuleContext, who: D6Sheet, condition: str) -> D6Sheet:
    context.tell(who, f"is no longer {condition}")
    return replace(who, prone=False) if condition == "prone" else replace(who, stunned_at=None)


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
        lambda who: (
            None if who.wound != Wound.HEALTHY or who.shields_lost else "has no wound to heal"
        ),
        preview=wounds.heal_preview,
    ),
    Action(
        "treat",
        "First aid",
        "A medpac: first aid, or Technical. Each further try in a day is harder.",
        mending.treat,
        (PATIENT,),
        lambda who: Never("is a vehicle") if who.is_vehicle else needs_consciousness(who),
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
        obstacle=lambda who: "is not dying of a wound" if who.bleeding_since is None else None,
    ),
    Action("afflict", "Afflict", "Give a condition.", _afflict, (_CONDITION,)),
    Action(
        "cure",
        "Cure",
        "End a condition.",
        _cure,
        (_CONDITION,),
        lambda who: None if who.prone or _has(who, "stunned") else "has no condition to cure",
        lambda who, condition: None if _has(who, condition) else f"is not {condition}",
    ),
)
