"""The command language in the window, with completion, history and a look before Enter."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from tracker.language.completion import completions
from tracker.rules.text.words import shortened
from ui.changes import Changed
from ui.controllers.typed_lines import Explanation, TypedLines
from ui.kit.background import Background
from ui.kit.controls import LineEdit
from ui.kit.layouts import column
from ui.kit.markup import marked_up
from ui.kit.rich_text import RichText
from ui.session import Session

_MOST_OFFERED = 12
_COLOURS = {"meaning": "", "usage": "muted", "refusal": "bad"}


class _Line(LineEdit):
    tabbed = Signal()
    recalled = Signal(int)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Tab and self.text():
                self.tabbed.emit()
                return True
            if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                self.recalled.emit(-1 if event.key() == Qt.Key.Key_Up else 1)
                return True
        return super().event(event)


class CommandBar(QFrame):
    def __init__(self, session: Session, lines: TypedLines) -> None:
        super().__init__()
        self._session, self._lines = session, lines
        self._recalled = len(lines.history)
        self._cycle: list[str] = []
        self.line = _Line(
            "Command", "Ctrl+K for a command, like: rest party 1h   ·   F1 for the keys"
        )
        self.hint = RichText()
        self._preview = Background(self)
        self._preview.progressed.connect(self._show_working)
        self.setLayout(column(self.hint, self.line, spacing=2))
        self.line.textChanged.connect(self._explain)
        self.line.textEdited.connect(lambda: self._cycle.clear())
        self.line.tabbed.connect(self._complete)
        self.line.recalled.connect(self._recall)
        self.line.returnPressed.connect(self._enter)
        session.watch(Changed.HISTORY | Changed.SELECTION, self._explain)

    def begin(self, text: str = "") -> None:
        self.line.setFocus()
        if text:
            self.line.setText(text)

    def _explain(self) -> None:
        typed = self.line.text()
        if not typed.strip():
            self._preview.cancel()
            self.hint.say("")
            return
        self._preview.run(self._lines.explanation(typed), self._show, self.hint.say)

    def _show_working(self) -> None:
        if self._preview.working:
            self.hint.say(marked_up("Working it out…", "muted"))

    def _show(self, explanation: Explanation) -> None:
        offers, words, kind = explanation
        meaning = marked_up(shortened(words, 400), _COLOURS[kind])
        if offers:
            more = " …" if len(offers) > _MOST_OFFERED else ""
            offered = marked_up(f"Tab: {' · '.join(offers[:_MOST_OFFERED])}{more}", "accent")
            meaning = f"{offered}<br>{meaning}" if meaning else offered
        self.hint.say(meaning)

    def _complete(self) -> None:
        """Each further Tab gives the next offer."""
        typed = self.line.text()
        if typed not in self._cycle:
            start, offers = completions(self._session.world, typed, self._session.selection)
            finished = len(offers) == 1 and not offers[0].endswith("=")
            self._cycle = [typed[:start] + each + (" " if finished else "") for each in offers]
        if self._cycle:
            place = self._cycle.index(typed) + 1 if typed in self._cycle else 0
            self.line.setText(self._cycle[place % len(self._cycle)])
        if len(self._cycle) == 1:
            self._cycle = []

    def _recall(self, step: int) -> None:
        self._recalled = min(len(self._lines.history), max(0, self._recalled + step))
        self.line.setText([*self._lines.history, ""][self._recalled])

    def _enter(self) -> None:
        if not (typed := self.line.text().strip()):
            self._session.settled.emit()
            return
        self.line.clear()
        self._lines.run(typed, partial(self._give_back, typed))
        self._recalled = len(self._lines.history)

    def _give_back(self, typed: str, reason: str) -> None:
        self.line.setText(typed)
        self._preview.cancel()
        self.hint.say(marked_up(reason, "bad"))
