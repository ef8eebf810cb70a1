"""What the server refuses, against a real server on loopback."""

import socket
import sys
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.phones_support import LOOPBACK, PATIENCE, Host, open_socket, sample_board
from tracker.phones import server_limits
from tracker.phones.messages import AnswerRoll, Join, Ping
from tracker.phones.page_files import page_files
from tracker.phones.screens import Pong, Screen
from tracker.rules.text import Refused


def fetch(host, path="/", method="GET", **headers):
    with closing(HTTPConnection(LOOPBACK, host.sharing.port, timeout=PATIENCE)) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response, response.read()


def test_the_pages_files_are_served_with_a_strict_policy_and_no_banner(host):
    for path, (content_type, content) in page_files().items():
        response, body = fetch(host, path)
        assert (response.getheader("Content-Type"), body) == (content_type, content)
        policy = response.getheader("Content-Security-Policy")
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy
        assert response.getheader("X-Content-Type-Options") == "nosniff"
        assert response.getheader("Server") is None


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("GET", "/../pyproject.toml", 404), ("GET", "/play", 404), ("POST", "/", 405)],
)
def test_nothing_else_is_served(host, method, path, status):
    assert fetch(host, path, method)[0].status == status


@pytest.mark.parametrize("name", ["other.invalid:{}", "localhost:{}", "127.0.0.1", "127.0.0.1:1"])
def test_a_foreign_host_or_origin_is_refused(host, name):
    """Only the headers are foreign. Every connection goes to the test's own server."""
    name = name.format(host.sharing.port)
    proxied = {"X-Forwarded-Host": f"{LOOPBACK}:{host.sharing.port}"}
    assert fetch(host, Host=name, **proxied)[0].status == 403
    assert fetch(host, Origin=f"http://{name}")[0].status == 403
    for headers in ({"host": name}, {"origin": f"http://{name}"}):
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(host.link, **headers)


@pytest.mark.parametrize("origin", [None, "null"])
def test_a_websocket_must_name_its_origin(host, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(host.link, origin=origin)


@pytest.mark.parametrize("first", ['{"type": "refresh"}', "hello", b"hello"])
def test_the_first_message_must_be_a_hello(host, first):
    with open_socket(host.link) as connection:
        connection.send(first)
        assert list(connection) == [
            '{"type":"shut-out","reason":"The first message must be a hello."}'
        ]


def test_a_connection_that_says_no_hello_is_closed_having_learnt_nothing(host):
    with open_socket(host.link) as connection, pytest.raises(ConnectionClosed):
        connection.recv(PATIENCE)


def test_a_bad_message_gets_a_clear_refusal_and_the_phone_can_carry_on(host):
    phone = host.seated_phone(1)
    for message, cause in [
        ("{", "not valid JSON"),
        ("", "not valid JSON"),
        ('{"type": "answer", "character": 1, "ticket": "\\ud800"}', "not valid JSON"),
        ('{"x":' + "[" * 4000, "message"),
        (b'{"type": "ping"}', "not binary"),
        ({"type": "do", "line": "kill all"}, "Invalid value 'do'"),
        ({"type": "ping", "line": "kill all"}, "unknown field `line`"),
        ({"type": "answer", "character": "1", "ticket": ""}, "Expected `int`"),
        (AnswerRoll(1, "t" * 201), "length <= 200"),
        (" " * server_limits.MOST_MESSAGE_BYTES + '{"type": "ping"}', "at most 4,096 bytes"),
    ]:
        assert cause in phone.ask(message).refusal
    assert phone.catch_up() == [] and host.received.empty()


@pytest.mark.parametrize("size", [server_limits.MOST_FRAME_BYTES, 5_000_000])
def test_a_huge_message_ends_its_connection_unread(host, size):
    phone = host.seated_phone(1)
    with suppress(ConnectionClosed):
        phone.send(AnswerRoll(1, "ticket-1", "1" * size))
    assert phone.read_until_closed() == [] and host.received.empty()
    phone.reconnect()
    assert isinstance(phone.receive(), Screen)


def test_a_flood_is_cut_off_and_reaches_neither_the_window_nor_the_other_phones(host):
    flooder, other = host.seated_phone(1), host.seated_phone(2)
    with suppress(ConnectionClosed):
        for _ in range(2000):
            flooder.send(AnswerRoll(1, "ticket-1"))
    assert len(flooder.read_until_closed()) < 1000
    other.send(AnswerRoll(2, "ticket-2"))
    assert [host.next_received().phone_id for _ in range(2)] == [flooder.id, other.id]
    assert host.received.empty() and other.catch_up() == []


def test_a_phone_that_sends_too_quickly_is_told_so(host):
    phone = host.seated_phone(1)
    with suppress(ConnectionClosed):
        for _ in range(1000):
            phone.send(Ping())
    *pongs, last = phone.read_until_closed()
    assert set(pongs) <= {Pong()} and "too many messages" in last.refusal


def test_a_flood_of_websocket_pings_is_cut_off(host):
    phone = host.seated_phone(1)
    with suppress(ConnectionClosed):
        for number in range(5000):
            phone.socket.ping(f"{number:0125}")
    assert phone.read_until_closed() == []


def test_only_a_few_messages_may_wait_for_the_window(host):
    phone = host.seated_phone(1)
    phone.send(AnswerRoll(1, "first"))
    host.next_received()
    for number in range(server_limits.MOST_QUEUED_MESSAGES + 1):
        phone.send(AnswerRoll(1, str(number)))
    (reply,) = phone.catch_up()
    assert (
        reply.ticket == str(server_limits.MOST_QUEUED_MESSAGES)
        and "earlier messages" in reply.refusal
    )


def test_the_window_hears_of_a_restless_phone_only_so_often(host):
    phone = host.phone()
    code = phone.join(1)
    before, began = len(host.attendances), time.monotonic()
    for character in [2, 1] * 20 + [3]:
        phone.send(Join(character))
        phone.receive()
    host.state_of(code, lambda state: state.asks_for == 3)
    allowed = (time.monotonic() - began) / server_limits.SECONDS_BETWEEN_ATTENDANCES + 3
    assert len(host.attendances) - before <= allowed


def test_a_phone_that_does_not_read_holds_up_nobody_and_then_gets_the_latest_screen(host):
    stuck, other = host.seated_phone(1, max_queue=1), host.seated_phone(2)
    stuck.socket.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65_536)
    for number in range(40):
        moment = f"{number} {'x' * 500_000}"
        host.sharing.show(sample_board(moment=moment))
        assert other.receive().party.moment == moment
    stuck.wait_for_screen(lambda screen: screen.party.moment == moment)
    assert len(stuck.heard) < 35


def test_only_so_many_phones_may_wait_and_one_that_has_gone_makes_room(host):
    waiting = [host.phone() for _ in range(server_limits.MOST_WAITING_PER_ADDRESS)]
    codes = [each.join(1) for each in waiting]
    assert len(set(codes)) == len(codes)
    late = host.phone()
    assert "Too many phones are waiting" in late.ask(Join(1)).refusal
    waiting[3].close()
    host.state_of(codes[3], lambda state: not state.is_connected)
    host.state_of(late.join(1))
    assert len(host.attendance.phones) == server_limits.MOST_WAITING_PER_ADDRESS


@pytest.mark.skipif(sys.platform == "darwin", reason="A Mac has only one loopback address.")
def test_one_address_cannot_take_every_place_to_wait(host):
    for source in ("127.0.0.2", "127.0.0.3"):
        for _ in range(server_limits.MOST_WAITING_PER_ADDRESS):
            assert host.phone(source=source).join(1)
        assert "Too many" in host.phone(source=source).ask(Join(1)).refusal
    assert "Too many" in host.phone().ask(Join(1)).refusal


def test_only_so_many_phones_may_be_admitted(host):
    early = host.state_of(host.phone().join(2))
    for _ in range(server_limits.MOST_PHONES):
        host.seated_phone(1)
    assert "Too many phones have joined" in host.phone().ask(Join(1)).refusal
    with pytest.raises(Refused, match="At most 24 phones"):
        host.sharing.admit(early.id)


def test_connections_beyond_the_limit_are_refused_at_once_and_seated_phones_carry_on():
    with Host() as host, ExitStack() as stack:
        phone = host.seated_phone(1)
        for _ in range(server_limits.MOST_CONNECTIONS_PER_ADDRESS):
            idle = socket.create_connection((LOOPBACK, host.sharing.port), PATIENCE)
            stack.enter_context(idle)
        assert idle.recv(1000).startswith(b"HTTP/1.1 503")
        assert phone.catch_up() == []


def test_an_allowance_lets_a_burst_through_and_then_fills_at_its_rate(monkeypatch):
    now = 0.0
    monkeypatch.setattr(server_limits, "time", type("Clock", (), {"monotonic": lambda: now}))
    allowance = server_limits.Allowance(server_limits.Rate(2, 4))
    assert [allowance.spend() for _ in range(3)] == [0, 0, 0.25]
    now = 100.0
    assert [allowance.spend() for _ in range(3)] == [0, 0, 0.25]
