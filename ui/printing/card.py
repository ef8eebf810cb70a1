"""One character's card."""

from PySide6.QtCore import QRectF, Qt

from tracker.rules.model.world import World
from tracker.rules.queries.conditions import cause_of
from tracker.rules.queries.summary import CharacterSummary
from tracker.rules.spec.status import Fact
from tracker.rules.text.words import capital
from ui.printing.boxes import paint_boxes
from ui.printing.ink import BODY, NAME, SMALL, Ink, line_height

_PADDING = 28
_ROWS_OF_BOXES = 5
_MOST_WATCHED = 3
_LABEL_WIDTH = 170


def paint_card(
    ink: Ink, card: QRectF, shown: CharacterSummary, world: World, *, notes: bool
) -> None:
    who = shown.who
    ink.stroke(7 if shown.down else 2.5)
    ink.painter.setBrush(Qt.BrushStyle.NoBrush)
    ink.painter.drawRoundedRect(card, 18, 18)
    room = card.adjusted(_PADDING, _PADDING - 8, -_PADDING, -_PADDING + 8)

    def advance(height: float) -> None:
        room.setTop(room.top() + height)

    size = NAME if ink.width(who.name, NAME, True) <= room.width() else BODY
    advance(ink.paragraph(room, who.name, size, bold=True, most=2))
    advance(ink.paragraph(room, shown.about, SMALL, most=1) + 8)
    ink.rule(room.left(), room.right(), room.top())
    advance(8)
    advance(ink.paragraph(room, shown.state_words, bold=True, most=2) + 6)
    for gauge in shown.status.gauges:
        advance(paint_boxes(ink, room, gauge, _ROWS_OF_BOXES // len(shown.status.gauges)))

    numbers = "   ".join(
        f"{label}\N{NO-BREAK SPACE}{value}"
        for *_, label, value in (*shown.status.traits, *shown.status.numbers)
    )
    foot = min(2, len(ink.wrapped(numbers, room.width(), SMALL))) * line_height(SMALL)
    ink.paragraph(QRectF(room.left(), room.bottom() - foot, room.width(), foot), numbers, SMALL)
    room.setBottom(room.bottom() - foot - 12)
    ink.rule(room.left(), room.right(), room.bottom() + 6)
    _paint_facts(ink, room, _facts(shown, world, notes=notes))


def _facts(shown: CharacterSummary, world: World, *, notes: bool) -> list[Fact]:
    status = shown.status
    causes = ", ".join(f"{amount} {cause}" for amount, cause in status.penalties)
    total = f"{shown.penalty} in all: " if len(status.penalties) > 1 and shown.penalty else ""
    facts = [
        ("Penalty", total + causes),
        *(
            ("Effect", f"{each}: {cause}")
            for each in shown.effects
            if (cause := cause_of(shown.who, each, notes=notes))
        ),
        ("Points", ", ".join(f"{name} {left}" for name, left in status.points if left)),
        *status.consequences,
        ("Now", capital(shown.activity) if shown.activity != "active" else ""),
        *(
            ("Next", f"{timer} ({world.calendar.moment(world.elapsed + timer.left)})")
            for timer in shown.countdowns[:1]
        ),
        *(
            status.counts
            if len(status.counts) <= _MOST_WATCHED
            else [("Watch", shown.counts_in_words)]
        ),
        ("Notes", shown.who.notes if notes else ""),
    ]
    return [fact for fact in facts if fact[1]]


def _paint_facts(ink: Ink, room: QRectF, facts: list[Fact]) -> None:
    """Every fact gets a line before any gets a second, and a crowded card uses smaller type."""
    text_room = room.adjusted(_LABEL_WIDTH, 0, 0, 0)
    for size in (BODY - 2, SMALL - 2, SMALL - 5):
        wanted = [len(ink.wrapped(text[:2000], text_room.width(), size)) for _, text in facts]
        lines = int(room.height() / line_height(size))
        if sum(wanted) <= lines or (size < BODY - 2 and len(facts) < lines):
            break
    if len(facts) > lines > 0:
        rest = " · ".join(f"{label}: {text}" for label, text in facts[lines - 1 :])
        facts = [*facts[: lines - 1], ("More", rest)]
    top = room.top()
    for place, (label, text) in enumerate(facts[:lines]):
        most = max(1, min(wanted[place], lines - (len(facts) - place - 1)))
        ink.write(QRectF(room.left(), top, _LABEL_WIDTH - 8, 0), label, size, bold=True)
        text_room.setTop(top)
        top += ink.paragraph(text_room, text, size, most=most)
        lines -= most
