"""Between games: imports, exports, recaps and sheets. Each loads its libraries on first use."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from tracker.rules import Refused
from ui.controllers.files import ask_to_open, ask_to_save
from ui.controllers.session import Notice, Session


class Paperwork:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session

    def choose_import(self) -> None:
        from tracker.exchange import SUFFIXES

        kinds = f"Characters ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
        if path := ask_to_open(self._window, "Import characters", kinds):
            self.preview_import(path)

    def preview_import(self, path: Path) -> None:
        from ui.dialogs.import_preview import ImportPreview

        ImportPreview(self._window, self._session, path).show()

    def export_roster(self) -> None:
        from tracker.exchange import roster_csv, write_export

        if path := ask_to_save(
            self._window, "Export the roster", f"{self._session.name}.csv", "CSV (*.csv)"
        ):
            try:
                write_export(path, roster_csv(self._session.world))
            except Refused as refusal:
                self._session.complain(str(refusal))
            else:
                self._session.noticed.emit(Notice(f"The roster is exported to {path}."))

    def recap(self) -> None:
        from ui.dialogs.recap import RecapDialog

        RecapDialog(self._window, self._session).show()

    def sheets(self, purpose: str) -> None:
        from ui.dialogs.sheets import SheetsDialog

        SheetsDialog(self._window, self._session, purpose).show()
