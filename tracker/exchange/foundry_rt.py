"""Rogue Trader and Dark Heresy actors, in each of the shapes that Foundry's systems give them."""

from typing import Any

from tracker.exchange.foundry_actor import Actor, Branch, NotOurs, branch, inner, number
from tracker.exchange.foundry_rt_items import read_items
from tracker.exchange.notation_rt import SCORE, score_of
from tracker.exchange.notation_rt import SYSTEM as SYSTEM
from tracker.rules.model.options import Options
from tracker.rules.spec.fields import find_field
from tracker.rules.systems.rogue_trader import ROGUE_TRADER
from tracker.rules.systems.rogue_trader.tables import CHARACTERISTICS
from tracker.rules.text.refusal import Refused, quoted
from tracker.rules.text.words import capitalized

_ADVANCES = ("none", "simple", "intermediate", "trained", "proficient", "expert")
_STEP = 5
# Warhammer Fantasy shares most keys, and has these besides.
_OTHER_GAMES_KEYS = {"i", "dex", "initiative", "dexterity"}
_OTHER_SPELLINGS = {"tg": "toughness", "fs": "fellowship"}
_CHANGEABLE = ("characteristics", "wounds", "armour", "armor", "fatigue", "resources")


def read(actor: Actor, options: Options) -> None:
    stored, reading = branch(actor.root, "characteristics"), actor.reading
    scores = {
        field.name: score
        for key, score in stored.items()
        if (field := find_field(ROGUE_TRADER.fields, _OTHER_SPELLINGS.get(key, key)))
        if field.name in CHARACTERISTICS
    }
    if "toughness" not in scores or _OTHER_GAMES_KEYS & stored.keys():
        raise NotOurs("has no Rogue Trader characteristics")
    shape = _shape(actor, [score for score in scores.values() if isinstance(score, dict)])
    reading.give(**{name: _score(actor, shape, name, score) for name, score in scores.items()})
    if missing := len(CHARACTERISTICS) - len(scores):
        reading.assume(f"{missing} characteristics are not given, and keep their defaults.")
    reading.give(**_wounds(actor, shape), **_fatigue(actor))
    if (fate := _resource(actor, "fate")) is not None:
        reading.give(fate=max(0, number(inner(fate, "max", "value"), "fate")))
    read_items(actor, scores["toughness"], steps=shape != "points")
    for name, path, _ in actor.changes():
        if path[0] in _CHANGEABLE:
            reading.pass_over(
                f"The effect {quoted(name)} on {'.'.join(path[:2])} is not counted in."
            )


def _resource(actor: Actor, name: str) -> object:
    return branch(actor.root, "resources").get(name, actor.root.get(name))


def _shape(actor: Actor, scores: list[Branch]) -> str:
    keys = {key for score in scores for key in score}
    if not scores:
        return "plain"
    if "value" in keys and ("base" not in keys or branch(actor.root, "resources", "wounds")):
        return "value"
    if "base" not in keys:
        raise NotOurs("has characteristics in a shape that Winded does not know")
    if "advances" in keys:
        return "advances"
    words = any(str(score.get("advance")).casefold() in _ADVANCES for score in scores)
    return "steps" if "modifier" in keys and not words else "points"


def _score(actor: Actor, shape: str, name: str, score: Any) -> int:
    def part(key: str) -> int:
        return number(score.get(key), f"{name}.{key}")

    if not isinstance(score, dict):
        if not (found := SCORE.fullmatch(str(score or 0).strip())):
            return number(score, name)
        if not found["score"].isdecimal():
            actor.reading.assume("A characteristic given as a dash is 0.", name)
        return score_of(found)[0]
    if score.get("value" if shape == "value" else "base") in (None, ""):
        actor.reading.assume(f"{capitalized(name)} is blank, and starts from 0.", name)
    if shape == "value":
        return part("value")
    if shape == "advances":
        return part("base") + part("advances") * _STEP
    if shape == "steps":
        return part("base") + part("advance") * _STEP + part("modifier")
    advance = str(score.get("advance")).casefold()
    if advance in _ADVANCES:
        return part("base") + _ADVANCES.index(advance) * _STEP
    if advance.isalpha():
        raise Refused(f"{name}.advance: {quoted(advance)} is not a known advance.")
    if part("advance") % _STEP:
        actor.reading.assume("Advances are points, not steps of 5.")
    return part("base") + part("advance")


def _wounds(actor: Actor, shape: str) -> dict[str, int]:
    stored = _resource(actor, "wounds")
    track = stored if isinstance(stored, dict) else {"max": stored}
    value = number(track.get("value"), "wounds.value")
    most = number(track.get("max"), "wounds.max") or (0 if shape == "points" else value)
    if most < 1:
        actor.reading.assume("Wounds are not given, and keep their default.")
        return {}
    damage = 0
    if track.get("value") not in (None, ""):
        damage = max(0, value if shape == "points" else most - value)
        if shape == "points":
            actor.reading.assume("wounds.value is the damage taken.")
        elif damage:
            actor.reading.assume("wounds.value is the wounds left.")
    taken = track.get("critical") or inner(_resource(actor, "criticalDamage"), "value")
    if (critical := number(taken, "critical damage")) > 0:
        actor.reading.assume("Critical damage means that no wounds are left.")
        damage = max(damage, most + critical)
    return {"wounds": most, "damage": damage}


def _fatigue(actor: Actor) -> dict[str, int]:
    """Never `fatigue.max`, which most of these systems work out by another rule."""
    levels = number(inner(_resource(actor, "fatigue"), "value"), "fatigue")
    if levels:
        actor.reading.assume("Fatigue levels are temporary.", "temporary")
    return {"temporary": levels}
