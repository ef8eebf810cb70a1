"""This package implements stamina and damage scales for A.I.F. (S1 to S7)."""

from operator import attrgetter, ne

from tracker.rules.model import limits
from tracker.rules.model.effects import Effect as Effect
from tracker.rules.model.facts import Fact as Fact
from tracker.rules.model.facts import fact as fact
from tracker.rules.model.rolls import Term as Term
from tracker.rules.spec.conditions import end_effects as end_effects
from tracker.rules.spec.conditions import end_knockouts as end_knockouts
from tracker.rules.spec.conditions import with_effect as with_effect
from tracker.rules.spec.conditions import without_effects as without_effects
from tracker.rules.spec.context import ReadContext as ReadContext
from tracker.rules.spec.fields import DIRECT, Argument, Field
from tracker.rules.spec.kinds import Choice, Damage, Whole
from tracker.rules.spec.status import Trouble as Trouble
from tracker.rules.spec.system import (
    HEAL_LINES,
    HIT_LINES,
    Action,
    RuleSystem,
    TraitRules,
    needs_consciousness,
)
from tracker.rules.spec.system import TIRE_LINES as TIRE_LINES
from tracker.rules.spec.system import EffectUse as EffectUse
from tracker.rules.spec.system import ExertionRules as ExertionRules
from tracker.rules.spec.system import FatigueRules as FatigueRules
from tracker.rules.spec.system import LineChoice as LineChoice
from tracker.rules.spec.system import SystemCondition as SystemCondition
from tracker.rules.spec.system import TargetRules as TargetRules
from tracker.rules.systems.aif import stamina, status
from tracker.rules.systems.aif.options import DYING_TIME
from tracker.rules.systems.aif.sheet import HEALING, SCALES, AifSheet, Occupation, Stages

_FIELDS = (
    Field("scale", "Scale", Choice(tuple(SCALES)), section="Body"),
    Field("kind", "Kind", Choice(("being", "robot", "vehicle")), section="Body"),
    Field("willpower", "Willpower", Whole(0, 999), aliases=("wp", "will"), section="Body"),
    Field(
        "healing",
        "Natural healing",
        Choice(tuple(HEALING)),
        "Daily with nanobots or for a robot, weekly without.",
        section="Body",
        unset="by kind",
        value_when_blank=attrgetter("healing_pace"),
    ),
    Field(
        "stamina",
        "Starting stamina",
        Whole(),
        "In the character's own scale. It fills in the base.",
        ("starting-stamina",),
        "Stamina",
        unset="from the base",
        value_when_blank=lambda character: character.base // SCALES[character.scale],
        unit=attrgetter("scale"),
        is_maximum=True,
    ),
    Field(
        "base",
        "Base (small points)",
        Whole(0, limits.DAMAGE),
        "The species' starting stamina, in small-scale points.",
        section="Stamina",
        is_maximum=True,
    ),
    Field(
        "stages",
        "Stages",
        Stages(),
        "Each occupation's award, in small-scale points.",
        section="Stamina",
    ),
    Field(
        "damage",
        "Damage",
        Whole(0, limits.DAMAGE),
        "Current stamina is the maximum less this.",
        section="Stamina",
        unit=attrgetter("scale"),
    ),
)

_TRAIT = Argument(
    "skill", "Attribute or skill", Choice(("willpower",), {"wp": "willpower", "will": "willpower"})
)
_CHECK = Action[AifSheet](
    "check",
    "Check",
    "Willpower: 2D below it, or a 2.",
    stamina.check,
    (
        _TRAIT,
        Argument("modifier", "Modifier", Whole(-999, 999), default="0"),
    ),
    needs_consciousness,
)

_ACTIONS: tuple[Action[AifSheet], ...] = (
    Action(
        "hit",
        "Damage",
        "A number or dice, converted from the weapon's scale to the target's.",
        stamina.hit,
        (
            Argument("damage", "Damage", Damage()),
            Argument("scale", "Weapon scale", Choice(tuple(SCALES)), default="small", named=True),
            DIRECT,
        ),
        preview=stamina.hit_preview,
        odds=stamina.hit_odds,
        wakes_sleeper=ne,
        in_effects=HIT_LINES,
    ),
    Action(
        "heal",
        "Heal",
        "Restore stamina, in the target's own scale.",
        stamina.heal,
        (Argument("amount", "Healing", Whole(1), default="1"),),
        lambda character: None if character.damage else "has no damage to heal",
        preview=stamina.heal_preview,
        in_effects=HEAL_LINES,
    ),
    _CHECK,
    Action(
        "stage",
        "Stage",
        "Award the small-scale points of an occupation's stage.",
        stamina.stage,
        (Argument("occupation", "Occupation", Occupation()), Argument("points", "Points", Whole())),
    ),
)

AIF = RuleSystem(
    key="aif",
    label="A.I.F.",
    sheet=AifSheet,
    fields=_FIELDS,
    chief_fields=("scale", "kind", "willpower", "stamina", "stages"),
    harm_fields=("damage",),
    options=(DYING_TIME,),
    actions=_ACTIONS,
    wake=Action(
        "wake",
        "Wake",
        "Wake the unconscious.",
        stamina.wake,
        obstacle=lambda character: (
            None if character.state == "unconscious" else "is not unconscious"
        ),
    ),
    status=status.status,
    shape=status.shape,
    vitals=status.vitals,
    reference=status.reference,
    schedule=stamina.schedule,
    after_edit=stamina.apply_edit,
    derived_values=status.describe_derived_values,
    traits=TraitRules(_CHECK, _TRAIT, (), stamina.willpower_roll),
)
