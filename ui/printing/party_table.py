"""A whole party on one page: a line of the table for each."""

from PySide6.QtCore import QRectF

from tracker.rules.systems import ROLES
from tracker.views.content import CharacterView
from ui.printing.boxes import PITCH, paint_gauge_boxes, paint_tallies
from ui.printing.ink import SMALL, TINY, Ink

ROWS_TO_A_PAGE = 20
LOWEST_ROW = 112
_SHARES = 0.19, 0.37, 0.44


def paint_table_row(ink: Ink, line: QRectF, shown: CharacterView) -> None:
    """The name and the numbers; the gauges and the state; and the other things to tick."""
    inner, cells = line.adjusted(0, 7, 0, -2), []
    for share in _SHARES:
        cells.append(QRectF(inner.left(), inner.top(), line.width() * share - 14, inner.height()))
        inner.setLeft(inner.left() + line.width() * share)
    name, gauges, tallies = cells
    status = shown.status
    size = SMALL + 2 if ink.width(shown.name, SMALL + 2, True) < name.width() else TINY
    name.setTop(
        name.top() + ink.paragraph(name.translated(0, -3), shown.name, size, bold=True, most=2)
    )
    numbers = ", ".join(map(" ".join, status.numbers))
    about = " · ".join(filter(None, (ROLES[shown.role], numbers)))
    ink.paragraph(name, about, TINY - 1)
    for gauge in status.gauges:
        gauges.setTop(gauges.top() + paint_gauge_boxes(ink, gauges, gauge, in_full=False))
    penalty = f"{shown.penalty}: " if shown.penalty else ""
    if shown.troubles:
        ink.paragraph(gauges.adjusted(0, -3, 0, 6), penalty + shown.state_words, TINY, bold=True)
    paint_tallies(
        ink, tallies, shown.tallies, most_lines=int((tallies.height() + 8) // (PITCH + 3))
    )
    ink.rule(line.left(), line.right(), line.bottom())
