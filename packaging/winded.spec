# A folder, not one file: it starts faster, and Qt's libraries stay replaceable as the LGPL asks.
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

root = Path(SPECPATH).parent
art = [(root / "resources" / name, f"resources/{name}") for name in ("icons", "themes")]
analysis = Analysis(
    [root / "packaging" / "launcher.py"],
    pathex=[root],
    datas=[
        *art,
        (root / "resources" / "demo.txt", "resources"),
        *(each for each in copy_metadata("winded", recursive=True) if "winded" not in each[1]),
    ],
    excludes=["tkinter", "hypothesis", "mypy", "pytest", "setuptools"],
)
modules = PYZ(analysis.pure)
consoles = {"winded": True, **({"winded-window": False} if sys.platform == "win32" else {})}
programs = [
    EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console)
    for name, console in consoles.items()
]
bundle = Path(COLLECT(*programs, analysis.binaries, analysis.datas, name="winded").name)

shutil.copy(root / "LICENSE", bundle)
shutil.copy(root / "packaging" / "NOTICE.txt", bundle)
(bundle / "licences").mkdir(exist_ok=True)
for text in Path("/usr/share/common-licenses").glob("*GPL-3"):
    shutil.copy(text, bundle / "licences")
