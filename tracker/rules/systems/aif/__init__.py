"""A.I.F.: stamina and damage scales (S1 to S7)."""

from operator import attrgetter

from tracker.rules.model import limits
from tracker.rules.spec.fields import Argument, Field
from tracker.rules.spec.fields import Option as Option
from tracker.rules.spec.kinds import Choice, Damage, Whole
from tracker.rules.spec.kinds import Time as Time
from tracker.rules.spec.system import Action, RuleSystem
from tracker.rules.systems.aif import stamina, status
from tracker.rules.systems.aif.options import DYING_TIME
from tracker.rules.systems.aif.sheet import HEALING, SCALES, AifSheet, Occupation, Stages

_FIELDS = (
    Field("scale", "Scale", Choice(SCALES), section="Body"),
    Field("kind", "Kind", Choice(("being", "robot", "vehicle")), section="Body"),
    Field("willpower", "Willpower", Whole(0, 999), aliases=("wp", "will"), section="Body"),
    Field(
        "healing",
        "Natural healing",
        Choice(HEALING),
        "Daily with nanobots or for a robot, weekly without.",
        section="Body",
        unset="by kind",
    ),
    Field(
        "stamina",
        "Starting stamina",
        Whole(),
        "In the character's own scale. It fills in the base.",
        ("starting-stamina",),
        "Stamina",
        unset="from the base",
        unit=attrgetter("scale"),
    ),
    Field(
        "base",
        "Base (small points)",
        Whole(0, limits.DAMAGE),
        "The species' starting stamina, in small-scale points.",
        section="Stamina",
    ),
    Field(
        "stages",
        "Stages",
        Stages(),
        "Like: Infantry +17, Pilot +9",
        section="Stamina",
        unit=lambda who: "small",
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

_ACTIONS: tuple[Action[AifSheet], ...] = (
    Action(
        "hit",
        "Damage",
        "A number or dice, converted from the weapon's scale to the target's.",
        stamina.hit,
        (
            Argument("damage", "Damage", Damage()),
            Argument("scale", "Weapon scale", Choice(SCALES), default="small", named=True),
        ),
        preview=stamina.hit_preview,
        odds=stamina.hit_odds,
    ),
    Action(
        "heal",
        "Heal",
        "Restore stamina, in the target's own scale.",
        stamina.heal,
        (Argument("amount", "Healing", Whole(1), default="1"),),
        lambda who: None if who.damage else "has no damage to heal",
        preview=stamina.heal_preview,
    ),
    Action(
        "wake",
        "Wake",
        "Wake the unconscious.",
        stamina.wake,
        obstacle=lambda who: None if who.state == "unconscious" else "is not unconscious",
    ),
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
    options=(DYING_TIME,),
    actions=_ACTIONS,
    status=status.status,
    shape=status.shape,
    reading=status.reading,
    reference=status.reference,
    schedule=stamina.schedule,
    edited=stamina.edited,
    working=status.working,
)
