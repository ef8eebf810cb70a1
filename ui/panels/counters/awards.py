"""The first step in ending an evening: awards, and the return of points that were spent."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QWidget

from tracker.rules.model import Character, NamedCounter, find_counter
from tracker.rules.queries import SpentPoints, award_names, counters_of, points_to_give_back
from tracker.rules.spec import COUNTER_AMOUNT
from tracker.rules.text import shortened
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.kit import (
    GAP,
    ChoiceRow,
    Label,
    LineEdit,
    above_a_foot,
    button,
    captioned,
    column,
    frame,
    page_body,
    page_head,
    row,
    scrolling,
    theme,
)
from ui.panels.choices import ChoiceButtons
from ui.session import refusals_to

_MOST_PCS = 100
_LONGEST_EVENING = 20_000
"""How many of the journal's entries are searched for points that were spent."""


class _TypedAward(NamedTuple):
    """What the GM has typed for one counter."""

    name: str
    for_everyone: str
    by_id: dict[int, str]

    def amount(self, character: Character) -> int:
        usual = "" if character.is_set_aside else self.for_everyone
        return COUNTER_AMOUNT.read(self.by_id.get(character.id) or usual or "0")

    @property
    def label(self) -> str:
        name = shortened(self.name, 24)
        return f"{name}, an amount each" if self.by_id else f"{self.for_everyone} {name}"


class Awards(QFrame):
    def __init__(self, control: Controllers, recap: QAction, close: Callable[[], None]) -> None:
        super().__init__()
        self._counting, self._session = control.counting, control.session
        self._recap, self._close = recap, close
        self._area = scrolling(column())
        self.go = button("Award and show the recap", self._award, "primary")
        self.skip = button("Skip awards", self._go_on)
        self.fault = Label(look="fault", wrap=True)
        self.setLayout(above_a_foot(self._area, self.fault, row(self.skip, (self.go, 1))))
        self.amounts: dict[int, LineEdit] = {}
        self.returns: dict[SpentPoints, ChoiceRow] = {}
        self._session.watch(Changed.ROSTER, self._follow_the_roster)
        self._session.watch(Changed.WORLD, self._follow_the_game)

    def begin(self) -> None:
        world = self._session.world
        self._pcs = [
            it for it in world.characters if it.role == "pc" and not (it.dead or it.is_vehicle)
        ]
        self.name = LineEdit("What they get", "e.g. XP", 16)
        self.everyone = LineEdit("For each PC", "0", 6)
        self.name.offer(names := award_names(world))
        self.name.setText(names[0] if names else "")
        self.amounts = {
            it.id: LineEdit(f"Award for {it.name}", letters=6) for it in self._pcs[:_MOST_PCS]
        }
        for entry in self.amounts.values():
            entry.setFixedWidth(theme.px(72))
        self._results = {key: Label(look="muted") for key in self.amounts}
        grid = QGridLayout()
        for place, each in enumerate(self._pcs[:_MOST_PCS]):
            for across, widget in enumerate(
                (Label(each.name, wrap=True), self.amounts[each.id], self._results[each.id])
            ):
                grid.addWidget(widget, place, across)
        grid.setColumnStretch(0, 1)
        grid.setColumnMinimumWidth(2, theme.px(104))
        grid.setSpacing(GAP)
        self._typed: dict[str, _TypedAward] = {}
        self.others = ChoiceButtons(lambda show: show(), Label("Also awarded:", "muted"))
        steps = Label("Awards first, then the recap, then the sheets", "muted", wrap=True)
        parts = (
            column(page_head(Label("End the evening", "title"), self._close), steps, spacing=0),
            row(*((captioned(it), 1) for it in (self.name, self.everyone))),
            self.others,
            Label("Or an amount each", "heading"),
            grid,
        )
        self._spent_part = frame(column())
        self._area.setWidget(frame(page_body(*parts, self._spent_part)))
        self._spent_list: QWidget | None = None
        self.returns = {}
        self._list_spent_points()
        for entry in (self.name, self.everyone, *self.amounts.values()):
            entry.textChanged.connect(self._show_counter if entry is self.name else self._keep)
            entry.returnPressed.connect(self._award)
        self._show_counter()
        (self.everyone if names else self.name).setFocus()

    def _shown_award(self) -> _TypedAward:
        by_id = {key: text for key, it in self.amounts.items() if (text := it.text().strip())}
        return _TypedAward(self.name.text().strip(), self.everyone.text().strip(), by_id)

    def _keep(self) -> None:
        """Keep the amounts under their counter's name, so that choosing another loses nothing."""
        award = self._shown_award()
        if award.for_everyone or award.by_id:
            self._typed[award.name.casefold()] = award
        else:
            self._typed.pop(award.name.casefold(), None)
        self._look_ahead()

    def _show_counter(self) -> None:
        """Show the amounts of the counter that is named, and a link to each other award."""
        name = self.name.text().strip()
        award = self._typed.get(name.casefold(), _TypedAward(name, "", {}))
        texts = {entry: award.by_id.get(key, "") for key, entry in self.amounts.items()}
        for entry, text in {self.everyone: award.for_everyone, **texts}.items():
            with QSignalBlocker(entry):
                entry.setText(text)
            entry.setEnabled(bool(name))
        others = [each for each in self._typed.values() if each is not award]
        links = tuple((it.label, partial(self.name.setText, it.name)) for it in others)
        self.others.offer(links, look="link")
        self.others.setVisible(bool(others))
        self._look_ahead()

    def _list_spent_points(self) -> None:
        journal, world = self._session.snapshot.journal, self._session.world
        newest_first = (journal[place] for place in reversed(range(len(journal))))
        spent = points_to_give_back(world, islice(newest_first, _LONGEST_EVENING))
        if self._spent_list and spent == list(self.returns):
            return
        chosen = {each: choice.text() for each, choice in self.returns.items()}
        self.returns, self._returned = {}, dict[SpentPoints, Label]()
        parts: list[QWidget | QLayout] = []
        for name in dict.fromkeys(each.name for each in spent):
            parts.append(Label(f"{name} spent this evening", "heading"))
            parts += (self._spent_row(it, chosen.get(it)) for it in spent if it.name == name)
        if self._spent_list:
            self._spent_list.hide()
            self._spent_list.deleteLater()
        self._spent_list = frame(column(*parts, spacing=GAP + 4))
        self._spent_list.setContentsMargins(0, GAP, 0, 0)
        if layout := self._spent_part.layout():
            layout.addWidget(self._spent_list)

    def _spent_row(self, spent: SpentPoints, chosen: str | None) -> QLayout:
        who, amount = self._session.world.character(spent.character_id).name, spent.amount
        choices = ("Lost", "0"), ("Give back", str(amount)), ("Back, plus one", str(amount + 1))
        choice = ChoiceRow(f"{spent.name} for {who}", choices, other="Other")
        choice.setText(str(amount) if chosen is None else chosen)
        choice.changed.connect(self._look_ahead)
        result = Label(look="muted")
        result.setMinimumWidth(theme.px(104))
        self.returns[spent], self._returned[spent] = choice, result
        return column(
            row((Label(f"{who} spent {amount}", wrap=True), 1), result), choice, spacing=4
        )

    def _follow_the_roster(self) -> None:
        if self.isVisible():
            self._close()

    def _follow_the_game(self) -> None:
        if self.isVisible() and self._session.are_present(tuple(it.id for it in self._pcs)):
            self._list_spent_points()
            self._look_ahead()

    def _read(self) -> list[tuple[int, str, int]]:
        """Return who gets what, and how much."""
        awards = [
            (pc.id, it.name, it.amount(pc)) for it in self._typed.values() for pc in self._pcs
        ]
        return awards + [
            (it.character_id, it.name, COUNTER_AMOUNT.read(choice.text().strip() or "0"))
            for it, choice in self.returns.items()
        ]

    def _look_ahead(self) -> None:
        with refusals_to(self.fault.say):
            totals = Counter[tuple[int, str]]()
            for key, name, amount in self._read():
                totals[key, name.casefold()] += amount
            self.fault.say("")

            def outcome(key: int, name: str) -> str:
                counters, more = counters_of(self._session.world, key), totals[key, name.casefold()]
                now = find_counter(counters, name) or NamedCounter("")
                after = f" → {now.nearest(now.value + more):,}" if more else ""
                return f"has {now.value:,}{after}"

            shown = self._shown_award()
            for each in self._pcs[:_MOST_PCS]:
                self.amounts[each.id].setPlaceholderText(str(shown.amount(each)))
                self._results[each.id].setText(outcome(each.id, shown.name))
            for spent, label in self._returned.items():
                label.setText(outcome(spent.character_id, spent.name))

    def _award(self) -> None:
        with refusals_to(self.fault.say):
            if self._counting.award(self._read(), self.fault.say):
                self._go_on()

    def _go_on(self) -> None:
        self._close()
        self._recap.trigger()
