"""Telling what a file or a paste is by its content, and reading it."""

import codecs
import logging
import re
from pathlib import Path
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from tracker.exchange import csv_text, foundry, spreadsheet, stat_blocks, workbooks
from tracker.exchange.imported_sheet import ImportedSheet
from tracker.exchange.result import Arrival, Intake, check_count
from tracker.exchange.stat_blocks.plain_text import tidied
from tracker.progress import ignore_progress
from tracker.rules.model.progress import Progress
from tracker.rules.model.world import World
from tracker.rules.systems import SYSTEMS, lasting_fields
from tracker.rules.text.refusal import Cancelled, Refused, quoted
from tracker.store.faults import Damaged
from tracker.store.file import SUFFIX, read_campaign

SUFFIXES = (
    ".txt",
    ".md",
    ".csv",
    ".tsv",
    ".xlsx",
    ".xls",
    ".ods",
    ".json",
    ".jsonl",
    ".db",
    SUFFIX,
)
_LARGEST_MB = 50
_LEVELDB = re.compile(r"[0-9]{6}\.(ldb|log)|CURRENT|MANIFEST-[0-9]+")
# It would print a warning of its own beside the refusal.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class ImportChoices(NamedTuple):
    """What the GM says about how to read a source."""

    system: str = ""
    """For rows that name none."""
    encoding: str = ""
    notes: bool = False
    """Whether columns that are no field go into the notes."""


def read_source(
    source: Path | str, world: World, choices: ImportChoices, progress: Progress = ignore_progress
) -> Intake:
    """A file, or pasted text, under this world's house rules."""
    intake = Intake(World(options=world.options, seed=0), progress)
    name = "The text" if isinstance(source, str) else source.name or source
    try:
        if isinstance(source, str):
            _read_text(intake, source, choices)
        else:
            _read_file(intake, source, choices)
        check_count(sum(each.reading.count for each in intake.arrivals))
    except Cancelled:
        raise
    except OSError as error:
        raise Refused(f"{name} cannot be read: {error.strerror}.") from None
    except Refused as refusal:
        raise type(refusal)(f"{name} cannot be imported. {refusal}") from None
    return intake


class Undecodable(Refused):
    """Another encoding may do."""


def _read_file(intake: Intake, path: Path, choices: ImportChoices) -> None:
    if path.is_dir() or (_LEVELDB.fullmatch(path.name) and path.exists()):
        names = [each.name for each in path.iterdir()] if path.is_dir() else [path.name]
        if any(map(_LEVELDB.fullmatch, names)):
            raise Refused(f"It is a LevelDB pack, of Foundry 11 or later. {foundry.EXPORT_DATA}")
        raise Refused(f"It is a folder. Choose a file in it. {foundry.EXPORT_DATA}")
    if not path.is_file():
        raise Refused("There is no such file.")
    if path.stat().st_size > _LARGEST_MB * 10**6:
        raise Refused(f"It is larger than the limit of {_LARGEST_MB} MB.")
    if path.suffix.casefold() == SUFFIX:
        try:
            intake.source = read_campaign(path).world
        except Damaged as fault:  # The campaign that it would go into is sound.
            raise Refused(str(fault)) from None
        for character in intake.source.characters:
            fields = {
                each.name: each.text_of(character)
                for each in lasting_fields(SYSTEMS[character.system])
            }
            intake.arrivals.append(
                Arrival(character, ImportedSheet(character.system, character.name, fields))
            )
    elif (content := path.read_bytes()).startswith(workbooks.STARTS):
        sheets, is_xls = workbooks.sheets_of(content), content.startswith(workbooks.XLS_SIGNATURE)
        spreadsheet.read(intake, sheets, choices.system, notes=choices.notes, is_xls=is_xls)
    else:
        _read_text(intake, _decoded(intake, content, choices.encoding), choices)


def _decoded(intake: Intake, content: bytes, encoding: str) -> str:
    try:
        named = [codecs.lookup(encoding).name] if encoding else []
    except (LookupError, ValueError):
        raise Refused(f"{quoted(encoding)} is no encoding. Name one like windows-1251.") from None
    # A byte-order mark decides, and then these in order. Guessing misreads short UTF-8 names.
    result = UnicodeDammit(content, named, user_encodings=["utf-8", "windows-1252"])
    text, taken = result.unicode_markup, result.original_encoding or "utf-8"
    other = named and codecs.lookup(taken).name != named[0]
    if text is None or other or "\0" in text or "\ufffd" in text:
        tried = encoding or "UTF-8, UTF-16 or Windows-1252"
        raise Undecodable(
            f"It is neither a workbook nor sound text in {tried}. "
            "If it is text, name its encoding (--encoding)."
        )
    if not (named or taken.startswith("utf")):
        intake.encoding = taken
        intake.whole.assume(
            f"The text is read as {taken}. If it looks wrong, name its encoding (--encoding)."
        )
    return text


def _read_text(intake: Intake, text: str, choices: ImportChoices) -> None:
    if not text.strip():
        raise Refused("It is empty.")
    if foundry.looks_like_json(text):
        foundry.read(intake, text)
        return
    headings, above = csv_text.header_line(text, spreadsheet.header_score)
    # One word such as Name may be a line of a stat block, and a weapons table may follow one.
    sure = headings and (
        not above or (headings > 1 and not stat_blocks.cores_in(tidied(text[:above])))
    )
    if sure or not stat_blocks.read(intake, text):
        if not headings:
            raise Refused("It holds no stat block, and no row is a header with a Name column.")
        grid = csv_text.of_text(text, spreadsheet.header_score)
        spreadsheet.read(intake, {"": grid}, choices.system, notes=choices.notes)
