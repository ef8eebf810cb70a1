"""Lines typed in the window: what one would do, doing it, and remembering it."""

from collections.abc import Callable
from functools import partial

from tracker.language import read_line
from tracker.language.reading import reading_taken
from tracker.rules.engine.roster import Enlist
from tracker.rules.engine.transaction import Progress
from tracker.rules.model.commands import Ids, Plan
from tracker.rules.queries.preview import intention
from tracker.rules.text.refusal import Inapplicable, Refused
from tracker.store.history import Redo, Snapshot, Undo
from ui.controllers.play import Play
from ui.kit.preferences import Preferences
from ui.session import Complain, Session

_MOST_REMEMBERED = 100


class TypedLines:
    def __init__(self, session: Session, play: Play, preferences: Preferences) -> None:
        self._session, self._play, self._preferences = session, play, preferences
        self.history = preferences.get("commands", list[str]())

    def meaning(self, typed: str) -> Callable[[Progress], str]:
        """The work of saying it, as things stand now. That refuses as running it would."""
        return partial(_meaning, self._session.snapshot, self._session.selection, typed)

    def run(self, typed: str, complain: Complain) -> None:
        try:
            request = read_line(self._session.world, typed, self._session.selection)
        except Refused as refusal:
            complain(str(refusal))
            return
        if self._play.submit(request, complain):
            earlier = [each for each in self.history if each != typed]
            self.history = [*earlier, typed][-_MOST_REMEMBERED:]
            self._preferences.put("commands", self.history)


def _meaning(snapshot: Snapshot, selection: Ids, typed: str, progress: Progress) -> str:
    request = read_line(snapshot.world, typed, selection)
    if isinstance(request, Undo | Redo):
        name = type(request).__name__
        steps = snapshot.undo if isinstance(request, Undo) else snapshot.redo
        return f"{name}: {steps[-1].label}" if steps else f"There is nothing to {name.lower()}."
    assert not isinstance(request, Plan | Enlist)
    reading = reading_taken(snapshot.world, typed, selection)
    try:
        return f"{reading} {intention(snapshot.world, request, progress)}".strip()
    except Inapplicable as refusal:
        raise Refused(f"{reading} {refusal}".strip()) from None
