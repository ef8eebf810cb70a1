"""Drawing a gauge, and setting it by click or key."""

from itertools import pairwise
from math import ceil

from PySide6.QtCore import QLineF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QSlider

from tracker.rules.spec.status import Gauge
from tracker.rules.text.words import capitalized
from ui.kit.markup import tooltip
from ui.kit.painting import LEFT, write
from ui.kit.theme import theme

_NARROWEST_BOX = 0.5
"""As a multiple of the gauge's height."""


def _place(rect: QRectF, gauge: Gauge, value: float) -> float:
    return rect.left() + rect.width() * value / gauge.top


def _is_boxed(rect: QRectF, gauge: Gauge) -> bool:
    """Or else it is one bar."""
    return rect.width() / gauge.top >= rect.height() * _NARROWEST_BOX


def value_at(rect: QRectF, gauge: Gauge, x: float) -> int | None:
    """What a click there sets. A click on the last filled box empties it."""
    if not rect.left() <= x <= rect.right():
        return None
    value = max(1, ceil((x - rect.left()) / rect.width() * gauge.top))
    return value - 1 if value == gauge.value else value


def figure_colour(gauge: Gauge) -> str:
    return gauge.tone if gauge.value else "muted"


def paint_gauge(painter: QPainter, rect: QRectF, gauge: Gauge) -> None:
    painter.save()
    _draw(painter, rect, gauge)
    painter.restore()


def _draw(painter: QPainter, rect: QRectF, gauge: Gauge) -> None:
    fill, empty = theme["amber" if gauge.tone == "warn" else gauge.tone], QColor(theme["muted"])
    empty.setAlphaF(0.22)
    gap, value = rect.height() / 6, min(gauge.value, gauge.top)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)

    def bar(start: float, end: float, brush: QBrush | QColor) -> None:
        left, right = _place(rect, gauge, start), _place(rect, gauge, end)
        painter.setBrush(brush)
        shape = QRectF(left + gap / 2, rect.top(), max(1.0, right - left - gap), rect.height())
        painter.drawRoundedRect(shape, gap, gap)

    boxed = _is_boxed(rect, gauge)
    edges = (
        range(gauge.top + 1)
        if boxed
        else sorted({0, gauge.permanent, value, gauge.limit, gauge.top})
    )
    for start, end in pairwise(edges):
        if end > gauge.permanent:
            bar(start, end, empty if end > value else fill)
        else:
            bar(start, end, theme["deep"])
            bar(start, end, QBrush(theme["panel"], Qt.BrushStyle.BDiagPattern))
    if gauge.limit < gauge.top:
        painter.setPen(QPen(theme["text" if value else "muted"], max(1.0, gap / 2)))
        x = _place(rect, gauge, gauge.limit)
        painter.drawLine(QLineF(x, rect.top() - gap, x, rect.bottom() + gap))


def gauge_words(gauge: Gauge) -> str:
    return f"{gauge.label}: {gauge.text}"


class GaugeWidget(QSlider):
    """A slider, so that a screen reader finds its name, range and value."""

    chosen = Signal(object, int)
    """The gauge, and the value that the GM wants."""

    def __init__(self) -> None:
        super().__init__()
        self.gauge: Gauge | None = None
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_gauge(self, gauge: Gauge) -> None:
        was, self.gauge = self.gauge, gauge
        if was and (was.label, was.text, was.top, was.tone) == (
            gauge.label,
            gauge.text,
            gauge.top,
            gauge.tone,
        ):
            return
        self.setRange(0, max(gauge.top, gauge.value))
        self.setValue(gauge.value)
        self.setAccessibleName(gauge.label)
        self.setAccessibleDescription(gauge.text)
        hatched = "Hatched boxes are permanent." if gauge.permanent else ""
        line = "".join(f"At the line: {word}." for _, word in gauge.marks[:1])
        self.setToolTip(
            tooltip(", ".join(gauge.steps), hatched, line, "Click, or use the arrows, to set it.")
        )
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(90), theme.px(48))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def bar(self) -> QRectF:
        return QRectF(0, theme.px(17), self.width() - 1, theme.px(14))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.gauge is None:
            return
        with QPainter(self) as painter:
            font = self.font()
            font.setPixelSize(theme.px(11))
            font.setUnderline(self.hasFocus())
            painter.setFont(font)
            painter.setPen(theme["accent" if self.hasFocus() else "muted"])
            painter.drawText(QRectF(1, 0, self.width(), theme.px(15)), LEFT, self.gauge.label)
            paint_gauge(painter, self.bar(), self.gauge)
            below = QRectF(1, theme.px(34), self.width() - 1, theme.px(14))
            font.setUnderline(False)
            write(painter, below, capitalized(self.gauge.text), figure_colour(self.gauge), font)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.gauge and event.button() == Qt.MouseButton.LeftButton:
            self._choose(value_at(self.bar(), self.gauge, event.position().x()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """It is set by a click, never by dragging."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key())):
            self._choose(self.value() + step)
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the inspector, and must not wound anyone on the way."""
        event.ignore()

    def _choose(self, value: int | None) -> None:
        if self.gauge and value is not None and self.minimum() <= value <= self.maximum():
            self.chosen.emit(self.gauge, value)
