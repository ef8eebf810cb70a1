"""Telling what a file is by its content, and reading it."""

import logging
from pathlib import Path

from bs4.dammit import UnicodeDammit

from tracker.exchange import foundry, grids, spreadsheet
from tracker.exchange.intake import Intake
from tracker.rules.engine.agenda import apply
from tracker.rules.model.world import World
from tracker.rules.text.refusal import Refused
from tracker.store.file import SUFFIX, read_campaign

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".db", SUFFIX)
_LARGEST_MB = 50
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# It would print a warning of its own beside the refusal.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def read_source(path: Path, world: World, system: str = "") -> Intake:
    """What the file would add to this world. `system` is for rows that name none."""
    try:
        if not path.is_file():
            raise Refused("There is no such file.")
        if path.stat().st_size > _LARGEST_MB * 10**6:
            raise Refused(f"It is larger than the limit of {_LARGEST_MB} MB.")
        intake = _read(path, World(options=world.options, seed=0), system)
        if intake.characters and not world.pending:
            _tell_of_numbering(intake, world)
    except OSError as error:
        raise Refused(f"{path.name} cannot be read: {error.strerror}.") from None
    except Refused as refusal:
        raise Refused(f"{path.name or path} cannot be imported. {refusal}") from None
    return intake


def _read(path: Path, blank: World, system: str) -> Intake:
    if path.suffix.casefold() == SUFFIX:
        other = read_campaign(path).world
        return Intake(other, list(other.characters))
    intake, content = Intake(blank), path.read_bytes()
    if content.startswith(_WORKBOOK_STARTS):
        spreadsheet.read(intake, grids.of_workbook(content), system)
        return intake
    # A byte-order mark decides, and then these in order. Guessing misreads short UTF-8 names.
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise Refused("It is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252.")
    if not text.strip():
        raise Refused("It is empty.")
    if foundry.looks_like_json(text):
        foundry.read(intake, text)
    else:
        spreadsheet.read(intake, {"": grids.of_text(text, spreadsheet.header_score)}, system)
    return intake


def _tell_of_numbering(intake: Intake, world: World) -> None:
    arrived = apply(world, intake.command(), unattended=True).world.characters
    for was, now in zip(intake.characters, arrived[len(world.characters) :], strict=True):
        if was.name != now.name:
            intake.assumed.append(f"The name {was.name} is taken, so this one is {now.name}.")
