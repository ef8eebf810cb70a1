"""Timing work, and printing a row of the table."""

import gc
import os
import time

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ui.window import Window

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def report(work, measured, target="", holds=None):
    verdict = {True: "yes", False: "NO", None: ""}[holds]
    print(f"| {work} | {measured} | {target} | {verdict} |", flush=True)


def open_window(path):
    QApplication.instance() or QApplication([])
    window = Window()
    window.start(path)
    window.showNormal()
    window.resize(1366, 768)
    window.activateWindow()
    QTest.qWait(300)
    gc.collect()
    gc.freeze()  # As the program does once it has started.
    return window
