"""Opens each dialog. Each is imported when it is first opened, to keep start-up short."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from tracker import __version__
from tracker.exchange.paste import Paste, Source
from tracker.rules.model import Timer
from tracker.rules.queries import Ability, ActiveCondition
from tracker.rules.systems import has_stores
from tracker.store import SUFFIX
from ui.controllers.bundle import Controllers
from ui.controllers.dropping import sources_in
from ui.dialogs.file_choosers import CAMPAIGN_FILES, ask_to_open, ask_to_save
from ui.kit import WeaponsEdit

if TYPE_CHECKING:
    from tracker.recap import JournalSection


class Dialogs(QObject):
    def __init__(self, window: QWidget, control: Controllers) -> None:
        super().__init__(window)
        self._window, self._control, self._session = window, control, control.session
        control.files.backups_wanted.connect(self.restore)
        control.files.search_wanted.connect(self.open_campaign)
        control.files.new_place_wanted.connect(self._go_on_elsewhere)

    def new_campaign(self) -> None:
        from ui.dialogs.new_campaign import NewCampaign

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
        from ui.dialogs.restore import RestoreDialog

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
        from tracker.exchange.tables.telling import holds_only_tables
        from ui.dialogs.house_rules import HouseRules

        if self._control.portraits.paste():
            return
        held = QGuiApplication.clipboard().mimeData()
        if not (sources := sources_in(held) if held else []):
            self._session.complain("The clipboard holds no text. Copy a stat block first.")
        for source in sources:
            if isinstance(source, Paste) and holds_only_tables(source):
                dialog = HouseRules(self._window, self._control, at_the_tables=True)
                dialog.show()
                if dialog.tables:
                    dialog.tables.take(source)
            else:
                self.preview_import(source)

    def library(self) -> None:
        from ui.dialogs.library import LibraryDialog

        LibraryDialog(self._window, self._control).show()

    def preview_import(self, source: Source) -> None:
        from ui.dialogs.import_preview import ImportPreview

        ImportPreview(self._window, self._control, source).show()

    def export_roster(self) -> None:
        from tracker.exchange.export import roster_csv

        name = self._control.files.offered(".csv")
        if path := ask_to_save(self._window, "Export the roster", name, "CSV (*.csv)"):
            world, complain = self._session.world, self._session.complain
            self._control.files.export(path, lambda _: roster_csv(world), "The roster is", complain)

    def recap(self) -> None:
        from ui.dialogs.recap import RecapDialog

        dialog = RecapDialog(self._window, self._control)
        dialog.print_wanted.connect(self.sheets)
        dialog.show()

    def sheets(
        self, recap: "JournalSection | None" = None, for_players: bool | None = None
    ) -> None:
        from ui.dialogs.sheets import SheetsDialog

        SheetsDialog(self._window, self._control, recap, for_players=for_players).show()

    def add(self) -> None:
        """Open the form, or go back to it, because a second one would hide what is typed there."""
        from ui.dialogs.character_editor import NewCharacter

        for each in self._window.findChildren(NewCharacter):
            if each.isVisible():
                each.activateWindow()
                return
        dialog = NewCharacter(self._window, self._control)
        dialog.paste_wanted.connect(self.paste)
        dialog.show()

    def edit(self, *, at_the_weapons: bool = False) -> None:
        from ui.dialogs.character_editor import CharacterEditor

        editor = CharacterEditor(self._window, self._control)
        editor.show()
        if at_the_weapons and isinstance(
            table := editor.fields.by_name["weapons"].widget, WeaponsEdit
        ):
            table.rows[-1][0].setFocus()

    def house_rules(self, *, at_the_tables: bool = False) -> None:
        from ui.dialogs.house_rules import HouseRules

        HouseRules(self._window, self._control, at_the_tables=at_the_tables).show()

    def house_rule(self, name: str) -> None:
        from ui.dialogs.house_rules import HouseRules

        HouseRules(self._window, self._control).show_at(name)

    def conditions(self, held: ActiveCondition | None = None) -> None:
        from ui.dialogs.conditions import ConditionPicker

        ConditionPicker(self._window, self._control, held).show()

    def ability(self, ability: Ability) -> None:
        from ui.dialogs.conditions import ConditionPicker

        ConditionPicker(self._window, self._control, ability=ability).show()

    def timer(self, timer: Timer | None = None) -> None:
        from ui.dialogs.timer import TimerDialog

        TimerDialog(self._window, self._control, timer).show()

    def stores(self, store: str = "") -> None:
        from ui.dialogs.stores import StoresDialog

        if has_stores(self._session.world):
            StoresDialog(self._window, self._control, store).show()
        else:
            self._control.counting.count_the_water()

    def pass_time(self, way: str = "") -> None:
        from ui.dialogs.pass_time.dialog import PassTime

        PassTime(self._window, self._control, way).show()

    def help(self, page: str, keyed: Iterable[tuple[str, str, str]]) -> None:
        from ui.dialogs.help import Help

        Help(self._window, self._control, page, list(keyed)).show()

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
