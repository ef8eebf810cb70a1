"""What Windows and macOS do otherwise, by simulation."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt, qWarning
from PySide6.QtGui import QFileOpenEvent, QKeyEvent
from PySide6.QtWidgets import QApplication

from tests.support import do
from tracker.campaign import Campaign
from ui.main import main


def test_redirected_output_is_utf_8_whatever_the_code_page(path):
    main(["do", str(path), "add Łukasz rt temporary=1"])
    printed = subprocess.check_output(
        [sys.executable, "-m", "ui", "show", path], env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert all(text in printed.decode() for text in ("Łukasz", "−10"))


@pytest.mark.parametrize("command", [["show"], ["forecast", "--runs=9", "wait 1h"], ["do", "-"]])
def test_commands_run_with_no_console(path, monkeypatch, command):
    main(["do", str(path), "add Ana d6"])
    for stream in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, stream, None)
    assert main([command[0], str(path), *command[1:]]) == 0


@pytest.mark.parametrize(("held_for", "saved"), [(3, True), (999, False)])
def test_a_file_that_a_scanner_holds_for_a_moment_is_saved(party, monkeypatch, held_for, saved):
    tries, replace_it = iter(range(999)), Path.replace

    def held(draft, path):
        if next(tries) < held_for:
            raise PermissionError(13, "The file is being used by another process")
        return replace_it(draft, path)

    monkeypatch.setattr(Path, "replace", held)
    assert (party.press("Space").world.elapsed == 5) == saved
    assert saved or "another process" in party.notice


@pytest.mark.parametrize("supported", [True, False])
def test_a_save_reaches_the_disk_itself_on_macos(campaign, monkeypatch, supported):
    asked = []

    def control(descriptor, command):
        asked.append(command)
        if not supported:
            raise OSError(45, "Operation not supported")

    mac = SimpleNamespace(F_FULLFSYNC=51, fcntl=control)
    monkeypatch.setattr("tracker.store.atomic.fcntl", mac)
    monkeypatch.setattr(os, "fsync", lambda descriptor: asked.append("fsync"))
    do(campaign, "add Ana d6")
    assert (asked[0], "fsync" in asked) == (51, not supported)


def test_a_macs_warning_about_the_offscreen_font_fails_no_test(qtlog):
    qWarning(
        "Populating font family aliases took 73 ms. Replace uses of missing font family "
        '"Sans Serif" with one that exists to avoid this cost. '
    )
    assert [record.ignored for record in qtlog.records] == [True]


def claims(widget, key):
    """As the macOS menu bar asks before it takes a key: with no text."""
    event = QKeyEvent(QEvent.Type.ShortcutOverride, key, Qt.KeyboardModifier.NoModifier)
    event.ignore()
    QApplication.sendEvent(widget, event)
    return event.isAccepted()


@pytest.mark.parametrize("key", [Qt.Key.Key_Space, Qt.Key.Key_S, Qt.Key.Key_Delete])
def test_a_live_menu_bar_gets_no_plain_key_from_a_dialog_or_the_player_screen(party, key):
    assert not claims(party.window.roster, key)
    assert claims(party.press("F5").parts.players.screen, key)
    party.back().press("Ctrl+,").dialog()
    assert all(claims(party.press("Tab").focus, key) for _ in range(20))


def test_a_choice_in_the_window_keeps_its_letters_from_a_live_menu_bar(party):
    assert claims(party.type("2").press("Tab").focus, Qt.Key.Key_M)


def test_a_file_double_clicked_in_the_finder_is_opened(party, tmp_path):
    Campaign.new(tmp_path / "Ash.winded").close()
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(str(tmp_path / "Ash.winded")))
    assert party.session.name == "Ash"
