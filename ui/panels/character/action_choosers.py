"""The row of buttons that chooses among a tab's actions."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSignalBlocker

from ui.kit import ChoiceRow, column
from ui.panels.character.panel_form import FormTitle


class ActionChoosers:
    """Builds each tab's row on first use, and shows at most one of them in `place`."""

    def __init__(self, choose: Callable[[str], None]) -> None:
        self._choose = choose
        self._rows: dict[tuple[str, tuple[tuple[str, str], ...]], ChoiceRow] = {}
        self.place = column(spacing=0)
        self.shown: ChoiceRow | None = None

    def show(
        self, tab: str, titles: Mapping[str, FormTitle], verbs: list[str], chosen: str
    ) -> None:
        """Offer these verbs, of all that the tab has. With none, show no row."""
        choices = tuple((it.label, verb) for verb, it in titles.items())
        if verbs and (tab, choices) not in self._rows:
            row = self._rows[tab, choices] = ChoiceRow(f"{tab} action", choices)
            row.changed.connect(lambda: self._choose(row.text()))
            self.place.addWidget(row)
        self.shown = self._rows[tab, choices] if verbs else None
        for each in self._rows.values():
            each.setVisible(each is self.shown)
        if self.shown:
            with QSignalBlocker(self.shown):
                self.shown.limit_to(verbs)
                self.shown.setText(chosen)
