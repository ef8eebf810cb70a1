"""Connects what the players use, their screen and their phones, to the rest of the window."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QStackedWidget, QWidget

from ui.actions.context import PanelRequests
from ui.actions.keys import Keys
from ui.actions.menus import Menus
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.panels.character.panel import CharacterPanel
from ui.panels.journal.cards import Cards
from ui.panels.journal.panel import JournalPanel
from ui.panels.players.advice import AdviceCard
from ui.panels.roster.view import RosterView
from ui.panels.toolbar import Toolbar

if TYPE_CHECKING:
    from ui.actions.same_moment import SameMoment
    from ui.controllers.phones import Phones
    from ui.panels.phone_cards.requests import PhoneCards
    from ui.panels.player_screen.screen import PlayerScreen
    from ui.panels.players.page import PlayersPage


class WindowParts(Protocol):
    """What this file needs of the workspace."""

    control: Controllers
    menus: Menus
    keys: Keys
    toolbar: Toolbar
    roster: RosterView
    side: QStackedWidget
    panel: CharacterPanel
    journal: JournalPanel
    cards: Cards

    def turn_to(self, page: QWidget) -> None: ...
    def show_the_panel(self) -> None: ...
    def leave_the_page(self) -> None: ...


class PlayersWiring(QObject):
    """All but the card of advice is imported and built on first use."""

    def __init__(self, window: QWidget, parts: WindowParts, requests: PanelRequests) -> None:
        super().__init__(window)
        self._window, self._parts, self._requests = window, parts, requests
        session = self._session = parts.control.session
        self.screen: PlayerScreen | None = None
        self.phone_cards: PhoneCards | None = None
        self.advice = AdviceCard(parts.control.hosting)
        session.watch(Changed.WORLD | Changed.JOURNAL, self._fill_the_screen)
        session.phones_built.connect(self._add_the_phones_cards)
        parts.control.hosting.changed.connect(self._follow_the_phones)
        parts.side.currentChanged.connect(self._follow_the_phones)
        requests.accept_request.connect(self._accept_a_request)
        requests.players.connect(self._toggle_page)
        requests.player_screen.connect(self.toggle_screen)

    @cached_property
    def page(self) -> "PlayersPage":
        from ui.panels.players.page import PlayersPage

        parts = self._parts
        return PlayersPage(
            parts.control, parts.menus.actions["player_screen"], parts.leave_the_page
        )

    @cached_property
    def same_moment(self) -> "SameMoment":
        from ui.actions.same_moment import SameMoment

        parts, turn = self._parts, self._parts.toolbar.buttons["turn"]
        return SameMoment(self._session, parts.cards, parts.keys, parts.roster, turn)

    @property
    def in_tab_order(self) -> list[QWidget]:
        """Its cards in the window, in the order in which Tab reaches them."""
        return [*(self.phone_cards.tray.parts if self.phone_cards else ()), self.advice]

    def toggle_screen(self) -> None:
        from ui.panels.player_screen.screen import PlayerScreen

        if self.screen:
            self.screen.close()
        else:
            self.screen = PlayerScreen(self._window)
            self._fill_the_screen()
            self._follow_the_phones()
            self.screen.closed.connect(self._forget_the_screen)
            self.screen.open()
            self._requests.player_screen_is_open = True

    def _fill_the_screen(self) -> None:
        """Give the players' screen its view. It never sees the campaign itself."""
        if self.screen:
            from tracker.players_card import players_card
            from tracker.views.players import players_view

            snapshot = self._session.snapshot
            self.screen.show_view(players_view(snapshot.world), players_card(snapshot))

    def _forget_the_screen(self) -> None:
        if self.screen:
            self.screen.deleteLater()
        self.screen = None
        self._requests.player_screen_is_open = False
        self._parts.menus.refresh()

    def _is_on_the_page(self) -> bool:
        return "page" in vars(self) and self._parts.side.currentWidget() is self.page

    def _toggle_page(self) -> None:
        if self._is_on_the_page():
            self._parts.leave_the_page()
        else:
            self._parts.turn_to(self.page)
            self.page.begin()

    def _add_the_phones_cards(self, phones: "Phones") -> None:
        from ui.panels.character.filling_in import fill_in
        from ui.panels.phone_cards.requests import PhoneCards

        parts, tabs = self._parts, self._parts.panel.tabs
        key = parts.menus.actions["accept_request"].shortcut().toString()
        cards = PhoneCards(
            parts.control, phones, parts.cards.roll, key, self._is_on_the_page, tabs.as_drafted
        )
        tabs.shown.connect(cards.refresh)
        self.phone_cards = cards
        parts.journal.put_above_the_lines(cards.tray)
        parts.side.currentChanged.connect(cards.refresh)
        cards.form_wanted.connect(parts.show_the_panel)
        cards.form_wanted.connect(partial(fill_in, tabs))
        cards.tray.focus_dropped.connect(self.same_moment.send_the_keyboard_home)
        phones.answered.connect(self.same_moment.tell)

    def _accept_a_request(self) -> None:
        if self.phone_cards:
            self.phone_cards.accept_the_oldest()
        else:
            self._session.inform("Phones are off, so no request is waiting.")

    def _follow_the_phones(self) -> None:
        """The Players page gives its own advice, and has the players' screen show the code."""
        hosting, is_inviting = self._parts.control.hosting, self._is_on_the_page()
        self.advice.show_advice(None if is_inviting else hosting.advice)
        if self.screen:
            self.screen.show_link(hosting.link, hosting.seated_ids, is_inviting=is_inviting)
