"""Turns journal entries into sentences."""

from collections.abc import Iterable

from tracker.rules.model import Entry, fact
from tracker.rules.wording.phrases import PHRASES, say
from tracker.rules.wording.rolls import describe_roll

LANDS = ("attack-hits", "attack-grazes")
"""The kinds of fact that tell of an attack that hit."""


def entry_text(entry: Entry, *, with_names: bool = True) -> str:
    """Return the whole entry: what happened to whom, and then each of its rolls."""
    rolls = (
        describe_roll(each.roll, each.total, from_phone=each.result.from_phone)
        for each in entry.rolls
        if each.was_made
    )
    if with_names or not can_be_shared(entry):
        sentence = entry_sentence(entry)
    else:
        sentence = f"{_predicate(entry, plural=False)}."
    return " ".join(filter(None, (sentence, *rolls)))


def entries_text(entries: Iterable[Entry]) -> str:
    return " ".join(map(entry_text, entries))


def entry_sentence(entry: Entry) -> str:
    """Return what happened, without the rolls."""
    if not can_be_shared(entry):
        return say(entry.fact)
    names = fact("names", names=tuple(each.name for each in entry.subjects))
    return shared_sentence(entry, say(names), plural=len(entry.subjects) > 1)


def can_be_shared(entry: Entry) -> bool:
    """Return whether the entry can be worded for several characters at once."""
    return bool(entry.subjects) and PHRASES[entry.fact.kind].follows_names


def shared_sentence(entry: Entry, names: str, *, plural: bool) -> str:
    """Return what happened in the entry, as said of these names instead of its own subjects."""
    return say(fact("event", names=names, predicate=_predicate(entry, plural=plural)))


def _predicate(entry: Entry, *, plural: bool) -> str:
    actor = entry.actor.name if entry.actor else None
    words = say(entry.fact, plural=plural, actor=actor, cause=entry.cause)
    names_its_cause = "{cause" in PHRASES[entry.fact.kind].singular
    if entry.cause and not names_its_cause:
        return say(fact("caused", predicate=words, cause=entry.cause))
    return words
