"""Paints the right of a roster row: the gauges with their labels, and the penalty."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from tracker.rules.queries import CharacterSummary, GroupSummary
from tracker.rules.spec import Gauge
from ui.kit import LEFT, RIGHT, STRONG, paint_text, text_width, theme
from ui.panels.roster.gauges import dot_places, paint_dots, paint_small_gauge
from ui.panels.roster.places import Places
from ui.panels.roster.wording import gauge_labels


def paint_character(
    painter: QPainter, places: Places, shown: CharacterSummary, expected: int | None
) -> None:
    """`expected` is where some damage that is being typed would leave their health."""
    character, fatigue = shown.character, shown.gauge(of_fatigue=True)
    if fatigue and not (character.dead or (character.role == "foe" and fatigue.is_untouched)):
        _paint_gauge(painter, places, places.fatigue, fatigue, None)
    if (health := shown.gauge(of_fatigue=False)) and not (character.dead and health.is_pool):
        _paint_gauge(painter, places, places.health, health, expected)
    if not character.dead:
        _paint_penalty(painter, places, shown)


def _paint_penalty(painter: QPainter, places: Places, shown: CharacterSummary) -> None:
    if shown.penalty:
        colour = "warn" if shown.status.penalty + shown.status.penalty_pips < 0 else "good"
        room = places.penalty.adjusted(-theme.px(8), 0, 0, 0)
        paint_text(painter, room, shown.penalty, colour, theme.font(14, STRONG), RIGHT)


def paint_squad(
    painter: QPainter, places: Places, group: GroupSummary, active: Sequence[CharacterSummary]
) -> None:
    """`active` holds the members who can still fight, and so have rolls to make."""
    if len({each.penalty for each in active}) > 1:
        room = places.penalty.adjusted(-theme.px(8), 0, 0, 0)
        paint_text(painter, room, "varies", "warn", theme.font(12), RIGHT)
    elif active:
        _paint_penalty(painter, places, active[0])
    paint_dots(painter, _bar_in(places.health, places), group.states)
    if not places.is_single_line:
        standing = group.standing
        _paint_label(
            painter, _under_the_bar(places.health), [f"{standing} left", standing], "muted"
        )
    if count := group.fatigued:
        _paint_label(painter, places.fatigue, [f"{count} fatigued", f"{count} tired"], "warn")


def dots_in(places: Places, members: int) -> list[QRectF]:
    return dot_places(_bar_in(places.health, places), members)


def _paint_gauge(
    painter: QPainter, places: Places, room: QRectF, gauge: Gauge, expected: int | None
) -> None:
    bar, labels = _bar_in(room, places), gauge_labels(gauge, expected)
    colour = gauge.tone if not gauge.is_pool or gauge.value <= 0 else "muted"
    if gauge.is_pool and gauge.value >= 0 and expected is None and not places.fatigue.width():
        labels.insert(0, f"{labels[0]} of {gauge.top:,}")
    if not places.is_single_line:
        _paint_label(painter, _under_the_bar(room), labels, colour)
    elif gauge.is_pool:
        bar.setWidth(round(room.width() * 0.45))
        _paint_label(
            painter, room.adjusted(bar.width() + theme.px(6), 0, theme.px(6), 0), labels, colour
        )
    paint_small_gauge(painter, bar, gauge, expected)


def _bar_in(room: QRectF, places: Places) -> QRectF:
    top = round(room.center().y()) - theme.px(5 if places.is_single_line else 14)
    return QRectF(room.left(), top, room.width(), theme.px(10))


def _under_the_bar(room: QRectF) -> QRectF:
    return QRectF(
        room.left(), round(room.center().y()) - 1, room.width() + theme.px(6), theme.px(18)
    )


def _paint_label(painter: QPainter, room: QRectF, labels: list[str], colour: str) -> None:
    """Paint the first of these labels that fits."""
    font = theme.font(12)
    label = next((each for each in labels if text_width(each, font) <= room.width()), "")
    paint_text(painter, room, label, colour, font, LEFT)
