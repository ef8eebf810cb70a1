"""Reads A.I.F. weapons (W4, V2, V3)."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from tracker.rules.model import Dice, WeaponText
from tracker.rules.spec import (
    Damage,
    Detail,
    Weapon,
    WeaponParts,
    Whole,
    match_parts,
    weapons_field,
)
from tracker.rules.systems.aif.sheet import SCALES
from tracker.rules.text import signed

_FORMS = (
    r"(?:damage:? )?(?P<damage>[0-9]{1,9} ?d[0-9]{0,3}(?: ?[+-] ?[0-9]{1,6})?|[0-9]{1,6})"
    rf"(?: (?P<scale>{'|'.join(SCALES)})(?:[- ]scale)?)?(?: damage)?",
    rf"(?:scale:? )?(?P<scale>{'|'.join(SCALES)})(?:[- ]scale)?",
    r"(?P<bonus>[+-] ?[0-9]{1,3}) to[- ]hit",
    r"(?P<melee>melee)",
    r"(?P<stun>stun)",
)
_MISSING_COMMA = re.compile(
    rf"(?i) (?=melee|stun|{'|'.join(SCALES)}|[+-] ?[0-9]+ to[- ]hit|[0-9]+d)"
)


class AifWeapon(Weapon, frozen=True, kw_only=True):
    amount: int | Dice
    scale: str
    bonus: int
    is_melee: bool
    stuns: bool

    def columns(self, owner: object) -> tuple[Detail, ...]:
        marks = ("melee" if self.is_melee else "", "stun" if self.stuns else "", *self.reminders)
        return (
            ("Damage", self.damage),
            ("Scale", self.scale.title()),
            ("To hit", signed(self.bonus) if self.bonus else ""),
            ("Notes", ", ".join(filter(None, marks))),
        )

    def rolled_as(self, arguments: Mapping[str, str]) -> tuple[str, tuple[str, ...]]:
        return "", ("melee", "hand-to-hand") if self.is_melee else ("ranged",)


def _read_parts(text: str) -> WeaponParts:
    found, others = match_parts(text, _FORMS)
    for part in tuple(others):
        more, unread = match_parts(_MISSING_COMMA.sub(", ", part), _FORMS)
        if not unread and found.keys().isdisjoint(more):
            found |= more
            others.remove(part)
    if "damage" in found:
        Damage().read(found["damage"])  # This refuses too many dice.
    return found, others


def names_a_scale(text: WeaponText) -> bool:
    return "scale" in _read_parts(text[1])[0]


@lru_cache(maxsize=1024)  # Every step of every attack looks its weapon up.
def read_weapon(text: WeaponText) -> AifWeapon:
    found, others = _read_parts(text[1])
    amount, scale = Damage().read(found["damage"]), found.get("scale", "small")
    bonus = Whole(-999).read(found.get("bonus", "0"))
    marks = [each for each in ("melee", "stun") if each in found]
    return AifWeapon(
        name=text[0],
        damage=str(amount),
        details=(f"{scale} scale", *([f"{signed(bonus)} to hit"] if bonus else []), *marks),
        reminders=tuple(others),
        report={"scale": scale, "bonus": bonus},
        amount=replace(amount, is_open=True) if isinstance(amount, Dice) else amount,
        scale=scale,
        bonus=bonus,
        is_melee="melee" in found,
        stuns="stun" in found,
    )


WEAPONS = weapons_field(_read_parts, ("baton", "2D, medium, +2 to hit, melee, stun"))
