"""Giving, changing and ending conditions, and keeping their definitions."""

from collections.abc import Sequence

from tracker.rules.engine.effects.names import built_in, look_up
from tracker.rules.model.commands import Act, Define, Ids, Plan, Undefine
from tracker.rules.model.effects import Parts
from tracker.rules.queries.conditions import ActiveCondition
from ui.session import Complain, Session


class Conditions:
    def __init__(self, session: Session) -> None:
        self._session = session

    def afflictions(self, character_ids: Ids, name: str, parts: Parts) -> list[Act]:
        """A system's own condition would leave out those who know it from the books."""
        world = self._session.world
        group = list(map(self._session.characters.__getitem__, character_ids))
        own = tuple(each.id for each in group if built_in(each.system, name))
        others = [each for each in group if not built_in(each.system, name)]
        split = own and any(look_up(world.definitions, each, name) for each in others)
        groups = (own, tuple(each.id for each in others)) if split else (character_ids,)
        return [Act("afflict", ids, (name,), parts) for ids in groups]

    def give(self, character_ids: Ids, name: str, parts: Parts, complain: Complain) -> bool:
        return self._send(self.afflictions(character_ids, name, parts), complain)

    def change(
        self, character_ids: Ids, held: ActiveCondition, name: str, parts: Parts, complain: Complain
    ) -> bool:
        """Each copy starts anew."""
        again = self.afflictions(character_ids, name, parts) * held.copies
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
