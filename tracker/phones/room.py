"""Decides, in the server, who each connection is and what it may see and send."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from tracker.phones import server_limits
from tracker.phones.connections import KnownPhone, PhoneConnection
from tracker.phones.events import (
    Attendance,
    AttendanceReport,
    FromServer,
    PassOn,
    PhoneState,
    Received,
    RemovePhones,
    ToServer,
    TurnAway,
)
from tracker.phones.messages import (
    FromPhone,
    FromSeat,
    Hello,
    Join,
    Ping,
    Refresh,
    SeatMessage,
    WantRecap,
)
from tracker.phones.screens import Board, Lobby, OwnSecret, Pong, Reply, Screen
from tracker.phones.seats import Seating, hash_of, is_secret_of, new_secret

_OLD_LINK = "This link does not work. Scan the code on the GM's screen."


class Room:
    """The phones and their connections. It is used only on the server's event loop."""

    def __init__(
        self, origin: str, seating: Seating, tell_window: Callable[[FromServer], None]
    ) -> None:
        self._origin = origin
        self._tell_window = tell_window
        self._link_secret = seating.link_secret
        self._board: Board | None = None
        self._phones: dict[int, KnownPhone] = {}
        self._connections: dict[int, PhoneConnection] = {}
        self._phone_ids = count(max((each.id for each in seating.phones), default=0) + 1)
        self._connection_ids = count(1)
        self._awaited_replies: dict[int, asyncio.Event] = {}
        self._has_anyone_come = False
        self._may_have_changed = asyncio.Event()
        self.obey(seating)

    async def report_attendance(self) -> None:
        """Tell the window which phones are here whenever that changes, with a pause between."""
        last = None
        while True:
            await self._may_have_changed.wait()
            self._may_have_changed.clear()
            if (report := self._attendance_report()) != last:
                self._tell_window(last := report)
                await asyncio.sleep(server_limits.SECONDS_BETWEEN_ATTENDANCES)

    def note_visitor(self) -> None:
        self._has_anyone_come = True
        self._may_have_changed.set()

    def obey(self, message: ToServer) -> None:
        """Carry out a message from the window."""
        match message:
            case PassOn():
                if connection := self._connections.get(message.connection):
                    connection.post(message.message)
                if awaited := self._awaited_replies.get(message.connection):
                    awaited.set()
                return
            case Board():
                self._board = message
            case Seating():
                self._seat(message)
            case TurnAway():
                self._turn_away(message.phone_id)
            case RemovePhones():
                self._remove(message.phone_id)
                self._seat(message.seating)
        self._forget_idle_phones()
        self._refresh()

    def greet(self, hello: Hello, address: str) -> PhoneConnection:
        """Return a new connection, which is already shut out if it has no valid secret."""
        connection = PhoneConnection(next(self._connection_ids), address)
        connection.link_secret = hello.link
        owners = [
            phone
            for secret in (hello.phone, *hello.older)
            for phone in self._phones.values()
            if is_secret_of(secret, phone.secret_hash)
        ]
        # A seat that it already has counts for more than one that another tab has asked for.
        connection.phone = max(owners, key=lambda each: bool(each.character_ids), default=None)
        self._connections[connection.id] = connection
        self._check_and_show(connection)
        self._may_have_changed.set()
        return connection

    def leave(self, connection: PhoneConnection) -> None:
        del self._connections[connection.id]
        self._may_have_changed.set()

    def take(self, connection: PhoneConnection, message: FromPhone) -> None:
        """Carry out a message from a phone, or refuse it."""
        refusal = ""
        match message:
            case Hello():
                refusal = "This connection has already said hello."
            case Ping():
                connection.post(Pong())
            case Refresh():
                connection.last_screen = None
                connection.post_screen()
            case Join():
                refusal = self._join(connection, message.character)
            case _:
                refusal = self._queue_for_window(connection, message)
        if refusal:
            ticket = message.ticket if isinstance(message, SeatMessage) else ""
            connection.post(Reply(ticket, refusal))

    def screen_of(self, connection: PhoneConnection) -> Lobby | Screen | None:
        """Return what a connection may see, or None until the window has supplied it."""
        board, phone = self._board, connection.phone
        if board is None:
            return None
        if phone is None:
            return Lobby(board.pcs, notice=connection.notice)
        held = phone.character_ids
        if not held:
            return Lobby(board.pcs, phone.code, phone.asks_for)
        seats = tuple(board.seats[each] for each in held if each in board.seats)
        others = tuple(each for each in board.pcs if each.id not in held)
        if not seats and others != board.pcs:
            return None  # It has just been admitted, and the next board will have its seat.
        return Screen(board.party, seats, others, "" if phone.asks_for is None else phone.code)

    def portraits_on(self, screen: Lobby | Screen) -> dict[str, str]:
        if self._board is None or isinstance(screen, Lobby):
            return {}
        standings = (*screen.party.members, *(each.sheet.standing for each in screen.seats))
        keys = {each.face.portrait for each in standings}
        return {key: picture for key, picture in self._board.portraits.items() if key in keys}

    def _seat(self, seating: Seating) -> None:
        self._link_secret = seating.link_secret
        for each in seating.phones:
            self._phones.setdefault(each.id, KnownPhone(each.id, each.code, each.secret_hash))
        held_by = {each.id: each.character_ids for each in seating.phones}
        for phone in self._phones.values():
            held = held_by.get(phone.id, ())
            if phone.asks_for in held or (held and not phone.character_ids):
                phone.asks_for = None
            phone.character_ids = held

    def _turn_away(self, phone_id: int) -> None:
        if phone := self._phones.get(phone_id):
            phone.asks_for = None
            if not phone.character_ids:
                for connection in self._connections_of(phone):
                    connection.notice = "The GM did not let this phone in."

    def _remove(self, phone_id: int | None) -> None:
        for phone in [each for each in self._phones.values() if phone_id in (None, each.id)]:
            for connection in self._connections_of(phone):
                connection.shut_out("The GM has removed this phone.")
            self._forget(phone)

    def _forget_idle_phones(self) -> None:
        """Forget those that neither have a seat nor ask for one that exists."""
        for phone in list(self._phones.values()):
            if not self._is_pc(phone.asks_for):
                phone.asks_for = None
                if not phone.character_ids:
                    self._forget(phone)

    def _forget(self, phone: KnownPhone) -> None:
        del self._phones[phone.id]
        phone.character_ids = ()
        for connection in self._connections_of(phone):
            connection.phone = None

    def _refresh(self) -> None:
        for connection in self._connections.values():
            self._check_and_show(connection)
        self._may_have_changed.set()

    def _check_and_show(self, connection: PhoneConnection) -> None:
        if connection.phone or is_secret_of(connection.link_secret, hash_of(self._link_secret)):
            connection.post_screen()
        else:
            connection.shut_out(_OLD_LINK)

    def _join(self, connection: PhoneConnection, character_id: int) -> str:
        """Have a phone ask for a seat. Return why it cannot, if it cannot."""
        if not self._is_pc(character_id):
            return "That character is not one of the PCs."
        if connection.phone is None:
            if refusal := self._make_room_to_wait(connection.address):
                return refusal
            # It gets its secret now, so that it can sleep or reload while the GM decides.
            secret = new_secret()
            phone = KnownPhone(
                next(self._phone_ids), self._new_code(), hash_of(secret), connection.address
            )
            connection.phone = self._phones[phone.id] = phone
            connection.notice = ""
            connection.post(OwnSecret(secret))
        elif character_id in connection.phone.character_ids:
            return "This phone already has that character."
        connection.phone.asks_for = character_id
        for each in self._connections_of(connection.phone):
            each.post_screen()
        self._may_have_changed.set()
        return ""

    def _make_room_to_wait(self, address: str) -> str:
        """Drop the oldest waiting phone that has gone, if need be. Return why there is no room."""
        waiting = [each for each in self._phones.values() if not each.character_ids]
        if len(self._phones) - len(waiting) >= server_limits.MOST_PHONES:
            return "Too many phones have joined. Ask the GM to remove one."
        from_here = [each for each in waiting if each.address == address]
        has_its_share = len(from_here) >= server_limits.MOST_WAITING_PER_ADDRESS
        if has_its_share or len(waiting) >= server_limits.MOST_WAITING_PHONES:
            rivals = from_here if has_its_share else waiting
            gone = [each for each in rivals if not self._connections_of(each)]
            if not gone:
                return "Too many phones are waiting for the GM. Try again in a moment."
            self._forget(gone[0])
        return ""

    def _new_code(self) -> str:
        taken = {each.code for each in self._phones.values()}
        while (code := str(1000 + secrets.randbelow(9000))) in taken:
            pass
        return code

    def _queue_for_window(self, connection: PhoneConnection, message: FromSeat | WantRecap) -> str:
        """Return why the message may not go to the window, if it may not."""
        phone = connection.phone
        if phone is None or not phone.character_ids:
            return "The GM has not let this phone in yet."
        if isinstance(message, SeatMessage) and message.character not in phone.character_ids:
            return "That character is not yours."
        if len(phone.queued) >= server_limits.MOST_QUEUED_MESSAGES:
            return "Your earlier messages have not been answered yet. Try again in a moment."
        phone.queued.append((connection, message))
        if phone.forwarding is None or phone.forwarding.done():
            phone.forwarding = asyncio.create_task(self._forward(phone))
        return ""

    async def _forward(self, phone: KnownPhone) -> None:
        """Give the window a phone's messages, one at a time and only so quickly."""
        while phone.queued:
            connection, message = phone.queued.popleft()
            allowance = phone.recap_allowance if isinstance(message, WantRecap) else phone.allowance
            await asyncio.sleep(allowance.spend())
            replied = self._awaited_replies[connection.id] = asyncio.Event()
            self._tell_window(Received(connection.id, phone.id, message))
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(replied.wait(), server_limits.SECONDS_FOR_THE_WINDOW)
                if replied.is_set() or connection.id not in self._connections:
                    break
            self._awaited_replies.pop(connection.id, None)

    def _is_pc(self, character_id: int | None) -> bool:
        return self._board is not None and any(it.id == character_id for it in self._board.pcs)

    def _connections_of(self, phone: KnownPhone) -> list[PhoneConnection]:
        return [each for each in self._connections.values() if each.phone is phone]

    def _attendance_report(self) -> AttendanceReport:
        phones = sorted(self._phones.values(), key=lambda each: each.id)
        states = tuple(
            PhoneState(
                it.id, it.code, it.character_ids, it.asks_for, bool(self._connections_of(it))
            )
            for it in phones
        )
        attendance = Attendance(
            f"{self._origin}/#{self._link_secret}", states, self._has_anyone_come
        )
        return AttendanceReport(attendance, {each.id: each.secret_hash for each in phones})
