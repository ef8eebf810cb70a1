"""Paints gauges: small in a row, and large and clickable in the character panel."""

from itertools import accumulate, pairwise

from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSlider

from tracker.rules.spec import Gauge
from ui.kit.controls import LEFT_AND_RIGHT
from ui.kit.markup import tooltip
from ui.kit.painting import RIGHT, paint_hatching, paint_progress, paint_text, text_width, write
from ui.kit.themes import STRONG, theme

_FILLS = {"good": "green", "warn": "amber", "bad": "bad", "muted": "amber"}
_MOST_BOXES = 14
_GAP = 3


def label_colour(gauge: Gauge) -> str:
    return "text" if gauge.is_pool and gauge.tone != "bad" else gauge.tone


def paint_gauge(painter: QPainter, room: QRectF, gauge: Gauge) -> None:
    """Paint a pool as a bar, or a level as boxes."""
    if gauge.is_pool or gauge.top > _MOST_BOXES:
        _paint_bar(painter, room, gauge, None)
        return
    count = max(1, gauge.top)
    gap = min(room.height() / 4, room.width() / count / 5)
    side = min(room.height(), (room.width() + gap) / count - gap)
    for place in range(count):
        box = QRectF(round(room.left() + place * (side + gap)), room.top(), side, room.height())
        _paint_box(painter, box, gauge, place + 1, None)


def _paint_bar(painter: QPainter, bar: QRectF, gauge: Gauge, expected: int | None) -> None:
    def share(value: int) -> float:
        return max(0.0, min(1.0, value / max(1, gauge.top)))

    low, high = sorted(map(share, (gauge.value, gauge.value if expected is None else expected)))
    paint_progress(painter, bar, low, _FILLS[gauge.tone])
    if high > low:
        gains = gauge.is_pool and expected is not None and expected > gauge.value
        part = bar.adjusted(bar.width() * low, 1, -bar.width() * (1 - high), -1)
        paint_hatching(painter, part, "green" if gains else "bad")


def _paint_box(
    painter: QPainter, box: QRectF, gauge: Gauge, level: int, expected: int | None
) -> None:
    is_reached = level <= gauge.value
    paint_progress(painter, box, is_reached, _FILLS[gauge.tone])
    if is_reached and level <= gauge.permanent:
        paint_hatching(painter, box.adjusted(1, 1, -1, -1), "panel")
    elif expected is not None and is_reached != (level <= expected):
        paint_hatching(painter, box.adjusted(1, 1, -1, -1), "panel" if is_reached else "bad")


class GaugeWidget(QSlider):
    """A gauge with its heading. It is a slider, so that a screen reader finds its value."""

    chosen = Signal(object, int)
    """Brings the gauge, and the value that the GM wants it to have."""

    def __init__(self) -> None:
        super().__init__()
        self.gauge: Gauge | None = None
        self.expected: int | None = None
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_gauge(self, gauge: Gauge | None) -> None:
        was, self.gauge = self.gauge, gauge
        self.setVisible(gauge is not None)
        if gauge and not (was and replace(was, set_to=gauge.set_to) == gauge):
            self.setRange(min(0, gauge.value), max(gauge.top + len(gauge.beyond), gauge.value))
            self.setValue(gauge.value)
            self.setAccessibleName(gauge.label)
            self.setAccessibleDescription(f"{gauge.text}. {gauge.meaning}")
            hatched = (
                "Hatched levels are permanent: only a full sleep clears them."
                if gauge.permanent
                else ""
            )
            self.setToolTip(tooltip(gauge.meaning, hatched, "Click to set it, with no roll."))
            self.updateGeometry()
            self.update()

    def expect(self, value: int | None) -> None:
        if value != self.expected:
            self.expected = value
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(90), round(self.bar().bottom()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def boxes(self) -> list[tuple[QRectF, str]]:
        """Return the place and the name of each level. A pool has none."""
        gauge, bar, font = self.gauge, self.bar(), theme.font(12)
        if gauge is None or gauge.is_pool or gauge.top > _MOST_BOXES:
            return []
        names = [*(gauge.steps or map(str, range(1, gauge.top + 1))), *gauge.beyond]
        widths = [text_width(each, font) for each in names]
        spare = (bar.width() + _GAP - sum(widths)) / len(names)
        edges = pairwise(map(round, accumulate((each + spare for each in widths), initial=0.0)))
        return [
            (QRectF(left, bar.top(), right - left - _GAP, bar.height()), name)
            for (left, right), name in zip(edges, names, strict=True)
        ]

    def bar(self) -> QRectF:
        is_a_bar = self.gauge and self.gauge.is_pool
        return QRectF(0, theme.px(24), self.width(), theme.px(14 if is_a_bar else 24))

    def paintEvent(self, event: QPaintEvent) -> None:
        if (gauge := self.gauge) is None:
            return
        with QPainter(self) as painter:
            self._paint_heading(painter, gauge)
            if not (boxes := self.boxes()):
                _paint_bar(painter, self.bar(), gauge, self.expected)
            for level, (box, name) in enumerate(boxes, 1):
                _paint_box(painter, box, gauge, level, self.expected)
                self._paint_name(painter, box, name, gauge, level)

    def _paint_heading(self, painter: QPainter, gauge: Gauge) -> None:
        room, label = QRectF(0, 0, self.width(), theme.px(20)), QFont(theme.font())
        label.setUnderline(self.hasFocus())
        write(painter, room, gauge.label, "accent" if self.hasFocus() else "muted", label)
        colour = "text" if gauge.tone == "muted" else label_colour(gauge)
        write(painter, room, gauge.reading, colour, theme.font(14, STRONG))
        if gauge.is_pool:
            write(painter, room, f"of {gauge.top}", "muted", theme.font())
            if self.expected not in (None, gauge.value):
                would_be = f"· would be {gauge.amount(self.expected or 0)}"
                write(painter, room, would_be, "muted", theme.font())
        # The tooltip has all that the value means, so the heading has only what fits.
        parts, font = gauge.meaning.split(" · "), theme.font(12)
        while parts and text_width(" · ".join(parts), font) > room.width():
            parts.pop()
        paint_text(painter, room, " · ".join(parts), "muted", font, RIGHT)

    def _paint_name(
        self, painter: QPainter, box: QRectF, name: str, gauge: Gauge, level: int
    ) -> None:
        font, is_reached = theme.font(12), level <= gauge.value
        ink = "panel" if gauge.tone == "bad" else "on_amber"
        changes = self.expected is not None and is_reached != (level <= self.expected)
        if changes or level <= gauge.permanent:  # Keep the hatching from behind the letters.
            inset = (box.width() - text_width(name, font)) / 2 - 6
            ground = _FILLS[gauge.tone] if is_reached else "panel"
            painter.fillRect(box.adjusted(inset, 4, -inset, -4), theme[ground])
        paint_text(painter, box, name, ink if is_reached else "muted", font)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Set the gauge to where the click is. A click on the present level takes it away."""
        gauge, at, bar = self.gauge, event.position(), self.bar()
        if gauge is None or event.button() != Qt.MouseButton.LeftButton or not bar.contains(at):
            return
        if boxes := self.boxes():
            level = 1 + sum(box.right() + _GAP < at.x() for box, _ in boxes[:-1])
            self._choose(level - 1 if level == gauge.value else level)
        else:
            self._choose(round(at.x() / bar.width() * gauge.top))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore it, or its second half would take away the level that its first half set."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Ignore dragging, which would move an ordinary slider."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := LEFT_AND_RIGHT.get(event.key()):
            self._choose(self.value() + step)
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Let the wheel scroll the panel, instead of wounding anyone."""
        event.ignore()

    def _choose(self, value: int) -> None:
        if self.gauge and value != self.gauge.value and self.minimum() <= value <= self.maximum():
            self.chosen.emit(self.gauge, value)
