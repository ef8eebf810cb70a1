"""Follows the campaign, and turns each message from a seat into a request or a refusal."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, cast

from tracker.amending import PastRoll, Spend, count_back_to
from tracker.phones.board import SeatOffer
from tracker.phones.messages import (
    AnswerRoll,
    AskToAttack,
    AskToRest,
    AskToRoll,
    Decline,
    EndTurn,
    FromSeat,
    SpendPoint,
    TakeBack,
    TicketKind,
)
from tracker.phones.requests import Ask, PhoneRefused, PlayerRequest, is_overtaken, request_for
from tracker.phones.tickets import Tickets, ids_whose_turn_ended, is_undo_or_redo
from tracker.rules.engine import NextTurn
from tracker.rules.model import LONG_WAIT, Answer, Dice, Request, Roll
from tracker.rules.queries import acting_ids
from tracker.rules.spec import Total, read_total, short_name
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import Refused
from tracker.rules.wording import say
from tracker.store import SaveFailed, Snapshot
from tracker.views.seat_content import SeatView
from tracker.views.seat_rolls import own_rolls, roll_to_offer_a_point_on
from tracker.views.seats import seat_views
from tracker.views.secret_rolls import secrets_of

_TICKET_KINDS: dict[type, TicketKind] = {
    AnswerRoll: "roll",
    Decline: "roll",
    SpendPoint: "spend",
    EndTurn: "turn",
    AskToAttack: "ask",
    AskToRoll: "ask",
    AskToRest: "ask",
    TakeBack: "request",
}
_TOO_LATE: dict[TicketKind, str] = {
    "roll": "That roll has been answered or changed, so yours was not used.",
    "spend": "That roll has changed or passed, so no point was spent.",
    "turn": "That turn has passed or changed, so nothing was done.",
    "ask": "Things have changed since you chose that. Ask again.",
    "request": "That request is no longer waiting.",
}


class PlayerAction(NamedTuple):
    """What a player does without asking the GM."""

    request: Request
    words: str
    """Such as `Kael rolls 14`. It also names the step to undo."""


class _Seat(NamedTuple):
    view: SeatView
    tickets: dict[TicketKind, str]
    point_roll: PastRoll | None


class _Waiting(NamedTuple):
    ask: Ask
    request: PlayerRequest


class _Notice(NamedTuple):
    text: str
    until: int
    """The second after which it is no longer shown, unless their turn ends first."""


class Desk:
    """It changes no campaign. A ticket is used up when `follow` sees that its thing was done."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._tickets = snapshot, Tickets()
        self._seats: dict[int, _Seat] = {}
        """The seats that have been worked out since the last change."""
        self._waiting: dict[int, _Waiting] = {}
        self._notices: dict[int, _Notice] = {}

    @property
    def requests(self) -> tuple[PlayerRequest, ...]:
        """The requests that wait for the GM, oldest first."""
        return tuple(each.request for each in self._waiting.values())

    def follow(self, snapshot: Snapshot) -> None:
        """Take note of a change. Every change must come here, in order."""
        if snapshot is self._snapshot:
            return
        before, self._snapshot, self._seats = self._snapshot, snapshot, {}
        self._tickets.follow(before, snapshot)
        if self._waiting or self._notices:
            self._follow_with_requests(before)

    def offers(self, character_ids: Iterable[int]) -> dict[int, SeatOffer]:
        """Return what the players of these characters may do now."""
        return {
            key: SeatOffer(seat.view, seat.tickets, self._asked(key), self._notice(key))
            for key, seat in self._seats_of(character_ids).items()
        }

    def read(self, message: FromSeat, held_ids: Collection[int]) -> PlayerAction | None:
        """Return what to do for a phone that holds these characters, or raise `PhoneRefused`.

        A message that only makes or withdraws a request is dealt with here, and returns None.
        """
        key, kind = message.character, _TICKET_KINDS[type(message)]
        if key not in held_ids or (seat := self._seats_of([key]).get(key)) is None:
            raise PhoneRefused("That character is not yours.")
        if (ticket := self._tickets.find(key, kind, message.ticket)) is None:
            raise PhoneRefused(_TOO_LATE[kind])
        if isinstance(message, AnswerRoll | Decline):
            return self._answer(cast(Roll, ticket.subject), message)
        if isinstance(message, SpendPoint):
            return self._spend(seat, message)
        if isinstance(message, EndTurn):
            return self._end_turn(key, held_ids)
        if isinstance(message, TakeBack):
            self._drop(key)
        else:
            request = request_for(self._snapshot.world, seat.view, message)
            self._drop(key)
            self._waiting[key] = _Waiting(message, request)
        return None

    def close(self, request: PlayerRequest, notice: str = "") -> None:
        """Drop a request, if it still waits, and show its player this notice."""
        if request in self.requests:
            self._drop(request.character_id, notice)

    def keep_requests_of(self, character_ids: Collection[int]) -> None:
        for key in self._waiting.keys() - character_ids:
            self._drop(key)

    def _drop(self, character_id: int, notice: str = "") -> None:
        self._waiting.pop(character_id, None)
        self._seats.pop(character_id, None)
        self._notices.pop(character_id, None)
        if notice:
            self._notices[character_id] = _Notice(notice, self._snapshot.world.elapsed + LONG_WAIT)
        self._tickets.cancel([character_id], "ask", "request")

    def _asked(self, character_id: int) -> str:
        waiting = self._waiting.get(character_id)
        return waiting.request.own_words if waiting else ""

    def _notice(self, character_id: int) -> str:
        notice = self._notices.get(character_id)
        return notice.text if notice else ""

    def _follow_with_requests(self, before: Snapshot) -> None:
        snapshot, world = self._snapshot, self._snapshot.world
        ended = ids_whose_turn_ended(before.world, world)
        for key, notice in list(self._notices.items()):
            if key in ended or world.elapsed > notice.until:
                del self._notices[key]
        is_new = before.journal.edition == snapshot.journal.edition
        is_new = is_new and not is_undo_or_redo(before, snapshot)
        recorded = snapshot.undo[-1].orders() if is_new and self._waiting else ()
        orders = [each.order for each in recorded if each.entry >= len(before.journal)]
        for key, (_, request) in list(self._waiting.items()):
            if key in ended or is_overtaken(request, orders):
                self._drop(key)
        if world.agenda:  # No attack is offered meanwhile, so the requests are checked afterwards.
            self.keep_requests_of([each.id for each in world.characters])
            return
        seats = self._seats_of(self._waiting)
        self.keep_requests_of(seats)
        for key, (ask, _) in list(self._waiting.items()):
            try:
                self._waiting[key] = _Waiting(ask, request_for(world, seats[key].view, ask))
            except PhoneRefused:
                self._drop(key, "What you asked for can no longer be done.")

    def _seats_of(self, character_ids: Iterable[int]) -> dict[int, _Seat]:
        snapshot, wanted = self._snapshot, list(character_ids)
        present = {each.id for each in snapshot.world.characters}
        if missing := [key for key in wanted if key in present and key not in self._seats]:
            rolls = own_rolls(snapshot.world)
            for key, view in seat_views(snapshot, missing).items():
                self._seats[key] = self._seat(key, view, rolls.get(key))
        return {key: self._seats[key] for key in wanted if key in self._seats}

    def _seat(self, character_id: int, view: SeatView, roll: Roll | None) -> _Seat:
        point_roll = None
        subjects: dict[TicketKind, object] = {}
        if roll and view.roll and not view.roll.given:
            subjects["roll"] = roll
        if view.last_roll and view.last_roll.spend:
            point_roll = roll_to_offer_a_point_on(self._snapshot, character_id)
        if point_roll:
            subjects["spend"] = point_roll.record
        if view.has_the_turn:
            subjects["turn"] = None
        if view.attack or view.traits or view.activities:
            subjects["ask"] = view.has_the_turn
        if character_id in self._waiting:
            subjects["request"] = None
        return _Seat(view, self._tickets.issue(character_id, subjects), point_roll)

    def _answer(self, roll: Roll, message: AnswerRoll | Decline) -> PlayerAction:
        world, name = self._snapshot.world, self._name(message.character)
        assert world.pending is not None
        early = None if roll == world.pending.roll else roll
        if isinstance(message, Decline):
            if not roll.optional:
                raise PhoneRefused("That roll cannot be declined.")
            answer = Answer(decline=True, early=early, from_phone=True)
            return PlayerAction(answer, f"{name} does not {say(roll.reason).lower()}")
        total = _total(message.total, roll.dice, is_secret=secrets_of(world, roll).dice)
        words = f"{name} has it rolled" if total is None else f"{name} rolls {total}"
        return PlayerAction(Answer(total, early=early, from_phone=True), words)

    def _spend(self, seat: _Seat, message: SpendPoint) -> PlayerAction:
        world = self._snapshot.world
        character = world.character(message.character)
        points = SYSTEMS[character.system].points
        assert seat.point_roll is not None
        assert points is not None
        dice = points.extra_die or seat.point_roll.record.roll.dice
        is_secret = not (seat.view.last_roll and seat.view.last_roll.spend_dice)
        total = _total(message.total, dice, is_secret=is_secret)
        if total == 0 and points.extra_die:
            raise PhoneRefused("A die shows at least 1.")
        back = count_back_to(self._snapshot, seat.point_roll)
        spend = Spend(character.id, None if total is None else str(total), back, from_phone=True)
        return PlayerAction(spend, f"{self._name(character.id)} spends a {points.name}")

    def _end_turn(self, character_id: int, held_ids: Collection[int]) -> PlayerAction:
        world = self._snapshot.world
        if world.agenda:
            raise PhoneRefused(
                "The game is waiting for a roll or for the GM. Try again after that."
            )
        if not set(acting_ids(world)) <= set(held_ids):
            raise PhoneRefused("Others share this turn, so the GM ends it.")
        return PlayerAction(NextTurn(), f"{self._name(character_id)} ends the turn")

    def _name(self, character_id: int) -> str:
        return short_name(self._snapshot.world.character(character_id).name, 30)


def refusal_for_a_phone(refusal: Refused) -> str:
    """Return what a player is told. The rules' own words may name what is hidden from them."""
    if isinstance(refusal, PhoneRefused):
        return str(refusal)
    if isinstance(refusal, SaveFailed):
        return "The GM's computer could not save that, so it did not count. Tell the GM."
    return "That cannot be done just now, and nothing has changed. Ask the GM."


def _total(typed: str | None, dice: Dice, *, is_secret: bool) -> int | None:
    """Read a number, or a sum like 9+4, that the dice can show."""
    if typed is None:
        return None
    if is_secret:  # To take some totals and refuse others would give the dice away.
        raise PhoneRefused("Only the GM knows these dice. Have them rolled, or tell the GM.")
    if not Total.fits(typed):
        raise PhoneRefused("Type the total of your dice, as a number.")
    try:
        return read_total(typed, dice)
    except Refused as refusal:
        raise PhoneRefused(str(refusal)) from None
