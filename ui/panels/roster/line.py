"""Fits and paints the line that says what a character is doing or suffering."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter

from tracker.rules.text import without_control_characters
from ui.kit import LEFT, REGULAR, STRONG, paint_rounded, paint_text, text_width, theme
from ui.panels.roster.wording import StateWords

_ICON, _SPACE, _CHIP_PADDING = 14, 4, 6


class Piece(NamedTuple):
    """Some words in one colour and weight."""

    text: str
    colour: str = "muted"
    weight: int = REGULAR
    icon: str = ""
    is_a_chip: bool = False

    @property
    def width(self) -> int:
        extra = (_ICON + _SPACE if self.icon else 0) + (2 * _CHIP_PADDING if self.is_a_chip else 0)
        return text_width(self.text, theme.font(12, self.weight)) + theme.px(extra)


def line_width(pieces: Sequence[Piece]) -> int:
    return sum(each.width for each in pieces) + theme.px(_SPACE) * max(0, len(pieces) - 1)


def fit_line(mark: Piece | None, phrases: Sequence[StateWords], width: float) -> list[Piece]:
    """Return as much as fits, with a count of what is left out. The first phrase goes last."""
    start = [mark] if mark else []
    lines = ([*start, *each] for each in _shorter_lines(phrases))
    return next((each for each in lines if line_width(each) <= width), [])


def least_width(mark: Piece | None, phrases: Sequence[StateWords]) -> int:
    """Return the width that the first phrase needs, with a count of the others."""
    return line_width([*([mark] if mark else []), *_bare_first(phrases), *_rest(phrases, 1)])


def paint_line(painter: QPainter, room: QRectF, pieces: Sequence[Piece]) -> None:
    left, middle, icon = room.left(), round(room.center().y()), theme.px(_ICON)
    for piece in pieces:
        place = QRectF(left, middle - theme.px(9), piece.width, theme.px(18))
        left = place.right() + theme.px(_SPACE)
        if piece.is_a_chip:
            fill = "selection" if piece.colour == "accent" else "raised"
            paint_rounded(painter, place, place.height() / 2, fill=fill)
            place.adjust(theme.px(_CHIP_PADDING), 0, 0, 0)
        if piece.icon:
            square = QRect(round(place.left()), middle - icon // 2, icon, icon)
            theme.icon(piece.icon, piece.colour).paint(painter, square)
            place.adjust(theme.px(_ICON + _SPACE), 0, 0, 0)
        font = theme.font(12, piece.weight)
        paint_text(painter, place.adjusted(0, 0, 2, 0), piece.text, piece.colour, font, LEFT)


def _rest(phrases: Sequence[StateWords], shown: int, form: str = "· {} more") -> list[Piece]:
    count = sum(not each.is_filler for each in phrases[shown:])
    return [Piece(form.format(count))] if count else []


def _bare_first(phrases: Sequence[StateWords]) -> list[Piece]:
    bare = [it._replace(text=it.text.split(" · ")[0], time="", goal="") for it in phrases[:1]]
    return list(_pieces(bare))


def _shorter_lines(phrases: Sequence[StateWords]) -> Iterator[list[Piece]]:
    yield list(_pieces(phrases))
    brief = [each._replace(goal="") for each in phrases]
    bare = [each._replace(text=each.text.split(" · ")[0]) for each in brief]
    for shown in range(len(brief), 0, -1):
        yield [*_pieces(brief[:shown]), *_rest(phrases, shown)]
        if shown > 1:
            yield [*_pieces(bare[:shown]), *_rest(phrases, shown)]
    if brief:
        first = brief[0]
        if first.time:
            yield [Piece(first.time, first.colour, icon=first.icon), *_rest(phrases, 1)]
        (gravest,) = _bare_first(phrases)
        yield [gravest, *_rest(phrases, 1)]
        yield [gravest, *_rest(phrases, 1, "…")]
        yield [gravest]
        for length in range(0 if first.is_filler else len(gravest.text) - 1, 0, -1):
            yield [gravest._replace(text=f"{gravest.text[:length].rstrip()}…")]
    yield []


def _pieces(phrases: Sequence[StateWords]) -> Iterator[Piece]:
    for at, each in enumerate(phrases):
        if at:
            yield Piece("·")
        weight = STRONG if each.colour == "bad" and not at else REGULAR
        yield Piece(without_control_characters(each.text), each.colour, weight, each.icon)
        if each.time:
            yield Piece(each.time, "text", STRONG)
        if each.goal:
            yield Piece(each.goal)
