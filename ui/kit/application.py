"""The application, which on macOS is handed a double-clicked file as an event."""

from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    file_opened = Signal(object)
    opened_file: Path | None = None
    """The latest such file. It may have come before the window was there to be told."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.opened_file = Path(event.file())
            self.file_opened.emit(self.opened_file)
            return True
        return super().event(event)
