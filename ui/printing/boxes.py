"""Boxes that a pencil can go on ticking: from the left, for harm or for what is spent."""

from collections.abc import Iterable
from itertools import count
from math import ceil

from PySide6.QtCore import QLineF, QPointF, QRectF

from tracker.rules.spec.status import Gauge, Tally
from tracker.rules.text.words import shortened
from ui.printing.ink import SMALL, TINY, Ink, line_height

SIDE, PITCH = 26, 31
_LABEL_WIDTH = 132
_BETWEEN_TALLIES = 26
_MOST_TALLIED = 20


def _each(boxes: int, most: int) -> int:
    """How many a box must stand for."""
    steps: Iterable[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if boxes <= step * most)


def paint_gauge_boxes(ink: Ink, room: QRectF, gauge: Gauge, *, in_full: bool) -> float:
    """Gives the height used. `in_full`, boxes that have names are given them."""
    ink.write(room.translated(0, -2), gauge.label, SMALL, bold=True)
    room = room.adjusted(_LABEL_WIDTH, 0, 0, 0)
    if gauge.steps and in_full:
        return _paint_steps(ink, room, gauge)
    words = (
        gauge.text
        if in_full or gauge.steps
        else f"{abs(gauge.left)} {'over' if gauge.left < 0 else 'left'}"
    )
    across = max(
        1,
        int(
            (room.width() - ink.width(words if gauge.top > 8 else "", TINY) * (not in_full) - 8)
            // PITCH
        ),
    )
    each = _each(gauge.top, across * (3 if in_full else 1))
    boxes, top = ceil(gauge.top / each), room.top()
    for first in range(0, boxes, across):
        numbers = range(first, min(boxes, first + across))
        corner = QPointF(room.left(), top)
        _paint_row(
            ink,
            corner,
            numbers,
            gauge.value // each,
            gauge.permanent // each,
            ceil(gauge.limit / each) * (gauge.limit < gauge.top),
        )
        top += PITCH + 3
    words += f"; a box is {each}" * (each > 1) + " (X)" * bool(gauge.permanent and in_full)
    after = QRectF(room.left() + len(numbers) * PITCH + 8, top - PITCH - 3, 0, 0)
    after.setRight(room.right())
    if in_full and ink.width(words, TINY) > after.width():
        after, top = QRectF(room.left(), top - 6, room.width(), 0), top + line_height(TINY)
    ink.write(after, words, TINY)
    return top - room.top()


def paint_tallies(ink: Ink, room: QRectF, tallies: Iterable[Tally], most_lines: int = 99) -> float:
    """Side by side, as many to a line as fit. Gives the height used."""
    left, top = room.right(), room.top() - PITCH - 3
    for tally in tallies:
        label = shortened(tally.label, 32)
        most = max(
            1,
            min(
                _MOST_TALLIED,
                int((room.width() - ink.width(f"{label} (50 each)", TINY) - 8) // PITCH),
            ),
        )
        each = _each(tally.boxes, most)
        label += f" ({each} each)" * (each > 1)
        boxes, lead = ceil(tally.boxes / each), ink.width(label, TINY) + 8
        if left + lead + boxes * PITCH > room.right():
            if (most_lines := most_lines - 1) < 0:
                break
            left, top = room.left(), top + PITCH + 3
        ink.write(QRectF(left, top, lead, 0), label, TINY)
        _paint_row(
            ink,
            QPointF(left + lead, top),
            range(boxes),
            tally.ticked // each,
            0,
            ceil(tally.mark / each),
        )
        left += lead + boxes * PITCH + _BETWEEN_TALLIES
    return top + PITCH + 3 - room.top()


def _paint_steps(ink: Ink, room: QRectF, gauge: Gauge) -> float:
    pitch, height = room.width() / gauge.top, float(PITCH)
    for number, name in enumerate(gauge.steps):
        corner = QPointF(room.left() + number * pitch, room.top())
        _paint_row(ink, corner, range(number, number + 1), gauge.value, 0, 0)
        words = QRectF(corner.x(), corner.y() + SIDE, pitch - 4, 2 * line_height(TINY - 3))
        height = max(height, SIDE + ink.paragraph(words, name, TINY - 3))
    return height + 6


def _paint_row(
    ink: Ink, corner: QPointF, numbers: range, ticked: int, crossed: int, mark: int
) -> None:
    """A heavy line stands after `mark` boxes."""
    for place, number in enumerate(numbers):
        box = QRectF(corner.x() + place * PITCH, corner.y(), SIDE, SIDE)
        ink.box(box, 1.8)
        inside = box.adjusted(4, 4, -4, -4)
        if number < ticked:
            ink.line(QLineF(inside.bottomLeft(), inside.topRight()), 4)
        if number < crossed:
            ink.line(QLineF(inside.topLeft(), inside.bottomRight()), 4)
        if number + 1 == mark:
            x = box.right() + (PITCH - SIDE) / 2
            ink.line(QLineF(x, box.top() - 3, x, box.bottom() + 3), 5)
