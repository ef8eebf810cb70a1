"""The toolbar's Players button."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap

from ui.controllers.hosting import Hosting
from ui.kit import STRONG, ActionButton, paint_rounded, paint_text, theme, tooltip

_ICON_WIDTH, _ICON_HEIGHT, _COUNT_WIDTH = 21, 16, 18


class PlayersButton(ActionButton):
    """While phones are on, the number that are connected takes the place of its icon."""

    def __init__(self, action: QAction, hosting: Hosting) -> None:
        super().__init__(action, look="plain")
        self._hosting = hosting
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        for changed in (hosting.changed, theme.changed, action.changed):
            changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        count, is_on = self._hosting.connected_count, self._hosting.is_on
        size = QSize(theme.px(_ICON_WIDTH), theme.px(_ICON_HEIGHT))
        self.setIconSize(size)
        self.setIcon(self._count_icon(count, size) if is_on else theme.icon("users", with_gap=True))
        state = f"Phones are on, with {count or 'none'} connected." if is_on else ""
        self.setAccessibleDescription(state)
        self.setToolTip(tooltip(self.text(), state) if is_on else self.defaultAction().toolTip())

    def _count_icon(self, count: int, size: QSize) -> QIcon:
        pixmap = QPixmap(size * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            box = QRectF(0, 0, theme.px(_COUNT_WIDTH), size.height())
            paint_rounded(painter, box, box.height() / 2, fill="fill")
            paint_text(painter, box, str(count), "on_fill", theme.font(12, STRONG))
        return QIcon(pixmap)
