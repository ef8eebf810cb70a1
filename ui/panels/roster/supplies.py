"""The foot of the roster: Add, and links that open the party's supplies and counters."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QColor, QIcon
from PySide6.QtWidgets import QFrame

from tracker.rules.model import World
from tracker.rules.queries import Supply, counted_stores, have_same_draws, meal_for_everyone
from tracker.rules.systems import SYSTEMS, has_stores
from tracker.rules.text import capitalized, count_with_noun, format_number
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.kit import (
    STRETCH,
    Flow,
    Label,
    PlainTable,
    column,
    frame,
    play_button,
    row,
    set_look,
    theme,
    with_icon,
)
from ui.panels.counters.rows import CounterRows

_MOST_LINKS, _LONGEST_NAME, _FEW_DAYS = 3, 24, 1
_ICONS = {"water": "droplet", "food": "wheat", "credits": "coins", "thrones": "coins"}


class _Link(NamedTuple):
    text: str
    icon: str = "package"
    is_short: bool = False


class _Amounts(PlainTable):
    """A row for each store. It is as tall as its rows."""

    def __init__(self) -> None:
        super().__init__("Stores", ("Store", "Person-days", "Used a day", "Lasts"))
        set_look(self, "bare")
        self.setSelectionMode(PlainTable.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setToolTip("Click to change the stores.")
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_stores(self, stores: Sequence[Supply]) -> None:
        self.fill(
            (capitalized(it.name), format_number(it.amount), format_number(it.daily), it.lasts)
            for it in stores
        )
        for place in range(len(stores)):
            if amount := self.item(place, 1):
                amount.setForeground(QColor(theme["accent"]))
        heading = self.horizontalHeader().sizeHint().height()
        self.setFixedHeight(heading + self.verticalHeader().length() + 2 * self.frameWidth())
        self.setVisible(bool(stores))


class SupplyDetails(QFrame):
    """The stores and the party's counters, where they can be changed."""

    def __init__(self, control: Controllers, stores: QAction, close: Callable[[], None]) -> None:
        super().__init__()
        self._control, self._session = control, control.session
        self.amounts, self.counters = _Amounts(), CounterRows(control)
        self.stores = play_button("Food and water…", stores.trigger)
        self.meal = play_button(
            "Everyone eats and drinks", self._feed, tip="The meal does not come from the stores."
        )
        self.done = with_icon(play_button("", close, "plain"), "x", "muted")
        self.done.setAccessibleName("Close the supplies")
        head = row(Label("The party's supplies", "strong"), STRETCH, self.done)
        buttons = frame(Flow(self.meal, self.stores))
        self.setLayout(column(head, self.amounts, self.counters, buttons, margin=12))
        set_look(self, "card")

    def refresh(self) -> None:
        world = self._session.world
        self.amounts.show_stores(counted_stores(world))
        self.counters.show_counters((), [world.party_counters])
        self.stores.relabel("Food and water…" if has_stores(world) else "Count the water…")
        self.meal.setVisible(meal_for_everyone(world) is not None)

    def _feed(self) -> None:
        if meal := meal_for_everyone(self._session.world):
            self._control.play.act(meal)


class Supplies(QFrame):
    store_chosen = Signal(str)

    def __init__(self, control: Controllers, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._control, self._session, self._stores = control, control.session, actions["stores"]
        self._shown: list[_Link] = []
        self.is_open = False
        self.add = with_icon(
            play_button("Add", actions["add"].trigger, "supply", "Add a character."),
            "user-plus",
            "accent",
        )
        self.links = [
            play_button("", self.toggle_details, "supply", "The party's supplies and counters.")
            for _ in range(_MOST_LINKS)
        ]
        links = Flow(frame(row(self.add, STRETCH)), *self.links, gap=4, push_right=True)
        self._column = column(frame(links), spacing=4)
        self._column.setContentsMargins(0, 4, 0, 0)
        self.setLayout(self._column)
        self._session.watch(Changed.CAMPAIGN, self.close_details)
        self._session.watch(Changed.MOMENT | Changed.SHEETS, self._follow)
        theme.changed.connect(self._show_links)
        theme.changed.connect(self._refresh)

    @cached_property
    def details(self) -> SupplyDetails:
        details = SupplyDetails(self._control, self._stores, self.close_details)
        details.amounts.cellClicked.connect(self._choose_store)
        self._column.insertWidget(0, details)
        return details

    def toggle_details(self) -> None:
        self.is_open = not self.is_open
        self._refresh()
        self.details.setVisible(self.is_open)

    def close_details(self) -> None:
        if self.is_open:
            self.details.counters.drop_what_is_typed()
            self.toggle_details()

    def _choose_store(self, place: int) -> None:
        if self._stores.isEnabled():
            self.store_chosen.emit(counted_stores(self._session.world)[place].name)

    def _follow(self) -> None:
        """Refresh only if need be, because most hits change nobody's rations."""
        what, before, ids = self._session.change
        is_general = self.is_open or what & (Changed.MOMENT | Changed.ROSTER)
        if is_general or not have_same_draws(before.world, self._session.world, ids):
            self._refresh()

    def _refresh(self) -> None:
        world = self._session.world
        links = list(_links(world))
        if len(links) > _MOST_LINKS:
            links.sort(key=lambda each: not each.is_short)
            links[_MOST_LINKS - 1 :] = [_Link(f"{len(links) - _MOST_LINKS + 1} more", "")]
        if not links and any(SYSTEMS[each.system].fatigue for each in world.characters):
            links = [_Link("Supplies")]
        if links != self._shown or not links:
            self._shown = links
            self._show_links()
        if self.is_open:
            self.details.refresh()

    def _show_links(self) -> None:
        for button, link in zip_longest(self.links, self._shown):
            button.setVisible(link is not None)
            if link:
                button.relabel(link.text)
                set_look(button, "short-supply" if link.is_short else "supply")
                colour = "bad" if link.is_short else "accent"
                button.setIcon(
                    theme.icon(link.icon, colour, with_gap=True) if link.icon else QIcon()
                )
                button.setIconSize(QSize(theme.px(21), theme.px(16)))


def _links(world: World) -> Iterator[_Link]:
    for supply in counted_stores(world):
        name, icon = capitalized(supply.name), _ICONS.get(supply.name, "package")
        if not supply.daily:
            yield _Link(f"{name} {format_number(supply.amount)}", icon)
        elif not supply.amount:
            yield _Link(f"No {supply.name}", icon, is_short=True)
        else:
            yield _lasting(name, int(supply.amount // supply.daily), icon)
    for counter in world.party_counters:
        name = capitalized(counter.name) if len(counter.name) <= _LONGEST_NAME else "Counter"
        if counter.daily < 0:
            yield _lasting(
                name, counter.value // -counter.daily, _ICONS.get(counter.key, "package")
            )
        else:
            yield _Link(f"{name} {counter.value:,}", _ICONS.get(counter.key, "package"))


def _lasting(name: str, days: int, icon: str) -> _Link:
    length = count_with_noun(days, "day") if days else "less than a day"
    return _Link(f"{name} for {length}", icon, days <= _FEW_DAYS)
