"""Opening the dialogs of play. Each is imported on first use, to keep start-up short."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from tracker import __version__
from tracker.language import write_line
from tracker.rules.model.commands import Act, Ids, Order
from ui.controllers.session import Notice, Session

_REPEATS_TO_FORECAST = "8h"


class Dialogs:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session

    def add(self) -> None:
        from ui.dialogs.character_editor import NewCharacter

        NewCharacter(self._window, self._session).show()

    def edit(self) -> None:
        from ui.dialogs.character_editor import CharacterEditor

        CharacterEditor(self._window, self._session).show()

    def house_rules(self) -> None:
        from ui.dialogs.house_rules import HouseRules

        HouseRules(self._window, self._session).show()

    def stores(self) -> None:
        from ui.dialogs.stores import StoresDialog

        StoresDialog(self._window, self._session).show()

    def travel(self, unfinished: tuple[Ids, int] | None) -> None:
        from ui.dialogs.travel import TravelDialog

        TravelDialog(self._window, self._session, self.forecast, unfinished).show()

    def forecast(self, lines: list[str]) -> None:
        from ui.dialogs.forecast import ForecastDialog

        ForecastDialog(self._window, self._session, lines).show()

    def forecast_order(self, order: Order) -> None:
        """What repeats needs time to repeat in."""
        repeats = isinstance(order, Act) and "every" in order.named
        wait = [f"wait {_REPEATS_TO_FORECAST}"] if repeats else []
        self.forecast([write_line(self._session.world, order), *wait])

    def shortcuts(self, keyed: Iterable[tuple[str, str, str]]) -> None:
        from ui.dialogs.shortcuts import Shortcuts

        Shortcuts(self._window, self._session, keyed).show()

    def about(self) -> None:
        self._session.noticed.emit(
            Notice(
                f"Winded {__version__}, under the MIT licence. It is unofficial, and holds no "
                "text or art of the games that it serves. It uses Qt and PySide6 under the LGPL 3."
            )
        )
