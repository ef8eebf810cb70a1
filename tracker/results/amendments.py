"""The card of a roll that was changed, which says what is different now."""

from tracker.results.card import CardCell, CardLine, CardRow, ResultCard
from tracker.results.reading import is_an_amendment, items_of
from tracker.rules.model import Entry, Fact, fact
from tracker.rules.wording import say


def amendment_card(at: int, entry: Entry) -> ResultCard:
    values, rows, notes = entry.fact.values, [], []
    consequences = values["consequences"]
    assert isinstance(consequences, Fact)
    for each in (*items_of(consequences, "differences"), *items_of(consequences, "left_out")):
        if isinstance(each, Fact) and each.kind == "character-differs":
            outcome = tuple(CardCell(say(change)) for change in items_of(each, "changes"))
            rows.append(CardRow(say(each.values["name"]), outcome=outcome))
        else:
            notes.append(CardLine(say(fact("result.sentence", text=say(each)))))
    if overrides := items_of(consequences, "overrides"):
        notes.append(CardLine(say(fact("result.overrides", lines=overrides))))
    headline = say(Fact("result.amended", values), name=entry.subjects[0].name)
    caption = say(Fact("result.amendment", values))
    return ResultCard(
        "amendment", CardLine(headline, entries=(at,)), (), tuple(rows), tuple(notes), caption
    )


def brief_amendment(at: int, entry: Entry) -> str:
    """Word a changed roll in short, unless the GM must hear of orders that it has upset."""
    consequences = entry.fact.values.get("consequences")
    if not (is_an_amendment(entry) and isinstance(consequences, Fact)):
        return ""
    if items_of(consequences, "left_out") or items_of(consequences, "overrides"):
        return ""
    card = amendment_card(at, entry)
    return say(fact("result.amendment-note", headline=card.headline.text, caption=card.caption))
