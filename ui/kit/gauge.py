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
    QPixmap,
    QPixmapCache,
    QWheelEvent,
)
from PySide6.QtWidgets import QSlider

from tracker.rules.spec.status import Gauge
from ui.kit.markup import tooltip
from ui.kit.painting import LEFT
from ui.kit.theme import theme

_BELOW_ZERO_SHARE = 0.2
_WIDEST_BOX = 1.6
"""As a multiple of the gauge's height."""
_NARROWEST_BOX = 0.7


def _zones(rect: QRectF, gauge: Gauge) -> tuple[QRectF, QRectF]:
    """Where the values below zero lie, and where those above."""
    below = rect.width() * _BELOW_ZERO_SHARE if gauge.bottom < 0 else 0
    above = rect.width() - below
    if not gauge.drains:
        above = min(above, gauge.top * rect.height() * _WIDEST_BOX)
    return (
        QRectF(rect.left(), rect.top(), below, rect.height()),
        QRectF(rect.left() + below, rect.top(), above, rect.height()),
    )


def _place(rect: QRectF, gauge: Gauge, value: float) -> float:
    below, above = _zones(rect, gauge)
    if value < 0 and gauge.bottom:
        return below.right() - below.width() * min(1, value / gauge.bottom)
    return above.left() + above.width() * value / gauge.top


def value_at(rect: QRectF, gauge: Gauge, x: float) -> int | None:
    """What a click there sets. A click on the last filled box empties it."""
    below, above = _zones(rect, gauge)
    if not rect.left() <= x <= above.right():
        return None
    if x < above.left():
        return round(gauge.bottom * (below.right() - x) / below.width())
    value = max(1, ceil((x - above.left()) / above.width() * gauge.top))
    return value - 1 if value == gauge.value else value


def paint_gauge(painter: QPainter, rect: QRectF, gauge: Gauge) -> None:
    """From a cache, since a roster holds hundreds of boxes and few different gauges."""
    ratio, margin = painter.device().devicePixelRatioF(), ceil(rect.height() / 3)
    size = QSize(round(rect.width()), round(rect.height()))
    look = (gauge.value, gauge.top, gauge.bottom, gauge.lasting, gauge.marks, gauge.tone)
    key = f"{look}{gauge.drains}{size.toTuple()}{ratio}{theme.name}"
    picture = QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = QPixmap((size + QSize(2 * margin, 2 * margin)) * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as canvas:
            _draw(canvas, QRectF(margin, margin, size.width(), size.height()), gauge)
        QPixmapCache.insert(key, picture)
    painter.drawPixmap(round(rect.left()) - margin, round(rect.top()) - margin, picture)


def _draw(painter: QPainter, rect: QRectF, gauge: Gauge) -> None:
    below, above = _zones(rect, gauge)
    fill = theme["amber" if gauge.tone == "warn" else gauge.tone]
    box, gap = above.width() / gauge.top, rect.height() / 6
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def bar(start: float, end: float, brush: QBrush | QColor, outline: str = "") -> None:
        left, right = _place(rect, gauge, start), _place(rect, gauge, end)
        painter.setPen(QPen(theme[outline], 1) if outline else Qt.PenStyle.NoPen)
        painter.setBrush(brush)
        shape = QRectF(left + gap / 2, rect.top(), max(1.0, right - left - gap), rect.height())
        if outline:
            shape.adjust(0.5, 0.5, -0.5, -0.5)
        painter.drawRoundedRect(shape, gap, gap)

    danger = min((at for at, _ in gauge.marks if at >= 0 and not gauge.drains), default=gauge.top)
    if box >= rect.height() * _NARROWEST_BOX:
        spans = [(step, step + 1) for step in range(gauge.top)]
    else:
        edges = sorted({0, gauge.lasting, max(0, gauge.value), danger, gauge.top})
        spans = list(pairwise(edges))
    for start, end in spans:
        if end > gauge.value:
            bar(start, end, QBrush(), "bad" if start >= danger else "muted")
        elif end > gauge.lasting:
            bar(start, end, fill)
        else:
            bar(start, end, theme["deep"])
            bar(start, end, QBrush(theme["panel"], Qt.BrushStyle.BDiagPattern))
    if below.width():
        bar(gauge.bottom, 0, theme["alarm"], "bad")
        if gauge.value < 0:
            bar(gauge.value, 0, fill)
    painter.setPen(QPen(theme["text"], max(1.5, gap * 0.7)))
    for at, _ in gauge.marks:
        x = _place(rect, gauge, at)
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
        self.setRange(min(gauge.bottom, gauge.value), gauge.top)
        self.setValue(gauge.value)
        self.setAccessibleName(gauge.label)
        self.setAccessibleDescription(gauge.text)
        hatched = "Hatched boxes are permanent." if gauge.lasting else ""
        self.setToolTip(
            tooltip(", ".join(gauge.steps), hatched, "Click, or use the arrows, to set it.")
        )
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(90), theme.px(46))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def bar(self) -> QRectF:
        return QRectF(1, theme.px(18), self.width() - 2, theme.px(14))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.gauge is None:
            return
        with QPainter(self) as painter:
            font = self.font()
            font.setPixelSize(theme.px(11))
            font.setUnderline(self.hasFocus())
            painter.setFont(font)
            painter.setPen(theme["accent" if self.hasFocus() else "muted"])
            words = painter.fontMetrics().elidedText(
                gauge_words(self.gauge), Qt.TextElideMode.ElideRight, self.width()
            )
            painter.drawText(QRectF(1, 0, self.width(), theme.px(15)), LEFT, words)
            paint_gauge(painter, self.bar(), self.gauge)
            painter.setPen(theme["muted"])
            for at, label in self.gauge.marks:
                width = painter.fontMetrics().horizontalAdvance(label)
                left = min(max(0.0, _place(self.bar(), self.gauge, at) - 2), self.width() - width)
                painter.drawText(QRectF(left, theme.px(33), width + 1, theme.px(13)), LEFT, label)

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
