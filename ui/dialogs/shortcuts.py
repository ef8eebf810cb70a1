"""Every key, beside the line that does the same."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from tracker.language import verbs
from tracker.rules.engine.action_table import all_actions
from tracker.rules.engine.arguments import usage
from tracker.rules.systems import systems_in_use
from ui.controllers.bundle import Controllers
from ui.dialogs.base import Dialog
from ui.kit.controls import LineEdit
from ui.kit.layouts import column
from ui.kit.plain_table import PlainTable

_GESTURES = (
    ("digits, Enter", "Damage the selection", "hit WHO 12"),
    ("digits, Enter", "Answer the awaited roll", "roll 14"),
    ("Enter", "Have the awaited roll rolled", "roll"),
    ("↑ ↓, with Shift for several", "Choose rows", ""),
)


class Shortcuts(Dialog):
    def __init__(
        self, window: QWidget, control: Controllers, keyed: Iterable[tuple[str, str, str]]
    ) -> None:
        super().__init__(window, control, "Keys and commands")
        general = (verb for name, verb in verbs().items() if name not in all_actions())
        commands = [
            *((verb.usages[0], "", verb.help) for verb in general),
            *(
                (usage(each.signature), system.label, each.help)
                for system in systems_in_use(self.session.world)
                for each in system.actions
            ),
        ]
        self.keys = PlainTable("Keys", ("Key", "What it does", "The same in the command bar"))
        self.commands = PlainTable("Commands", ("Command (Ctrl+K)", "System", "What it does"))
        self._rows = {self.keys: [*_GESTURES, *keyed], self.commands: commands}
        self.search = LineEdit("Search the keys and commands", "Search…")
        body = column(self.search, (self.keys, 3), (self.commands, 2))
        self.arrange(body, (1200, 700), close="Close")
        self.search.textChanged.connect(self._fill)
        self.search.setFocus()
        self._fill()

    def _fill(self) -> None:
        wanted = self.search.text().casefold()
        for table, rows in self._rows.items():
            table.fill(each for each in rows if wanted in " ".join(each).casefold())
