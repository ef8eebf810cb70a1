"""Winded as it is handed to people: a wheel, a git URL and the bundle."""

import json
import os
import re
import subprocess
import sys
import time
import tomllib
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import pytest
from pypdf import PdfReader

from tests.phones_support import Phone
from tracker.phones.page_files import page_files
from tracker.phones.screens import Lobby

ROOT = Path(__file__).parents[2]
BUNDLE = ROOT / "dist" / "winded"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
HARMLESS_WARNING = re.compile("|".join(PROJECT["tool"]["pytest"]["ini_options"]["qt_log_ignore"]))


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def check_a_phone_can_join(winded, campaign, options):
    command = [winded, campaign, "--phones", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as window:
        try:
            link = window.stdout.readline().strip()
            for path, (_, content) in page_files().items():
                with build_opener(ProxyHandler({})).open(urljoin(link, path)) as response:
                    assert response.read() == content
            with Phone(link) as phone:
                lobby = phone.expect(Lobby, lambda lobby: lobby.pcs)
                assert "Nives Callow" in [each.name for each in lobby.pcs]
                assert phone.join(lobby.pcs[0].id)
        finally:
            window.kill()


def check_it_works(winded, home, folder, path):
    """From another folder: the demo's window, its phones, a sheet, and a forecast on each core."""
    system = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
    platform = "windows" if sys.platform == "win32" else "offscreen"
    options = {
        "cwd": folder,
        "env": system | {"WINDED_HOME": str(home), "QT_QPA_PLATFORM": platform, "PATH": path},
    }
    window = subprocess.Popen(
        [winded, "--demo", "rt"], stderr=subprocess.PIPE, text=True, **options
    )
    try:
        deadline = time.monotonic() + 60
        while not (home / "preferences.ini").exists() and window.poll() is None:
            assert time.monotonic() < deadline
            time.sleep(0.1)
        time.sleep(2)
        assert window.poll() is None
    finally:
        window.kill()
    complaints = [
        line for line in window.communicate()[1].splitlines() if not HARMLESS_WARNING.search(line)
    ]
    assert (complaints, (home / "errors.log").exists()) == ([], False)
    (demo,) = home.glob("demos/1/*.winded")
    check_a_phone_can_join(winded, demo, options)
    run(winded, "sheet", demo, "sheet.pdf", **options)
    assert "Nives" in PdfReader(folder / "sheet.pdf").pages[0].extract_text()
    run(winded, "do", demo, "add Ωμέγα-Жук-李小龙 rt", **options | {"errors": "replace"})
    run(winded, "sheet", demo, "full.pdf", "--full", "--reference", "--table", **options)
    table, *others = (each.extract_text() for each in PdfReader(folder / "full.pdf").pages)
    assert "李小龙" in "".join(table.split()) and "no font" not in table
    assert any("Nives" in each and "Weapons" in each for each in others)
    run(winded, "do", demo, "undo", **options | {"errors": "replace"})
    played = run(winded, "forecast", demo, "--json", "--runs=1000", "travel all 9d", **options)
    assert json.loads(played)["runs"] == 1000
    run(winded, "export", demo, "party.csv", **options)
    assert "Nives Callow" in run(winded, "import", "new.winded", "party.csv", **options)
    for block in ("<h2>Rat</h2><p>{}</p>", "## Rat\n**{}**", "== Rat ==\n'''{}'''"):
        (folder / "rat.txt").write_text(block.format("Dexterity 3D, Strength 2D"))
        assert "Rat" in run(winded, "import", "new.winded", "rat.txt", **options)


@pytest.mark.install
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_installs_into_a_clean_environment(source, home, tmp_path):
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
        (requirement,) = tmp_path.glob("*.whl")
    else:
        requirement = f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "venv", tmp_path / "env")
    run(tmp_path / "env/bin/pip", "install", requirement, cwd=tmp_path)
    assert (tmp_path / "env/bin/winded-window").exists()
    check_it_works(tmp_path / "env/bin/winded", home, tmp_path, os.environ["PATH"])


@pytest.mark.bundle
def test_the_bundle_needs_no_python(home, tmp_path):
    check_it_works(BUNDLE / "winded", home, tmp_path, path="")


def bundled_libraries():
    is_library = re.compile(r"\.(so(\.[0-9.]+)?|dll|pyd|dylib)$").search
    return {each.name for each in BUNDLE.rglob("*") if is_library(each.name)}


@pytest.mark.bundle
def test_the_notice_names_each_library_in_the_bundle_and_its_licence():
    notice = (BUNDLE / "NOTICE.txt").read_text(encoding="utf-8")
    assert bundled_libraries() - set(re.split(r"[\s,]+", notice)) == set()
    folders = re.findall(r"Licence texts: licences/(\S+)", notice)
    assert {"Python", "msgspec", "tinydb", "shiboken6", "typst"} <= set(folders)
    licences = BUNDLE / "_internal" / "licences"
    assert all(any((licences / each).iterdir()) for each in folders)
    assert "LESSER" in (licences / "shiboken6" / "LGPL-3.0.txt").read_text(encoding="utf-8")


@pytest.mark.bundle
@pytest.mark.skipif(sys.platform != "linux", reason="Only this bundle takes a system's libraries.")
def test_the_linux_bundle_has_what_a_window_needs_and_no_more():
    libraries = bundled_libraries()
    needed = {"libqxcb.so", "libxcb-cursor.so.0", "libqsvgicon.so", "libcupsprintersupport.so"}
    assert needed <= libraries
    unneeded = re.compile("gtk|gdk|cairo|pango|gnutls|krb5|readline|EglFS")
    assert list(filter(unneeded.search, libraries)) == []
