"""Each measurement of docs/performance.md, beside its baseline. Run with `make bench`."""

import compileall
import gc
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.campaigns import aged_campaign, mixed_party
from tests.support import do, play
from tracker.campaign import Campaign
from tracker.forecast import forecast, read_plan
from tracker.store.history import Snapshot

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def report(work, measured, target="", holds=None):
    verdict = {True: "yes", False: "NO", None: ""}[holds]
    print(f"| {work} | {measured} | {target} | {verdict} |", flush=True)


def launch(*arguments):
    """Seconds until the process ends, and its peak memory in MiB."""
    script = Path(__file__).with_name("first_paint.py")
    began = time.perf_counter()
    memory = subprocess.run([sys.executable, script, *arguments], check=True, capture_output=True)
    return time.perf_counter() - began, int(memory.stdout) / 1024


def start_up(folder):
    path = aged_campaign(folder / "start.winded", 20, 10_000)
    # An installed program has its bytecode compiled.
    for package in ("tracker", "ui", "resources"):
        compileall.compile_dir(package, quiet=1)
    launch("winded", path)
    turns = [(launch("bare"), launch("libraries"), launch("winded", path)) for _ in range(11)]
    (bare, bare_memory), (floor, _), (full, memory) = (
        [median(values) for values in zip(*side, strict=True)] for side in zip(*turns, strict=True)
    )
    told = f"{full * 1000:.0f} ms, {full / bare:.1f}× a bare window's {bare * 1000:.0f} ms"
    report("Start to first paint, 20 characters, 10,000 entries", told, "2×", full <= 2 * bare)
    report(
        "A bare window that imports the libraries", f"{floor * 1000:.0f} ms, {floor / bare:.1f}×"
    )
    told = f"{memory:.0f} MiB, {memory / bare_memory:.1f}× its {bare_memory:.0f} MiB"
    report("Memory by then", told, "2×", memory <= 2 * bare_memory)


def open_window(path):
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from ui.window import Window

    QApplication.instance() or QApplication([])
    window = Window()
    window.files.start(path)
    window.showNormal()
    window.resize(1366, 768)
    window.activateWindow()
    QTest.qWait(300)
    return window


def one_hit(path):
    """From Enter in the damage entry until nothing is left to paint."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    window, times = open_window(path), []
    for _ in range(41):
        QTest.keyClick(QApplication.focusWidget(), "9")
        QTest.qWait(50)
        written, began = len(window.session.journal), time.perf_counter()
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        for _ in range(3):
            QApplication.processEvents()
        times.append(time.perf_counter() - began)
        assert len(window.session.journal) == written + 1
    window.close()
    return median(times) * 1000


def unseen_hit(path):
    with Campaign(path) as campaign:
        return median(timed(lambda: do(campaign, 'hit "Explorer 1" 9')) for _ in range(41)) * 1000


def stock_insert(folder, path):
    import msgspec
    from tinydb import TinyDB

    from tracker.store.file import read_campaign

    entries = msgspec.to_builtins(list(read_campaign(path).journal))
    with TinyDB(folder / "stock.json") as database:
        database.insert_multiple(entries)
        return median(timed(lambda: database.insert(dict(entries[0]))) for _ in range(11)) * 1000


def hits(folder):
    path = aged_campaign(folder / "hit.winded", 20, 10_000)
    stock, usual = stock_insert(folder, path), one_hit(path)
    report("One hit, saved and repainted, same campaign", f"{usual:.1f} ms", "16 ms", usual <= 16)
    told = f"{stock / usual:.1f}× faster than its {stock:.0f} ms"
    report("The same, against a stock TinyDB insert", told, "10×", stock >= 10 * usual)
    unseen = unseen_hit(path)
    report("The same hit, saved, with no window", f"{unseen:.1f} ms, {stock / unseen:.1f}× faster")
    for work, size in (("100,000 entries", (20, 100_000)), ("200 characters", (200, 10_000))):
        large = one_hit(aged_campaign(folder / f"{work}.winded", *size))
        report(
            f"One hit at {work}", f"{large:.1f} ms, {large / usual:.1f}×", "3×", large <= 3 * usual
        )


def travel(folder):
    def trip(characters, days):
        world = play(f"add Explorer rt count={characters}", "stores food=999999 water=999999")
        path = Path(tempfile.mkdtemp(dir=folder), "trip.winded")
        with Campaign.new(path, Snapshot(world)) as campaign:
            gc.collect()
            return timed(lambda: do(campaign, f"travel all {days}d"))

    year = median(trip(20, 365) for _ in range(5))
    report("A year's travel, 20 characters fed from stores", f"{year:.2f} s", "2 s", year <= 2)
    for work, size in (("days", (20, 3650)), ("characters", (200, 365))):
        long = median(trip(*size) for _ in range(3))
        report(
            f"Ten times the {work}", f"{long:.2f} s, {long / year:.1f}×", "12×", long <= 12 * year
        )


def journal(folder):
    from PySide6.QtCore import QTimer
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    window = open_window(aged_campaign(folder / "journal.winded", 20, 100_000))
    panel, stalls = window.journal, []

    def watch(gesture):
        stalls.append(timed(gesture))
        while True:
            stalls.append(timed(QApplication.processEvents))
            if not panel.model.reading:
                return

    bar = panel.view.verticalScrollBar()
    for step in range(60):
        watch(lambda step=step: bar.setValue(bar.maximum() * (59 - step) // 60))
    for text in ("r", "ro", "rob", "robot 1", "nothing like this", "", "draws water"):
        watch(lambda text=text: panel.search.setText(text))
        watch(lambda: bar.setValue(0))
    longest = max(stalls) * 1000
    told = f"longest stall {longest:.0f} ms"
    report("Scrolling and searching 100,000 entries", told, "100 ms", longest <= 100)
    QTest.qWait(1000)
    running = sum(timer.isActive() for timer in window.findChildren(QTimer))
    busy = time.process_time()
    QTimer.singleShot(3000, QApplication.instance().exit)
    QApplication.exec()
    told = f"{running} timers; {(time.process_time() - busy) * 1000:.0f} ms of processor in 3 s"
    report("An idle window", told, "no timer", running == 0)
    window.close()


def sheets(folder):
    from PySide6.QtWidgets import QApplication

    from ui.printing.output import export_pdf
    from ui.printing.pages import SheetChoices

    QApplication.instance() or QApplication([])
    world = mixed_party(200)
    taken = median(
        timed(lambda: export_pdf(folder / "s.pdf", "Bench", world, SheetChoices()))
        for _ in range(5)
    )
    report("Sheets for 200 characters", f"{taken:.2f} s", "1 s", taken <= 1)


def forecasts(folder):
    def trek(runs=1000, days=14, characters=6, fields="toughness=35"):
        world = play(f"add Explorer rt water=no {fields} count={characters}")
        began, times = time.perf_counter(), []
        for _ in forecast(read_plan(world, [f"travel all {days}d"]), runs, 1):
            times.append(time.perf_counter() - began)
        return times[0], times[-1]

    first, whole = map(median, zip(*(trek() for _ in range(3)), strict=True))
    report("Forecast: 1,000 runs, 14 days, 6 without water", f"{whole:.2f} s", "5 s", whole <= 5)
    report("Its first estimate", f"{first:.2f} s", "0.5 s", first <= 0.5)
    # Nobody dies in these, so that twice the days is twice the work.
    lasting = "toughness=999 unnatural=9"
    base = trek(2000, fields=lasting)[1]
    for work, size in (
        ("runs", (8000, 14, 6)),
        ("days", (2000, 56, 6)),
        ("characters", (2000, 14, 24)),
    ):
        times = trek(*size, fields=lasting)[1] / base
        report(f"Forecast with four times the {work}", f"{times:.1f}×", "linear", times <= 4.8)


def main():
    benchmarks = (start_up, hits, travel, journal, sheets, forecasts)
    print("| Work | Measured | Target | Holds |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WINDED_HOME"] = folder
        for benchmark in benchmarks:
            if not sys.argv[1:] or benchmark.__name__ in sys.argv[1:]:
                benchmark(Path(folder))


if __name__ == "__main__":
    main()
