"""Prints the table of docs/performance.md. Run it with `make bench`."""

import compileall
import gc
import json
import os
import random
import re
import string
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.first_key import press
from tests.benchmarks.phones import EIGHT_PCS, measure_phones
from tests.parties import ASH_WASTE, SALT_FLATS
from tests.support import do, play
from tracker.campaign import Campaign
from tracker.exchange.sources import ImportChoices, read_source
from tracker.forecast import forecast, read_plan
from tracker.language import parse_line
from tracker.paper.choices import SheetChoices
from tracker.paper.sheets import set_sheets
from tracker.rules.engine import apply
from tracker.rules.queries import attack_odds
from tracker.rules.text import Refused, count_with_noun
from tracker.views.gm import gm_view
from ui.dialogs.base import Dialog
from ui.dialogs.sheets import SheetsDialog
from ui.window import Window

ROOT = Path(__file__).resolve().parents[2]
FRAME = 1 / 60
FULL_STORES = "stores food=999999 water=999999"


def fight_lines(explorers=4):
    """Return lines that add some explorers, and twice as many raiders."""
    gun = 'weapons="Autogun (90m; S/3/10; 1d10+3 I)"'
    explorer = "bs=45 toughness=40 agility=38 wounds=14 armour=5 skills=Dodge"
    return [
        f"add Explorer rt count={explorers} {explorer} {gun}",
        f"add Raider rt role=foe count={2 * explorers} bs=30 wounds=10 armour=2 {gun}",
    ]


def party_lines(size):
    third = size // 3
    return [
        f"add Explorer rt toughness=40 wounds=9000 bed=no count={size - 2 * third}",
        f"add Rebel d6 stamina=4D strength=6D count={third}",
        f"add Robot aif kind=robot scale=medium stamina=40 count={third}",
        "option halts=no",
    ]


def long_campaign_lines(days):
    """Return lines that play 20 characters. Each day writes about 66 journal entries."""
    day = ["tire all", 'hit "Robot 1" 9', "recover all", "travel all 1d"]
    return [*party_lines(20), FULL_STORES, *day * days]


def make_campaign(lines):
    path = Path(mkdtemp(dir=os.environ["WINDED_HOME"]), "Bench.winded")
    with Campaign(path, create=True) as campaign, campaign.all_or_nothing(seed=1):
        do(campaign, *lines)
    return path


def python(*arguments):
    """Run Python in a process of its own, and return what it prints."""
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def print_row(work, measured, target, holds):
    print(f"| {work} | {measured} | {target} | {'yes' if holds else '**no**'} |", flush=True)


def report(work, seconds, limit):
    print_row(work, duration(seconds), duration(limit), seconds <= limit)


def report_frames(work, seconds, frames):
    target = f"{count_with_noun(frames, 'frame')} ({duration(frames * FRAME)})"
    print_row(work, duration(seconds), target, seconds <= frames * FRAME)


def report_ratio(work, seconds, baseline, baseline_name, limit):
    measured = f"{duration(seconds)}, {seconds / baseline:.2f}× the {duration(baseline)}"
    print_row(work, f"{measured} of {baseline_name}", f"{limit}×", seconds <= limit * baseline)


@contextmanager
def window_on(lines):
    window = Window()
    window.start(make_campaign(lines))
    window.activateWindow()
    gc.collect()
    gc.freeze()  # `open_window` does so too, which keeps later collections short.
    QTest.qWait(300)
    yield window
    gc.unfreeze()
    window.close()
    window.deleteLater()  # A window that is only closed would take the next window's shortcuts.
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def start_up():
    def until_a_key(*arguments):
        began = time.monotonic()
        return float(python("-m", "tests.benchmarks.first_key", *arguments)) - began

    for package in ("tracker", "ui", "resources"):  # An installed program has its bytecode.
        compileall.compile_dir(ROOT / package, quiet=1)
    path = make_campaign(long_campaign_lines(150))
    turns = [(until_a_key(path), until_a_key()) for _ in range(11)]
    ours, bare = map(median, zip(*turns, strict=True))
    report_ratio("Start-up, until the window acts on a key", ours, bare, "a bare Qt window", 3)
    for command, *lines in (("show",), ("do", "tire party")):
        times = (timed(python, "-m", "ui", command, path, *lines) for _ in range(5))
        report(f"`winded {command}`, from start to end", median(times), 0.5)


def gestures():
    def time_key(window, key, *modifiers):
        before = window.session.world, window.session.selection
        QTest.qWait(30)
        seconds = timed(press, key, *modifiers)
        assert (window.session.world, window.session.selection) != before, "The key did nothing."
        return seconds

    def hit(window):
        press("9")
        return time_key(window, Qt.Key.Key_Return)

    with window_on([*ASH_WASTE, "option dice=auto", "set all wounds=900"]) as window:
        window.session.select([window.session.world.characters[0].id])
        report_frames("A hit in the Rogue Trader demo", median(hit(window) for _ in range(15)), 1)
    with window_on(long_campaign_lines(150)) as window:
        report_frames("A hit in a long campaign", median(hit(window) for _ in range(15)), 1)
        for work, frames, *key in (
            ("Undo", 2, "z", Qt.KeyboardModifier.ControlModifier),
            ("Passing a minute", 3, "m"),
            ("Selecting the next character", 1, Qt.Key.Key_Down),
        ):
            report_frames(work, median(time_key(window, *key) for _ in range(15)), frames)
    with window_on(["option initiative=each", *party_lines(200), "fight"]) as window:
        times = (time_key(window, " ") for _ in range(40))
        report_frames("The next turn in a fight of 200", median(times), 3)


def phones():
    with window_on(EIGHT_PCS) as window:
        hit, making, reach, hit_in_a_flood, size = measure_phones(window)
    report("A change reaches eight phones", reach, 0.1)
    report("A hit with eight phones connected", hit, 0.016)
    report("The same while one of them floods", hit_in_a_flood, 0.016)
    report_frames("Making the phones' screens, after a hit is painted", making, 1)
    print_row("The phone's first page", f"{size / 1000:.0f} KB", "under 200 KB", size < 200_000)


def trip():
    counters = [f"counter all Supply{number} 5000 daily=-3" for number in range(10)]

    def travel():
        lines = ["add Explorer rt count=20", FULL_STORES, *counters]
        with Campaign(make_campaign(lines)) as campaign:
            return timed(do, campaign, "travel all 365d")

    work = "A year's trip for 20, with stores and ten daily counters each"
    report(work, median(travel() for _ in range(5)), 2)


def journal():
    with window_on(long_campaign_lines(1500)) as window:
        panel, stalls = window.workspace.journal, []

        def record_stalls(gesture, *arguments):
            stalls.extend((timed(gesture, *arguments), timed(QApplication.processEvents)))
            while panel.model.reading:
                stalls.append(timed(QApplication.processEvents))

        bar = panel.view.verticalScrollBar()
        for step in reversed(range(60)):
            record_stalls(bar.setValue, bar.maximum() * step // 60)
        for text in ("r", "ro", "rob", "robot 1", "nothing like this", "", "draws water"):
            record_stalls(panel.search.setText, text)
            record_stalls(bar.setValue, 0)
    report("Longest stall in scrolling and searching 100,000 entries", max(stalls), 0.1)


def sheets():
    def until_shown(change):
        """Return how long the preview takes to follow, and note how long the window stalls."""
        began = time.perf_counter()
        stalls.append(timed(change))
        while dialog.setting.working or dialog.preview.drawing.working:
            time.sleep(0.001)
            stalls.append(timed(QApplication.processEvents))
        dialog.preview.repaint()
        return time.perf_counter() - began

    def opened(window):
        dialog = SheetsDialog(window, window.workspace.control)
        dialog.show()
        return dialog

    stalls = []
    with window_on(ASH_WASTE) as window:
        dialog = opened(window)
        until_shown(dialog.update)
        for what, is_full in (("status page", False), ("full pages", True)):
            until_shown(partial(dialog.full.setChecked, is_full))
            changes = (partial(dialog.paper.setText, each) for each in ("letter", "a4") * 3)
            seconds = max(map(until_shown, changes))
            report(f"The preview of a party's {what} follows its slowest change", seconds, 0.2)
    with window_on(party_lines(200)) as window:
        dialog = opened(window)
        until_shown(partial(dialog.full.setChecked, False))
        stalls.clear()
        seconds = until_shown(partial(dialog.full.setChecked, True))
        report("The preview of 200 characters' full pages", seconds, 2)
        report("Longest stall of the window meanwhile", max(stalls), 0.1)
    draw = partial(set_sheets, "Bench", gm_view(play(*party_lines(200))), SheetChoices())
    report("The status page of 200 characters, as a PDF", median(timed(draw) for _ in range(5)), 1)


def full_pages():
    """The characters are the real-sized parties' PCs, since copies would share a page."""
    lines = [*ASH_WASTE, *SALT_FLATS]
    pcs = [each for each in lines if each.startswith("add") and "role=" not in each]
    heroes = (
        re.sub(r'^add ("[^"]+"|\S+)', f'add "Hero {number}"', line)
        for number, line in zip(range(200), cycle(pcs))
    )
    view = gm_view(play(*(each for each in lines if each.startswith("define")), *heroes))
    choices, shares = SheetChoices(status=False, full=True), []
    # Each run has its own title, or the typesetter would reuse the pages of the run before.
    times = [timed(set_sheets, f"Bench {run}", view, choices, shares.append) for run in range(3)]
    assert len(set(shares)) >= 200, "No progress was reported."
    report("Full pages for 200 characters, as a PDF", median(times), 2)


def previews():
    def slowest_key(text):
        QTest.qWait(200)
        slowest = max(timed(press, letter) for letter in text)
        assert QApplication.focusWidget().text() == text, "The keys did not reach the entry."
        return slowest

    lines = ["option wild-die=mishap", "add Star d6 scale=death-star strength=100D"]
    with window_on(lines):
        report_frames("Slowest key of `100D` damage to a death star", slowest_key("100D"), 3)
    with window_on(["add Porter rt count=5000", "stores water=9 food=9"]):
        press("k", Qt.KeyboardModifier.ControlModifier)
        report_frames(
            "Slowest key of `hit all 1d10`, 5,000 characters", slowest_key("hit all 1d10"), 3
        )
        press(Qt.Key.Key_Escape)
        press("t")
        report_frames("Slowest key of a trip's length, 5,000 characters", slowest_key("365"), 3)


def attacks():
    lines = [
        "add Explorer rt count=4 wounds=14 armour=4 skills=Dodge",
        'add Ork rt role=foe count=8 weapons="Shoota (60m; S/3/10; 2d10+4; Tearing, Toxic)"',
    ]
    with window_on(lines) as window:
        window.session.select(range(5, 13))
        keys = ["q", "1", "2", "3", "4", Qt.Key.Key_Return]
        times = []
        for _ in range(3):
            before = window.session.world
            times.append(max(timed(press, key) for key in keys))
            assert window.session.world != before, "The attack was not made."
            window.session.select(range(5, 13))
    report_frames("Slowest key of an attack by eight on four", median(times), 3)


def forecasts():
    def play_on_one_core(world, lines, runs):
        plan, began = read_plan(world, lines), time.perf_counter()
        *_, result = forecast(plan, runs, 1, cores=1)
        return time.perf_counter() - began, result

    with window_on([*fight_lines(), "fight"]) as window:
        began = time.perf_counter()
        window.workspace.show_odds("")
        while window.workspace.fight_odds.odds.result is None:
            QApplication.processEvents()
            time.sleep(0.005)
        report("A fight's forecast: the first estimate", time.perf_counter() - began, 0.5)
        window.workspace.go_home()
    seconds, result = play_on_one_core(play(*fight_lines()), ["fight", "autofight"], 1000)
    report("A fight's forecast: 1,000 fights on one core", seconds, 5)
    rate = result.fights.attacks / seconds
    print_row("Attacks a second, on one core", f"{rate:,.0f}", "at least 10,000", rate >= 10_000)
    thirsty = play("add Explorer rt toughness=35 water=no count=6")
    seconds, _ = play_on_one_core(thirsty, ["travel all 14d"], 1000)
    report("A trip's forecast: 1,000 trips on one core", seconds, 5)


def abilities():
    """Time the same fights with and without abilities. Their sums cancel out, to keep them so."""
    clauses = ("on attack", "on damage", "on being-hit", "on initiative", "on dodge")
    names = [f"Knack {number}" for number in range(20)]
    definitions = [
        f'define "{name}" mod="{(-1) ** number:+} {clauses[number // 2 % len(clauses)]}"'
        for number, name in enumerate(names)
    ]
    gifted = [*definitions, f'set all abilities="{", ".join(names)}"']
    plans = [read_plan(play(*fight_lines(), *it), ["fight", "autofight"]) for it in (gifted, ())]
    times = [[timed(list, forecast(it, 200, 1, cores=1)) for it in plans] for _ in range(5)]
    with_them, without = map(min, zip(*times, strict=True))
    report_ratio("A fight's forecast with 20 abilities each", with_them, without, "none", 1.2)


def scaling():
    def cost(explorers, work, line, *before):
        worlds = (play(*fight_lines(explorers), *before, seed=seed) for seed in range(3))
        return median(timed(work, world, parse_line(world, line)) for world in worlds)

    for name, *task in (
        ("Starting a fight of 600", apply, "fight", "option initiative=each"),
        ("Playing out a fight of 600", apply, "autofight", "fight"),
    ):
        report_ratio(name, cost(200, *task), cost(20, *task), "60", 15)
    task = attack_odds, "attack Raider party"
    report_ratio("The odds of an attack by 40 on 20", cost(20, *task), cost(2, *task), "4 on 2", 15)


def amending():
    steps = ['hit "Rebel 1" 2D', 'test "Explorer 3" agility', 'tire "Explorer 4"', "wait 1r"]
    steps += ['hit "Robot 1" 12']
    times = []
    with Campaign(make_campaign(long_campaign_lines(150))) as campaign:
        for _ in range(7):
            do(campaign, 'test "Explorer 2" ws', *steps * 10)
            times.append(timed(do, campaign, 'amend "Explorer 2" 1'))
            do(campaign, 'set "Rebel 1" wound=healthy', 'set "Explorer 4" temporary=0')
    report("Amending a roll made 50 steps ago", median(times), 0.2)


def stat_blocks():
    seven_blocks = (ROOT / "tests/tracker/exchange/samples/blocks.txt").read_text(encoding="utf-8")

    def read(copies):
        return timed(read_source, f"{seven_blocks}\n" * copies, play(), ImportChoices())

    few, many = map(median, zip(*((read(29), read(290)) for _ in range(3)), strict=True))
    report("Reading 203 stat blocks among prose", few, 1)
    report_ratio("Reading ten times as many", many, few, "203", 12)


def junk():
    def refuse(text):
        with suppress(Refused):
            assert not read_source(text, play(), ImportChoices()).candidates

    rng = random.Random(1)
    pieces = {
        "random letters": "".join(rng.choices(string.printable, k=100_000)),
        "prose": "The keepers of the stair will take a bribe, if it is offered with grace.\n",
        "prose about a game": "It's his Strength 3D, not Perception, that will lift the body.\n",
        "one word": "a",
        "numbers": "31 42 5 ",
        "die codes": "3D+1 1d10, ",
        "labels": "Skills: Wounds: Gear:\n",
        "one attribute": "Strength 3D ",
        "one score": "WS 30 ",
        "brackets": "((a) [",
        "blank lines": " \n",
        "a table": "| a | 1 |\n",
        "tags": "<p><b>a</b> 1</p>",
        "YAML": "- a: 1\n  b: [c, d]\n",
        "JSON": '{"a": [1, 2]}\n',
    }
    for kind, piece in pieces.items():
        text = piece * (3 * 10**6 // len(piece))
        report(f"Refusing 3 MB of junk: {kind}", timed(refuse, text), 2)


def tables():
    text = "The blow lands hard, and the target stag-\ngers back. He suffers\n2 levels of Fatigue."
    rows = "\n".join(f"{total}\n{text}" for total in range(1, 21))
    paste = "\n".join(
        f"Table 1-{n}: Mishaps {n}\nRoll Effect\n{rows}\n{200 + n}" for n in range(50)
    )
    with window_on(party_lines(6)) as window:
        QApplication.clipboard().setText(paste)
        window.workspace.dialogs.house_rules(at_the_tables=True)
        dialog = window.findChild(Dialog)
        seconds = timed(dialog.tables.paste.click) + timed(dialog.buttons["Save"].click)
        assert len(window.session.world.tables) == 50, "The tables were not saved."
    report("Pasting and saving 50 tables of 20 rows", seconds, 1)


def idle():
    with window_on(party_lines(20)) as window:
        QTest.qWait(1000)
        timers = sum(timer.isActive() for timer in window.findChildren(QTimer))
        began = time.process_time()
        QTimer.singleShot(3000, QApplication.exit)
        QApplication.exec()
        measured = f"{timers} timers, {duration(time.process_time() - began)} of CPU time in 3 s"
    print_row("An idle window", measured, "0 timers", timers == 0)


def main(names):
    benchmarks = (
        *(start_up, gestures, attacks, previews, journal, amending, forecasts, scaling),
        *(abilities, trip, sheets, full_pages, stat_blocks, junk, tables, phones, idle),
    )
    by_name = {benchmark.__name__: benchmark for benchmark in benchmarks}
    if unknown := set(names) - set(by_name):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(by_name)}.")
    with TemporaryDirectory() as folder:
        screens = Path(folder, "screens.json")
        screens.write_text(json.dumps({"screens": [{"width": 1366, "height": 768}]}))
        os.environ |= {"WINDED_HOME": folder, "QT_QPA_PLATFORM": f"offscreen:configfile={screens}"}
        QApplication(["winded", "-style", "fusion"])
        print("| Work | Measured | Target | Holds |\n|---|---|---|---|")
        for name in names or by_name:
            by_name[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
