"""Stacks the requests' cards under the journal's heading, in the room of the journal's lines."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from tracker.rules.text import count_with_noun
from ui.kit import GAP, announce, menu_text, play_button, popup_menu, theme
from ui.panels.phone_cards.card import Asked, CardChoice, RequestCard
from ui.panels.phone_cards.late_clicks import LateClicks

_SPACING = GAP // 2


class RequestTray(QFrame):
    """It grows downwards, so a new card moves nothing. What does not fit is behind one link."""

    focus_dropped = Signal(bool)
    """Says that the button with the keyboard has gone, and whether the GM brought that about."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Requests from the players")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.clicks = LateClicks(self)
        self.more = play_button("", self._show_the_rest, "link")
        self.more.setParent(self)
        self.is_choosing = False
        """Whether the GM's own choice is being carried out."""
        self._cards: dict[Hashable, RequestCard] = {}
        self._gone: set[Hashable] = set()
        """The cards whose places stay empty until the pointer leaves."""
        self._is_roll_awaited = False
        self._last_width = 0
        theme.changed.connect(self._fit)
        self.hide()

    @property
    def cards(self) -> list[RequestCard]:
        return [card for key, card in self._cards.items() if key not in self._gone]

    @property
    def parts(self) -> list[QWidget]:
        """What it holds, in the order in which Tab reaches it."""
        return [*self.cards, self.more]

    def show_all(self, everything: Sequence[Asked], *, is_roll_awaited: bool) -> None:
        self._is_roll_awaited = is_roll_awaited
        wanted = {each.identity: each for each in everything}
        self._release_the_focus(wanted)
        self._gone = self._cards.keys() - wanted.keys()
        for key, asked in wanted.items():
            if key in self._cards:
                self._cards[key].show_asked(asked)
            else:
                card = self._cards[key] = RequestCard(asked, self.choose)
                card.setParent(self)
                card.ensurePolished()
                announce(self, card.text())
        if self.is_choosing or not self.underMouse():
            self._close_the_gaps()
        self._fit()

    def choose(self, choice: CardChoice) -> None:
        self.is_choosing = True
        try:
            choice.do()
        finally:
            self.is_choosing = False

    def sizeHint(self) -> QSize:
        return QSize(0, self._height_of(list(self._cards.values())))

    def minimumSizeHint(self) -> QSize:
        """While a roll is awaited, the link alone will do."""
        first = [] if self._is_roll_awaited else list(self._cards.values())[:1]
        return QSize(0, self._height_of(first))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._last_width != self.width():
            self._last_width = self.width()
            self.updateGeometry()
        self._place_the_cards()

    def leaveEvent(self, event: QEvent) -> None:
        if self._gone:
            self._close_the_gaps()
            self._fit()

    def _release_the_focus(self, wanted: dict[Hashable, Asked]) -> None:
        """Qt would hand the keyboard to the next button, which may be another request's."""
        focused = self.window().focusWidget()
        for key, card in self._cards.items():
            if focused in card.buttons:
                choice = key in wanted and wanted[key].choices[card.buttons.index(focused)]
                if not (choice and choice.is_possible):
                    self.focus_dropped.emit(self.is_choosing)

    def _close_the_gaps(self) -> None:
        for key in self._gone:
            card = self._cards.pop(key)
            card.hide()
            card.deleteLater()
        self._gone = set()

    def _fit(self) -> None:
        self.setVisible(bool(self._cards))
        self.updateGeometry()
        self._place_the_cards()

    def _height_of(self, cards: Sequence[RequestCard]) -> int:
        """Return the height of these cards and the link, whose room is always kept."""
        heights = (each.heightForWidth(self.width()) + _SPACING for each in cards)
        return sum(heights) + max(self.more.sizeHint().height(), theme.px(20))

    def _place_the_cards(self) -> None:
        top, room, is_full = 0, self.height() - self._height_of([]), False
        for key, card in self._cards.items():
            height = card.heightForWidth(self.width())
            is_full = is_full or top + height + _SPACING > room
            is_shown = not is_full and key not in self._gone
            has_moved = card.isHidden() or card.pos() != QPoint(0, top)
            if is_shown and has_moved and not self.is_choosing:
                self.clicks.guard(*card.buttons)
            if not is_shown and card.isAncestorOf(self.window().focusWidget()):
                self.focus_dropped.emit(self.is_choosing)
            card.setGeometry(0, top, self.width(), height)
            card.setVisible(is_shown)
            top += 0 if is_full else height + _SPACING
        left = [each.asked for each in self.cards if each.isHidden()]
        noun = "request" if len(left) == len(self.cards) else "more request"
        when = "" if any(each.accept.is_possible for each in left) else ", after the roll"
        self.more.relabel(f"{count_with_noun(len(left), noun)}{when}…")
        self.more.setGeometry(0, top, self.more.sizeHint().width(), self._height_of([]))
        self.more.setVisible(bool(left))

    def _show_the_rest(self) -> None:
        menu = popup_menu(self)
        for asked in (each.asked for each in self.cards if each.isHidden()):
            choices = menu.addMenu(menu_text(asked.title))
            if asked.detail:
                choices.addAction(menu_text(asked.detail)).setEnabled(False)
            for choice in filter(None, asked.choices):
                do: Callable[[], object] = partial(self._choose_if_asked, asked, choice)
                choices.addAction(menu_text(choice.label), do).setEnabled(choice.is_possible)
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _choose_if_asked(self, asked: Asked, choice: CardChoice) -> None:
        """A request can go while the menu is open."""
        if any(each.asked.identity == asked.identity for each in self.cards):
            self.choose(choice)
