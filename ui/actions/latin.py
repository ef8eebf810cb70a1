"""The Latin letter on a key, for keyboards whose only layout has none."""

import sys

from PySide6.QtGui import QKeyEvent

# The PC's scan codes, which X11 and Wayland count from 8.
_BY_PLACE = {
    first + place + (8 if sys.platform == "linux" else 0): letter
    for first, letters in ((16, "QWERTYUIOP"), (30, "ASDFGHJKL"), (44, "ZXCVBNM"))
    for place, letter in enumerate(letters)
    if sys.platform != "darwin"
}
# macOS gives no scan code.
_BY_LETTER = dict(zip("ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ", "QWERTYUIOPASDFGHJKLZXCVBNM", strict=True))
_PAST_LATIN, _FIRST_SPECIAL_KEY = 0x250, 0x110000


def latin_letter(event: QKeyEvent) -> str | None:
    """Return the Latin letter for a key, or None if it is Latin already or is not a letter."""
    if not _PAST_LATIN <= event.key() < _FIRST_SPECIAL_KEY:
        return None
    return _BY_PLACE.get(event.nativeScanCode()) or _BY_LETTER.get(chr(event.key()).upper())
