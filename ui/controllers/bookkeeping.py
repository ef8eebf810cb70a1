"""What forms hand in: characters, house rules and stores. Each says whether it was taken."""

from typing import TYPE_CHECKING

from tracker.rules.model.commands import Add, Edit, Ids, SetOptions, SetStores
from ui.session import Complain, Session

if TYPE_CHECKING:
    from tracker.exchange.intake import Intake


class Bookkeeping:
    def __init__(self, session: Session) -> None:
        self._session = session

    def add(
        self, name: str, system: str, fields: dict[str, str], count: int, complain: Complain
    ) -> bool:
        """One alone gets no number."""
        order = Add(name, system, fields, count if count > 1 else None)
        return self._session.send(order, complain=complain)

    def edit(self, who: Ids, fields: dict[str, str], complain: Complain) -> bool:
        return not fields or self._session.send(Edit(who, fields), complain=complain)

    def enlist(self, intake: "Intake", complain: Complain) -> bool:
        return self._session.send(intake.command(), complain=complain)

    def set_options(self, options: dict[str, str], complain: Complain) -> bool:
        return not options or self._session.send(SetOptions(options), complain=complain)

    def set_stores(self, typed: dict[str, str], complain: Complain) -> bool:
        """A blank one is not counted."""
        amounts = {name: text or "off" for name, text in typed.items()}
        return not amounts or self._session.send(SetStores(amounts), complain=complain)
