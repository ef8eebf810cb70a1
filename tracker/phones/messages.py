"""Defines all that a phone can send. Anything else is refused before it reaches the window."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

ShortText = Annotated[str, Meta(max_length=200)]
TicketKind = Literal["roll", "spend", "turn", "ask", "request"]
"""What a ticket is for: the owed roll, a point, ending the turn, asking, or taking that back."""


class Message(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    pass


class Hello(Message, frozen=True, tag="hello"):
    """The first message of every connection."""

    link: ShortText = ""
    """The secret of the joining link."""
    phone: ShortText = ""
    """The phone's own secret, once it has one."""
    older: Annotated[tuple[ShortText, ...], Meta(max_length=7)] = ()
    """Its secrets from other campaigns at this address, newest first. Any may be the valid one."""


class Join(Message, frozen=True, tag="join"):
    """Asks the GM for a PC's seat."""

    character: int


class Refresh(Message, frozen=True, tag="refresh"):
    """Asks for the whole screen again, as a phone does on waking."""


class Ping(Message, frozen=True, tag="ping"):
    pass


class WantRecap(Message, frozen=True, tag="recap"):
    pass


class SeatMessage(Message, frozen=True):
    """Something that a player does for one of their characters."""

    character: int
    ticket: ShortText
    """Names the roll, turn or question that it is for. A ticket works once."""


class AnswerRoll(SeatMessage, frozen=True, tag="answer"):
    total: ShortText | None = None
    """Without a total, Winded rolls."""


class Decline(SeatMessage, frozen=True, tag="decline"):
    pass


class SpendPoint(SeatMessage, frozen=True, tag="spend"):
    total: ShortText | None = None


class EndTurn(SeatMessage, frozen=True, tag="end-turn"):
    pass


class AskToAttack(SeatMessage, frozen=True, tag="ask-attack"):
    weapon: ShortText
    target: ShortText
    mode: ShortText = ""


class AskToRoll(SeatMessage, frozen=True, tag="ask-roll"):
    trait: ShortText


class AskToRest(SeatMessage, frozen=True, tag="ask-rest"):
    activity: ShortText


class TakeBack(SeatMessage, frozen=True, tag="take-back"):
    """Withdraws the request that waits for the GM."""


FromSeat = (
    AnswerRoll | Decline | SpendPoint | EndTurn | AskToAttack | AskToRoll | AskToRest | TakeBack
)
FromPhone = Hello | Join | Refresh | Ping | WantRecap | FromSeat
