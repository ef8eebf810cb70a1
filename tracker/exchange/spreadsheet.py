"""A row a character, under a header in the players' own words."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice

from tracker.exchange import cells
from tracker.exchange.csv_text import HEADER_WITHIN, Grid
from tracker.exchange.export import unguarded
from tracker.exchange.imported_sheet import ImportedSheet
from tracker.exchange.result import Intake, check_count
from tracker.exchange.workbooks import BAD_CELL, NO_VALUE
from tracker.rules.model import limits
from tracker.rules.spec.fields import Field
from tracker.rules.spec.kinds import Text
from tracker.rules.systems import COUNT, NAME, NOTES, SYSTEMS, fields_of, find_system
from tracker.rules.text.refusal import Refused, near_miss, quoted
from tracker.rules.text.words import capitalized, keyword, listed, shortened

_SYSTEM_HEADINGS = ("system", "rulesystem", "rules", "game", "gamesystem")
_COUNT_HEADINGS = ("qty", "quantity", "count", "copies", "howmany")
_NOTHING = ("-", "n/a")

Row = tuple[int, list[str]]


def read(
    intake: Intake,
    sheets: Mapping[str, Grid | None],
    system: str,
    *,
    notes: bool,
    is_xls: bool = False,
) -> None:
    """With `notes`, the columns that are no field go into the notes."""
    tables = {title: table for title, grid in sheets.items() if grid and (table := _table(grid))}
    if not tables:
        raise Refused("No row is a header with a Name column.")
    check_count(sum(len(rows) for _, rows in tables.values()))
    for title, grid in sheets.items():
        if title in tables:
            shown_title = quoted(title) if len(sheets) > 1 else ""
            _Sheet(intake, shown_title, system, notes, is_xls).read(*tables[title])
        else:
            reason = "is hidden" if grid is None else "has no Name column"
            intake.whole.pass_over(f"Sheet {quoted(title)} {reason}.")


def header_score(row: list[str]) -> int:
    """How many headings a row holds; none unless one is the name."""
    keys = {_key(cell) for cell in row[:1000]}
    if keys.isdisjoint(_spellings(NAME)):
        return 0
    known = {key for system in SYSTEMS for key in _fields_by_heading(system)}
    return len(keys & {*known, *_SYSTEM_HEADINGS})


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", keyword(heading))


def _spellings(field: Field) -> set[str]:
    return set(map(_key, (field.name, field.label, *field.aliases)))


@cache
def _fields_by_heading(system: str) -> dict[str, Field]:
    fields = {key: field for field in fields_of(SYSTEMS[system]) for key in _spellings(field)}
    return fields | {key: fields[name] for key, name in cells.HEADINGS.get(system, {}).items()}


@cache
def _fields_with_defaults(system: str) -> set[str]:
    """Return the names of the fields that are not blank on a new character."""
    blank = SYSTEMS[system].blank()
    return {field.name for field in fields_of(SYSTEMS[system]) if field.text_of(blank)}


def _table(grid: Grid) -> tuple[list[str], list[Row]] | None:
    """The header, and the rows under it that hold anything."""
    filled: Iterator[Row] = (
        (number, [cell.strip() for cell in row])
        for number, row in enumerate(grid, 1)
        if "".join(row).replace(NO_VALUE, "").strip()
    )
    rows = list(islice(filled, HEADER_WITHIN + limits.CHARACTERS + 1))
    scores = [min(2, header_score(row)) for _, row in rows[:HEADER_WITHIN]]
    if not any(scores):
        return None
    at = scores.index(max(scores))
    header = rows[at][1]
    return header, [row for row in rows[at + 1 :] if row[1] != header]


def _letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)


class _Sheet:
    def __init__(self, intake: Intake, title: str, system: str, notes: bool, is_xls: bool) -> None:
        self.intake, self.title, self.system, self.notes = intake, title, system, notes
        self.is_xls = is_xls
        self.row_label = f"Sheet {title}, row" if title else "Row"
        self.header: list[str] = []
        self.keys: list[str] = []
        self.passed_over: dict[tuple[int, str], list[str]] = defaultdict(list)
        self.names_by_empty_column: dict[int, list[str]] = defaultdict(list)
        self.dashes = False

    def read(self, header: list[str], rows: list[Row]) -> None:
        self.header, self.keys = header, list(map(_key, header))
        for done, (number, row) in enumerate(rows):
            self.intake.progress(done / len(rows))
            try:
                self._read_row(f"{self.row_label} {number}", row)
            except Refused as refusal:
                self.intake.faults.append(f"{self.row_label} {number}, {refusal}")
        self._report_empty_cells()
        if self.dashes:
            self.intake.whole.assume("A cell with only a dash, or n/a, counts as empty.")
        for (column, system), names in sorted(self.passed_over.items()):
            reason = self._why_unused(column, system)
            self.intake.whole.pass_over(
                f"{capitalized(self._column(column))}, for {listed(names, most=4)}: {reason}"
            )

    def _note_empty_cells(self, reading: ImportedSheet, texts: dict[int, str]) -> None:
        """Remember the columns in which an empty cell left this character with a default."""
        fields = _fields_by_heading(reading.system)
        for column, key in enumerate(self.keys):
            field = COUNT if key in _COUNT_HEADINGS else fields.get(key)
            if not field or field in (NAME, NOTES):
                continue
            if column in texts or field.name in reading.fields:
                continue
            # An optional field is usually empty on purpose, but in xls the cell may hold an error.
            if self.is_xls or field.name in _fields_with_defaults(reading.system):
                self.names_by_empty_column[column].append(reading.name)

    def _report_empty_cells(self) -> None:
        """Add one remark for the whole sheet, so that a sparse sheet does not bury the others."""
        if not self.names_by_empty_column:
            return
        columns = "; ".join(
            f"{self._column(column)} for {listed(names, most=4)}"
            for column, names in sorted(self.names_by_empty_column.items())
        )
        where = f" in sheet {self.title}" if self.title else ""
        remark = f"New characters keep the default where a cell is empty{where}: {columns}."
        if self.is_xls:
            remark += " In an xls file, a cell with an error such as #DIV/0! also counts as empty."
        self.intake.whole.assume(remark)

    def _column(self, column: int) -> str:
        heading = self.header[column] if column < len(self.header) else ""
        return f"column {_letters(column)}" + (f" ({shortened(heading, 40)})" if heading else "")

    def _system_of(self, texts: dict[int, str]) -> str:
        for column, text in texts.items():
            if self.keys[column] in _SYSTEM_HEADINGS:
                try:
                    return find_system(text).key
                except Refused as refusal:
                    raise Refused(f"{self._column(column)}: {refusal}") from None
        if not self.system:
            self.intake.needs_system = True
            raise Refused("the system is missing. Give it in a System column, or with --system.")
        return self.system

    def _read_row(self, where: str, row: list[str]) -> None:
        texts = {column: unguarded(cell) for column, cell in enumerate(row) if cell}
        if max(texts) >= len(self.header):
            raise Refused(
                f"{self._column(max(texts))}: {quoted(row[max(texts)])} is beyond the header. "
                "Is there a separator inside a cell?"
            )
        reading, faults = ImportedSheet(self._system_of(texts)), len(self.intake.faults)
        implied: dict[str, str] = {}
        spare = []
        for column, text in texts.items():
            key = self.keys[column]
            field = COUNT if key in _COUNT_HEADINGS else _fields_by_heading(reading.system).get(key)
            if field is None:
                spare += [] if key in _SYSTEM_HEADINGS else [column]
            elif keyword(text) in _NOTHING and not isinstance(field.kind, Text):
                self.dashes = True
            else:
                try:
                    values = _read_cell(reading, key, field, text)
                except Refused as refusal:
                    self.intake.faults.append(f"{where}, {self._column(column)}: {refusal}")
                else:
                    reading.fields[field.name] = values.pop(field.name)
                    implied |= values
        if len(self.intake.faults) > faults:
            return
        if NAME.name not in reading.fields:
            column = next(at for at, key in enumerate(self.keys) if key in _spellings(NAME))
            raise Refused(f"{self._column(column)}: the name is missing.")
        reading.fields = implied | reading.fields
        reading.name = reading.fields.pop(NAME.name)
        reading.count = COUNT.read(reading.fields.pop(COUNT.name, "1"))
        self._put_aside(reading, {column: texts[column] for column in spare})
        self.intake.add(where, reading)
        if len(self.intake.faults) == faults:
            self._note_empty_cells(reading, texts)

    def _put_aside(self, reading: ImportedSheet, spare: dict[int, str]) -> None:
        self.intake.has_spare_columns |= bool(spare)
        if self.notes and spare:
            lines = (
                f"{self.header[column]}: {text.removeprefix(BAD_CELL)}".removeprefix(": ")
                for column, text in spare.items()
            )
            reading.give(notes="\n".join((reading.fields.get(NOTES.name, ""), *lines)))
            return
        for column in spare:
            self.passed_over[column, reading.system].append(reading.name)

    def _why_unused(self, column: int, system: str) -> str:
        if not self.header[column]:
            return "it has no heading."
        hint = near_miss(
            self.header[column], (field.name for field in _fields_by_heading(system).values())
        )
        return f"{SYSTEMS[system].label} has no such field.{hint}"


def _read_cell(reading: ImportedSheet, key: str, field: Field, text: str) -> dict[str, str]:
    """Return the field values that a cell gives, or refuse the cell with the reason."""
    if text.startswith(BAD_CELL):
        raise Refused(f"it holds {text.removeprefix(BAD_CELL) or 'an error'}.")
    values = cells.fields_in(reading.system, key, field, text)
    value, earlier = field.kind.read(values[field.name]), reading.fields.get(field.name)
    if earlier is not None and field.kind.read(earlier) != value:
        raise Refused(f"another column gives {field.name} as {quoted(earlier)}.")
    return values
