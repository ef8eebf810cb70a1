"""Progress, and a way out, for work that takes a while."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from tracker.progress import throttled
from tracker.rules.model.progress import Progress
from tracker.rules.text.refusal import Cancelled

_STEPS = 1000


@contextmanager
def long_work(window: QWidget, label: str) -> Iterator[Progress]:
    shown: list[QProgressDialog] = []

    def report(share: float) -> None:
        if not shown:
            shown.append(QProgressDialog(f"{label}…", "Cancel", 0, _STEPS + 1, window))
            shown[0].setWindowTitle("Winded")
            shown[0].setWindowModality(Qt.WindowModality.ApplicationModal)
            shown[0].show()
        shown[0].setValue(int(share * _STEPS))
        QApplication.processEvents()
        if shown[0].wasCanceled():
            raise Cancelled("It is cancelled, and nothing has changed.")

    try:
        yield throttled(report)
    finally:
        for dialog in shown:
            dialog.hide()
            dialog.deleteLater()
