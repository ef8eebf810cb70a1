"""Paints the joining link as a QR code."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui.kit import theme

_QUIET_ZONE = 4
"""The white border that a scanner needs, in the code's own squares."""


@lru_cache(maxsize=1)
def _picture(link: str) -> QImage:
    """Return the code with one pixel for each square."""
    import segno  # The players' screen needs it only while phones are on.

    rows = list(segno.make_qr(link, error="m").matrix_iter(border=_QUIET_ZONE))
    greys = bytes(0 if is_dark else 255 for row in rows for is_dark in row)
    return QImage(greys, len(rows), len(rows), len(rows), QImage.Format.Format_Grayscale8).copy()


def paint_qr_code(painter: QPainter, room: QRectF, link: str) -> None:
    """Paint the code in the middle of the room, so that each square covers whole pixels."""
    picture, to_pixels = _picture(link), painter.deviceTransform()
    pixels = to_pixels.mapRect(room)
    side = int(min(pixels.width(), pixels.height())) // picture.width() * picture.width()
    left, top = round(pixels.center().x() - side / 2), round(pixels.center().y() - side / 2)
    painter.drawImage(to_pixels.inverted()[0].mapRect(QRectF(left, top, side, side)), picture)


class QrCode(QWidget):
    def __init__(self) -> None:
        super().__init__(accessibleName="The QR code for joining")
        self.link = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        theme.changed.connect(self.updateGeometry)

    def show_link(self, link: str) -> None:
        if link != self.link:
            self.link = link
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(248), theme.px(248))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.link:
                paint_qr_code(painter, QRectF(self.rect()), self.link)
