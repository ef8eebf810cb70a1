"""What every dialog shares: a scrolling body, a place for refusals, and a row of buttons."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QPushButton, QWidget

from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.kit.controls import Label, button
from ui.kit.layouts import STRETCH, column, row, scrolling
from ui.kit.theme import GAP, theme


class Dialog(QDialog):
    """Not modal: the game goes on behind it. It closes when another campaign is opened."""

    def __init__(self, window: QWidget, control: Controllers, title: str) -> None:
        super().__init__(window)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.control, self.session = control, control.session
        self.fault = Label(look="fault", wrap=True)
        self.buttons: dict[str, QPushButton] = {}
        self.session.watch(Changed.CAMPAIGN, self.reject)

    def arrange(
        self,
        body: QLayout,
        size: tuple[int, int],
        *choices: tuple[str, Callable[[], object]],
        close: str = "Cancel",
    ) -> None:
        """The last choice is the one that Enter takes."""
        for text, chosen in ((close, self.reject), *choices):
            self.buttons[text] = button(text, chosen)
        default = list(self.buttons.values())[-1]
        default.setProperty("look", "primary")
        default.setDefault(True)
        foot = row(STRETCH, *self.buttons.values())
        self.setLayout(column((scrolling(body), 1), self.fault, foot, margin=2 * GAP))
        self.fault.setVisible(bool(self.fault.text()))
        screen = self.screen().availableGeometry()
        self.resize(
            min(theme.px(size[0]), screen.width() - 40),
            min(theme.px(size[1]), screen.height() - 60),
        )

    def finish(self, done: bool) -> None:
        if done:
            self.accept()
