# A folder, not one file: it starts faster, and Qt's libraries stay replaceable as the LGPL asks.
import shutil
import sys
from importlib.resources import files
from pathlib import Path

from PyInstaller.config import CONF
from PyInstaller.utils.hooks import copy_metadata
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

root = Path(SPECPATH).parent
sys.path.insert(0, str(root))
from tracker import __version__

WINDOWS, MACOS = sys.platform == "win32", sys.platform == "darwin"


def icon(suffix, size):
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(root / "resources" / "icons" / "winded.svg")).render(painter)
    path = Path(CONF["workpath"], f"winded.{suffix}")
    if not image.save(str(path)):
        raise SystemExit(f"Qt could not write {path}.")
    return str(path)


# Qt's wheels do not carry their licence, so its text comes from the SPDX list.
licences = [files("spdx") / "data" / f"{name}-3.0.txt" for name in ("LGPL", "GPL")]
notices = [root / "LICENSE", root / "packaging" / "NOTICE.txt"]
resources = [each for each in (root / "resources").iterdir() if each.suffix in (".txt", ".toml")]
analysis = Analysis(
    [root / "packaging" / "launcher.py"],
    pathex=[root],
    datas=[
        *((root / "resources" / name, f"resources/{name}") for name in ("icons", "themes")),
        *((each, "resources") for each in resources),
        (root / "docs", "docs"),
        *((each, "licences") for each in (*licences, *notices)),
        *(each for each in copy_metadata("winded", recursive=True) if "winded" not in each[1]),
    ],
    # Python's readline module would bring libreadline, which is under the GPL.
    excludes=["readline", "tkinter", "hypothesis", "mypy", "pytest", "setuptools"],
)
modules = PYZ(analysis.pure)
picture = icon("ico", 256) if WINDOWS else icon("icns", 512) if MACOS else None
# An .app starts its first program, and takes its own settings from the last.
consoles = {"winded": not MACOS, **({"winded-window": False} if WINDOWS else {})}
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=picture)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="winded")
for notice in notices:
    shutil.copy(notice, folder.name)

if MACOS:
    kind = "app.winded.campaign"
    BUNDLE(
        folder,
        name="Winded.app",
        icon=picture,
        bundle_identifier="app.winded.Winded",
        version=__version__,
        info_plist={
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Winded campaign",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [kind],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": kind,
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["winded"]},
                }
            ],
        },
    )
