"""Resolves a Rogue Trader hit against armour and Toughness (R19, F7, F8)."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.rules.model import Dice, Fact, Odds, distribution, fact, limits, median, tally
from tracker.rules.spec import (
    EXTRA,
    Argument,
    Choice,
    Damage,
    Expectation,
    Kind,
    ReadContext,
    RuleContext,
    Whole,
    damage_total,
    direct_argument,
    read_total,
)
from tracker.rules.systems.rogue_trader.abilities import HALF_CRITICAL, grants_of
from tracker.rules.systems.rogue_trader.criticals import (
    critical_table,
    is_killed_by_the_row,
    look_up_critical,
)
from tracker.rules.systems.rogue_trader.health import wounds_left
from tracker.rules.systems.rogue_trader.options import CRITICAL_DEATH, SUDDEN_DEATH
from tracker.rules.systems.rogue_trader.sheet import RtSheet
from tracker.rules.systems.rogue_trader.tables import D100, DAMAGE_TYPES, HIT_LOCATIONS
from tracker.rules.text import count_with_noun, without_typography

PLACES = Choice(
    tuple(HIT_LOCATIONS), {"arm": "arms", "leg": "legs", "torso": "body", "chest": "body"}
)

_THROUGH_ANY_ARMOUR = 100


class HitPlace(Kind):
    """A hit location, typed either by name or as the attack roll that determines it."""

    examples, other = tuple(HIT_LOCATIONS), "roll"

    def read(self, text: str) -> str:
        if not without_typography(text)[:1].isdecimal():
            return str(PLACES.read(re.sub("(?i)^(left|right)[ -]", "", text.strip())))
        return place_of(read_total(text, D100))


@lru_cache(maxsize=128)
def place_of(attack_roll: int) -> str:
    reversed_roll = attack_roll % 10 * 10 + attack_roll // 10 % 10 or 100
    return next(place for place, highest in HIT_LOCATIONS.items() if reversed_roll <= highest)


class Blow(NamedTuple):
    """The arguments of a hit, in the same order as `ARGUMENTS`."""

    damage: int | Dice
    place: str
    penetration: int
    cover: int
    direct: bool
    type: str = ""
    """The kind of damage. The GM's own hit may leave it unsaid."""
    is_primitive: bool = False
    is_scattered: bool = False
    """Whether it is from a Scatter weapon at long or extreme range (H6)."""

    def doubles_armour(self, character: RtSheet) -> bool:
        return self.is_scattered or (self.is_primitive and not character.primitive_armour)

    def armour(self, character: RtSheet) -> int:
        """Return the armour at the hit location, plus cover and less penetration."""
        times = 2 if self.doubles_armour(character) else 1
        return max(0, character.armour_at(self.place) * times + self.cover - self.penetration)


COVER = Argument(
    "cover", "Cover", Whole(), "It counts as more armour.", default="0", named=True, section=EXTRA
)
ARGUMENTS = (
    Argument("damage", "Damage", Damage(die_codes=False), hint="12 or 1d10+4", is_damage=True),
    Argument(
        "at",
        "Hit location",
        HitPlace(),
        "Choose the place, or type the attack roll.",
        default="body",
        named=True,
        shape="PLACE",
    ),
    Argument("pen", "Pen", Whole(), "The weapon's penetration.", default="0", named=True),
    COVER,
    direct_argument("Ignore armour and Toughness"),
    Argument(
        "type",
        "Damage type",
        # A hit on a mixed group may have the type of Star Wars D6.
        Choice(tuple(DAMAGE_TYPES.values()), DAMAGE_TYPES | {"physical": "impact"}),
        "It says which of your tables a critical hit is looked up in.",
        default="impact",
        named=True,
        shape="TYPE",
        section=EXTRA,
    ),
)


def hit(context: RuleContext, character: RtSheet, *values: Any) -> RtSheet:
    blow = Blow(*values)
    damage = damage_total(context, character, blow.damage)
    after = take_blow(context, character, blow, damage, is_typed=True)
    look_up_critical(context, character, after, blow.type, blow.place)
    return after


def take_blow(
    context: RuleContext, character: RtSheet, blow: Blow, damage: int, *, is_typed: bool = False
) -> RtSheet:
    after = apply_damage(context, character, blow, damage)
    if context.recording:
        _record_blow(context, character, blow._replace(damage=damage), after, is_typed=is_typed)
    return after


def _record_blow(
    context: RuleContext, before: RtSheet, blow: Blow, after: RtSheet, *, is_typed: bool
) -> None:
    harm = fact("change", label="wounds", before=wounds_left(before), after=wounds_left(after))
    critical = fact("rt.critical", total=after.critical, place=blow.place, type=blow.type)
    context.record(
        before,
        "rt.hit",
        result=hit_preview(context, before, *blow),
        brief=_in_brief(context, before, blow, after) if blow.type and not is_typed else None,
        harm=harm if after.damage > before.damage else None,
        critical=critical if after.critical > before.critical and not context.effect else None,
    )


def _halved_by(context: ReadContext, before: RtSheet, after: RtSheet) -> str | None:
    """Return the name of what halved this hit's critical damage, unless that is a secret."""
    if after.critical == before.critical:
        return None
    known = (each for each in context.influences(before).all if not each.secret)
    return next((each.name for each in known if HALF_CRITICAL in each.grants), None)


def _in_brief(context: ReadContext, before: RtSheet, blow: Blow, after: RtSheet) -> Fact:
    """Return one hit of an attack in a few words, as one of a list."""
    return fact(
        "rt.poison-in-brief" if blow.direct else "rt.hit-in-brief",
        place=blow.place,
        damage=str(blow.damage),
        armour=blow.armour(before),
        bonus=before.toughness_bonus,
        dealt=after.damage - before.damage,
        halved=_halved_by(context, before, after),
    )


def hit_preview(context: ReadContext, character: RtSheet, *values: Any) -> Fact:
    blow = Blow(*values)
    breakdown, before = _damage_breakdown(character, blow), wounds_left(character)
    if isinstance(blow.damage, Dice):
        return fact("rt.hit-to-roll", working=breakdown, wounds=before)
    after = apply_damage(context, character, blow, blow.damage)
    if after.damage == character.damage:
        return fact("rt.hit-harmless", working=breakdown)
    return fact(
        "rt.hit-wounds",
        working=breakdown,
        dealt=after.damage - character.damage,
        before=before,
        after=wounds_left(after),
        kills=after.dead,
        halved=_halved_by(context, character, after),
    )


def expect_hit(context: ReadContext, character: RtSheet, *values: Any) -> Expectation:
    blow = Blow(*values)
    armour = f" − armour {blow.armour(character)}" if blow.armour(character) else ""
    soak = "" if blow.direct else f"{armour} − Toughness Bonus {character.toughness_bonus}"
    after = apply_damage(context, character, blow, median(blow.damage))
    health = after.wounds - after.damage
    if isinstance(blow.damage, Dice):
        totals = blow.damage.totals
        sheets = (apply_damage(context, character, blow, totals[end]) for end in (0, -1))
        least, most = (each.damage - character.damage for each in sheets)
        headline = f"{least} to {count_with_noun(most, 'wound')}" if most else "No harm"
        button = f"Roll {blow.damage} and deal the damage"
        return Expectation(headline, f"{blow.damage}{soak}.", button, health)
    if not (dealt := after.damage - character.damage):
        return Expectation("No harm", f"{blow.damage}{soak}.", "Record the hit", health)
    result = f"Wounds {character.wounds_left} → {after.wounds_left}"
    if after.critical:
        result += f", with {after.critical} critical damage"
    if cause := _halved_by(context, character, after):
        result += f" (halved by {cause})"
    is_fatal = is_killed_by_the_row(context, character, after, blow.type, blow.place)
    result += ". That kills them." if after.dead or is_fatal else "."
    if table := critical_table(context, character, after, blow.type, blow.place):
        result += f" {table.name}, {after.critical}: {table.row_at(after.critical).text}"
    wounds = count_with_noun(dealt, "wound")
    working = f"{blow.damage}{soak}. {result}" if soak else result
    return Expectation(f"{blow.damage} damage → {wounds}", working, f"Deal {wounds}", health)


def _damage_breakdown(character: RtSheet, blow: Blow) -> Fact:
    """Return a fact that shows the damage, and what armour and Toughness take off it."""
    damage = blow.damage if isinstance(blow.damage, int) else str(blow.damage)
    place, armour = None if blow.place == "body" and not blow.type else blow.place, None
    if blow.direct:
        return fact("rt.direct-damage", damage=damage, place=place)
    is_protected = character.armour or character.armour_at(blow.place) or blow.cover
    if is_protected and blow.penetration >= _THROUGH_ANY_ARMOUR and not blow.armour(character):
        armour = fact("rt.ignoring-armour")
    elif is_protected:
        armour = fact(
            "rt.less-armour",
            armour=blow.armour(character),
            cover=blow.cover,
            penetration=blow.penetration,
            doubled=blow.doubles_armour(character),
        )
    bonus = character.toughness_bonus
    return fact("rt.reduced-damage", damage=damage, place=place, armour=armour, bonus=bonus)


def hit_odds(context: ReadContext, character: RtSheet, *values: Any) -> Odds:
    def outcome(after: RtSheet) -> str:
        if after.damage == character.damage:
            return "no harm"
        if after.critical:
            is_fatal = is_killed_by_the_row(context, character, after, blow.type, blow.place)
            return "dead" if after.dead or is_fatal else "critical"
        return after.wound_words if after.wounds_left else "no wounds left"

    blow = Blow(*values)
    return tally(
        (outcome(apply_damage(context, character, blow, total)), chance)
        for total, chance in distribution(blow.damage).items()
    )


def apply_damage(context: ReadContext, character: RtSheet, blow: Blow, damage: int) -> RtSheet:
    """Return the sheet after this damage, less armour and Toughness, has been applied."""
    net_damage = damage - (0 if blow.direct else blow.armour(character) + character.toughness_bonus)
    if net_damage <= 0:
        return character
    total = min(limits.NUMBER, character.damage + net_damage)
    if total > character.wounds and HALF_CRITICAL in grants_of(context, character):
        total -= (total - max(character.wounds, character.damage)) // 2
    character = replace(character, damage=total, treated=False)
    is_minor_foe = character.role == "foe" and context.options[SUDDEN_DEATH]
    fatal_total = 1 if is_minor_foe else context.options[CRITICAL_DEATH]
    return replace(character, dead=True) if 0 < fatal_total <= character.critical else character
