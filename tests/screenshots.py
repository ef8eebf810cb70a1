"""Draws the pictures of the README and the guide from the demo. Needs pdftoppm for the sheet."""

import os
import subprocess
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tracker.language.parsing import parse_line
from tracker.views.gm import gm_view
from ui.dialogs.forecast import ForecastDialog
from ui.dialogs.import_preview import ImportPreview
from ui.printing.output import sheets_pdf
from ui.printing.pages import SheetChoices
from ui.window import Window

PICTURES = Path("docs/pictures")


def save(widget, name):
    QTest.qWait(900)
    widget.grab().save(str(PICTURES / f"{name}.png"))


def send(window, *lines):
    for line in lines:
        window.session.send(parse_line(window.session.world, line))


def draw(scratch):
    window = Window()
    window.start(None, demo=True)
    window.appearance.choose_theme("dark")
    window.showNormal()
    window.resize(1366, 740)
    session = window.session
    names = {who.name: who.id for who in session.world.characters}
    session.select([names["Raider 3"]])
    QTest.qWait(100)
    QTest.keyClicks(QApplication.focusWidget(), "1")
    QTest.keyClicks(QApplication.focusWidget(), "d10+4")
    save(window, "window")
    window.workspace.go_home()

    (scratch / "sheet.pdf").write_bytes(
        sheets_pdf(session.name, gm_view(session.world), SheetChoices(paper="a4"))
    )
    page = ["-gray", "-png", "-r", "100", "-singlefile"]
    subprocess.run(["pdftoppm", *page, scratch / "sheet.pdf", PICTURES / "sheet"], check=True)

    window.workspace.toggle_player_screen()
    send(window, "option dice=players", "test Tamsin agility")
    save(window.workspace.player_screen, "player-screen")
    window.workspace.toggle_player_screen()

    window.appearance.choose_theme("light")
    send(window, "roll", "option halts=no", "remove foes", "cure party stunned", "peace")
    send(window, 'cancel "The gate shuts"', 'cure Tamsin "dune venom"')
    forecast = ForecastDialog(window, window.workspace.control, {"length": "9 days", "shifts": "3"})
    forecast.plans[1].form.fill({"rations": "half"})
    forecast.run()
    forecast.show()
    forecast.resize(1300, 700)
    while any(plan.job for plan in forecast.plans):
        QTest.qWait(100)
    save(forecast, "forecast")
    forecast.close()

    blocks = Path("tests/tracker/exchange/samples/blocks.txt").read_text(encoding="utf-8")
    preview = ImportPreview(window, window.workspace.control, blocks)
    preview.show()
    preview.resize(1120, 660)
    preview.table.choose(5)
    save(preview, "import")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"WINDED_HOME": folder, "QT_QPA_PLATFORM": "offscreen"}
        application = QApplication([])
        PICTURES.mkdir(exist_ok=True)
        draw(Path(folder))
