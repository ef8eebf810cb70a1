"""Keys that mean the same wherever the focus is."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QWidget

from ui.kit.controls import ENTER
from ui.panels.bars.roll import RollBar
from ui.session import Session

_HISTORY = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
_COMMAND_KEYS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


class Keys(QObject):
    """Watches only the focused widget: a filter on the application would slow every event."""

    def __init__(
        self,
        window: QWidget,
        session: Session,
        roll_bar: RollBar,
        begin_damage: Callable[[str], None],
    ) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._roll_bar, self._begin_damage = roll_bar, begin_damage
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            return self._settle_claim(watched, event)
        return event.type() == QEvent.Type.KeyPress and self._route(watched, event)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if old is not None:
            old.removeEventFilter(self)
        if new is not None and new.window() is self._window:
            new.installEventFilter(self)

    def _settle_claim(self, watched: QObject, event: QKeyEvent) -> bool:
        """Whether a key is the widget's own, or the window's shortcut."""
        if isinstance(watched, QLineEdit):
            return not watched.text() and any(event.matches(keys) for keys in _HISTORY)
        typing = event.text().isalpha() and not event.modifiers() & _COMMAND_KEYS
        space = event.key() == Qt.Key.Key_Space
        if (isinstance(watched, QComboBox) and (typing or space)) or (
            isinstance(watched, QAbstractButton) and space
        ):
            event.accept()
            return True
        return False

    def _route(self, watched: QObject, event: QKeyEvent) -> bool:
        digit = event.text().isdecimal() and not event.modifiers() & _COMMAND_KEYS
        total = self._roll_bar.total
        if not self._session.world.pending:
            if digit and not isinstance(watched, QLineEdit):
                self._begin_damage(event.text())
                return True
            return False
        if watched is total:
            return False
        # Digits belong to a line that is being typed, such as `roll 12`.
        if isinstance(watched, QLineEdit) and watched.text() and watched.isModified():
            return False
        if digit:
            total.setFocus()
            total.insert(event.text())
            return True
        if event.key() in ENTER and not (isinstance(watched, QLineEdit) and watched.text()):
            if isinstance(watched, QAbstractButton):
                watched.click()
            else:
                self._roll_bar.answer()
            return True
        return False
