"""`winded FILE --phones ADDRESS:PORT`, on loopback."""

import re
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest

from ui.main import main

WINDED = [sys.executable, "-m", "ui"]
ROOT = Path(__file__).parents[3]


def failure_of(*arguments):
    command = [*WINDED, *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


def test_it_prints_a_link_that_already_works(path):
    command = [*WINDED, path, "--phones", "127.0.0.1:0"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as winded:
        try:
            link = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/#\S{22,}\n", winded.stdout.readline())
            browser = HTTPConnection("127.0.0.1", int(link[1]), timeout=60)
            browser.request("GET", "/")
            assert browser.getresponse().status == 200
            browser.close()
        finally:
            winded.terminate()


def test_a_bad_value_is_refused_before_any_file_is_made(path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main([str(path), "--phones", "127.0.0.1:web"])
    assert "is not a port" in capsys.readouterr().err and not path.exists()


def test_a_port_that_is_taken_is_named_and_no_file_is_made(path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert str(port) in failure_of(path, "--phones", f"127.0.0.1:{port}")
    assert not list(path.parent.glob(f"*{path.stem}*"))


def test_it_needs_a_campaign():
    assert "Name a campaign" in failure_of("--phones", "127.0.0.1:0")
