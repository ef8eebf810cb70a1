import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The Makefile is not for Windows.")
SCRIPT = Path(__file__).parents[2] / "packaging" / "make-venv"


def fake_python(path, is_new):
    """Write a stand-in for Python that passes or fails the version check, and logs other calls."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f"#!/bin/sh\ncase $1 in -c) exit {int(not is_new)};; --version) echo Python 3.9.2;;\n"
        '*) echo "$@" > called;; esac\n'
    )
    path.chmod(0o755)
    return path


def make_venv(folder, python):
    return subprocess.run([SCRIPT, python], cwd=folder, capture_output=True, text=True, check=False)


def test_an_old_python_is_named_and_makes_nothing(tmp_path):
    run = make_venv(tmp_path, fake_python(tmp_path / "python", is_new=False))
    assert run.returncode == 1
    assert "needs Python 3.11" in run.stderr
    assert "3.9.2" in run.stderr
    assert not (tmp_path / "called").exists()


def test_an_environment_left_by_an_old_python_is_replaced(tmp_path):
    fake_python(tmp_path / ".venv/bin/python", is_new=False)
    assert make_venv(tmp_path, fake_python(tmp_path / "python", is_new=True)).returncode == 0
    assert (tmp_path / "called").read_text() == "-m venv --clear .venv\n"
