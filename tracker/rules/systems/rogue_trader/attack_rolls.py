"""Builds the rolls of a Rogue Trader attack, for playing it and for its odds."""

from functools import lru_cache, partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.rules.model import (
    GM_MODIFIER,
    NAMED_EFFECT,
    Attack,
    Fact,
    Occasion,
    Purpose,
    Roll,
    Term,
    Texts,
    WeaponText,
    fact,
)
from tracker.rules.spec import (
    BEING_HIT,
    EXTRA,
    SPREAD,
    UNARMED,
    Argument,
    Choice,
    ReadContext,
    attack_occasion,
    attack_reason,
    can_react,
    damage_reason,
    read_arguments,
)
from tracker.rules.systems.rogue_trader import tables, weapons
from tracker.rules.systems.rogue_trader.abilities import reactions_left, swift_attacks
from tracker.rules.systems.rogue_trader.checks import MODIFIER, characteristic_test
from tracker.rules.systems.rogue_trader.hits import COVER, PLACES, Blow, place_of
from tracker.rules.systems.rogue_trader.options import FURY
from tracker.rules.systems.rogue_trader.qualities import AIMED, quality_terms
from tracker.rules.systems.rogue_trader.sheet import RtSheet
from tracker.rules.systems.rogue_trader.weapons import RtWeapon
from tracker.rules.text import PermanentObstacle, join_words, keyword, quoted

_MODES = {
    "single": ("Single", 0),
    weapons.SWIFT: ("Swift", 0),
    "semi": ("Semi-auto", 10),
    "full": ("Full auto", 20),
    "charge": ("Charge", 10),
    "all-out": ("All-out", 20),
}
"""Gives the label and the modifier of each mode."""
_AIMS = {"none": 0, "half": 10, "full": 20}
_DEGREES_FOR_A_HIT = {"semi": 2, "full": 1}
_OVERHEATS_FROM, _MOST_ACCURATE_DICE = 91, 2
_BEING_HIT, _PARRYING = Occasion((BEING_HIT,)), Occasion(("parry",))
_POISON, _SHOCK, _FIRE = (Occasion((), it) for it in ("poison", "shocking", "fire, flame"))
_MODE_CHOICES = Choice({mode: label for mode, (label, _) in _MODES.items()})
_RANGE_CHOICES = Choice({each: each.capitalize() for each in weapons.RANGES})
MODE = Argument("mode", "Mode", _MODE_CHOICES, unset="the slowest", named=True)
ARGUMENTS = (
    MODE,
    Argument("range", "Range", _RANGE_CHOICES, unset="in melee", named=True),
    MODIFIER,
    Argument("aim", "Aim", Choice(tuple(_AIMS)), default="none", named=True, section=EXTRA),
    Argument("at", "Called shot", PLACES, unset="none", named=True, shape="PLACE", section=EXTRA),
    COVER,
    SPREAD,
)


class AttackSettings(NamedTuple):
    """The arguments of an attack, in the same order as `ARGUMENTS`."""

    mode: str | None
    range: str | None
    modifier: int
    aim: str
    place: str | None
    cover: int
    is_spread: bool


class Setup(Struct, frozen=True):
    """What follows from a weapon and the way in which it is used, whoever is the target."""

    weapon: RtWeapon
    settings: AttackSettings
    mode: str
    is_melee: bool
    terms: tuple[Term, ...]
    fails_from: int | None
    occasion: Occasion
    damage_terms: tuple[Term, ...]
    damage_occasion: Occasion
    blows: dict[str, Blow]
    """The blow that lands on each place, before its damage is rolled."""


def setup_of(context: ReadContext, attack: Attack) -> Setup:
    return _setup(attack.weapon, context.sheet(attack.attacker_id).strength_bonus, attack.arguments)


@lru_cache(maxsize=1024)  # Every step of every attack looks its set-up up.
def _setup(text: WeaponText, strength_bonus: int, arguments: Texts) -> Setup:
    weapon = weapons.weapon_with(text, strength_bonus)
    settings, qualities = AttackSettings(*read_arguments(ARGUMENTS, arguments)), weapon.qualities
    is_melee = weapon.is_melee and not settings.range
    mode = settings.mode or ("single" if is_melee else next(iter(weapon.shots)))
    aiming = 0 if "inaccurate" in qualities else _AIMS[settings.aim]
    kinds = ("ranged",) if not is_melee else ("melee", "charge") if mode == "charge" else ("melee",)
    damage_kinds = ("damage", *(f"{each}-damage" for each in kinds))
    terms = (
        Term(_MODES[mode][1], f"rt.{mode}"),
        Term(weapons.RANGES[settings.range or "normal"], "rt.range", False, settings.range or ""),
        Term(aiming, "rt.aim"),
        Term(-20 if settings.place else 0, "rt.called-shot"),
        Term(weapon.to_hit, NAMED_EFFECT, detail=weapon.name),
        *quality_terms(qualities, "attack", *kinds, AIMED if aiming else ""),
    )
    return Setup(
        weapon,
        settings,
        mode,
        is_melee,
        tuple(each for each in terms if each.amount),
        _fails_from(weapon, mode),
        attack_occasion(arguments, "attack", *kinds),
        quality_terms(qualities, *damage_kinds),
        attack_occasion(arguments, *damage_kinds),
        {place: _blow(weapon, settings, place) for place in tables.HIT_LOCATIONS},
    )


def why_not_allowed(context: ReadContext, attack: Attack) -> str | None:
    attacker, setup = context.sheet(attack.attacker_id), setup_of(context, attack)
    weapon, settings, mode = setup.weapon, setup.settings, setup.mode
    if settings.range and weapon.is_melee and not weapon.can_be_thrown:
        return PermanentObstacle(f"cannot throw {quoted(weapon.name)}, so the attack has no range")
    if mode == weapons.SWIFT and setup.is_melee:
        if swift_attacks(context, attacker) == 1:
            return PermanentObstacle("has no ability, such as Swift Attack, that gives mode swift")
    elif mode not in (modes := weapons.MELEE_MODES if setup.is_melee else weapon.shots):
        others = join_words(list(modes), "or")
        return PermanentObstacle(f"cannot use {quoted(weapon.name)} in mode {mode}. Use {others}")
    if settings.is_spread and not weapon.can_spread({"mode": mode}):
        return PermanentObstacle("can spread only a semi-auto or full-auto burst that is no blast")
    if settings.place and mode != "single":
        return PermanentObstacle("can call a shot only in a single attack")
    if mode == "charge" and attacker.felt_fatigue == "exhausted":
        return "is exhausted, and cannot charge"
    for condition in attacker.conditions:
        for way in (mode, f"{settings.aim}-aim", "called-shot" if settings.place else ""):
            if way in tables.CONDITIONS[condition].forbids:
                return f"has {condition}, and cannot {tables.WAYS_OF_ATTACKING[way]}"
    return None


def times(context: ReadContext, attack: Attack) -> int:
    attacker = context.sheet(attack.attacker_id)
    is_swift = (attacker.abilities or attacker.effects) and setup_of(
        context, attack
    ).mode == weapons.SWIFT
    return swift_attacks(context, attacker) if is_swift else 1


def shots(context: ReadContext, attack: Attack) -> tuple[int, int]:
    setup = setup_of(context, attack)
    barrels = 2 ** len(setup.weapon.qualities & {"twin-linked", "storm"})
    if setup.mode in _DEGREES_FOR_A_HIT:
        return 1, barrels * setup.weapon.shots[setup.mode]
    return barrels, barrels


def _target_terms(context: ReadContext, target: RtSheet, *, is_melee: bool) -> list[Term]:
    terms = [] if target.is_alert else [Term(30, "rt.helpless-target")]
    if not (target.effects or target.abilities):
        return terms
    if not terms and (stun := target.effect_named(tables.STUNNED)):
        terms.append(Term(20, "rt.stunned-target", stun.secret))
    others = []
    for term in context.bonuses_against(target, _BEING_HIT):
        if not (effect := target.effects and target.effect_named(str(term.detail))):
            others.append(term)
        elif effect.is_named(tables.SURPRISED) and term.amount > 0:  # The larger counts (H4).
            terms = [max([*terms, term], key=lambda it: it.amount)]
        else:
            others.append(term)
    if prone := target.effect_named(tables.PRONE):
        terms.append(Term(10 if is_melee else -10, "rt.prone-target", prone.secret))
    return terms + others


def _fails_from(weapon: RtWeapon, mode: str) -> int | None:
    """Return the least roll on which the weapon jams or overheats."""
    if "overheats" in weapon.qualities:
        return _OVERHEATS_FROM
    if weapon.is_melee:  # A thrown knife cannot jam.
        return None
    if "reliable" in weapon.qualities:
        return 100
    return 91 if "unreliable" in weapon.qualities else 96 if mode == "single" else 94


def attack_roll(context: ReadContext, attack: Attack, setup: Setup, target: RtSheet) -> Roll:
    """Return the test of WS or BS, with every modifier of B13."""
    roll = characteristic_test(
        context,
        context.sheet(attack.attacker_id),
        Purpose.TEST,
        attack_reason(context, attack),
        "ws" if setup.is_melee else "bs",
        *setup.terms,
        *(() if setup.weapon.zones else _target_terms(context, target, is_melee=setup.is_melee)),
        Term(setup.settings.modifier, GM_MODIFIER),
        occasion=setup.occasion,
    )
    return replace(roll, fails_from=setup.fails_from)


def degrees(roll: Roll, total: int) -> int:
    return ((roll.target or 0) - total) // tables.DEGREE


def places_hit(attack: Attack, setup: Setup, roll: Roll, total: int) -> tuple[str, ...]:
    """Return where each hit of an attack roll lands, which is nowhere if it misses (B14)."""
    if not roll.passes(total):
        return ()
    hits, margin, weapon = 1, degrees(roll, total), setup.weapon
    if not weapon.zones:
        if step := _DEGREES_FOR_A_HIT.get(setup.mode):
            hits = min(1 + margin // step, weapon.shots[setup.mode])
        hits *= 2 if "storm" in weapon.qualities else 1
        hits += margin >= 2 and "twin-linked" in weapon.qualities
    hits = min(hits, attack.most_hits or hits)
    if "scatter" in weapon.qualities and setup.settings.range == "point-blank" and not weapon.zones:
        hits += margin // 2  # These are pellets of the same shots, so ammunition is no limit.
    row = tables.FURTHER_HITS[setup.settings.place or place_of(total)]
    return row[:hits] + row[-1:] * (hits - len(row))


def share_of(attack: Attack, setup: Setup, places: tuple[str, ...], key: int) -> tuple[str, ...]:
    """Return the hits that go to the target with this id, which is all unless spread (H5)."""
    if not setup.settings.is_spread:
        return places
    return places[attack.target_ids.index(key) :: len(attack.target_ids)]


def accurate_dice(setup: Setup, roll: Roll, total: int) -> int:
    """Return how many d10 an attack roll adds to its first hit's damage (H6)."""
    weapon, is_aimed_shot = setup.weapon, setup.mode == "single" and setup.settings.aim != "none"
    if is_aimed_shot and weapon.is_basic and "accurate" in weapon.qualities and not setup.is_melee:
        return max(0, min(_MOST_ACCURATE_DICE, degrees(roll, total) // 2))
    return 0


def reaction_roll(
    context: ReadContext, attack: Attack, setup: Setup, target: RtSheet
) -> Roll | None:
    """Return the dodge or the parry that the target may try, if they have a reaction (B16)."""
    kinds = reactions_left(context, target)
    if not kinds or target.has_effect(tables.STUNNED) or not can_react(context, attack, target):
        return None
    rolls, test = [], partial(characteristic_test, context, target, Purpose.TEST)
    if "dodge" in kinds:
        prone = target.effect_named(tables.PRONE)
        terms = [Term(-20, "rt.prone", prone.secret)] if prone else []
        rolls.append(test(fact("rt.dodge"), "dodge", *terms))
    if "parry" in kinds and setup.is_melee and "flexible" not in setup.weapon.qualities:
        for text in target.weapons:
            weapon = weapons.weapon_of(target, text)
            if weapon.is_melee and "unwieldy" not in weapon.qualities and text[0] != UNARMED:
                balance = quality_terms(weapon.qualities, "parry")
                rolls.append(test(fact("rt.parry"), "ws", *balance, occasion=_PARRYING))
    if not rolls:
        return None
    best = max(rolls, key=lambda it: min(100, max(0, it.target or 0))) if rolls[1:] else rolls[0]
    return replace(best, optional=True)


def reaction_kind(reaction: Roll) -> str:
    return "dodge" if reaction.trait == "dodge" else "parry"


def hits_cancelled(reaction: Roll, total: int) -> int:
    if not reaction.passes(total):
        return 0
    return 1 + (degrees(reaction, total) if reaction.trait == "dodge" else 0)


def damage_rolls(context: ReadContext, attack: Attack, setup: Setup, target: RtSheet) -> list[Roll]:
    """Return the attacker's damage roll, and Accurate's d10s if they cannot join its dice.

    Only a d10 can bring Righteous Fury (B17).
    """
    dice, whose = setup.weapon.dice, context.options[FURY]
    attacker, extra = context.sheet(attack.attacker_id), 0 if attack.number else attack.extra_dice
    if dice.sides == 10 and (whose == "all" or (whose == "pcs" and attacker.role == "pc")):
        dice = replace(dice, repeat_chance=attack.attack_target)
    source = str(target.id) if setup.weapon.zones or setup.settings.is_spread else ""
    occasion, joined = setup.damage_occasion, extra if dice.sides == 10 else 0
    terms, basis = setup.damage_terms, None
    if attacker.abilities or attacker.effects:
        terms += tuple(context.bonuses(attacker, occasion))
        if included := setup.weapon.included:
            terms = tuple([it for it in terms if keyword(str(it.detail)) != included])
    if terms or joined:
        basis = Fact("rt.damage-basis", {"damage": setup.weapon.damage, "extra": joined})
        plus = dice.plus + sum([each.amount for each in terms])
        dice = replace(dice, count=dice.count + joined, plus=plus)
    roll = Roll(
        attacker.id,
        Purpose.WEAPON,
        damage_reason(target),
        dice,
        basis=basis,
        terms=terms,
        source=source,
        occasion=occasion,
    )
    if extra == joined:
        return [roll]
    apart = replace(tables.D10, count=extra)
    return [roll, Roll(attacker.id, Purpose.WEAPON, fact("rt.accurate"), apart, source=source)]


def _blow(weapon: RtWeapon, settings: AttackSettings, place: str) -> Blow:
    return Blow(
        0,
        place,
        weapon.penetration,
        settings.cover,
        False,
        weapon.type,
        is_primitive="primitive" in weapon.qualities,
        is_scattered="scatter" in weapon.qualities and settings.range in ("long", "extreme"),
    )


def poison_blow(place: str) -> Blow:
    return Blow(0, place, 0, 0, True, "impact")


def toxic_test(context: ReadContext, target: RtSheet, damage: int) -> Roll:
    term = Term(-5 * damage, "rt.damage-taken")
    return characteristic_test(
        context, target, Purpose.TEST, fact("rt.toxic"), "toughness", term, occasion=_POISON
    )


def shocking_test(context: ReadContext, target: RtSheet, place: str) -> Roll:
    term = Term(10 * target.armour_at(place), "rt.armour")
    return characteristic_test(
        context, target, Purpose.TEST, fact("rt.shocking"), "toughness", term, occasion=_SHOCK
    )


def agility_test(context: ReadContext, target: RtSheet, reason: str) -> Roll:
    return characteristic_test(
        context, target, Purpose.TEST, fact(reason), "agility", occasion=_FIRE
    )
