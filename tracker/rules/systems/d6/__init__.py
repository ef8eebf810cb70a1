"""Implements fatigue, wounds and scales for Star Wars D6 (D1 to D13)."""

from functools import partial
from operator import attrgetter

from tracker.rules.model import Occasion, Purpose, fact
from tracker.rules.spec import REACTS, Bonus, Choice, ClauseRules, Field, RuleSystem, Text, Whole
from tracker.rules.systems.d6 import attacks, reactions, schedule, status, weapons
from tracker.rules.systems.d6.actions import ACTIONS, CONDITIONS, FATIGUE_RULES, WAKE
from tracker.rules.systems.d6.advancing import ADVANCE
from tracker.rules.systems.d6.checks import TRAITS
from tracker.rules.systems.d6.codes import TRAIT_NAME, DieCode, Skills, read_amount
from tracker.rules.systems.d6.editing import apply_edit
from tracker.rules.systems.d6.healing import apply_option_changes
from tracker.rules.systems.d6.hits import offer_passenger_damage
from tracker.rules.systems.d6.options import OPTIONS
from tracker.rules.systems.d6.points import MOST_POINTS, POINTS, POOLS
from tracker.rules.systems.d6.reactions import ROLL_WORDS
from tracker.rules.systems.d6.sheet import D6Sheet, sum_again, trait_roll
from tracker.rules.systems.d6.tables import SCALES, Fatigue, Wound
from tracker.rules.systems.d6.weapons import WEAPONS
from tracker.rules.text import capitalized

_dice = partial(Field, kind=DieCode(), section="Dice")
_protection = partial(_dice, kind=DieCode(least=0), printed_with_plus=True)
_harm = partial(Field, section="Body", is_harm=True)

_FIELDS = (
    _dice("strength", "Strength", help="For a vehicle, this is its hull.", aliases=("str", "hull")),
    _dice(
        "stamina",
        "Stamina",
        aliases=("sta",),
        unset="as Strength",
        value_when_blank=attrgetter("stamina_pips"),
    ),
    _dice("dexterity", "Dexterity", aliases=("dex",)),
    _dice("knowledge", "Knowledge", aliases=("kno", "know")),
    _dice("mechanical", "Mechanical", aliases=("mec", "mech")),
    _dice("perception", "Perception", aliases=("per", "perc")),
    _dice("technical", "Technical", aliases=("tec", "tech")),
    _dice(
        "skills",
        "Skills",
        kind=Skills(),
        help="Give each skill's total, with its attribute's dice included.",
    ),
    _protection("armour", "Armour", aliases=("armor",)),
    _protection(
        "armour-energy",
        "Armour against energy",
        aliases=("armor-energy", "energy-armour", "energy-armor"),
        unset="as Armour",
        value_when_blank=attrgetter("energy_armour"),
    ),
    _protection("shields", "Shields"),
    WEAPONS,
    REACTS,
    Field(
        "maneuverability",
        "Maneuverability",
        DieCode(least=0),
        "It adds to a vehicle's dodge.",
        ("manoeuvrability",),
        "Vehicle",
    ),
    Field(
        "piloting",
        "Piloting skill",
        Text(),
        "The skill that flies or drives a vehicle.",
        section="Vehicle",
        unset="by its scale",
        value_when_blank=attrgetter("piloting_skill"),
    ),
    Field("character-points", "Character Points", Whole(0, MOST_POINTS), "", ("cp",), "Points"),
    Field("force-points", "Force Points", Whole(0, MOST_POINTS), "", ("fp",), "Points"),
    Field("kind", "Kind", Choice(("being", "droid", "vehicle")), "Only beings tire.", (), "Body"),
    Field("scale", "Scale", Choice(SCALES), section="Body"),
    _harm("fatigue", "Fatigue", Choice(Fatigue), state_key=lambda it: f"fatigue.{it.fatigue}"),
    _harm("wound", "Wound", Choice(Wound), state_key=D6Sheet.wound_key),
)

D6 = RuleSystem(
    key="d6",
    label="Star Wars D6",
    aliases=("star wars", "sw", "swd6", "opend6", "od6s", "weg"),
    sheet=D6Sheet,
    fields=_FIELDS,
    chief_fields=(
        "strength",
        "stamina",
        "dexterity",
        "knowledge",
        "mechanical",
        "perception",
        "technical",
        "skills",
        "armour",
        "weapons",
        "character-points",
        "force-points",
        "kind",
    ),
    fields_for_people=("stamina", "knowledge", "technical", "character-points", "force-points"),
    derived_values=status.describe_derived_values,
    options=tuple(OPTIONS.values()),
    actions=(*ACTIONS, ADVANCE),
    follow_ups=(*attacks.STEPS, *reactions.FOLLOW_UPS),
    attacks=attacks.ATTACKS,
    offers=offer_passenger_damage,
    conditions=CONDITIONS,
    wake=WAKE,
    status=status.status,
    shape=status.shape,
    fatigue=FATIGUE_RULES,
    vitals=status.vitals,
    health_until_down=status.health_until_down,
    reference=status.reference,
    groups_skills=True,
    crew_skills=weapons.crew_skills,
    schedule=schedule.schedule,
    settle=schedule.settle,
    after_edit=apply_edit,
    options_changed=apply_option_changes,
    clauses=ClauseRules(
        read_amount,
        TRAIT_NAME.read,
        (reactions.PARRY_RANGED,),
        has_skills_as_amounts=True,
        sum_again=sum_again,
        usual_amounts=("-3D", "-2D", "-1D", "+1D", "+2D", "+3D"),
        roll_words=ROLL_WORDS,
        unused_moments=("charge", "charge-damage", "duck", "critical"),
    ),
    traits=TRAITS,
    points=POINTS,
    point_pools=POOLS,
    initiative=lambda context, character: trait_roll(
        context,
        character,
        Purpose.INITIATIVE,
        fact("initiative-roll"),
        "perception",
        occasion=Occasion(("initiative",)),
    ),
)
