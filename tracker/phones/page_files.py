"""Gathers the files of the phone's page. They hold nothing of any campaign."""

from pathlib import Path
from urllib.parse import quote
from zipfile import ZipFile

import lucide
import msgspec

import resources

_RESOURCES = Path(resources.__file__).parent
_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_ICONS = (
    *("bed", "bot", "check", "chevron-right", "footprints", "hourglass", "moon", "pickaxe"),
    *("qr-code", "rocket", "scroll-text", "user", "users", "wifi-off"),
)


def page_files() -> dict[str, tuple[str, bytes]]:
    """Return the content type and the bytes for each path. The page itself is at `/`."""
    files = {
        each.name: each.read_bytes()
        for each in (_RESOURCES / "phone").iterdir()
        if each.suffix in _CONTENT_TYPES
    }
    files["theme.css"] = "\n".join([*_colour_rules(), *_icon_rules()]).encode()
    files["winded.svg"] = (_RESOURCES / "icons" / "winded.svg").read_bytes()
    return {
        "/" if name == "index.html" else f"/{name}": (_CONTENT_TYPES[Path(name).suffix], content)
        for name, content in files.items()
    }


def _colour_rules() -> list[str]:
    """Return the window's colours as CSS, with a class for each colour of token."""
    tokens = msgspec.json.decode(_theme_file("tokens"), type=list[str])
    return [
        _variables("light"),
        f"@media (prefers-color-scheme: dark) {{ {_variables('dark')} }}",
        *(f".colour-{place} {{ --token: {colour}; }}" for place, colour in enumerate(tokens)),
    ]


def _variables(theme: str) -> str:
    colours = msgspec.json.decode(_theme_file(theme), type=dict[str, str])
    return f":root {{ {' '.join(f'--{name}: {value};' for name, value in colours.items())} }}"


def _theme_file(name: str) -> bytes:
    return (_RESOURCES / "themes" / f"{name}.json").read_bytes()


def _icon_rules() -> list[str]:
    with ZipFile(Path(lucide.__file__).with_name("lucide.zip")) as archive:
        drawings = {name: " ".join(archive.read(f"{name}.svg").decode().split()) for name in _ICONS}
    return [
        f'.icon-{name} {{ --icon: url("data:image/svg+xml,{quote(drawing)}"); }}'
        for name, drawing in drawings.items()
    ]
