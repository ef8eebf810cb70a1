"""Makes the cards of the latest results that the players could see."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from msgspec import structs

from tracker.amending import start_of
from tracker.results import ResultCard, latest_entries, result_card
from tracker.rules.model import Entry, Subject, World
from tracker.store import Snapshot
from tracker.views.sightings import entries_for_a_card

_MOST_STEPS_BACK = 8
_MOST_CARDS, _MOST_ACTIONS_BACK = 8, 32

_remembered: deque[tuple[object, ResultCard | None]] = deque(maxlen=2 * _MOST_ACTIONS_BACK)
"""The cards that were last made for the story, each with all that it was made from."""


def players_card(snapshot: Snapshot) -> ResultCard:
    """Return the players' card. A secret, or a turn that passes, leaves the earlier one up."""
    then = snapshot
    for place, step in islice(snapshot.steps_in_force(), _MOST_STEPS_BACK):
        then, start = replace(then, undo=snapshot.undo[: place + 1]), start_of(step)
        entries = [each for _, each in latest_entries(then, start)]
        if card := _card(snapshot.world, entries, is_unfinished=bool(snapshot.world.pending)):
            return card
        then = _with_journal_cut(then, start)
    return ResultCard()


def players_cards(snapshot: Snapshot) -> list[ResultCard]:
    """Return the cards of the last few actions that the players could see, newest first.

    An action has one card, however many rolls it waited for. While a move of the clock is
    unfinished, its card is its latest result, as in the window.
    """
    world = snapshot.world
    sight = tuple(map(Subject.of, world.characters)), world.fight.ids if world.fight else ()
    latest = players_card(snapshot) if world.move else None
    cards = (
        _remembered_card(world, sight, entries, is_unfinished=is_unfinished)
        for entries, is_unfinished in islice(_actions(snapshot), bool(latest), _MOST_ACTIONS_BACK)
    )
    earlier = list(islice(filter(None, cards), _MOST_CARDS))
    if latest and latest.headline.text and latest not in earlier[:1]:
        return [latest, *earlier[: _MOST_CARDS - 1]]
    return earlier


def _actions(snapshot: Snapshot) -> Iterator[tuple[list[Entry], bool]]:
    """Yield the entries of each action, newest first, and whether it still waits for a roll."""
    then, is_unfinished = snapshot, bool(snapshot.world.pending)
    for place, start in _action_starts(snapshot):
        if start >= len(then.journal):
            continue
        ended = then.journal[len(then.journal) - 1].elapsed
        world = structs.replace(snapshot.world, elapsed=ended, pending=None)
        then = replace(then, world=world, undo=snapshot.undo[: place + 1])
        entries = latest_entries(then, start)
        yield [each for _, each in entries], is_unfinished
        then, is_unfinished = _with_journal_cut(then, min(start, entries[0][0])), False


def _action_starts(snapshot: Snapshot) -> Iterator[tuple[int, int]]:
    """Yield where each action begins among the undo steps and in the journal, newest first."""
    for place, step in snapshot.steps_in_force():
        if step.rewrite:  # An amendment holds every order that it played again.
            yield from ((place, each.entry) for each in reversed(step.orders()))
        if place == 0 or not step.goes_on:  # A long trip can outlast the oldest undo step.
            yield place, start_of(step)


def _remembered_card(
    world: World, sight: object, entries: Sequence[Entry], *, is_unfinished: bool
) -> ResultCard | None:
    """Return a card. `sight` is all that it needs of the world: who is there, and who fights."""
    source = entries, is_unfinished, sight
    for known, card in _remembered:
        if known == source:
            return card
    card = _card(world, entries, is_unfinished=is_unfinished)
    _remembered.appendleft((source, card))
    return card


def _card(world: World, entries: Sequence[Entry], *, is_unfinished: bool) -> ResultCard | None:
    seen = entries_for_a_card(world, entries)
    if not (news := [each for each in seen if each.topic not in ("turn", "initiative")]):
        return None
    card = result_card(enumerate(news))
    # Until the last roll of an attack is in, the rows would say that nobody was harmed.
    return card._replace(rows=()) if card.kind == "attack" and is_unfinished else card


def _with_journal_cut(snapshot: Snapshot, length: int) -> Snapshot:
    journal = snapshot.journal
    return replace(snapshot, journal=replace(journal, length=min(length, len(journal))))
