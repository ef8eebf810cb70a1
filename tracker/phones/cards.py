"""Turns one of the players' result cards into what a phone shows of it."""

from collections.abc import Sequence

from tracker.phones.screens import Card, PhoneCell
from tracker.results import LONGEST_HEADLINE, CardCell, CardRow, ResultCard
from tracker.rules.text import shortened

_MOST_ROWS, _MOST_NOTES = 12, 6


def card_of(card: ResultCard) -> Card:
    """Return the gravest rows and the first notes, without the columns that no row fills.

    When time passes, those to whom nothing happened are left out.
    """
    is_about_time = card.kind in ("time", "trip")
    told = [it for it in card.rows if not (is_about_time and it.is_quiet and not any(it.cells))]
    rows = told[:_MOST_ROWS]
    places = [at for at in range(len(card.columns)) if any(_cell(it, at).text for it in rows)]
    notes = [f"{row.name}: {it.text}" for row in rows for it in row.drawn if it.entries]
    notes += (each.text for each in card.notes if each.tone != "muted")
    left_out = len(told[_MOST_ROWS:]) + len(notes[_MOST_NOTES:])
    return Card(
        shortened(card.headline.text, LONGEST_HEADLINE),
        card.caption_with_roll,
        card.is_alarm,
        tuple(card.columns[at] for at in places),
        tuple(
            (_name(card, row), *(_cell(row, at) for at in places), _joined(row.outcome, " · "))
            for row in rows
        ),
        (*notes[:_MOST_NOTES], *([f"and {left_out} more"] if left_out else ())),
    )


def _name(card: ResultCard, row: CardRow) -> PhoneCell:
    """A lone row needs no name if the headline begins with it."""
    is_named = len(card.rows) == 1 and card.headline.text.startswith(f"{row.name} ")
    return PhoneCell("" if is_named and card.kind == "hit" else row.name)


def _cell(row: CardRow, place: int) -> PhoneCell:
    return _joined(row.cells[place] if place < len(row.cells) else (), ", ")


def _joined(cells: Sequence[CardCell], separator: str) -> PhoneCell:
    text = separator.join(each.text for each in cells if each.text)
    return PhoneCell(text, any(each.is_harm for each in cells))
