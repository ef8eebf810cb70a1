"""The token on which a portrait is chosen, and the dropping of pictures on the window."""

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from tracker.rules.model import Ids
from ui.controllers.bundle import Controllers
from ui.controllers.dropping import picture_in
from ui.dialogs.file_choosers import ask_to_open
from ui.kit import PICTURE_SUFFIXES, Token, paint_token, popup_menu, theme
from ui.panels.roster.view import RosterView

_SIZE = 44


class PortraitButton(QPushButton):
    """The selection's token. Pressing it offers to choose, paste or remove their portrait."""

    def __init__(self, control: Controllers) -> None:
        super().__init__()
        self.setAccessibleName("Portrait")
        self._control, self.token = control, Token("")
        self.setToolTip("Portrait. You can also drop or paste a picture here.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self.open_menu)
        theme.changed.connect(self._follow_zoom)
        self._follow_zoom()

    def minimumSizeHint(self) -> QSize:
        return self.minimumSize()

    def show_token(self, token: Token) -> None:
        if token != self.token:
            self.token = token
            self.update()

    def open_menu(self) -> QMenu:
        menu, portraits = popup_menu(self), self._control.portraits
        can_paste = picture_in(QGuiApplication.clipboard().mimeData()) is not None
        has_one = any(each.portrait for each in self._control.session.selected)
        menu.addAction("&Choose a portrait…", self._choose)
        menu.addAction("&Paste a portrait", portraits.paste).setEnabled(can_paste)
        menu.addAction("&Remove the portrait", portraits.remove).setEnabled(has_one)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        return menu

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            place = QRectF(self.rect())
            if self.hasFocus():
                radius = place.height() * (0.26 if self.token.is_foe else 0.5)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(theme["accent"], 2))
                painter.drawRoundedRect(place.adjusted(1, 1, -1, -1), radius, radius)
                place.adjust(4, 4, -4, -4)
            paint_token(painter, place, self.token)

    def _choose(self) -> None:
        ids, kinds = self._control.session.selection, " *".join(PICTURE_SUFFIXES)
        folder = self._control.files.folder
        if path := ask_to_open(self.window(), "Choose a portrait", folder, f"Pictures (*{kinds})"):
            self._control.portraits.give(path, ids)

    def _follow_zoom(self) -> None:
        self.setFixedSize(theme.px(_SIZE), theme.px(_SIZE))


class PortraitDrops:
    """Takes a picture that is dropped on a row of the roster, or on the character pane."""

    def __init__(
        self, window: QWidget, control: Controllers, roster: RosterView, pane: QWidget
    ) -> None:
        self._window, self._control, self._roster, self._pane = window, control, roster, pane

    def take(self, event: QDropEvent) -> bool:
        """Return whether the drop was a picture."""
        if (picture := picture_in(event.mimeData())) is None:
            return False
        if ids := self._ids_at(event.position().toPoint()):
            self._control.portraits.give(picture, ids)
        else:
            self._control.session.complain(
                "Drop a picture on a character, to make it their portrait."
            )
        return True

    def _ids_at(self, point: QPoint) -> Ids:
        under, viewport = self._window.childAt(point), self._roster.viewport()
        if under is viewport:
            index = self._roster.indexAt(viewport.mapFrom(self._window, point))
            return self._roster.roster.row_at(index).ids if index.isValid() else ()
        is_on_the_pane = under is not None and self._pane.isAncestorOf(under)
        return self._control.session.selection if is_on_the_pane else ()
