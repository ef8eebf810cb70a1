"""The reference page: each system's tables, under this campaign's options."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PySide6.QtCore import QRectF

from tracker.rules.model.options import Options
from tracker.rules.spec.status import ReferenceTable
from tracker.rules.spec.system import RuleSystem
from ui.printing.ink import BODY, NAME, SMALL, Ink, line_height

_GUTTER = 60
_ROW = line_height(SMALL) + 5


def paint_reference(
    ink: Ink,
    new_page: Callable[[], QRectF],
    systems: Iterable[RuleSystem[Any]],
    options: Mapping[str, str],
) -> None:
    room = new_page()
    width = (room.width() - _GUTTER) / 2
    for system in systems:
        charts = system.reference(Options(options))
        pairs = [charts[at : at + 2] for at in range(0, len(charts), 2)]
        if room.height() < sum(max(map(_height, pair)) for pair in pairs) + 4 * line_height(NAME):
            room = new_page()
        room.setTop(room.top() + ink.paragraph(room, system.label, NAME, bold=True))
        settings = "   ".join(f"{option.name}={options[option.name]}" for option in system.options)
        room.setTop(room.top() + ink.paragraph(room, settings, SMALL) + 18)
        for pair in pairs:
            for place, chart in enumerate(pair):
                _paint_chart(
                    ink,
                    QRectF(room.left() + place * (width + _GUTTER), room.top(), width, 0),
                    chart,
                )
            room.setTop(room.top() + max(map(_height, pair)))
        room.setTop(room.top() + 16)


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
