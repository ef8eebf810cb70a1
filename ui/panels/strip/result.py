"""This module words the latest result for the strip, and finds the rolls in it."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.rules.model.journal import Entry
from tracker.rules.text.words import shortened
from tracker.rules.wording.news import group_sentence, news_groups
from tracker.rules.wording.rolls import describe_briefly
from tracker.store.history import Snapshot
from tracker.store.past_rolls import PastRoll, can_spend_on, rolls_of_entry
from ui.kit.markup import marked_up

_RECENT_ENTRIES, _LONGEST_SENTENCE, _MOST_SENTENCES = 60, 600, 3


class Result(NamedTuple):
    html: str = ""
    rolls: Sequence[PastRoll] = ()
    """The rolls that can still be changed."""
    spendable: PastRoll | None = None


def latest_result(snapshot: Snapshot, since: int, roll: PastRoll | None) -> Result:
    """Return what has happened since this place in the journal, with this roll if it is new."""
    journal = snapshot.journal
    first = max(since, len(journal) - _RECENT_ENTRIES)
    entries = list(journal.since(first))
    groups = [each for each in news_groups(entries) if each[0].kind != "alarm"]
    told, spendable = groups[:_MOST_SENTENCES], None
    if roll and first <= roll.entry < len(journal):
        rolled: Entry | None = entries[roll.entry - first]
        spendable = roll if can_spend_on(snapshot, roll) else None
        others = ([it for it in group if it is not rolled] for group in groups)
        groups = [each for each in others if each]
        # What came before the roll is told first, and the roll is told in any case.
        before = [each for each in groups[:1] if entries.index(each[0]) < roll.entry - first]
        groups = [*before, [entries[roll.entry - first]], *groups[len(before) :]]
        told = groups[:_MOST_SENTENCES]
    else:
        rolled = next((it[0] for it in told if len(it) == 1 and it[0].rolls), None)
    more = len(groups) - len(told)
    ending = marked_up(f"The journal has {more} more." * bool(more), "muted")
    sentences = (_group_text(each, with_rolls=each[0] is rolled) for each in told)
    place = next((at for at, each in enumerate(entries, first) if each is rolled), None)
    rolls = [] if place is None else rolls_of_entry(snapshot, place)
    return Result(" ".join(filter(None, (*sentences, ending))), rolls, spendable)


def _group_text(group: Sequence[Entry], *, with_rolls: bool) -> str:
    """Return a sentence, and perhaps its rolls. An alarm's sentence has its own line already."""
    sentence = shortened(group_sentence(group), _LONGEST_SENTENCE) * (group[0].kind != "alarm")
    rolls = describe_briefly(group[0].rolls) if with_rolls else ""
    return f"{marked_up(sentence)} {marked_up(rolls, 'muted')}".strip()
