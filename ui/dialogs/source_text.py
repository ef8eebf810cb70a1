"""A stat block's own text, marked with what became of it."""

from itertools import groupby
from operator import itemgetter

from PySide6.QtWidgets import QTextEdit

from tracker.exchange.imported_sheet import ImportedSheet, Use
from ui.kit.markup import marked_up
from ui.kit.theme import theme

_LOOKS: dict[Use, tuple[str, str, str]] = {
    "read": ("read", "selection", "font-weight:bold"),
    "assumed": ("assumed", "doubt", "text-decoration:underline"),
    "unused": ("not used", "alarm", "text-decoration:line-through"),
}
"""A word, a colour, and a sign that needs no colour."""


def _styled(text: str, use: Use | None) -> str:
    safe = marked_up(text.replace("\u2029", "\n\n"))
    if use is None:
        return safe
    _, colour, sign = _LOOKS[use]
    return f'<span style="background:{theme[colour].name()}; {sign}">{safe}</span>'


def key_to_the_marks() -> str:
    return " &nbsp; ".join(_styled(look[0], use) for use, look in _LOOKS.items())


class SourceText(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName("The text")

    def show_reading(self, reading: ImportedSheet) -> None:
        uses: list[Use | None] = [None] * len(reading.text)
        for (start, end), use in reading.marks:
            uses[start:end] = [use] * len(uses[start:end])
        runs = groupby(zip(reading.text, uses, strict=True), itemgetter(1))
        self.setHtml("".join(_styled("".join(it for it, _ in run), use) for use, run in runs))
