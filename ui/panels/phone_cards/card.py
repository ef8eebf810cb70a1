"""The card of one request: a title, a line of detail, and up to four buttons."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout

from ui.kit import GAP, STRETCH, Button, Label, column, play_button, row, theme

_WIDTH_WITH_A_KEY = 96


class CardChoice(NamedTuple):
    label: str
    do: Callable[[], object]
    is_possible: bool = True
    key: str = ""


class Asked(NamedTuple):
    """Something that a phone asks of the GM, in words."""

    identity: Hashable
    """Stays the same for as long as the same thing is asked."""
    title: str
    detail: str
    accept: CardChoice
    dismiss: CardChoice
    change: CardChoice | None = None
    accept_all: CardChoice | None = None

    @property
    def choices(self) -> tuple[CardChoice | None, ...]:
        return self.accept, self.change, self.dismiss, self.accept_all


class RequestCard(QFrame):
    """A card is never used for another request, so its buttons keep their meaning."""

    def __init__(self, asked: Asked, choose: Callable[[CardChoice], object]) -> None:
        super().__init__()
        self.setProperty("look", "prompt")
        self.asked, self._choose = asked, choose
        self.title, self.detail = Label(look="strong", wrap=True), Label(look="caption", wrap=True)
        self.buttons: list[Button] = [
            play_button("", partial(self._press, place), "link" if place else "small")
            for place in range(len(asked.choices))
        ]
        self.accept, self.change, self.dismiss, self.accept_all = self.buttons
        self.waits = Label(look="caption")
        # What comes and goes is last in the row, so that it moves no button.
        foot = row(*self.buttons[:-1], STRETCH, self.accept_all, self.waits, spacing=GAP + 4)
        parts = column(column(self.title, self.detail, spacing=0), foot, spacing=GAP // 2)
        parts.setContentsMargins(GAP + 4, GAP, GAP + 4, GAP)
        parts.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(parts)
        self.show_asked(asked)

    def text(self) -> str:
        return "\n".join(filter(None, (self.asked.title, self.asked.detail, self.waits.text())))

    def show_asked(self, asked: Asked) -> None:
        self.asked = asked
        self.setAccessibleName(asked.title)
        self.title.setText(asked.title)
        self.detail.say(asked.detail)
        self.waits.say("" if asked.accept.is_possible else "After the roll")
        self.accept.setMinimumWidth(theme.px(_WIDTH_WITH_A_KEY))
        for button, choice in zip(self.buttons, asked.choices, strict=True):
            button.setVisible(choice is not None)
            if choice:
                button.relabel(f"{choice.label} ({choice.key})" if choice.key else choice.label)
                button.setAccessibleDescription(asked.title)
                button.setEnabled(choice.is_possible)
        for layout in self.findChildren(QLayout):  # The tray asks for its height at once.
            layout.invalidate()

    def _press(self, place: int) -> None:
        if choice := self.asked.choices[place]:
            self._choose(choice)
