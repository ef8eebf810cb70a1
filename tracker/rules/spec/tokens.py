"""Chooses how a character's token looks, so that it is the same in the window and on a phone."""

from zlib import crc32

_COLOURS = 7


def token_colour(name: str) -> int:
    """Return the place in `resources/themes/tokens.json` of the colour that goes with a name."""
    return crc32(name.encode(errors="replace")) % _COLOURS


def token_icon(*, is_machine: bool, is_vehicle: bool, is_a_squad: bool) -> str:
    """Return the Lucide icon that stands in for the initials, if any does."""
    return "users" if is_a_squad else "rocket" if is_vehicle else "bot" if is_machine else ""
