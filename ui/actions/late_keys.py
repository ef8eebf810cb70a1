"""Catches the keys that were meant for a roll or a turn which a phone has just taken away."""

from time import monotonic

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from ui.actions.latin import latin_letter
from ui.kit import COMMAND_KEYS, ENTER

LATE_SECONDS, ENTER_SECONDS = 2, 10
"""For how long a key is taken to be late, and for how long the Enter after typed digits is."""


class LateKeys(QObject):
    caught = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._until: dict[str, float] = {}
        """When each kind of key stops being late."""

    def guard_the_roll(self, *, was_typing: bool, was_optional: bool) -> None:
        now = monotonic()
        self._until["total"] = now + LATE_SECONDS
        enter_until = now + (ENTER_SECONDS if was_typing else LATE_SECONDS)
        self._until["enter"] = max(enter_until, self._until.get("enter", 0))
        if was_optional:
            self._until["decline"] = now + LATE_SECONDS

    def guard_the_turn(self) -> None:
        self._until["turn"] = monotonic() + LATE_SECONDS

    def stop(self) -> None:
        self._until.clear()

    def catches(self, event: QKeyEvent) -> bool:
        """Return whether the key is late. If it is, it is kept from the shortcuts too."""
        if not self._until:
            return False
        kind, now = _kind_of(event, is_in_a_total="total" in self._until), monotonic()
        if now >= self._until.get(kind, 0):
            if kind == "total" or event.key() == Qt.Key.Key_Escape:
                self.stop()  # The GM has begun afresh, so the next Enter is meant.
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        if kind == "total":
            self.guard_the_roll(was_typing=True, was_optional=False)
        elif kind == "enter":
            self._until.pop("total", None)
            self._until["enter"] = now + LATE_SECONDS
        self.caught.emit()
        return True


def _kind_of(event: QKeyEvent, *, is_in_a_total: bool) -> str:
    if event.key() in ENTER:
        return "enter"
    if event.modifiers() & COMMAND_KEYS:
        return ""
    is_a_digit = event.text().isdecimal() or Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9
    if is_a_digit or (is_in_a_total and event.text() in ("+", "-")):
        return "total"
    if event.key() == Qt.Key.Key_N or latin_letter(event) == "N":
        return "decline"
    return "turn" if event.key() == Qt.Key.Key_Space else ""
