"""A gauge as boxes that a pencil can go on ticking: from the left, for damage as for fatigue."""

from itertools import count
from math import ceil

from PySide6.QtCore import QLineF, QRectF

from tracker.rules.spec.status import Gauge
from ui.printing.ink import SMALL, Ink, line_height

_IN_A_ROW = 20
_TINY = 21
_GAP = 6


def paint_boxes(ink: Ink, room: QRectF, gauge: Gauge, most_rows: int) -> float:
    """Gives the height used."""
    span = gauge.top - gauge.bottom
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    each = next(step for step in steps if span <= step * _IN_A_ROW * most_rows)
    key = f"a box is {each}" if each > 1 else "X is permanent" if gauge.lasting else ""
    ink.write(room, f"{gauge.label}: {gauge.text}", SMALL, bold=True)
    ink.write(room, key, SMALL - 2, right=True)

    boxes, side = ceil(span / each), room.width() / _IN_A_ROW - _GAP
    pitch = room.width() / (boxes if gauge.steps else _IN_A_ROW)
    ticked = gauge.top - gauge.value if gauge.drains else gauge.value
    # A mark stands after the box that reaches it.
    marks = {
        ceil((gauge.top - at if gauge.drains else at) / each): word for at, word in gauge.marks
    }
    top = room.top() + line_height(SMALL) + 5
    for first in range(0, boxes, _IN_A_ROW):
        below = 0.0
        for number in range(first, min(boxes, first + _IN_A_ROW)):
            box = QRectF(room.left() + (number - first) * pitch, top, side, side)
            reaches = (number + 1) * each
            _paint_box(ink, box, ticked=reaches <= ticked, crossed=reaches <= gauge.lasting)
            if gauge.steps:
                words = QRectF(box.left(), box.bottom() + 2, pitch - 8, 2 * line_height(_TINY))
                below = max(below, ink.paragraph(words, gauge.steps[number], _TINY))
            for after in {number + 1, *((0,) if number == 0 else ())} & marks.keys():
                x = box.right() + _GAP / 2 if after else box.left() - _GAP / 2
                below = _paint_mark(
                    ink, room, QLineF(x, top - 3, x, box.bottom() + 18), marks[after]
                )
        top += side + _GAP + below
    return top + _GAP - room.top()


def _paint_box(ink: Ink, box: QRectF, *, ticked: bool, crossed: bool) -> None:
    ink.stroke(2)
    ink.painter.drawRect(box)
    ink.stroke(5)
    inside = box.adjusted(5, 5, -5, -5)
    if ticked:
        ink.painter.drawLine(QLineF(inside.bottomLeft(), inside.topRight()))
    if crossed:
        ink.painter.drawLine(QLineF(inside.topLeft(), inside.bottomRight()))


def _paint_mark(ink: Ink, room: QRectF, line: QLineF, word: str) -> float:
    ink.stroke(5)
    ink.painter.drawLine(line)
    width = ink.width(word, _TINY) + 2
    left = line.x1() + 8 if line.x1() + 8 + width < room.right() else line.x1() - width - 6
    ink.write(QRectF(left, line.y2() - 17, width, 0), word, _TINY)
    return line_height(_TINY) - 4
