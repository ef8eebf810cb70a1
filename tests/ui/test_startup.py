"""What start-up leaves for later. `make bench` times it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import do
from tracker.campaign import Campaign

ROOT = Path(__file__).parents[2]
LIST_MODULES = """
import json, sys
from ui.main import main

if sys.argv[1].endswith(".winded"):
    from PySide6.QtWidgets import QApplication

    QApplication.exec = lambda application: application.processEvents()
main(sys.argv[1:])
print(json.dumps(list(sys.modules)))
"""
OPEN_THE_PLAYERS_PAGE = """
import json, sys

opened = []
sys.addaudithook(lambda event, details: event.startswith("socket.") and opened.append(event))
from PySide6.QtWidgets import QApplication
from ui.main import main

def look_around(application):
    (window,) = (each for each in application.topLevelWidgets() if hasattr(each, "workspace"))
    for name in ("players", "player_screen", "minute"):
        window.workspace.menus.actions[name].trigger()
        application.processEvents()
    assert window.workspace.players.page and window.workspace.players.screen

QApplication.exec = look_around
main(sys.argv[1:])
print(json.dumps([opened, list(sys.modules)]))
"""
FOR_PHONES = (
    *("tracker.phones", "ui.controllers.phones", "ui.controllers.adapters", "PySide6.QtNetwork"),
    *("segno", "starlette", "uvicorn", "websockets"),
)
LOADED_ON_FIRST_USE = (
    *FOR_PHONES,
    *("bs4", "markdown_it", "multiprocessing", "python_calamine", "tracker.demo", "yaml"),
    *("tracker.exchange.export", "tracker.exchange.sources", "tracker.forecast", "tracker.recap"),
    *("tracker.views.gm", "tracker.views.players", "ui.printing"),
    *("tracker.paper", "typst"),
)


@pytest.fixture
def loaded_by(path):
    """Return a function that starts Winded on a campaign, and returns the modules that it loads."""
    with Campaign(path, create=True) as campaign:
        do(campaign, "add Kael rt", "add Boric d6", "chapter Arrival", "wait 1h")

    def start(*arguments):
        command = [sys.executable, "-c", LIST_MODULES, *map(str, arguments)]
        output = subprocess.check_output(command, cwd=ROOT)
        return json.loads(output.splitlines()[-1])

    return start


def among(modules, *prefixes):
    return [each for each in modules if each.startswith(prefixes)]


def test_the_window_opens_without_what_it_does_not_show(loaded_by, path):
    modules = loaded_by(path)
    pages = ("counters.awards", "counters.page", "fight_odds", "player_screen", "resumption")
    assert "ui.panels.character.panel" in modules
    assert not among(modules, *LOADED_ON_FIRST_USE, "PySide6.QtPrintSupport", "rich")
    assert not among(modules, *(f"ui.panels.{each}" for each in pages))
    assert not among(modules, "ui.dialogs.base")  # Every dialog is built on it.
    assert not among(modules, "ui.panels.players.page")


def test_no_socket_is_opened_and_nothing_for_phones_is_loaded_until_they_are_turned_on(path):
    with Campaign(path, create=True) as campaign:
        do(campaign, "add Kael rt")
    output = subprocess.check_output([sys.executable, "-c", OPEN_THE_PLAYERS_PAGE, path], cwd=ROOT)
    opened, modules = json.loads(output.splitlines()[-1])
    assert "ui.panels.players.page" in modules
    assert not among(modules, *FOR_PHONES)
    # The campaign's lock asks for this computer's name, which opens nothing.
    assert set(opened) <= {"socket.gethostname"}


@pytest.mark.parametrize("command", [("do", "wait 1h"), ("show",)])
def test_a_command_starts_without_qt_or_the_other_commands(loaded_by, path, command):
    modules = loaded_by(command[0], path, *command[1:])
    assert "ui.cli.commands" in modules
    assert not among(modules, *LOADED_ON_FIRST_USE, "PySide6")
