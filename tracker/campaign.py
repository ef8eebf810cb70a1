"""Holds the open campaign, and saves each change before anyone is shown it."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

import msgspec

from tracker.amending import Amend, Spend, amend
from tracker.rules.engine import Command, Outcome, apply, dice_seed, new_world, write_line
from tracker.rules.model import Entry, Ids, Progress, Request, World, fact, ignore_progress
from tracker.rules.text import Refused, shortened
from tracker.store import (
    Backups,
    CampaignFile,
    Keep,
    Library,
    Redo,
    SaveFailed,
    Snapshot,
    Summon,
    Undo,
    Unkeep,
    holds_a_campaign,
)

_SECONDS_BETWEEN_BACKUPS = 600
LONGEST_LABEL = 60


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8))


class Campaign:
    def __init__(
        self, path: Path, *, create: bool = False, progress: Progress = ignore_progress
    ) -> None:
        """Lock and open the file.

        With `create`, a missing file starts a new campaign, which is written by its first save.
        """
        self.path = path
        self.backup_fault = ""
        self.held_ids: Ids = ()
        """Whom the players' phones hold. They are asked for their rolls, whatever the setting."""
        self._file = CampaignFile(path)
        self._defer_saves = False
        self.library = Library()
        self._file.lock()
        with self._unlock_on_failure():
            new = create and not os.path.lexists(path)
            self.snapshot = Snapshot(new_world(fresh_seed())) if new else self._file.read(progress)
            self.backups = Backups(path, new=new)
        self.hours_away = 0 if new else self._file.hours_since_saved()
        """How many hours had passed since the last save when the campaign was opened."""
        self._file.campaign_id = self.backups.campaign_id
        self._back_up()

    @classmethod
    def new(cls, path: Path, snapshot: Snapshot | None = None) -> Self:
        if os.path.lexists(path):
            raise Refused(f"{path.name} is already there, and will not be written over.")
        campaign = cls(path, create=True)
        with campaign._unlock_on_failure():
            campaign._commit(snapshot or campaign.snapshot)
        return campaign

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def world(self) -> World:
        return self.snapshot.world

    def do(
        self,
        request: Request,
        label: str = "",
        *,
        joined: bool = False,
        progress: Progress | None = None,
    ) -> Outcome:
        """Carry out a request and save the result. If this raises, nothing has changed.

        The request becomes a new undo step, or part of the last one if `joined` is set.
        """
        if isinstance(request, Undo | Redo):
            snapshot = self.snapshot
            for done in range(request.steps):
                (progress or ignore_progress)(done / request.steps)
                snapshot = snapshot.undone() if isinstance(request, Undo) else snapshot.redone()
            self._commit(snapshot)
            return Outcome(self.world, (), ())
        if isinstance(request, Keep | Unkeep):
            change = fact("library-changed", summary=self._change_library(request))
            return Outcome(
                self.world, (Entry(self.world.elapsed, "action", change),), (), (change,)
            )
        label = shortened(label or write_line(self.world, request), LONGEST_LABEL)
        if isinstance(request, Summon):
            request = self.library.add_order(request, self.world)
        if isinstance(request, Amend | Spend):
            snapshot, outcome, _ = amend(self.snapshot, request, label, progress, self.held_ids)
            self._commit(snapshot)
            return outcome
        assert isinstance(request, Command)
        world = self.world
        if world.held_ids != self.held_ids:
            world = msgspec.structs.replace(world, held_ids=self.held_ids)
        outcome = apply(world, request, progress=progress)
        self._commit(self.snapshot.after(outcome, label, joined=joined))
        return outcome

    @contextmanager
    def all_or_nothing(self, seed: int | None = None) -> Iterator[None]:
        """Save the block's changes to the campaign and the library, or none if anything raises."""
        before = self.snapshot
        with self.library.all_or_nothing(save_campaign=lambda: self._commit(after)):
            if seed is not None:
                world = msgspec.structs.replace(self.world, seed=dice_seed(seed), counter=0)
                self.snapshot = replace(before, world=world)
            self._defer_saves = True
            try:
                yield
            finally:
                after, self.snapshot, self._defer_saves = self.snapshot, before, False

    def check_unchanged(self) -> None:
        self._file.check_unchanged()

    def save_copy(self, path: Path) -> None:
        if os.path.realpath(path) == os.path.realpath(self.path):
            raise Refused("That is this campaign's own file. Choose another name.")
        if holds_a_campaign(path):
            raise Refused(
                f"{path.name} is a campaign, and is never written over. Choose another name."
            )
        overwrite(path, self.snapshot, new=True)

    def put_back(self) -> None:
        """Write the file again at its old path after it was moved or deleted."""
        self._back_up_an_older_format()
        self._file.save(self.snapshot, anew=True)

    def close(self) -> None:
        self._back_up()
        self._file.unlock()

    def _change_library(self, request: Keep | Unkeep) -> str:
        if isinstance(request, Keep):
            return self.library.keep(request.entries(self.world))
        return self.library.unkeep(self.library.find(request.name, request.system, self.world))

    def _commit(self, snapshot: Snapshot) -> None:
        if self._defer_saves:
            self.snapshot = snapshot
            return
        self._back_up_an_older_format()
        self._file.save(snapshot)
        self.snapshot = snapshot
        if time.monotonic() - self._last_backup_time > _SECONDS_BETWEEN_BACKUPS:
            self._back_up()

    def _back_up_an_older_format(self) -> None:
        try:
            if self._file.older_format and self._file.content:
                self.backups.keep_for_good(self._file.content, self._file.older_format)
        except OSError as error:
            raise SaveFailed(
                f"{self.path.name} is from an older Winded, and no copy of it could be kept "
                f"before bringing it up to date: {error.strerror}."
            ) from None

    def _back_up(self) -> None:
        """Make a backup. A failure is recorded in `backup_fault`, and does not stop the game."""
        self._last_backup_time = time.monotonic()
        try:
            if self._file.content is not None:
                self.backups.keep(self._file.content)
            self.backup_fault = ""
        except OSError as error:
            self.backup_fault = (
                f"No backup could be made in {self.backups.folder}: {error.strerror}."
            )

    @contextmanager
    def _unlock_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self._file.unlock()
            raise


def overwrite(path: Path, snapshot: Snapshot, *, new: bool = False) -> None:
    """Replace a campaign that is not open, even a damaged one. What it held is backed up first."""
    file = CampaignFile(path)
    file.lock()
    try:
        backups = Backups(path, new=new)
        file.campaign_id = backups.campaign_id
        if path.is_file():
            file.content = path.read_bytes()
            backups.keep(file.content)
        file.save(snapshot)
    except OSError as error:
        raise SaveFailed(f"{path.name} could not be backed up first: {error.strerror}.") from None
    finally:
        file.unlock()
