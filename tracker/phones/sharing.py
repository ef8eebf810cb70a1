"""Gives the window its handle on the server that the phones connect to."""

from collections.abc import Callable, Iterable

from tracker.phones.events import (
    Attendance,
    AttendanceReport,
    Event,
    FromServer,
    PassOn,
    PhoneState,
    Received,
    RemovePhones,
    Stopped,
    TurnAway,
)
from tracker.phones.listening import listen
from tracker.phones.messages import SeatMessage
from tracker.phones.screens import Board, RecapText, Reply
from tracker.phones.seats import SeatedPhone, Seating, new_secret
from tracker.phones.seats_file import read_seating, seats_path, write_seating
from tracker.phones.server_limits import MOST_PHONES
from tracker.phones.server_process import ServerProcess
from tracker.rules.text import Refused

__all__ = ["Attendance", "Event", "PhoneState", "Received", "Sharing", "Stopped"]


class Sharing:
    """Shares one campaign on one address. No method waits for a phone or for the server.

    The seats are decided and saved here, and the server is told of them afterwards. So a phone
    that has been removed stays removed, whatever happens to the server. `on_event` is called on
    another thread.
    """

    def __init__(
        self, address: str, port: int, campaign_id: str, on_event: Callable[[Event], None]
    ) -> None:
        self._on_event = on_event
        self._report = AttendanceReport(Attendance("", (), False), {})
        self._removed_ids: set[int] = set()
        self._path = seats_path(campaign_id)
        listener = listen(address, port)
        self.address: str = listener.getsockname()[0]
        self.port: int = listener.getsockname()[1]
        try:
            self._seating = read_seating(self._path)
            write_seating(self._path, self._seating)
            self._server = ServerProcess(listener, self._take_message)
        except OSError as error:
            listener.close()
            raise Refused(f"Sharing cannot be started: {error.strerror}.") from None
        except BaseException:
            listener.close()
            raise
        self.process_id = self._server.pid
        self._server.post(self._seating)
        self._server.start_threads()

    def show(self, board: Board) -> None:
        self._server.post(board)

    def reply(self, connection: int, message: Reply | RecapText) -> None:
        self._server.post(PassOn(connection, message))

    def admit(self, phone_id: int) -> None:
        """Give a phone the seat that it asks for, beside any that it has."""
        phone = self._phone(self._report, phone_id)
        if phone.asks_for is not None:
            self.hold(phone_id, (*self._held_by(phone_id), phone.asks_for))

    def turn_away(self, phone_id: int) -> None:
        """Refuse a phone the seat that it asks for. It keeps any that it has."""
        self._server.post(TurnAway(phone_id))

    def hold(self, phone_id: int, character_ids: Iterable[int]) -> None:
        """Set all the characters that a phone holds. With none, it has to ask again."""
        report = self._report
        code = self._phone(report, phone_id).code
        phones = self._seated_except(phone_id)
        if held := tuple(dict.fromkeys(character_ids)):
            if len(phones) >= MOST_PHONES:
                raise Refused(f"At most {MOST_PHONES} phones can join. Remove one first.")
            phones += (SeatedPhone(phone_id, code, report.secret_hashes[phone_id], held),)
        seating = Seating(self._seating.link_secret, phones)
        write_seating(self._path, seating)
        self._seating = seating
        self._server.post(seating)

    def remove(self, phone_id: int) -> None:
        """Shut a phone out, and change the link so that it cannot ask again."""
        self._removed_ids.add(phone_id)
        self._remove(RemovePhones(phone_id, Seating(new_secret(), self._seated_except(phone_id))))

    def remove_all(self) -> None:
        self._removed_ids.update(self._report.secret_hashes)
        self._remove(RemovePhones(None, Seating(new_secret())))

    def stop(self) -> None:
        self._server.stop()

    def _remove(self, removal: RemovePhones) -> None:
        """Carry out a removal even if it cannot be saved, since that is the safer way to fail."""
        self._seating = removal.seating
        self._server.post(removal)
        try:
            write_seating(self._path, removal.seating)
        except Refused as refusal:
            raise Refused(f"{refusal} The removal lasts only until sharing stops.") from None

    def _phone(self, report: AttendanceReport, phone_id: int) -> PhoneState:
        for phone in report.attendance.phones:
            if phone.id == phone_id and phone_id not in self._removed_ids:
                return phone
        raise Refused("That phone has left.")

    def _seated_except(self, phone_id: int) -> tuple[SeatedPhone, ...]:
        return tuple(each for each in self._seating.phones if each.id != phone_id)

    def _held_by(self, phone_id: int) -> tuple[int, ...]:
        return next((it.character_ids for it in self._seating.phones if it.id == phone_id), ())

    def _take_message(self, message: FromServer) -> None:
        if isinstance(message, AttendanceReport):
            self._report = message
            self._on_event(message.attendance)
        elif isinstance(message, Received) and not self._is_still_allowed(message):
            ticket = message.message.ticket if isinstance(message.message, SeatMessage) else ""
            self.reply(message.connection, Reply(ticket, "This phone no longer has that seat."))
        else:
            self._on_event(message)

    def _is_still_allowed(self, received: Received) -> bool:
        """Catch a message that was on its way when the GM took the seat away."""
        held, message = self._held_by(received.phone_id), received.message
        return message.character in held if isinstance(message, SeatMessage) else bool(held)
