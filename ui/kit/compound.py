"""Inputs of several parts, which still hold one value as the text that a line would give."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout

from tracker.rules.model.calendar import NAMED_CALENDARS, read_months
from tracker.rules.spec.kinds import TableRow
from ui.kit.controls import Combo, Label, LineEdit
from ui.kit.flow import Flow
from ui.kit.layouts import captioned, column, frame
from ui.kit.theme import GAP


class CompoundEdit(QFrame):
    changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setProperty("look", "clear")
        self.setAccessibleName(name)

    def text(self) -> str:
        raise NotImplementedError

    def setText(self, text: str) -> None:
        raise NotImplementedError


class RowEdit(CompoundEdit):
    """A row of a table, with a heading over each value."""

    def __init__(self, name: str, kind: TableRow) -> None:
        super().__init__(name)
        self.cells = {
            each: LineEdit(f"{name}: {each}", letters=5) for each in kind.headings.values()
        }
        self.setLayout(Flow(*(captioned(*each) for each in self.cells.items())))
        self.setFocusProxy(next(iter(self.cells.values())))
        for cell in self.cells.values():
            cell.textChanged.connect(self.changed)

    def text(self) -> str:
        return ",".join(cell.text().strip() for cell in self.cells.values())

    def setText(self, text: str) -> None:
        for cell, value in zip(self.cells.values(), text.split(","), strict=False):
            cell.setText(value)


_CALENDARS = (
    ("Counted days: Day 12", "days"),
    ("Earth: 2187-03-14", "earth"),
    ("Imperial: 456.816.M41", "imperial"),
    ("Months of your own", ""),
)


class CalendarEdit(CompoundEdit):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.choice = Combo(name, _CALENDARS)
        self.months: list[tuple[LineEdit, LineEdit]] = []
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP // 2)
        self._grid.setColumnStretch(0, 1)
        for place, heading in enumerate(("Month", "Days")):
            self._grid.addWidget(Label(heading, "caption"), 0, place)
        self._table = frame(self._grid)
        self.setLayout(column(self.choice, self._table))
        self.setFocusProxy(self.choice)
        self.choice.currentIndexChanged.connect(self._follow)
        self._follow()

    def text(self) -> str:
        months = (f"{name.text()} {days.text()}".strip() for name, days in self.months)
        return str(self.choice.currentData()) or ", ".join(filter(None, months))

    def setText(self, text: str) -> None:
        own = () if text in NAMED_CALENDARS or not text else read_months(text)
        for place in range(max(len(own), len(self.months))):
            values = own[place] if place < len(own) else ("", "")
            for cell, value in zip(self.months[place], values, strict=True):
                cell.setText(str(value))
        self.choice.choose("" if own else text)

    def _follow(self) -> None:
        """There is always an empty row for one more month."""
        if not self.months or self.months[-1][0].text():
            cells = LineEdit("Month", "another month…", 10), LineEdit("Days", "30", 3)
            for place, cell in enumerate(cells):
                self._grid.addWidget(cell, len(self.months) + 1, place)
                cell.textChanged.connect(self._follow)
            previous = self.months[-1][1] if self.months else self.choice
            self.setTabOrder(previous, cells[0])
            self.setTabOrder(*cells)
            self.months.append(cells)
        self._table.setVisible(not self.choice.currentData())
        self.changed.emit()
