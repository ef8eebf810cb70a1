"""Painting a roster row."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from tracker.rules.model.character import Character
from tracker.rules.model.gametime import due_in, rough_duration
from tracker.rules.queries.summary import CharacterSummary
from tracker.rules.spec.status import Gauge
from tracker.rules.text.words import capitalized, format_number
from ui.kit.gauge import figure_colour, paint_gauge
from ui.kit.painting import CENTRE, RIGHT, paint_timer, write
from ui.kit.theme import GAP, theme
from ui.models.roster import RosterColumn, gauge_in

INITIATIVE_WIDTH = 38
_FIGURE_WIDTH = 30


def gauge_place(cell: QRect) -> QRectF:
    """With room for its figure after it, or under it in a narrow cell."""
    height = theme.px(11)
    if cell.width() < theme.px(80):
        return QRectF(cell.left() + 3, cell.center().y() - height, cell.width() - 8, height)
    width = cell.width() - 2 * GAP - theme.px(_FIGURE_WIDTH)
    return QRectF(cell.left() + GAP - 1, cell.center().y() - height // 2, width, height)


def fitting(parts: Sequence[str], fits: Callable[[str], bool]) -> str:
    """As many as fit whole, and a count of the rest. The first is there whatever the room."""
    for count in range(len(parts), 0, -1):
        more = f" +{len(parts) - count}" * (count < len(parts))
        if fits(text := capitalized(", ".join(parts[:count])) + more):
            return text
    return capitalized(parts[0])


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
        if selected or _alarming(shown):
            painter.fillRect(row, theme["selection" if selected else "alarm"])
        if self.flash and shown.character.id in self.flashing:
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
        ink = "muted" if shown.character.is_set_aside or shown.character.dead else "text"
        if column == RosterColumn.NAME:
            name = bold if shown.character.role == "pc" else plain
            name.setStrikeOut(shown.character.dead)
            room.adjust(2, 0, 0, 0)
            self._paint_marks(
                painter, room, shown.character, bold if shown.character.id == self.turn else small
            )
            ink = "deep" if shown.character.role == "foe" and ink == "text" else ink
            middle, width = Qt.TextElideMode.ElideMiddle, int(self._text_width(room))
            self._write(
                painter,
                room,
                QFontMetrics(name).elidedText(shown.character.name, middle, width),
                ink,
                name,
            )
        elif column in (RosterColumn.FATIGUE, RosterColumn.HARM):
            if gauge := gauge_in(shown, column):
                self._paint_gauge(painter, cell, gauge, small, faint=shown.character.dead)
        elif column == RosterColumn.STATE:
            self._paint_state(painter, room, shown, font)
        elif column == RosterColumn.PENALTY:
            write(painter, room, shown.penalty, "warn", bold)
        else:
            if shown.character.exerting:
                room.setRight((stop := stop_button(cell)).left() - 2)
                painter.setPen(theme["line"])
                painter.setBrush(theme["raised"])
                painter.drawRoundedRect(stop, 3, 3)
                painter.setFont(small)
                painter.setPen(theme["text"])
                painter.drawText(stop, CENTRE, "Stop")
            self._paint_activity(painter, room, shown, small if self.two_lines else plain)

    def _paint_marks(
        self, painter: QPainter, room: QRectF, character: Character, font: QFont
    ) -> None:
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
            if character.id == self.turn:
                shape("accent", (0, -1.3), (2, 0), (0, 1.3))
            painter.setFont(font)
            painter.setPen(theme["accent" if character.id == self.turn else "muted"])
            place = QRectF(room.left(), room.top(), theme.px(INITIATIVE_WIDTH - 7), room.height())
            painter.drawText(place, RIGHT, str(self.totals.get(character.id, "")))
            room.adjust(theme.px(INITIATIVE_WIDTH), 0, 0, 0)
        if character.role == "foe":
            shape("deep", (0, 0), (1, -1), (2, 0), (1, 1))
            room.adjust(3 * size, 0, 0, 0)

    def _text_width(self, room: QRectF) -> float:
        """Two lines hold less than twice as much, since they break between words."""
        return room.width() * (1.6 if self.two_lines else 1)

    def _write(self, painter: QPainter, room: QRectF, text: str, colour: str, font: QFont) -> None:
        """In a tall row, text too long for one line goes on in a second."""
        metrics = QFontMetrics(font)
        if self.two_lines and " " in text and metrics.horizontalAdvance(text) > room.width():
            first = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(room.width()))
            cut = text.rfind(" ", 0, len(first) + 1) if " " in first else text.index(" ")
            half = metrics.height() / 2
            write(painter, room.translated(0, -half), text[:cut], colour, font)
            room.translate(0, half)
            text = text[cut + 1 :]
        write(painter, room, text, colour, font)

    def _paint_gauge(
        self, painter: QPainter, cell: QRect, gauge: Gauge, font: QFont, *, faint: bool
    ) -> None:
        place = gauge_place(cell)
        painter.setOpacity(0.35 if faint else 1)
        paint_gauge(painter, place, gauge)
        room = QRectF(place.right() + 4, cell.top(), cell.right() - place.right(), cell.height())
        if room.width() < theme.px(_FIGURE_WIDTH):
            room = QRectF(
                place.left(), place.bottom(), place.width(), cell.bottom() - place.bottom()
            )
        font.setBold(bool(gauge.value))
        write(painter, room, format_number(gauge.left), figure_colour(gauge), font)
        painter.setOpacity(1)

    def _paint_state(
        self, painter: QPainter, room: QRectF, shown: CharacterSummary, plain: QFont
    ) -> None:
        troubles, font, small = shown.troubles, QFont(plain), QFont(plain)
        small.setPixelSize(theme.px(11))
        if _alarming(shown) and not self.two_lines:
            size = theme.px(15)
            place = QRect(int(room.left()), int(room.center().y()) - size // 2, size, size)
            theme.icon("alarm", "bad").paint(painter, place)
            room.adjust(size + 4, 0, 0, 0)
        font.setBold(_alarming(shown))
        quiet = not troubles or (shown.character.dead and not _alarming(shown))
        colour = "muted" if quiet else "bad" if shown.has_serious_trouble else "text"
        if self.two_lines or QFontMetrics(font).horizontalAdvance(shown.state_words) > room.width():
            font.setPixelSize(theme.px(11))
        width = self._text_width(room) - 1
        words = fitting(
            shown.state_parts, lambda it: QFontMetrics(font).horizontalAdvance(it) <= width
        )
        self._write(painter, room, words, colour, font)
        for glance in () if self.two_lines else shown.status.short_reminders:
            if QFontMetrics(small).horizontalAdvance(f"· {glance}") < room.width():
                write(painter, room, f"· {glance}", "muted", small)

    def _paint_activity(
        self, painter: QPainter, room: QRectF, shown: CharacterSummary, font: QFont
    ) -> None:
        if self.two_lines:
            self._write(painter, room, shown.activity_line, "text", font)
            return
        size, timer = theme.px(11), shown.timer
        if timer:
            dial = QRectF(room.left(), room.center().y() - size / 2, size, size)
            paint_timer(painter, dial, timer.progress)
        room.adjust(size + GAP, 0, 0, 0)
        if QFontMetrics(font).horizontalAdvance(shown.activity_line) > room.width():
            font.setPixelSize(theme.px(11))
        write(painter, room, capitalized(shown.activity), "accent", font)
        if timer:
            # Whatever is cut short, it is not the time.
            when = due_in(timer.left, rough_duration)
            width = QFontMetrics(font).horizontalAdvance(f" {when} ")
            room.adjust(0, 0, -width, 0)
            write(painter, room, capitalized(timer.what), "text", font)
            room.adjust(-theme.px(2), 0, width + GAP, 0)
            write(painter, room, when, "text", font)


def _alarming(shown: CharacterSummary) -> bool:
    """A foe who is down is no trouble, and a dead NPC is past help."""
    character = shown.character
    return (shown.down or character.dying) and (
        character.role == "pc" or (character.role == "npc" and not character.dead)
    )
