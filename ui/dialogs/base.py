"""What every dialog shares: a scrolling body, a place for refusals, and a row of buttons."""

from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QDialog, QLayout, QPushButton, QWidget

from tracker.rules.model.commands import Ids
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.kit.controls import Label, button
from ui.kit.layouts import STRETCH, column, row, scrolling
from ui.kit.theme import GAP, theme

FITTED = 0
"""A height: that of the contents, as they come and go."""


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
        self.setLayout(column((area := scrolling(body), 1), self.fault, foot, margin=2 * GAP))
        self._area, self._contents = area, cast(QWidget, area.widget())
        if size[1] == FITTED:
            self._contents.installEventFilter(self)
        self.fault.setVisible(bool(self.fault.text()))
        self.fit((size[0], size[1] or 100))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """It grows with its contents, but does not shrink under the mouse."""
        if event.type() == QEvent.Type.LayoutRequest:
            contents, room = self._contents, self._area.size()
            needed = max(contents.heightForWidth(room.width()), contents.minimumSizeHint().height())
            tallest = self.screen().availableGeometry().height() - 60
            if self.isVisible() and needed > room.height() and self.height() < tallest:
                self.resize(
                    self.width(), min(tallest, self.height() + needed - room.height() + GAP)
                )
        return super().eventFilter(watched, event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        QApplication.postEvent(self._contents, QEvent(QEvent.Type.LayoutRequest))

    def fit(self, size: tuple[int, int]) -> None:
        screen = self.screen().availableGeometry()
        self.resize(
            min(theme.px(size[0]), screen.width() - 40),
            min(theme.px(size[1]), screen.height() - 60),
        )

    def close_without(self, character_ids: Ids) -> None:
        """After an undo their ids are free, and the dialog would reach whoever is added next."""
        self._about = set(character_ids)
        self.session.watch(Changed.ROSTER, self._close_if_they_left)

    def _close_if_they_left(self) -> None:
        if not self.session.characters.keys() >= self._about:
            self.reject()

    def done(self, result: int) -> None:
        self.session.forget(self)
        super().done(result)

    def finish(self, done: bool) -> None:
        if done:
            self.accept()
