"""Lines typed in the window: what one would do, doing it, and remembering it."""

from tracker.language import read_line
from tracker.rules.engine.roster import Enlist
from tracker.rules.model.commands import Plan
from tracker.rules.queries.preview import intention
from tracker.store.history import Redo, Undo
from ui.controllers.play import Play
from ui.kit.preferences import Preferences
from ui.session import Session

_MOST_REMEMBERED = 100


class TypedLines:
    def __init__(self, session: Session, play: Play, preferences: Preferences) -> None:
        self._session, self._play, self._preferences = session, play, preferences
        self.history = preferences.get("commands", list[str]())

    def meaning(self, typed: str) -> str:
        """Refuses as running it would."""
        session = self._session
        request = read_line(session.world, typed, session.selection)
        if isinstance(request, Undo | Redo):
            name = type(request).__name__
            steps = session.snapshot.undo if isinstance(request, Undo) else session.snapshot.redo
            return f"{name}: {steps[-1].label}" if steps else f"There is nothing to {name.lower()}."
        assert not isinstance(request, Plan | Enlist)
        return intention(session.world, request)

    def run(self, typed: str) -> None:
        earlier = [each for each in self.history if each != typed]
        self.history = [*earlier, typed][-_MOST_REMEMBERED:]
        self._preferences.put("commands", self.history)
        self._play.submit(read_line(self._session.world, typed, self._session.selection))
