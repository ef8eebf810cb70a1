"""How an action serves as a line of an effect, and the words for the usual ones (E1)."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class LineChoice(NamedTuple):
    """A line that a form offers for an effect."""

    label: str
    line: str
    """The line, with `{}` where the GM's value goes."""
    value: str = ""
    offers: tuple[str, ...] = ()


class EffectUse(NamedTuple):
    """How an action serves as one of an effect's lines (E1)."""

    describe: Callable[[Mapping[str, str]], str]
    """Takes the line's arguments as they were typed, and returns what it does."""
    choices: tuple[LineChoice, ...]
    can_kill: bool = True


_PENETRATION_OF_ANY_ARMOUR = 100


def _describe_hit(typed: Mapping[str, str]) -> str:
    details = [f"{name} {text}" for name, text in typed.items() if name != "damage"]
    if "direct" in typed:
        details = ["nothing reduces it"]
    elif details == [f"pen {_PENETRATION_OF_ANY_ARMOUR}"]:
        details = ["ignoring armour"]
    return f"{typed['damage']} damage" + (f" ({', '.join(details)})" if details else "")


def _describe_fatigue(typed: Mapping[str, str]) -> str:
    levels, until = typed.get("levels", "1"), " until a full sleep" if "permanent" in typed else ""
    return f"a level of fatigue{until}" if levels == "1" else f"{levels} levels of fatigue{until}"


HIT_LINES = EffectUse(
    _describe_hit,
    (LineChoice("damage, past all armour", "hit {} direct", "1"), LineChoice("a hit", "hit {}")),
)


HEAL_LINES = EffectUse(
    lambda typed: f"{typed.get('amount', 1)} healing",
    (LineChoice("healing", "heal {}", "1"),),
    can_kill=False,
)


TIRE_LINES = EffectUse(_describe_fatigue, (LineChoice("levels of fatigue", "tire {}", "1"),))
