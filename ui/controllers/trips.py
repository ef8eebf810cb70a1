"""What a trip consists of, and following one from setting out to its summary."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tracker.language.verbs import Request
from tracker.language.writing import write_line
from tracker.rules.engine.transaction import out_of_play
from tracker.rules.model.commands import (
    Answer,
    Continue,
    Edit,
    Ids,
    Move,
    Order,
    Plan,
    SetOptions,
    Stop,
    Travel,
    Wait,
)
from tracker.rules.model.gametime import DAY
from tracker.rules.model.world import World
from tracker.rules.queries.upcoming import night_left
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.words import counted
from tracker.store.history import Redo, Undo
from ui.changes import Changed
from ui.controllers.play import Play
from ui.session import Complain, Session


class TripChoices(NamedTuple):
    who: Ids
    days: int
    camp: dict[str, str]
    """The fields and, in `weather`, the options that the GM changed for it."""
    weather: dict[str, str]
    finish_night: bool


class Trips(QObject):
    reported = Signal(object, object)
    """The world before a trip, and as it stands."""
    moved_on = Signal()
    """After anything else that the GM does."""

    def __init__(self, session: Session, play: Play) -> None:
        super().__init__(session)
        self._session, self._play = session, play
        self._dropped: Move | None = None
        self._before_the_trip: World | None = None
        session.acted.connect(self._follow_trip)
        session.acted.connect(self._remember_a_dropped_trip)
        session.watch(Changed.CAMPAIGN, self._forget)

    def able(self, who: Ids) -> Ids:
        wanted = set(who)
        roster = self._session.world.characters
        return tuple(each.id for each in roster if each.id in wanted and not out_of_play(each))

    def orders(self, trip: TripChoices) -> list[Order]:
        roster = self._session.characters
        campers = tuple(
            who for who in trip.who if any(each.camp for each in SYSTEMS[roster[who].system].fields)
        )
        night = self.night_first(trip)
        return [
            *([Edit(campers, trip.camp)] if trip.camp and campers else []),
            *([SetOptions(trip.weather)] if trip.weather else []),
            *([Wait(night)] if night else []),
            Travel(trip.who, trip.days * DAY),
        ]

    def night_first(self, trip: TripChoices) -> int:
        """Setting out in the middle of the night would waste the sleep so far."""
        return night_left(self._session.world, trip.who) if trip.finish_night else 0

    def set_out(self, trip: TripChoices, complain: Complain) -> bool:
        orders = self.orders(trip)
        label = write_line(self._session.world, orders[-1])
        return self._play.submit(Plan(tuple(orders)), complain, label)

    def unfinished(self) -> tuple[Ids, int] | None:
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
            if unfinished := self.unfinished():
                days = counted(unfinished[1], "day")
                self._session.inform(f"The trip is broken off. T travels on: {days}.")

    def _follow_trip(self, request: Request, before: World) -> None:
        world = self._session.world
        if _sets_out(request):
            self._before_the_trip = before
        elif not isinstance(request, Answer | Continue | Stop) and not world.agenda:
            self._before_the_trip = None
        if self._before_the_trip and not world.pending:
            self.reported.emit(self._before_the_trip, world)
            if not world.halted:
                self._before_the_trip = None
        else:
            self.moved_on.emit()

    def _forget(self) -> None:
        self._dropped = self._before_the_trip = None


def _sets_out(request: Request) -> bool:
    orders = request.orders if isinstance(request, Plan) else (request,)
    return any(isinstance(order, Travel) for order in orders)


def _trip_of(world: World) -> Move | None:
    moves = (step for step in world.agenda if isinstance(step, Move))
    return next((move for move in moves if move.manner == "travel"), None)
