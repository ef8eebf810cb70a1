"""A row a character, under a header in the players' own words."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice

from tracker.exchange.export import unguarded
from tracker.exchange.grids import HEADER_WITHIN, Grid
from tracker.exchange.intake import Intake, check_count
from tracker.rules.model import limits
from tracker.rules.spec.fields import Field
from tracker.rules.spec.kinds import Text
from tracker.rules.systems import NAME, SYSTEMS, fields_of, find_system
from tracker.rules.text.refusal import Refused, near_miss, quoted
from tracker.rules.text.words import capital, keyword, listed, shortened

_SYSTEM_HEADINGS = ("system", "rulesystem", "rules", "game", "gamesystem")
_NOTHING = ("-", "n/a")

Row = tuple[int, list[str]]


def read(intake: Intake, sheets: Mapping[str, Grid], system: str) -> None:
    tables = {title: table for title, grid in sheets.items() if (table := _table(grid))}
    if not tables:
        raise Refused("No row is a header with a Name column.")
    check_count(sum(len(rows) for _, rows in tables.values()))
    for title in sheets:
        if title in tables:
            _Sheet(
                intake, f"Sheet {quoted(title)}, row" if len(sheets) > 1 else "Row", system
            ).read(*tables[title])
        else:
            intake.unused.append(f"Sheet {quoted(title)} has no Name column.")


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
    return {key: field for field in fields_of(SYSTEMS[system]) for key in _spellings(field)}


def _table(grid: Grid) -> tuple[list[str], list[Row]] | None:
    """The header, and the rows under it that hold anything."""
    filled: Iterator[Row] = (
        (number, [cell.strip() for cell in row])
        for number, row in enumerate(grid, 1)
        if "".join(row).strip()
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
    def __init__(self, intake: Intake, row_label: str, system: str) -> None:
        self.intake, self.row_label, self.system = intake, row_label, system
        self.header: list[str] = []
        self.keys: list[str] = []
        self.passed_over: dict[tuple[int, str], list[str]] = defaultdict(list)
        self.dashes = False

    def read(self, header: list[str], rows: list[Row]) -> None:
        self.header, self.keys = header, list(map(_key, header))
        for number, cells in rows:
            try:
                self._read_row(f"{self.row_label} {number}", cells)
            except Refused as refusal:
                self.intake.faults.append(f"{self.row_label} {number}, {refusal}")
        if self.dashes:
            self.intake.assumed.append("A cell with only a dash, or n/a, counts as empty.")
        for (column, system), names in sorted(self.passed_over.items()):
            reason = self._why_unused(column, system)
            self.intake.unused.append(
                f"{capital(self._column(column))}, for {listed(names, most=4)}: {reason}"
            )

    def _column(self, column: int) -> str:
        heading = self.header[column] if column < len(self.header) else ""
        return f"column {_letters(column)}" + (f" ({shortened(heading, 40)})" if heading else "")

    def _system_of(self, cells: dict[int, str]) -> str:
        for column, text in cells.items():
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
        cells = {column: unguarded(cell) for column, cell in enumerate(row) if cell}
        if max(cells) >= len(self.header):
            raise Refused(
                f"{self._column(max(cells))}: {quoted(row[max(cells)])} is beyond the header. "
                "Is there a separator inside a cell?"
            )
        system = self._system_of(cells)
        given: dict[str, str] = {}
        skipped, faults = [], list[str]()
        for column, text in cells.items():
            field = _fields_by_heading(system).get(self.keys[column])
            if field is None:
                skipped += [] if self.keys[column] in _SYSTEM_HEADINGS else [column]
            elif keyword(text) in _NOTHING and not isinstance(field.kind, Text):
                self.dashes = True
            elif fault := _fault(field, text, given.get(field.name)):
                kept = self.intake.unused if field.newer else faults
                kept.append(f"{where}, {self._column(column)}: {fault}")
            else:
                given[field.name] = text
        self.intake.faults += faults
        if faults:
            return
        if "name" not in given:
            column = next(at for at, key in enumerate(self.keys) if key in _spellings(NAME))
            raise Refused(f"{self._column(column)}: the name is missing.")
        name = given.pop("name")
        for column in skipped:
            self.passed_over[column, system].append(name)
        self.intake.add(where, name, system, given)

    def _why_unused(self, column: int, system: str) -> str:
        if not self.header[column]:
            return "it has no heading."
        hint = near_miss(
            self.header[column], (field.name for field in _fields_by_heading(system).values())
        )
        return f"{SYSTEMS[system].label} has no such field.{hint}"


def _fault(field: Field, text: str, earlier: str | None) -> str:
    try:
        value = field.kind.read(text)
    except Refused as refusal:
        return str(refusal)
    if earlier is not None and field.kind.read(earlier) != value:
        return f"another column gives {field.name} as {quoted(earlier)}."
    return ""
