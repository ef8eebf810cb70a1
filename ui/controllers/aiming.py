"""Keeps the targets of the attack that is being set up, beside the selection."""

from collections.abc import Callable, Iterable
from itertools import islice

from PySide6.QtCore import QObject, Signal

from tracker.rules.engine import out_of_play
from tracker.rules.model import Ids
from tracker.rules.queries import acting_ids, enemy_ids, is_armed, possible_targets, sharer_ids
from tracker.rules.spec import squad_key
from ui.changes import Changed
from ui.controllers.selection import Selection
from ui.session import Session

_MOST_NUMBERED = 9


class Aiming(QObject):
    """While it is on, the roster's keys choose targets, and a click may target a friend too."""

    changed = Signal()
    picked = Signal()
    """Says that it was the GM who changed the targets."""
    confirmed = Signal()
    weapon_stepped = Signal(int)
    form_wanted = Signal()

    def __init__(self, session: Session, selection: Selection) -> None:
        super().__init__(session)
        self._session, self._selection, self._rows = session, selection, selection.rows
        self.is_on = False
        self.is_form_open: Callable[[], bool] = lambda: False
        """Whether the Attack form is in sight, with a weapon that can be used now."""
        self.takes_several = False
        """Whether the attack can have several targets, so that each click adds one."""
        self.target_ids: Ids = ()
        self.numbered: list[Ids] = []
        """The likely targets of each row that has some. The keys from 1 on choose them."""
        self.has_chosen = False
        """Whether the GM chose the targets. If not, they are remembered from the last attack."""
        self._clicked_ids: Ids = ()
        session.watch(Changed.SELECTION | Changed.AGENDA | Changed.ROSTER, self._stop_and_tidy)

    def start(self) -> None:
        likely = possible_targets(self._session.world, self._session.selected)
        rows = (self._rows.chosen_by(each) for each in self._rows.rows if not each.is_open)
        by_row = (tuple(filter(likely.__contains__, each)) for each in rows)
        self.numbered = list(islice(filter(None, by_row), _MOST_NUMBERED))
        self.is_on = True
        self.changed.emit()

    def stop(self) -> None:
        self.has_chosen, self._clicked_ids = False, ()
        if self.is_on:
            self.is_on, self.numbered = False, []
            self.changed.emit()

    def aim_at(self, ids: Iterable[int], *, is_chosen: bool = False) -> None:
        wanted, is_first_choice = set(ids), is_chosen and not self.has_chosen
        self.has_chosen |= is_chosen
        ids = tuple(each for each in self._session.characters if each in wanted) if wanted else ()
        if ids != self.target_ids or is_first_choice:
            self.target_ids = ids
            self.changed.emit()

    def add_squad_mates(self) -> None:
        """Widen a lone target to all of their squad who are standing."""
        session = self._session
        if len(self.target_ids) == 1 and (key := squad_key(session.characters[self.target_ids[0]])):
            standing = possible_targets(session.world, session.selected)
            mates = (it for it in standing if squad_key(session.characters[it]) == key)
            self.aim_at((*self.target_ids, *mates), is_chosen=self.has_chosen)

    def takes_click(self, ids: Ids, *, adding: bool = False) -> bool:
        """Add or remove a clicked row as a target. Return False if the click should select it."""
        session = self._session
        if not self.is_on:
            standing = possible_targets(session.world, session.selected)
            enemies = enemy_ids(session.world, session.selected)
            ids = tuple(
                sorted(filter(enemies.__contains__, ids), key=lambda it: it not in standing)
            )
            if ids and not self.is_form_open() and self._is_an_attack_due():
                self.form_wanted.emit()
            if not (ids and self.is_form_open()):
                return False
            self._clicked_ids = ids
        self.pick(ids, adding=adding)
        return True

    def go_back_to_the_turn(self) -> None:
        """Select whoever has the turn, and open their Attack form if they are armed."""
        self._selection.choose(acting_ids(self._session.world))
        if self._is_an_attack_due():
            self.form_wanted.emit()
        self._session.settled.emit()

    def select_clicked(self) -> None:
        """Select the row that a click has just targeted, so that typed damage goes to that row."""
        if self._clicked_ids:
            self._session.select(self._clicked_ids)

    def remove(self, ids: Ids) -> None:
        self._clicked_ids = ()
        self._choose(set(self.target_ids).difference(ids))

    def _choose(self, ids: Iterable[int]) -> None:
        self.aim_at(ids, is_chosen=True)
        self.picked.emit()

    def _is_an_attack_due(self) -> bool:
        world, selected = self._session.world, self._session.selected
        sharers = sharer_ids(world) if world.fight and not world.pending else ()
        return any(each.id in sharers and is_armed(world, each) for each in selected)

    def pick(self, ids: Ids, *, adding: bool = False) -> None:
        """Choose a row's characters as targets, or just the first if there can be only one.

        The first choice replaces the targets that were remembered.
        """
        if not (others := [each for each in ids if each not in self._session.selection]):
            self.stop()
            return
        kept = set(self.target_ids if adding or self.has_chosen else ())
        if self.takes_several:
            self._choose(kept.difference(others) if kept >= set(others) else kept.union(others))
        else:
            self._choose(() if others[0] in kept and not self.is_on else others[:1])

    def pick_number(self, number: int) -> None:
        if 1 <= number <= len(self.numbered):
            self.pick(self.numbered[number - 1])

    def step(self, rows: int, *, adding: bool = False) -> None:
        """Move the target up or down the roster, to the next who is neither dead nor attacking."""
        session = self._session
        ids = [
            each
            for each in self._rows.ids[::rows]
            if each not in session.selection and not out_of_play(session.characters[each])
        ]
        places = [ids.index(each) for each in self.target_ids if each in ids]
        following = (
            ids[max(places) + 1 :] + ids
            if places
            else [each[0] for each in self.numbered[::rows]] + ids
        )
        kept = self.target_ids if adding and self.takes_several else ()
        self._choose((*kept, *following[:1]))

    def _stop_and_tidy(self) -> None:
        self.aim_at(self.target_ids)  # This drops whoever has left the roster.
        self.stop()
