"""A campaign's file: one TinyDB database, written whole or not at all, by one writer."""

import codecs
import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from tinydb import Storage, TinyDB

from tracker.progress import ignore_progress
from tracker.rules.model.progress import Progress
from tracker.rules.text.refusal import Cancelled, Refused
from tracker.store import format
from tracker.store.atomic import beside, replace_file
from tracker.store.faults import ChangedOnDisk, Damaged, SaveFailed, Vanished
from tracker.store.history import Snapshot
from tracker.store.migrations import current_format

SUFFIX = ".winded"
_LOCK_PATIENCE = 0.5

Tables = dict[str, dict[str, Any]]


class DeferredStorage(Storage):
    """TinyDB has no transactions, so its writes gather here and go to the disk as one."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def read(self) -> Tables:
        return self.tables

    def write(self, data: Tables) -> None:
        self.tables = data


def read_campaign(path: Path, *, glance: bool = False) -> Snapshot:
    """Needs no lock, since a writer never leaves the file half written.

    A glance does not try the packed journal and history, and so is quick however long they are.
    """
    return CampaignFile(path).read(None if glance else ignore_progress)


class CampaignFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.campaign_id = ""
        """To be written, so that backups can follow the file."""
        self.content: bytes | None = None
        """What was last read or written; None while there is no file."""
        self.older_format: int | None = None
        """The file's format, until the first save brings it up to date."""
        self._tables: Tables = {}
        self._saved: Snapshot | None = None
        self._signature: tuple[int, ...] | None = None
        self._lock: Any = None

    def lock(self) -> None:
        """The system frees the lock when its holder dies, so a crash leaves none behind."""
        import filelock  # Slow to import, and readers do without.

        real = Path(os.path.realpath(self.path))
        is_folder = os.path.isdir  # Unlike Path's, it never raises.
        if self._lock is not None or is_folder(real) or not is_folder(real.parent):
            return
        try:
            lock = filelock.FileLock(beside(real, "lock"), thread_local=False)
            lock.acquire(timeout=_LOCK_PATIENCE)
        except filelock.Timeout:
            raise SaveFailed(
                f"{self.path.name} is open in another Winded. Close it there first; "
                "show, log, sheet, export and forecast still work."
            ) from None
        except OSError:
            return  # A read-only folder: it can be looked at, and saving will say why not.
        self._lock = lock

    def unlock(self) -> None:
        if self._lock is not None:
            self._lock.release()
            self._lock = None

    def read(self, progress: Progress | None = ignore_progress) -> Snapshot:
        try:
            signature = self._look()
            if signature is None or not self.path.is_file():
                raise Refused("it is not a file" if signature else "there is no such file")
            if self.path.stat().st_size > format.LARGEST_FILE:
                raise Damaged(f"it is over {format.LARGEST_FILE // format.MEGABYTE} MB")
            content = self.path.read_bytes()
            tables = decoded(content)
            snapshot, found = format.read(TinyDB(tables, storage=DeferredStorage), progress)
        except Cancelled:
            raise
        except OSError as error:
            raise Refused(f"{self.path} cannot be opened: {error.strerror}.") from None
        except Refused as fault:
            raise type(fault)(f"{self.path.name or self.path} cannot be opened: {fault}.") from None
        self.content, self._signature = content, signature
        self.older_format = found if found < current_format() else None
        # The documents of an older format must all be written anew.
        self._tables, self._saved = tables, None if self.older_format else snapshot
        return snapshot

    def save(self, snapshot: Snapshot, *, anew: bool = False) -> None:
        self.lock()
        database = TinyDB(dict(self._tables), storage=DeferredStorage)
        format.write(database, snapshot, self._saved, self.campaign_id)
        tables = database.storage.read() or {}
        content = msgspec.json.encode(tables)
        if len(content) > format.LARGEST_FILE:
            raise SaveFailed(
                f"The campaign would be over {format.LARGEST_FILE // format.MEGABYTE} MB."
            )
        if not anew or os.path.lexists(self.path):
            self.check_unchanged()
        try:
            replace_file(self.path, content)
        except OSError as error:
            raise SaveFailed(f"{self.path.name} could not be saved: {error.strerror}.") from None
        self.content, self._signature, self.older_format = content, None, None
        self._tables, self._saved = tables, snapshot
        try:
            self._signature = self._look()
        except OSError:
            return  # The next check compares the content instead.

    def hours_since_saved(self) -> float:
        return (time.time() - self._signature[2] / 10**9) / 3600 if self._signature else 0

    def check_unchanged(self) -> None:
        try:
            signature = self._look()
            if signature is None and self.content is not None:
                raise self._vanished()
            if signature in (None, self._signature):
                return
            same = self.path.is_file() and self.path.read_bytes() == self.content
        except OSError as error:
            raise SaveFailed(f"{self.path.name} cannot be reached: {error.strerror}.") from None
        if not same:
            raise ChangedOnDisk(
                f"{self.path.name} was changed by something else, so Winded will not write over it."
            )
        self._signature = signature

    def _vanished(self) -> Vanished:
        inode = self._signature and self._signature[0]
        with suppress(OSError):
            for each in self.path.parent.iterdir():
                if each.lstat().st_ino == inode and each.read_bytes() == self.content:
                    return Vanished(f"{self.path.name} was renamed to {each.name}.", each)
        return Vanished(f"{self.path.name} was moved, renamed or deleted.", None)

    def _look(self) -> tuple[int, ...] | None:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def decoded(content: bytes, kind: str = "campaign") -> Tables:
    content = content.removeprefix(codecs.BOM_UTF8).strip()
    if not content:
        raise Damaged("the file is empty")
    try:
        tables = msgspec.json.decode(content, type=dict[str, dict[int, dict[str, Any]]])
    except msgspec.ValidationError:
        raise Damaged(f"it is not a Winded {kind}") from None
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        if "truncated" in str(error):
            raise Damaged("the file is cut short") from None
        raise Damaged(f"it is garbled, or not a Winded {kind}") from None
    return {
        name: {str(key): each for key, each in sorted(table.items())}
        for name, table in tables.items()
    }


def holds_a_campaign(path: Path) -> bool:
    """Whether it begins as JSON does, in any encoding. None of Winded's exports does."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises in a folder that is shut)
        return False
    try:
        with path.open("rb") as file:
            start = file.read(4096).replace(b"\0", b"")
    except OSError as error:
        raise Refused(f"{path} cannot be looked at first: {error.strerror}.") from None
    return bool(re.match(rb'[\xef\xbb\xbf\xfe\xff\s]*\{\s*("|$)', start))


def id_in(path: Path) -> str | None:
    """Found in the bytes themselves, so that a damaged file still has one."""
    try:
        if not path.is_file() or path.stat().st_size > format.LARGEST_FILE:
            return None
        found = re.search(rb'"campaign_id":\s*"([0-9a-f]{16})"', path.read_bytes())
    except OSError:
        return None
    return found[1].decode() if found else None
