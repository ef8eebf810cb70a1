"""Paints one row of the roster."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QTextLayout, QTextOption
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tracker.results import shorter_names
from tracker.rules.queries import CharacterSummary
from ui.kit import (
    LEFT,
    MEDIUM,
    REGULAR,
    STRONG,
    Token,
    paint_rounded,
    paint_text,
    paint_token,
    text_width,
    theme,
)
from ui.models.roster import Index, RosterModel
from ui.models.rows import Row
from ui.models.tokens import token_of
from ui.panels.roster.cells import paint_character, paint_squad
from ui.panels.roster.line import Piece, fit_line, least_width, line_width, paint_line
from ui.panels.roster.places import Places, places_in
from ui.panels.roster.wording import StateWords, phrases_of, phrases_of_group
from ui.session import Session

TARGET = 0
"""The mark of a target. Any other mark is the number of the key that would choose the row."""
_MEMBER_HEIGHT, _NAME_HEIGHT, _LINE_HEIGHT, _ARROW_WIDTH, _LEAST_FOR_A_LINE = 32, 18, 20, 24, 104
_REACHED_BY_TAB = QStyle.StateFlag.State_HasFocus | QStyle.StateFlag.State_KeyboardFocusChange
_COUNT_WIDTH = 28
_GROUP_ICONS = {"encounter": "eye-off", "fallen": "skull", "aside": "eye-off"}


class RowText(NamedTuple):
    """A row's name and its line, fitted to their room."""

    name_lines: list[str]
    font: QFont
    name: QRectF
    arrow: QRectF
    """The place of the arrow that opens a group. It is empty in any other row."""
    pieces: list[Piece]
    line: QRectF


class RosterDelegate(QStyledItemDelegate):
    def __init__(self, parent: QObject, session: Session, model: RosterModel) -> None:
        super().__init__(parent)
        self._session, self._model = session, model
        self._named: tuple[object, frozenset[str]] = None, frozenset()
        """A roster, and the names of its characters, squads and encounters."""
        self.is_compact = False
        self.row_size = QSize(1, 1)
        self.flashing: set[int] = set()
        self.flash = 0.0
        self.totals: dict[int, int] = {}
        """The initiative of each character in the fight."""
        self.acting: set[int] = set()
        self.done: set[int] = set()
        self.marks: dict[int, int] = {}
        self.expected: tuple[int, int] | None = None
        """While damage is being typed, the target's id and where their health would stand."""

    def places(self, index: Index, line: QRect) -> Places:
        return places_in(
            QRectF(line),
            self._model.headings,
            in_a_fight=self._session.world.fight is not None,
            is_compact=self.is_compact,
            is_a_member=bool(index.internalId()),
        )

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        """Return the usual size, or a taller one if the name has to wrap."""
        row, places = (
            self._model.row_at(index),
            self.places(index, QRect(0, 0, self.row_size.width(), 1)),
        )
        usual = self.row_size.height()
        if row.kind == "member":
            usual = min(usual, theme.px(_MEMBER_HEIGHT))
        lines = len(self._name_lines(row, self._name_font(row), self._name_room(row, places)))
        needed = lines * _NAME_HEIGHT + 4 + (0 if places.is_single_line else _LINE_HEIGHT)
        return QSize(1, max(usual, theme.px(needed)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, places = self._model.row_at(index), self.places(index, option.rect)
        shown = self._model.summary(row)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_ground(painter, option, row, shown)
        if row.kind in ("character", "squad"):
            self._paint_order(painter, places.order, shown.character.id)
        self._paint_token(painter, places.token, row, shown)
        self._paint_text(painter, self.text_of(row, places), row, shown)
        if row.kind == "encounter":
            paint_text(painter, places.odds, "Odds", "accent", theme.font(14, MEDIUM))
            paint_rounded(painter, places.begin, theme.px(8), fill="raised")
            paint_text(painter, places.begin, "Begin", "text", theme.font(14, MEDIUM))
        elif row.kind == "squad":
            group = self._model.group(row)
            active = [self._session.summary(each) for each in group.standing_ids]
            paint_squad(painter, places, group, active)
        elif not row.is_a_group:
            target_id, health = self.expected or (None, None)
            paint_character(painter, places, shown, health if target_id == row.ids[0] else None)
        painter.restore()

    def text_of(self, row: Row, places: Places) -> RowText:
        px, font, width = theme.px, self._name_font(row), self._name_room(row, places)
        mark, phrases, room = self._mark_of(row, places), self._phrases(row), places.name
        names = self._name_lines(row, font, width)
        if places.is_single_line:
            phrases = [each for each in phrases if not each.is_filler]
            wanted = line_width(fit_line(mark, phrases, px(_LEAST_FOR_A_LINE)))
            wanted = max(wanted, least_width(mark, phrases))
            if wanted and len(names) == 1:
                names = [
                    self._shortest_needed(
                        row, font, min(width, width + px(_COUNT_WIDTH - 8) - wanted)
                    )
                ]
        name_width = max(text_width(each, font) for each in names) + 1
        arrow_width = px(_ARROW_WIDTH) if row.is_a_group else 0
        height = len(names) * px(_NAME_HEIGHT)
        if places.is_single_line:
            line = QRectF(room)
            line.setLeft(room.left() + name_width + (arrow_width or px(8)))
            line.setRight(_right_of_the_text(row, places))
            pieces, top = fit_line(mark, phrases, line.width()), room.center().y() - height / 2
        else:
            pieces = fit_line(mark, phrases, _right_of_the_text(row, places) - room.left())
            top = room.center().y() - (height + (px(_LINE_HEIGHT) if pieces else 0)) / 2
            line = QRectF(room.left(), round(top) + height, room.width(), px(_LINE_HEIGHT))
        name = QRectF(room.left(), round(top), name_width, height)
        arrow = QRectF(name.right(), name.center().y() - px(14), arrow_width, px(28))
        return RowText(names, font, name, arrow, pieces, line)

    def is_selected(self, row: Row, selected: set[int]) -> bool:
        if row.is_open:
            return selected.issuperset(self._model.chosen_by(row))
        return not selected.isdisjoint(row.ids)

    def _phrases(self, row: Row) -> list[StateWords]:
        if not row.is_a_group:
            return phrases_of(self._model.summary(row))
        members = [self._session.characters[each] for each in row.ids]
        return phrases_of_group(row, self._model.group(row), members)

    def _least_mark(self, row: Row) -> int | None:
        marks = (self.marks[each] for each in row.ids if each in self.marks)
        return None if row.is_open else min(marks, default=None)

    def _mark_of(self, row: Row, places: Places) -> Piece | None:
        if (mark := self._least_mark(row)) is None:
            return None
        if mark == TARGET:
            icon = "" if places.is_single_line else "crosshair"
            return Piece("Target", "accent", icon=icon, is_a_chip=True)
        return Piece(f"Press {mark}", is_a_chip=True)

    def _name_font(self, row: Row) -> QFont:
        is_a_pc = not row.is_a_group and self._session.characters[row.ids[0]].role == "pc"
        return theme.font(14, STRONG if is_a_pc else REGULAR)

    def _name_room(self, row: Row, places: Places) -> float:
        """Return the width for a name. On a single line, it leaves room for a count of troubles."""
        kept = (_ARROW_WIDTH if row.is_a_group else 0) + (
            _COUNT_WIDTH if places.is_single_line else 0
        )
        return max(
            theme.px(32), _right_of_the_text(row, places) - places.name.left() - theme.px(kept)
        )

    def _shortest_needed(self, row: Row, font: QFont, width: float) -> str:
        """Return the longest form of a row's name that fits, or else the shortest there is."""
        name = row.name or self._session.characters[row.ids[0]].name
        names = _forms_of(name, self._names_in_use())
        if row.kind == "encounter" and text_width(f"Encounter: {name}", font) < width:
            return f"Encounter: {names[0]}"
        count = f" ×{len(row.ids)}" if row.kind in ("squad", "fallen", "aside") else ""
        for name in names:
            if text_width(name + count, font) < width:
                break
        return name + count

    def _names_in_use(self) -> frozenset[str]:
        if (characters := self._session.world.characters) is not self._named[0]:
            names = [it for each in characters for it in (each.name, each.squad, each.encounter)]
            self._named = characters, frozenset(names)
        return self._named[1]

    def _name_lines(self, row: Row, font: QFont, width: float) -> list[str]:
        name = self._shortest_needed(row, font, width)
        return [name] if text_width(name, font) < width else _wrapped(name, font, width)

    def _paint_ground(
        self, painter: QPainter, option: QStyleOptionViewItem, row: Row, shown: CharacterSummary
    ) -> None:
        ground, radius = QRectF(option.rect).adjusted(0, 0.5, 0, -0.5), theme.px(8)
        if self.is_selected(row, set(self._session.selection)):
            paint_rounded(painter, ground, radius, fill="selection")
            if option.state & _REACHED_BY_TAB == _REACHED_BY_TAB:
                paint_rounded(painter, ground.adjusted(0.5, 0, -0.5, 0), radius, line="accent")
        elif not row.is_a_group and _needs_help(shown):
            paint_rounded(painter, ground, radius, fill="alarm")
        if self.flash and not self.flashing.isdisjoint(row.ids):
            glow = QColor(theme["red" if shown.down else "amber"])
            glow.setAlphaF(self.flash * 0.3)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(glow)
            painter.drawRoundedRect(ground, radius, radius)

    def _paint_order(self, painter: QPainter, room: QRectF, character_id: int) -> None:
        fight, middle, size = self._session.world.fight, room.center(), theme.px(5)
        if not fight or (total := self.totals.get(character_id)) is None:
            return
        if character_id in self.acting:
            corners = (-size, -size - 1), (size, 0), (-size, size + 1)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme["accent"])
            painter.drawPolygon([middle + QPointF(*each) for each in corners])
        elif character_id in self.done:
            _paint_icon(painter, middle, "check", "muted")
        else:
            paint_text(painter, room, str(total).replace("-", "−"), "muted", theme.font(12))

    def _paint_token(
        self, painter: QPainter, place: QRectF, row: Row, shown: CharacterSummary
    ) -> None:
        character = shown.character
        token = token_of(character, is_a_squad=row.is_a_group)
        if row.kind in _GROUP_ICONS:
            token = Token(row.name, character.role == "foe", _GROUP_ICONS[row.kind])
        painter.setOpacity(0.45 if _is_faded(row, shown) else 1)
        paint_token(painter, place, token)
        painter.setOpacity(1)
        if self._least_mark(row) == TARGET:
            gap = place.height() / 10
            ring = place.adjusted(-gap, -gap, gap, gap)
            radius = ring.height() * (0.28 if token.is_foe else 0.5)
            painter.setPen(QPen(theme["accent"], theme.px(2), Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(ring, radius, radius)
        if (
            any(self._session.characters[each].hidden for each in row.ids)
            and row.kind != "encounter"
        ):
            corner = place.bottomRight() - QPointF(theme.px(3), theme.px(4))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme["window"])
            painter.drawEllipse(corner, theme.px(9), theme.px(9))
            _paint_icon(painter, corner, "eye-off", "text")

    def _paint_text(
        self, painter: QPainter, text: RowText, row: Row, shown: CharacterSummary
    ) -> None:
        font, height = QFont(text.font), theme.px(_NAME_HEIGHT)
        font.setStrikeOut(shown.character.dead and not row.is_a_group)
        for at, name in enumerate(text.name_lines):
            place = QRectF(
                text.name.left(), text.name.top() + at * height, text.name.width(), height
            )
            paint_text(
                painter, place, name, "muted" if _is_faded(row, shown) else "text", font, LEFT
            )
        if row.is_a_group:
            arrow = "chevron-down" if row.is_open else "chevron-right"
            _paint_icon(painter, text.arrow.center(), arrow, "muted")
        paint_line(painter, text.line, text.pieces)


@lru_cache(maxsize=256)
def _forms_of(name: str, names_in_use: frozenset[str]) -> tuple[str, ...]:
    return tuple(shorter_names(name, names_in_use))


def _right_of_the_text(row: Row, places: Places) -> float:
    return places.odds.left() if row.kind == "encounter" else places.name.right()


def _paint_icon(painter: QPainter, middle: QPointF, name: str, colour: str) -> None:
    square = QRect(0, 0, theme.px(14), theme.px(14))
    square.moveCenter(middle.toPoint())
    theme.icon(name, colour).paint(painter, square)


def _wrapped(text: str, font: QFont, width: float) -> list[str]:
    layout, option, lines = QTextLayout(text, font), QTextOption(), []
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    units = text.encode("utf-16-le", "surrogatepass")  # Qt counts in UTF-16.
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start, end = 2 * line.textStart(), 2 * (line.textStart() + line.textLength())
        lines.append(units[start:end].decode("utf-16-le", "replace").strip())
    layout.endLayout()
    return lines


def _is_faded(row: Row, shown: CharacterSummary) -> bool:
    character = shown.character
    if row.kind == "encounter":
        return False
    return row.kind == "fallen" or character.is_set_aside or (character.dead and not row.is_a_group)


def _needs_help(shown: CharacterSummary) -> bool:
    """Return whether the row should be red. A fallen foe or a dead NPC needs no help."""
    character = shown.character
    is_an_ally = character.role == "pc" or (character.role == "npc" and not character.dead)
    return is_an_ally and (shown.down or character.dying)
