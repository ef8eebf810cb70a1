"""Keys that mean the same wherever the focus is."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QWidget

from ui.actions.late_keys import KeysAfterAnswer
from ui.actions.latin import latin_letter
from ui.controllers.bundle import Controllers
from ui.kit import COMMAND_KEYS, ENTER, LEFT_AND_RIGHT, UP_AND_DOWN, ChoiceRow, claim_plain_key
from ui.panels.journal.cards import Cards
from ui.panels.roster.view import RosterView

_HISTORY = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
_EDITING_LETTERS = "ACVXYZ"


class Keys(QObject):
    """Routes keys. It watches only the focused widget, since watching all would be slow."""

    def __init__(
        self,
        window: QWidget,
        control: Controllers,
        cards: Cards,
        begin_damage: Callable[[str], None],
        actions: Mapping[str, QAction],
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._actions = window, control.session, actions
        self._aiming = control.aiming
        self._cards, self._begin_damage = cards, begin_damage
        self.after_answer = KeysAfterAnswer(window, control.session)
        self.is_late: Callable[[QObject, QKeyEvent], bool] = lambda watched, event: False
        """Returns whether a key was meant for something that a phone has just taken away."""
        cards.roll.answered.connect(self.after_answer.start)
        cards.question.answered.connect(self.after_answer.start)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if isinstance(watched, QWidget) and watched.window() is not self._window:
            # An open list learns of Enter by the very event that would be claimed.
            return watched.window().windowType() != Qt.WindowType.Popup and claim_plain_key(event)
        if event.type() != QEvent.Type.KeyRelease and self.is_late(watched, event):
            return True
        if event.type() == QEvent.Type.ShortcutOverride:
            self.after_answer.notice(event)
            return self._settle_claim(watched, event)
        if event.type() != QEvent.Type.KeyPress:
            return False
        if self.after_answer.catches(watched, event):
            return True
        return self._take_as_latin(watched, event) or self._route(watched, event)

    def _take_as_latin(self, watched: QObject, event: QKeyEvent) -> bool:
        command = event.modifiers() & COMMAND_KEYS
        typing = isinstance(watched, QLineEdit | QComboBox) and not command
        if typing or not (letter := latin_letter(event)):
            return False
        latin = QKeyEvent(QEvent.Type.KeyPress, ord(letter), event.modifiers())
        editing = isinstance(watched, QLineEdit) and letter in _EDITING_LETTERS
        if editing and not self._settle_claim(watched, latin):
            return QApplication.sendEvent(watched, latin)
        keys = QKeySequence(latin.keyCombination())
        for action in self._actions.values():
            if keys in action.shortcuts() and action.isEnabled():
                action.trigger()
                return True
        return False

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if old is not None:
            old.removeEventFilter(self)
        if new is not None:
            new.installEventFilter(self)

    def _settle_claim(self, watched: QObject, event: QKeyEvent) -> bool:
        """Settle whether a key goes to the widget or to a shortcut. Return whether it did."""
        if self._declines(watched, event):
            event.accept()
            return True
        if watched is self._cards.roll.total and event.key() == Qt.Key.Key_J:
            return True  # A note can be written while a roll is awaited.
        if isinstance(watched, QLineEdit):
            return not watched.text() and any(event.matches(keys) for keys in _HISTORY)
        # By the key, since the macOS menu bar asks with no text.
        typing = (
            Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z and not event.modifiers() & COMMAND_KEYS
        )
        space = event.key() == Qt.Key.Key_Space
        if (_is_a_choice(watched) and (typing or space)) or (
            isinstance(watched, QAbstractButton) and space
        ):
            event.accept()
            return True
        return False

    def _route(self, watched: QObject, event: QKeyEvent) -> bool:
        digit = event.text().isdecimal() and not event.modifiers() & COMMAND_KEYS
        total = self._cards.roll.total
        if self._aiming.is_on and isinstance(watched, RosterView) and self._aim(event):
            return True
        if not self._session.world.pending:
            if digit and not (isinstance(watched, QLineEdit) or _is_a_choice(watched)):
                self._begin_damage(event.text())
                return True
            is_on_the_roster = isinstance(watched, RosterView)
            return is_on_the_roster and event.key() in ENTER and self._cards.take_first_choice()
        if self._declines(watched, event):
            self._cards.roll.decline_at(watched)
            return True
        if watched in self._cards.roll.entries:
            return False
        # Digits belong to a line that is being typed, such as `roll 12`.
        if self._session.half_typed():
            return False
        if digit:
            self._cards.dismiss()
            total.setFocus()
            total.insert(event.text())
            return True
        if event.key() in ENTER:
            if isinstance(watched, QAbstractButton):
                watched.click()
            elif not self._cards.take_first_choice():
                self._cards.roll.answer()
            return True
        return False

    def _declines(self, watched: QObject, event: QKeyEvent) -> bool:
        """Return whether the key says no to the dodge or parry that is awaited."""
        pending, boxes = self._session.world.pending, self._cards.roll.entries
        if not (pending and pending.roll.optional) or event.modifiers() & COMMAND_KEYS:
            return False
        is_typing = isinstance(watched, QLineEdit) and watched not in boxes
        return not is_typing and (event.key() == Qt.Key.Key_N or latin_letter(event) == "N")

    def _aim(self, event: QKeyEvent) -> bool:
        """Use the key to set up the attack, and return whether it means anything there."""
        if event.modifiers() & COMMAND_KEYS:
            return False
        if event.text().isdecimal():
            self._aiming.pick_number(int(event.text()))
        elif rows := UP_AND_DOWN.get(event.key()):
            self._aiming.step(
                rows, adding=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            )
        elif step := LEFT_AND_RIGHT.get(event.key()):
            self._aiming.weapon_stepped.emit(step)
        elif event.key() in ENTER:
            self._aiming.confirmed.emit()
        else:
            return False
        return True


def _is_a_choice(widget: QObject) -> bool:
    return isinstance(widget, QComboBox) or isinstance(widget.parent(), ChoiceRow)
