"""The journal: old entries sealed in volumes, so that saving does not slow with age."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, islice

from tracker.rules.model.journal import Entry
from tracker.store.faults import Damaged
from tracker.store.packing import Packed

VOLUME = 500


@dataclass(frozen=True)
class Volume:
    packed: Packed

    @property
    def entries(self) -> tuple[Entry, ...]:
        return _opened(self.packed)


@lru_cache(maxsize=256)
def _opened(packed: Packed) -> tuple[Entry, ...]:
    """Only so many stay open, or reading a long journal through would hold it all in memory."""
    entries = packed.read(tuple[Entry, ...])
    if len(entries) != VOLUME:
        raise Damaged("A sealed part of the journal has lost entries.")
    return entries


@dataclass(frozen=True)
class Journal:
    sealed: tuple[Volume, ...] = ()
    unsealed: tuple[Entry, ...] = ()
    length: int = 0
    """Entries past this were undone, and are kept for redo."""
    edition: int = field(default=0, compare=False)
    """It changes when entries that a view may have read are rewritten."""

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int) -> Entry:
        volume, place = divmod(index, VOLUME)
        return self._volume(volume)[place]

    def __iter__(self) -> Iterator[Entry]:
        return self.since(0)

    @property
    def kept(self) -> int:
        return len(self.sealed) * VOLUME + len(self.unsealed)

    def since(self, start: int) -> Iterator[Entry]:
        first, place = divmod(start, VOLUME)
        volumes = map(self._volume, range(first, len(self.sealed) + 1))
        return islice(chain.from_iterable(volumes), place, max(place, place + self.length - start))

    def extended(self, entries: Sequence[Entry]) -> "Journal":
        whole, left = divmod(self.length, VOLUME)
        unsealed = (*self._volume(whole)[:left], *entries)
        full = len(unsealed) // VOLUME * VOLUME
        new = (Volume(Packed.of(unsealed[at : at + VOLUME])) for at in range(0, full, VOLUME))
        sealed = (*self.sealed[:whole], *new)
        return Journal(sealed, unsealed[full:], self.length + len(entries), self.edition)

    def rewritten(self, start: int, entries: Sequence[Entry]) -> "Journal":
        return replace(self, length=start, edition=self.edition + 1).extended(entries)

    def _volume(self, number: int) -> tuple[Entry, ...]:
        return self.sealed[number].entries if number < len(self.sealed) else self.unsealed
