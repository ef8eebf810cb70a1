"""Measures a window that eight phones are connected to, on loopback."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from statistics import median
from typing import NamedTuple
from unittest.mock import patch
from urllib.parse import urlsplit

from PySide6.QtCore import QEventLoop, Qt, QTimer

from tests.benchmarks.first_key import press
from tests.parties import ASH_WASTE
from tracker.phones.page_files import page_files
from tracker.phones.sharing import Sharing
from tracker.views.players import players_view

EIGHT_PCS = [*ASH_WASTE, "add Explorer rt count=3", "option dice=auto", "set all wounds=900"]


class PhoneFigures(NamedTuple):
    hit: float
    """The seconds until the window has painted a hit."""
    making: float
    """The seconds for which the window is then busy making the board."""
    reach: float
    """The seconds from the key until the last phone has the hit."""
    hit_in_a_flood: float
    page_bytes: int


def measure_phones(window):
    def ask(line=""):
        print(line, file=players.stdin, flush=True)
        return json.loads(players.stdout.readline())

    def time_hit(count):
        """Return how long a hit takes to paint, to make into a board, and to reach some phones."""
        press("9")
        _wait(30)
        moments.clear()
        before, began = window.session.world, time.monotonic()
        press(Qt.Key.Key_Return)
        seconds = time.monotonic() - began
        making = moments[-1] - moments[0] if moments else 0
        assert window.session.world != before, "The key did nothing."
        _wait_until(lambda: min(ask()[:count]) > began)
        return seconds - making, making, max(ask()[:count]) - began

    phones = window.workspace.control.phones
    ids = [each.id for each in window.session.world.characters if each.role == "pc"]
    assert len(ids) == 8
    window.session.select(ids[:1])
    phones.start("127.0.0.1", 0)
    _wait_until(lambda: phones.attendance.link)
    link = phones.attendance.link
    command = [sys.executable, "-m", "tests.benchmarks.scripted_phones", link, *map(str, ids)]
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as players,
        _board_timed() as moments,
    ):
        _wait_until(lambda: len(phones.attendance.phones) == len(ids))
        for each in phones.attendance.phones:
            phones.admit(each.id)
        _wait_until(lambda: all(ask()))
        page_bytes = sum(_size_of(link, path) for path in page_files())
        _wait(300)
        hit, making, reach = map(median, zip(*(time_hit(8) for _ in range(15)), strict=True))
        ask("flood")
        _wait(300)
        hit_in_a_flood = median(time_hit(7)[0] for _ in range(15))
    phones.stop()
    return PhoneFigures(hit, making, reach, hit_in_a_flood, page_bytes)


@contextmanager
def _board_timed():
    """Yield a list that gets the moments at which a board is begun, and is handed to the server."""
    moments = []

    def noted(function):
        def call(*arguments):
            moments.append(time.monotonic())
            return function(*arguments)

        return call

    with (
        patch("ui.controllers.phones.players_view", noted(players_view)),
        patch.object(Sharing, "show", noted(Sharing.show)),
    ):
        yield moments


def _wait(milliseconds):
    """Run the event loop. `QTest.qWait` would keep the interpreter from the pipes' threads."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def _wait_until(is_done):
    deadline = time.monotonic() + 30
    while not is_done():
        assert time.monotonic() < deadline, "The phones did not answer."
        _wait(20)


def _size_of(link, path):
    connection = HTTPConnection(urlsplit(link).netloc)
    try:
        connection.request("GET", path)
        response = connection.getresponse()
        assert response.status == 200, f"{path} was not served."
        return len(response.read())
    finally:
        connection.close()
