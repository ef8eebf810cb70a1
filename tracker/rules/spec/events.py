"""How a game declares what happens to a character as time passes."""

from collections.abc import Callable
from typing import Generic

from msgspec import Struct

from tracker.rules.model import Character
from tracker.rules.spec.context import ReadContext, RuleContext, Sheet


class Event(Struct, Generic[Sheet], frozen=True):
    """Something that happens to a character at a scheduled time."""

    rank: int
    """Events in the same second happen in order of rank, lowest first."""
    resolve: Callable[[RuleContext, Sheet], Sheet]
    words: str | Callable[[ReadContext, Sheet], str]
    """A few words for the event, to go before a countdown like `in 6 min`."""
    restful: bool = False
    """Whether resting until recovered continues for as long as this event is scheduled."""
    endless: Callable[[ReadContext, Sheet], bool] | None = None
    """Returns whether it will repeat forever, so that an overlong move can be refused at once."""
    peril: str = ""
    """For a repeating event that may do harm, a warning that completes `Kael ...`."""
    routine: Callable[[ReadContext, Sheet], bool] | None = None
    """Returns whether the event is too ordinary just now to need the GM's attention."""
    deadly: Callable[[ReadContext, Sheet], bool] | None = None
    """Returns whether it could kill the character as they are now."""
    is_death: bool = False
    work_goal: str = ""
    """For an event of hard work, the words that follow its countdown, like `to a check`."""
    work_due: str = ""
    """What is said instead once no time is left, like `A check is due`."""

    def describe(self, context: ReadContext, character: Sheet) -> str:
        return self.words if isinstance(self.words, str) else self.words(context, character)

    def next_due(self, character: Sheet, since: int, every: int) -> "Due[Sheet]":
        """Return the next occurrence of an event that repeats at an interval."""
        return character.next_repeat(since, every, self.rank), every, self


Due = tuple[int, int, Event[Sheet]]
"""When an event falls due, the length of the period that it ends, and the event."""


def always(context: ReadContext, character: Character) -> bool:
    return True
