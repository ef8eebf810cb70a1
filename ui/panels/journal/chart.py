"""The selected characters' fatigue and harm over game time."""

from bisect import bisect_right
from collections import defaultdict
from itertools import islice
from operator import itemgetter

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import QWidget

from tracker.rules.engine.eligibility import names_of
from ui.changes import Changed
from ui.kit.painting import CENTRE, LEFT, RIGHT, write
from ui.kit.theme import GAP, theme
from ui.session import Session

_SLICE = 4_000
_LINES = (
    ("accent", Qt.PenStyle.SolidLine),
    ("warn", Qt.PenStyle.DashLine),
    ("good", Qt.PenStyle.DotLine),
    ("bad", Qt.PenStyle.DashDotLine),
    ("deep", Qt.PenStyle.DashDotDotLine),
    ("muted", Qt.PenStyle.SolidLine),
)
_PANELS = (("Fatigue", "none", "spent"), ("Harm", "none", "worst"))


class HistoryChart(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName("Chart of fatigue and harm")
        self._session = session
        self.readings: dict[int, list[tuple[int, tuple[float, float]]]] = defaultdict(list)
        self._read = 0
        self._reader = QTimer(self, singleShot=True, interval=0)
        self._reader.timeout.connect(self._read_on)
        session.watch(Changed.JOURNAL | Changed.SELECTED | Changed.CLOCK, self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._read_on()

    def paintEvent(self, event: QPaintEvent) -> None:
        charted = self._session.selected[: len(_LINES)]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme["line"])
            painter.setBrush(theme["panel"])
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), GAP, GAP)
            room = QRectF(self.rect()).adjusted(2 * GAP, GAP, -2 * GAP, -GAP / 2)
            series = [self.readings[character.id] for character in charted]
            start = min(
                (each[0][0] for each in series if each), default=self._session.world.elapsed
            )
            if (length := len(self._session.journal)) > self._read:
                painter.setPen(theme["muted"])
                painter.drawText(room, CENTRE, f"Reading the journal… {self._read / length:.0%}")
                return
            if start == self._session.world.elapsed:
                painter.setPen(theme["muted"])
                painter.drawText(room, CENTRE, "Select characters, and let some game time pass.")
                return
            font = self.font()
            font.setPixelSize(theme.px(11))
            painter.setFont(font)
            if (more := len(self._session.selected) - len(charted)) > 0:
                painter.setPen(theme["muted"])
                corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
                painter.drawText(room, corner, f"{more} more not shown")
            key_width, line = theme.px(140), painter.fontMetrics().height()
            width = (room.width() - key_width) / len(_PANELS)
            for measure in range(len(_PANELS)):
                panel = QRectF(
                    room.left() + measure * width, room.top(), width - 3 * GAP, room.height()
                )
                self._paint_panel(painter, panel, measure, series, start)
            for place, character in enumerate(charted):
                key = QRectF(room.right() - key_width, room.top() + place * line, key_width, line)
                painter.setPen(_pen(place))
                painter.drawLine(
                    QLineF(key.left(), key.center().y(), key.left() + 2 * line, key.center().y())
                )
                write(painter, key.adjusted(2 * line + GAP, 0, 0, 0), character.name, "text", font)

    def _paint_panel(
        self,
        painter: QPainter,
        panel: QRectF,
        measure: int,
        series: list[list[tuple[int, tuple[float, float]]]],
        start: int,
    ) -> None:
        title, low, high = _PANELS[measure]
        line, now = painter.fontMetrics().height(), self._session.world.elapsed
        plot = panel.adjusted(theme.px(38), line + 3, 0, -line - 3)
        painter.setPen(theme["text"])
        painter.drawText(QRectF(plot.left(), panel.top(), plot.width(), line), LEFT, title)
        axis = QRectF(plot.left(), panel.bottom() - line, plot.width(), line)
        painter.setPen(theme["muted"])
        painter.drawText(axis, LEFT, self._session.world.calendar.moment(start))
        painter.drawText(axis, RIGHT, "now")
        for word, y in ((high, plot.top()), (low, plot.bottom())):
            painter.setPen(theme["muted"])
            painter.drawText(QRectF(panel.left(), y - line / 2, theme.px(34), line), RIGHT, word)
            painter.setPen(theme["line"])
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
        for place, readings in enumerate(series):
            # The last reading in each column of pixels stands for it.
            width = int(plot.width())
            ends = (
                bisect_right(readings, start + (now - start) * x / width, key=itemgetter(0))
                for x in range(width + 1 if width > 0 else 0)
            )
            by_column = {
                plot.left() + x: readings[end - 1][1][measure] for x, end in enumerate(ends) if end
            }
            points: list[QPointF] = []
            for x, value in by_column.items():
                y = plot.bottom() - plot.height() * (1 - value if measure else value)
                if not points or points[-1].y() != y:
                    points += [QPointF(x, points[-1].y() if points else y), QPointF(x, y)]
            if points:
                painter.setPen(_pen(place))
                painter.drawPolyline([*points, QPointF(plot.right(), points[-1].y())])

    def _follow(self) -> None:
        session = self._session
        if Changed.PAST in session.change.what or len(session.journal) < self._read:
            self.readings.clear()
            self._read = 0
        self._read_on()

    def _read_on(self) -> None:
        if not self.isVisible():
            return
        journal = self._session.journal
        for entry in islice(journal.since(self._read), _SLICE):
            if entry.vitals and entry.subject:
                readings = self.readings[entry.subject.id]
                if not readings or readings[-1][1] != entry.vitals:
                    readings.append((entry.elapsed, entry.vitals))
        self._read = min(len(journal), self._read + _SLICE)
        if self._read < len(journal):
            self._reader.start()
        else:
            self.setAccessibleDescription(names_of(self._session.selected))
        self.update()


def _pen(place: int) -> QPen:
    colour, style = _LINES[place]
    return QPen(theme[colour], theme.px(2), style)
