# A folder, not one file: it starts faster, and Qt's libraries stay replaceable as the LGPL asks.
import shutil
import sys
from pathlib import Path

import fontpkg_inter
import lucide

from PyInstaller.config import CONF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

root = Path(SPECPATH).parent
sys.path[:0] = [str(root), str(SPECPATH)]
from bundle_contents import needed_on_linux, write_notice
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


resources = [each for each in (root / "resources").iterdir() if each.suffix in (".txt", ".toml")]
analysis = Analysis(
    [root / "packaging" / "launcher.py"],
    pathex=[root],
    datas=[
        *(
            (root / "resources" / it, f"resources/{it}")
            for it in ("icons", "paper", "phone", "themes")
        ),
        *((each, "resources") for each in resources),
        (root / "docs", "docs"),
        (fontpkg_inter.ROOT / "files", "fontpkg_inter/files"),
        (Path(lucide.__file__).with_name("lucide.zip"), "lucide"),
    ],
    excludes=[
        "readline",  # It would bring libreadline, which is under the GPL.
        "_hashlib",  # Python has hashes of its own. `ssl` stays, because uvicorn imports it.
        *("hypothesis", "lxml", "mypy", "pytest", "setuptools", "tkinter"),
    ],
)
if sys.platform == "linux":
    analysis.binaries = needed_on_linux(analysis.binaries)
    kept = {name for name, _, _ in analysis.binaries}
    analysis.datas = [it for it in analysis.datas if it[2] != "SYMLINK" or it[1] in kept]

licences = Path(CONF["workpath"], "licences")
shutil.rmtree(licences, ignore_errors=True)
licences.mkdir()
shutil.copy(root / "LICENSE", licences)
write_notice(licences, analysis.binaries, analysis.pure)
analysis.datas += [
    (str(each.relative_to(licences.parent)), str(each), "DATA")
    for each in licences.rglob("*")
    if each.is_file()
]

modules = PYZ(analysis.pure)
picture = icon("ico", 256) if WINDOWS else icon("icns", 512) if MACOS else None
# An .app starts its first program, and takes its own settings from the last.
consoles = {"winded": not MACOS, **({"winded-window": False} if WINDOWS else {})}
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=picture)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="winded")
for name in ("LICENSE", "NOTICE.txt"):
    shutil.copy(licences / name, folder.name)

if MACOS:
    kind = "app.winded.campaign"
    BUNDLE(
        folder,
        name="Winded.app",
        icon=picture,
        bundle_identifier="app.winded.Winded",
        version=__version__,
        info_plist={
            "LSMinimumSystemVersion": "14.0",  # As Qt's wheels need.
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
