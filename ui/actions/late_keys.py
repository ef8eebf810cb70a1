"""Catches the keys that were meant for something which has just gone."""

from collections.abc import Sequence
from enum import Enum, auto

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from tracker.results import is_harm
from tracker.rules.model import Entry, Purpose
from ui.actions.latin import latin_letter
from ui.changes import Changed
from ui.kit import COMMAND_KEYS, ENTER, Pauses
from ui.session import Session

ENTER_SECONDS, DIGIT_SECONDS = 1, 10
"""For how long after the GM's own answer each kind of key is taken to be meant for it."""
PHONE_SECONDS, TYPING_SECONDS = 2, 10
"""For how long after a phone's answer a key is late, and the Enter after typed digits is."""
_SELDOM_ASKED = (Purpose.DURATION, Purpose.DRAW)
_NOT_DEALT = (
    "Nothing is being asked, so that number did nothing. To deal damage, click a row first."
)


class _KeyKind(Enum):
    ENTER = auto()
    DIGIT = auto()
    SIGN = auto()
    DECLINE = auto()
    TURN = auto()
    MODIFIER = auto()
    OTHER = auto()


class KeysAfterAnswer(QObject):
    """Catches a total that is typed for a question which has closed, so that it wounds nobody.

    A click, a selection, an action or any other key shows that the GM has moved on.
    """

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session, self._paused = window, session, Pauses()
        session.acted.connect(self.stop)
        session.recorded.connect(self._follow_an_unasked_roll)
        session.asked.connect(self.stop)
        session.watch(Changed.SELECTION, self.stop)

    def start(self, was_typed: bool = True) -> None:
        """Begin to catch keys. Enter after Enter may still have one roll after another rolled."""
        if self._session.world.pending and not was_typed:
            return
        self._paused.clear()
        self._paused.start(ENTER_SECONDS, _KeyKind.ENTER)
        self._catch_digits()

    def _follow_an_unasked_roll(self, entries: Sequence[Entry]) -> None:
        """A GM who expected to be asked for a stim's rounds or a table's roll types it anyway."""
        first = next((each for each in entries if each.rolls or is_harm(each)), None)
        if first and any(each.roll.purpose in _SELDOM_ASKED for each in first.rolls[:1]):
            self._catch_digits()

    def _catch_digits(self) -> None:
        self._paused.start(DIGIT_SECONDS, _KeyKind.DIGIT)
        if handle := self._window.windowHandle():
            handle.installEventFilter(self)

    def stop(self) -> None:
        if self._paused and (handle := self._window.windowHandle()):
            handle.removeEventFilter(self)
        self._paused.clear()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            self.stop()
        return False

    def notice(self, event: QKeyEvent) -> None:
        """Stop at a key that cannot be part of a total, even if a shortcut takes it."""
        if _kind_of(event) not in (_KeyKind.MODIFIER, _KeyKind.ENTER, _KeyKind.DIGIT):
            self.stop()

    def catches(self, watched: QObject, event: QKeyEvent) -> bool:
        """Return whether the key is late, and so must do nothing."""
        self.notice(event)
        if (kind := _kind_of(event)) not in self._paused:
            return False
        if kind is _KeyKind.ENTER:
            return not event.modifiers() & COMMAND_KEYS
        if not event.text().isdecimal():
            return False
        if self._session.world.pending or isinstance(watched, QLineEdit):
            self.stop()
            return False
        self._paused.start(DIGIT_SECONDS, _KeyKind.ENTER, _KeyKind.DIGIT)
        self._session.inform(_NOT_DEALT)
        return True


class KeysAfterPhone(QObject):
    """Catches the keys for a roll or a turn that a phone has taken away.

    The GM did not see that coming, so other keys do not show that the GM has moved on.
    """

    caught = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._paused = Pauses()

    def guard_the_roll(self, *, was_typing: bool, was_optional: bool) -> None:
        self._paused.start(PHONE_SECONDS, _KeyKind.DIGIT, _KeyKind.SIGN)
        self._paused.start(TYPING_SECONDS if was_typing else PHONE_SECONDS, _KeyKind.ENTER)
        if was_optional:
            self._paused.start(PHONE_SECONDS, _KeyKind.DECLINE)

    def guard_the_turn(self) -> None:
        self._paused.start(PHONE_SECONDS, _KeyKind.TURN)

    def stop(self) -> None:
        self._paused.clear()

    def catches(self, event: QKeyEvent) -> bool:
        """Return whether the key is late. If it is, it is kept from the shortcuts too."""
        kind = _kind_of(event)
        is_in_a_total = kind in (_KeyKind.DIGIT, _KeyKind.SIGN)
        if kind not in self._paused:
            if is_in_a_total or event.key() == Qt.Key.Key_Escape:
                self.stop()  # The GM has begun afresh, so the next Enter is meant.
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        if is_in_a_total:
            self.guard_the_roll(was_typing=True, was_optional=False)
        elif kind is _KeyKind.ENTER:
            self._paused.end(_KeyKind.DIGIT, _KeyKind.SIGN, _KeyKind.ENTER)
            self._paused.start(PHONE_SECONDS, _KeyKind.ENTER)
        self.caught.emit()
        return True


def _kind_of(event: QKeyEvent) -> _KeyKind:
    if Qt.Key.Key_Shift <= event.key() <= Qt.Key.Key_ScrollLock:
        return _KeyKind.MODIFIER
    if event.key() in ENTER:
        return _KeyKind.ENTER
    if event.modifiers() & COMMAND_KEYS:
        return _KeyKind.OTHER
    if event.text().isdecimal() or Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9:
        return _KeyKind.DIGIT
    if event.text() in ("+", "-"):
        return _KeyKind.SIGN
    if event.key() == Qt.Key.Key_N or latin_letter(event) == "N":
        return _KeyKind.DECLINE
    return _KeyKind.TURN if event.key() == Qt.Key.Key_Space else _KeyKind.OTHER
