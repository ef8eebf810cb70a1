"""An unexpected exception: written down, and shown. The campaign on disk is whole regardless."""

import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from tracker import __version__
from tracker.store.folders import data_folder


def log_crash(error: BaseException) -> Path:
    log = data_folder() / "errors.log"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="replace") as file:
            print(f"{datetime.now():%Y-%m-%d %H:%M:%S} Winded {__version__}", file=file)
            traceback.print_exception(error, file=file)
    return log


def report_crash(
    window: QWidget, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    log = log_crash(error)
    if window.findChild(QMessageBox):  # A fault in painting would otherwise open one a frame.
        return
    box = QMessageBox(QMessageBox.Icon.Warning, "Winded", "", parent=window)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(
        f"Something went wrong in Winded: {kind.__name__}: {error}\n\n"
        f"Your campaign is saved, and you can go on playing. The details are in {log}."
    )
    box.setDetailedText("".join(traceback.format_exception(error)))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setModal(False)
    box.show()
