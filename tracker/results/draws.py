"""Words the rows that were drawn from the GM's tables, each with what it did."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from tracker.results.attacks import MOST_NAMED
from tracker.results.card import CardLine, ResultCard
from tracker.results.reading import OrderEntries, is_harm
from tracker.rules.model import Entry, Fact, fact
from tracker.rules.text import capitalized
from tracker.rules.wording import entry_text, say

DRAWN, DRAWN_FOR_NOBODY = "row-drawn", "row-drawn-for-nobody"
_MOST_IN_A_ROW, _LONGEST_OUTCOME = 4, 60
_DONE_BY_A_ROW = ("condition-gained", "condition-ends", "counters-change")
"""The kinds of fact that are told right after the row, since no outcome sums them up."""


def draws_among(entries: Mapping[int, Entry]) -> Iterator[tuple[int, list[int]]]:
    """Yield the place of each draw for a character, and the places of what its row did."""
    latest: dict[tuple[int, str], list[int]] = {}
    draws = []
    for at, entry in entries.items():
        if entry.subject and entry.fact.kind == DRAWN:
            draws.append((at, done := list[int]()))
            latest[entry.subject.id, say(entry.fact.values["table"])] = done
        elif entry.subject and (key := (entry.subject.id, entry.cause)) in latest:
            latest[key].append(at)
    yield from draws


def drawn_line(order: OrderEntries, at: int, done: list[int], named_table: str) -> CardLine:
    """Return `Shock, 45. Frozen. Is stunned.`, with the rolls behind it.

    A row of `named_table`, which the headline names, needs only its text.
    """
    entries, values = order.entries, order.entries[at].fact.values
    is_plain = values["table"] == named_table and values["text"] and not values.get("mod")
    words = say(values["text"] if is_plain else Fact(DRAWN_FOR_NOBODY, values))
    told = [each for each in done if entries[each].fact.kind in _DONE_BY_A_ROW]
    sentences = (capitalized(_predicate_of(entries[each])) for each in told)
    text = " ".join((f"{words}." if told and words[-1].isalnum() else words, *sentences))
    is_critical = at - 1 in entries and is_harm(entries[at - 1]) and not entries[at].rolls
    return CardLine(text, "bad" if is_critical else "", order.roll_cells((at, *told)), (at, *told))


def _predicate_of(entry: Entry) -> str:
    return entry_text(replace(entry, cause="", rolls=()), with_names=False)


def draws_headline(entries: Iterable[Entry]) -> str:
    """Return who drew from the first table of these entries."""
    draws = [each for each in entries if each.fact.kind == DRAWN]
    table = draws[0].fact.values["table"]
    who = {
        it.id: it.name
        for each in draws
        if each.fact.values["table"] == table
        for it in each.subjects
    }
    names = tuple(who.values()) if len(who) <= MOST_NAMED else (str(len(who)),)
    return say(fact("result.drew", names=names, table=table), plural=len(who) > 1)


def with_the_outcome_first(card: ResultCard, order: OrderEntries) -> ResultCard:
    """Return the card of a draw with its row as the headline, if it has one short row."""
    if [len(row.drawn) for row in card.rows] != [1]:
        return card
    (row,) = card.rows
    at, *told = row.drawn[0].entries
    if not (outcome := _short_outcome(entry := order.entries[at])):
        return card
    done = tuple(
        CardLine(capitalized(_predicate_of(order.entries[it])), "", order.roll_cells([it]), (it,))
        for it in told
    )
    rest = row._replace(drawn=done, entries=tuple(it for it in row.entries if it != at))
    return card._replace(
        headline=CardLine(outcome, "", order.roll_cells([at]), (at,)),
        caption=say(fact("result.drawn-for", name=row.name, table=entry.fact.values["table"])),
        rows=(rest,) if rest.entries or rest.outcome else (),
    )


def _short_outcome(entry: Entry) -> str:
    """Return the drawn row's text if it fits a headline, and the roll alone explains it."""
    text = say(entry.fact.values["text"]).removesuffix(".")
    return text if len(text) <= _LONGEST_OUTCOME and not entry.fact.values.get("mod") else ""


def nobodys_card(order: OrderEntries) -> ResultCard:
    """Return the card of one draw for nobody, whose row may be too long for a headline."""
    ((at, entry),) = order.entries.items()
    if outcome := _short_outcome(entry):
        headline = CardLine(outcome, "", order.roll_cells([at]), (at,))
        return ResultCard(headline=headline, caption=say(entry.fact.values["table"]))
    title = say(Fact(DRAWN_FOR_NOBODY, entry.fact.values | {"text": ""})).removesuffix(".")
    notes = (CardLine(text),) if (text := say(entry.fact.values["text"])) else ()
    return ResultCard(headline=CardLine(title, "", order.roll_cells([at]), (at,)), notes=notes)


def latest_lines(lines: list[CardLine]) -> tuple[CardLine, ...]:
    """Return a character's last few draws. The card's details have them all."""
    if (earlier := len(lines) - _MOST_IN_A_ROW) <= 1:
        return tuple(lines)
    return (CardLine(say(fact("result.earlier-draws", count=earlier)), "muted"), *lines[earlier:])
