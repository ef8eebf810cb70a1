"""Starting, stopping and restarting the server, and the file of seats."""

import errno
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.phones_support import LOOPBACK, PATIENCE, Host, Phone, sample_board
from tracker.phones.screens import Lobby, Screen, ShutOut
from tracker.phones.seats import Seating, new_secret
from tracker.phones.seats_file import read_seating, seats_path, write_seating
from tracker.phones.sharing import Sharing
from tracker.rules.text import Refused

ROOT = Path(__file__).parents[3]
CAMPAIGN = "0123456789abcdef"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX's signals.")


def start(address=LOOPBACK, port=0):
    return Sharing(address, port, CAMPAIGN, lambda event: None)


@pytest.mark.parametrize(
    ("address", "port", "cause"),
    [
        *((it, 0, "every network") for it in ("0.0.0.0", "::", "0::0", "::ffff:0.0.0.0")),
        *((it, 0, "is not an address") for it in ("", "0", "localhost")),
        *((it, 0, "not one of this computer's") for it in ("192.0.2.1", "224.0.0.1")),
        ("fe80::1", 0, "Browsers cannot open"),
        (LOOPBACK, 65_536, "from 0 to 65535"),
    ],
)
def test_it_listens_only_on_one_address_of_this_computer(monkeypatch, address, port, cause):
    def open_nothing(*_, **__):
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    monkeypatch.setattr(socket, "create_server", open_nothing)
    with pytest.raises(Refused, match=cause):
        start(address, port)


def test_a_port_in_use_is_named_as_the_cause():
    with socket.create_server((LOOPBACK, 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(Refused, match=f"Port {port} is in use"):
            start(port=port)


def test_the_link_and_the_seats_survive_a_restart_but_belong_to_one_campaign():
    with Host(CAMPAIGN) as first:
        kept, removed = first.seated_phone(1), first.seated_phone(2)
        first.sharing.remove(removed.id)
        link = first.wait_for(lambda attendance: attendance.link != kept.link).link
    assert first.stopped.empty()
    with Host(CAMPAIGN, first.sharing.port) as second:
        assert second.link == link and not second.attendance.has_anyone_come
        (state,) = second.attendance.phones
        assert (state.code, state.character_ids, state.is_connected) == (kept.code, (1,), False)
        assert isinstance(second.phone(kept.secret, kept.link).receive(), Screen)
        assert isinstance(second.phone(removed.secret, removed.link).receive(), ShutOut)
        assert second.seated_phone(3).id != kept.id
    with Host("another", first.sharing.port) as third:
        assert isinstance(third.phone(kept.secret, link).receive(), ShutOut)
    path = seats_path(CAMPAIGN)
    assert len(kept.secret) == 22 and kept.secret not in path.read_text()
    if sys.platform != "win32":
        assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)


@pytest.mark.parametrize("content", [b"", b"\xff", b"[]", b'{"link_secret": ""}'])
def test_a_damaged_file_of_seats_is_reported_once_and_set_aside(content):
    path = seats_path(CAMPAIGN)
    write_seating(path, Seating(new_secret()))
    path.write_bytes(content)
    with pytest.raises(Refused, match="was damaged, and has been set aside"):
        start()
    assert path.with_suffix(".damaged").read_bytes() == content
    assert read_seating(path).phones == ()


def test_sharing_does_not_start_if_the_seats_cannot_be_saved(home):
    home.mkdir()
    (home / "phones").touch()
    with pytest.raises(Refused, match="The list of phones cannot be saved in"):
        start()


def test_if_the_seats_cannot_be_saved_nobody_is_admitted_but_a_removal_still_happens():
    with Host(CAMPAIGN) as host:
        seated, waiting = host.seated_phone(1), host.phone()
        state = host.state_of(waiting.join(2))
        seats_path(CAMPAIGN).unlink()
        seats_path(CAMPAIGN).mkdir()
        with pytest.raises(Refused, match="cannot be saved"):
            host.sharing.admit(state.id)
        with pytest.raises(Refused, match="lasts only until sharing stops"):
            host.sharing.remove(seated.id)
        assert isinstance(seated.receive(), ShutOut)
        assert waiting.catch_up() == [] and isinstance(waiting.screen, Lobby)


@posix_only
def test_a_stuck_server_never_holds_up_the_window_and_a_removal_is_still_saved():
    with Host(CAMPAIGN) as host:
        phone = host.seated_phone(1)
        os.kill(host.sharing.process_id, signal.SIGSTOP)
        for number in range(100):
            host.sharing.show(sample_board(moment=f"{number} {'x' * 200_000}"))
        host.sharing.remove(phone.id)
    assert read_seating(seats_path(CAMPAIGN)).phones == ()


def test_the_window_is_told_if_the_server_is_ended_from_outside():
    with Host() as host:
        os.kill(host.sharing.process_id, signal.SIGTERM)
        assert "ended from outside" in host.stopped.get(timeout=PATIENCE).reason
        host.sharing.show(sample_board())
        start(port=host.sharing.port).stop()


_WINDOW = """
import multiprocessing, os, signal, sys
from tests.phones_support import sample_board
from tracker.phones.sharing import Sharing

def print_the_first_link(event, printed=[]):
    if not printed or not hasattr(event, "link"):
        servers = (each.pid for each in multiprocessing.active_children())
        printed.append(print(getattr(event, "link", event), *servers, flush=True))

sharing = Sharing("127.0.0.1", 0, "campaign", print_the_first_link)
sharing.show(sample_board())
for line in sys.stdin:
    os.kill(sharing.process_id, signal.SIGINT)
"""


@contextmanager
def window_process():
    """Run a stand-in for the window. Each line of input sends its server a Ctrl+C."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", _WINDOW], cwd=ROOT, text=True, **pipes) as window:
        try:
            yield window
        finally:
            window.kill()


@contextmanager
def expecting_the_end_of(server_id, phone):
    """Check that the server ends once the block has run.

    Wine can keep a socket open after its process has ended. So on Windows this waits for the
    process, and elsewhere for the phone's socket to close.
    """
    if sys.platform == "win32":
        import _winapi

        server = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, int(server_id))
        yield
        assert _winapi.WaitForSingleObject(server, PATIENCE * 1000) == _winapi.WAIT_OBJECT_0
        _winapi.CloseHandle(server)
    else:
        yield
        assert phone.read_until_closed() == []


def test_the_server_ends_with_its_parent_and_prints_nothing():
    with window_process() as window:
        link, server_id = window.stdout.readline().split()
        with Phone(link) as phone, expecting_the_end_of(server_id, phone):
            phone.join(1)
            assert phone.ask("{").refusal
            window.kill()
        assert window.communicate(timeout=PATIENCE) == ("", "")


@posix_only
def test_the_server_ignores_ctrl_c_even_while_it_starts():
    with window_process() as window:
        print(file=window.stdin, flush=True)
        link, _ = window.stdout.readline().split()
        print(file=window.stdin, flush=True)
        with Phone(link) as phone:
            assert phone.join(1)
        assert window.communicate(timeout=PATIENCE) == ("", "")


def test_the_server_loads_no_rules_and_no_qt_and_the_window_loads_no_server():
    def loaded_by(modules):
        command = [sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"]
        return set(subprocess.check_output(command, cwd=ROOT, text=True).split())

    server = loaded_by("tracker.phones.server, tracker.phones.server_process")
    assert not server & {"tracker.rules", "tracker.store", "PySide6"}
    assert not loaded_by("tracker.phones.sharing") & {"uvicorn", "starlette", "websockets"}
