"""Putting characters in the library, changing them there, and summoning them."""

from collections.abc import Callable, Iterable, Mapping

from tracker.rules.text.refusal import Refused
from tracker.store.library import Keep, Library, LibraryEntry, Summon
from ui.session import Complain, Session


class Keeping:
    """Each change says whether it was made."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def library(self) -> Library:
        return Library()

    def keep_selection(self) -> None:
        self._session.send(Keep(self._session.selection))

    def keep(self, group: Iterable[LibraryEntry], tell: Complain, complain: Complain) -> bool:
        return _tried(lambda: tell(self.library.keep(list(group))), complain)

    def summon(self, name: str, fields: dict[str, str], count: int, complain: Complain) -> bool:
        request = Summon(name, fields, count if count > 1 else None)
        return self._session.send(request, complain=complain)

    def revise(self, name: str, fields: Mapping[str, str], complain: Complain) -> bool:
        return not fields or _tried(lambda: self.library.revise(name, fields), complain)

    def delete(self, name: str, complain: Complain) -> bool:
        return _tried(lambda: self.library.delete(name), complain)

    def restore(self, complain: Complain) -> bool:
        return _tried(self.library.restore, complain)


def _tried(change: Callable[[], object], complain: Complain) -> bool:
    try:
        change()
    except Refused as refusal:
        complain(str(refusal))
        return False
    return True
