"""Sends the GM's changes to counters, and the awards at the end of an evening."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from PySide6.QtCore import QObject, Signal

from tracker.rules.engine import COUNTER, SetPartyCounter, out_of_play
from tracker.rules.model import Act, Ids, Order, Plan
from tracker.rules.queries import AWARD_NOTE, UsualCounter
from tracker.rules.spec import COUNTER_NOTE
from ui.session import Complain, Session


class Counting(QObject):
    """Where a method takes `owner_ids`, an empty tuple stands for the party's own counters."""

    page_wanted = Signal(object, str, object)
    """Brings the owners' ids, a counter's name, and the parts that a new one starts with."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session

    def open_page(self, owner_ids: Ids, name: str = "", parts: Mapping[str, str] = {}) -> None:
        self.page_wanted.emit(owner_ids, name, parts)

    def count_the_water(self) -> None:
        """Open the party's water, which a game with no rules for thirst counts by the day."""
        world = self._session.world
        people = [
            it
            for it in world.characters
            if it.role != "foe" and not (out_of_play(it) or it.is_machine)
        ]
        self.open_page((), "Water", {"daily": f"-{len(people) or 1}"})

    def change(
        self,
        owner_ids: Ids,
        name: str,
        value: str,
        parts: Mapping[str, str] = {},
        complain: Complain | None = None,
    ) -> bool:
        return self._session.send(_order(owner_ids, name, value, parts), complain=complain)

    def change_as_typed(self, owner_ids: Ids, name: str, typed: str) -> bool:
        """Take a value and what it is for, like `-200 for a new hyperdrive`."""
        match = re.fullmatch(r"\s*(\W? ?\S+)\s*(.*)", typed)
        value, note = match.groups() if match else ("", "")
        if note[:1].isdecimal() or note[:1] in tuple("+-−"):
            value, note = typed, ""  # Such as `1 000`, which is refused rather than misread.
        return self.change(owner_ids, name, value, {COUNTER_NOTE.name: note} if note else {})

    def add_usual(self, owner_ids: Ids, usual: UsualCounter) -> None:
        self.change(() if usual.party else owner_ids, usual.name, "+0", usual.parts)

    def award(self, awards: Iterable[tuple[int, str, int]], complain: Complain) -> bool:
        """Take who gets what and how much, and give it all in one step."""
        given, parts = [each for each in awards if each[2]], {COUNTER_NOTE.name: AWARD_NOTE}
        totals, sharers = Counter[tuple[int, str]](), dict[tuple[str, int], Ids]()
        for key, name, amount in given:
            totals[key, name] += amount
        for (key, name), amount in totals.items():
            sharers[name, amount] = (*sharers.get((name, amount), ()), key)
        orders = tuple(_order(ids, name, f"+{by}", parts) for (name, by), ids in sharers.items())
        names = " and ".join(dict.fromkeys(name for _, name, _ in given))
        return not orders or self._session.send(Plan(orders), f"award {names}", complain=complain)


def _order(owner_ids: Ids, name: str, value: str, parts: Mapping[str, str]) -> Order:
    if owner_ids:
        return Act(COUNTER.verb, owner_ids, (name, value), dict(parts))
    return SetPartyCounter(name, value, dict(parts))
