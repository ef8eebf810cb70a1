"""The user's library of characters, which every campaign shares (L2)."""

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
from tracker.rules.systems import GROUPS, NAME, SYSTEMS, lasting_fields, own_texts
from tracker.rules.text.refusal import Refused, near_miss, quoted
from tracker.rules.text.words import listed
from tracker.store.atomic import beside, replace_file
from tracker.store.backups import Backup, backups_in, keep_rolling
from tracker.store.faults import Damaged
from tracker.store.file import DeferredStorage, decoded
from tracker.store.folders import data_folder

FORMAT = 1
_SUFFIX = ".json"
_LOCK_PATIENCE = 5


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
    """Those that differ from a blank sheet's, as `set` takes them."""

    @classmethod
    def of(cls, character: Character, name: str = "") -> "LibraryEntry":
        fields = (each for each in lasting_fields(SYSTEMS[character.system]) if each is not GROUPS)
        with suppress(Refused):  # What is left of a name such as `All 2` is no name.
            name = name or NAME.read(without_number(character.name))
        return cls(name or character.name, character.system, own_texts(character, fields))

    @property
    def sheet(self) -> Character:
        return draft_sheet(SYSTEMS[self.system].blank(), self.fields | {NAME.name: self.name})


class LibraryDamaged(Refused):
    """It is left as it is, and never written over until a backup is restored."""


class _LibraryStamp(Saved, frozen=True):
    format: int
    characters: int


Shelf = dict[str, LibraryEntry]
"""By folded name."""


class Library:
    """Each change is made to the file as it then stands, so that two windows lose nothing."""

    def __init__(self) -> None:
        self.path = data_folder() / f"library{_SUFFIX}"
        self._backups = data_folder() / "backups" / "library"
        self._held: list[Callable[[Shelf], object]] | None = None

    def all(self) -> list[LibraryEntry]:
        shelf = self._read()
        for change in self._held or ():
            change(shelf)
        return [shelf[name] for name in sorted(shelf)]

    def matching(self, typed: str) -> list[LibraryEntry]:
        """Those with a word that begins so. Whole names come first, and then beginnings."""
        wanted = name_key(typed)
        found = (each for each in self.all() if f" {wanted}" in f" {name_key(each.name)}")
        return sorted(found, key=lambda each: _distance(each, wanted))

    def summons(self, request: Summon) -> Add:
        found, wanted = self.matching(request.name), name_key(request.name)
        if not (found and wanted):
            hint = near_miss(request.name, (each.name for each in self.all()))
            raise Refused(f"The library has nobody called {quoted(request.name)}.{hint}")
        kept, *rivals = (it for it in found if _distance(it, wanted) == _distance(found[0], wanted))
        if rivals:
            names = listed([each.name for each in (kept, *rivals)], "or", most=5)
            raise Refused(f"{quoted(request.name)} could be {names}.")
        fields = kept.fields | request.fields
        return Add(kept.name, kept.system, fields, request.count, numbered_on=True)

    def keeping(self, group: Iterable[LibraryEntry]) -> str:
        """What `keep` would do, in words."""
        alike: dict[str, list[LibraryEntry]] = {}
        for each in group:
            alike.setdefault(name_key(each.name), []).append(each)
        known = {name_key(each.name) for each in self.all()}
        names = {
            "Kept in the library": [it[0].name for name, it in alike.items() if name not in known],
            "Replaced in the library": [it[0].name for name, it in alike.items() if name in known],
            "Of copies that differ, the first is kept": [
                it[0].name for it in alike.values() if it.count(it[0]) < len(it)
            ],
        }
        return " ".join(f"{deed}: {listed(it, most=6)}." for deed, it in names.items() if it)

    def keep(self, group: list[LibraryEntry]) -> str:
        told = self.keeping(group)
        self._change(lambda shelf: shelf.update((name_key(it.name), it) for it in reversed(group)))
        return told

    def revise(self, name: str, fields: Mapping[str, str]) -> None:
        """Sets these fields, which may include the name."""
        self._change(partial(_revise, name, fields))

    def delete(self, name: str) -> None:
        self._change(lambda shelf: shelf.pop(name_key(name), None))

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Several changes in one save."""
        changes = self._held = []
        try:
            yield
        finally:
            self._held = None
        if changes:
            self._change(lambda shelf: [change(shelf) for change in changes])

    def newest_good_backup(self) -> Backup | None:
        for backup in backups_in(self._backups, _SUFFIX):
            with suppress(Refused, OSError):
                _shelf_in(backup.path.read_bytes())
                return backup
        return None

    def restore(self) -> None:
        """From the newest good backup, or else empty. The damaged file becomes a backup."""
        with self._alone():
            with suppress(LibraryDamaged):
                self._read()
                return  # Another window has mended it.
            backup = self.newest_good_backup()
            shelf = _shelf_in(backup.path.read_bytes()) if backup else {}
            self._back_up(self.path.read_bytes())
            self._write(shelf)

    def _read(self) -> Shelf:
        try:
            return dict(_shelf_in(self.path.read_bytes()))
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise Refused(f"The library {self.path} cannot be read: {error.strerror}.") from None
        except Damaged as fault:
            backup = self.newest_good_backup()
            way_on = f" Its newest good backup is {backup.path}." if backup else ""
            raise LibraryDamaged(f"The library {self.path} is damaged: {fault}.{way_on}") from None

    def _change(self, change: Callable[[Shelf], object]) -> None:
        if self._held is not None:
            self._held.append(change)
            return
        with self._alone():
            change(shelf := self._read())
            if len(shelf) > limits.CHARACTERS:
                raise Refused(f"The library holds at most {limits.CHARACTERS:,} characters.")
            self._write(shelf)

    def _write(self, shelf: Shelf) -> None:
        database = TinyDB({}, storage=DeferredStorage)
        database.table("library").insert(msgspec.to_builtins(_LibraryStamp(FORMAT, len(shelf))))
        database.table("characters").insert_multiple(msgspec.to_builtins(list(shelf.values())))
        content = msgspec.json.encode(database.storage.read())
        self._back_up(content)
        replace_file(self.path, content)

    def _back_up(self, content: bytes) -> None:
        keep_rolling(self._backups, content, backups_in(self._backups, _SUFFIX), _SUFFIX)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        import filelock  # Slow to import, and readers do without.

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with filelock.FileLock(beside(self.path, "lock"), timeout=_LOCK_PATIENCE):
                yield
        except filelock.Timeout:
            raise Refused("Another Winded is saving the library. Try again.") from None
        except OSError as error:
            raise Refused(f"The library could not be saved: {error.strerror}.") from None


def _distance(kept: LibraryEntry, wanted: str) -> int:
    name = name_key(kept.name)
    return (name != wanted) + (not name.startswith(wanted))


def _revise(name: str, fields: Mapping[str, str], shelf: Shelf) -> None:
    if (kept := shelf.pop(name_key(name), None)) is None:
        raise Refused(f"{name} is no longer in the library.")
    character = draft_sheet(kept.sheet, fields, strict=True)
    if name_key(character.name) in shelf:
        raise Refused(f"The library already has someone called {quoted(character.name)}.")
    shelf[name_key(character.name)] = LibraryEntry.of(character, character.name)


@lru_cache(maxsize=1)
def _shelf_in(content: bytes) -> Shelf:
    database = TinyDB(decoded(content, "library"), storage=DeferredStorage)
    stamps = database.table("library").all()
    if stamps and isinstance(found := stamps[0].get("format"), int) and found > FORMAT:
        raise Refused(f"The library is in format {found}, from a newer Winded. Update this one.")
    try:
        (stamp,) = msgspec.convert(list(map(dict, stamps)), tuple[_LibraryStamp])
        group = msgspec.convert(list(map(dict, database.table("characters"))), list[LibraryEntry])
    except msgspec.ValidationError:
        raise Damaged("it is not a Winded library") from None
    shelf = {name_key(each.name): each for each in group if each.system in SYSTEMS}
    if len(shelf) != stamp.characters:
        raise Damaged("some of its characters are missing")
    return shelf
