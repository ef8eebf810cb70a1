"""Builds the rolls of an A.I.F. fight: initiative, defence, attack and damage (B21, V2, V3)."""

import re
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from tracker.rules.model import (
    GM_MODIFIER,
    NAMED_EFFECT,
    Attack,
    Defence,
    Dice,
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
    Argument,
    Kind,
    ReadContext,
    Whole,
    attack_occasion,
    attack_reason,
    damage_reason,
    read_arguments,
)
from tracker.rules.systems.aif.sheet import AifSheet
from tracker.rules.systems.aif.sums import TWO_DICE, add_up, summed_roll
from tracker.rules.systems.aif.weapons import read_weapon
from tracker.rules.text import Refused, quoted, without_typography

DUCK, PARRY, HAND_TO_HAND = "duck", "parry", "hand-to-hand"
OFF_BALANCE = -10
_MOST_DICE = 20
_DUCKING, _PARRYING = Occasion((DUCK,)), Occasion((PARRY, HAND_TO_HAND))
_BEING_HIT, _INITIATIVE = Occasion((BEING_HIT,)), Occasion(("initiative",))


class SmallModifier(Whole):
    examples, other = ("-3", "-2", "-1", "0", "+1", "+2", "+3"), "other"


MODIFIER = SmallModifier(-999, 999)


class DiceAndNumber(NamedTuple):
    dice: int
    number: int


class AttackModifier(Kind):
    """A number, or dice like `+1D` or `-1D+2`."""

    examples, other = ("-1D", "-1", "0", "+1", "+2", "+1D"), "other"

    def read(self, text: str) -> DiceAndNumber:
        typed = without_typography(text).casefold()
        if match := re.fullmatch(r"([+-]? *[0-9]{1,9}) *d6? *([+-] *[0-9]+)?", typed):
            dice = Whole(-_MOST_DICE, _MOST_DICE).read(match[1])
            return DiceAndNumber(dice, MODIFIER.read(match[2] or "0"))
        if "d" in typed:
            raise Refused(f"{quoted(text)} is not a number, or dice like +1D.")
        return DiceAndNumber(0, MODIFIER.read(text))

    def write(self, value: DiceAndNumber) -> str:
        if not value.dice:
            return str(value.number)
        return f"{value.dice:+}D{value.number:+}" if value.number else f"{value.dice:+}D"


ARGUMENTS = (Argument("mod", "Modifier", AttackModifier(), default="0", named=True),)


def initiative_roll(context: ReadContext, character: AifSheet) -> Roll:
    terms, reason = context.bonuses(character, _INITIATIVE), fact("initiative-roll")
    return summed_roll(character.id, Purpose.INITIATIVE, reason, TWO_DICE, terms, _INITIATIVE)


def off_balance(character: AifSheet) -> list[Term]:
    """Return the one penalty for being stunned or prone, if they are either (V3)."""
    causes = [it for it in character.effects if it.is_named("stunned") or it.is_named("prone")]
    if not causes:
        return []
    cause = min(causes, key=lambda each: each.secret)
    return [Term(OFF_BALANCE, NAMED_EFFECT, cause.secret, cause.name)]


def defence_roll(context: ReadContext, target: AifSheet, *, is_melee: bool) -> Roll:
    if is_melee:
        reason, occasion = fact("aif.parry"), _PARRYING
        terms = [Term(target.hand_to_hand, "aif.hand-to-hand"), Term(target.parry, "aif.parry")]
    else:
        reason, occasion = fact("aif.duck"), _DUCKING
        terms = [Term(target.duck, "aif.duck")]
    terms += off_balance(target) if target.effects else ()
    terms += context.modifiers(target, Purpose.TEST, "", occasion)
    return summed_roll(target.id, Purpose.TEST, reason, TWO_DICE, terms, occasion)


@lru_cache(maxsize=256)  # Every attack of a forecast asks for these.
def _occasions(weapon: WeaponText, arguments: Texts) -> tuple[Occasion, Occasion]:
    """Return the occasions of an attack's roll, and of its damage."""
    kinds = ("melee", HAND_TO_HAND) if read_weapon(weapon).is_melee else ("ranged",)
    damage = attack_occasion(arguments, "damage", f"{kinds[0]}-damage")
    return attack_occasion(arguments, "attack", *kinds), damage


@lru_cache(maxsize=1024)
def _attack_sum(
    text: WeaponText, arguments: Texts, hand_to_hand: int, *others: Term
) -> tuple[Dice, Fact, bool]:
    weapon, (more_dice, number) = read_weapon(text), read_arguments(ARGUMENTS, arguments)[0]
    terms = (
        Term(hand_to_hand if weapon.is_melee else 0, "aif.hand-to-hand"),
        Term(weapon.bonus, "aif.weapon"),
        Term(number, GM_MODIFIER),
    )
    dice, basis, has_a_secret = add_up(TWO_DICE, (*terms, *others))
    assert isinstance(dice, Dice)
    if more_dice:
        dice = replace(dice, count=max(1, dice.count + more_dice))
        pooled = fact("dice-term", amount=dice.count - TWO_DICE.count, cause=GM_MODIFIER)
        basis = Fact(basis.kind, basis.values | {"pooled": pooled})
    return dice, basis, has_a_secret


def attack_roll(
    context: ReadContext, attack: Attack, target: AifSheet, defence: Defence | None
) -> Roll:
    attacker = context.sheet(attack.attacker_id)
    occasion = _occasions(attack.weapon, attack.arguments)[0]
    dice, basis, has_a_secret = _attack_sum(
        attack.weapon,
        attack.arguments,
        attacker.hand_to_hand,
        *context.modifiers(attacker, Purpose.TEST, "", occasion),
        *context.bonuses_against(target, _BEING_HIT),
    )
    return Roll(
        attacker.id,
        Purpose.TEST,
        attack_reason(context, attack),
        dice,
        defence.total if defence else None,
        basis=basis,
        difficulty="tie-grazes",
        secret=target.role == "foe" or bool(defence and defence.is_secret),
        has_secret_dice=has_a_secret,
        occasion=occasion,
    )


def damage_sum(context: ReadContext, attack: Attack) -> tuple[int | Dice, Fact, bool]:
    """Return what `add_up` does, for the weapon's damage in its attacker's hands."""
    occasion = _occasions(attack.weapon, attack.arguments)[1]
    terms = context.bonuses(context.sheet(attack.attacker_id), occasion)
    return add_up(read_weapon(attack.weapon).amount, tuple(terms))


def damage_roll(attack: Attack, target: AifSheet, dice: Dice, basis: Fact, secret: bool) -> Roll:
    return Roll(
        attack.attacker_id,
        Purpose.WEAPON,
        damage_reason(target),
        dice,
        basis=basis if basis.values.get("terms") else None,
        has_secret_dice=secret,
        occasion=_occasions(attack.weapon, attack.arguments)[1],
    )
