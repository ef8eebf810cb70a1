"""Painting a roster row."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from tracker.rules.model.world import Character
from tracker.rules.queries.summary import CharacterSummary
from tracker.rules.spec.status import Gauge
from tracker.rules.text.words import capital, figure
from ui.kit.gauge import paint_gauge
from ui.kit.painting import CENTRE, RIGHT, paint_timer, write
from ui.kit.theme import GAP, theme
from ui.models.roster import RosterColumn

INITIATIVE_WIDTH = 38
_FIGURES_WIDTH = 38


def gauge_places(cell: QRect, shown: CharacterSummary) -> list[tuple[Gauge, QRectF]]:
    """Side by side, or stacked in a tall row, with room after a draining gauge for its figures."""
    gauges, height = shown.status.gauges, theme.px(12)
    stacked = cell.height() > 2.5 * height
    across, down = (1, len(gauges)) if stacked else (len(gauges), 1)
    places = []
    for place, gauge in enumerate(gauges):
        width, line = (cell.width() - GAP) / across, (cell.height() - 4) / down
        left = cell.left() + GAP + place % across * width
        top = cell.top() + 2 + place % down * line + (line - height) / 2
        figures = theme.px(_FIGURES_WIDTH) if gauge.drains else 0
        places.append((gauge, QRectF(left, top, width - GAP - figures, height)))
    return places


def stop_button(cell: QRect) -> QRectF:
    """At the end of the row of someone who keeps up an effort."""
    width, height = theme.px(36), theme.px(17)
    return QRectF(cell.right() - width - 3, cell.center().y() - height / 2 + 1, width, height)


class RosterCells:
    def __init__(self) -> None:
        self.flashing: set[int] = set()
        self.flash = 0.0
        self.two_lines = False
        self.totals: dict[int, int] | None = None
        """Each one's initiative, in a fight."""
        self.turn: int | None = None

    def paint_ground(
        self, painter: QPainter, row: QRect, shown: CharacterSummary, selected: bool, focused: bool
    ) -> None:
        if selected or shown.down:
            painter.fillRect(row, theme["selection" if selected else "alarm"])
        if self.flash and shown.who.id in self.flashing:
            glow = QColor(theme["bad" if shown.down else "amber"])
            glow.setAlphaF(self.flash * 0.4)
            painter.fillRect(row, glow)
        painter.fillRect(row.left(), row.bottom(), row.width(), 1, theme["raised"])
        if selected and focused:
            painter.fillRect(row.left(), row.top(), 4, row.height(), theme["accent"])

    def paint(
        self, painter: QPainter, cell: QRect, shown: CharacterSummary, column: int, font: QFont
    ) -> None:
        room = QRectF(cell.adjusted(GAP, 0, -2, 0))
        plain, bold, small = QFont(font), QFont(font), QFont(font)
        bold.setBold(True)
        small.setPixelSize(theme.px(11))
        ink = "muted" if shown.who.aside or shown.who.dead else "text"
        if column == RosterColumn.NAME:
            name = bold if shown.who.role == "pc" else plain
            name.setStrikeOut(shown.who.dead)
            room.adjust(2, 0, 0, 0)
            self._paint_marks(
                painter, room, shown.who, bold if shown.who.id == self.turn else small
            )
            ink = "deep" if shown.who.role == "foe" and ink == "text" else ink
            self._write(painter, room, shown.who.name, ink, name)
        elif column == RosterColumn.GAUGES:
            self._paint_gauges(painter, cell, shown, small)
        elif column == RosterColumn.STATE:
            if shown.down:
                size = theme.px(15)
                place = QRect(int(room.left()), cell.center().y() - size // 2, size, size)
                theme.icon("alarm", "bad").paint(painter, place)
                room.adjust(size + 4, 0, 0, 0)
            colour, font = ("bad", bold) if shown.down else (ink, plain)
            words = shown.state_words
            crowded = self.two_lines or QFontMetrics(font).horizontalAdvance(words) > room.width()
            self._write(painter, room, words, colour, small if crowded else font)
            write(painter, room, " · ".join(shown.status.glance), "muted", small)
        elif column == RosterColumn.PENALTY:
            write(painter, room, shown.penalty, "warn", bold)
        else:
            if shown.who.exerting:
                room.setRight((stop := stop_button(cell)).left() - 2)
                painter.setPen(theme["line"])
                painter.setBrush(theme["raised"])
                painter.drawRoundedRect(stop, 3, 3)
                painter.setFont(small)
                painter.setPen(theme["text"])
                painter.drawText(stop, CENTRE, "Stop")
            self._paint_activity(painter, room, shown, small if self.two_lines else plain)

    def _paint_marks(self, painter: QPainter, room: QRectF, who: Character, font: QFont) -> None:
        """Whose turn it is, their initiative, and a diamond for a foe."""
        size, middle = theme.px(4.5), room.center().y()

        def shape(colour: str, *corners: tuple[float, float]) -> None:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme[colour])
            painter.drawPolygon(
                [QPointF(room.left() + x * size, middle + y * size) for x, y in corners]
            )

        if self.totals is not None:
            if who.id == self.turn:
                shape("accent", (0, -1.3), (2, 0), (0, 1.3))
            painter.setFont(font)
            painter.setPen(theme["accent" if who.id == self.turn else "muted"])
            place = QRectF(room.left(), room.top(), theme.px(INITIATIVE_WIDTH - 7), room.height())
            painter.drawText(place, RIGHT, str(self.totals.get(who.id, "")))
            room.adjust(theme.px(INITIATIVE_WIDTH), 0, 0, 0)
        if who.role == "foe":
            shape("deep", (0, 0), (1, -1), (2, 0), (1, 1))
            room.adjust(3 * size, 0, 0, 0)

    def _write(self, painter: QPainter, room: QRectF, text: str, colour: str, font: QFont) -> None:
        """In a tall row, text too long for one line goes on in a second."""
        metrics = QFontMetrics(font)
        if self.two_lines and " " in text and metrics.horizontalAdvance(text) > room.width():
            fitting = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(room.width()))
            cut = text.rfind(" ", 0, len(fitting) + 1) if " " in fitting else text.index(" ")
            half = metrics.height() / 2
            write(painter, room.translated(0, -half), text[:cut], colour, font)
            room.translate(0, half)
            text = text[cut + 1 :]
        write(painter, room, text, colour, font)

    def _paint_gauges(
        self, painter: QPainter, cell: QRect, shown: CharacterSummary, font: QFont
    ) -> None:
        painter.setFont(font)
        for gauge, place in gauge_places(cell, shown):
            paint_gauge(painter, place, gauge)
            if gauge.drains and not gauge.steps:
                figures, room = f"{figure(gauge.value)}/{gauge.top}", theme.px(_FIGURES_WIDTH)
                if painter.fontMetrics().horizontalAdvance(figures) > room - 2:
                    figures = figure(gauge.value)
                painter.setPen(theme["text"])
                painter.drawText(
                    QRectF(place.right(), place.top() - GAP, room, place.height() + 2 * GAP),
                    RIGHT,
                    figures,
                )

    def _paint_activity(
        self, painter: QPainter, room: QRectF, shown: CharacterSummary, font: QFont
    ) -> None:
        start, at_ease = room.left(), shown.who.activity != "active"
        if self.two_lines:
            self._write(painter, room, shown.doing, "accent" if at_ease else "text", font)
            return
        write(painter, room, capital(shown.activity), "accent" if at_ease else "muted", font)
        if shown.countdowns:
            size = theme.px(11)
            room.setLeft(max(room.left(), start + theme.px(64)))
            dial = QRectF(room.left(), room.center().y() - size / 2, size, size)
            paint_timer(painter, dial, shown.countdowns[0].progress)
            room.adjust(size + GAP, 0, 0, 0)
            write(painter, room, str(shown.countdowns[0]), "text", font)
