"""Rogue Trader and Dark Heresy actors, in each of the shapes that Foundry's systems give them."""

import re
from typing import Any

from tracker.exchange.actor import Actor, Branch, NotOurs, branch, number
from tracker.rules.spec.fields import find_field
from tracker.rules.systems.rogue_trader import ROGUE_TRADER
from tracker.rules.systems.rogue_trader.tables import CHARACTERISTICS
from tracker.rules.text.refusal import Refused, quoted

SYSTEM = ROGUE_TRADER.key

_ADVANCES = ("none", "simple", "intermediate", "trained", "proficient", "expert")
_STEP = 5
# Warhammer Fantasy shares most keys, and has these besides.
_OTHER_GAMES_KEYS = {"i", "dex", "initiative", "dexterity"}
_BRACKETED = re.compile(r"\(\s*\+?([0-9]{1,3})\s*\)")


def fields(actor: Actor) -> dict[str, object]:
    stored = branch(actor.root, "characteristics")
    scores = {
        field.name: score
        for key, score in stored.items()
        if (field := find_field(ROGUE_TRADER.fields, key)) and field.name in CHARACTERISTICS
    }
    if "toughness" not in scores or _OTHER_GAMES_KEYS & stored.keys():
        raise NotOurs("has no Rogue Trader characteristics")
    shape = _shape(actor, [score for score in scores.values() if isinstance(score, dict)])
    values = {name: _score(actor, shape, name, score) for name, score in scores.items()}
    if missing := len(CHARACTERISTICS) - len(values):
        actor.assumed.append(f"{missing} characteristics are not given, and keep their defaults")
    ranks = [_rank(rest) for rest, _ in actor.items("sound constitution")]
    return {
        **values,
        **_wounds(actor, shape),
        **_fatigue(actor),
        "sound-constitution": sum(ranks),
        "unnatural": _unnatural(actor, shape, scores["toughness"], values["toughness"] // 10),
    }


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
        text = _BRACKETED.sub("", str(score or 0)).strip()
        if not text.strip("-–\N{EM DASH}"):
            actor.assumed.append("a characteristic given as a dash is 0")
            return 0
        return number(text, name)
    if score.get("value" if shape == "value" else "base") in (None, ""):
        actor.assumed.append(f"{name} is blank, and starts from 0")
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
        actor.assumed.append("advances are points, not steps of 5")
    return part("base") + part("advance")


def _wounds(actor: Actor, shape: str) -> dict[str, int]:
    stored = branch(actor.root, "resources").get("wounds", actor.root.get("wounds"))
    track = stored if isinstance(stored, dict) else {"max": stored}
    value = number(track.get("value"), "wounds.value")
    most = number(track.get("max"), "wounds.max") or (0 if shape == "points" else value)
    if most < 1:
        actor.assumed.append("wounds are not given, and keep their default")
        return {}
    damage = 0
    if track.get("value") not in (None, ""):
        damage = max(0, value if shape == "points" else most - value)
        if shape == "points":
            actor.assumed.append("wounds.value is the damage taken")
        elif damage:
            actor.assumed.append("wounds.value is the wounds left")
    if (critical := number(track.get("critical"), "wounds.critical")) > 0:
        actor.assumed.append("critical damage means that no wounds are left")
        damage = max(damage, most + critical)
    return {"wounds": most, "damage": damage}


def _fatigue(actor: Actor) -> dict[str, int]:
    """Never `fatigue.max`, which most of these systems work out by another rule."""
    stored = branch(actor.root, "resources").get("fatigue", actor.root.get("fatigue"))
    levels = number(stored.get("value") if isinstance(stored, dict) else stored, "fatigue")
    if levels:
        actor.assumed.append("fatigue levels are temporary")
    return {"temporary": levels}


def _rank(title_end: str) -> int:
    return int(found[0]) if (found := re.search("[0-9]{1,3}", title_end)) else 1


def _unnatural(actor: Actor, shape: str, toughness: Any, bonus: int) -> int:
    """Some systems multiply the bonus and some add to it. Winded multiplies."""
    total = bonus
    if items := actor.items("unnatural toughness"):
        end = items[0][0]
        multiplies = not end or re.search("[x×]", end)
        total = bonus * (_rank(end) if end else 2) if multiplies else bonus + _rank(end)
    elif not isinstance(toughness, dict):
        if found := _BRACKETED.search(str(toughness)):
            total = int(found[1])
    elif stored := number(toughness.get("unnatural"), "toughness.unnatural"):
        total = bonus * stored if shape in ("steps", "value") else bonus + stored
    if total <= bonus or not bonus:
        return 1
    times = min(9, max(1, round(total / bonus)))
    nearest = "" if times * bonus == total else f", the nearest to its {total}"
    actor.assumed.append(
        f"Unnatural Toughness is ×{times}, for a bonus of {times * bonus}{nearest}"
    )
    return times
