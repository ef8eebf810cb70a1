"""Words a card's notes, and the one of them that becomes its headline."""

from collections.abc import Hashable, Mapping, Sequence

from msgspec.structs import replace

from tracker.rules.engine import SURPRISED
from tracker.rules.model import ROUND, Entry, Fact, fact
from tracker.rules.wording import can_be_shared, group_sentence, say, shared_sentence

LONGEST_HEADLINE = 110
_LEVEL_GAINED = "rt.level-gained"


def note_sentence(group: Sequence[Entry]) -> str:
    if group[0].fact.kind == _LEVEL_GAINED:
        group = list({each.subjects: each for each in group}.values())
    if group[0].topic == "turn":
        group = group[-1:]
    return group_sentence([_in_brief(each) for each in group])


def with_levels_added_up(entries: Mapping[int, Entry]) -> dict[int, Entry]:
    """Have the levels of fatigue that someone gains all at once share one fact, with their sum."""
    runs: dict[Hashable, list[int]] = {}
    for at, entry in entries.items():
        values = entry.fact.values
        if entry.fact.kind == _LEVEL_GAINED and not (entry.rolls or values.get("result")):
            cause = say(values.get("why") or ""), entry.cause
            runs.setdefault((entry.subjects, entry.elapsed, values["level"], cause), []).append(at)
    added = dict(entries)
    for run in (each for each in runs.values() if len(each) > 1):
        total = Fact(_LEVEL_GAINED, entries[run[-1]].fact.values | {"times": len(run)})
        added |= {at: replace(entries[at], fact=total) for at in run}
    return added


def headline_sentence(group: Sequence[Entry], note: str) -> str:
    """Return the note, with only the first of its names if all of them make it too long."""
    others = len({it.id for each in group for it in each.subjects}) - 1
    if len(note) <= LONGEST_HEADLINE or others < 2 or not can_be_shared(group[0]):
        return note
    names = fact("result.and-others", name=group[0].subjects[0].name, count=others)
    return shared_sentence(_in_brief(group[0]), say(names), plural=True)


def _in_brief(entry: Entry) -> Entry:
    values = entry.fact.values
    is_surprise = entry.fact.kind == "condition-gained" and values.get("name") == SURPRISED
    if is_surprise and values.get("seconds") == ROUND:
        return replace(entry, fact=fact("is-surprised"))
    return entry
