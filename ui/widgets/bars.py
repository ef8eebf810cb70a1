"""The bars under the roster: an awaited roll, a halted clock, and messages. None is a dialog."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QSizePolicy

from tracker.rules import Refused
from tracker.rules.model.commands import Answer, Move
from tracker.rules.model.gametime import countdown
from tracker.rules.model.world import Pending
from tracker.rules.queries.preview import awaited_odds, roll_words
from tracker.rules.spec.kinds import read_total
from tracker.rules.text.words import capital, listed
from ui.controllers.session import Notice, Session
from ui.theme import GAP, theme
from ui.widgets.basics import ActionButton, LineEdit, button, marked_up, row, set_look
from ui.widgets.passage import Passage


class _Bar(QFrame):
    def __init__(self, look: str) -> None:
        super().__init__()
        self.setProperty("look", look)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.words = Passage()
        self._picture = QLabel()
        self.line = row(self._picture, (self.words, 1), margin=GAP)
        self.setLayout(self.line)
        self.hide()

    def say(self, words: str, icon: str, colour: str) -> None:
        self._picture.setPixmap(theme.icon(icon, colour).pixmap(QSize(theme.px(22), theme.px(22))))
        self.words.say(words)
        self.show()


class RollBar(_Bar):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__("prompt")
        self._session = session
        self._pending: Pending | None = None
        self.total = LineEdit("Total rolled", "total", 4)
        self.total.returnPressed.connect(self.answer)
        self.total.textEdited.connect(self._refresh)
        self.roll = button("Roll", self.answer, "primary", "Enter alone has it rolled.")
        self._stop = ActionButton(actions["stop"], look="")
        self._undo = ActionButton(actions["undo"], look="")
        roll_all = ActionButton(actions["roll_all"], look="")
        for part in (self.total, self.roll, roll_all, self._stop, self._undo):
            self.line.addWidget(part)
        session.refreshed.connect(self._refresh)
        theme.changed.connect(self._refresh)

    def answer(self) -> None:
        if self._pending is None:
            return
        try:
            typed = self.total.text().strip()
            total = read_total(typed, self._pending.roll.dice) if typed else None
        except Refused as refusal:
            self._complain(str(refusal))
        else:
            self._session.send(Answer(total), complain=self._complain)

    def _complain(self, message: str) -> None:
        self._show(marked_up(message, "bad"))
        self.total.selectAll()

    def _refresh(self) -> None:
        world = self._session.world
        if world.pending is not self._pending:
            self._pending = world.pending
            self.total.clear()
        if world.pending is None:
            self.hide()
            return
        self.roll.setText("Enter" if self.total.text() else "Roll")
        moving = isinstance(world.agenda[0], Move)
        self._stop.setVisible(moving)
        self._undo.setVisible(not moving)
        self._show(marked_up(world.pending.so_far, "muted"))

    def _show(self, remark: str) -> None:
        world = self._session.world
        assert world.pending is not None
        roll, name = world.pending.roll, world.character(world.pending.roll.who).name
        asked = marked_up(f"{name} · {roll.why} · roll {roll.dice}")
        odds = marked_up(capital(awaited_odds(world)), "accent")
        working = marked_up(roll_words(roll)) if roll.basis or roll.needed else ""
        lines = (f"<b>{asked}</b>", " &nbsp; ".join(filter(None, (working, odds))), remark)
        self.say("<br>".join(filter(None, lines)), "dice", "accent")
        self.total.setAccessibleDescription(f"{name}: {roll.why}, {roll_words(roll)}")


class HaltBar(_Bar):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__("alarm")
        self._session = session
        for name in ("continue", "stop"):
            self.line.addWidget(ActionButton(actions[name], look=""))
        session.refreshed.connect(self._refresh)
        theme.changed.connect(self._refresh)

    def _refresh(self) -> None:
        world = self._session.world
        if not world.halted:
            self.hide()
            return
        move = world.agenda[0]
        left = ""
        if isinstance(move, Move) and move.manner != "recovery":
            left = f", with {countdown(move.end - world.elapsed)} to go"
        why = listed([alarm.rstrip(".") for alarm in world.alarms], most=4)
        rest = f"The clock has halted{left}. Press C to continue; anything else drops the rest."
        self.say(f"<b>{marked_up(why + '.', 'bad')}</b><br>{rest}", "alarm", "bad")


class NoticeBar(_Bar):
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
        if self.choices and self.isVisible():
            self.choices[0].setFocus()

    def _choose(self, chosen: Callable[[], object]) -> None:
        self.dismiss()
        chosen()
