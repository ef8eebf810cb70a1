"""Drops the clicks that were on their way to a button when a phone changed what it does."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QAbstractButton

from ui.kit import Pauses

PAUSE_SECONDS = 1
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class LateClicks(QObject):
    dropped = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._paused = Pauses()
        self._held: set[QObject] = set()
        """The buttons on which the mouse went down too late, or was down at the change."""

    def guard(self, *buttons: QAbstractButton) -> None:
        """Keep the mouse from pressing these buttons for a moment."""
        self._paused.start(PAUSE_SECONDS, *buttons)
        self._held.update(each for each in buttons if each.isDown())
        for each in buttons:
            each.installEventFilter(self)

    def stop(self) -> None:
        self._paused.clear()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _PRESSES:
            if watched in self._paused:
                self._held.add(watched)
                return True
            self._held.discard(watched)
        elif event.type() == QEvent.Type.MouseButtonRelease and watched in self._held:
            assert isinstance(watched, QAbstractButton)
            self._held.remove(watched)
            watched.setDown(False)  # Qt takes a release for a click only while the button is down.
            self.dropped.emit()
        return False
