"""Opens a window and exits once it is painted: `bare`, `libraries`, or `winded` and a file."""

import os
import sys
from importlib import import_module
from pathlib import Path


def report_and_exit():
    status = Path("/proc/self/status").read_text()
    print(status.split("VmHWM:")[1].split()[0], flush=True)
    os._exit(0)


def exit_after_painting(widget_class):
    from PySide6.QtCore import QTimer

    paint = widget_class.paintEvent

    def painted(self, event):
        paint(self, event)
        QTimer.singleShot(0, report_and_exit)

    widget_class.paintEvent = painted


def bare():
    from PySide6.QtWidgets import QApplication, QLabel, QMainWindow

    class Text(QLabel):
        pass

    exit_after_painting(Text)
    application = QApplication([])
    window = QMainWindow()
    window.setCentralWidget(Text("A bare window"))
    window.resize(1366, 768)
    window.show()
    application.exec()


def libraries():
    """A bare window, with what Winded imports and none of its own code."""
    for name in ("filelock", "msgspec", "platformdirs", "tinydb", "PySide6.QtSvg"):
        import_module(name)
    assert import_module("PySide6.QtCore").Qt.AlignmentFlag  # Its first use builds every enum.
    bare()


def winded(path):
    from ui.main import main
    from ui.widgets.roster_view import RosterView

    exit_after_painting(RosterView)
    main([path])


if __name__ == "__main__":
    {"bare": bare, "libraries": libraries, "winded": winded}[sys.argv[1]](*sys.argv[2:])
