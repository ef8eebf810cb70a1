"""Who is selected, as the roster's rows come and go."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from tracker.language import Request
from tracker.rules import Refused
from tracker.rules.model.world import World
from tracker.rules.spec.names import find
from ui.changes import Change
from ui.models.roster import RosterModel
from ui.session import Session


class Selection(QObject):
    filter_dropped = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.rows = RosterModel(session)
        session.changing.connect(self._follow)
        session.acted.connect(self._choose_newcomers)

    def choose(self, ids: Iterable[int]) -> None:
        wanted = set(ids)
        if not wanted.issubset(self.rows.ids):
            self.rows.filter_by("")
            self.filter_dropped.emit()
        self._session.select(wanted)

    def choose_all(self) -> None:
        self.choose(self.rows.ids)

    def choose_party(self) -> None:
        try:
            self.choose(find(self._session.world.characters, "party"))
        except Refused as refusal:
            self._session.complain(str(refusal))

    def filter_by(self, text: str) -> None:
        self.rows.filter_by(text)
        self._keep_in_sight()

    def _follow(self, change: Change) -> None:
        was = self.rows.ids
        self.rows.follow(change)
        if self.rows.ids is not was:
            self._keep_in_sight()

    def _keep_in_sight(self) -> None:
        """Hidden rows leave the selection, so that no action reaches someone out of sight."""
        shown = set(self.rows.ids)
        kept = [each for each in self._session.selection if each in shown]
        self._session.select(kept or self.rows.ids[:1])

    def _choose_newcomers(self, request: Request, before: World) -> None:
        if len(self._session.characters) > len(before.characters):
            self.choose(self._session.characters.keys() - {who.id for who in before.characters})
