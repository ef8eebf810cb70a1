"""Shows the members of a squad in the character pane, each with a small gauge."""

from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.rules.queries import CharacterSummary
from tracker.rules.spec import number_of, pool_tone, without_number
from ui.controllers.bundle import Controllers
from ui.kit import (
    LEFT,
    STRONG,
    paint_progress,
    paint_rounded,
    paint_text,
    text_width,
    theme,
    tooltip,
)
from ui.models.rows import Row

_ACROSS, _MOST_SHOWN, _ROW_HEIGHT, _SPACE = 5, 20, 36, 4


class _Member(NamedTuple):
    id: int
    name: str
    number: str
    state: str
    is_hurt: bool
    health: float


class MemberGauges(QWidget):
    clicked = Signal(int)
    """Brings the id of the member."""

    def __init__(self, control: Controllers) -> None:
        super().__init__()
        self.setAccessibleName("Members of the squad")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tooltip("Click one to select them, or to deal them the damage."))
        self._session, self._rows = control.session, control.selection.rows
        self._members: list[_Member] = []
        self._marked: int | None = None

    def show_for(self, row: Row | None) -> None:
        """Show a squad's members. A very large squad has only its count, in the header."""
        is_shown = bool(row and row.kind == "squad" and len(row.ids) <= _MOST_SHOWN)
        self.setVisible(is_shown)
        if row and is_shown:
            healths = zip(row.ids, self._rows.group(row).health, strict=True)
            self._members = [
                _member(self._session.summary(key), place, health)
                for place, (key, health) in enumerate(healths, 1)
            ]
            self._members.sort(key=lambda each: int(each.number))
            self.setFixedHeight(theme.px(_ROW_HEIGHT) * ceil(len(row.ids) / _ACROSS))
            self.setAccessibleDescription(
                ", ".join(f"{each.name}: {each.state}" for each in self._members)
            )
            self.update()

    def mark(self, member_id: int | None) -> None:
        if member_id != self._marked:
            self._marked = member_id
            self.update()

    def place_of(self, at: int) -> QRectF:
        count = max(1, len(self._members))
        across = ceil(count / ceil(count / _ACROSS))
        width, height = self.width() / across, theme.px(_ROW_HEIGHT)
        return QRectF(round(at % across * width), at // across * height, round(width), height)

    def captions(self) -> list[tuple[str, str]]:
        """Return what stands over each gauge: names if they all fit, and otherwise numbers."""
        room = self.place_of(0).width() - theme.px(12 + _SPACE)
        if all(
            text_width(each.name, theme.font(12, STRONG)) + text_width(each.state, theme.font(12))
            <= room
            for each in self._members
        ):
            return [(each.name, each.state) for each in self._members]
        return [(f"#{it.number}", it.state if it.is_hurt else "") for it in self._members]

    def paintEvent(self, event: QPaintEvent) -> None:
        px, strong, captions = theme.px, theme.font(12, STRONG), self.captions()
        with QPainter(self) as painter:
            for at, each in enumerate(self._members):
                if each.id == self._marked:
                    paint_rounded(painter, self.place_of(at), px(6), fill="selection")
                room = self.place_of(at).adjusted(px(6), px(2), -px(6), -px(16))
                who, state = captions[at]
                paint_text(painter, room, who, "text", strong, LEFT)
                after = room.adjusted(text_width(who, strong) + px(_SPACE), 0, px(6), 0)
                paint_text(painter, after, state, "muted", theme.font(12), LEFT)
                bar = QRectF(room.left(), room.bottom() + px(2), room.width(), px(9))
                is_grave = pool_tone(round(100 * each.health), 100) == "bad"
                fill = "bad" if is_grave else "amber" if each.is_hurt else "green"
                paint_progress(painter, bar, each.health, fill)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for at, each in enumerate(self._members):
            if self.place_of(at).contains(event.position()):
                self.clicked.emit(each.id)
                return


def _member(shown: CharacterSummary, place: int, health: float) -> _Member:
    character, gauge = shown.character, shown.gauge(of_fatigue=False)
    is_hurt = character.dead or not health or bool(gauge and not gauge.is_untouched)
    if character.dead or not health:
        state = "dead" if character.dead else "out"
    elif gauge and gauge.is_pool and gauge.top < 1000:
        state = gauge.reading
    else:
        state = "hurt" if is_hurt else "unhurt"
    name = character.name
    number = place if name == without_number(name) else number_of(name)
    return _Member(character.id, name, str(number), state, is_hurt, health)
