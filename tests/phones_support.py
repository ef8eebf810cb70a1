"""A scripted phone, and a server on loopback with a scripted window, for tests and benchmarks.

Every wait is for something that must happen, and fails after `PATIENCE` seconds. If a real window
has to answer meanwhile, give the phone `pump=QApplication.processEvents`.
"""

import queue
import socket
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import msgspec
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tracker.phones.events import Attendance, Received
from tracker.phones.messages import Hello, Join, Ping
from tracker.phones.screens import (
    Board,
    Face,
    Lobby,
    NewPortraits,
    OwnSecret,
    Party,
    PcName,
    PhoneSheet,
    Pong,
    RecapText,
    Reply,
    Screen,
    Seat,
    ShutOut,
    Standing,
)
from tracker.phones.sharing import Sharing
from tracker.views.seat_content import SeatView

PATIENCE = 60
LOOPBACK = "127.0.0.1"
_DECODER = msgspec.json.Decoder(
    Lobby | OwnSecret | Screen | NewPortraits | RecapText | Reply | Pong | ShutOut
)


def open_socket(link, *, host=None, origin="", source=LOOPBACK, **options):
    """Open the WebSocket of a link. `host` and `origin` change only the headers."""
    parts = urlsplit(link)
    assert parts.hostname == LOOPBACK
    plain = socket.create_connection((parts.hostname, parts.port), PATIENCE, (source, 0))
    plain.settimeout(None)
    options = {"max_size": None, "max_queue": None, "ping_interval": None} | options
    return connect(
        f"ws://{host or parts.netloc}/play",
        sock=plain,
        origin=f"http://{parts.netloc}" if origin == "" else origin,
        open_timeout=PATIENCE,
        close_timeout=0.1,
        **options,
    ).__enter__()


class Phone:
    """Connects and says Hello, as the page does.

    `screen` is the latest Lobby or Screen that has been read, and `heard` is every text.
    """

    def __init__(self, link, secret="", *, pump=None, **options):
        self.link, self.secret, self.pump = link, secret, pump
        self.heard = []
        self.socket = None
        self.reconnect(**options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def reconnect(self, **options):
        self.close()
        self.screen = None
        self.socket = open_socket(self.link, **options)
        self.send(Hello(urlsplit(self.link).fragment, self.secret))

    def close(self):
        if self.socket:
            self.socket.close()

    def send(self, message):
        """Send a message of `tracker.phones.messages`, a dict, or raw text or bytes."""
        is_raw = isinstance(message, str | bytes)
        self.socket.send(message if is_raw else msgspec.json.encode(message).decode())

    def receive(self):
        """Return the next message. Raises `ConnectionClosed` if there will be none."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            if self.pump:
                self.pump()
            with suppress(TimeoutError):
                self.heard.append(self.socket.recv(0.002 if self.pump else PATIENCE))
                break
        else:
            raise AssertionError(f"The phone was sent nothing more. Its screen is {self.screen}")
        message = _DECODER.decode(self.heard[-1])
        if isinstance(message, OwnSecret):
            self.secret = message.phone
        elif isinstance(message, Lobby | Screen):
            self.screen = message
        return message

    def expect(self, kind, where=lambda message: True):
        """Read until a message of this kind comes, and return it."""
        while not (isinstance(message := self.receive(), kind) and where(message)):
            pass
        return message

    def wait_for_screen(self, where=lambda screen: True):
        """Return the latest Screen, as soon as it is one that `where` accepts."""
        if isinstance(self.screen, Screen) and where(self.screen):
            return self.screen
        return self.expect(Screen, where)

    def join(self, character_id):
        """Ask for a seat, and return the short code that the GM will see."""
        if self.screen is None:
            self.expect(Lobby | Screen)
        self.send(Join(character_id))
        return self.expect(Lobby | Screen, lambda screen: screen.code).code

    def ask(self, message):
        """Send a message, and return the Reply or RecapText that answers it."""
        self.send(message)
        return self.expect(Reply | RecapText)

    def catch_up(self):
        """Return all that the server had for this phone before a ping reached it."""
        self.send(Ping())
        return list(iter(self.receive, Pong()))

    def read_until_closed(self):
        messages = []
        with suppress(ConnectionClosed):
            while True:
                messages.append(self.receive())
        return messages


def sample_board(names=("Boric", "Ames", "Vale"), moment="Day 1"):
    """Return a board whose PCs are numbered from 1. Each one's roll ticket is `ticket-ID`."""
    pcs = tuple(PcName(number, name) for number, name in enumerate(names, 1))

    def seat(pc):
        standing = Standing(Face(pc.id, pc.name, pc.name[:1], 0), "", (), "")
        sheet = PhoneSheet(standing, "", None, (), (), (), ())
        return Seat(sheet, SeatView(), {"roll": f"ticket-{pc.id}"})

    return Board(pcs, Party(moment, "", (), (), (), (), ()), {pc.id: seat(pc) for pc in pcs})


class Host:
    """A real `Sharing` on loopback, with a script in place of the window."""

    def __init__(self, campaign_id="0123456789abcdef", port=0, board=None):
        self.attendances = []
        self.received = queue.SimpleQueue()
        self.stopped = queue.SimpleQueue()
        self.phones = []
        self._changed = threading.Condition()
        self.sharing = Sharing(LOOPBACK, port, campaign_id, self._take_event)
        self.sharing.show(board or sample_board())
        self.wait_for(lambda attendance: True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.sharing.stop()
        self.close_phones()

    @property
    def attendance(self):
        return self.attendances[-1]

    @property
    def link(self):
        return self.attendance.link

    def wait_for(self, where):
        """Return the latest Attendance, as soon as it is one that `where` accepts."""
        with self._changed:
            assert self._changed.wait_for(
                lambda: not self.stopped.empty() or (self.attendances and where(self.attendance)),
                PATIENCE,
            ), self.attendances[-1:]
            assert self.stopped.empty(), self.stopped.get()
            return self.attendance

    def state_of(self, code, where=lambda state: True):
        """Wait for the phone that shows this code, and return its PhoneState."""

        def found(attendance):
            return [each for each in attendance.phones if each.code == code and where(each)]

        return found(self.wait_for(found))[0]

    def next_received(self):
        return self.received.get(timeout=PATIENCE)

    def phone(self, secret="", link=None, **options):
        self.phones.append(Phone(link or self.link, secret, **options))
        return self.phones[-1]

    def seated_phone(self, character_id, **options):
        """Return a phone that has been admitted. It has an `id` and a `code`."""
        phone = self.phone(**options)
        phone.code = phone.join(character_id)
        phone.id = self.state_of(phone.code).id
        self.sharing.admit(phone.id)
        phone.wait_for_screen()
        return phone

    def close_phones(self):
        while self.phones:
            self.phones.pop().close()

    def _take_event(self, event):
        with self._changed:
            if isinstance(event, Attendance):
                self.attendances.append(event)
            else:
                (self.received if isinstance(event, Received) else self.stopped).put(event)
            self._changed.notify_all()


@contextmanager
def module_host(tmp_path_factory):
    """Start a server for a whole module of tests. Call `emptied` before each one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WINDED_HOME", str(tmp_path_factory.mktemp("home")))
        host = Host()
    with host:
        yield host


def emptied(host):
    """Return the host with no phones, a new link, and the sample board."""
    host.close_phones()
    link = host.link
    host.sharing.show(sample_board())
    host.sharing.remove_all()
    host.wait_for(lambda attendance: attendance.link != link and not attendance.phones)
    host.received = queue.SimpleQueue()
    return host
