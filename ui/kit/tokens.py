"""Paints a character's token: their portrait, an icon, or their initials."""

from functools import lru_cache
from typing import NamedTuple

import msgspec
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from tracker.rules.spec import token_colour
from tracker.rules.text import initials
from ui.kit.painting import CENTRE
from ui.kit.themes import RESOURCES, STRONG, theme

_FOE, _CREW = "#6b4aa0", "#55657a"
_COLOURS = msgspec.json.decode((RESOURCES / "themes" / "tokens.json").read_bytes(), type=list[str])


class Token(NamedTuple):
    name: str
    is_foe: bool = False
    icon: str = ""
    """A Lucide icon that stands in for the initials, as for a squad or a vehicle."""
    portrait: bytes = b""

    @property
    def initials(self) -> str:
        return initials(self.name)


def paint_token(painter: QPainter, place: QRectF, token: Token) -> None:
    """Paint a round token, or for a foe a square one."""
    outline, size = QPainterPath(), place.height()
    radius = size * (0.22 if token.is_foe else 0.5)
    outline.addRoundedRect(place, radius, radius)
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    own = _COLOURS[token_colour(token.name)]
    painter.fillPath(outline, QColor(_FOE if token.is_foe else _CREW if token.icon else own))
    if token.portrait:
        picture = _picture(token.portrait)
        painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
        painter.drawPixmap(place, picture, QRectF(picture.rect()))
    elif token.icon:
        inside = place.adjusted(size / 4, size / 4, -size / 4, -size / 4)
        theme.icon(token.icon, "on_fill").paint(painter, inside.toRect())
    else:
        pixels = max(12, round(size * 0.38 * 100 / theme.zoom))
        painter.setFont(theme.font(pixels, STRONG))
        painter.setPen(theme["on_fill"])
        painter.drawText(place, CENTRE, token.initials[: 2 if size >= theme.px(26) else 1])
    painter.restore()


@lru_cache(maxsize=128)
def _picture(portrait: bytes) -> QPixmap:
    picture = QPixmap()
    picture.loadFromData(portrait)
    return picture


class TokenWidget(QWidget):
    def __init__(self, size: int) -> None:
        """`size` is given at 100% zoom."""
        super().__init__()
        self._size, self.token = size, Token("")
        theme.changed.connect(self._follow_zoom)
        self._follow_zoom()

    def show_token(self, token: Token) -> None:
        self.token = token
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_token(painter, QRectF(self.rect()), self.token)

    def _follow_zoom(self) -> None:
        self.setFixedSize(QSize(theme.px(self._size), theme.px(self._size)))
