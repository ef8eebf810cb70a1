"""One character's card, as tall as what it holds."""

from PySide6.QtCore import QRectF

from tracker.rules.spec.status import Detail
from tracker.rules.text.words import capitalized
from tracker.views.content import CharacterView
from ui.printing.boxes import paint_gauge_boxes, paint_tallies
from ui.printing.ink import BODY, NAME, SMALL, TINY, Ink, line_height

_PADDING = 22
_LABEL_WIDTH = 132
_MOST_FACTS, _MOST_LINES = 14, 8


def paint_card(ink: Ink, card: QRectF, shown: CharacterView) -> float:
    """From the top of `card`, and no lower than its bottom. Gives the height used."""
    status = shown.status
    room = card.adjusted(_PADDING, _PADDING - 8, -_PADDING, -_PADDING + 8)

    def advance(height: float) -> None:
        room.setTop(room.top() + height)

    about = min(room.width() / 2, ink.width(shown.about, TINY) + 1)
    ink.write(QRectF(room.right() - about, room.top() + 14, about, 0), shown.about, TINY)
    beside = room.adjusted(0, 0, -about - 12, 0)
    size = NAME if ink.width(shown.name, NAME, True) <= beside.width() else BODY
    advance(max(line_height(NAME), ink.paragraph(beside, shown.name, size, bold=True, most=2)))
    if shown.troubles:
        advance(ink.paragraph(room, shown.state_words, SMALL + 2, bold=True, most=3))
    numbers = "   ".join(
        f"{label} {value}".replace(" ", "\N{NO-BREAK SPACE}")
        for *_, label, value in (*status.traits, *status.numbers)
    )
    advance(ink.paragraph(room, numbers, TINY, most=3) + 10)
    for gauge in status.gauges:
        advance(paint_gauge_boxes(ink, room, gauge, in_full=True))
    advance(paint_tallies(ink, room, shown.tallies))
    for label, text in _facts(shown):
        if room.height() >= line_height(TINY + 1):
            ink.write(
                QRectF(room.left(), room.top(), _LABEL_WIDTH - 4, 0), label, TINY - 1, bold=True
            )
            advance(
                ink.paragraph(
                    room.adjusted(_LABEL_WIDTH, 0, 0, 0), text, TINY + 1, most=_MOST_LINES
                )
            )
    height = room.top() + _PADDING - 8 - card.top()
    ink.box(QRectF(card.left(), card.top(), card.width(), height), 6 if shown.down else 2, 14)
    return height


def _facts(shown: CharacterView) -> list[Detail]:
    status = shown.status
    facts = [
        ("Penalty", shown.penalty_sum),
        ("Also", ", ".join(map(" ".join, status.narrow_penalties))),
        *(("Effect", ": ".join(each)) for each in shown.effects),
        *status.consequences,
        ("Now", capitalized(shown.activity)),
        ("Next", shown.next_event),
        *((each.label, each.text) for each in status.counts),
    ]
    facts = [fact for fact in facts if fact[1]]
    if rest := facts[_MOST_FACTS:]:
        facts[_MOST_FACTS:] = [("More", " · ".join(map(": ".join, rest)))]
    return [
        *facts,
        *([("Notes", shown.notes)] if shown.notes else ()),
    ]
