"""Keeps track of who is selected, as the roster's rows come and go."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from tracker.rules.model import Ids, World
from tracker.rules.queries import acting_ids, sharer_ids
from tracker.rules.spec import find
from ui.changes import Change, Changed
from ui.models.roster import RosterModel
from ui.session import Session, refusals_to


class Selection(QObject):
    filter_dropped = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.rows = RosterModel(session)
        self._before_the_filter: Ids = ()
        session.with_the_fallen = self._with_the_fallen
        session.changing.connect(self._follow)
        session.acted.connect(self._choose_newcomers)

    def choose(self, ids: Iterable[int]) -> None:
        self.point_at(ids)
        self.let_go()

    def let_go(self) -> None:
        """Hide the rows that the filter showed only because they were selected."""
        self.rows.pin(self.rows.pinned.intersection(self._session.selection))

    def point_at(self, ids: Iterable[int]) -> None:
        """Select these, but hide no row, because the mouse may still be down on one."""
        wanted = set(ids)
        if not wanted.issubset(self.rows.ids):
            self.rows.filter_by("")
            self.filter_dropped.emit()
        self._session.select(wanted)

    def choose_all(self) -> None:
        self.choose(self.rows.ids)

    def choose_party(self) -> None:
        with refusals_to(self._session.complain):
            self.choose(find(self._session.world.characters, "party"))

    def filter_by(self, text: str) -> None:
        """Filter the rows, and deselect hidden ones so that no action reaches them unseen."""
        wanted = self._session.selection or self._before_the_filter
        self.rows.filter_by(text)
        kept = set(self.rows.ids).intersection(wanted)
        self._session.select(kept or (self.rows.ids[:1] if text.strip() else ()))
        self._before_the_filter = () if self._session.selection else wanted

    def _with_the_fallen(self) -> Ids:
        wanted = set(self._session.selection)
        for row in self.rows.rows:
            is_folded = row.kind == "squad" and not row.is_open and not wanted.isdisjoint(row.ids)
            if is_folded and wanted.issuperset(self.rows.chosen_by(row)):
                wanted.update(row.ids)
        return tuple(key for key in self._session.characters if key in wanted)

    def _follow(self, change: Change) -> None:
        was, selection = self.rows.ids, self._session.selection
        self.rows.follow(change, pinned=selection)
        if Changed.CAMPAIGN in change.what:
            self._before_the_filter = ()
            first = self.rows.chosen_by(self.rows.rows[0]) if self.rows.rows else ()
            self._session.select(acting_ids(self._session.world) or first)
        elif selection and self._session.characters.keys().isdisjoint(selection):
            self._session.select(self._successor(was, set(selection), change.before.world))
        elif Changed.FIGHT in change.what:
            self._follow_the_turn(change.before.world)

    def _follow_the_turn(self, before: World) -> None:
        """Select whoever has been given the turn, unless the GM is typing at someone else."""
        session, was = self._session, before.fight
        typing = session.half_typed() and (session.acting_player is not None or not before.pending)
        if not (fight := session.world.fight) or fight.turn not in self.rows.ids or typing:
            return
        had, is_new_round = was and was.turn, bool(was and was.round != fight.round)
        is_new_pass = bool(was and was.further_passes != fight.further_passes)
        # A turn that only passes within a squad, as its members fall, moves no selection.
        is_the_same = bool(had and had not in fight.done and had in sharer_ids(session.world))
        if (fight.turn != had and not is_the_same) or is_new_round or is_new_pass:
            session.select(acting_ids(session.world))

    def _successor(self, was: list[int], gone: set[int], before: World) -> list[int]:
        """Return the row to select after a removal: the next, or else one above if it is no PC."""
        last = max((row for row, key in enumerate(was) if key in gone), default=len(was))
        shown = set(self.rows.ids)
        if below := [key for key in was[last:] if key in shown]:
            return below[:1]
        above = [key for key in was[:last] if key in shown][-1:]
        return [key for key in above if before.character(key).role != "pc"]

    def _choose_newcomers(self, request: object, before: World) -> None:
        if len(self._session.characters) > len(before.characters):
            self.choose(
                self._session.characters.keys() - {character.id for character in before.characters}
            )
