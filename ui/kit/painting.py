"""Small pieces of painting that several views share."""

from collections.abc import Iterator

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPen
from PySide6.QtWidgets import QTableView, QWidget

from tracker.rules.text.words import without_control_characters
from ui.kit.theme import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def paint_empty_state(viewport: QWidget, words: str) -> None:
    with QPainter(viewport) as painter:
        painter.setPen(theme["muted"])
        painter.drawText(viewport.rect(), CENTRE, words)


def paint_timer(painter: QPainter, dial: QRectF, progress: float) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(theme["muted"], max(1.0, dial.width() / 12)))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(dial)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme["muted"])
    painter.drawPie(dial, 90 * 16, -round(360 * 16 * progress))
    painter.restore()


def write(painter: QPainter, room: QRectF, text: str, colour: str, font: QFont) -> None:
    """Write at the left of the room, shortened to fit, and take that much off it."""
    if not text or room.width() < theme.px(12):
        return
    painter.setFont(font)
    painter.setPen(theme[colour])
    metrics = painter.fontMetrics()
    text = metrics.elidedText(
        without_control_characters(text), Qt.TextElideMode.ElideRight, int(room.width())
    )
    painter.drawText(room, LEFT, text)
    room.setLeft(room.left() + metrics.horizontalAdvance(text) + metrics.height() * 0.4)


def rows_within(table: QTableView, area: QRect) -> Iterator[tuple[int, QRect]]:
    """Each row that a part of the viewport shows, with its place."""
    first, width = table.rowAt(area.top()), table.viewport().width()
    top = table.rowViewportPosition(first)
    for row in range(first, table.model().rowCount()) if first >= 0 else ():
        if top > area.bottom():
            return
        height = table.rowHeight(row)
        yield row, QRect(0, top, width, height)
        top += height
