"""What a trip consists of, and following one from setting out to its summary."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from tracker.forecast.endurance import longest_trip
from tracker.language.verbs import Request
from tracker.language.writing import write_line
from tracker.rules.engine.transaction import out_of_play
from tracker.rules.model.commands import (
    Act,
    AgendaStep,
    Answer,
    Continue,
    Downtime,
    Edit,
    Ids,
    Move,
    Order,
    Plan,
    SetActivity,
    SetOptions,
    Stop,
    Travel,
)
from tracker.rules.model.gametime import DAY, full_duration, write_time
from tracker.rules.model.progress import Progress
from tracker.rules.model.world import World
from tracker.rules.queries.trips import after_orders, ration_orders
from tracker.rules.queries.upcoming import night_left, sleep_owed
from tracker.rules.systems import SYSTEMS, store_names
from tracker.store.history import Redo, Undo
from ui.changes import Changed
from ui.controllers.play import Play
from ui.kit.preferences import Preferences
from ui.session import Complain, Session


class TripChoices(NamedTuple):
    travel: Travel
    """Its time need not be whole days."""
    rations: str = ""
    rations_from: int = 1
    """The day on which those begin."""
    lodging: Mapping[str, str] = {}
    """The fields and, in `weather`, the options that the GM changed for it."""
    weather: Mapping[str, str] = {}
    finish_night: bool = False


class Trips(QObject):
    reported = Signal(object, object, str)
    """The world before a trip, as it stands, and whether it was a `trip` or `downtime`."""
    moved_on = Signal()
    """After anything else that the GM does."""

    def __init__(self, session: Session, play: Play, preferences: Preferences) -> None:
        super().__init__(session)
        self._session, self._play = session, play
        self._preferences, self._kind = preferences, ""
        self._dropped: Move | None = None
        self._then: tuple[AgendaStep, ...] = ()
        self._before_the_trip: World | None = None
        session.acted.connect(self._follow_trip)
        session.acted.connect(self._remember_a_dropped_trip)
        session.watch(Changed.CAMPAIGN, self._forget)

    def able(self, character_ids: Ids) -> Ids:
        wanted = set(character_ids)
        roster = self._session.world.characters
        return tuple(each.id for each in roster if each.id in wanted and not out_of_play(each))

    def watchers(self, named: Ids, going: Ids) -> Ids:
        group = map(self._session.characters.__getitem__, set(named).intersection(going))
        return self.able(
            tuple(
                character.id
                for character in group
                if character.state == "awake" and not character.is_vehicle
            )
        )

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

    def orders(self, trip: TripChoices) -> list[Order]:
        world, travel = self._session.world, trip.travel
        days, hours = divmod(travel.seconds, DAY)
        orders = self._preparations(trip)
        if trip.finish_night and (night := self.night_left(travel.character_ids)):
            orders.append(SetActivity(travel.character_ids, "sleeping", night))
        first = min(days, trip.rations_from - 1) if trip.rations else days
        orders += [replace(travel, seconds=first * DAY)] if first else []
        if trip.rations and (first < days or not first):
            orders += ration_orders(
                world, travel.character_ids, dict.fromkeys(store_names(), trip.rations)
            )
            orders += [replace(travel, seconds=(days - first) * DAY)] if days else []
        return orders + (_march(travel, hours) if hours else [])

    def _preparations(self, trip: TripChoices) -> list[Order]:
        camping = {key for key, each in SYSTEMS.items() if any(field.camp for field in each.fields)}
        roster = self._session.characters
        campers = tuple(
            character
            for character in trip.travel.character_ids
            if roster[character].system in camping
        )
        return [
            *([Edit(campers, dict(trip.lodging))] if trip.lodging and campers else []),
            *([SetOptions(dict(trip.weather))] if trip.weather else []),
        ]

    def night_left(self, character_ids: Ids) -> int:
        """Setting out in the middle of the night would waste the sleep so far."""
        world = self._session.world
        trip = _trip_of(world) or self._dropped
        if trip and world.elapsed < trip.end and trip.shift_at(world.elapsed) is not None:
            dawn = (trip.start - world.elapsed) % DAY
            return max(dawn, sleep_owed(world, character_ids, world.elapsed + dawn - trip.camp))
        return night_left(world, character_ids)

    def set_out(self, trip: TripChoices, complain: Complain) -> bool:
        label = write_line(self._session.world, trip.travel)
        return self._play.submit(Plan(tuple(self.orders(trip))), complain, label)

    def endurance(self, trip: TripChoices) -> Callable[[Progress], dict[str, int]]:
        """The work of finding the longest trip on each ration."""
        world, before = self._session.world, self._preparations(trip)

        def work(progress: Progress) -> dict[str, int]:
            longest = {}
            for done, ration in enumerate(("full", "half")):
                edits = ration_orders(
                    world, trip.travel.character_ids, dict.fromkeys(store_names(), ration)
                )
                if edits or not done:
                    start = after_orders(world, [*before, *edits])
                    half_of_it = partial(lambda done, share: progress((done + share) / 2), done)
                    longest[ration] = longest_trip(start, trip.travel, half_of_it)
            return longest

        return work

    def unfinished(self) -> TripChoices | None:
        """What is left of a trip that has halted or was dropped, with any change of rations."""
        world = self._session.world
        trip, then = (
            (_trip_of(world), world.agenda) if _trip_of(world) else (self._dropped, self._then)
        )
        if trip is None or not trip.start <= world.elapsed < trip.end:
            return None
        first = (trip.end - world.elapsed) // DAY
        days = max(1, first + sum(step.seconds for step in then if isinstance(step, Travel)) // DAY)
        fields = {
            name
            for each in SYSTEMS.values()
            if each.stores
            for name in each.stores.rations.values()
        }
        edits = (step.fields.items() for step in then if isinstance(step, Edit))
        rations = next((text for edit in edits for name, text in edit if name in fields), "")
        return TripChoices(Travel(trip.character_ids, days * DAY), rations, first + 1)

    def _remember_a_dropped_trip(self, request: Request, before: World) -> None:
        """Treating someone drops the rest of a trip (C5), but the GM will want to go on."""
        goes_on = isinstance(request, Continue) or self._session.world.agenda == before.agenda
        if _sets_out(request) or isinstance(request, Undo | Redo):
            self._dropped = None
        elif before.halted and not goes_on and (trip := _trip_of(before)):
            self._dropped, self._then = trip, before.agenda
            if unfinished := self.unfinished():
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
        self._dropped = self._before_the_trip = None


def _march(travel: Travel, seconds: int) -> list[Order]:
    """Of some hours, with no camp."""
    orders: list[Order] = [SetActivity(travel.character_ids, "active", seconds)]
    if travel.every:
        times = {"every": write_time(travel.every), "lasts": write_time(seconds)}
        orders.insert(0, Act("exert", travel.character_ids, (travel.effort,), times))
    return orders


def _sets_out(request: Request) -> str:
    orders = request.orders if isinstance(request, Plan) else (request,)
    if any(isinstance(order, Downtime) for order in orders):
        return "downtime"
    return "trip" if any(isinstance(order, Travel) for order in orders) else ""


def _trip_of(world: World) -> Move | None:
    moves = (step for step in world.agenda if isinstance(step, Move))
    return next((move for move in moves if move.manner == "travel"), None)
