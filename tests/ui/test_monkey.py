"""`make test-monkey` plays many more games, and longer ones."""

import os

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.ui.monkey import Monkey

GAMES, GESTURES = (int(each) for each in os.environ.get("WINDED_MONKEY", "3x150").split("x"))


@pytest.mark.parametrize("seed", range(GAMES))
def test_the_file_the_models_and_the_selection_agree_after_any_gesture(party, monkeypatch, seed):
    for dialog in ("QtWidgets.QFileDialog", "QtPrintSupport.QPrintDialog"):
        monkeypatch.setattr(f"PySide6.{dialog}.exec", lambda dialog: False)
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", lambda url: True)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    # Real time would make each game a different one.
    party.parts.control.clock.timer.setInterval(10**9)
    with party.session.campaign.all_or_nothing(seed):
        pass
    party.given("stores water=9", f"option dice={('auto', 'players', 'table')[seed % 3]}")
    party.given(
        'set Boric weapons="rifle (5D), mine (5D/3D)"',
        'set Kael,Porter weapons="Gun (9m; S/2/4; 1d10+4; Toxic), Axe (1d10)" fate=2',
        'add Car d6 role=foe kind=vehicle weapons="cannon (4D)"',
    )
    Monkey(party, seed).play(GESTURES)
