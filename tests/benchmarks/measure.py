"""Each measurement of docs/performance.md, beside its baseline. Run with `make bench`."""

import compileall
import gc
import os
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.campaigns import aged_campaign, mixed_party
from tests.benchmarks.play_cases import amending, expeditions, stat_blocks
from tests.benchmarks.slow_cases import lines, million, previews
from tests.benchmarks.timing import open_window, report, timed
from tests.support import do, play
from tracker.campaign import Campaign
from tracker.forecast.plans import read_plan
from tracker.forecast.runner import forecast
from tracker.store.history import Snapshot
from ui.printing.output import sheets_pdf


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
    launch("whole", path)
    turns = [(launch("bare"), launch("roster", path), launch("whole", path)) for _ in range(21)]
    (bare, bare_memory), (first, _), (whole, memory) = (
        [median(values) for values in zip(*side, strict=True)] for side in zip(*turns, strict=True)
    )
    told = f"{first * 1000:.0f} ms, {first / bare:.2f}× a bare window's {bare * 1000:.0f} ms"
    work = "Start until the roster is painted, 20 characters, 10,000 entries"
    report(work, told, "2×", first <= 2 * bare)
    report("Until every panel is", f"{whole * 1000:.0f} ms, {whole / bare:.1f}×")
    told = f"{memory:.0f} MiB, {memory / bare_memory:.1f}× its {bare_memory:.0f} MiB"
    report("Memory by then", told, "2×", memory <= 2 * bare_memory)


def one_hit(path):
    """Milliseconds from Enter until nothing is left to paint, and for the same with no window.

    The two take turns, each after a pause, on copies of one campaign.
    """

    def enter():
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        for _ in range(3):
            QApplication.processEvents()

    with Campaign(Path(shutil.copy(path, path.with_name("unseen.winded")))) as unseen:
        window, times = open_window(path), []
        for damage in "789" * 20:
            QTest.keyClick(QApplication.focusWidget(), damage)
            QTest.qWait(50)
            seen = timed(enter)
            QTest.qWait(50)
            times.append((seen, timed(partial(do, unseen, f'hit "Explorer 1" {damage}'))))
        assert window.session.world == unseen.world
        window.close()
    return [median(side) * 1000 for side in zip(*times, strict=True)]


def hits(folder):
    usual, unseen = one_hit(aged_campaign(folder / "hit.winded", 20, 10_000))
    report("One hit, saved and repainted, same campaign", f"{usual:.1f} ms", "16 ms", usual <= 16)
    told = f"{usual / unseen:.2f}× its {unseen:.1f} ms"
    report("Against the same hit with no window", told, "2.5×", usual <= 2.5 * unseen)
    for work, size in (("100,000 entries", (20, 100_000)), ("200 characters", (200, 10_000))):
        large = one_hit(aged_campaign(folder / f"{work}.winded", *size))[0]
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

    window = open_window(aged_campaign(folder / "journal.winded", 20, 100_000))
    panel, stalls = window.workspace.journal, []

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

    from ui.printing.pages import SheetChoices

    QApplication.instance() or QApplication([])
    world = mixed_party(200)
    taken = median(
        timed(lambda: (folder / "s.pdf").write_bytes(sheets_pdf("Bench", world, SheetChoices())))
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
    benchmarks = (
        start_up,
        hits,
        travel,
        journal,
        sheets,
        forecasts,
        previews,
        lines,
        million,
        amending,
        expeditions,
        stat_blocks,
    )
    print("| Work | Measured | Target | Holds |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WINDED_HOME"] = folder
        for benchmark in benchmarks:
            if not sys.argv[1:] or benchmark.__name__ in sys.argv[1:]:
                benchmark(Path(folder))


if __name__ == "__main__":
    main()
