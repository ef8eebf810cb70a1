"""Progress, and a way out, for a move of the clock that takes a while."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from tracker.progress import MoveProgress
from tracker.rules import Refused

_STEPS = 1000


@contextmanager
def long_move(window: QWidget) -> Iterator[MoveProgress]:
    shown: list[QProgressDialog] = []

    def report(share: float) -> None:
        if not shown:
            shown.append(QProgressDialog("Moving the clock…", "Cancel", 0, _STEPS + 1, window))
            shown[0].setWindowTitle("Winded")
            shown[0].setWindowModality(Qt.WindowModality.ApplicationModal)
            shown[0].show()
        shown[0].setValue(int(share * _STEPS))
        QApplication.processEvents()
        if shown[0].wasCanceled():
            raise Refused("The move is cancelled, and nothing has changed.")

    try:
        yield MoveProgress(report)
    finally:
        for dialog in shown:
            dialog.hide()
            dialog.deleteLater()
