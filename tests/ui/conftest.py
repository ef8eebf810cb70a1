import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tracker.language.parsing import parse_line
from tracker.rules.queries.report import report
from tracker.rules.wording.entries import entry_text
from ui.window import Window


class Gm:
    """Uses the window as a person does, and counts the gestures."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = None
        self.gestures = 0

    def start(self, path=None, demo=False):
        self.close()
        self.window = Window()
        self.session = self.window.session
        self.window.start(path, demo=demo)
        self.parts = self.window.workspace
        self.window.showNormal()
        self.window.resize(1366, 748)
        self.turn_to(self.window)
        return self

    def close(self):
        if self.window:
            self.window.close()
            self.window.deleteLater()
            QTest.qWait(0)
            self.window = None

    def turn_to(self, widget):
        widget.activateWindow()
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is widget)
        QApplication.processEvents()
        return widget

    def given(self, *lines):
        """Sets the scene. These are not gestures."""
        selection = self.session.selection
        for line in lines:
            assert self.session.send(parse_line(self.session.world, line)), self.notice
        self.session.select(selection or [who.id for who in self.session.world.characters[:1]])
        QApplication.processEvents()
        self.gestures = 0
        return self

    def press(self, *keys):
        for key in keys:
            if len(key) == 1:
                QTest.keyClicks(self.focus, key)
            else:
                pressed = QKeySequence(key)[0]
                QTest.keyClick(self.focus, pressed.key(), pressed.keyboardModifiers())
            QApplication.processEvents()
            self.gestures += 1
        return self

    def type(self, text):
        return self.press(*text)

    def click(self, widget, place=None, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.mouseClick(
            widget, Qt.MouseButton.LeftButton, modifier, place or widget.rect().center()
        )
        QApplication.processEvents()
        self.gestures += 1
        return self

    def click_row(self, row, column=0, modifier=Qt.KeyboardModifier.NoModifier):
        roster = self.window.roster
        return self.click(
            roster.viewport(),
            roster.visualRect(roster.model().index(row, column)).center(),
            modifier,
        )

    def choose(self, action):
        self.parts.menus.actions[action].trigger()
        return self

    def dialog(self):
        (shown,) = (each for each in self.window.findChildren(QDialog) if each.isVisible())
        return self.turn_to(shown)

    def back(self):
        self.turn_to(self.window)
        return self

    @property
    def focus(self):
        return QApplication.focusWidget()

    @property
    def world(self):
        return self.session.world

    @property
    def notice(self):
        bar = self.parts.notice if self.session.campaign else self.parts.welcome.notice
        return bar.words.text() if bar.isVisible() else ""

    @property
    def last_entry(self):
        return entry_text(self.session.journal[len(self.session.journal) - 1])

    @property
    def rows(self):
        model = self.window.roster.model()
        return [model.index(row, 0).data() for row in range(model.rowCount())]

    @property
    def selected(self):
        return [index.data() for index in self.window.roster.selectionModel().selectedRows()]

    def __getitem__(self, name):
        return next(who for who in report(self.world)["characters"] if who["name"] == name)


@pytest.fixture(autouse=True)
def nothing_waits(monkeypatch):
    """However slow the machine, previews come at once and no progress or file dialog appears."""
    monkeypatch.setattr("tracker.progress._PATIENCE_SECONDS", 3600)
    monkeypatch.setattr("ui.kit.background.PATIENCE_SECONDS", 60)
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.exec", lambda dialog: False)


@pytest.fixture(autouse=True)
def same_dice_every_time(monkeypatch):
    for module in ("tracker.campaign", "ui.controllers.files"):
        monkeypatch.setattr(f"{module}.fresh_seed", lambda: 5)


@pytest.fixture
def stranger(qtbot):
    """A GM who has not opened the window yet."""
    gm = Gm(qtbot)
    yield gm
    gm.close()


@pytest.fixture
def gm(stranger, path):
    return stranger.start(path)


@pytest.fixture
def party(gm):
    return gm.given(
        "add Robot aif kind=robot scale=medium stamina=8",
        "add Boric d6 stamina=3D strength=3D fatigue=heavy",
        "add Kael rt toughness=35 wounds=20 temporary=2",
        "add Porter rt role=npc temporary=1 notes=Secret",
    )


@pytest.fixture
def save_as(monkeypatch):
    """Answers the next save dialogs with a path."""

    def answer(path):
        monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.exec", lambda dialog: True)
        monkeypatch.setattr(
            "PySide6.QtWidgets.QFileDialog.selectedFiles", lambda dialog: [str(path)]
        )
        return path

    return answer
