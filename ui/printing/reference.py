"""The reference page: each system's tables, under this campaign's options."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF

from tracker.rules.model.options import Options
from tracker.rules.spec.status import ReferenceTable
from tracker.rules.spec.system import RuleSystem
from ui.printing.ink import BODY, NAME, SMALL, Ink, Page, line_height

_GUTTER = 60
_NARROWEST = 860
_ROW = line_height(SMALL) + 5


def reference_pages(
    ink: Ink, page: QRectF, systems: Iterable[RuleSystem[Any]], options: Mapping[str, str]
) -> list[Page]:
    """A system starts a new page rather than be split, and is split only between tables."""
    across = 2 if page.width() > 2 * _NARROWEST else 1
    width = (page.width() + _GUTTER) / across - _GUTTER
    pages: list[Page] = []
    top = page.bottom()

    def take(height: float, needed: float = 0) -> QRectF:
        nonlocal top
        if top + max(height, needed) > page.bottom() and top > page.top():
            pages.append([])
            top = page.top()
        top += height
        return QRectF(page.left(), top - height, page.width(), height)

    for system in systems:
        charts = system.reference(Options(options))
        lines = [charts[at : at + across] for at in range(0, len(charts), across)]
        heights = [max(map(_height, line)) for line in lines]
        settings = "   ".join(f"{option.name}={options[option.name]}" for option in system.options)
        told = len(ink.wrapped(settings, page.width(), SMALL)) * line_height(SMALL) + 18
        title = take(line_height(NAME), line_height(NAME) + told + sum(heights))
        pages[-1].append(partial(ink.write, title, system.label, NAME, bold=True))
        room = take(told)
        pages[-1].append(partial(ink.paragraph, room, settings, SMALL))
        for line, height in zip(lines, heights, strict=True):
            room = take(height)
            for place, chart in enumerate(line):
                part = QRectF(room.left() + place * (width + _GUTTER), room.top(), width, 0)
                pages[-1].append(partial(_paint_chart, ink, part, chart))
        top += 16
    return pages


def _height(chart: ReferenceTable) -> float:
    return line_height(BODY) + len(chart.rows) * _ROW + 36


def _paint_chart(ink: Ink, room: QRectF, chart: ReferenceTable) -> None:
    ink.write(room, chart.title, BODY, bold=True)
    widths = [
        max(ink.width(cell, SMALL, bold=number == 0) for number, cell in enumerate(column))
        for column in zip(*chart.rows, strict=True)
    ]
    spare = (room.width() - sum(widths)) / len(widths)
    top = room.top() + line_height(BODY) + 6
    for number, cells in enumerate(chart.rows):
        left = room.left()
        for cell, width in zip(cells, widths, strict=True):
            ink.write(QRectF(left, top, width + spare, 0), cell, SMALL, bold=number == 0)
            left += width + spare
        top += _ROW
        ink.rule(room.left(), room.right(), top - 2, 2 if number == 0 else 0.5)
