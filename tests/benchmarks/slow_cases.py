"""Keys, lines and dialogs at the stated limits."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.campaigns import aged_campaign
from tests.benchmarks.timing import open_window, report, timed
from tests.support import do, play
from tracker.campaign import Campaign
from tracker.rules.text.refusal import Refused
from tracker.store.history import Snapshot
from ui.dialogs.recap import RecapDialog
from ui.dialogs.travel import TravelDialog
from ui.kit.background import Background


def key_cost(window, text):
    """The longest that a letter of the text holds the window up, in milliseconds."""

    def press(letter):
        QTest.keyClicks(QApplication.focusWidget(), letter)
        QApplication.processEvents()

    QTest.qWait(200)
    return max(timed(partial(press, letter)) for letter in text) * 1000


def window_on(folder, world):
    path = Path(tempfile.mkdtemp(dir=folder), "keys.winded")
    Campaign.new(path, Snapshot(world)).close()
    return open_window(path)


def previews(folder):
    window = window_on(
        folder, play("option wild-die=mishap", "add Star d6 scale=death-star strength=100D")
    )
    cost = key_cost(window, "100D")
    report("A key of `100D` at a death star, with mishaps", f"{cost:.0f} ms", "50 ms", cost <= 50)
    window.close()
    costs = []
    for size in (500, 5000):
        window = window_on(folder, play(f"add Porter rt count={size}", "stores water=9 food=9"))
        window.workspace.dialogs.travel()
        dialog = window.findChild(TravelDialog)
        dialog.activateWindow()
        costs.append(key_cost(window, "365"))
        dialog.close()
        window.activateWindow()
        if size == 5000:
            for line in ("set all toughness=40", "hit all 1d10"):
                window.workspace.command_bar.begin()
                cost = key_cost(window, line)
                report(
                    f"A key of `{line}`, 5,000 characters", f"{cost:.0f} ms", "50 ms", cost <= 50
                )
                window.workspace.go_home()
        window.close()
    told = f"{costs[1]:.0f} ms, {costs[1] / costs[0]:.1f}× that at 500"
    report("A key in Travel, 5,000 characters", told, "50 ms", costs[1] <= 50)


def lines(folder):
    def added(count):
        path = Path(tempfile.mkdtemp(dir=folder), "lines.winded")
        script = "".join(f"add Ork{number} rt\n" for number in range(count)).encode()
        call = [sys.executable, "-m", "ui", "do", path, "-"]
        return timed(partial(subprocess.run, call, input=script, check=True, capture_output=True))

    few, many = (median(added(count) for _ in range(3)) for count in (200, 2000))
    report("2,000 `add` lines", f"{many:.1f} s, {many / few:.1f}× 200", "12×", many <= 12 * few)
    world = play("add Ana d6 stamina=9D", "exert Ana very-easy every=1s")

    def refused():
        with suppress(Refused):
            play("wait 30d", world=world)

    taken = timed(refused) * 1000
    report("Refusing 30 days of a check each second", f"{taken:.0f} ms", "50 ms", taken <= 50)


def million(folder):

    path = aged_campaign(folder / "million.winded", 20, 1_000_000)
    for _ in range(10):
        with Campaign(path) as campaign:
            do(campaign, "note One more backup")
    window = open_window(path)
    parts = window.workspace

    def watch(work, gesture, busy):
        began, stalls = time.perf_counter(), [timed(gesture)]
        while busy():
            stalls.append(timed(QApplication.processEvents))
            time.sleep(0.001)
        told = f"stalls of {max(stalls) * 1000:.0f} ms, in {time.perf_counter() - began:.1f} s"
        report(f"{work}, a million entries", told, "500 ms", max(stalls) <= 0.5)

    def working():
        return any(each.working for each in window.findChildren(Background))

    def whole_recap():
        parts.dialogs.recap()
        window.findChild(RecapDialog).players.toggle()

    chart = parts.journal.chart
    watch("Restore, with 11 backups", parts.dialogs.restore, working)
    watch("The recap of every day", whole_recap, working)
    watch(
        "The chart",
        partial(parts.journal.tabs.setCurrentIndex, 1),
        chart.findChild(QTimer).isActive,
    )
    window.close()
