"""The table and the notes of a card. Each number that can be changed is a button."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QToolTip, QWidget

from tracker.results import CardCell, CardLine, CardRow
from ui.kit import Button, play_button, set_look, theme, tooltip
from ui.panels.journal.drawing import Drawing

_LOWEST = 56


class Contents(NamedTuple):
    caption: str = ""
    rolls: Sequence[CardCell] = ()
    columns: Sequence[str] = ()
    rows: Sequence[CardRow] = ()
    notes: Sequence[CardLine] = ()

    def text(self) -> str:
        """Return the contents as a screen reader says them, with a line for each row."""
        lines = [", ".join(filter(None, (self.caption, *(each.dice for each in self.rolls))))]
        for row in self.rows:
            numbers = (
                f"{heading} {' '.join(each.text for each in cells)}"
                for heading, cells in zip(self.columns, row.cells, strict=False)
                if cells
            )
            told = (*(each.text for each in row.outcome), *numbers)
            lines.append(f"{row.name}: {', '.join(told)}".rstrip())
            lines += (each.text for each in row.drawn)
        return "\n".join(filter(None, (*lines, *(each.text for each in self.notes))))

    def drawn(self, width: int) -> Drawing:
        drawing = Drawing(width)
        drawing.add_caption(self.caption, self.rolls)
        drawing.add_table(self.columns, self.rows)
        for note in self.notes:
            drawing.add_note(note)
        return drawing


class _Sheet(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.drawing = Drawing(0)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            dice = [cell.dice for place, cell in self.drawing.rolls if place.contains(event.pos())]
            QToolTip.showText(event.globalPos(), tooltip(*dice) if dice else "", self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for top in self.drawing.rules:
                painter.fillRect(0, top, self.width(), 1, theme["line"])
            for place in self.drawing.warnings:
                theme.icon("triangle-alert", "bad").paint(painter, place)
            for each in self.drawing.words:
                painter.setFont(each.font)
                painter.setPen(theme[each.colour])
                painter.drawText(each.place, each.flags, each.text)


class CardBody(QScrollArea):
    """It asks for the height of its contents, and scrolls if it gets less."""

    number_chosen = Signal(object)
    """Brings the cell whose box was pressed."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The result")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self._sheet, self.contents = _Sheet(), Contents()
        self._whole = Drawing(0)
        """The contents at the full width, with no scroll bar."""
        self._buttons: list[Button] = []
        self.setWidget(self._sheet)
        self._sheet.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        theme.changed.connect(self._draw)

    @property
    def boxes(self) -> list[Button]:
        return self._buttons[: len(self._sheet.drawing.boxes)]

    def show_contents(self, contents: Contents) -> None:
        if contents != self.contents:
            self.contents = contents
            self.setAccessibleDescription(contents.text())
            self.verticalScrollBar().setValue(0)
            self._draw()

    def sizeHint(self) -> QSize:
        return QSize(0, self._whole.height)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self._whole.height, theme.px(_LOWEST)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._whole.width != self.width():
            self._draw()
        else:
            self._place(scrolls=self._whole.height > self.height())

    def _draw(self) -> None:
        height, self._whole = self._whole.height, self.contents.drawn(self.width())
        if height != self._whole.height:
            self.updateGeometry()
        self._place(scrolls=self._whole.height > self.height())

    def _place(self, *, scrolls: bool) -> None:
        drawing, bar = self._whole, self.verticalScrollBar()
        if scrolls:
            drawing = self.contents.drawn(self.width() - bar.sizeHint().width())
        policies = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(
            policies.ScrollBarAsNeeded if scrolls else policies.ScrollBarAlwaysOff
        )
        if drawing is self._sheet.drawing:
            return
        self._sheet.drawing = drawing
        self._sheet.resize(drawing.width, drawing.height)
        for number in range(len(self._buttons), len(drawing.boxes)):
            made = play_button("", partial(self._choose, number), "boxed")
            made.setParent(self._sheet)
            made.setCursor(Qt.CursorShape.PointingHandCursor)
            self._buttons.append(made)
        for made, (place, cell) in zip(self._buttons, drawing.boxes, strict=False):
            made.setText(cell.text)
            set_look(made, "missed" if cell.is_miss else "boxed")
            made.setAccessibleName(f"Change: {cell.dice}" + (", a miss" if cell.is_miss else ""))
            made.setToolTip(tooltip(cell.dice, "Click to change it."))
            made.setGeometry(place)
        for number, made in enumerate(self._buttons):
            made.setVisible(number < len(drawing.boxes))
        self._sheet.update()

    def _choose(self, number: int) -> None:
        self.number_chosen.emit(self._sheet.drawing.boxes[number][1])
