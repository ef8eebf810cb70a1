"""The running program: one window, and a net under it."""

import gc
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from ui.dialogs.crash import report_crash
from ui.theme import application_icon
from ui.window import Window


def run(application: QApplication, path: Path | None, *, demo: bool) -> int:
    application.setApplicationName("Winded")
    application.setDesktopFileName("winded")
    application.setWindowIcon(application_icon())
    # Every change is already on the disk, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window()
    sys.excepthook = partial(report_crash, window)
    window.files.start(path, demo=demo)
    window.show()
    gc.freeze()
    gc.enable()
    return application.exec()
