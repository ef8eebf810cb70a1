import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QBoxLayout, QDialog, QGridLayout, QLayout, QWidget

from tracker.language import parse_line
from tracker.rules.queries import report
from tracker.rules.wording import entry_text
from ui.window import Window

PAUSES_AFTER_A_PHONE = (
    *("ui.actions.late_keys.PHONE_SECONDS", "ui.actions.late_keys.TYPING_SECONDS"),
    "ui.panels.phone_cards.late_clicks.PAUSE_SECONDS",
    "ui.panels.phone_cards.requests.KEY_SECONDS",
)


class Gm:
    """Uses the window as a person does, and counts the gestures."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = None
        self.gestures = 0

    def start(self, path=None, demo=None):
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

    def click_row(self, row, modifier=Qt.KeyboardModifier.NoModifier):
        """Click the name in a row. An open group's members count as rows."""
        return self.click(self.window.roster.viewport(), self.place_in_row(row, "name"), modifier)

    def click_token(self, row):
        return self.click(self.window.roster.viewport(), self.place_in_row(row, "token"))

    def place_in_row(self, row, part):
        """Return a point near the left of one of a row's `Places`, and scroll to it."""
        roster = self.window.roster
        index = self.row_indexes[row]
        roster.scrollTo(index)
        place = getattr(roster.delegate.places(index, roster.visualRect(index)), part)
        return QPoint(round(place.left()) + 3, round(place.center().y()))

    @property
    def row_indexes(self):
        model = self.window.roster.model()
        return list(model.indexes_of(model.ids))

    def choose(self, action):
        self.parts.menus.actions[action].trigger()
        return self

    def take(self, choice):
        """Click a button of the notice or of the result's card, by its label or its place."""
        if not self.session.campaign:
            buttons = self.parts.welcome.choices.buttons
        elif menu := QApplication.activePopupWidget():
            return self.pick(menu, choice).back()
        else:
            cards = self.parts.cards
            links = (cards.result.offers, cards.result.fold, cards.result.tools)
            shown = (each.buttons for each in (cards.choices, *links) if each.isVisible())
            buttons = {label: button for each in shown for label, button in each.items()}
        return self.click(
            buttons[choice] if isinstance(choice, str) else [*buttons.values()][choice]
        )

    def open_form(self, tab, verb=""):
        tabs = self.parts.panel.tabs
        place = next(n for n in range(tabs.bar.count()) if tabs.bar.tabText(n) == tab)
        self.click(tabs.bar, tabs.bar.tabRect(place).center())
        if not verb or (tabs.form and tabs.form.title.verb == verb):
            return self
        if verb in ("dice", "tire") and not tabs.form:
            return self.go()
        if tabs.others.isVisible():
            link = tabs.others.links[verb]
            self.click(link)
            if link is tabs.others.first:
                return self
            menu = QApplication.activePopupWidget()
            entry = next(each for each in menu.actions() if each.data() == verb)
            return self.pick(menu, entry.text()).back()
        if not tabs.chooser:
            self.click(tabs.more)
        return self.click(tabs.chooser.buttons[verb])

    def go(self):
        return self.click(self.parts.panel.tabs.go)

    def click_line(self, view, row):
        place = view.visualRect(view.model().index(row % view.model().rowCount(), 0))
        return self.click(view.viewport(), place.center())

    def pick(self, menu, text):
        """Click an entry of a menu that has popped up."""
        action = next(each for each in menu.actions() if each.text().replace("&", "") == text)
        return self.click(menu, menu.actionGeometry(action).center())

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
        if not self.session.campaign:
            return self.parts.welcome.message.text()
        return self.parts.cards.notice.text if self.parts.cards.notice else ""

    @property
    def cards(self):
        """What the cards under the journal say."""
        cards = self.parts.cards
        shown = (cards.result, cards.message.words, cards.halt.words, cards.question, cards.roll)
        return "\n".join(each.text() for each in shown if each.isVisibleTo(cards))

    @property
    def preview(self):
        return " ".join(self.parts.panel.tabs.preview.text().split())

    @property
    def coming_up(self):
        table = self.parts.coming_up.table
        return [(table.item(n, 0).text(), table.item(n, 1).text()) for n in range(table.rowCount())]

    def cell(self, row, column):
        """Return one `RosterColumn` of a row, in words."""
        model = self.window.roster.model()
        return model.describe(model.rows[row], column)[0]

    @property
    def last_entry(self):
        return entry_text(self.session.journal[len(self.session.journal) - 1])

    @property
    def rows(self):
        return [index.data() for index in self.row_indexes]

    @property
    def selected(self):
        is_selected = self.window.roster.selectionModel().isSelected
        return [index.data() for index in self.row_indexes if is_selected(index)]

    def __getitem__(self, name):
        return next(who for who in report(self.world)["characters"] if who["name"] == name)


@pytest.fixture(autouse=True)
def nothing_waits(monkeypatch, request):
    """However slow the machine, previews come at once and no progress or file dialog appears."""
    monkeypatch.setattr("tracker.throttling._PATIENCE_SECONDS", 3600)
    monkeypatch.setattr("ui.kit.background.PATIENCE_SECONDS", 60)
    if "seconds" not in request.fixturenames:
        monkeypatch.setattr("ui.kit.pauses.monotonic", lambda: 1)
        for name in PAUSES_AFTER_A_PHONE:
            monkeypatch.setattr(name, 0)
    monkeypatch.setattr("ui.kit.background.PAUSE_MILLISECONDS", 0)
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.exec", lambda dialog: False)


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """The window finds no address of this computer's, so that no test listens on a real network."""
    monkeypatch.setattr("ui.controllers.hosting._list_adapters", list)


@pytest.fixture
def seconds(monkeypatch):
    """The time by which a gesture is late. It moves only when a test adds to it."""
    now = [100]
    monkeypatch.setattr("ui.kit.pauses.monotonic", lambda: now[0])
    return now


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


@pytest.fixture(autouse=True)
def _no_widget_is_laid_out_twice(monkeypatch):
    """Fail if a widget is added to a layout while it is still in one.

    Qt would delete the widget's old layout item without telling PySide, which can crash later.
    """

    def checked(add):
        def add_once(layout, *arguments):
            widget = next(each for each in arguments if isinstance(each, QWidget))
            layouts = widget.parent().findChildren(QLayout) if widget.parent() else []
            assert all(each.indexOf(widget) < 0 for each in layouts), "Call removeWidget first."
            add(layout, *arguments)

        return add_once

    for kind in (QLayout, QBoxLayout, QGridLayout):
        monkeypatch.setattr(kind, "addWidget", checked(kind.addWidget))
    monkeypatch.setattr(QBoxLayout, "insertWidget", checked(QBoxLayout.insertWidget))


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
