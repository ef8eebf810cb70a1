"""Works out where each word and number of a card goes, at a given width."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics

from tracker.results import CardCell, CardLine, CardRow
from tracker.rules.text import without_control_characters
from ui.kit import MEDIUM, STRONG, text_width, theme

_WRAP = Qt.TextFlag.TextWordWrap.value | Qt.AlignmentFlag.AlignTop.value
_BOX_HEIGHT, _PADDING, _COLUMN_GAP, _BOX_GAP = 20, 4, 12, 4
_NARROWEST_NAME, _NARROWEST_OUTCOME, _ICON_WIDTH = 72, 96, 22
_Line = Sequence[Sequence[CardCell]]


class PlacedText(NamedTuple):
    place: QRect
    text: str
    font: QFont
    colour: str
    flags: int


class Drawing:
    """Grows downwards, as tables and notes are added."""

    def __init__(self, width: int) -> None:
        self.width, self.height = width, 0
        self.words: list[PlacedText] = []
        self.boxes: list[tuple[QRect, CardCell]] = []
        """The numbers that can be changed, which get a button each."""
        self.rolls: list[tuple[QRect, CardCell]] = []
        """The rolls that can no longer be changed."""
        self.rules: list[int] = []
        self.warnings: list[QRect] = []
        self._font, self._small = theme.font(13), theme.font(12)

    def add_caption(self, caption: str, rolls: Sequence[CardCell]) -> None:
        """Add the quiet line under a headline, like `Shoota · rolled 35, needed 40`."""
        if not (caption or rolls):
            return
        needed = f"needed {rolls[0].needed}" if len(rolls) == 1 and rolls[0].needed else ""
        lead = " · ".join(filter(None, (caption, "rolled" if rolls else "")))
        lead = lead if caption else "Rolled"
        cells = [CardCell(lead), *rolls, *([CardCell(needed)] if needed else [])]
        self.height = self._flow(cells, 0, self.height, self.width, "muted") + theme.px(_PADDING)

    def add_table(self, columns: Sequence[str], rows: Sequence[CardRow]) -> None:
        """Add rows. A column that is empty in all of them is left out."""
        if not rows:
            return
        used = [at for at in range(len(columns)) if any(row.cells[at] for row in rows)]
        gap, padding = theme.px(_COLUMN_GAP), theme.px(_PADDING)
        name_width, widths, outcome_width = self._share_width(columns, used, rows)
        lefts, left = [], name_width + gap
        for width in widths:
            lefts.append(left)
            left += width + gap
        for at, left, width in zip(used, lefts, widths, strict=True):
            self._write(columns[at], left, self.height, width + gap, self._small, "muted")
        self.height += theme.px(_BOX_HEIGHT) + padding if used else 0
        for row in rows:
            self.rules.append(self.height)
            top = self.height + padding + 1
            bottom, right = top, name_width
            for cells in _lines_of([row.cells[at] for at in used]):
                line_top = bottom if bottom == top else bottom + theme.px(2)
                bottom, end = self._add_line(cells, lefts, widths, line_top)
                right = max(right, end)
            below, width = top, max(outcome_width, self.width - right - gap)
            texts = [each.text for each in row.outcome]
            if not outcome_width and self._widest(texts, theme.font(13, STRONG)) > width:
                below, width = bottom, self.width - name_width - gap  # Under the row's numbers.
            bottom = max(bottom, self._write(row.name, 0, top, name_width, self._font, "text"))
            for place, cell in enumerate(row.outcome):
                colour = "muted" if row.is_quiet else "bad" if cell.is_harm else "text"
                font = theme.font(13, STRONG) if cell.is_harm and not place else self._font
                below = self._write(cell.text, self.width - width, below, width, font, colour, True)
            self.height = max(bottom, below)
            for line in row.drawn:
                self.add_note(line, indent=gap)
            self.height += padding

    def _add_line(
        self, line: _Line, lefts: Sequence[int], widths: Sequence[int], top: int
    ) -> tuple[int, int]:
        """Place cells in their columns, and return their bottom and their right edge."""
        bottom, right, placed = top, 0, list(zip(line, widths, strict=True))
        # If a hit's damage or its resistance must wrap, both run down, and so stay in pairs.
        wrapping = {len(cells) for cells, width in placed if self._cells_width(cells) > width}
        paired = {each for each in wrapping if sum(len(it) == each for it in line) > 1}
        for (cells, width), left in zip(placed, lefts, strict=True):
            if len(cells) in paired:
                width = min(width, max(map(self._cell_width, cells)))
            bottom = max(bottom, self._flow(cells, left, top, width, "text"))
            if cells:
                right = left + min(width, self._cells_width(cells))
        return bottom, right

    def add_note(self, note: CardLine, indent: int = 0) -> None:
        top, left = self.height + (0 if indent else theme.px(_PADDING)), indent
        if note.tone == "bad":
            self.warnings.append(QRect(0, top + theme.px(3), theme.px(14), theme.px(14)))
            left = theme.px(_ICON_WIDTH)
        boxes = min(self._cells_width(note.rolls), self.width // 3)
        width = self.width - left - (boxes + theme.px(_COLUMN_GAP) if boxes else 0)
        colour = "muted" if note.tone == "muted" else "text"
        self.height = max(
            self._write(note.text, left, top, width, self._font, colour),
            self._flow(note.rolls, self.width - boxes, top, boxes, "muted"),
        )

    def _share_width(
        self, columns: Sequence[str], used: Sequence[int], rows: Sequence[CardRow]
    ) -> tuple[int, list[int], int]:
        """Return the widths of the names, the columns and the outcomes, which may be 0."""
        gap, strong = theme.px(_COLUMN_GAP), theme.font(13, STRONG)
        cells = [[row.cells[at] for row in rows] for at in used]
        widths = [
            max(text_width(columns[at], self._small), *map(self._cells_width, column))
            for at, column in zip(used, cells, strict=True)
        ]
        least = [
            max(text_width(columns[at], self._small), *(self._cells_width(it[:1]) for it in column))
            for at, column in zip(used, cells, strict=True)
        ]
        names, outcomes = [it.name for it in rows], [c.text for it in rows for c in it.outcome]
        name = min(self._widest(names, self._font), self.width * (2 if used else 3) // 5)
        words = self._widest(" ".join(names).split(), self._font)
        least_name = min(name, max(words, theme.px(_NARROWEST_NAME)))
        words = self._widest(" ".join(outcomes).split(), strong)
        outcome = min(self._widest(outcomes, strong), max(words, theme.px(_NARROWEST_OUTCOME)))
        room = self.width - gap * (len(used) + 1)
        is_beside = least_name + sum(least) + outcome <= room
        room += -outcome if is_beside else gap
        spare = max(0, min(self._widest(outcomes, strong), self.width // 2) - outcome) * is_beside
        name = max(least_name, min(name, room - sum(widths) - (0 if used else spare)))
        while name + sum(widths) > room and widths != least:
            at = max(range(len(widths)), key=lambda it: widths[it] - least[it])
            widths[at] = max(least[at], widths[at] - theme.px(_BOX_GAP))
        return name, widths, room + outcome - name - sum(widths) if is_beside else 0

    def _widest(self, texts: Sequence[str], font: QFont) -> int:
        return 2 + max(map(QFontMetrics(font).horizontalAdvance, texts), default=0)

    def _cells_width(self, cells: Sequence[CardCell]) -> int:
        return sum(map(self._cell_width, cells)) + theme.px(_BOX_GAP) * max(0, len(cells) - 1)

    def _cell_width(self, cell: CardCell) -> int:
        if cell.can_change:
            return max(theme.px(22), text_width(cell.text, theme.font(13, MEDIUM)) + theme.px(10))
        return text_width(cell.text, self._font) + 2

    def _flow(self, cells: Sequence[CardCell], left: int, top: int, width: int, colour: str) -> int:
        """Place cells side by side, wrapping as needed, and return where they end."""
        across, bottom = 0, top
        for cell in cells:
            size = min(self._cell_width(cell), max(width, theme.px(22)))
            if across and across + size > width:
                across, top = 0, bottom + theme.px(2)
            place = QRect(left + across, top, size, theme.px(_BOX_HEIGHT))
            if cell.can_change:
                self.boxes.append((place, cell))
                bottom = max(bottom, top + place.height())
            else:
                font = QFont(self._font)
                font.setStrikeOut(cell.is_miss)
                ink = "muted" if cell.is_miss else colour
                end = self._write(cell.text, place.left(), top, size, font, ink)
                self.rolls += [(place, cell)] if cell.dice else []
                bottom = max(bottom, end)
            across += size + theme.px(_BOX_GAP)
        return bottom

    def _write(
        self,
        text: str,
        left: int,
        top: int,
        width: int,
        font: QFont,
        colour: str,
        is_at_right: bool = False,
    ) -> int:
        """Place wrapped text level with a box, and return where it ends."""
        text, metrics = without_control_characters(text), QFontMetrics(font)
        flags = _WRAP | (Qt.AlignmentFlag.AlignRight.value if is_at_right else 0)
        size = metrics.boundingRect(0, 0, max(1, width), 0, flags, text)
        if size.width() > width:
            flags |= Qt.TextFlag.TextWrapAnywhere.value
            size = metrics.boundingRect(0, 0, max(1, width), 0, flags, text)
        drop = (theme.px(_BOX_HEIGHT) - metrics.height()) // 2
        place = QRect(left, top + drop, width, size.height())
        self.words.append(PlacedText(place, text, font, colour, flags))
        return top + size.height() + 2 * drop


def _lines_of(columns: _Line) -> list[_Line]:
    """Give each attack that hit a line of its own, and put the misses together after them."""
    missed = {it.attack for cells in columns for it in cells if it.is_miss}
    landed = sorted({it.attack for cells in columns for it in cells} - missed)
    if not (landed and missed) and len(landed) < 2:
        return [columns]
    lines: list[list[list[CardCell]]] = [[[] for _ in columns] for _ in (*landed, missed)]
    for at, cells in enumerate(columns):
        # What stands once for the whole row, such as the count of hits, goes on the first line.
        is_for_all = len(cells) == 1 and not cells[0].attack and not cells[0].is_miss
        for each in cells:
            place = landed.index(each.attack) if each.attack in landed else 0 if is_for_all else -1
            lines[place][at].append(each)
    return [each for each in lines if any(each)]
