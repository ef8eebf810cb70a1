"""Defines all that a phone can be sent. Every text is plain, and already in words."""

from typing import Literal

from msgspec import Struct

from tracker.phones.messages import TicketKind
from tracker.views.seat_content import SeatView


class Face(Struct, frozen=True):
    """A character's name and token."""

    id: int
    name: str
    initials: str
    colour: int
    """The place of its colour among the tokens' colours."""
    portrait: str = ""
    """The key of its picture, if it has one. The picture itself comes in `NewPortraits`."""
    icon: str = ""
    """The Lucide icon that stands in for the initials: `users`, `rocket` or `bot`."""


class Bar(Struct, frozen=True):
    """A gauge. A pool is one bar that drains, and a level is boxes that fill."""

    label: str
    text: str
    note: str
    value: int
    top: int
    is_pool: bool
    permanent: int
    tone: str


class PhoneCountdown(Struct, frozen=True):
    activity: str
    """A key of `ACTIVITY_LABELS`."""
    label: str
    left: str
    goal: str
    progress: float


class Line(Struct, frozen=True):
    label: str
    value: str = ""
    detail: str = ""
    tone: str = ""
    trait: str = ""
    """If it can be rolled, the name to ask for."""


class PhoneSection(Struct, frozen=True):
    title: str
    lines: tuple[Line, ...]


class Standing(Struct, frozen=True):
    """How one of the party, or a squad of it, is doing."""

    face: Face
    state: str
    gauges: tuple[Bar, ...]
    penalty: str


class PhoneSheet(Struct, frozen=True):
    standing: Standing
    penalty_sum: str
    countdown: PhoneCountdown | None
    conditions: tuple[Line, ...]
    attributes: tuple[Line, ...]
    counters: tuple[Line, ...]
    sections: tuple[PhoneSection, ...]
    """The rest of the sheet: skills, weapons, abilities and so on."""


class Seat(Struct, frozen=True):
    """What only the phones that hold this character are sent."""

    sheet: PhoneSheet
    view: SeatView
    tickets: dict[TicketKind, str]
    request: str = ""
    """What they have asked for, while it waits for the GM."""
    notice: str = ""
    """What became of their last request, if the GM did not accept it."""


class Turn(Struct, frozen=True):
    name: str
    is_foe: bool
    state: Literal["done", "acting", "waiting", "out"]


class PhoneCell(Struct, frozen=True):
    text: str
    is_harm: bool = False


class Card(Struct, frozen=True):
    headline: str
    caption: str
    is_alarm: bool
    columns: tuple[str, ...]
    rows: tuple[tuple[PhoneCell, ...], ...]
    """Each has a name, a cell for each column, and an outcome."""
    notes: tuple[str, ...]


class Party(Struct, frozen=True):
    """What every admitted phone is sent."""

    moment: str
    turn_heading: str
    turns: tuple[Turn, ...]
    members: tuple[Standing, ...]
    supplies: tuple[Line, ...]
    timers: tuple[Line, ...]
    cards: tuple[Card, ...]
    """The latest results, newest first."""


class PcName(Struct, frozen=True):
    id: int
    name: str


class Board(Struct, frozen=True):
    """All that the window gives the server, which picks each phone's part of it."""

    pcs: tuple[PcName, ...]
    party: Party
    seats: dict[int, Seat]
    """The seat of each character that a phone holds."""
    portraits: dict[str, str] = {}
    """The picture of each face, as a `data:` address, by its key."""


class ToPhone(Struct, frozen=True, tag_field="type"):
    pass


class Lobby(ToPhone, frozen=True, tag="lobby"):
    """For a phone that has the link, and has not been admitted."""

    pcs: tuple[PcName, ...]
    code: str = ""
    """Once it has asked for a seat, the short code that the GM also sees."""
    asked_for: int | None = None
    notice: str = ""


class OwnSecret(ToPhone, frozen=True, tag="secret"):
    """Comes when a phone first asks for a seat, so that it may sleep while the GM decides."""

    phone: str
    """The phone's own secret, which it keeps and sends with each `Hello`."""


class Screen(ToPhone, frozen=True, tag="screen"):
    party: Party
    seats: tuple[Seat, ...]
    pcs: tuple[PcName, ...]
    """Those whose seats it could also ask for."""
    code: str = ""
    """The short code, while it asks for one more seat."""


class NewPortraits(ToPhone, frozen=True, tag="portraits"):
    """Comes before the first `Screen` of a connection that needs these pictures.

    A picture is up to 27 KB, so it is sent once, and the page keeps it under its key.
    """

    pictures: dict[str, str]
    """Each is a `data:` address."""


class RecapText(ToPhone, frozen=True, tag="recap"):
    title: str
    paragraphs: tuple[str, ...]


class Reply(ToPhone, frozen=True, tag="reply"):
    """Answers each message from a seat, and any message that is refused."""

    ticket: str = ""
    refusal: str = ""


class Pong(ToPhone, frozen=True, tag="pong"):
    pass


class ShutOut(ToPhone, frozen=True, tag="shut-out"):
    """The last message to a phone that was removed or has no valid secret. It stops trying."""

    reason: str
