"""Choose the libraries that the Linux bundle needs, and write any bundle's notice of licences."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections import defaultdict
from importlib import metadata, resources
from pathlib import Path
from textwrap import fill
from typing import NamedTuple

Entry = tuple[str, str, str]
"""As PyInstaller lists a file: its name in the bundle, where it is from, and its kind."""

_NEEDED_PLUGIN = re.compile(
    r"/plugins/(?:platforms/libq(?:xcb|wayland|offscreen)|platformthemes/libqxdgdesktopportal"
    r"|imageformats/libq(?:svg|jpeg|webp|gif)|iconengines/"
    r"|platforminputcontexts/lib(?:compose|ibus)"
    r"|printsupport/|wayland-|xcbglintegrations/)"
)
# Every desktop has CUPS and Kerberos, and a copy of CUPS would bring GnuTLS with it.
_LEFT_TO_THE_DESKTOP = ("libcups.so", "libgssapi_krb5.so")
_QT_DISTRIBUTIONS = ("pyside6", "shiboken6")
_LICENCE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice|sboms")
_COMMON_LICENCE = re.compile(r"/usr/share/common-licenses/[\w.+-]*\w")

_INTRODUCTION = """\
Winded is under the MIT licence (LICENSE).

This bundle also holds the software below. The licence texts are in the folder named licences,
which is in _internal, or on macOS in Winded.app/Contents/Resources.

Any library here that is under the GNU Lesser General Public License is unchanged, and is a
separate file. You may replace it with your own build, and reverse engineer this program to debug
such a change.
"""
_ABOUT_QT = (
    "Qt 6, PySide6 and Shiboken6 are copyright The Qt Company Ltd. and other contributors, and are "
    "used under the GNU Lesser General Public License, version 3. Their source is at "
    "https://download.qt.io/official_releases/, and https://doc.qt.io/qt-6/licenses-used-in-qt.html"
    " credits the other software in Qt."
)
_ABOUT_TYPST = (
    "Typst sets the printed pages, and is under the Apache License 2.0. The file that ends in "
    ".cyclonedx.json lists the libraries inside it, each with its licence and its source. "
    "https://github.com/typst/typst-assets/blob/main/NOTICE credits the fonts and data inside it."
)
_ABOUT_ICU = "ICU is under the Unicode License: https://www.unicode.org/license.txt"


class Component(NamedTuple):
    """A piece of software that has files in the bundle."""

    title: str
    remark: str = ""
    licences: tuple[Path, ...] = ()


def needed_on_linux(binaries: list[Entry]) -> list[Entry]:
    """Return Python's own binaries, the Qt plugins that Winded uses, and what those link to."""
    by_name = {Path(name).name: source for name, source, _ in binaries}
    waiting = [
        Path(name).name
        for name, _, kind in binaries
        if kind == "EXTENSION" or name.startswith("libpython") or _NEEDED_PLUGIN.search(name)
    ]
    needed = set()
    while waiting:
        name = waiting.pop()
        if name in by_name and name not in needed and not name.startswith(_LEFT_TO_THE_DESKTOP):
            needed.add(name)
            waiting += _linked_libraries(by_name[name])
    return [each for each in binaries if Path(each[0]).name in needed]


def _linked_libraries(file: str) -> list[str]:
    """Return the libraries that a file links to directly. PyInstaller adds what those link to."""
    headers = subprocess.check_output(["objdump", "--private-headers", file], text=True)
    return re.findall(r"NEEDED +(\S+)", headers)


def write_notice(folder: Path, binaries: list[Entry], modules: list[Entry]) -> None:
    """Write NOTICE.txt for these files into an empty folder, with the licences that it names."""
    distributions = {
        Path(str(file.locate())).resolve(): each
        for each in metadata.distributions()
        for file in each.files or ()
    }
    libraries: dict[Component, list[str]] = defaultdict(list)
    for name, source, _ in binaries:
        libraries[_component_of(Path(source), distributions)].append(Path(name).name)
    used = {distributions.get(Path(source).resolve()) for _, source, _ in modules}
    for distribution in filter(None, used):
        if distribution.name != "winded":
            libraries.setdefault(_from_distribution(distribution), [])
    paragraphs = [_INTRODUCTION]
    for component in sorted(libraries, key=lambda each: each.title.casefold()):
        paragraphs.append(_describe(component, libraries[component], folder))
    (folder / "NOTICE.txt").write_text("\n".join(paragraphs), encoding="utf-8")


def _describe(component: Component, libraries: list[str], folder: Path) -> str:
    """Copy a component's licences into the folder, and return its paragraph of the notice."""
    home = folder / component.title.split()[0]
    for licence in component.licences:
        home.mkdir(exist_ok=True)
        shutil.copyfile(licence, home / licence.name)
    lines = (
        component.remark,
        f"Licence texts: licences/{home.name}" if component.licences else "",
        f"Files: {', '.join(sorted(libraries))}" if libraries else "",
    )
    wrapped = (
        fill(line, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)
        for line in lines
        if line
    )
    return "\n".join((component.title, *wrapped, ""))


def _component_of(file: Path, distributions: dict[Path, metadata.Distribution]) -> Component:
    if distribution := distributions.get(file.resolve()):
        is_icu = file.name.startswith("libicu")
        return Component("ICU", _ABOUT_ICU) if is_icu else _from_distribution(distribution)
    if package := _debian_package(file):
        return _from_debian(package)
    if file.resolve().is_relative_to(Path(sys.base_prefix).resolve()):
        places = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
        return Component(
            f"Python {sys.version.split()[0]}",
            "Python is under the Python Software Foundation License. These libraries came with "
            "it: https://docs.python.org/3/license.html",
            tuple(each for place in places for each in place.glob("LICENSE*.txt")),
        )
    return Component("Other libraries", "These came from the system that built this bundle.")


def _from_distribution(distribution: metadata.Distribution) -> Component:
    title = f"{distribution.name} {distribution.version}"
    if distribution.name.casefold().startswith(_QT_DISTRIBUTIONS):
        # Qt's wheels do not carry their licence, so its text comes from the SPDX list.
        texts = Path(str(resources.files("spdx")), "data")
        return Component(title, _ABOUT_QT, (texts / "LGPL-3.0.txt", texts / "GPL-3.0.txt"))
    licences = (
        Path(str(file.locate()))
        for file in distribution.files or ()
        if file.parts[0].endswith(".dist-info") and _LICENCE_FILE.search(str(file))
    )
    terms = distribution.metadata.get("License-Expression", "")
    return Component(
        title, _ABOUT_TYPST if distribution.name == "typst" else terms, tuple(licences)
    )


def _debian_package(file: Path) -> str | None:
    """Return the Debian or Ubuntu package that installed a file, if one did."""
    if not shutil.which("dpkg-query"):
        return None
    # A package may list the file under /lib, which is now a link to /usr/lib.
    path = file.resolve().as_posix()
    search = ["dpkg-query", "--search", path, path.removeprefix("/usr")]
    found = subprocess.run(search, capture_output=True, text=True, check=False).stdout
    return found.splitlines()[-1].partition(": ")[0] if found else None


def _from_debian(package: str) -> Component:
    fields = "${Package} ${source:Package} ${source:Version}"
    show = ["dpkg-query", "--show", f"--showformat={fields}", package]
    name, source, version = subprocess.check_output(show, text=True).split()
    terms = Path("/usr/share/doc", name, "copyright")
    cited = map(Path, sorted(set(_COMMON_LICENCE.findall(terms.read_text(encoding="utf-8")))))
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    return Component(
        f"{name} {version}",
        f"From {system}, whose source package {source} has its code.",
        (terms, *filter(Path.exists, cited)),
    )
