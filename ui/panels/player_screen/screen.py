"""Lays out the players' screen: the clock and the turn order, the PCs, and the cards."""

from collections.abc import Collection, Sequence
from itertools import groupby

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from tracker.results import ResultCard
from tracker.rules.spec import without_number
from tracker.rules.text import capitalized, format_number, without_control_characters
from tracker.views.content import CallToRoll, CampaignView, CharacterView, TurnView
from ui.kit import CENTRE, MEDIUM, RIGHT, STRONG, claim_plain_key, paint_rounded
from ui.panels.player_screen.canvas import (
    HEIGHT,
    HUGE,
    LINE,
    NORMAL,
    SMALL,
    WIDTH,
    Canvas,
    Lettering,
)
from ui.panels.player_screen.cards import paint_calls, paint_result
from ui.panels.player_screen.party import MOST_SHOWN, conditions_of, paint_party
from ui.panels.qr_code import paint_qr_code

_MARGIN, _GAP, _SIDE_WIDTH, _TITLE_HEIGHT, _ORDER_HEIGHT = 16, 16, 400, 64, 40
_SMALLEST_SCALE = 12 / SMALL
_LONGEST_IN_THE_ORDER = 190
_SMALLEST_CODE, _LARGEST_CODE = 220, 360


class PlayerScreen(QWidget):
    closed = Signal()

    def __init__(self, main_window: QWidget) -> None:
        super().__init__(windowTitle="Players' screen - Winded", accessibleName="Players' screen")
        self._main_window = main_window
        self.moment = self.heading = ""
        self.party: dict[int, CharacterView] = {}
        self.news: list[str] = []
        """The stores, the party's counters, and the timers that are not secret."""
        self.calls: Sequence[CallToRoll] = ()
        self.card = ResultCard()
        self.order: list[TurnView] = []
        """The turn order, in which neighbouring foes of one name share a place."""
        self._link, self._is_inviting = "", False
        self._seated_ids: Collection[int] = ()
        self.code_place = QRectF()
        """Where the QR code was last painted, before scaling. It is empty if there was none."""
        self.written: list[tuple[str, int]] = []
        """Each text that was last painted, with the size of its type before scaling."""
        self.setMinimumSize(round(WIDTH * _SMALLEST_SCALE), round(HEIGHT * _SMALLEST_SCALE))
        self.resize(960, 540)

    def open(self) -> None:
        """Fill another monitor if there is one. Otherwise open as an ordinary window."""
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

    def show_view(self, view: CampaignView, card: ResultCard) -> None:
        players = [each for each in view.members if each.role == "pc" and not each.is_set_aside]
        self.party = {each.id: each.details() for each in players[:MOST_SHOWN]}
        stores = (
            f"{capitalized(it.name)} {format_number(it.amount)}, {it.shortage}"
            for it in view.stores
        )
        unshown = len(players) - len(self.party)
        self.news = [
            *([f"{unshown:,} more in the party"] if unshown else ()),
            *(each.text for each in view.timers),
            *(() if view.turn_heading else (*stores, *view.counters)),
        ]
        self.moment, self.heading = view.moment, view.turn_heading
        self.calls, self.card = view.calls_to_roll, card
        self.order = _with_foes_together(view.turn_order)
        self.setAccessibleDescription(self._in_words())
        self.update()

    def show_link(self, link: str, seated_ids: Collection[int], *, is_inviting: bool) -> None:
        """Show the link as a QR code, in any spare room, until each PC has a phone.

        While the GM `is_inviting`, it is shown regardless, and the latest result makes way for it.
        """
        self._link, self._seated_ids, self._is_inviting = link, seated_ids, is_inviting
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = min(self.width() / WIDTH, self.height() / HEIGHT)
        room = QRectF(0, 0, self.width() / scale, self.height() / scale)
        room.adjust(_MARGIN, _MARGIN, -_MARGIN - _GAP, -_MARGIN)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            canvas = Canvas(painter)
            room.setTop(self._paint_top(canvas, room.adjusted(_GAP, 0, 0, 0)))
            acting = next((it.character_id for it in self.order if it.state == "acting"), None)
            paint_party(canvas, room.adjusted(0, 0, -_SIDE_WIDTH - _GAP, 0), self.party, acting)
            self._paint_side(canvas, room.adjusted(room.width() - _SIDE_WIDTH, 4, 0, 0))
        self.written = canvas.written

    def _paint_top(self, canvas: Canvas, room: QRectF) -> float:
        """Paint the title and the turn order, and return where they end."""
        line = QRectF(room.left(), room.top(), room.width(), _TITLE_HEIGHT)
        if self.heading:
            clock = canvas.write(line, self.moment, Lettering(NORMAL, colour="muted"), RIGHT)
            line.adjust(0, 0, -clock - _GAP, 0)
        canvas.write(line, self.heading or self.moment, Lettering(HUGE, STRONG))
        if self.order:
            line = QRectF(room.left(), line.bottom(), room.width(), _ORDER_HEIGHT)
            self._paint_order(canvas, QRectF(line))
        canvas.rule(room.left(), line.bottom() + 12, room.width())
        return line.bottom() + 12 + _GAP

    def _paint_order(self, canvas: Canvas, line: QRectF) -> None:
        """Paint the turn order. If it is too long, it begins with whoever acts."""
        plain, padding, order = Lettering(SMALL, MEDIUM), 14, self.order
        names = {it: plain.name_within(it.name, _LONGEST_IN_THE_ORDER) for it in order}
        widths = {it: min(plain.width(names[it]), line.width() / 3) + 2 * padding for it in order}
        is_too_long = sum(widths.values()) > line.width()
        if is_too_long:
            first = next((at for at, each in enumerate(order) if each.state == "acting"), 0)
            order = [*order[first:], *order[:first]]
        for done, turn in enumerate(order):
            count = f"+{len(order) - done}"
            if is_too_long and widths[turn] + plain.width(count) + padding > line.width():
                canvas.write(line.adjusted(padding, 0, 0, 0), count, plain._replace(colour="muted"))
                return
            place = QRectF(line.left(), line.top(), widths[turn], line.height())
            colour = (
                "muted" if turn.state != "waiting" else "deep" if turn.role == "foe" else "text"
            )
            if turn.state == "acting":
                paint_rounded(canvas.painter, place, line.height() / 2, fill="fill")
                colour = "on_fill"
            canvas.write(place, names[turn], plain._replace(colour=colour), CENTRE)
            line.setLeft(place.right())

    def _paint_side(self, canvas: Canvas, room: QRectF) -> None:
        """Paint the calls to roll, then the result, and the news in what room is left."""
        if self.calls:
            room.setTop(room.top() + paint_calls(canvas, room, self.calls) + _GAP)
        is_inviting = bool(self._link) and self._is_inviting
        if self.card.headline.text and not is_inviting:
            room.setTop(room.top() + paint_result(canvas, room, self.card) + _GAP)
        lettering, shown = Lettering(SMALL, colour="muted"), list[tuple[str, float]]()
        room.adjust(_GAP + 4, 0, 0, 0)
        kept = _SMALLEST_CODE + LINE + _GAP
        kept = kept if is_inviting and kept <= room.height() else 0
        spare = room.height() - kept
        for text in map(without_control_characters, self.news):
            height = max(LINE, lettering.height(text, room.width()) + 6)
            if height > spare:
                break
            shown.append((text, height))
            spare -= height
        self._paint_code(canvas, QRectF(room.left(), room.top(), room.width(), spare + kept))
        room.setTop(room.top() + spare + kept)
        for text, height in shown:
            canvas.wrap(room, text, lettering)
            room.setTop(room.top() + height)

    def _paint_code(self, canvas: Canvas, room: QRectF) -> None:
        side, self.code_place = min(_LARGEST_CODE, room.height() - LINE - _GAP), QRectF()
        is_wanted = self._is_inviting or any(
            key not in self._seated_ids and not each.dead for key, each in self.party.items()
        )
        if self._link and is_wanted and side >= _SMALLEST_CODE:
            self.code_place = QRectF(room.center().x() - side / 2, room.top(), side, side)
            paint_qr_code(canvas.painter, self.code_place, self._link)
            line = QRectF(room.left(), self.code_place.bottom(), room.width(), LINE)
            canvas.write(line, "Scan to join on your phone", Lettering(SMALL, MEDIUM), CENTRE)

    def _in_words(self) -> str:
        """Return all that the screen shows, for a screen reader."""
        calls = (
            f"{it.name}: roll {', '.join(filter(None, (it.what, it.dice, it.needed)))}."
            for it in self.calls
        )
        party = (
            f"{it.name}: {it.state_words}. {' · '.join(text for text, _ in conditions_of(it))}"
            for it in self.party.values()
        )
        order = (each.name for each in self.order)
        result = self.card.headline.text
        return " ".join((self.moment, self.heading, *calls, result, *order, *self.news, *party))

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)


def _with_foes_together(order: Sequence[TurnView]) -> list[TurnView]:
    def likeness(turn: TurnView) -> object:
        return (without_number(turn.name), turn.state) if turn.role != "pc" else turn.character_id

    groups = (list(group) for _, group in groupby(order, likeness))
    return [
        first._replace(name=f"{without_number(first.name)} × {len(others) + 1}")
        if others
        else first
        for first, *others in groups
    ]
