"""Defines what passes through the pipes between the window and the server."""

from msgspec import Struct

from tracker.phones.messages import FromSeat, WantRecap
from tracker.phones.screens import Board, RecapText, Reply
from tracker.phones.seats import Seating


class PhoneState(Struct, frozen=True):
    id: int
    code: str
    character_ids: tuple[int, ...]
    """A phone has been admitted if it has any."""
    asks_for: int | None
    is_connected: bool


class Attendance(Struct, frozen=True):
    """Comes first when the server is listening, and then at each change."""

    link: str
    phones: tuple[PhoneState, ...]
    has_anyone_come: bool
    """Whether any browser has reached the server, which shows that no firewall is in the way."""


class Received(Struct, frozen=True):
    """A message that has been checked against the phone's seats. It needs one reply."""

    connection: int
    phone_id: int
    message: FromSeat | WantRecap


class Stopped(Struct, frozen=True):
    """The server has ended without being asked to."""

    reason: str


Event = Attendance | Received | Stopped


class AttendanceReport(Struct, frozen=True):
    attendance: Attendance
    secret_hashes: dict[int, str]
    """By phone, for the window to save when it admits one."""


class TurnAway(Struct, frozen=True):
    phone_id: int


class RemovePhones(Struct, frozen=True):
    phone_id: int | None
    """None stands for all of them."""
    seating: Seating
    """The new link, and the phones that stay."""


class PassOn(Struct, frozen=True):
    connection: int
    message: Reply | RecapText


ToServer = Board | Seating | TurnAway | RemovePhones | PassOn
FromServer = AttendanceReport | Received | Stopped
