"""How Winded says no."""

from collections.abc import Iterable
from difflib import get_close_matches

from tracker.rules.text.words import shortened


class Refused(Exception):
    """What was asked cannot be done. The message names the cause, and nothing has changed."""


def quoted(text: str) -> str:
    """The GM's own words, short and printable enough to stand in a message."""
    return f'"{shortened(text, 40)}"'


def near_miss(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the closest known word, or nothing."""
    by_folded = {each.casefold(): each for each in known}
    close = get_close_matches(word.casefold()[:100], by_folded, n=1)
    return f' Did you mean "{by_folded[close[0]]}"?' if close else ""
