"""The boxes in which a group's totals are typed, one row for each character."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea

from tracker.rules.model import Character, Roll, RollResult
from tracker.rules.text import capitalized
from tracker.rules.wording import describe_sum, say, sum_in_brief
from ui.kit import GAP, Label, LineEdit, TokenWidget, column, frame, play_button, row, theme
from ui.models.tokens import token_of
from ui.panels.questions.adjusting import ClauseButtons
from ui.panels.questions.words import dice_and_need

_MOST_IN_VIEW, _LOWEST = 6, 120
_MOVES = (
    Qt.FocusReason.MouseFocusReason,
    Qt.FocusReason.TabFocusReason,
    Qt.FocusReason.BacktabFocusReason,
)


class TotalBox(LineEdit):
    left = Signal()
    """Says that the GM has moved on to another control."""

    def __init__(self, letters: int) -> None:
        super().__init__("Total rolled", letters=letters)
        self.setProperty("look", "total")

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() in _MOVES:
            self.left.emit()


class RollRow(QFrame):
    def __init__(self, decline: Callable[[], object], adjust: Callable[[str], object]) -> None:
        super().__init__()
        self.saved = ""
        """The text of the total that the campaign holds for this roll."""
        self.box, self._token = TotalBox(4), TokenWidget(28)
        self.name, self.need = Label(wrap=True), Label(look="headline")
        self.sum = Label(look="caption", wrap=True)
        self.decline = play_button("No", decline, "link")
        self.clauses = ClauseButtons(adjust)
        self.top_line = row((self.name, 1), self.need)
        words = column(self.top_line, self.sum, self.clauses, spacing=0)
        self.setLayout(row(self._token, (words, 1), self.box, self.decline))

    def show_roll(self, character: Character, name: str, roll: Roll) -> None:
        self._token.show_token(token_of(character))
        self.name.setText(name)
        self.need.setText(dice_and_need(roll))
        self.sum.say(sum_in_brief(roll, "will not help" if roll.is_unwise else ""))
        self.box.setAccessibleName(f"{character.name}'s total")
        self.box.setAccessibleDescription(f"{capitalized(say(roll.reason))}: {describe_sum(roll)}")
        self.decline.setVisible(roll.optional)
        self.decline.setAccessibleName(f"No {say(roll.reason).lower()} for {character.name}")

    def show_result(self, result: RollResult | None) -> None:
        """Show what was given before its turn."""
        self.saved = str(result.total) if result and not result.skipped else ""
        self.box.setText(self.saved)
        self.box.setPlaceholderText("No" if result and result.skipped else "")


class RollRows(QScrollArea):
    """Its rows are built when they are first needed. It scrolls if they are many."""

    typed = Signal()
    entered = Signal(int)
    left = Signal(int)
    declined = Signal(int)
    adjusted = Signal(str, int)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rows: list[RollRow] = []
        self._built: list[RollRow] = []
        self._column = column(spacing=GAP // 2)
        self.setWidget(frame(self._column))

    def set_count(self, count: int) -> None:
        for place in range(len(self._built), count):
            made = RollRow(partial(self.declined.emit, place), partial(self._adjust, place))
            made.box.textChanged.connect(self.typed)
            made.box.returnPressed.connect(partial(self.entered.emit, place))
            made.box.left.connect(partial(self.left.emit, place))
            self._built.append(made)
            self._column.addWidget(made)
        self.rows = self._built[:count]
        for place, each in enumerate(self._built):
            each.setVisible(place < count)
        self.setVisible(bool(count))

    def _adjust(self, place: int, name: str) -> None:
        self.adjusted.emit(name, place)

    def fit(self) -> None:
        """Be as tall as the rows, or as the first few of them. With less room, scroll."""
        width = self.viewport().width()
        heights = [
            max(each.heightForWidth(width), theme.px(32)) for each in self.rows[:_MOST_IN_VIEW]
        ]
        height = sum(heights) + self._column.spacing() * max(0, len(heights) - 1)
        self.setMaximumHeight(height)
        self.setMinimumHeight(min(height, theme.px(_LOWEST)))

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), self.maximumHeight())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def move_to(self, place: int) -> None:
        self.rows[place].box.setFocus()
        self.ensureWidgetVisible(self.rows[place], 0, 0)
