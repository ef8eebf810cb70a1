"""How Winded says no."""

from collections.abc import Iterable

from tracker.rules.text.words import shortened


class Refused(Exception):
    """What was asked cannot be done. The message names the cause, and nothing has changed."""


class Inapplicable(Refused):
    """It cannot be done as things stand, but other dice might have left them otherwise."""

    def __init__(self, message: str, character_ids: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.character_ids = frozenset(character_ids)


class Cancelled(Refused):
    """The GM gave up on long work."""


class PermanentObstacle(str):
    """Why an action does not apply to someone, where no roll could have changed that."""


def quoted(text: str) -> str:
    """The GM's own words, short and printable enough to stand in a message."""
    return f'"{shortened(text, 40)}"'


def near_miss(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the closest known word, or nothing."""
    from difflib import get_close_matches  # Start-up does without it.

    by_folded = {each.casefold(): each for each in known}
    close = get_close_matches(word.casefold()[:100], by_folded, n=1)
    return f' Did you mean "{by_folded[close[0]]}"?' if close else ""
