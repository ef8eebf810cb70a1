"""How an action is declared."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from PySide6.QtGui import QKeySequence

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


Items = list["ActionSpec | Menu | None"]
"""None is a separator."""
Menu = dict[str, Items]
