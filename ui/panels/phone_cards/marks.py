"""Marks the awaited rolls that are on a player's phone."""

from collections.abc import Mapping

from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel

from ui.kit import GAP, Label, row, theme
from ui.panels.questions.roll import RollControls


class PhoneMark(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._icon, self.words = QLabel(), Label(look="caption")
        self._drawn: object = None
        self.setLayout(row(self._icon, self.words, spacing=GAP // 2))

    def show_phone(self, is_connected: bool | None) -> None:
        """None stands for a roll that no phone has."""
        self.setVisible(is_connected is not None)
        if is_connected is None or self._drawn == (drawn := (is_connected, theme.name, theme.zoom)):
            return
        self._drawn = drawn
        icon = theme.icon(*(("smartphone", "muted") if is_connected else ("wifi-off", "warn")))
        self._icon.setPixmap(icon.pixmap(theme.px(16)))
        self.words.say("" if is_connected else "Cut off")
        meaning = "On their phone" if is_connected else "Their phone is cut off"
        self.setAccessibleName(meaning)
        self.setToolTip(f"{meaning}. You can type the roll here.")


class PhoneMarks:
    def __init__(self, roll: RollControls) -> None:
        self._roll = roll
        self._marks: dict[QBoxLayout, PhoneMark] = {}

    @property
    def meanings(self) -> list[str]:
        """What is said of each roll on the card."""
        marks = map(self._marks.get, self._lines())
        return [it.accessibleName() if it and not it.isHidden() else "" for it in marks]

    def show_phones(self, is_connected: Mapping[int, bool]) -> None:
        """Mark the rolls that are on a phone. `is_connected` is keyed by character id."""
        rolls = (roll for roll, _ in self._roll.boxes)
        states = {
            line: is_connected.get(roll.character_id)
            for line, roll in zip(self._lines(), rolls, strict=False)
        }
        for line, state in states.items():
            if state is not None and line not in self._marks:
                self._marks[line] = PhoneMark()
                line.insertWidget(1, self._marks[line])
        for line, mark in self._marks.items():
            mark.show_phone(states.get(line))

    def _lines(self) -> list[QBoxLayout]:
        return [each.top_line for each in self._roll.group.rows] or [self._roll.second_line]
