import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(
    sys.platform == "win32" or not shutil.which("make"), reason="There is no make."
)
ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "target",
    [
        *("run", "test", "test-x11", "test-browser", "test-monkey", "test-install"),
        *("bench", "screenshots", "bundle"),
    ],
)
def test_a_target_that_starts_qt_first_installs_its_libraries(target, tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    command = ["make", "--dry-run", "--no-print-directory", "--file", ROOT / "Makefile", target]
    commands = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    assert "packaging/install-x11-libraries .venv/bin/python" in commands[:-1]


@pytest.mark.parametrize("target", ["test", "test-lowest", "test-install", "bundle"])
def test_a_target_that_prints_chinese_first_installs_a_font(target, tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    command = ["make", "--dry-run", "--no-print-directory", "--file", ROOT / "Makefile", target]
    commands = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    assert "packaging/install-test-font" in commands[:-1]
