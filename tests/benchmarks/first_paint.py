"""Opens a window and exits once it is painted: `bare`, or `roster` or `whole` and a file."""

import os
import sys
from functools import partial
from importlib.util import find_spec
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


def winded(module, widget, path):
    """The widget is patched when the program itself imports it, so that nothing comes early."""
    from ui.main import main

    class Patcher:
        @staticmethod
        def find_spec(name, *_):
            if name != module:
                return None
            sys.meta_path.remove(Patcher)
            spec = find_spec(name)
            run = spec.loader.exec_module
            spec.loader.exec_module = lambda it: run(it) or exit_after_painting(getattr(it, widget))
            return spec

    sys.meta_path.insert(0, Patcher)
    main([path])


if __name__ == "__main__":
    {
        "bare": bare,
        "roster": partial(winded, "ui.panels.roster.view", "RosterView"),
        "whole": partial(winded, "ui.panels.journal.view", "JournalView"),
    }[sys.argv[1]](*sys.argv[2:])
