"""The search field, which finds actions and characters and also reads typed commands."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QIcon, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolButton, QWidget

from tracker.language import completions
from tracker.rules.systems import TABLE_OPTIONS, systems_in_use
from tracker.rules.text import shortened
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.controllers.typed_lines import Explanation
from ui.kit import (
    GAP,
    RIGHT,
    UP_AND_DOWN,
    Background,
    LineEdit,
    PlainTable,
    RichText,
    column,
    frame,
    marked_up,
    pressed_key,
    theme,
)

_MOST_COMPLETIONS, _MOST_MATCHES = 12, 8
_COLOURS = {"preview": "", "usage": "muted", "refusal": "bad"}


class Match(NamedTuple):
    label: str
    note: str
    choose: Callable[[], object]


class CommandField(LineEdit):
    rule_wanted = Signal(str)
    """Brings the name of a house rule to show."""

    def __init__(self, control: Controllers, actions: Mapping[str, QAction], page: QWidget) -> None:
        super().__init__("Search or type a command", "Find or command", 1)
        self._key = actions["command"].shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        self._magnifier = self.addAction(QIcon(), self.ActionPosition.LeadingPosition)
        self._magnifier.setText("Find")
        for each in self.findChildren(QToolButton):
            each.setAccessibleName("Find")
        theme.changed.connect(self._follow_the_theme)
        self._follow_the_theme()
        self._control, self._session, self._actions = control, control.session, actions
        self._lines = control.typed_lines
        self._recalled = len(self._lines.history)
        self._completions: list[str] = []
        self.matches: list[Match] = []
        self.hint = RichText()
        self.list = PlainTable("Actions and characters that match", ("Name", "Key"), headed=False)
        self.list.setProperty("look", "bare")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.clicked.connect(lambda index: self._choose(self.matches[index.row()]))
        self.results = frame(column(self.hint, self.list, margin=GAP + 2), "popup")
        self.results.setParent(page)
        self.results.hide()
        self._preview = Background(self)
        self._preview.progressed.connect(self._show_working)
        self.textChanged.connect(self._search)
        self.textEdited.connect(lambda: self._completions.clear())
        self.returnPressed.connect(self._enter)
        self._session.watch(Changed.HISTORY | Changed.SELECTION, self._search)

    def event(self, event: QEvent) -> bool:
        if (key := pressed_key(event)) == Qt.Key.Key_Tab and self.text():
            self._complete()
            return True
        if step := UP_AND_DOWN.get(key):
            self._step(step)
            return True
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._place_results()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not (self.text() or self.hasFocus()):
            with QPainter(self) as painter:
                painter.setFont(theme.font(12))
                painter.setPen(theme["muted"])
                painter.drawText(self.rect().adjusted(0, 0, -theme.px(10), 0), RIGHT, self._key)

    def begin(self) -> None:
        """Take the focus, so that what is typed replaces a line that was refused."""
        self.setFocus()
        self.selectAll()

    def _follow_the_theme(self) -> None:
        self._magnifier.setIcon(theme.icon("search", "muted"))
        self.setFixedWidth(theme.px(220))

    def _search(self) -> None:
        typed = self.text()
        if not (typed.strip() or self.results.isVisible()):
            return
        self.matches = self._matches_for(typed.casefold().split())
        self.list.fill((each.label, each.note) for each in self.matches)
        self.list.clearSelection()
        if typed.strip():
            self._preview.run(self._lines.explanation(typed), self._show, self._refuse)
        else:
            self._preview.cancel()
            self._say("")

    def _matches_for(self, words: list[str]) -> list[Match]:
        """Return the characters, actions and house rules in which each word begins some word."""
        select, native = self._control.selection.choose, QKeySequence.SequenceFormat.NativeText

        def fits(label: str) -> bool:
            spaced = f" {label.casefold()}"
            return bool(words) and all(f" {word}" in spaced for word in words)

        characters = (each for each in self._session.world.characters if fits(each.name))
        found = [
            Match(shortened(it.name, 50), "Select", partial(select, [it.id])) for it in characters
        ]
        for action in self._actions.values():
            label = action.text().replace("&", "")
            if fits(f"{label} {action.data()}") and action.isEnabled() and action.isVisible():
                found.append(Match(label, action.shortcut().toString(native), action.trigger))
        found.sort(key=lambda it: (not it.label.casefold().startswith(words[0]), len(it.label)))
        games = systems_in_use(self._session.world)
        for rule in (*TABLE_OPTIONS, *(it for game in games for it in game.options)):
            if fits(rule.label):
                show = partial(self.rule_wanted.emit, rule.name)
                found.append(Match(rule.label, "House rule", show))
        return found[:_MOST_MATCHES]

    def _show_working(self) -> None:
        if self._preview.working:
            self._say(marked_up("Working it out…", "muted"))

    def _show(self, explanation: Explanation) -> None:
        offers, words, kind = explanation
        if self.matches and kind != "preview":
            self.list.choose(0)
            self._say("")
            return
        text = marked_up(shortened(words, 400), _COLOURS[kind])
        if offers:
            more = " …" if len(offers) > _MOST_COMPLETIONS else ""
            offered = marked_up(f"Tab: {' · '.join(offers[:_MOST_COMPLETIONS])}{more}", "accent")
            text = f"{text}<br>{offered}" if text else offered
        self._say(text)

    def _refuse(self, reason: str) -> None:
        self._say(marked_up(reason, "bad"))

    def _say(self, html: str) -> None:
        self.hint.say(html)
        self._place_results()

    def _place_results(self) -> None:
        page, results = self.results.parentWidget(), self.results
        self.hint.setVisible(bool(self.hint.text()))
        self.list.setVisible(bool(self.matches))
        results.setVisible(self.hasFocus() and bool(self.matches or self.hint.text()))
        if page and results.isVisible():
            width = min(theme.px(560), page.width() - 2 * GAP)
            self.hint.resize(width - 3 * GAP, self.hint.height())
            self.list.setFixedHeight(
                len(self.matches) * self.list.verticalHeader().defaultSectionSize()
            )
            self.list.setColumnWidth(0, width * 3 // 4)
            corner = self.mapTo(page, self.rect().bottomRight())
            results.setGeometry(
                max(GAP, corner.x() - width), corner.y() + 3, width, results.sizeHint().height()
            )
            results.raise_()

    def _complete(self) -> None:
        """Complete the last word. Each further Tab gives the next completion."""
        typed, cycle = self.text(), self._completions
        if typed not in cycle:
            start, offers = completions(self._session.world, typed, self._session.selection)
            finished = len(offers) == 1 and not offers[0].endswith("=")
            cycle[:] = [typed[:start] + each + (" " if finished else "") for each in offers]
        if cycle:
            self.setText(cycle[(cycle.index(typed) + 1 if typed in cycle else 0) % len(cycle)])
        if len(cycle) == 1:
            cycle.clear()

    def _step(self, step: int) -> None:
        """Move through the matches, or else through the commands that were typed earlier."""
        history = self._lines.history
        if self.matches and self.isModified():
            self.list.step(step)
        else:
            self._recalled = min(len(history), max(0, self._recalled + step))
            self.setText([*history, ""][self._recalled])

    def _enter(self) -> None:
        if self.matches and self.list.chosen >= 0:
            self._choose(self.matches[self.list.chosen])
        elif typed := self.text().strip():
            self.clear()
            self._lines.run(typed, partial(self._give_back, typed))
            self._recalled = len(self._lines.history)
        else:
            self._session.settled.emit()

    def _choose(self, match: Match) -> None:
        self.clear()
        self._session.settled.emit()
        match.choose()

    def _give_back(self, typed: str, reason: str) -> None:
        self.setText(typed)
        self._preview.cancel()
        self._refuse(reason)
