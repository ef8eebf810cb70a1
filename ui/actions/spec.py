"""How an action is declared."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from PySide6.QtGui import QKeySequence

if TYPE_CHECKING:
    from ui.window import Window

Needs = Literal["nothing", "campaign", "selection", "verb", "roll", "halt", "move", "undo", "redo"]


class Spec(NamedTuple):
    name: str
    text: str
    do: Callable[["Window"], object]
    keys: tuple[str | QKeySequence.StandardKey, ...] = ()
    line: str = ""
    """The same in the command language."""
    needs: Needs = "campaign"
    icon: str = ""
    short: str = ""
    """For a button."""
    help: str = ""
    checked: Callable[["Window"], bool] | None = None


Items = list["Spec | Menu | None"]
"""None is a separator."""
Menu = dict[str, Items]
