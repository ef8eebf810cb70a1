"""Paints the rolls that the players owe, and the latest result. Each returns the height it took."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPen

from tracker.results import CardRow, ResultCard
from tracker.rules.text import shortened, without_control_characters
from tracker.views.content import CallToRoll
from ui.kit import RIGHT, STRONG, paint_rounded, theme
from ui.panels.player_screen.canvas import HUGE, LARGE, LINE, NORMAL, SMALL, Canvas, Lettering

_PADDING, _GAP, _RADIUS, _ROW = 20, 12, 16, 42
_LONGEST_HEADLINE = 140
_MOST_TARGETS_WITH_MISSES = 3
_MUTED = Lettering(SMALL, colour="muted")

Paragraph = tuple[str, Lettering]


def paint_calls(canvas: Canvas, room: QRectF, calls: Sequence[CallToRoll]) -> float:
    """Paint who rolls what, with each one's dice and what they need."""
    inside, first = room.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING), calls[0]
    what = first.what if len({each.what for each in calls}) == 1 else ""
    title, strong = Lettering(LARGE, STRONG), Lettering(NORMAL, STRONG)
    if len(calls) == 1:
        heading = f"{title.name_within(first.name, inside.width())}, roll {what}".strip()
        paragraphs = [(heading + (" if you wish" if first.is_optional else ""), title)]
        paragraphs += [(first.dice, Lettering(HUGE, STRONG, "accent"))] if first.dice else []
        paragraphs += [(first.needed, Lettering(HUGE, STRONG))] if first.needed else []
        rows: Sequence[CallToRoll] = ()
    else:
        paragraphs, rows = [(f"Roll {what}".strip(), title)], calls
    above = _height(paragraphs, inside.width())
    step = min(_ROW, (inside.height() - above) / max(1, len(rows)))
    box = QRectF(room.left(), room.top(), room.width(), above + step * len(rows) + 2 * _PADDING)
    canvas.painter.setPen(QPen(theme["accent"], 3))
    canvas.painter.setBrush(theme["panel"])
    canvas.painter.drawRoundedRect(box, _RADIUS, _RADIUS)
    top = _write(canvas, inside, paragraphs)
    needed = max((strong.width(each.needed) + _GAP for each in rows if each.needed), default=0)
    dice = max((strong.width(each.dice) + _GAP for each in rows), default=0)
    for call in rows:
        line, name = QRectF(inside.left(), top, inside.width(), step), Lettering(NORMAL)
        canvas.rule(line.left(), top, line.width())
        canvas.write(line, call.needed, strong, RIGHT)
        line.adjust(0, 0, -needed, 0)
        canvas.write(line, call.dice, strong._replace(colour="accent"), RIGHT)
        line.adjust(0, 0, -dice, 0)
        canvas.write(line, name.name_within(call.name, line.width()), name)
        top += step
    return box.height()


def paint_result(canvas: Canvas, room: QRectF, card: ResultCard) -> float:
    """Paint the headline, and then as many rows and notes as fit."""
    inside = room.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
    headline = shortened(without_control_characters(card.headline.text), _LONGEST_HEADLINE)
    head = [(headline, Lettering(LARGE - 2, STRONG, "bad" if card.is_alarm else "text"))]
    if caption := card.caption_with_roll:
        head.append((without_control_characters(caption), _MUTED))
    width, height = inside.width(), _height(head, inside.width())
    if height > inside.height():
        return 0
    rows: list[tuple[CardRow, list[Paragraph]]] = []
    is_a_volley = card.kind == "attack" and len(card.rows) > _MOST_TARGETS_WITH_MISSES
    told = [each for each in card.rows if not (is_a_volley and each.is_quiet)]
    for row in told:
        details = _details(card.columns, row, width)
        spare = inside.height() - (LINE if len(rows) + 1 < len(told) else 0)
        if height + _ROW + _height(details, width) > spare:
            break
        rows.append((row, details))
        height += _ROW + _height(details, width)
    left_out = len(told) - len(rows)
    notes = [(f"and {left_out} more", _MUTED)] if left_out else []
    for note in (each for each in card.notes if each.tone != "muted" and not left_out):
        lettering = Lettering(SMALL, colour=note.tone or "text")
        notes.append((without_control_characters(note.text), lettering))
    while notes and height + _height(notes, width) > inside.height():
        notes.pop()
    box = QRectF(room.left(), room.top(), room.width(), height + _height(notes, width))
    box.adjust(0, 0, 0, 2 * _PADDING - 6)
    paint_rounded(canvas.painter, box, _RADIUS, line="line", fill="panel")
    inside.setTop(_write(canvas, inside, head))
    for row, details in rows:
        _paint_row(canvas, QRectF(inside.left(), inside.top(), width, _ROW), row)
        inside.setTop(_write(canvas, inside.adjusted(0, _ROW - 4, 0, 0), details) + 4)
    _write(canvas, inside, notes)
    return box.height()


def _outcome(row: CardRow, width: float) -> Paragraph:
    """Return the start of a row's outcome, if it fits beside the name."""
    is_harm = bool(row.outcome) and row.outcome[0].is_harm
    lettering = Lettering(SMALL, STRONG, "bad") if is_harm else Lettering(SMALL)
    lettering = _MUTED if row.is_quiet else lettering
    text = row.outcome[0].text if row.outcome else ""
    return text if lettering.width(text) <= width * 0.6 else "", lettering


def _details(columns: Sequence[str], row: CardRow, width: float) -> list[Paragraph]:
    """Return what goes under a row's name: the rest of its outcome, and its numbers."""
    outcome = row.outcome[1:] if _outcome(row, width)[0] else row.outcome
    named = zip(
        columns, (", ".join(it.text for it in each if it.text) for each in row.cells), strict=False
    )
    numbers = " · ".join(
        text if text.isalpha() else f"{column}\N{NO-BREAK SPACE}{text}"  # "Miss" needs no heading.
        for column, text in named
        if text
    )
    rest = [(it.text, Lettering(SMALL, colour="bad" if it.is_harm else "text")) for it in outcome]
    drawn = [(each.text, Lettering(SMALL, colour="text")) for each in row.drawn if each.entries]
    return [*rest, *([(numbers, _MUTED)] if numbers else []), *drawn]


def _paint_row(canvas: Canvas, line: QRectF, row: CardRow) -> None:
    canvas.rule(line.left(), line.top(), line.width())
    name = Lettering(NORMAL)
    line.adjust(0, 0, -_GAP - canvas.write(line, *_outcome(row, line.width()), RIGHT), 0)
    canvas.write(line, name.name_within(row.name, line.width()), name)


def _height(paragraphs: Sequence[Paragraph], width: float) -> float:
    return sum(lettering.height(text, width) + 6 for text, lettering in paragraphs)


def _write(canvas: Canvas, room: QRectF, paragraphs: Sequence[Paragraph]) -> float:
    """Write paragraphs from the top of the room, and return where they end."""
    top = room.top()
    for text, lettering in paragraphs:
        height = lettering.height(text, room.width())
        canvas.wrap(QRectF(room.left(), top, room.width(), height), text, lettering)
        top += height + 6
    return top
