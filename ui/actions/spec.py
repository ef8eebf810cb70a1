"""How an action is declared."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from PySide6.QtGui import QKeySequence

from tracker.rules.spec.system import RuleSystem
from ui.actions.context import ActionContext

Needs = Literal[
    "nothing",
    "campaign",
    "selection",
    "verb",
    "roll",
    "halt",
    "move",
    "history",
    "fight",
    "peace",
    "latecomers",
]


class ActionSpec(NamedTuple):
    name: str
    text: str
    do: Callable[[ActionContext], object]
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    line: str = ""
    """The same in the command language."""
    needs: Needs = "campaign"
    icon: str = ""
    short: str = ""
    """For a button."""
    help: str = ""
    checked: Callable[[ActionContext], bool] | None = None
    used_by: Callable[[RuleSystem[Any]], object] | None = None
    """Whether a game has it. It is shown only in a campaign of such a game."""


Items = list["ActionSpec | Menu | None"]
"""None is a separator."""
Menu = dict[str, Items]
