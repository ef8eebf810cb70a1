"""Makes the card of an order, and finds the entries of the latest one."""

from collections.abc import Iterable
from itertools import groupby, islice

from tracker.amending import PastRoll, start_of
from tracker.results.attacks import entry_with_sums
from tracker.results.card import CardLine, ResultCard
from tracker.results.draws import DRAWN, DRAWN_FOR_NOBODY
from tracker.results.next_steps import with_next_steps
from tracker.results.reading import RECENT_ENTRIES, OrderEntries, group_test, is_a_move
from tracker.results.reminders import reminder_lines
from tracker.results.summaries import awards_card, with_winner
from tracker.results.tables import table_of
from tracker.results.trips import with_differences
from tracker.rules.model import Entry, World
from tracker.rules.queries import reminders_of_entries
from tracker.rules.wording import group_sentence
from tracker.store import Journal, Snapshot
from tracker.views.content import Happening

_MOST_ENTRIES = 400


def result_card(
    happenings: Iterable[tuple[int, Happening]],
    snapshot: Snapshot | None = None,
    *,
    roll: PastRoll | None = None,
    before: World | None = None,
) -> ResultCard:
    """Return the card for an order's entries, each of which comes with its place in the journal.

    For the players, give only the happenings of their view. For the GM, the snapshot adds the rolls
    that can be changed and what to do next. `roll` is the roll that the GM is most likely to want,
    and `before` is the world as a trip began, from which the rows get each one's exact changes.
    """
    entries = {at: each for at, each in happenings if isinstance(each, Entry)}
    card = ResultCard()
    if entries:
        order = OrderEntries(entries, snapshot)
        card = awards_card(order) or with_winner(table_of(order), order)
        if snapshot:
            card, world = with_next_steps(card, order, snapshot, roll), snapshot.world
            lines = reminder_lines(world, reminders_of_entries(world, entries.values()))
            card = card._replace(reminders=tuple(CardLine(each, "muted") for each in lines))
    return with_differences(card, before, snapshot) if snapshot and before else card


def entries_in_full(entries: Iterable[tuple[int, Entry]], snapshot: Snapshot) -> list[CardLine]:
    """Return a line for each entry, with all its sums and its rolls.

    Neighbours that say the same of several characters, with no roll or sum, share a line.
    """
    order = OrderEntries(dict(entries), snapshot)
    lines = []
    for _, run in groupby(order.entries.items(), lambda each: each[1].event_key):
        alike = dict(run)
        group = list(alike.values())
        are_bare = not any(it.rolls or entry_with_sums(it) != group_sentence([it]) for it in group)
        are_bare = are_bare and group[0].topic != "turn"
        if are_bare and len({it.subject for it in group if it.subject}) == len(group):
            lines.append(CardLine(group_sentence(group), entries=tuple(alike)))
        else:
            lines += (
                CardLine(entry_with_sums(each), "", order.roll_cells([at]), (at,))
                for at, each in alike.items()
            )
    return lines


def latest_entries(snapshot: Snapshot, since: int) -> list[tuple[int, Entry]]:
    """Return the entries of the result that has grown from this place in the journal.

    An attack, a group's test or a move of the clock may have begun earlier, and waited for rolls.
    Of a very long move, only the announcement and the end are returned.
    """
    journal = snapshot.journal
    if (start := _attack_start(journal, since)) is not None:
        return list(enumerate(islice(journal.since(start), _MOST_ENTRIES), start))
    if since >= len(journal):
        return []
    starts = (start_of(step) for _, step in snapshot.steps_in_force() if not step.goes_on)
    start = max(min(next(starts, since), since), since - RECENT_ENTRIES)
    action = list(enumerate(islice(journal.since(start), _MOST_ENTRIES), start))
    earlier, world = action[: since - start], snapshot.world
    moves = [at for at, each in earlier if is_a_move(each)]
    has_halted = any(each.kind == "alarm" for _, each in earlier)
    last = journal[len(journal) - 1]
    if moves and not (world.pending or has_halted):
        since = moves[0]
    elif journal[since].kind != "clock" and journal[since].elapsed == last.elapsed:
        moment = {
            at: each
            for at, each in action
            if each.elapsed == journal[since].elapsed
            and not (each.kind == "clock" or each.topic == "attack" or each.in_attack)
        }
        if group_test(moment.values()) or (
            since in moment and _is_drawing(moment.values()) and not journal[since].survives_replay
        ):
            return list(moment.items())
    start = max(since + 1, len(journal) - _MOST_ENTRIES)
    return [(since, journal[since]), *enumerate(journal.since(start), start)]


def _is_drawing(entries: Iterable[Entry]) -> bool:
    return any(each.fact.kind == DRAWN for each in entries)


def _attack_start(journal: Journal, place: int) -> int | None:
    """Return where the attacks begin that this entry is part of, or that it directly follows."""
    if place < len(journal) and journal[place].fact.kind in ("dice-rolled", DRAWN_FOR_NOBODY):
        return None
    for number in range(min(place, len(journal) - 1), -1, -1):
        if (entry := journal[number]).topic == "attack":
            return number
        if not (entry.in_attack or entry.survives_replay):
            break
    return None
