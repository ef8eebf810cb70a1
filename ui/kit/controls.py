"""Labels, entries and buttons that keep a user's text plain."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QToolButton,
    QWidget,
)

from ui.kit.markup import menu_text, tooltip
from ui.kit.theme import theme

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)

COMMAND_KEYS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)

AnyWidget = TypeVar("AnyWidget", bound=QWidget)


def named(widget: AnyWidget, name: str) -> AnyWidget:
    """With the name that a screen reader gives it."""
    widget.setAccessibleName(name)
    return widget


def claim_plain_key(event: QEvent) -> bool:
    """On macOS the menu bar stays live under other windows, and would take Space or S."""
    asked = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
    if claimed := asked and isinstance(event, QKeyEvent) and not event.modifiers() & COMMAND_KEYS:
        event.accept()
    return claimed


def set_look(widget: QWidget, look: str) -> None:
    """Choose among the style sheet's looks."""
    if widget.property("look") != look:
        widget.setProperty("look", look)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


class Label(QLabel):
    def __init__(
        self, text: str = "", look: str = "", *, wrap: bool = False, rich: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText if rich else Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("look", look)
        self.setWordWrap(wrap)
        if wrap:
            # One long word must not widen the whole window.
            self.setMinimumWidth(1)

    def say(self, text: str) -> None:
        """Takes no room while it has nothing to say."""
        self.setText(text)
        self.setVisible(bool(text))


class LineEdit(QLineEdit):
    def __init__(self, name: str, placeholder: str = "", letters: int = 0) -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(name)
        self._letters = letters
        self._offers: Sequence[str] = ()
        self._arrow: QAction | None = None

    def offer(self, offers: Sequence[str], *, joiner: str = "") -> None:
        """An arrow at its end lists these, for the mouse. With a joiner, several can be taken."""
        self._offers, self._joiner = offers, joiner
        if offers and self._arrow is None:
            self._arrow = self.addAction(
                theme.icon("chevron"), self.ActionPosition.TrailingPosition
            )
            self._arrow.setText(f"Choices for {self.accessibleName()}")
            self._arrow.triggered.connect(self.show_offers)
            for arrow in self.findChildren(QToolButton):
                arrow.setAccessibleName(self._arrow.text())
        if self._arrow:
            self._arrow.setVisible(bool(offers))
            self.updateGeometry()

    def show_offers(self) -> QMenu:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        for offer in self._offers:
            menu.addAction(menu_text(offer), partial(self._take, offer))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        return menu

    def _take(self, offer: str) -> None:
        self.setFocus()
        before = self.text().strip() if self._joiner else ""
        self.selectAll()
        self.insert(f"{before}{self._joiner}{offer}" if before else offer)

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        if self._letters:
            metrics = self.fontMetrics()
            widest = max(
                map(metrics.horizontalAdvance, ("0" * self._letters, self.placeholderText()))
            )
            hint.setWidth(widest + theme.px(44 if self._offers else 18))
        return hint


class Combo(QComboBox):
    def __init__(self, name: str, choices: Iterable[tuple[str, object]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        for label, value in choices:
            self.addItem(label, value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the page, and must not change a rule on its way."""
        event.ignore()

    def choose(self, value: object) -> None:
        self.setCurrentIndex(max(0, self.findData(value)))


def button(text: str, pressed: Callable[[], object], look: str = "", tip: str = "") -> QPushButton:
    made = named(QPushButton(menu_text(text), autoDefault=False), text)
    made.setProperty("look", look)
    made.setToolTip(tip and tooltip(tip))
    made.clicked.connect(lambda: pressed())
    return made


def check_box(text: str) -> QCheckBox:
    return named(QCheckBox(text), text)


class ActionButton(QToolButton):
    """Reached by Tab, but a click leaves the keyboard with the roster."""

    def __init__(self, action: QAction, *, text: bool = True, look: str = "flat") -> None:
        super().__init__()
        self.setAccessibleName(action.text().replace("&", ""))
        self.setDefaultAction(action)
        self.setProperty("look", look)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        styles = Qt.ToolButtonStyle
        self.setToolButtonStyle(
            styles.ToolButtonTextBesideIcon if text else styles.ToolButtonIconOnly
        )
        theme.changed.connect(self._follow_zoom)
        self._follow_zoom()

    def _follow_zoom(self) -> None:
        self.setIconSize(QSize(theme.px(18), theme.px(18)))
