"""Draws the pictures of the README and the guide from the demo. Needs pdftoppm for the sheet."""

import os
import subprocess
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tracker.language.reading import read_line
from ui.dialogs.forecast import ForecastDialog
from ui.printing.output import sheets_pdf
from ui.printing.pages import SheetChoices
from ui.window import Window

PICTURES = Path("docs/pictures")


def save(widget, name):
    QTest.qWait(900)
    widget.grab().save(str(PICTURES / f"{name}.png"))


def send(window, *lines):
    for line in lines:
        window.session.send(read_line(window.session.world, line))


def draw(scratch):
    window = Window()
    window.start(None, demo=True)
    window.appearance.choose_theme("dark")
    window.showNormal()
    window.resize(1366, 740)
    session = window.session
    names = {who.name: who.id for who in session.world.characters}
    session.select([names["Dex Halloran"]])
    QTest.qWait(100)
    QTest.keyClicks(QApplication.focusWidget(), "5")
    QTest.keyClicks(QApplication.focusWidget(), "D")
    save(window, "window")
    window.workspace.go_home()

    (scratch / "sheet.pdf").write_bytes(
        sheets_pdf(session.name, session.world, SheetChoices(paper="a4"))
    )
    page = ["-gray", "-png", "-r", "100", "-singlefile"]
    subprocess.run(["pdftoppm", *page, scratch / "sheet.pdf", PICTURES / "sheet"], check=True)

    window.workspace.toggle_player_screen()
    save(window.workspace.player_screen, "player-screen")
    window.workspace.toggle_player_screen()

    window.appearance.choose_theme("light")
    forecast = ForecastDialog(window, window.workspace.control, ["travel all 8d"])
    forecast.plans[1].lines.setPlainText("stores water=36\ntravel all 8d")
    forecast.run()
    forecast.show()
    forecast.resize(1280, 680)
    while any(plan.job for plan in forecast.plans):
        QTest.qWait(100)
    save(forecast, "forecast")
    forecast.close()

    window.activateWindow()
    session.select([names["Tamsin"]])
    send(window, "option dice=players halts=no", "travel all 5d")
    while session.world.pending.roll.why != "Day 2 without water":
        send(window, "roll")
    save(window, "roll")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"WINDED_HOME": folder, "QT_QPA_PLATFORM": "offscreen"}
        application = QApplication([])
        PICTURES.mkdir(exist_ok=True)
        draw(Path(folder))
