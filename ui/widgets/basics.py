"""Small widgets and layouts that keep a user's text plain and the spacing even."""

import html
from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPainter, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ui.theme import GAP, theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
STRETCH = None

AnyWidget = TypeVar("AnyWidget", bound=QWidget)
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def marked_up(text: str, colour: str = "") -> str:
    """A user's text, safe to put in rich text."""
    text = html.escape(text).replace("\n", "<br>")
    return f'<span style="color:{theme[colour].name()}">{text}</span>' if colour and text else text


def tooltip(*paragraphs: str) -> str:
    return f"<qt>{'<br>'.join(marked_up(each) for each in paragraphs if each)}</qt>"


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def named(widget: AnyWidget, name: str) -> AnyWidget:
    """With the name that a screen reader gives it."""
    widget.setAccessibleName(name)
    return widget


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

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        if self._letters:
            metrics = self.fontMetrics()
            widest = max(
                map(metrics.horizontalAdvance, ("0" * self._letters, self.placeholderText()))
            )
            hint.setWidth(widest + theme.px(18))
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


def row(*parts: Part, margin: int = 0, spacing: int = GAP) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = GAP) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def _filled(layout: QBoxLayout, parts: Iterable[Part], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def frame(layout: QLayout, look: str = "clear") -> QFrame:
    made = QFrame()
    made.setProperty("look", look)
    made.setLayout(layout)
    return made


def captioned(caption: str, editor: QWidget) -> QFrame:
    return frame(column(Label(caption, "caption"), editor, spacing=1))


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(frame(layout))
    return area


def paint_empty_state(viewport: QWidget, words: str) -> None:
    with QPainter(viewport) as painter:
        painter.setPen(theme["muted"])
        painter.drawText(viewport.rect(), CENTRE, words)


def facts_table(facts: Iterable[tuple[str, str, str]]) -> str:
    """Rich text for rows of a label, its text and the label's colour."""
    head = f'<td width="{theme.px(74)}" style="white-space:pre; padding:1px {theme.px(8)}px 1px 0">'
    rows = (
        f"<tr>{head}{marked_up(label, colour)}</td>"
        f'<td style="padding:1px 0">{marked_up(text)}</td></tr>'
        for label, text, colour in facts
    )
    cells = "".join(rows)
    return cells and f'<table cellspacing="0">{cells}</table>'
