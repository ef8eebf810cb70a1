"""The gestures of play, as commands on the selection."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from tracker.language import Request, write_line
from tracker.rules import Refused
from tracker.rules.engine.transaction import out_of_play
from tracker.rules.model.commands import (
    Activity,
    Answer,
    Continue,
    Ids,
    Move,
    NextEvent,
    Order,
    Plan,
    SetActivity,
    SetAside,
    Stop,
    Travel,
    Wait,
)
from tracker.rules.model.gametime import DAY, span
from tracker.rules.model.world import World
from tracker.rules.queries.preview import wait_length
from tracker.rules.spec.names import find
from tracker.rules.text.words import counted
from tracker.store.history import Redo, Undo
from ui.controllers.session import Notice, Session


class Play(QObject):
    trip_reported = Signal(object, object)
    """The world before a trip, and as it stands."""
    moved_on = Signal()
    """After anything else that the GM does."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._dropped: Move | None = None
        self._before_the_trip: World | None = None
        session.acted.connect(self._select_newcomers)
        session.acted.connect(self._follow_trip)
        session.acted.connect(self._remember_a_dropped_trip)
        session.opened.connect(self._forget_trip)
        session.opened.connect(self._forget_the_dropped_trip)

    def submit(self, request: Request) -> None:
        """Send a request, unless it is a wait so long that it needs asking about."""
        if not (isinstance(request, Wait | NextEvent) and self._offer_ordinary_days(request)):
            self._session.send(request)

    def on_selection(self, make: Callable[[Ids], Order]) -> None:
        self._session.send(make(self._session.selection))

    def on_party(self, make: Callable[[Ids], Order]) -> None:
        if party := self._party():
            self._session.send(make(party))

    def select_party(self) -> None:
        if party := self._party():
            self._session.select(party)

    def toggle_activity(self, activity: Activity) -> None:
        """Start it, or end it if everyone selected is already at it. Rest also ends a sleep."""
        able = [who for who in self._session.selected if not out_of_play(who)]
        ending = all(who.activity in (activity, "sleeping") for who in able)
        self.on_selection(lambda who: SetActivity(who, "active" if ending else activity))

    def toggle_aside(self) -> None:
        aside = not all(who.aside for who in self._session.selected)
        self.on_selection(lambda who: SetAside(who, aside))

    def unfinished_trip(self) -> tuple[Ids, int] | None:
        """Who was on a trip that has halted or was dropped, and its days to go."""
        world = self._session.world
        trip = _trip_of(world) or self._dropped
        if trip is None or not trip.start <= world.elapsed < trip.end:
            return None
        return trip.who, max(1, (trip.end - world.elapsed) // DAY)

    def _remember_a_dropped_trip(self, request: Request, before: World) -> None:
        """Treating someone drops the rest of a trip (C5), but the GM will want to go on."""
        if _sets_out(request) or isinstance(request, Undo | Redo):
            self._dropped = None
        elif before.halted and not isinstance(request, Continue) and (trip := _trip_of(before)):
            self._dropped = trip
            if unfinished := self.unfinished_trip():
                days = counted(unfinished[1], "day")
                self._session.noticed.emit(Notice(f"The trip is broken off. T travels on: {days}."))

    def _forget_the_dropped_trip(self) -> None:
        self._dropped = None

    def _party(self) -> Ids:
        try:
            return find(self._session.world.characters, "party")
        except Refused as refusal:
            self._session.complain(str(refusal))
            return ()

    def _offer_ordinary_days(self, request: Wait | NextEvent) -> bool:
        session = self._session
        try:
            seconds = wait_length(session.world, request)
        except Refused:
            return False
        awake = tuple(
            who.id
            for who in session.world.characters
            if not out_of_play(who) and who.activity != "sleeping"
        )
        if seconds < DAY or not awake:
            return False
        days = Travel(awake, seconds - seconds % DAY)
        ordinary = Plan((days, Wait(seconds % DAY))) if seconds % DAY else days
        choices = (
            ("Ordinary days", partial(session.send, ordinary, write_line(session.world, days))),
            ("Nobody sleeps", partial(session.send, request)),
        )
        question = f"Let {span(seconds)} pass as ordinary days, with a sleep each night?"
        session.noticed.emit(Notice(question, choices=choices))
        return True

    def _select_newcomers(self, request: Request, before: World) -> None:
        known = {who.id for who in before.characters}
        if new := [who.id for who in self._session.world.characters if who.id not in known]:
            self._session.select(new)

    def _follow_trip(self, request: Request, before: World) -> None:
        if _sets_out(request):
            self._before_the_trip = before
        elif not isinstance(request, Answer | Continue | Stop) and not self._session.world.agenda:
            self._forget_trip()
        world = self._session.world
        if self._before_the_trip and not world.pending:
            self.trip_reported.emit(self._before_the_trip, world)
            if not world.halted:
                self._forget_trip()
        else:
            self.moved_on.emit()

    def _forget_trip(self) -> None:
        self._before_the_trip = None


def _sets_out(request: Request) -> bool:
    orders = request.orders if isinstance(request, Plan) else (request,)
    return any(isinstance(order, Travel) for order in orders)


def _trip_of(world: World) -> Move | None:
    moves = (step for step in world.agenda if isinstance(step, Move))
    return next((move for move in moves if move.manner == "travel"), None)
