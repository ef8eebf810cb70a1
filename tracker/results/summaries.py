"""Sums up the orders whose point is in no single row: awards, and a fight that was played out."""

from tracker.results.card import CardLine, ResultCard
from tracker.results.reading import OrderEntries
from tracker.rules.model import Fact, fact
from tracker.rules.queries import AWARD_NOTE, counter_changes
from tracker.rules.wording import say

_ENDINGS = {
    "allies-win": "result.allies-win",
    "foes-win": "result.foes-win",
    "nobody-wins": "result.nobody-wins",
}


def with_winner(card: ResultCard, order: OrderEntries) -> ResultCard:
    """Return the card with who won as its headline, if the order played a fight out."""
    for at, entry in order.entries.items():
        if kind := _ENDINGS.get(entry.fact.kind):
            told = (*(each for each in card.headline.entries if each != at), at)
            return card._replace(
                headline=CardLine(say(Fact(kind, entry.fact.values)), entries=told),
                notes=tuple(each for each in card.notes if each.entries != (at,)),
                caption="",
            )
    return card


def awards_card(order: OrderEntries) -> ResultCard | None:
    """Return a line for each set of characters who gained alike, if the order is only awards."""
    gains: dict[str, list[str]] = {}
    places: dict[str, list[int]] = {}
    for at, entry in order.entries.items():
        if not entry.subject or entry.fact.values.get("note") != AWARD_NOTE:
            return None
        gains.setdefault(entry.subject.name, []).extend(map(_gain, counter_changes(entry)))
        places.setdefault(entry.subject.name, []).append(at)
    alike: dict[tuple[str, ...], list[str]] = {}
    for name, gained in gains.items():
        alike.setdefault(tuple(gained), []).append(name)
    lines = tuple(
        CardLine(
            say(fact("result.awarded", names=tuple(names), gains=gained), plural=len(names) > 1),
            entries=tuple(at for name in names for at in places[name]),
        )
        for gained, names in alike.items()
    )
    if len(lines) == 1:
        return ResultCard("plain", lines[0])
    notes = tuple(each._replace(text=f"{each.text}.") for each in lines)
    return ResultCard("plain", CardLine(say(fact("result.awards", count=len(gains)))), notes=notes)


def _gain(change: Fact) -> str:
    amount = change.values["by"] or change.values["value"]
    return say(fact("counter-change", name=change.values["name"], value=amount, by=0, loads=False))
