"""Gives the card of a trip each one's exact changes, from the worlds before and after it."""

from collections.abc import Container, Iterable

from tracker.results.card import CardCell, CardLine, CardRow, ResultCard
from tracker.results.names import short_names
from tracker.results.rows import who_is
from tracker.rules.model import World, fact
from tracker.rules.queries import differences, healed_names, tired_names, unfinished_trip
from tracker.rules.spec import join_names
from tracker.rules.wording import say
from tracker.store import Snapshot

_MOST_NAMED = 4


def with_differences(card: ResultCard, before: World, snapshot: Snapshot) -> ResultCard:
    """Return a card whose outcomes list all that has changed since an earlier world."""
    headline, after = card.headline, snapshot.world
    if not (card.is_alarm or after.halted):
        headline = CardLine(_headline(before, snapshot), entries=headline.entries)
    return card._replace(
        kind="trip",
        headline=headline,
        caption=say(
            fact("result.since", start=after.calendar.moment(before.elapsed, seconds=False))
        ),
        columns=(),
        rows=_rows(card, before, after),
    )


def _headline(before: World, snapshot: Snapshot) -> str:
    seconds, outcome = snapshot.world.elapsed - before.elapsed, _outcome(before, snapshot.world)
    if _has_arrived(snapshot):
        return say(fact("result.journey-ends", outcome=outcome, seconds=seconds))
    if outcome:
        return say(fact("result.passed-with", seconds=seconds, outcome=outcome))
    return say(fact("result.passed", seconds=seconds))


def _has_arrived(snapshot: Snapshot) -> bool:
    """Return whether the latest trip was a journey, and has run its whole course."""
    journal, world = snapshot.journal, snapshot.world
    entries = (journal[at] for at in reversed(range(len(journal))))
    last = next((each for each in entries if each.topic in ("trip", "trip-cut-short")), None)
    is_over = not (world.move or world.agenda or unfinished_trip(world))
    return bool(last and last.fact.kind in ("travels", "resumes") and is_over)


def _fallen_names(before: World, after: World) -> list[str]:
    """Return the allies who were up, and are now dead or down. Sleep is no fall."""
    up = {each.id for each in before.characters if each.state == "awake" and each.role != "foe"}
    return [each.name for each in after.characters if each.id in up and each.state != "awake"]


def _outcome(before: World, after: World) -> str:
    short = short_names(after)
    living = {each.id for each in before.characters if not each.dead and each.role != "foe"}
    for kind, names in (
        ("result.dies", [it.name for it in after.characters if it.dead and it.id in living]),
        ("result.is-down", _fallen_names(before, after)),
        ("result.is-more-tired", tired_names(before, after)),
        ("result.is-healed", healed_names(before, after, wholly=True)),
        ("result.is-better", healed_names(before, after, wholly=False)),
    ):
        if names:
            return who_is(kind, [short.get(each, each) for each in names])
    return ""


def _rows(card: ResultCard, before: World, after: World) -> tuple[CardRow, ...]:
    """Return the table of what the trip changed. Allies who fell come first, and foes last."""
    short, everyone = short_names(after), say(fact("result.everyone"))
    fallen = {short.get(each, each) for each in _fallen_names(before, after)}
    is_foe = {short.get(it.name, it.name): it.role == "foe" for it in after.characters}
    allies = {name for name in is_foe if not is_foe[name]}
    rows = _row_for_each(card, before, after, fallen)
    listed = {each.name for each in rows}
    rows = _with_row_for_everyone(rows, allies, everyone)
    rows += (each for each in card.rows if each.name not in listed)
    on_card = _places((everyone, *(each.name for each in card.rows)))
    among_foes = _places(name for name in is_foe if is_foe[name])
    rows.sort(
        key=lambda it: (
            it.name not in fallen,
            it.is_quiet,
            among_foes.get(it.name, -1),
            on_card.get(it.name, len(on_card)),
        )
    )
    return _with_equal_rows_joined(rows)


def _places(names: Iterable[str]) -> dict[str, int]:
    return {name: place for place, name in enumerate(names)}


def _row_for_each(
    card: ResultCard, before: World, after: World, fallen: Container[str]
) -> list[CardRow]:
    """Return a row of changes for the stores, for each ally, and for each foe on the card."""
    nothing, short = (CardCell(say(fact("result.no-change"))),), short_names(after)
    known, rows = {each.name: each for each in card.rows}, []
    on_card = {it.name for it in after.characters if short.get(it.name, it.name) in known}
    for full_name, changes in differences(before, after, foe_names=on_card):
        name = short.get(full_name, full_name)
        row = known.get(name, CardRow(name))
        is_worse = name in fallen or any(each.is_harm for each in row.outcome)
        brief = (each.partition(". ")[0] for each in changes)
        outcome = tuple(CardCell(each, is_worse and not at) for at, each in enumerate(brief))
        rows.append(row._replace(outcome=outcome or nothing, is_quiet=not changes))
    return rows


def _with_row_for_everyone(rows: list[CardRow], allies: Container[str], name: str) -> list[CardRow]:
    """Move any change that every ally has, such as a day without water, into one new row.

    An ally who has no other change loses their own row. Allies who all changed in just the same
    way are left as they are, since their rows will be joined anyway.
    """
    outcomes = [each.outcome for each in rows if each.name in allies]
    if len(set(outcomes)) < 2:
        return rows
    if not (shared := tuple(it for it in outcomes[0] if all(it in each for each in outcomes))):
        return rows
    others, entries = [], list[int]()
    for row in rows:
        own = tuple(it for it in row.outcome if it not in shared or row.name not in allies)
        if own:
            others.append(row._replace(outcome=own))
        else:
            entries += row.entries
    return [CardRow(name, outcome=shared, entries=tuple(entries)), *others]


def _with_equal_rows_joined(rows: Iterable[CardRow]) -> tuple[CardRow, ...]:
    """Give characters who changed in the same way one row, with all their names."""
    alike: dict[object, list[CardRow]] = {}
    for row in rows:
        alike.setdefault(row.name if row.is_quiet else row.outcome, []).append(row)
    return tuple(
        group[0]._replace(
            name=join_names([each.name for each in group], _MOST_NAMED),
            cells=(),
            entries=tuple(at for each in group for at in each.entries),
        )
        for group in alike.values()
    )
