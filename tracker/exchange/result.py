"""The result of reading a source, and the plan that adds its characters to a campaign."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from tracker.exchange.imported_sheet import ImportedSheet, ReadStatus, Remark, Span
from tracker.exchange.memory import Memory
from tracker.exchange.shared_rules import SharedRules
from tracker.rules.engine import Add, ImportCharacters, apply, draft_sheet, free_names, import_order
from tracker.rules.model import (
    Character,
    Edit,
    Order,
    Plan,
    Progress,
    World,
    find_counter,
    ignore_progress,
    limits,
    with_counter,
)
from tracker.rules.spec import COUNTERS, Field, copy_names, name_key, settings_of, squad_of_copies
from tracker.rules.systems import NAME, NOTES, ROLE, SYSTEMS, permanent_fields
from tracker.rules.text import Refused, count_with_noun, join_words, shortened

_MOST_LINES = 20
"""More harmless remarks of one kind than this are summed up in one line."""


@dataclass
class Candidate:
    """A character found in the source, whom the GM may correct or leave out before importing."""

    character: Character
    sheet: ImportedSheet
    is_included: bool = True

    def correct(self, fields: Mapping[str, str]) -> None:
        """Apply the GM's corrections from the preview, or refuse a value that cannot be read."""
        self.character = draft_sheet(self.character, fields, strict=True)
        self.sheet.fields |= {name: text for name, text in fields.items() if name != NAME.name}

    def copies(self) -> list[Character]:
        """Return the characters to add. If there are several copies, their names are numbered."""
        first, count = self.character, self.sheet.count
        names = map(NAME.read, copy_names(first.name, count if count > 1 else None))
        squad = first.squad or squad_of_copies(first.name, count, first.role)
        return [replace(first, name=name, is_copy=count > 1, squad=squad) for name in names]


class CharacterUpdate(NamedTuple):
    """An existing character, before and after the import updates them."""

    before: Character
    after: Character

    @property
    def changes(self) -> list[tuple[Field, str, str]]:
        """Each field that differs, with its old text and its new text."""
        fields = permanent_fields(SYSTEMS[self.before.system])
        texts = ((each, each.text_of(self.before), each.text_of(self.after)) for each in fields)
        return [(each, old, new) for each, old, new in texts if old != new]

    def __str__(self) -> str:
        descriptions = []
        for each, *texts in self.changes:
            old, new = (shortened(text, 40) or "none" for text in texts)
            descriptions.append("more notes" if each is NOTES else f"{each.label} {old} → {new}")
        return f"{self.before.name}: {', '.join(descriptions) or 'nothing differs'}."


class ImportPlan(NamedTuple):
    """The characters that an import would update and add in one particular campaign."""

    updates: list[CharacterUpdate]
    additions: ImportCharacters
    rename_remarks: list[str]
    """One sentence for each new character who gets a number because their name is taken."""
    rules: SharedRules = SharedRules()

    @property
    def label(self) -> str:
        """The name of this step in the undo history."""
        counts = (("update", len(self.updates)), ("import", len(self.additions.sheets)))
        steps = [f"{verb} {count_with_noun(count, 'character')}" for verb, count in counts if count]
        return ", ".join([*steps, f"import {self.rules}"] if self.rules.orders else steps)

    @property
    def plan(self) -> Plan:
        orders: list[Order] = [
            Edit((each.before.id,), {field.name: new for field, _, new in changes})
            for each in self.updates
            if (changes := each.changes)
        ]
        additions = [self.additions] if self.additions.sheets else []
        return Plan((*self.rules.orders, *orders, *additions))


@dataclass
class ImportResult:
    """The characters found in a file or pasted text, with the faults and remarks to show the GM."""

    source_world: World
    """The world whose clock and house rules the imported characters' values refer to."""
    progress: Progress = ignore_progress
    candidates: list[Candidate] = field(default_factory=list)
    general_remarks: list[Remark] = field(default_factory=list)
    """The remarks about the source as a whole, rather than about one character."""
    faults: list[str] = field(default_factory=list)
    """A message for each cell or value that cannot be read. Its character is left out."""
    text: str = ""
    """The whole plain text in which stat blocks were sought. It is empty for other sources."""
    memory: Memory | None = None
    """What earlier readings of the same source found, if the caller keeps that."""
    is_a_table: bool = False
    needs_system: bool = False
    """Whether a row was left out because nothing says which rule system it uses."""
    has_extra_columns: bool = False
    """Whether a spreadsheet has values in columns that match no field."""
    guessed_encoding: str = ""
    """The text encoding that was assumed. It is empty if there was no need to guess."""

    @property
    def included(self) -> list[Candidate]:
        return [each for each in self.candidates if each.is_included]

    @property
    def characters(self) -> list[Character]:
        return [character for each in self.included for character in each.copies()]

    @property
    def assumed(self) -> list[str]:
        return self._doubts("assumed")

    @property
    def unused(self) -> list[str]:
        return self._doubts("unused")

    @property
    def noted(self) -> list[str]:
        """The harmless numbers that went to the notes. Many lines are summed up in one."""
        found = [
            (candidate.character.name, remark.unread)
            for candidate in self.candidates
            for remark in candidate.sheet.remarks
            if remark.unread and not remark.is_doubt
        ]
        lines = _with_names((name, f"{', '.join(pieces)}.") for name, pieces in found)
        if len(lines) <= _MOST_LINES:
            return lines
        counts = Counter(piece for _, pieces in found for piece in pieces)
        commonest = join_words([piece for piece, _ in counts.most_common()], most=6)
        return [f"{count_with_noun(len(found), 'character')}: {commonest}."]

    def report_assumed(self, message: str) -> None:
        self.general_remarks.append(Remark("assumed", message))

    def report_unused(self, message: str, span: Span | None = None) -> None:
        self.general_remarks.append(Remark("unused", message, span=span))

    def add(self, location: str, sheet: ImportedSheet) -> None:
        """Make a candidate from the sheet. If the rules refuse it, record a fault at `location`."""
        role = {ROLE.name: sheet.default_role} if sheet.default_role else {}
        try:
            order = Add(sheet.name, sheet.system, role | sheet.fields)
            (character,) = apply(self.source_world, order, unattended=True).world.characters
        except Refused as refusal:
            self.faults.append(f"{location}: {refusal}")
        else:
            self.candidates.append(Candidate(character, sheet))

    def plan_import(self, world: World, *, update: bool = False) -> ImportPlan:
        """Work out what importing the included candidates into `world` would do.

        If `update` is set, a character with the same name and system is updated instead of being
        added again. Their damage, their fatigue and the GM's notes are kept, and so are the
        counters that the source does not list.
        """
        check_character_limit(sum(each.sheet.count for each in self.included))
        existing = {(name_key(it.name), it.system): it for it in world.characters if update}
        updates, new_characters = [], []
        for candidate in self.included:
            for character in candidate.copies():
                if match := existing.pop((name_key(character.name), character.system), None):
                    after = _updated_sheet(match, candidate.sheet.fields)
                    updates.append(CharacterUpdate(match, after))
                else:
                    new_characters.append(character)
        names = free_names(world.characters, new_characters)
        rename_remarks = [
            f"The name {character.name} is taken, so this one is {name}."
            for character, name in zip(new_characters, names, strict=True)
            if character.name != name
        ]
        if len(rename_remarks) > _MOST_LINES:
            rename_remarks = [f"{len(rename_remarks):,} names are taken, so each gets a number."]
        additions = import_order(replace(self.source_world, characters=tuple(new_characters)))
        return ImportPlan(updates, additions, rename_remarks)

    def _doubts(self, status: ReadStatus) -> list[str]:
        """Return the doubts with this status. All that was not read of a character is one line."""
        texts = []
        for candidate in self.candidates:
            name, doubts = candidate.character.name, candidate.sheet.doubts
            doubts = [each for each in doubts if each.status == status]
            texts += [(name, each.text) for each in doubts if not each.unread]
            if unread := tuple(dict.fromkeys(piece for each in doubts for piece in each.unread)):
                texts.append((name, Remark.of_unread(unread).text))
        general = [each for each in self.general_remarks if each.status == status]
        lines = [each.text for each in general if not each.unread]
        if places := tuple(place for each in general for place in each.unread):
            lines.append(Remark.of_missed(places).text)
        return [*dict.fromkeys(lines), *_with_names(texts)]


def _with_names(texts: Iterable[tuple[str, str]]) -> list[str]:
    """Turn pairs of a name and a text into lines. Those who have the same text share a line."""
    names_by_text: dict[str, dict[str, None]] = {}
    for name, text in texts:
        names_by_text.setdefault(text, {})[name] = None
    return [f"{join_words(list(names), most=4)}: {text}" for text, names in names_by_text.items()]


def _updated_sheet(character: Character, imported: Mapping[str, str]) -> Character:
    """Return the character with the imported values, apart from those that describe harm.

    Blank text changes only a field in which a blank has a meaning, such as "same as armour".
    """
    values = {
        each.name: imported[each.name]
        for each in permanent_fields(SYSTEMS[character.system])
        if each.name in imported and (imported[each.name].strip() or each.unset)
    }
    for each, merge in ((NOTES, _merge_notes), (COUNTERS, _merge_counters)):
        if each.name in values:
            values[each.name] = merge(character, values[each.name])
    return draft_sheet(character, values)


def _merge_counters(character: Character, imported: str) -> str:
    """Return the text of the character's counters, with the imported ones changed or added.

    A counter that is imported with only a value keeps its settings, and its maximum rises to fit.
    """
    counters = character.counters
    try:
        for new in COUNTERS.read(imported):
            own = find_counter(counters, new.name)
            if own and settings_of(new):
                new = replace(new, name=own.name)
            elif own:
                most = None if own.most is None else max(own.most, new.value)
                new = replace(own, value=new.value, most=most)
            counters = with_counter(counters, new)
        text = COUNTERS.kind.write(counters)
        COUNTERS.read(text)  # The two lists together may pass a limit that each one keeps.
    except Refused as refusal:
        raise Refused(f"{character.name} cannot be updated. {refusal}") from None
    return text


def _merge_notes(character: Character, imported: str) -> str:
    """Return the character's notes, followed by the imported lines that they lack."""
    new: str = NOTES.read(imported)
    own_lines, new_lines = character.notes.splitlines(), new.splitlines()
    if set(own_lines) <= set(new_lines):
        return new
    notes = "\n".join((*own_lines, *(it for it in new_lines if it and it not in own_lines)))
    if len(notes) > limits.NOTES_LENGTH:
        raise Refused(
            f"{character.name}'s notes would pass the limit of {limits.NOTES_LENGTH:,} letters if "
            "the imported ones were added. Shorten them first."
        )
    return notes


def check_character_limit(count: int) -> None:
    if count > limits.CHARACTERS:
        raise Refused(f"It holds more than the limit of {limits.CHARACTERS:,} characters.")
