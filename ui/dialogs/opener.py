"""This module opens each dialog. The importers load on first use, because they take 60 ms."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from tracker import __version__
from tracker.language.writing import write_line
from tracker.rules.model.commands import Act, Order
from tracker.rules.model.effects import Timer
from tracker.rules.queries.conditions import ActiveCondition
from tracker.rules.systems import WHO_ROLLS
from tracker.store.file import SUFFIX
from tracker.store.past_rolls import PastRoll, Spend
from ui.controllers.bundle import Controllers
from ui.dialogs.character_editor import CharacterEditor, NewCharacter
from ui.dialogs.clock import DateDialog, TimerDialog
from ui.dialogs.conditions import ConditionPicker
from ui.dialogs.file_choosers import CAMPAIGN_FILES, ask_to_open, ask_to_save
from ui.dialogs.forecast import ForecastDialog
from ui.dialogs.house_rules import HouseRules
from ui.dialogs.library import LibraryDialog
from ui.dialogs.new_campaign import NewCampaign
from ui.dialogs.recap import RecapDialog
from ui.dialogs.restore import RestoreDialog
from ui.dialogs.second_thoughts import HistoryDialog, RollChanger
from ui.dialogs.sheets import SheetsDialog
from ui.dialogs.shortcuts import Shortcuts
from ui.dialogs.stores import StoresDialog
from ui.dialogs.travel import DowntimeDialog, TravelDialog
from ui.kit.dropping import sources_in

_REPEATS_TO_FORECAST = "8h"


class Dialogs(QObject):
    def __init__(self, window: QWidget, control: Controllers) -> None:
        super().__init__(window)
        self._window, self._control, self._session = window, control, control.session
        control.files.backups_wanted.connect(self.restore)
        control.files.search_wanted.connect(self.open_campaign)
        control.files.new_place_wanted.connect(self._go_on_elsewhere)

    def new_campaign(self) -> None:
        NewCampaign(self._window, self._control).show()

    def open_campaign(self) -> None:
        if path := ask_to_open(
            self._window, "Open a campaign", self._control.files.folder, CAMPAIGN_FILES
        ):
            self._control.files.open(path)

    def save_copy(self) -> None:
        if path := self._ask_for_a_copy():
            self._control.files.save_copy(path)

    def restore(self, path: Path | None = None) -> None:
        campaign = self._session.campaign
        if path := path or (campaign.path if campaign else None):
            RestoreDialog(self._window, self._control, path).show()

    def choose_import(self) -> None:
        from tracker.exchange.sources import SUFFIXES

        kinds = f"Characters ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
        if path := ask_to_open(
            self._window, "Import characters", self._control.files.folder, kinds
        ):
            self.preview_import(path)

    def paste(self) -> None:
        held = QGuiApplication.clipboard().mimeData()
        if not (sources := sources_in(held) if held else []):
            self._session.complain("The clipboard holds no text. Copy a stat block first.")
        for source in sources:
            self.preview_import(source)

    def library(self) -> None:
        LibraryDialog(self._window, self._control).show()

    def preview_import(self, source: Path | str) -> None:
        from ui.dialogs.import_preview import ImportPreview

        ImportPreview(self._window, self._control, source).show()

    def export_roster(self) -> None:
        name = self._control.files.offered(".csv")
        if path := ask_to_save(self._window, "Export the roster", name, "CSV (*.csv)"):
            self._control.exports.roster(path)

    def recap(self) -> None:
        RecapDialog(self._window, self._control).show()

    def sheets(self, purpose: str) -> None:
        SheetsDialog(self._window, self._control, purpose).show()

    def add(self) -> None:
        NewCharacter(self._window, self._control).show()

    def edit(self) -> None:
        CharacterEditor(self._window, self._control).show()

    def house_rules(self) -> None:
        HouseRules(self._window, self._control).show()

    def conditions(self, held: ActiveCondition | None = None) -> None:
        ConditionPicker(self._window, self._control, held).show()

    def date(self) -> None:
        DateDialog(self._window, self._control).show()

    def timer(self, timer: Timer | None = None) -> None:
        TimerDialog(self._window, self._control, timer).show()

    def change_roll(self, roll: PastRoll) -> None:
        RollChanger(self._window, self._control, roll, spend=False).show()

    def spend_on(self, roll: PastRoll) -> None:
        """Where players roll their own dice, it asks for the new one."""
        if self._session.world.options[WHO_ROLLS.name] == "auto":
            self._control.fighting.revise(Spend(roll.record.character_id))
        else:
            RollChanger(self._window, self._control, roll, spend=True).show()

    def history(self) -> None:
        HistoryDialog(self._window, self._control).show()

    def stores(self) -> None:
        StoresDialog(self._window, self._control).show()

    def travel(self) -> None:
        TravelDialog(self._window, self._control, self.forecast).show()

    def downtime(self) -> None:
        DowntimeDialog(self._window, self._control).show()

    def forecast(self, plan: list[str] | dict[str, str]) -> None:
        ForecastDialog(self._window, self._control, plan).show()

    def forecast_order(self, order: Order) -> None:
        """What repeats needs time to repeat in."""
        repeats = isinstance(order, Act) and "every" in order.named
        wait = [f"wait {_REPEATS_TO_FORECAST}"] if repeats else []
        self.forecast([write_line(self._session.world, order), *wait])

    def shortcuts(self, keyed: Iterable[tuple[str, str, str]]) -> None:
        Shortcuts(self._window, self._control, keyed).show()

    def about(self) -> None:
        self._session.inform(
            f"Winded {__version__}, under the MIT licence. It is unofficial, and holds no "
            "text or art of the games that it serves. It uses Qt and PySide6 under the LGPL 3."
        )

    def _ask_for_a_copy(self) -> Path | None:
        name = self._control.files.offered(f" copy{SUFFIX}")
        return ask_to_save(self._window, "Save a copy", name, CAMPAIGN_FILES)

    def _go_on_elsewhere(self, retry: Callable[[], object]) -> None:
        if path := self._ask_for_a_copy():
            self._control.files.go_on_in_a_copy(path, retry)
