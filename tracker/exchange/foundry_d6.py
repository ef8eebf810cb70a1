"""OpenD6 actors, whose attributes are in pips."""

from tracker.exchange.actor import Actor, Branch, NotOurs, branch, number
from tracker.rules.systems.d6 import D6
from tracker.rules.systems.d6.codes import PIPS, die_code

SYSTEM = D6.key


def fields(actor: Actor) -> dict[str, object]:
    strength, agility = (branch(actor.root, "attributes", key) for key in ("str", "agi"))
    if "base" not in strength or not ({"mod", "score"} & strength.keys() or "base" in agility):
        raise NotOurs("has neither Rogue Trader characteristics nor OpenD6 attributes")
    pips = {
        "strength": _pips(strength, "attributes.str"),
        "dexterity": _pips(agility, "attributes.agi"),
    }
    if not any(pips.values()):
        raise NotOurs("has no dice in Strength or Dexterity")
    for name, value in pips.items():
        if value < PIPS:
            pips[name] = PIPS
            actor.assumed.append(f"{name.title()} is below 1D, and is taken as 1D")
    for rest, skill in actor.items("stamina"):
        if not rest and "base" in skill:
            pips["stamina"] = pips["strength"] + _pips(skill, "the Stamina skill")
    if str(branch(actor.root, "wounds").get("value") or 0) != "0":
        actor.assumed.append(
            "wounds are not read, since their steps depend on the world's settings"
        )
    return {name: die_code(value) for name, value in pips.items()}


def _pips(score: Branch, where: str) -> int:
    """The stored `score` is 0 in real files."""
    return number(score.get("base"), f"{where}.base") + number(score.get("mod"), f"{where}.mod")
