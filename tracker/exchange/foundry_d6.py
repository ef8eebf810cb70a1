"""OpenD6 actors, whose dice are in pips."""

import re
from collections.abc import Callable
from contextlib import suppress
from operator import add, mul

from tracker.exchange.foundry_actor import Actor, Branch, NotOurs, branch, inner, number
from tracker.exchange.notation_d6 import SYSTEM as SYSTEM
from tracker.exchange.notation_d6 import Piece, give_attributes
from tracker.rules.model.options import Options
from tracker.rules.systems.d6.codes import PIPS, Skills, TraitName, die_code
from tracker.rules.systems.d6.options import SCALE_DICE
from tracker.rules.systems.d6.tables import ATTRIBUTES
from tracker.rules.text.refusal import Refused, quoted
from tracker.rules.text.words import format_number, keyword, unhyphenated

_KEYS = {"agi" if name == "dexterity" else name[:3]: name for name in ATTRIBUTES}
_POINTS = {"characterpoints": "character_points", "fatepoints": "force_points"}
_MODES: dict[object, Callable[[int, int], int]] = {
    1: mul,
    2: add,
    3: min,
    4: max,
    5: lambda old, new: new,
}
"""Foundry's ways for an active effect to change a value."""
_CHANGEABLE = ("attributes", "pr", "er", "toughness", "shields", "scale")


def read(actor: Actor, options: Options) -> None:
    _apply_effects(actor)
    root, reading = actor.root, actor.reading
    if actor.kind in ("vehicle", "starship") and "score" in branch(root, "toughness"):
        give_attributes(reading, {"strength": _value(actor, "toughness", "score")})
        reading.give(kind="vehicle", shields=die_code(_value(actor, "shields", "value")))
        if armour := _value(actor, "armor", "value"):
            reading.give(armour=die_code(armour))
        if str(branch(root, "damage").get("value") or "").upper() not in (
            "",
            "0",
            "OD6S.NO_DAMAGE",
        ):
            reading.pass_over("The damage that it has taken is not read.")
    else:
        _read_character(actor)
    if "score" in branch(root, "scale"):
        dice, table = _value(actor, "scale", "score") / PIPS, options[SCALE_DICE]
        scale = min(table, key=lambda name: abs(table[name] - dice))
        reading.give(scale=scale)
        if table[scale] != dice:
            reading.assume(
                f"A scale of {format_number(dice)}D is taken as the nearest, {unhyphenated(scale)}.",
                "scale",
            )


def _read_character(actor: Actor) -> None:
    root, reading = actor.root, actor.reading
    strength, agility = (branch(root, "attributes", key) for key in ("str", "agi"))
    if "base" not in strength or not ({"mod", "score"} & strength.keys() or "base" in agility):
        raise NotOurs("has neither Rogue Trader characteristics nor OpenD6 attributes")
    pips = {key: _pips(branch(root, "attributes", key), f"attributes.{key}") for key in _KEYS}
    if not (pips["str"] or pips["agi"]):
        raise NotOurs("has no dice in Strength or Dexterity")
    give_attributes(
        reading,
        {name: pips[key] for key, name in _KEYS.items() if pips[key] or key in ("str", "agi")},
    )
    skills: dict[str, tuple[str, int]] = {}
    for item in actor.items:
        own = _pips(item.root, f"the skill {item.name}") if "base" in item.root else None
        base = pips.get(str(item.root.get("attribute")).lower(), 0)
        if own is not None and keyword(item.name) == "stamina":
            reading.give(stamina=die_code(max(PIPS, pips["str"]) + own))
        elif own and base and item.kind == "skill":
            with suppress(Refused):  # One that Winded cannot name bears on no harm.
                (skill,) = Skills().read(f"{re.sub('[,;]', '', item.name)} {die_code(base + own)}")
                skills[TraitName().read(skill[0])] = skill
    reading.give(skills=Skills().write(tuple(skills.values())))
    worn = [item.root for item in actor.armour()]
    physical, energy = (
        sum(number(each.get(key), f"armour's {key}") for each in worn) + _value(actor, key, "mod")
        for key in ("pr", "er")
    )
    reading.give(**Piece(max(0, physical), max(0, energy), (0, 0)).fields)
    droid = "droid" in str(inner(root.get("species"), "content")).casefold()
    reading.give(kind="droid" if droid else "being")
    reading.give(
        **{name: _value(actor, key, "value") for key, name in _POINTS.items() if key in root}
    )
    if str(branch(root, "wounds").get("value") or 0) != "0":
        reading.assume("Wounds are not read, since their steps depend on the world's settings.")


def _apply_effects(actor: Actor) -> None:
    for name, (*path, last), change in actor.changes():
        if not path or path[0] not in _CHANGEABLE:
            continue
        target, last = actor.root, "mod" if last == "score" and path[0] == "attributes" else last
        for key in path:
            target = target.setdefault(key, {}) if isinstance(target.get(key, {}), dict) else {}
        try:
            mode = _MODES[str(change.get("mode")).isdecimal() and int(change["mode"])]
            target[last] = mode(number(target.get(last), last), number(change.get("value"), name))
        except (KeyError, Refused):
            actor.reading.pass_over(
                f"The effect {quoted(name)} on {'.'.join(path)} cannot be read."
            )
        else:
            actor.reading.assume(f"The effect {quoted(name)} is counted in.")


def _value(actor: Actor, key: str, part: str) -> int:
    return number(branch(actor.root, key).get(part), f"{key}.{part}")


def _pips(score: Branch, where: str) -> int:
    """The stored `score` is 0 in real files."""
    return number(score.get("base"), f"{where}.base") + number(score.get("mod"), f"{where}.mod")
