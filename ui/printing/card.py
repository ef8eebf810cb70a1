"""One character's card, as tall as what it holds."""

from PySide6.QtCore import QRectF

from tracker.rules.model.world import World
from tracker.rules.queries.conditions import cause_of
from tracker.rules.queries.summary import CharacterSummary
from tracker.rules.spec.status import Detail, Tally
from tracker.rules.text.words import capitalized
from ui.printing.boxes import paint_gauge_boxes, paint_tallies
from ui.printing.ink import BODY, NAME, SMALL, TINY, Ink, line_height

_PADDING = 22
_LABEL_WIDTH = 132
_MOST_FACTS, _MOST_LINES = 14, 8


def tallies_of(shown: CharacterSummary) -> list[Tally]:
    return [*shown.status.tallies, *filter(None, (each.tally for each in shown.effects[:6]))]


def paint_card(
    ink: Ink, card: QRectF, shown: CharacterSummary, world: World, *, notes: bool
) -> float:
    """From the top of `card`, and no lower than its bottom. Gives the height used."""
    character, status = shown.character, shown.status
    room = card.adjusted(_PADDING, _PADDING - 8, -_PADDING, -_PADDING + 8)

    def advance(height: float) -> None:
        room.setTop(room.top() + height)

    about = min(room.width() / 2, ink.width(shown.about, TINY) + 1)
    ink.write(QRectF(room.right() - about, room.top() + 14, about, 0), shown.about, TINY)
    beside = room.adjusted(0, 0, -about - 12, 0)
    size = NAME if ink.width(character.name, NAME, True) <= beside.width() else BODY
    advance(max(line_height(NAME), ink.paragraph(beside, character.name, size, bold=True, most=2)))
    if shown.troubles:
        advance(ink.paragraph(room, shown.state_words, SMALL + 2, bold=True, most=3))
    numbers = "   ".join(
        f"{label} {value}".replace(" ", "\N{NO-BREAK SPACE}")
        for *_, label, value in (*status.traits, *status.numbers)
    )
    advance(ink.paragraph(room, numbers, TINY, most=3) + 10)
    for gauge in status.gauges:
        advance(paint_gauge_boxes(ink, room, gauge, in_full=True))
    advance(paint_tallies(ink, room, tallies_of(shown)))
    for label, text in _facts(shown, world, notes=notes):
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


def _facts(shown: CharacterSummary, world: World, *, notes: bool) -> list[Detail]:
    status, timer = shown.status, shown.timer
    facts = [
        ("Penalty", shown.penalty_sum),
        ("Also", ", ".join(map(" ".join, status.narrow_penalties))),
        *(
            ("Effect", f"{each}: {cause}")
            for each in shown.effects
            if (cause := cause_of(shown.character, each, notes=notes))
        ),
        *status.consequences,
        ("Now", capitalized(shown.activity)),
        ("Next", f"{timer} ({world.calendar.moment(world.elapsed + timer.left)})" if timer else ""),
        *status.counts,
    ]
    facts = [fact for fact in facts if fact[1]]
    if rest := facts[_MOST_FACTS:]:
        facts[_MOST_FACTS:] = [("More", " · ".join(map(": ".join, rest)))]
    return [
        *facts,
        *([("Notes", shown.character.notes)] if notes and shown.character.notes else ()),
    ]
