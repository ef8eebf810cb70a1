"""Draws the pictures of the README and the guide from the demos."""

import os
import tempfile
import time
from pathlib import Path

import fontpkg_inter
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.browser.chromium import open_chromium
from tracker.language import parse_line
from ui.dialogs.import_preview import ImportPreview
from ui.dialogs.pass_time.dialog import PassTime
from ui.dialogs.sheets import SheetsDialog
from ui.window import Window

PICTURES = Path("docs/pictures")
PHONE = {"width": 360, "height": 700}
ROUND_ONE = (
    *("begin Night raid", 'initiative "Ork Boy" 18', 'autoattack "Ork Boy"', "turn"),
    *('attack Confessor "Ork Boy 1"', "turn", "attack Lady Nob"),
)


def save(widget, name, is_busy=lambda: False):
    ready_at = time.monotonic() + 1
    while time.monotonic() < ready_at or is_busy():
        QApplication.processEvents()
        time.sleep(0.01)
    widget.grab().save(str(PICTURES / f"{name}.png"))


def send(window, *lines):
    for line in lines:
        assert window.session.send(parse_line(window.session.world, line)), line


def wait_for(condition, explain=str):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, explain()
        QApplication.processEvents()
        time.sleep(0.01)


def only_inter():
    """Return an environment whose one font is Inter, which is much like a phone's own."""
    settings = Path(os.environ["WINDED_HOME"], "fonts.conf")
    fonts = f"<dir>{fontpkg_inter.ROOT}</dir><cachedir>{settings.parent}</cachedir>"
    settings.write_text(f"<fontconfig>{fonts}</fontconfig>", encoding="utf-8")
    return os.environ | {"FONTCONFIG_FILE": str(settings)}


def draw_phones(window, browser):
    """Draw one player's phone at rest, asked to dodge, and on her turn, side by side."""
    control, session, shots = window.workspace.control, window.session, []
    page = browser.new_page(viewport=PHONE, device_scale_factor=2, color_scheme="dark")

    def wait_for_text(text):
        shown = page.locator("#page").inner_text
        wait_for(lambda: text in shown(), shown)
        QTest.qWait(700)  # A button that has just appeared ignores taps.

    def tap(text):
        wait_for_text(text)
        page.get_by_role("button", name=text).click()

    def shoot(text):
        wait_for_text(text)
        shots.append(QImage.fromData(page.screenshot()))

    control.files.open_demo("rt")
    vance = session.world.characters[0]
    name = f'"{vance.name}"'
    send(window, f"hit {name} 13", f"tire {name} 2", f"rest {name}", "wait 20m")
    phones = control.phones
    phones.start("127.0.0.1", 0)
    wait_for(lambda: phones.attendance.link)
    page.goto(phones.attendance.link)
    tap("Vance")
    wait_for(lambda: phones.attendance.phones)
    phones.admit(phones.attendance.phones[0].id)
    shoot("Resting")
    send(window, "option dice=players", "rise all", "begin Night raid", "roll all")
    tap("OK")
    while not session.world.pending:
        send(window, f'attack "Ork Boy 1" {name} mod=+30')
    shoot("Dodge?")
    send(window, "roll 12")
    wait_for_text("Passed")
    tap("OK")
    while session.world.fight.turn != vance.id:
        send(window, "turn")
    wait_for_text("your turn")
    tap("Nob Skarzag")
    shoot("Ask to attack")
    phones.stop()
    save_side_by_side(shots, "phones")


def save_side_by_side(images, name, gap=48):
    width, height = images[0].width() + gap, images[0].height() + 2 * gap
    picture = QImage(width * len(images) + gap, height, QImage.Format.Format_RGB32)
    picture.fill("#3a3e46")
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for place, image in enumerate(images):
            painter.resetTransform()
            painter.translate(gap + place * width, gap)
            painter.setBrush(QBrush(image))
            painter.drawRoundedRect(image.rect(), gap / 2, gap / 2)
    picture.save(str(PICTURES / f"{name}.png"))


def draw():
    window = Window()
    window.start(None, demo="d6")
    control, session = window.workspace.control, window.session
    control.appearance.choose_theme("light")
    window.showNormal()
    window.resize(1366, 768)
    window.workspace.panel.tabs.bar.open("Fatigue")
    send(window, "rest Teo", "wait 6m")
    save(window, "window")

    control.files.open_demo("aif")
    control.appearance.choose_theme("dark")
    send(window, 'hit "Mr. Groten" 5 scale=medium')
    session.select([who.id for who in session.world.characters if who.name == "Guard robot"])
    for digit in "38":
        QTest.keyClicks(QApplication.focusWidget(), digit)
    save(window, "scale")
    window.workspace.go_home()

    control.files.open_demo("rt")
    control.appearance.choose_theme("light")
    sheets = SheetsDialog(window, control)
    sheets.paper.setText("a4")
    sheets.show()
    sheets.resize(1080, 700)
    save(sheets, "print", lambda: sheets.setting.working or sheets.preview.drawing.working)
    sheets.close()

    plans = PassTime(window, control, "travel")
    plans.show()
    plans.resize(1000, 620)
    plans.form.fill({"length": "9 days", "shifts": "3"})
    plans.compare.click()
    plans.form.fill({"water": "half"})
    save(plans, "forecast", lambda: any(each.is_working for each in plans.odds))
    plans.close()

    blocks = Path("tests/tracker/exchange/samples/blocks.txt").read_text(encoding="utf-8")
    preview = ImportPreview(window, control, blocks)
    preview.show()
    preview.resize(1340, 720)
    preview.table.choose(preview.table.findItems("Brine Hulk", Qt.MatchFlag.MatchExactly)[0].row())
    save(preview, "import")
    preview.close()

    control.appearance.choose_theme("dark")
    odds = window.workspace.fight_odds
    window.workspace.show_odds("Night raid")
    save(window, "fight-forecast", lambda: odds.odds.is_working or odds.size_odds.is_working)
    send(window, "option dice=players", "rise all")
    for line in ROUND_ONE:
        send(window, line)
        if session.world.pending:
            send(window, "roll all")
    while session.world.fight.round < 2:
        send(window, "turn")
    window.workspace.go_home()
    window.activateWindow()
    send(window, 'attack "Ork Boy" Nives,Dorran,Lady mode=full range=short mod=10', "roll 74")
    save(window, "attack")
    window.workspace.players.toggle_screen()
    save(window.workspace.players.screen, "player-screen")
    window.workspace.players.toggle_screen()
    with open_chromium(only_inter()) as browser:
        draw_phones(window, browser)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"WINDED_HOME": folder, "QT_QPA_PLATFORM": "offscreen"}
        application = QApplication(["winded", "-style", "fusion"])
        PICTURES.mkdir(exist_ok=True)
        draw()
