"""Messages and offers, with their choices as buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton

from ui.kit.controls import button, set_look
from ui.kit.layouts import row
from ui.kit.markup import marked_up
from ui.kit.theme import theme
from ui.panels.bars.base import Bar
from ui.session import Notice, Session


class NoticeBar(Bar):
    def __init__(self, session: Session) -> None:
        super().__init__("prompt")
        self._session = session
        self.choices: list[QPushButton] = []
        self._choice_row = row()
        self._close = button("", self.dismiss, tip="Dismiss (Esc)")
        self._close.setAccessibleName("Dismiss")
        self.line.addLayout(self._choice_row)
        self.line.addWidget(self._close)
        session.noticed.connect(self._show)

    def dismiss(self) -> None:
        self._session.noticed.emit(None)
        self._session.settled.emit()

    def _show(self, notice: Notice | None) -> None:
        for old in self.choices:
            old.hide()
            old.deleteLater()
        self.choices = []
        if notice is None:
            self.hide()
            return
        for text, chosen in notice.choices:
            look = "" if self.choices else "primary"
            self.choices.append(button(text, partial(self._choose, chosen), look))
            self.choices[-1].setAutoDefault(True)
            self._choice_row.addWidget(self.choices[-1])
        set_look(self, "alarm" if notice.grave else "prompt")
        self._close.setIcon(theme.icon("close"))
        words = marked_up(notice.text)
        icon, colour = ("alarm", "bad") if notice.grave else ("recap", "accent")
        self.say(f"<b>{words}</b>" if notice.grave else words, icon, colour)
        if self.choices and self.isVisibleTo(self.window()) and not self._session.half_typed():
            self.choices[0].setFocus()

    def _choose(self, chosen: Callable[[], object]) -> None:
        self.dismiss()
        chosen()
