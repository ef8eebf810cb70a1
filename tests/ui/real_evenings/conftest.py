"""Plays a part of an evening by mouse, and checks the window's rules after every step.

Each part sets up its own scene. The keyboard only fills in boxes. With `WINDED_PICTURES` set to a
folder, each step is saved there.
"""

import os
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QLineEdit,
    QScrollArea,
    QToolButton,
)

from tests.support import do
from tests.ui.always import broken_rules, shown
from tracker.campaign import Campaign


class Evening:
    def __init__(self, gm, path, part):
        self.gm, self._path, self._part = gm, path, part
        self.faults, self._steps = {}, 0

    def open(self, *scene):
        """Start with the campaign that these lines make."""
        with Campaign(self._path, create=True) as campaign, campaign.all_or_nothing(11):
            do(campaign, *scene)
        self.gm.start(self._path).press("Esc")
        return self.check("open")

    def restart(self):
        self.gm.start(self._path)
        return self.check("restart")

    def check(self, step):
        self._steps += 1
        for fault in broken_rules(self.gm):
            self.faults.setdefault(fault, f"{self._steps}: {step}")
        if folder := os.environ.get("WINDED_PICTURES"):
            self.front.grab().save(str(Path(folder) / f"{self._part}-{self._steps:03}.png"))
        return self

    @property
    def front(self):
        return next(iter(shown(self.gm.window, QDialog)), self.gm.window)

    @property
    def form(self):
        return self.gm.parts.panel.tabs.form

    def buttons(self):
        return {
            (each.text() or each.accessibleName()).replace("&", ""): each
            for each in shown(self.front, QAbstractButton)
            if each.isEnabled()
        }

    def click(self, *things):
        """Click each in turn. A thing is a control, or words on a button or in the open menu."""
        for thing in things:
            if menu := QApplication.activePopupWidget():
                texts = [each.text().replace("&", "") for each in menu.actions()]
                self.gm.pick(menu, _best_match(thing, texts))
            elif isinstance(thing, str):
                buttons = self.buttons()
                self._reach(buttons[_best_match(thing, buttons)])
            else:
                self._reach(thing)
            if not QApplication.activePopupWidget():
                self.gm.turn_to(self.front)
            self.check(thing if isinstance(thing, str) else "a control")
        return self

    def _reach(self, control, place=None):
        """Scroll to a control and click it. Unlike a mouse, Qt's test would click a hidden one."""
        place = place or control.rect().center()
        for area in shown(control.window(), QScrollArea):
            if area.widget() and area.widget().isAncestorOf(control):
                inside = control.mapTo(area.widget(), place)
                area.ensureVisible(inside.x(), inside.y(), 0, 24)
        assert control.isEnabled()
        assert control.visibleRegion().contains(place), "The mouse cannot reach it."
        self.gm.click(control, place)

    def click_ability(self, names, name):
        self._reach(names, names.place_of(name).center().toPoint())
        return self.check(name)

    def fill(self, box, text):
        self._reach(box)
        box.selectAll()
        self.gm.type(text)
        return self.check(text)

    def pick(self, combo, words):
        """Open a drop-down list, and click one of its entries."""
        if isinstance(combo, QLineEdit):
            return self.click(shown(combo, QToolButton)[0], words)
        self._reach(combo)
        texts = [combo.itemText(row) for row in range(combo.count())]
        row, view = texts.index(_best_match(words, texts)), combo.view()
        place = view.visualRect(view.model().index(row, 0)).center()
        place.setX(20)  # Qt ignores a quick click on the spot at which the list was opened.
        QTest.mouseMove(view.viewport(), place)
        self.gm.click(view.viewport(), place)
        assert (combo.currentIndex(), view.isVisible()) == (row, False)
        self.gm.turn_to(self.front)
        return self.check(words)

    def from_the_menus(self, name):
        bar, action = self.gm.window.menuBar(), self.gm.parts.menus.actions[name]
        title = next(each for each in bar.actions() if action in each.menu().actions())
        self.gm.click(bar, bar.actionGeometry(title).center())
        return self.click(action.text().replace("&", ""))

    def _row(self, name):
        return next(row for row, text in enumerate(self.gm.rows) if name in text)

    def select(self, name):
        self.gm.click_token(self._row(name))
        return self.check(name)

    def select_too(self, *names):
        for name in names:
            place = self.gm.place_in_row(self._row(name), "token")
            roster = self.gm.window.roster
            self.gm.click(roster.viewport(), place, Qt.KeyboardModifier.ControlModifier)
            self.check(name)
        return self

    def target(self, *names):
        for name in names:
            self.gm.click_row(self._row(name))
            self.check(name)
        return self

    def tab(self, name, verb=""):
        self.gm.open_form(name, verb)
        return self.check(verb or name)

    def choose(self, **choices):
        """Click a choice in each of these rows of the open form."""
        for name, choice in choices.items():
            self.click(self.form.by_name[name].widget.buttons[choice])
        return self

    def go(self):
        return self.click(self.gm.parts.panel.tabs.go)

    def begin(self, encounter):
        gm, row = self.gm, self._row(encounter)
        roster, index = gm.window.roster, gm.row_indexes[row]
        roster.scrollTo(index)
        button = roster.delegate.places(index, roster.visualRect(index)).begin
        self._reach(roster.viewport(), button.center().toPoint())
        assert gm.world.fight
        return self.check("Begin")

    def rolled(self, *totals):
        """Give the totals that the players call out, one question after another."""
        card = self.gm.parts.cards.roll
        for total in totals:
            self.fill(card.total, str(total)).click(card.use)
        return self

    def answer(self, text):
        """Fill in the question's card, and click its first button."""
        card = self.gm.parts.cards.question
        return self.fill(card.entry, text).click(next(iter(card.choices.buttons.values())))

    def roll_the_rest(self):
        card = self.gm.parts.cards.roll
        while self.gm.world.pending:
            self.click(card.roll_all if card.roll_all.isVisible() else card.roll)
        return self

    def go_on(self):
        """Answer every roll and halt, until the clock has arrived."""
        while self.roll_the_rest().gm.world.halted:
            self.click("Continue")
        return self

    def press_the_blue_button(self):
        (blue,) = (it for it in self.buttons().values() if it.property("look") == "primary")
        return self.click(blue)

    def saved_pages(self, path):
        """Save the Print dialog's PDF, for which `path` is the answer, and read each page."""
        self.gm.qtbot.waitUntil(lambda: "Save as PDF…" in self.buttons())
        self.click("Save as PDF")
        return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]

    def a_round(self):
        """Have each fighter attack an enemy, and pass the turn."""
        gm, now = self.gm, self.gm.world.elapsed
        while gm.world.elapsed == now:
            fighter = gm.world.character(gm.world.fight.turn)
            enemies = [
                each.squad or each.name
                for each in map(gm.world.character, gm.world.fight.ids)
                if (each.role == "foe") != (fighter.role == "foe") and each.state == "awake"
            ]
            if enemies and fighter.weapons:
                self.tab("Attack")
                if not gm.parts.panel.tabs.go.isEnabled() or not fighter.last_attack:
                    self.target(enemies[fighter.id % len(enemies)].split()[-1])
                if gm.parts.panel.tabs.go.isEnabled():
                    self.go().roll_the_rest()
            self.click(gm.parts.toolbar.buttons["turn"]).go_on()
        return self


def _best_match(words, texts):
    found = (
        [each for each in texts if each == words]
        or [each for each in texts if each.startswith(words)]
        or [each for each in texts if words in each]
    )
    assert found, f"{words!r} is not among {list(texts)}"
    return found[0]


@pytest.fixture
def gm(stranger, monkeypatch):
    """A GM who notes any text that is cut short with an ellipsis."""
    stranger.elided, elide = [], QFontMetrics.elidedText

    def noting(metrics, text, *arguments):
        if (result := elide(metrics, text, *arguments)) != text:
            stranger.elided.append(text)
        return result

    monkeypatch.setattr(QFontMetrics, "elidedText", noting)
    return stranger


@pytest.fixture
def evening(gm, path, request):
    evening = Evening(gm, path, request.node.name.removeprefix("test_"))
    yield evening
    assert not evening.faults, "\n".join(f"Step {at}. {it}" for it, at in evening.faults.items())
