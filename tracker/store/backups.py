"""Rolling backups in the user's data folder."""

import os
import zlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from tracker.rules import Refused
from tracker.store.atomic import replace_file
from tracker.store.file import SUFFIX, read_campaign
from tracker.store.folders import data_folder
from tracker.store.history import Snapshot

_STAMP = "%Y-%m-%d %H-%M-%S.%f"
_KEPT: tuple[tuple[int, Callable[[datetime], Hashable]], ...] = (
    (20, lambda made: made),
    (14, lambda made: made.date()),
    (8, lambda made: made.isocalendar()[:2]),
    (24, lambda made: (made.year, made.month)),
)
"""How many of the latest backups, days, weeks and months keep their newest backup."""


class Backup(NamedTuple):
    made: datetime
    path: Path

    def read(self) -> Snapshot | None:
        try:
            return read_campaign(self.path)
        except Refused:
            return None


class Backups:
    def __init__(self, campaign: Path) -> None:
        real = self._campaign = Path(os.path.realpath(campaign))
        self.folder = data_folder() / "backups" / f"{real.stem[:60]}-{zlib.crc32(bytes(real)):08x}"

    def all(self) -> list[Backup]:
        """Newest first."""
        found = []
        for path in self.folder.glob(f"*{SUFFIX}"):
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(path.stem, _STAMP).replace(tzinfo=UTC), path))
        return sorted(found, reverse=True)

    def newest_good(self) -> Backup | None:
        return next((backup for backup in self.all() if backup.read()), None)

    def keep(self, content: bytes, now: datetime | None = None) -> None:
        """Skipped when the newest backup holds the same. Raises OSError."""
        earlier = self.all()
        if earlier and earlier[0].path.read_bytes() == content:
            return
        self._write(f"{now or datetime.now(UTC):{_STAMP}}{SUFFIX}", content)
        self._thin()

    def keep_for_good(self, content: bytes, format: int) -> None:
        """The last copy that an older Winded can open. It is never thinned. Raises OSError."""
        name = f"{self._campaign.stem} (format {format}, {zlib.crc32(content):08x}){SUFFIX}"
        try:
            self._write(name, content)
        except OSError:
            replace_file(self._campaign.with_name(name), content)

    def _write(self, name: str, content: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        replace_file(self.folder / name, content)

    def _thin(self) -> None:
        backups = self.all()
        kept: set[Backup] = set()
        for count, period in _KEPT:
            newest: dict[Hashable, Backup] = {}
            for backup in backups:
                newest.setdefault(period(backup.made), backup)
            kept.update(list(newest.values())[:count])
        for backup in set(backups) - kept:
            backup.path.unlink(missing_ok=True)
