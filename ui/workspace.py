"""Arranges and connects the window's parts, and decides where the focus rests."""

from collections.abc import Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QStackedWidget, QWidget

from tracker.exchange.paste import Source
from tracker.rules.model import Act, Adjust, Answer, Ids, Request
from tracker.rules.queries import damage_verb
from tracker.store import SUFFIX
from ui.actions.context import ActionContext, PanelRequests
from ui.actions.keys import Keys
from ui.actions.menus import Menus
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.dialogs.long_work import long_work
from ui.dialogs.opener import Dialogs
from ui.kit import (
    EDGE,
    GAP,
    Application,
    LineEdit,
    Panes,
    Preferences,
    column,
    focus_in_reading_order,
    frame,
)
from ui.panels.character.panel import CharacterPanel
from ui.panels.coming_up import ComingUp
from ui.panels.journal.cards import Cards
from ui.panels.journal.panel import JournalPanel
from ui.panels.roster.headings import Headings
from ui.panels.roster.invitation import Invitation
from ui.panels.roster.supplies import Supplies
from ui.panels.roster.view import RosterView
from ui.panels.toolbar import Toolbar
from ui.panels.welcome import Welcome
from ui.players_wiring import PlayersWiring

if TYPE_CHECKING:
    from ui.panels.counters.awards import Awards
    from ui.panels.counters.page import CounterPage
    from ui.panels.fight_odds import FightOdds
    from ui.panels.resumption import Resumption


class Workspace(QObject):
    """A page that takes the character panel's place is imported and built on first use."""

    def __init__(
        self,
        window: QMainWindow,
        roster: RosterView,
        control: Controllers,
        preferences: Preferences,
    ) -> None:
        super().__init__(window)
        self._window, self._preferences, self.roster = window, preferences, roster
        session = self._session = control.session
        session.show_progress, session.half_typed = partial(long_work, window), self._half_typed
        self.control, self.dialogs = control, Dialogs(window, control)
        self._requests, self._game = PanelRequests(self), QWidget()
        context = ActionContext(control, self.dialogs, self._requests)
        self.menus = Menus(window.menuBar(), session, context)
        actions = self.menus.actions
        self.toolbar = Toolbar(control, actions, self._game)
        self.filter = LineEdit(
            "Filter the roster", "Filter by name, group, role or state. Esc clears it."
        )
        self.invitation = Invitation(session, actions, roster)
        self.journal = JournalPanel(control, actions)
        self.cards = Cards(control, actions, self.journal)
        self.coming_up = ComingUp(control, actions)
        self.panel = CharacterPanel(control, actions, self.menus.row_menu)
        self.headings, self.supplies = Headings(roster), Supplies(control, actions)
        self.welcome = Welcome(session, actions)
        self.side = QStackedWidget()
        self._form_page: QWidget | None = None
        """The page with boxes to fill in that was opened last: a counter's, or the awards."""
        self.players = PlayersWiring(window, self, self._requests)
        self._arrange()
        self._connect()
        self._connect_requests()

    @cached_property
    def fight_odds(self) -> "FightOdds":
        from ui.panels.fight_odds import FightOdds

        return FightOdds(self.control, self.menus.actions, self.show_the_panel)

    @cached_property
    def counter_page(self) -> "CounterPage":
        from ui.panels.counters.page import CounterPage

        return CounterPage(self.control, self.menus.actions["verb_advance"], self.leave_the_page)

    @cached_property
    def awards(self) -> "Awards":
        from ui.panels.counters.awards import Awards

        return Awards(self.control, self.menus.actions["recap"], self.leave_the_page)

    @cached_property
    def resumption(self) -> "Resumption":
        from ui.panels.resumption import Resumption

        return Resumption(self.control, self.menus.actions["recap"], self.go_home)

    def begin(self, verb: str, typed: str = "") -> None:
        """Open an action's form. If it cannot be done now, send it, so that the GM is told why."""
        self.show_the_panel()
        if verb in ("attack", "dice"):
            self.panel.begin(verb)
        elif self._session.world.pending or not self.panel.begin(verb, typed):
            self.control.play.on_selection(partial(Act, verb))

    def go_home(self) -> None:
        """Drop whatever is half typed. The filter goes last, when nothing else is left."""
        focused = self._window.focusWidget()
        if focused in (self.roster, self.filter):
            self._close_filter()
        if focused and self.journal.isAncestorOf(focused):
            self.journal.end_search()
        self.panel.counters.drop_what_is_typed()
        self.supplies.close_details()
        self.toolbar.command.clear()
        self.cards.roll.total.clear()
        self.show_the_panel()
        self.panel.tabs.reset()
        self.cards.dismiss()
        self._move_focus_home()

    def move_focus(self, *, is_forward: bool) -> bool:
        """Have Tab lead from the roster to the character panel, and only then to the journal."""
        return focus_in_reading_order(
            *(self.welcome, self.toolbar, self.filter, self.roster, self.invitation, self.side),
            *(self.cards, *self.players.in_tab_order, self.supplies),
            *(*self.headings.buttons.values(), self.journal, self.coming_up),
            is_forward=is_forward,
        )

    def turn_to(self, page: QWidget) -> None:
        """Show a page in the character panel's place."""
        if self.side.indexOf(page) < 0:
            self.side.addWidget(page)
        self.side.setCurrentWidget(page)

    def show_the_panel(self) -> None:
        if self._session.acting_player is None:
            self.turn_to(self.panel)

    def leave_the_page(self) -> None:
        self.show_the_panel()
        self._move_focus_home()

    def show_odds(self, encounter: str) -> None:
        self.turn_to(self.fight_odds)
        self.fight_odds.open_for(encounter)

    def take_dropped(self, source: Source) -> None:
        if self._session.campaign:
            self.dialogs.preview_import(source)
        elif isinstance(source, Path) and source.suffix == SUFFIX:
            self.control.files.open(source)
        else:
            self._session.complain("Start or open a campaign first, to import into.")

    def close(self) -> None:
        if self.players.screen:
            self.players.screen.close()

    def _arrange(self) -> None:
        self._pages = QStackedWidget()
        self.turn_to(self.panel)
        who = frame(
            column(
                self.filter, self.headings, (self.roster, 1), self.supplies, margin=GAP, spacing=0
            )
        )
        what_to_do = frame(column(self.side), "pane")
        news = (self.players.advice, self.coming_up, (self.journal, 1), self.cards)
        what_happened = frame(column(*news, margin=EDGE))
        contents = column(self.toolbar, (Panes(who, what_to_do, what_happened), 1), spacing=0)
        self._game.setLayout(contents)
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self._game)
        self._window.setCentralWidget(self._pages)
        self.filter.hide()

    def _connect(self) -> None:
        session, control, roster = self._session, self.control, self.roster
        keys = Keys(self._window, control, self.cards, self._begin_damage, self.menus.actions)
        self.keys = keys
        self.panel.tabs.foot.take_enter_from(roster)
        roster.installEventFilter(keys)  # The first key can arrive before the window is active.
        roster.pressed.connect(keys.after_answer.stop)
        if isinstance(application := QApplication.instance(), Application):
            application.file_opened.connect(control.files.open)
        session.watch(Changed.SELECTION, self.show_the_panel)
        session.watch(Changed.CAMPAIGN, self._show_campaign)
        session.settled.connect(self._settle_focus)
        session.acted.connect(self._follow_an_action)
        control.selection.filter_dropped.connect(self._close_filter)
        self.filter.textChanged.connect(control.selection.filter_by)
        self.filter.returnPressed.connect(self._move_focus_home)
        self.panel.badges.change_wanted.connect(self.dialogs.conditions)
        self.panel.sheet.ability_wanted.connect(self.dialogs.ability)
        self.panel.tabs.ability_wanted.connect(self.dialogs.ability)
        self.panel.tabs.expected.connect(roster.expect)
        self.panel.tabs.targets_wanted.connect(roster.setFocus)
        self.panel.tabs.weapons_wanted.connect(lambda: self.dialogs.edit(at_the_weapons=True))
        self.panel.tabs.tables_wanted.connect(lambda: self.dialogs.house_rules(at_the_tables=True))
        self.toolbar.command.rule_wanted.connect(self.dialogs.house_rule)
        self.supplies.store_chosen.connect(self.dialogs.stores)
        self.coming_up.timer_chosen.connect(self.dialogs.timer)
        roster.dragged.connect(control.fighting.place)
        roster.encounter_pressed.connect(self._press_for_an_encounter)
        control.counting.page_wanted.connect(self._show_counter)
        roster.pressed.connect(self.show_the_panel)
        roster.customContextMenuRequested.connect(self._show_row_menu)
        roster.action_wanted.connect(lambda name: self.menus.actions[name].trigger())

    def _connect_requests(self) -> None:
        requests = self._requests
        requests.form.connect(self.begin)
        requests.forecast.connect(self.show_odds)
        requests.random_attack.connect(self.panel.tabs.attack_at_random)
        requests.awards.connect(self._show_awards)
        requests.crew.connect(self.panel.choose_crew)
        requests.command.connect(self.toolbar.command.begin)
        requests.filter.connect(self._open_filter)
        requests.search.connect(self.journal.begin_search)
        requests.history.connect(self.journal.begin_rewinding)
        requests.home.connect(self.go_home)
        requests.help.connect(self._show_help)
        requests.quit.connect(self._window.close)

    def _press_for_an_encounter(self, button: str, encounter: str) -> None:
        {"begin": self.control.fighting.begin, "forecast": self.show_odds}[button](encounter)

    def _begin_damage(self, typed: str) -> None:
        self.control.aiming.select_clicked()
        self.begin(damage_verb(self._session.selected), typed)

    def _open_filter(self) -> None:
        self.filter.show()
        self.filter.setFocus()

    def _close_filter(self) -> None:
        self.filter.clear()
        self.filter.hide()

    def _show_campaign(self) -> None:
        self._pages.setCurrentWidget(self._game if self._session.campaign else self.welcome)
        self.turn_to(self.resumption if self.control.files.is_resumed else self.panel)
        self._close_filter()

    def _half_typed(self) -> bool:
        focused = self._window.focusWidget()
        if self.cards.question.question and focused is self.cards.question.entry:
            return True
        if self._session.acting_player is not None:
            return self._is_busy_at(focused)
        if isinstance(focused, QLineEdit) and focused.isVisible() and focused.text():
            return True
        return bool(focused) and self.panel.is_half_typed_at(focused)

    def _is_busy_at(self, focused: QWidget | None) -> bool:
        """Return whether a phone must leave the selection alone. Even an empty box counts."""
        form, session = self.panel.tabs.form, self._session
        if form and form.is_begun and session.selection != (session.acting_player,):
            return True
        if not (focused and focused.isVisible()) or self.cards.roll.isAncestorOf(focused):
            return False
        return isinstance(focused, QLineEdit)

    def _follow_an_action(self, request: Request) -> None:
        """Show the character panel again, but leave a form open while a roll is answered."""
        is_a_form_open = self.side.currentWidget() is self._form_page
        if not (is_a_form_open and isinstance(request, Answer | Adjust)):
            self.show_the_panel()

    def _settle_focus(self) -> None:
        if self._session.acting_player is not None or self._half_typed():
            return
        page = self._form_page
        if page and page is self.side.currentWidget() and not self._session.world.pending:
            (page.focusWidget() or page).setFocus()
        else:
            self._move_focus_home()

    def _move_focus_home(self) -> None:
        if not self._session.campaign:
            self.welcome.setFocus()
        elif self.cards.roll.isVisibleTo(self._game):
            self.cards.roll.total.setFocus()
        else:
            self.roster.setFocus()

    def _show_help(self, page: str) -> None:
        self.dialogs.help(page, self.menus.keyed())

    def _show_counter(self, owner_ids: Ids, name: str, parts: Mapping[str, str]) -> None:
        self._form_page = self.counter_page
        self.turn_to(self.counter_page)
        self.counter_page.open_for(owner_ids, name, parts)

    def _show_awards(self) -> None:
        self._form_page = self.awards
        self.turn_to(self.awards)
        self.awards.begin()

    def _show_row_menu(self, place: QPoint) -> None:
        if self._session.selection:
            self.menus.row_menu().popup(self.roster.viewport().mapToGlobal(place))
