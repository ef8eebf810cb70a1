"""What the GM can do to a Rogue Trader character, and when."""

from functools import partial

from tracker.rules.model import limits
from tracker.rules.spec.durations import Duration
from tracker.rules.spec.exertion import EASE, EVERY, LASTS, lasts_without_every
from tracker.rules.spec.fields import PATIENT, Argument
from tracker.rules.spec.kinds import Choice, People, Time, Whole, YesNo
from tracker.rules.spec.system import Action, TraitRules, needs_consciousness
from tracker.rules.systems.rogue_trader import checks, fatigue, health, hits, needs, survival
from tracker.rules.systems.rogue_trader.editing import CHARACTERISTIC_ALIASES
from tracker.rules.systems.rogue_trader.sheet import RtSheet
from tracker.rules.systems.rogue_trader.tables import CONDITIONS, FOOD, ORDER, SKILLS, WATER
from tracker.rules.text.refusal import PermanentObstacle


class _Modifier(Whole):
    examples = ("+30", "+20", "+10", "+0", "-10", "-20", "-30")


_MODIFIER = Argument("modifier", "Modifier", _Modifier(-999, 999), default="0")
_PERMANENT = Argument("permanent", "Permanent", YesNo(), default="no")
_CONDITION = Argument(
    "condition",
    "Condition",
    Choice(
        {name: each.words for name, each in CONDITIONS.items()}
        | {"infected": "nothing mends; Toughness is tested every 12 hours against fever"},
        {"fever": "fevered", "infection": "infected"},
    ),
)
_FOR = Argument("for", "Also for", People(limits.LINE_LENGTH), unset="nobody else", named=True)


_STOCK = Argument(
    "stock",
    "For the stores",
    YesNo(),
    "Those who are short have theirs at once. The others' goes to the stores.",
    default="no",
    suggested=lambda world: YesNo().write(bool(world.stores)),
)


def _characteristic(*more: str) -> Argument:
    return Argument(
        "characteristic", "Characteristic", Choice((*ORDER, *more), CHARACTERISTIC_ALIASES)
    )


def _cannot_be_woken(character: RtSheet) -> str | None:
    if character.state == "comatose":
        return "is in a coma, and cannot simply be woken"
    return None if character.state == "unconscious" else "is not unconscious"


_TEST = Action[RtSheet](
    "test",
    "Test",
    "Test a characteristic, Survival or Medicae, with every penalty that applies.",
    checks.take_test,
    (_characteristic(*SKILLS), _MODIFIER),
    needs_consciousness,
)
TRAITS = TraitRules(_TEST, checks.called_test, modifier=_MODIFIER.kind, label=checks.label)

ACTIONS: tuple[Action[RtSheet], ...] = (
    Action(
        "hit",
        "Damage",
        "A number or dice, less armour and the Toughness Bonus.",
        hits.hit,
        hits.ARGUMENTS,
        preview=hits.hit_preview,
        odds=hits.hit_odds,
    ),
    Action(
        "heal",
        "Heal",
        "Heal wounds, critical damage first.",
        health.heal,
        (Argument("amount", "Healing", Whole(1), default="1"),),
        lambda character: None if character.damage else "has no damage to heal",
        preview=health.heal_preview,
    ),
    Action(
        "treat",
        "First aid",
        "A Medicae test, to stop blood loss or else to heal: once, until they are hurt again.",
        health.treat,
        (PATIENT,),
        lambda character: (
            needs_consciousness(character)
            if character.medicae
            else PermanentObstacle("has no Medicae")
        ),
        untreatable=health.untreatable,
    ),
    Action(
        "tire",
        "Tire",
        "Give levels of fatigue outright.",
        fatigue.tire,
        (Argument("levels", "Levels", Whole(1, 100), default="1"), _PERMANENT),
    ),
    Action(
        "exert",
        "Exert",
        "A Toughness test, once or at an interval. Heat and cold give permanent levels.",
        fatigue.exert,
        (_MODIFIER, _PERMANENT, EVERY, LASTS),
        needs_consciousness,
        lasts_without_every,
    ),
    EASE,
    _TEST,
    Action(
        "drain",
        "Drain",
        "Deal damage to a characteristic.",
        health.drain,
        (_characteristic(), Argument("points", "Points", Whole(1))),
    ),
    Action(
        "stim",
        "Stim",
        "Hide fatigue for a while, at the cost of a level.",
        health.stim,
        (Argument("time", "Lasts", Duration(), unset="3d10 rounds"),),
    ),
    Action("wake", "Wake", "Wake the unconscious.", fatigue.wake, obstacle=_cannot_be_woken),
    Action(
        "hospital",
        "Hospital",
        "Revive the comatose.",
        fatigue.wake,
        obstacle=lambda character: None if character.state == "comatose" else "is not in a coma",
    ),
    Action(
        "afflict",
        "Afflict",
        "Give a condition. An infection is tested at an interval.",
        health.afflict,
        (_CONDITION, Argument("every", "Every", Time(), unset="12h if infected", named=True)),
        objection=health.cannot_afflict,
    ),
    Action(
        "cure",
        "Cure",
        "End a condition. Curing an infection ends its fever.",
        health.cure,
        (_CONDITION,),
        lambda character: (
            None if character.conditions or character.infection else "has no condition to cure"
        ),
        health.cannot_cure,
    ),
    Action("eat", "Eat", "A meal from outside the stores.", partial(needs.have_a_meal, FOOD)),
    Action("drink", "Drink", "A drink from outside the stores.", partial(needs.have_a_meal, WATER)),
    Action(
        "forage",
        "Forage",
        "A Survival test for a meal and a drink. Each further person makes it harder.",
        survival.forage,
        (_MODIFIER, _FOR, _STOCK),
        needs_consciousness,
    ),
    Action(
        "shelter",
        "Find shelter",
        "A Survival test for a night's bed and cover. Each further person makes it harder.",
        survival.shelter,
        (_MODIFIER, _FOR),
        needs_consciousness,
    ),
)
