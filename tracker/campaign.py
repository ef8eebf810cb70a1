"""An open campaign, and its only writer: apply, save, and only then show."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

import msgspec

from tracker.amending import amend
from tracker.language.verbs import Request
from tracker.language.writing import write_line
from tracker.progress import ignore_progress
from tracker.rules.engine.agenda import Outcome, apply, dice_seed, new_world
from tracker.rules.model.facts import fact
from tracker.rules.model.journal import Entry
from tracker.rules.model.progress import Progress
from tracker.rules.model.world import World
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import shortened
from tracker.store.backups import Backups
from tracker.store.faults import SaveFailed
from tracker.store.file import CampaignFile, holds_a_campaign
from tracker.store.history import Redo, Snapshot, Undo
from tracker.store.library import Keep, Library, LibraryEntry, Summon
from tracker.store.past_rolls import Amend, Spend

_SECONDS_BETWEEN_BACKUPS = 600
LONGEST_LABEL = 60


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8))


class Campaign:
    def __init__(
        self, path: Path, *, create: bool = False, progress: Progress = ignore_progress
    ) -> None:
        """With `create`, a missing file is a new campaign, which is written by its first save."""
        self.path = path
        self.backup_fault = ""
        self._file = CampaignFile(path)
        self._holding = False
        self.library = Library()
        self._file.lock()
        with self._closed_on_failure():
            new = create and not os.path.lexists(path)
            self.snapshot = Snapshot(new_world(fresh_seed())) if new else self._file.read(progress)
            self.backups = Backups(path, new=new)
        self.hours_away = 0 if new else self._file.hours_since_saved()
        """As it was opened."""
        self._file.campaign_id = self.backups.campaign_id
        self._back_up()

    @classmethod
    def new(cls, path: Path, snapshot: Snapshot | None = None) -> Self:
        if os.path.lexists(path):
            raise Refused(f"{path.name} is already there, and will not be written over.")
        campaign = cls(path, create=True)
        with campaign._closed_on_failure():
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
        """One undo step, unless it is `joined` to the last. If this raises, nothing has changed."""
        if isinstance(request, Undo | Redo):
            snapshot = self.snapshot
            for done in range(request.steps):
                (progress or ignore_progress)(done / request.steps)
                snapshot = snapshot.undone() if isinstance(request, Undo) else snapshot.redone()
            self._commit(snapshot)
            return Outcome(self.world, (), ())
        if isinstance(request, Keep):
            told = self.library.keep(
                [LibraryEntry.of(self.world.character(key)) for key in request.character_ids]
            )
            change = fact("library-changed", summary=told)
            return Outcome(
                self.world, (Entry(self.world.elapsed, "action", change),), (), (change,)
            )
        if isinstance(request, Summon):
            request = self.library.summons(request)
        label = shortened(label or write_line(self.world, request), LONGEST_LABEL)
        if isinstance(request, Amend | Spend):
            snapshot, outcome, _ = amend(self.snapshot, request, label, progress)
            self._commit(snapshot)
            return outcome
        outcome = apply(self.world, request, progress=progress)
        self._commit(self.snapshot.after(outcome, label, joined=joined))
        return outcome

    @contextmanager
    def all_or_nothing(self, seed: int | None = None) -> Iterator[None]:
        """Several steps in one save."""
        before = self.snapshot
        if seed is not None:
            world = msgspec.structs.replace(self.world, seed=dice_seed(seed), counter=0)
            self.snapshot = replace(before, world=world)
        self._holding = True
        try:
            with self.library.all_or_nothing():
                yield
        finally:
            after, self.snapshot, self._holding = self.snapshot, before, False
        self._commit(after)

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
        """Write the file anew where it has vanished from."""
        self._back_up_an_older_format()
        self._file.save(self.snapshot, anew=True)

    def close(self) -> None:
        self._back_up()
        self._file.unlock()

    def _commit(self, snapshot: Snapshot) -> None:
        if self._holding:
            self.snapshot = snapshot
            return
        self._back_up_an_older_format()
        self._file.save(snapshot)
        self.snapshot = snapshot
        if time.monotonic() - self._backed_up > _SECONDS_BETWEEN_BACKUPS:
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
        """A backup that fails must not stop the game, but the GM is told."""
        self._backed_up = time.monotonic()
        try:
            if self._file.content is not None:
                self.backups.keep(self._file.content)
            self.backup_fault = ""
        except OSError as error:
            self.backup_fault = (
                f"No backup could be made in {self.backups.folder}: {error.strerror}."
            )

    @contextmanager
    def _closed_on_failure(self) -> Iterator[None]:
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
