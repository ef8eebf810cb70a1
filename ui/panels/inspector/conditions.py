"""The conditions that one character has: each with its cause, and a way to end or change it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from tracker.rules.queries.conditions import ActiveCondition, held_conditions
from tracker.rules.queries.summary import CharacterSummary
from ui.controllers.conditions import Conditions
from ui.kit.controls import button
from ui.kit.layouts import column, row
from ui.kit.markup import marked_up
from ui.kit.rich_text import RichText


class _Row(QFrame):
    def __init__(self, end: Callable[[], None], change: Callable[[], None]) -> None:
        super().__init__()
        self.words = RichText()
        self.change = button("Change", change, "small")
        self.end = button("End", end, "small")
        line = row((self.words, 1), spacing=3)
        for each in (self.change, self.end):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            line.addWidget(each, 0, Qt.AlignmentFlag.AlignTop)
        self.setLayout(line)


class ConditionList(QFrame):
    change_wanted = Signal(object)

    def __init__(self, conditions: Conditions) -> None:
        super().__init__()
        self._conditions, self._who = conditions, 0
        self.held: list[ActiveCondition] = []
        self.rows: list[_Row] = []
        self._column = column(spacing=3)
        self.setLayout(self._column)
        self.hide()

    def show_for(self, shown: CharacterSummary | None) -> None:
        self._who = shown.character.id if shown else 0
        self.held = held_conditions(shown) if shown and shown.status.conditions else []
        while len(self.rows) < len(self.held):
            place = len(self.rows)
            self.rows.append(_Row(partial(self._end, place), partial(self._change, place)))
            self._column.addWidget(self.rows[-1])
        for line, held in zip(self.rows, self.held, strict=False):
            line.words.say(f"<b>{marked_up(held.title, 'warn')}</b> &nbsp;{marked_up(held.cause)}")
            line.end.setAccessibleDescription(held.title)
        for place, line in enumerate(self.rows):
            line.setVisible(place < len(self.held))
        self.setVisible(bool(self.held))

    def _end(self, place: int) -> None:
        self._conditions.end(self._who, self.held[place].name)

    def _change(self, place: int) -> None:
        self.change_wanted.emit(self.held[place])
