"""This module adds up what was awarded and what was used up, for a recap."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from tracker.recap.markdown import literal
from tracker.rules.model.journal import Entry
from tracker.rules.queries.counters import counter_changes
from tracker.rules.text.words import join_words, signed

_MOST_NAMED = 8


class Ledger:
    def __init__(self) -> None:
        self._gained: dict[str, Counter[str]] = defaultdict(Counter)
        self._used: dict[str, Counter[str]] = defaultdict(Counter)

    def reading(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Pass the entries on, and count the changes of the party's and its members' counters."""
        for entry in entries:
            subject = entry.subject
            for change in counter_changes(entry) if not subject or subject.role != "foe" else ():
                if (
                    change.kind == "counter-change"
                    and isinstance(by := change.values["by"], int)
                    and by
                ):
                    totals = (self._gained if by > 0 else self._used)[
                        subject.name if subject else "The party"
                    ]
                    totals[str(change.values["name"]) + " (secret)" * entry.secret] += by
            yield entry

    def sections(self) -> dict[str, list[str]]:
        return {"Awards and gains": _lines(self._gained), "Used up": _lines(self._used)}


def _lines(totals: dict[str, Counter[str]]) -> list[str]:
    """Return a line for each set of amounts, with everyone who has just those."""
    owners: dict[str, list[str]] = {}
    for owner, amounts in totals.items():
        listed = join_words([f"{name} {signed(amount)}" for name, amount in amounts.items()])
        owners.setdefault(listed, []).append(owner)
    return [
        f"**{literal(join_words(names, most=_MOST_NAMED))}:** "
        + literal(listed + " each" * (len(names) > 1) + ".")
        for listed, names in owners.items()
    ]
