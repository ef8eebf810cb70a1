"""A second window for the players: the clock and the PCs, large. No NPCs, notes or odds."""

from math import ceil

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from tracker.rules.text.words import capitalized, format_number, without_control_characters
from tracker.views.content import CampaignView, CharacterView
from ui.kit.controls import claim_plain_key
from ui.kit.gauge import figure_colour, gauge_words, paint_gauge
from ui.kit.painting import CENTRE, RIGHT, write
from ui.kit.theme import theme

_MOST_CARDS = 30


class PlayerScreen(QWidget):
    closed = Signal()

    def __init__(self, main_window: QWidget) -> None:
        super().__init__(windowTitle="Player screen - Winded", accessibleName="Player screen")
        self._main_window = main_window
        self._moment = ""
        self.party: list[CharacterView] = []
        self.news = ""
        """The stores, and the timers that are not secret."""
        self.call = ""
        """The awaited roll, if it is a player's."""
        self.order: list[str] = []
        self._unshown = 0
        self.resize(960, 540)

    def open(self) -> None:
        """Full screen on another monitor if there is one, and else as a window to drag there."""
        others = [each for each in QGuiApplication.screens() if each != self._main_window.screen()]
        if others:
            self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
            self.setGeometry(others[0].geometry())
            self.showFullScreen()
        else:
            self.show()

    def event(self, event: QEvent) -> bool:
        return claim_plain_key(event) or super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11:
            self._toggle_full_screen()
        elif event.key() == Qt.Key.Key_Escape:
            self.close()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def paintEvent(self, event: QPaintEvent) -> None:
        margin = self.height() * 0.03
        room = QRectF(self.rect()).adjusted(margin, margin, -margin, -margin)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            head = QRectF(room.left(), room.top(), room.width(), room.height() * 0.14)
            painter.setFont(self._font(head.height() * 0.68, bold=True))
            painter.drawText(head, CENTRE, self._moment)
            if self._unshown:
                painter.setFont(self._font(head.height() * 0.25))
                painter.drawText(head, RIGHT, f"{self._unshown:,} more")
            room.setTop(head.bottom() + margin / 2)
            if self.call:
                strip = QRectF(room.left(), room.top(), room.width(), head.height())
                self._paint_call(painter, strip)
                room.setTop(strip.bottom() + margin / 2)
            if self.order:
                strip = QRectF(room.left(), room.top(), room.width(), head.height() * 0.5)
                self._paint_order(painter, strip)
                room.setTop(strip.bottom() + margin / 2)
            if self.news:
                strip = QRectF(room.left(), room.top(), room.width(), head.height() * 0.5)
                painter.setFont(
                    self._fitted(self.news, strip.height() * 0.62, strip.width(), bold=True)
                )
                painter.setPen(theme["accent"])
                words = painter.fontMetrics().elidedText(
                    self.news, Qt.TextElideMode.ElideRight, int(strip.width())
                )
                painter.drawText(strip, CENTRE, words)
                room.setTop(strip.bottom() + margin / 2)
            if not self.party:
                painter.setFont(self._font(head.height() * 0.3))
                painter.drawText(room, CENTRE, "The party's characters will appear here.")
                return
            height, columns = max(
                (min(room.height() / ceil(len(self.party) / it), room.width() / it * 0.36), it)
                for it in range(1, 6)
            )
            width = room.width() / columns
            for place, shown in enumerate(self.party):
                down, across = divmod(place, columns)
                card = QRectF(
                    room.left() + across * width, room.top() + down * height, width, height
                )
                gap = height * 0.035
                self._paint_card(painter, card.adjusted(gap, gap, -gap, -gap), shown)

    def _paint_call(self, painter: QPainter, room: QRectF) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme["fill"])
        painter.drawRoundedRect(room, room.height() / 8, room.height() / 8)
        painter.setPen(theme["on_fill"])
        painter.setFont(
            self._fitted(self.call, room.height() * 0.6, room.width() * 0.96, bold=True)
        )
        painter.drawText(room, CENTRE, without_control_characters(self.call))

    def _fitted(self, text: str, size: float, width: float, *, bold: bool = False) -> QFont:
        """Smaller where the text would not fit, down to half."""
        needed = QFontMetricsF(self._font(size, bold=bold)).horizontalAdvance(text)
        return self._font(size * max(0.5, min(1, 0.98 * width / max(1, needed))), bold=bold)

    def _paint_order(self, painter: QPainter, room: QRectF) -> None:
        """From whoever has the turn onwards, so that those who come next are never cut off."""
        font = self._font(room.height() * 0.62, bold=True)
        write(painter, room, self.order[0], "accent", font)
        write(
            painter,
            room,
            "".join(f"›  {name}  " for name in self.order[1:]),
            "text",
            self._font(room.height() * 0.5),
        )

    def _paint_card(self, painter: QPainter, card: QRectF, shown: CharacterView) -> None:
        unit = card.height() / 100
        painter.setPen(theme["bad" if shown.down else "line"])
        painter.setBrush(theme["alarm" if shown.down else "panel"])
        painter.drawRoundedRect(card, 6 * unit, 6 * unit)

        def line(top: float, height: float) -> QRectF:
            return QRectF(
                card.left() + 8 * unit,
                card.top() + top * unit,
                card.width() - 16 * unit,
                height * unit,
            )

        room = line(4, 24)
        write(painter, room, shown.name, "text", self._font(18 * unit, bold=True))
        write(painter, room, shown.penalty, "warn", self._font(18 * unit, bold=True))
        write(
            painter,
            line(27, 18),
            shown.state_words,
            "bad" if shown.down else "text",
            self._fitted(shown.state_words, 13 * unit, line(27, 18).width()),
        )
        for place, gauge in enumerate(shown.status.gauges):
            room = line(49, 13)
            width = room.width() / len(shown.status.gauges)
            bar = QRectF(room.left() + place * width, room.top(), width - 6 * unit, room.height())
            paint_gauge(painter, bar, gauge)
            write(
                painter,
                bar.translated(0, 15 * unit),
                gauge_words(gauge),
                figure_colour(gauge),
                self._fitted(gauge_words(gauge), 11 * unit, bar.width()),
            )
        room = line(79, 17)
        doing = _doing(shown)
        write(painter, room, doing, "text", self._fitted(doing, 12 * unit, room.width()))

    def _font(self, size: float, *, bold: bool = False) -> QFont:
        font = QFont(self.font())
        font.setPixelSize(max(6, int(size)))
        font.setBold(bold)
        return font

    def show_view(self, view: CampaignView) -> None:
        players = [each for each in view.members if each.role == "pc" and not each.is_set_aside]
        self.party = [each.details() for each in players[:_MOST_CARDS]]
        self._unshown = len(players) - len(self.party)
        stores = (
            f"{capitalized(it.name)} {format_number(it.amount)}, {it.shortage}"
            for it in view.stores
        )
        self.news = "  ·  ".join((*stores, *(each.text for each in view.timers)))
        self._moment, self.call, self.order = view.moment, view.call_to_roll, list(view.turn_order)
        cards = (f"{each.name}: {each.state_words}. {_doing(each)}." for each in self.party)
        self.setAccessibleDescription(
            " ".join((self._moment, self.call, *self.order, self.news, *cards))
        )
        self.update()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)


def _doing(shown: CharacterView) -> str:
    points = (f"{name} {left}" for name, left in shown.status.points if left and not shown.dead)
    return " · ".join(
        filter(
            None,
            (
                *map(capitalized, shown.status.short_reminders),
                shown.activity_and_next_event,
                *points,
            ),
        )
    )
