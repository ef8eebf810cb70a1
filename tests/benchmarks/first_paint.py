"""Opens a window and exits once it is painted: a bare one, or Winded on the campaign named."""

import os
import sys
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


def winded(path):
    from ui.main import main
    from ui.widgets.roster_view import RosterView

    exit_after_painting(RosterView)
    main([path])


if __name__ == "__main__":
    winded(sys.argv[1]) if sys.argv[1:] else bare()
