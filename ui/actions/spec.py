"""Defines how an action of the window is declared."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from PySide6.QtGui import QKeySequence

from tracker.rules.spec import RuleSystem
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
    "fighters",
    "peace",
    "latecomers",
    "sleepers",
    "resting",
    "encounter",
]


class ActionSpec(NamedTuple):
    name: str
    text: str
    do: Callable[[ActionContext], object]
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    needs: Needs = "campaign"
    line: str = ""
    """The same action as a typed command."""
    icon: str = ""
    short: str = ""
    """Its label on a button, if that differs."""
    help: str = ""
    keywords: str = ""
    """Other words by which a search finds it."""
    checked: Callable[[ActionContext], bool] | None = None
    other_text: Callable[[ActionContext], str] | None = None
    """Returns the text that replaces the usual one just now, or an empty text if none does."""
    used_by: Callable[[RuleSystem[Any]], object] | None = None
    """Returns whether a game has the action. It is shown only in a campaign of such a game."""
    repeats: bool = True
    """Whether holding its key down does it again and again."""


Items = list["ActionSpec | Menu | None"]
"""The contents of a menu, in which None is a separator."""
Menu = dict[str, Items]
