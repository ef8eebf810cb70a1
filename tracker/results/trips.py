"""Gives the card of a trip each one's exact changes, from the worlds before and after it."""

from collections.abc import Container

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
    """Return a row for each set of characters who changed alike: the gravest first, foes last."""
    nothing, short = (CardCell(say(fact("result.no-change"))),), short_names(after)
    known, rows = {each.name: each for each in card.rows}, []
    fallen = {short.get(each, each) for each in _fallen_names(before, after)}
    foes = {it.name: short.get(it.name, it.name) for it in after.characters if it.role == "foe"}
    foes = {full_name: name for full_name, name in foes.items() if name in known}
    for full_name, changes in differences(before, after, foes):
        name = short.get(full_name, full_name)
        row = known.pop(name, CardRow(name))
        is_worse = name in fallen or any(each.is_harm for each in row.outcome)
        brief = (each.partition(". ")[0] for each in changes)
        outcome = tuple(CardCell(each, is_worse and not at) for at, each in enumerate(brief))
        rows.append(row._replace(outcome=outcome or nothing, is_quiet=not changes))
    allies = {short.get(it.name, it.name) for it in after.characters if it.role != "foe"}
    everyone, rows = _with_shared_changes_apart(rows, allies)
    places = {each.name: place for place, each in enumerate((*everyone, *card.rows))}
    last = len(places)
    places |= {name: place for place, name in enumerate(foes.values(), last + 1)}
    rows += (*everyone, *known.values())
    rows.sort(key=lambda it: (it.name not in fallen, it.is_quiet, places.get(it.name, last)))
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


def _with_shared_changes_apart(
    rows: list[CardRow], allies: Container[str]
) -> tuple[list[CardRow], list[CardRow]]:
    """Return a row of the changes that all the allies share, if any, and the rows without them."""
    outcomes = [each.outcome for each in rows if each.name in allies]
    if len(set(outcomes)) < 2:
        return [], rows
    if not (shared := tuple(it for it in outcomes[0] if all(it in each for each in outcomes))):
        return [], rows
    others, entries = [], list[int]()
    for row in rows:
        own = tuple(it for it in row.outcome if it not in shared or row.name not in allies)
        if own:
            others.append(row._replace(outcome=own))
        else:
            entries += row.entries
    return [CardRow(say(fact("result.everyone")), outcome=shared, entries=tuple(entries))], others
