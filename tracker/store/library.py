"""This module stores the user's library of characters, which every campaign shares (L2)."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache, partial

import msgspec
from tinydb import TinyDB

from tracker.rules.engine.roster import draft_sheet
from tracker.rules.model import limits
from tracker.rules.model.character import Character
from tracker.rules.model.commands import Add, Ids
from tracker.rules.model.saved import Saved
from tracker.rules.spec.names import name_key, without_number
from tracker.rules.systems import GROUPS, NAME, SYSTEMS, non_default_texts, permanent_fields
from tracker.rules.text.refusal import Refused, did_you_mean, quoted
from tracker.rules.text.words import join_words
from tracker.store.atomic import beside, replace_file
from tracker.store.backups import Backup, backups_in, keep_rolling
from tracker.store.faults import Damaged
from tracker.store.file import DeferredStorage, decoded
from tracker.store.folders import data_folder

FORMAT = 1
_SUFFIX = ".json"
_LOCK_TIMEOUT_SECONDS = 5


class Keep(msgspec.Struct, frozen=True):
    character_ids: Ids


class Summon(msgspec.Struct, frozen=True):
    name: str
    fields: dict[str, str] = {}
    count: int | None = None


class LibraryEntry(Saved, frozen=True):
    name: str
    system: str
    fields: dict[str, str]
    """The fields that differ from a blank sheet's, written as the `set` command takes them."""

    @classmethod
    def of(cls, character: Character, name: str = "") -> "LibraryEntry":
        fields = (
            each for each in permanent_fields(SYSTEMS[character.system]) if each is not GROUPS
        )
        with suppress(Refused):  # `All 2` keeps its number, because `All` is not a valid name.
            name = name or NAME.read(without_number(character.name))
        return cls(name or character.name, character.system, non_default_texts(character, fields))

    @property
    def sheet(self) -> Character:
        return draft_sheet(SYSTEMS[self.system].blank(), self.fields | {NAME.name: self.name})


class LibraryDamaged(Refused):
    """The library cannot be read. It is not written over until a backup is restored."""


class _LibraryStamp(Saved, frozen=True):
    format: int
    characters: int


Shelf = dict[str, LibraryEntry]
"""The library's entries, keyed by the `name_key` of their names."""


class Library:
    """The library file. Each change reads it again under a lock, so two windows lose nothing."""

    def __init__(self) -> None:
        self.path = data_folder() / f"library{_SUFFIX}"
        self._backups = data_folder() / "backups" / "library"
        self._deferred_changes: list[Callable[[Shelf], object]] | None = None

    def all(self) -> list[LibraryEntry]:
        entries = self._read()
        for change in self._deferred_changes or ():
            change(entries)
        return [entries[name] for name in sorted(entries)]

    def matching(self, typed: str) -> list[LibraryEntry]:
        """Return the entries whose names have a word that begins with the typed text.

        Exact matches come first, followed by names that begin with the text.
        """
        wanted = name_key(typed)
        found = (each for each in self.all() if f" {wanted}" in f" {name_key(each.name)}")
        return sorted(found, key=lambda each: _match_rank(each, wanted))

    def add_order(self, request: Summon) -> Add:
        """Return the order that adds the requested library character to a campaign."""
        found, wanted = self.matching(request.name), name_key(request.name)
        if not (found and wanted):
            hint = did_you_mean(request.name, (each.name for each in self.all()))
            raise Refused(f"The library has nobody called {quoted(request.name)}.{hint}")
        entry, *other_matches = (
            it for it in found if _match_rank(it, wanted) == _match_rank(found[0], wanted)
        )
        if other_matches:
            names = join_words([each.name for each in (entry, *other_matches)], "or", most=5)
            raise Refused(f"{quoted(request.name)} could be {names}.")
        fields = entry.fields | request.fields
        return Add(entry.name, entry.system, fields, request.count, numbered_on=True)

    def describe_keep(self, new_entries: Iterable[LibraryEntry]) -> str:
        """Describe what `keep` would do with these entries, without saving them."""
        entries_by_name: dict[str, list[LibraryEntry]] = {}
        for each in new_entries:
            entries_by_name.setdefault(name_key(each.name), []).append(each)
        known = {name_key(each.name) for each in self.all()}
        names = {
            "Kept in the library": [
                it[0].name for name, it in entries_by_name.items() if name not in known
            ],
            "Replaced in the library": [
                it[0].name for name, it in entries_by_name.items() if name in known
            ],
            "Of copies that differ, the first is kept": [
                it[0].name for it in entries_by_name.values() if it.count(it[0]) < len(it)
            ],
        }
        return " ".join(
            f"{heading}: {join_words(it, most=6)}." for heading, it in names.items() if it
        )

    def keep(self, new_entries: list[LibraryEntry]) -> str:
        """Save these entries, and return a description of what was added or replaced."""
        summary = self.describe_keep(new_entries)
        self._change(
            lambda entries: entries.update((name_key(it.name), it) for it in reversed(new_entries))
        )
        return summary

    def revise(self, name: str, fields: Mapping[str, str]) -> None:
        """Set these fields of an entry. They may include its name."""
        self._change(partial(_revise, name, fields))

    def delete(self, name: str) -> None:
        self._change(lambda entries: entries.pop(name_key(name), None))

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Save all the changes made inside the block at once, or none if the block raises."""
        changes = self._deferred_changes = []
        try:
            yield
        finally:
            self._deferred_changes = None
        if changes:
            self._change(lambda entries: [change(entries) for change in changes])

    def newest_good_backup(self) -> Backup | None:
        for backup in backups_in(self._backups, _SUFFIX):
            with suppress(Refused, OSError):
                _parse_library(backup.path.read_bytes())
                return backup
        return None

    def restore(self) -> None:
        """Replace a damaged library with its newest good backup, or with an empty library.

        The damaged file is kept as a backup.
        """
        with self._locked():
            with suppress(LibraryDamaged):
                self._read()
                return  # Another window has already restored it.
            backup = self.newest_good_backup()
            entries = _parse_library(backup.path.read_bytes()) if backup else {}
            self._back_up(self.path.read_bytes())
            self._write(entries)

    def _read(self) -> Shelf:
        try:
            return dict(_parse_library(self.path.read_bytes()))
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise Refused(f"The library {self.path} cannot be read: {error.strerror}.") from None
        except Damaged as fault:
            backup = self.newest_good_backup()
            advice = f" Its newest good backup is {backup.path}." if backup else ""
            raise LibraryDamaged(f"The library {self.path} is damaged: {fault}.{advice}") from None

    def _change(self, change: Callable[[Shelf], object]) -> None:
        if self._deferred_changes is not None:
            self._deferred_changes.append(change)
            return
        with self._locked():
            change(entries := self._read())
            if len(entries) > limits.CHARACTERS:
                raise Refused(f"The library holds at most {limits.CHARACTERS:,} characters.")
            self._write(entries)

    def _write(self, entries: Shelf) -> None:
        database = TinyDB({}, storage=DeferredStorage)
        database.table("library").insert(msgspec.to_builtins(_LibraryStamp(FORMAT, len(entries))))
        database.table("characters").insert_multiple(msgspec.to_builtins(list(entries.values())))
        content = msgspec.json.encode(database.storage.read())
        self._back_up(content)
        replace_file(self.path, content)

    def _back_up(self, content: bytes) -> None:
        keep_rolling(self._backups, content, backups_in(self._backups, _SUFFIX), _SUFFIX)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        import filelock  # Importing it takes about 30 ms, and readers do not need it.

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with filelock.FileLock(beside(self.path, "lock"), timeout=_LOCK_TIMEOUT_SECONDS):
                yield
        except filelock.Timeout:
            raise Refused("Another Winded is saving the library. Try again.") from None
        except OSError as error:
            raise Refused(f"The library could not be saved: {error.strerror}.") from None


def _match_rank(entry: LibraryEntry, wanted: str) -> int:
    """Return 0 for an exact match, 1 if the name begins with the text, and otherwise 2."""
    name = name_key(entry.name)
    return (name != wanted) + (not name.startswith(wanted))


def _revise(name: str, fields: Mapping[str, str], entries: Shelf) -> None:
    if (entry := entries.pop(name_key(name), None)) is None:
        raise Refused(f"{name} is no longer in the library.")
    character = draft_sheet(entry.sheet, fields, strict=True)
    if name_key(character.name) in entries:
        raise Refused(f"The library already has someone called {quoted(character.name)}.")
    entries[name_key(character.name)] = LibraryEntry.of(character, character.name)


@lru_cache(maxsize=1)
def _parse_library(content: bytes) -> Shelf:
    database = TinyDB(decoded(content, "library"), storage=DeferredStorage)
    stamps = database.table("library").all()
    if stamps and isinstance(found := stamps[0].get("format"), int) and found > FORMAT:
        raise Refused(f"The library is in format {found}, from a newer Winded. Update this one.")
    try:
        (stamp,) = msgspec.convert(list(map(dict, stamps)), tuple[_LibraryStamp])
        saved_entries = msgspec.convert(
            list(map(dict, database.table("characters"))), list[LibraryEntry]
        )
    except msgspec.ValidationError:
        raise Damaged("it is not a Winded library") from None
    entries = {name_key(each.name): each for each in saved_entries if each.system in SYSTEMS}
    if len(entries) != stamp.characters:
        raise Damaged("some of its characters are missing")
    return entries
