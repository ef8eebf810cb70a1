"""Opening, creating, copying and restoring campaigns, and what to do when saving fails."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from tracker.campaign import Campaign, overwrite
from tracker.demo import start_demo
from tracker.rules import Refused
from tracker.rules.model.gametime import moment
from tracker.store.backups import Backup, Backups
from tracker.store.faults import ChangedOnDisk, SaveFailed
from tracker.store.file import SUFFIX
from ui.controllers.session import Notice, Session
from ui.dialogs.restore import RestoreDialog, made_words
from ui.preferences import Preferences
from ui.theme import RESOURCES
from ui.widgets.basics import menu_text

_CAMPAIGNS = f"Winded campaigns (*{SUFFIX})"


def ask_to_save(window: QWidget, title: str, name: str, kinds: str) -> Path | None:
    """The name's ending is added before the dialog asks about replacing a file."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(
        window, title, documents if Path(documents).is_dir() else str(Path.home()), kinds
    )
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def ask_to_open(window: QWidget, title: str, kinds: str) -> Path | None:
    chosen, _ = QFileDialog.getOpenFileName(window, title, "", f"{kinds};;All files (*)")
    return Path(chosen) if chosen else None


class Files(QObject):
    def __init__(self, window: QWidget, session: Session, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._session, self._preferences = window, session, preferences
        session.save_failed.connect(self._offer_a_way_on)

    def start(self, path: Path | None, *, demo: bool = False) -> None:
        """A named file that is not there yet is a new campaign."""
        self._session.take_up(None)
        if demo:
            self.open_demo()
        elif path and not path.exists() and not Backups(path).all():
            self._take_up(partial(Campaign.new, path))
        elif last := path or next(iter(self._preferences.recent), None):
            self.open(last)

    def new(self) -> None:
        if path := ask_to_save(self._window, "New campaign", f"Campaign{SUFFIX}", _CAMPAIGNS):
            self._take_up(partial(Campaign.new, path))

    def open_demo(self) -> None:
        self._take_up(partial(start_demo, (RESOURCES / "demo.txt").read_text(encoding="utf-8")))

    def choose_and_open(self) -> None:
        if path := ask_to_open(self._window, "Open a campaign", _CAMPAIGNS):
            self.open(path)

    def open(self, path: Path) -> bool:
        current = self._session.campaign
        if current and current.path.resolve() == path.resolve():
            return True
        try:
            campaign = Campaign(path)
        except SaveFailed as in_use:
            self._session.complain(str(in_use))
        except Refused as fault:
            self._offer_backup(path, str(fault))
        else:
            return self._take_up(lambda: campaign)
        return False

    def fill_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._preferences.recent:
            menu.addAction(menu_text(f"{path.stem}  ({path.parent})"), partial(self.open, path))
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def save_copy(self) -> Path | None:
        campaign = self._session.campaign
        assert campaign is not None
        if path := ask_to_save(
            self._window, "Save a copy", f"{campaign.name} copy{SUFFIX}", _CAMPAIGNS
        ):
            try:
                campaign.save_copy(path)
            except Refused as refusal:
                self._session.complain(str(refusal))
                return None
            self._session.noticed.emit(Notice(f"A copy is saved as {path}."))
        return path

    def choose_backup(self, path: Path | None = None) -> None:
        campaign = self._session.campaign
        if path := path or (campaign.path if campaign else None):
            RestoreDialog(
                self._window, self._session, Backups(path), partial(self.restore, path)
            ).show()

    def restore(self, path: Path, backup: Backup) -> None:
        campaign = self._session.campaign
        was_open = campaign is not None and campaign.path == path
        # Read first: closing makes a backup, and that may thin this one out.
        if (snapshot := backup.read()) is None:
            self._session.complain("That backup is damaged. Choose another.")
            return
        if was_open:
            self._session.take_up(None)
        try:
            overwrite(path, snapshot)
        except Refused as refusal:
            if was_open:
                self.open(path)
            self._session.complain(str(refusal))
            return
        if self.open(path):
            told = (
                f"The backup of {made_words(backup)} is restored. What it replaced is a backup now."
            )
            self._session.noticed.emit(Notice(told))

    def check_disk(self) -> None:
        try:
            if self._session.campaign:
                self._session.campaign.check_unchanged()
        except SaveFailed as fault:
            self._offer_a_way_on(fault, self.check_disk)

    def _take_up(self, make: Callable[[], Campaign]) -> bool:
        try:
            campaign = make()
        except Refused as refusal:
            self._session.complain(str(refusal))
            return False
        self._preferences.opened(campaign.path)
        self._session.take_up(campaign)
        return True

    def _offer_backup(self, path: Path, fault: str) -> None:
        backup = Backups(path).newest_good()
        if not backup or not (snapshot := backup.read()):
            self._session.complain(fault)
            return
        game_time = moment(snapshot.world.elapsed)
        offer = f"Its newest good backup is from {made_words(backup)}, at {game_time}."
        choices = (
            ("Restore it", partial(self.restore, path, backup)),
            ("Other backups…", partial(self.choose_backup, path)),
        )
        self._session.noticed.emit(Notice(f"{fault} {offer}", True, choices))

    def _offer_a_way_on(self, fault: SaveFailed, retry: Callable[[], object]) -> None:
        first = (
            ("Load that version", self._reload)
            if isinstance(fault, ChangedOnDisk)
            else ("Retry", retry)
        )
        choices = (first, ("Save elsewhere…", partial(self._move_and_retry, retry)))
        self._session.noticed.emit(Notice(f"{fault} Nothing has changed here.", True, choices))

    def _reload(self) -> None:
        if campaign := self._session.campaign:
            self._session.take_up(None)
            self.open(campaign.path)

    def _move_and_retry(self, retry: Callable[[], object]) -> None:
        if (path := self.save_copy()) and self.open(path):
            retry()
