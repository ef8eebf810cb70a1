"""Lists what the GM can do to a Rogue Trader character, and when each is allowed."""

from functools import partial
from operator import attrgetter, ne

from tracker.rules.model import limits
from tracker.rules.spec import (
    AGAINST,
    EASE,
    EVERY,
    FATIGUE_LEVELS,
    LASTS,
    PATIENT,
    TIRE_LINES,
    USING,
    Action,
    Argument,
    Choice,
    Duration,
    EffectUse,
    ExertionRules,
    FatigueRules,
    LineChoice,
    People,
    TargetRules,
    TraitRules,
    Whole,
    YesNo,
    first_aid_action,
    heal_action,
    hit_action,
    lasts_without_every,
    name_and_value,
    needs_consciousness,
    needs_unconsciousness,
    tire_action,
    wake_action,
)
from tracker.rules.systems.rogue_trader import checks, fate, fatigue, health, hits, needs, survival
from tracker.rules.systems.rogue_trader.sheet import RtSheet
from tracker.rules.systems.rogue_trader.skills import TRAIT_NAME
from tracker.rules.systems.rogue_trader.tables import (
    CHARACTERISTIC_ALIASES,
    CHARACTERISTIC_NAMES,
    FOOD,
    WATER,
)
from tracker.rules.text import capitalized, signed

_MODIFIER = Argument("modifier", "Modifier", checks.MODIFIER.kind, default="0")
_PERMANENT = Argument(
    "permanent",
    "Permanent (until a full sleep)",
    YesNo(),
    "Only a full sleep clears it, as with heat and cold.",
    default="no",
)
_FOR = Argument("for", "Also for", People(limits.LINE_LENGTH), unset="nobody else", named=True)
_CHARACTERISTIC = Argument(
    "characteristic",
    "Characteristic",
    Choice({name: checks.label(name) for name in CHARACTERISTIC_NAMES}, CHARACTERISTIC_ALIASES),
)


def _cannot_be_woken(character: RtSheet) -> str | None:
    if character.state == "comatose":
        return "is in a coma, and cannot simply be woken"
    return needs_unconsciousness(character)


_TRAIT = Argument(
    "characteristic",
    "Characteristic or skill",
    TRAIT_NAME,
    aliases=("skill",),
    offers=checks.testable,
)
_TEST = Action[RtSheet](
    "test",
    "Roll a skill",
    "Test a characteristic or a skill, with every penalty that applies.",
    checks.take_test,
    (_TRAIT, _MODIFIER, AGAINST, USING),
    needs_consciousness,
    checks.lacks_the_skill,
    regroup=partial(name_and_value, _MODIFIER.kind),
    tab="Sheet",
    button="Roll",
)
TRAITS = TraitRules(
    _TEST,
    _TRAIT,
    _MODIFIER.kind.examples,
    checks.called_test,
    modifiers=_MODIFIER.kind.examples,
    has_degrees=True,
    label=checks.label,
    could_have=RtSheet.can_test,
    on_sheet=checks.traits_on_sheet,
)

_TIRE = tire_action(
    fatigue.tire,
    (FATIGUE_LEVELS, _PERMANENT),
    in_effects=TIRE_LINES._replace(
        choices=(*TIRE_LINES.choices, LineChoice("permanent fatigue", "tire {} permanent", "1")),
        can_kill=False,
    ),
)
_EXERT = Action(
    "exert",
    "Toughness test",
    "Test Toughness once, or at an interval. Each failure adds a level of fatigue.",
    fatigue.exert,
    (_MODIFIER, _PERMANENT, EVERY, LASTS),
    needs_consciousness,
    lasts_without_every,
    tab="Fatigue",
    button="Test Toughness",
)
WAKE = wake_action(
    "Wake someone who is unconscious.", fatigue.wake, why_actor_cannot=_cannot_be_woken
)
_SURVIVAL = "Food and water"
ACTIONS: tuple[Action[RtSheet], ...] = (
    hit_action(
        "Type a number or dice. Armour and the Toughness Bonus are taken off for you.",
        hits.hit,
        hits.ARGUMENTS,
        preview=hits.hit_preview,
        odds=hits.hit_odds,
        did_harm=ne,
        expect=hits.expect_hit,
    ),
    heal_action(
        "Heal",
        "Heal wounds, with no roll. Critical damage heals first.",
        health.heal,
        (Argument("amount", "Wounds", Whole(1), default="1"),),
        lambda character: None if character.damage else "has no damage to heal",
        preview=health.heal_preview,
        expect=health.expect_healing,
    ),
    first_aid_action(
        "The medic tests Medicae to stop blood loss, or to heal. Each injury has one try.",
        health.treat,
        (checks.MODIFIER,),
        why_actor_cannot=health.cannot_give_first_aid,
        targets=TargetRules(PATIENT, health.cannot_be_treated, "Treated by"),
        button="Test Medicae",
    ),
    *fate.ACTIONS,
    _TIRE,
    _EXERT,
    EASE,
    _TEST,
    Action(
        "drain",
        "Characteristic damage",
        "Deal damage to a characteristic.",
        health.drain,
        (_CHARACTERISTIC, Argument("points", "Points", Whole(1))),
        in_effects=EffectUse(
            lambda typed: f"a loss of {typed['points']} {capitalized(typed['characteristic'])}",
            tuple(
                LineChoice(f"loss of {checks.label(each)}", f"drain {each} {{}}", "1")
                for each in CHARACTERISTIC_NAMES
            ),
            can_kill=False,
        ),
        tab="Damage",
        button="Lower the characteristic",
    ),
    Action(
        "stim",
        "Stim",
        "A stim hides fatigue for a while, and adds a level when it wears off.",
        health.stim,
        (Argument("time", "Lasts", Duration(), unset="3d10 rounds"),),
        tab="Heal",
        button="Give a stim",
        uses_up=lambda character: "stims",
    ),
    Action(
        "hospital",
        "End coma",
        "Bring someone out of a coma.",
        fatigue.wake,
        why_actor_cannot=lambda it: None if it.state == "comatose" else "is not in a coma",
        tab="Heal",
        button="Revive them in hospital",
    ),
    Action(
        "eat",
        "Eat",
        "They have a meal, which does not come from the stores.",
        partial(needs.have_a_meal, FOOD),
        tab="",
    ),
    Action(
        "drink",
        "Drink",
        "They have a drink, which does not come from the stores.",
        partial(needs.have_a_meal, WATER),
        tab="",
    ),
    Action(
        "feed",
        "Eat and drink",
        "They have food, water or both, from outside the stores.",
        needs.feed,
        (Argument("what", "They have", Choice(("both", "food", "water")), default="both"),),
        tab="Fatigue",
        heading=_SURVIVAL,
    ),
    Action(
        "forage",
        "Forage",
        "Test Survival to find a meal and a drink. Each further person makes it harder.",
        survival.forage,
        (_MODIFIER, _FOR, survival.STOCK),
        needs_consciousness,
        tab="Fatigue",
        heading=_SURVIVAL,
        button="Test Survival to forage",
        is_work=True,
    ),
    Action(
        "shelter",
        "Shelter",
        "Test Survival to find a night's bed and cover. Each further person makes it harder.",
        survival.shelter,
        (_MODIFIER, _FOR),
        needs_consciousness,
        tab="Fatigue",
        heading=_SURVIVAL,
        button="Test Survival to find shelter",
        is_work=True,
    ),
)


FATIGUE_RULES = FatigueRules[RtSheet](
    _TIRE,
    attrgetter("felt_fatigue"),
    ExertionRules(
        _EXERT,
        _MODIFIER,
        {f"{it:+}": f"Test at {signed(it)}" for it in map(int, _MODIFIER.kind.examples[::-1])},
        fatigue.exertion_roll,
    ),
)
