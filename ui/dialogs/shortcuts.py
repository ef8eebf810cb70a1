"""Every key, beside the line that does the same."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from tracker.language import verbs
from tracker.rules.acting import usage
from tracker.rules.systems import SYSTEMS, all_actions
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
        general = (verb for name, verb in verbs().items() if name not in all_actions())
        self._rows = [
            *_GESTURES,
            *keyed,
            *((verb.help, "", verb.usages[0]) for verb in general),
            *(
                (each.help, system.label, usage(each))
                for system in SYSTEMS.values()
                for each in system.actions
            ),
        ]
        self.search = LineEdit("Search the keys", "Search…")
        self.table = PlainTable(
            "Keys", ("Key, or system", "In the command bar (Ctrl+K)", "What it does")
        )
        self.arrange(column(self.search, (self.table, 1)), (1260, 660), close="Close")
        self.search.textChanged.connect(self._fill)
        self.search.setFocus()
        self._fill()

    def _fill(self) -> None:
        wanted = self.search.text().casefold()
        rows = (each for each in self._rows if wanted in " ".join(each).casefold())
        self.table.fill((keys, line, action) for action, keys, line in rows)
