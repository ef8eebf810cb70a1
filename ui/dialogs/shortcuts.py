"""Every key, beside the line that does the same."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from tracker.language import verbs
from ui.controllers.session import Session
from ui.dialogs.base import Dialog
from ui.widgets.basics import LineEdit, column
from ui.widgets.plain_table import PlainTable

_GESTURES = (
    ("Damage the selection", "digits, Enter", "hit WHO 12"),
    ("Answer the awaited roll", "digits, Enter", "roll 14"),
    ("Have the awaited roll rolled", "Enter", "roll"),
    ("Choose rows", "↑ ↓, with Shift for several", ""),
)


class Shortcuts(Dialog):
    def __init__(
        self, window: QWidget, session: Session, keyed: Iterable[tuple[str, str, str]]
    ) -> None:
        super().__init__(window, session, "Keys and commands")
        self._rows = [*_GESTURES, *keyed]
        self._rows += [
            (verb.help.split(". ")[0].rstrip("."), "", each)
            for verb in verbs().values()
            for each in verb.usages
        ]
        self.search = LineEdit("Search the keys", "Search…")
        self.table = PlainTable("Keys", ("Key", "Action", "In the command bar (Ctrl+K)"))
        self.arrange(column(self.search, (self.table, 1)), (1040, 660), close="Close")
        self.search.textChanged.connect(self._fill)
        self.search.setFocus()
        self._fill()

    def _fill(self) -> None:
        wanted = self.search.text().casefold()
        rows = (each for each in self._rows if wanted in " ".join(each).casefold())
        self.table.fill((keys, action, line) for action, keys, line in rows)
