"""What forms hand in: characters, house rules and stores. Each says whether it was taken."""

from typing import TYPE_CHECKING, Any

from tracker.rules.model.commands import Add, Edit, Ids, Order, Plan, SetOptions, SetStores
from tracker.rules.queries.trips import ration_orders
from tracker.rules.spec.fields import find_field
from tracker.rules.spec.system import RuleSystem
from ui.session import Complain, Session

if TYPE_CHECKING:
    from tracker.exchange.result import ImportPlan


class Bookkeeping:
    def __init__(self, session: Session) -> None:
        self._session = session

    def add(
        self, name: str, system: str, fields: dict[str, str], count: int, complain: Complain
    ) -> bool:
        """One alone gets no number."""
        order = Add(name, system, fields, count if count > 1 else None)
        return self._session.send(order, complain=complain)

    def edit(
        self,
        character_ids: Ids,
        system: RuleSystem[Any],
        fields: dict[str, str],
        complain: Complain,
    ) -> bool:
        """Another system's field of the same name means something else, and is left alone."""
        ours = tuple(
            key for key in character_ids if self._session.characters[key].system == system.key
        )
        others = tuple(set(character_ids) - set(ours))
        shared = {
            name: text for name, text in fields.items() if not find_field(system.fields, name)
        }
        order = Edit(ours, fields)
        request = Plan((order, Edit(others, shared))) if others and shared else order
        return not fields or self._session.send(request, complain=complain)

    def enlist(self, landing: "ImportPlan", complain: Complain) -> bool:
        plan = landing.plan
        return not plan.orders or self._session.send(plan, landing.label, complain=complain)

    def set_options(self, options: dict[str, str], complain: Complain) -> bool:
        return not options or self._session.send(
            SetOptions(options), "house rules", complain=complain
        )

    def provisioning(
        self, typed: dict[str, str], character_ids: Ids, rations: dict[str, str]
    ) -> list[Order]:
        """A blank store is not counted. Rations come first, since days are counted at them."""
        amounts = {name: text or "off" for name, text in typed.items()}
        return [
            *ration_orders(self._session.world, character_ids, rations),
            *([SetStores(amounts)] if amounts else []),
        ]

    def provision(self, orders: list[Order], complain: Complain) -> bool:
        return not orders or self._session.send(Plan(tuple(orders)), complain=complain)
