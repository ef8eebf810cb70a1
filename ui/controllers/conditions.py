"""Giving, changing and ending conditions, and keeping their definitions."""

from collections.abc import Sequence

from tracker.rules.model.commands import Act, Define, Ids, Plan, Undefine
from tracker.rules.model.effects import Parts
from tracker.rules.queries.conditions import ActiveCondition
from ui.session import Complain, Session


class Conditions:
    def __init__(self, session: Session) -> None:
        self._session = session

    def give(self, character_ids: Ids, name: str, parts: Parts, complain: Complain) -> bool:
        return self._send([Act("afflict", character_ids, (name,), parts)], complain)

    def change(
        self, character_ids: Ids, held: ActiveCondition, name: str, parts: Parts, complain: Complain
    ) -> bool:
        """Each copy starts anew."""
        again = [Act("afflict", character_ids, (name,), parts)] * held.copies
        return self._send([Act("cure", character_ids, (held.name,)), *again], complain)

    def end(self, character_id: int, name: str) -> None:
        self._session.send(Act("cure", (character_id,), (name,)))

    def keep(self, name: str, parts: Parts, complain: Complain) -> bool:
        return self._session.send(Define(name, parts), complain=complain)

    def forget(self, name: str, complain: Complain) -> bool:
        return self._session.send(Undefine(name), complain=complain)

    def _send(self, orders: Sequence[Act], complain: Complain) -> bool:
        request = orders[0] if len(orders) == 1 else Plan(tuple(orders))
        return self._session.send(request, complain=complain)
