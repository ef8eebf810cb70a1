"""Setting out on a trip, and following it until its summary is shown."""

from collections.abc import Mapping

from PySide6.QtCore import QObject, Signal

from tracker.language.verbs import Request
from tracker.language.writing import write_line
from tracker.rules.model.commands import (
    Answer,
    Continue,
    Downtime,
    Plan,
    Stop,
    Travel,
)
from tracker.rules.model.gametime import full_duration
from tracker.rules.model.world import World
from tracker.trips import TripChoices, trip_orders, unfinished_trip
from ui.changes import Changed
from ui.controllers.play import Play
from ui.kit.preferences import Preferences
from ui.session import Complain, Session


class Trips(QObject):
    reported = Signal(object, object, str)
    """The world before a trip, as it stands, and whether it was a `trip` or `downtime`."""
    moved_on = Signal()
    """After anything else that the GM does."""

    def __init__(self, session: Session, play: Play, preferences: Preferences) -> None:
        super().__init__(session)
        self._session, self._play = session, play
        self._preferences, self._kind = preferences, ""
        self._before_the_trip: World | None = None
        session.acted.connect(self._follow_trip)
        session.acted.connect(self._mention_an_interrupted_trip)
        session.watch(Changed.CAMPAIGN, self._forget)

    @property
    def last_plan(self) -> dict[str, str]:
        """The travel form, as it was last left in this campaign."""
        return dict(
            each.partition("=")[::2] for each in self._preferences.get(self._key, list[str]())
        )

    def remember(self, form: Mapping[str, str]) -> None:
        self._preferences.put(self._key, [f"{name}={text}" for name, text in form.items()])

    @property
    def _key(self) -> str:
        return (
            f"trips/{self._session.campaign.backups.campaign_id if self._session.campaign else ''}"
        )

    def set_out(self, trip: TripChoices, complain: Complain) -> bool:
        label = write_line(self._session.world, trip.travel)
        return self._play.submit(
            Plan(tuple(trip_orders(self._session.world, trip))), complain, label
        )

    def _mention_an_interrupted_trip(self, request: Request, before: World) -> None:
        """Treating someone cancels the rest of a trip (C5), but the GM will want to go on."""
        world = self._session.world
        interrupted = before.halted and world.interrupted_trip == before.agenda
        if interrupted and (unfinished := unfinished_trip(world)):
            days = full_duration(unfinished.travel.seconds)
            self._session.inform(f"The trip is broken off. T travels on: {days}.")

    def _follow_trip(self, request: Request, before: World) -> None:
        world = self._session.world
        if kind := _sets_out(request):
            self._before_the_trip, self._kind = before, kind
        elif not isinstance(request, Answer | Continue | Stop) and not world.agenda:
            self._before_the_trip = None
        if self._before_the_trip and not world.pending:
            self.reported.emit(self._before_the_trip, world, self._kind)
            if not world.halted:
                self._before_the_trip = None
        else:
            self.moved_on.emit()

    def _forget(self) -> None:
        self._before_the_trip = None


def _sets_out(request: Request) -> str:
    orders = request.orders if isinstance(request, Plan) else (request,)
    if any(isinstance(order, Downtime) for order in orders):
        return "downtime"
    return "trip" if any(isinstance(order, Travel) for order in orders) else ""
