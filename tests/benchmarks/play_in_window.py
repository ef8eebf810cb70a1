"""Opens a campaign, enters hits by key, and prints the timings as JSON.

This script also runs in an older release, so `ui.main.main` is the only name of Winded's that it
may use.
"""

import json
import sys
import time
from pathlib import Path
from statistics import median

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ui.main import main


def press(key):
    """Send a key to the focused widget, and return the time at which the window is repainted."""
    QTest.keyClick(QApplication.focusWidget(), key)
    for _ in range(3):  # A change is laid out in one pass, and painted in another.
        QApplication.processEvents()
    return time.monotonic()


def play(application):
    while QApplication.focusWidget() is None:
        QApplication.processEvents()
    first_key_at = press("1")
    assert QApplication.focusWidget().text() == "1", "The key did not open the damage entry."
    press(Qt.Key.Key_Escape)
    path, hits = Path(sys.argv[1]), []
    for damage in "789" * 4:
        before = path.read_bytes()
        press(damage)
        QTest.qWait(50)
        began = time.monotonic()
        hits.append(press(Qt.Key.Key_Return) - began)
        QTest.qWait(50)
        assert path.read_bytes() != before, "The hit was not saved."
    print(json.dumps({"first_key_at": first_key_at, "hit": median(hits)}))
    QApplication.closeAllWindows()
    return 0


if __name__ == "__main__":
    assert Path(sys.modules["ui"].__file__).is_relative_to(Path.cwd()), "Another tree was imported."
    QApplication.exec = play  # The keys begin where the program would start to wait for them.
    sys.exit(main(sys.argv[1:]))
