"""Implements stamina and damage scales for A.I.F. (S1 to S7)."""

from functools import partial
from operator import attrgetter, ne

from tracker.rules.model import Dice, limits
from tracker.rules.spec import (
    AGAINST,
    HEAL_LINES,
    HIT_LINES,
    PATIENT,
    REACTS,
    USING,
    Action,
    Argument,
    Choice,
    ClauseRules,
    Damage,
    Field,
    GrowthRules,
    RuleSystem,
    TargetRules,
    TraitRules,
    Whole,
    direct_argument,
    first_aid_action,
    heal_action,
    hit_action,
    needs_consciousness,
    needs_unconsciousness,
    wake_action,
)
from tracker.rules.systems.aif import attack_rolls, attacks, patches, stamina, status, weapons
from tracker.rules.systems.aif.expectations import expect_healing, expect_hit
from tracker.rules.systems.aif.options import DYING_TIME
from tracker.rules.systems.aif.sheet import HEALING, SCALES, AifSheet, Occupation, Stages


class _Healing(Damage):
    """A number that is at least 1, or dice."""

    def read(self, text: str) -> int | Dice:
        return super().read(text) if "d" in text.casefold() else Whole(1).read(text)


class _Patch(_Healing):
    examples, other = ("1D", "2D", "3D", "4D"), "other"


_BONUS = Whole(-999, 999)
_stamina = partial(Field, section="Stamina")
_BASE = _stamina(
    "base",
    "Starting stamina in small points",
    Whole(0, limits.DAMAGE),
    "The species' starting stamina, in small-scale points.",
    in_an_edit=lambda character: ("starting stamina", status.starting_stamina(character)),
)
_START = _stamina(
    "stamina",
    "Starting stamina",
    Whole(),
    "The starting stamina, in the character's own scale.",
    ("starting-stamina",),
    unset="from the base",
    value_when_blank=lambda character: character.base // SCALES[character.scale],
)
_STAGES = _stamina("stages", "Stages", Stages(), "Each occupation's award, in small-scale points.")
_FIELDS = (
    Field("scale", "Scale", Choice(tuple(SCALES)), section="Body"),
    Field("kind", "Kind", Choice(("being", "robot", "vehicle")), section="Body"),
    Field("willpower", "Willpower", Whole(0, 999), aliases=("wp", "will"), section="Body"),
    Field(
        "healing",
        "Natural healing",
        Choice(tuple(HEALING)),
        "A small point heals each day with nanobots, and each week without. Machines need repair.",
        section="Body",
        unset="as usual",
        value_when_blank=attrgetter("healing_pace"),
    ),
    Field("medic", "Medic", _BONUS, "It is added to a patch on a being.", section="Body"),
    Field("technician", "Technician", _BONUS, "It is added to a repair.", section="Body"),
    weapons.WEAPONS,
    Field("duck", "Duck", _BONUS, "The bonus to avoid a shot.", section="Attacks"),
    Field(
        "hand-to-hand",
        "Hand to hand",
        _BONUS,
        "The bonus to attack with a weapon marked melee, and to parry one.",
        section="Attacks",
    ),
    Field("parry", "Parry", _BONUS, "A further bonus to parry.", section="Attacks"),
    REACTS,
    _START,
    _BASE,
    _STAGES,
    _stamina(
        "damage",
        "Damage taken",
        Whole(0, limits.DAMAGE),
        "It is counted in the character's own scale.",
        is_harm=True,
        taken_from=attrgetter("maximum"),
        left_label="Stamina left",
    ),
)

_TRAIT = Argument(
    "skill", "Attribute or skill", Choice(("willpower",), {"wp": "willpower", "will": "willpower"})
)
_IN_CLAUSES = Choice(
    ("willpower", attack_rolls.HAND_TO_HAND, patches.MEDIC, patches.TECHNICIAN),
    {"wp": "willpower", "will": "willpower"},
)
_CHECK = Action[AifSheet](
    "check",
    "Willpower check",
    "The check passes if 2D is below their Willpower, and always on a 2.",
    stamina.check,
    (_TRAIT, Argument("modifier", "Modifier", attack_rolls.MODIFIER, default="0"), AGAINST, USING),
    needs_consciousness,
    tab="Sheet",
    button="Roll the check",
)

_ACTIONS: tuple[Action[AifSheet], ...] = (
    hit_action(
        "Type the damage. It is converted from the weapon's scale to the target's.",
        stamina.hit,
        (
            Argument(
                "damage", "Damage", Damage(), hint="a number, or dice like 2D+1", is_damage=True
            ),
            Argument("scale", "Weapon", stamina.SCALE, default="small", named=True),
            direct_argument("Do not convert"),
        ),
        preview=stamina.hit_preview,
        odds=stamina.hit_odds,
        did_harm=ne,
        expect=expect_hit,
    ),
    heal_action(
        "Restore stamina",
        "Restore stamina, in the target's own scale.",
        stamina.heal,
        (Argument("amount", "Stamina", _Healing(), default="1", hint="a number, or dice like 1D"),),
        lambda character: None if character.damage else "has lost no stamina",
        preview=stamina.heal_preview,
        expect=expect_healing,
    ),
    first_aid_action(
        "A patch heals its dice in small points, plus the helper's Medic or Technician.",
        patches.treat,
        (Argument("with", "Patch", _Patch(), default="1D", named=True, shape="DICE"),),
        why_actor_cannot=patches.cannot_patch,
        odds=patches.patch_odds,
        targets=TargetRules(PATIENT, patches.cannot_be_patched, "Helper", patches.skill_for),
        button="Use a patch",
        expect=patches.expect_patch,
        uses_up=lambda patient: "patches",
    ),
    _CHECK,
    Action(
        "stage",
        "Award a stage",
        "Award the small-scale points of an occupation's stage.",
        stamina.stage,
        (Argument("occupation", "Occupation", Occupation()), Argument("points", "Points", Whole())),
        tab="",
    ),
)

AIF = RuleSystem(
    key="aif",
    label="A.I.F.",
    sheet=AifSheet,
    fields=_FIELDS,
    chief_fields=(
        "scale",
        "kind",
        "willpower",
        "duck",
        "hand-to-hand",
        "parry",
        "base",
        "stages",
        "weapons",
    ),
    growth=GrowthRules(
        (_BASE, _START),
        _STAGES,
        status.stamina_units,
        status.running_totals,
        "Stamina, with a stage for each occupation",
        status.usual_unit,
    ),
    options=(DYING_TIME,),
    actions=_ACTIONS,
    follow_ups=attacks.STEPS,
    attacks=attacks.ATTACKS,
    wake=wake_action(
        "Wake someone who is unconscious.", stamina.wake, why_actor_cannot=needs_unconsciousness
    ),
    status=status.status,
    shape=status.shape,
    vitals=status.vitals,
    health_until_down=lambda character: character.left / character.maximum,
    hits_could_kill=stamina.hits_could_kill,
    about_rest="Stamina returns by the day, usually 1 point, and no faster for resting.",
    reference=status.reference,
    own_tables=status.own_tables,
    schedule=stamina.schedule,
    after_edit=stamina.apply_edit,
    derived_values=status.describe_derived_values,
    initiative=attack_rolls.initiative_roll,
    clauses=ClauseRules(
        read_trait=_IN_CLAUSES.read,
        sum_again=stamina.sum_again,
        usual_amounts=("-3", "-2", "-1", "+1", "+2", "+3"),
        unused_moments=("charge", "charge-damage", "resistance", "critical"),
    ),
    traits=TraitRules(
        _CHECK,
        _TRAIT,
        (),
        stamina.willpower_roll,
        on_sheet=lambda it: () if it.is_vehicle else ("willpower",),
    ),
)
