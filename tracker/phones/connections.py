"""Holds what the server knows of each phone, and of each connection that has said Hello."""

import asyncio
import json
from collections import deque
from dataclasses import dataclass, field

import msgspec

from tracker.phones import server_limits
from tracker.phones.messages import FromSeat, WantRecap
from tracker.phones.screens import ShutOut, ToPhone
from tracker.phones.server_limits import Allowance


@dataclass(eq=False)
class KnownPhone:
    """A phone that has a seat, or waits for one. It outlives its connections."""

    id: int
    code: str
    secret_hash: str = field(repr=False)
    address: str = ""
    """Where it was when it first asked for a seat."""
    character_ids: tuple[int, ...] = ()
    asks_for: int | None = None
    queued: deque[tuple["PhoneConnection", FromSeat | WantRecap]] = field(default_factory=deque)
    """Its messages that the window has not been given yet."""
    forwarding: asyncio.Task[None] | None = None
    allowance: Allowance = field(default_factory=lambda: Allowance(server_limits.WINDOW_RATE))
    recap_allowance: Allowance = field(default_factory=lambda: Allowance(server_limits.RECAP_RATE))


class PhoneConnection:
    """One tab of a phone's browser, and what it has yet to be sent."""

    def __init__(self, connection_id: int, address: str) -> None:
        self.id = connection_id
        self.address = address
        self.phone: KnownPhone | None = None
        self.link_secret = ""
        """The one that it came with, which may no longer be right."""
        self.notice = ""
        self.last_screen: ToPhone | None = None
        self.portrait_keys: set[str] = set()
        """The pictures that it has been sent."""
        self.unsent: deque[ToPhone | None] = deque()
        """None stands for its screen, which is made only when it can be sent."""
        self.is_closing = False
        self.has_news = asyncio.Event()

    def post(self, message: ToPhone | None) -> None:
        if len(self.unsent) >= server_limits.MOST_UNSENT_REPLIES:
            self.close()
        if not self.is_closing:
            self.unsent.append(message)
            self.has_news.set()

    def post_screen(self) -> None:
        if None not in self.unsent:
            self.post(None)

    def close(self, last_message: ToPhone | None = None) -> None:
        """End the connection, and send it nothing more but this message."""
        if not self.is_closing:
            self.is_closing = True
            self.unsent = deque([last_message] if last_message else [])
            self.has_news.set()

    def shut_out(self, reason: str) -> None:
        self.phone = None
        self.close(ShutOut(reason))


def as_json(message: ToPhone) -> str:
    try:
        return msgspec.json.encode(message).decode()
    except UnicodeEncodeError:  # A lone surrogate, which becomes a question mark.
        text = json.dumps(msgspec.to_builtins(message), ensure_ascii=False)
        return text.encode(errors="replace").decode()
