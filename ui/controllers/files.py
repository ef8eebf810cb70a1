"""Opening, creating, copying and restoring campaigns, and what to do when saving fails."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, QStandardPaths, Signal

from tracker.campaign import Campaign, fresh_seed, overwrite
from tracker.rules.engine import SetDate, SetOptions, apply, new_world
from tracker.rules.model import Progress, World
from tracker.rules.text import Cancelled, Refused
from tracker.store import (
    Backup,
    Backups,
    ChangedOnDisk,
    SaveFailed,
    Snapshot,
    Vanished,
    data_folder,
    write_export,
)
from ui.kit import Preferences
from ui.session import Choices, Complain, Session, refusals_to

_HOURS_AWAY, _MOST_RECENT = 4, 8


class Files(QObject):
    backups_wanted = Signal(object)
    """The GM asks to see the backups of the campaign at this path."""
    search_wanted = Signal()
    """The GM asks to find a campaign that has been moved."""
    new_place_wanted = Signal(object)
    """The GM asks to go on in a copy. It brings the function that retries the failed action."""

    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session)
        self._session, self._preferences = session, preferences
        session.save_failed.connect(self._offer_a_way_on)

    def start(self, path: Path | None, *, demo: str | None = None) -> None:
        """Open a game's demo, the named campaign or else the latest. A file that is new is made.

        If `demo` is empty, nothing is opened, so that the window offers the demos.
        """
        if demo is not None:
            if demo:
                self.open_demo(demo)
        elif path and not os.path.lexists(path) and not Backups(path).all():
            self.new(path)
        elif last := path or next(iter(self.recent), None):
            self.open(last)

    @property
    def is_resumed(self) -> bool:
        """Whether the GM has come back after some hours to a campaign that is ready to go on."""
        campaign, world = self._session.campaign, self._session.world
        is_ready = bool(world.characters) and not world.agenda
        return bool(campaign and campaign.hours_away >= _HOURS_AWAY and is_ready)

    @property
    def recent(self) -> list[Path]:
        return [Path(each) for each in self._preferences.get("recent", list[str]())]

    @property
    def folder(self) -> Path:
        """The folder in which file dialogs start, which is the latest campaign's unless a demo."""
        own = (each.parent for each in self.recent if not each.is_relative_to(data_folder()))
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        return next(filter(os.path.isdir, (*own, Path(documents))), Path.home())

    def offered(self, ending: str) -> Path:
        return self.folder / f"{self._session.name}{ending}"

    def new(self, path: Path) -> None:
        self._adopt(partial(Campaign.new, path))

    def begin(self, path: Path, options: dict[str, str], date: str, like: World | None) -> None:
        """Start a campaign with these house rules, on top of another's. Raise `Refused` if not."""
        world = new_world(fresh_seed())
        if like:
            world = replace(world, definitions=like.definitions, tables=like.tables)
        wanted = (like.options if like else {}) | options
        changed = {name: text for name, text in wanted.items() if text != world.options[name]}
        snapshot = Snapshot(world)
        if changed:
            snapshot = snapshot.after(apply(world, SetOptions(changed)), "house rules")
        if date:
            snapshot = snapshot.after(apply(snapshot.world, SetDate(date)), "the first date")
        campaign = Campaign.new(path, snapshot)
        self._adopt(lambda: campaign)

    def open_demo(self, system: str) -> None:
        from tracker.demo import demo_for, start_demo

        demo = demo_for(system)
        if self._adopt(partial(start_demo, demo)):
            self._session.inform(demo.hint)

    def open(self, path: Path) -> bool:
        current = self._session.campaign
        if current and current.path.resolve() == path.resolve():
            return True
        try:
            with self._session.long_work("Opening the campaign") as progress:
                campaign = Campaign(path, progress=progress)
        except (SaveFailed, Cancelled) as in_use:
            self._session.complain(str(in_use))
        except Refused as fault:
            self._offer_backup(path, str(fault))
        else:
            return self._adopt(lambda: campaign)
        return False

    def save_copy(self, path: Path) -> bool:
        assert self._session.campaign is not None
        with refusals_to(self._session.complain):
            self._session.campaign.save_copy(path)
            self._session.inform(f"A copy is saved as {path.name}.")
            return True
        return False

    def export(
        self, path: Path, content: Callable[[Progress], bytes], subject: str, complain: Complain
    ) -> bool:
        """Write the file, and return whether that worked. `subject` is like `The recap is`."""
        with refusals_to(complain):
            with self._session.long_work("Exporting") as progress:
                write_export(path, content(progress))
            self._session.inform(f"{subject} exported to {path.name}.")
            return True
        return False

    def go_on_in_a_copy(self, path: Path, retry: Callable[[], object]) -> None:
        if self.save_copy(path) and self.open(path):
            retry()

    def restore(self, path: Path, backup: Backup) -> None:
        campaign = self._session.campaign
        was_open = campaign is not None and campaign.path == path
        # Read first: closing makes a backup, and that may thin this one out.
        if (snapshot := backup.read()) is None:
            self._session.complain("That backup is damaged. Choose another.")
            return
        if was_open:
            self._session.set_campaign(None)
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
            self._session.inform(told)

    def check_disk(self) -> None:
        try:
            if self._session.campaign:
                self._session.campaign.check_unchanged()
        except SaveFailed as fault:
            self._offer_a_way_on(fault, self.check_disk)

    def _adopt(self, make: Callable[[], Campaign]) -> bool:
        with refusals_to(self._session.complain):
            campaign = make()
            recent = dict.fromkeys((campaign.path.absolute(), *self.recent))
            self._preferences.put("recent", [str(each) for each in recent][:_MOST_RECENT])
            self._session.set_campaign(campaign)
            return True
        return False

    def _offer_backup(self, path: Path, fault: str) -> None:
        backup = Backups(path).newest_good()
        if not backup or not (snapshot := backup.read()):
            self._session.complain(fault)
            return
        game_time = snapshot.world.calendar.moment(snapshot.world.elapsed)
        self._session.offer(
            f"{fault} Its newest good backup is from {made_words(backup)}, at {game_time}.",
            ("Restore it", partial(self.restore, path, backup)),
            ("Other backups…", partial(self.backups_wanted.emit, path)),
            grave=True,
        )

    def _offer_a_way_on(self, fault: SaveFailed, retry: Callable[[], object]) -> None:
        elsewhere = "Save elsewhere…", partial(self.new_place_wanted.emit, retry)
        choices: Choices = (("Retry", retry), elsewhere)
        if isinstance(fault, ChangedOnDisk):
            choices = ("Load that version", self._reload), elsewhere
        elif isinstance(fault, Vanished) and fault.found:
            choices = (("Follow it", partial(self._follow, fault.found, retry)),)
        elif isinstance(fault, Vanished):
            again = "Save it here again", partial(self._put_back, retry)
            choices = ("Find it…", self.search_wanted.emit), again, *choices
        self._session.offer(f"{fault} Nothing has changed here.", *choices, grave=True)

    def _follow(self, path: Path, retry: Callable[[], object]) -> None:
        selection = self._session.selection
        if self.open(path):
            self._session.select(selection)
            retry()

    def _put_back(self, retry: Callable[[], object]) -> None:
        assert self._session.campaign is not None
        try:
            self._session.campaign.put_back()
        except SaveFailed as fault:
            self._offer_a_way_on(fault, retry)
        else:
            retry()

    def _reload(self) -> None:
        if campaign := self._session.campaign:
            self._session.set_campaign(None)
            self.open(campaign.path)


def made_words(backup: Backup) -> str:
    return f"{backup.made.astimezone():%d %b %Y, %H:%M:%S}"
