"""The table of a value that grows by awards, with its running totals, as A.I.F. stamina does."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.rules.engine import draft_sheet
from tracker.rules.model import Character
from tracker.rules.spec import GrowthRules, Pairs
from tracker.rules.text import Refused
from ui.kit import (
    GAP,
    LEFT,
    RIGHT,
    ChoiceRow,
    CompoundEdit,
    Editor,
    Flow,
    Label,
    LineEdit,
    frame,
    theme,
)


class GrowthTable(CompoundEdit):
    """Its own text is the list of awards. It passes the start on to that unit's editor."""

    def __init__(self, rules: GrowthRules[Any], starts: Sequence[Editor], sheet: Character) -> None:
        super().__init__(rules.awards.label)
        assert isinstance(rules.awards.kind, Pairs)
        self._rules, self._kind, self._starts = rules, rules.awards.kind, starts
        self.start = LineEdit(rules.starts[-1].label, letters=4)
        self.start.setText(starts[0].text)
        self.unit = ChoiceRow(
            "Unit", ((name, str(place)) for place, name in enumerate(rules.units(sheet)))
        )
        self.unit.setText("0")
        self.rows: list[tuple[LineEdit, LineEdit]] = []
        self.totals: list[list[Label]] = []
        self._headings = [Label(look="caption") for _ in starts]
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(GAP - 2)
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnMinimumWidth(0, theme.px(230))
        captions = (Label(each, "caption") for each in (rules.heading, self._kind.headings[1]))
        for place, caption in enumerate((*captions, *self._headings)):
            self._grid.addWidget(caption, 0, place, RIGHT if place > 1 else LEFT)
        self._start_label, self._is_start_chosen = Label(), False
        self._add_row(frame(Flow(self._start_label, self.unit, fill=True)), self.start)
        self._add_an_empty_row()
        self.setFocusProxy(self.start)
        for each in starts:
            each.widget.setParent(self)
            each.widget.hide()
            each.focus_instead = self.start
        self.start.textChanged.connect(self._take_the_start)
        self.unit.changed.connect(self._take_the_start)

    def text(self) -> str:
        return self._kind.joiner.join(filter(None, self._row_texts()))

    def setText(self, text: str) -> None:
        for place, pair in enumerate(self._kind.pairs(self._kind.read(text))):
            for cell, value in zip(self.rows[place], pair, strict=True):
                cell.setText(str(value))

    def suggest_unit(self, sheet: Character) -> bool:
        """Take the usual unit for this sheet, unless the GM has given the start or its unit.

        Return whether the unit changed.
        """
        usual = str(self._rules.usual_unit(sheet))
        if self._is_start_chosen or usual == self.unit.text():
            return False
        with QSignalBlocker(self.unit):
            self.unit.setText(usual)
        self._pass_on_the_start()
        return True

    def show_totals(self, sheet: Character) -> Character | None:
        """Show the totals, skipping rows that cannot be read yet.

        Return the sheet with the rows that were read, or None if even the start cannot be read.
        """
        self._show_units(self._rules.units(sheet))
        for each in (label for labels in self.totals for label in labels):
            each.setText("")
        try:
            start = self._starts[int(self.unit.text())].field
            start.kind.read(self.start.text())
        except Refused:
            return None
        readable = {
            place: text for place, text in enumerate(self._row_texts(), 1) if self._can_read(text)
        }
        sheet = draft_sheet(
            sheet, {self._rules.awards.name: self._kind.joiner.join(readable.values())}
        )
        for place, totals in zip((0, *readable), self._rules.totals(sheet), strict=False):
            for label, total in zip(self.totals[place], totals, strict=True):
                label.setText(str(total))
        return sheet

    def _show_units(self, units: Sequence[str]) -> None:
        """If the units are all the same, offer no choice and show one total."""
        differ = len(set(units)) > 1
        self.unit.setVisible(differ)
        self._start_label.setText(self.start.accessibleName() + (", in" if differ else ""))
        for place, name in enumerate(units):
            is_shown = differ or not place
            self._headings[place].setText(f"Total: {name.lower()}" if differ else "Total")
            self._grid.setColumnMinimumWidth(2 + place, theme.px(130) if is_shown else 0)
            self.unit.buttons[str(place)].relabel(name)
            for label in (self._headings[place], *(each[place] for each in self.totals)):
                label.setVisible(is_shown)

    def _can_read(self, text: str) -> bool:
        with suppress(Refused):
            return len(self._kind.read(text)) == 1
        return False

    def _row_texts(self) -> list[str]:
        """Return each row's text. Points with no name get the name that the row shows in grey."""
        return [
            f"{name.text() or (points.text() and name.placeholderText())} {points.text()}".strip()
            for name, points in self.rows
        ]

    def _take_the_start(self) -> None:
        self._is_start_chosen = True
        self._pass_on_the_start()

    def _pass_on_the_start(self) -> None:
        for place, editor in enumerate(self._starts):
            if place == int(self.unit.text()):
                editor.text = self.start.text()
            else:
                editor.reset()
        self.changed.emit()

    def _add_row(self, first: QWidget, points: LineEdit) -> None:
        points.setFixedWidth(theme.px(64))
        self.totals.append([Label(look="strong") for _ in self._starts])
        for place, widget in enumerate((first, points)):
            self._grid.addWidget(widget, len(self.totals), place)
        for place, label in enumerate(self.totals[-1], 2):
            self._grid.addWidget(label, len(self.totals), place, RIGHT)

    def _add_an_empty_row(self) -> None:
        if not self.rows or any(cell.text() for cell in self.rows[-1]):
            (name, points), example = self._kind.headings, self._kind.example
            hint = f"Stage {len(self.rows) + 1}"
            self.rows.append(
                (LineEdit(name, hint), LineEdit(points, example[1] if not self.rows else ""))
            )
            self._add_row(*self.rows[-1])
            for cell in self.rows[-1]:
                cell.textChanged.connect(self._add_an_empty_row)
                cell.textChanged.connect(self.changed)
