"""This tree and an older release, each run in processes of its own."""

import compileall
import json
import os
import subprocess
import sys
import tarfile
import time
from io import BytesIO
from pathlib import Path
from tempfile import mkdtemp

ROOT = Path(__file__).resolve().parents[2]
RELEASE, RELEASE_COMMIT = "2.0.0", "3a1df9c"
PACKAGES = ("tracker", "ui", "resources")


def extract_release(folder):
    command = ["git", "archive", RELEASE_COMMIT, *PACKAGES]
    with tarfile.open(fileobj=BytesIO(subprocess.check_output(command, cwd=ROOT))) as archive:
        archive.extractall(folder, filter="data")
    return folder


class Version:
    def __init__(self, tree, scratch):
        self._tree, self._home = tree, Path(mkdtemp(dir=scratch))
        for package in PACKAGES:  # An installed program has its bytecode compiled.
            compileall.compile_dir(tree / package, quiet=1)

    def make_campaign(self, lines):
        path = Path(mkdtemp(dir=self._home), "Bench.winded")
        self._python("-m", "ui", "do", path, "--seed=1", "-", stdin="\n".join(lines))
        return path

    def time_window(self, path):
        """Return the seconds from starting the process until it acts on a key, and for one hit."""
        began = time.monotonic()
        timings = json.loads(self._python(Path(__file__).with_name("play_in_window.py"), path))
        return timings["first_key_at"] - began, timings["hit"]

    def time_forecast(self, path, *lines):
        began = time.monotonic()
        self._python("-m", "ui", "forecast", path, *lines, "--runs=1000", "--seed=1")
        return time.monotonic() - began

    def _python(self, *arguments, stdin=""):
        environment = os.environ | {"PYTHONPATH": str(self._tree), "WINDED_HOME": str(self._home)}
        command = [sys.executable, *arguments]
        finished = subprocess.run(
            command, input=stdin.encode(), cwd=self._tree, env=environment, capture_output=True
        )
        if finished.returncode:
            raise RuntimeError(f"It failed in {self._tree}:\n{finished.stderr.decode()}")
        return finished.stdout
