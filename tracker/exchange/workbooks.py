"""Workbooks as rows of cells, as whoever saved them saw them."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from tracker.exchange.csv_text import Grid
from tracker.rules.text.refusal import Refused

XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
STARTS = (b"PK\x03\x04", XLS_SIGNATURE)
BAD_CELL = "\ue000"
"""Begins a cell that holds an error. The readers would give it as empty."""
NO_VALUE = f"{BAD_CELL}a formula with no stored value"
_LARGEST_UNPACKED_MB = 200
_MOST_CELLS = 40_000_000
_ODF = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
_TABLE, _OFFICE = _ODF % "table", _ODF % "office"


class _Worksheet(NamedTuple):
    rows: list[list[str]]
    merged: list[tuple[int, int, int]]
    """Each one's first row, its last, and its column."""

    def filled(self) -> Grid:
        for first, last, column in self.merged:
            for row in self.rows[first + 1 : last + 1]:
                if column < len(row) and "".join(row).strip():
                    row[column] = self.rows[first][column]
        return self.rows


def sheets_of(content: bytes) -> dict[str, Grid | None]:
    """By title. A hidden one is None."""
    try:
        if content.startswith(XLS_SIGNATURE):
            sheets = _read_sheets(io.BytesIO(content))
        else:
            sheets = _of_zip(content)
        return {title: sheet and sheet.filled() for title, sheet in sheets}
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        ElementTree.ParseError,
        RuntimeError,
        EOFError,
        ValueError,
    ) as error:
        raise Refused(f"It cannot be read as a workbook ({error}).") from None
    except BaseException as error:
        # Calamine panics on some damaged files. The class that it raises then cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise Refused("It cannot be read as a workbook (the file is damaged).") from None


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _of_zip(content: bytes) -> Iterator[tuple[str, _Worksheet | None]]:
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNPACKED_MB * 10**6:
        raise Refused(f"It unpacks to more than the limit of {_LARGEST_UNPACKED_MB} MB.")
    ods = "content.xml" in archive.namelist()
    tables = (
        ElementTree.fromstring(archive.read("content.xml")).iter(f"{_TABLE}table") if ods else ()
    )
    ods_tables = {table.get(f"{_TABLE}name"): table for table in tables}
    for title, sheet in _read_sheets(_with_errors_as_text(archive)):
        if sheet and title in ods_tables:
            _complete_from_ods(sheet, ods_tables[title])
        yield title, sheet


def _read_sheets(file: io.BytesIO) -> Iterator[tuple[str, _Worksheet | None]]:
    workbook = CalamineWorkbook.from_filelike(file)
    for metadata in workbook.sheets_metadata:
        if metadata.visible != SheetVisibleEnum.Visible:
            yield metadata.name, None
            continue
        sheet = workbook.get_sheet_by_name(metadata.name)
        rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        merged = [(first[0], last[0], first[1]) for first, last in sheet.merged_cell_ranges or ()]
        yield metadata.name, _Worksheet(rows, merged)


def _with_errors_as_text(archive: zipfile.ZipFile) -> io.BytesIO:
    uncomputed = rb'<c (r="\w+")[^<>]*><f\b[^<>]*(?:/>|>[^<>]*</f>)(?:<v ?/>|<v></v>)?</c>'
    as_text = rb'<c \1 t="str"><v>' + NO_VALUE.encode() + b"</v></c>"
    error = rb'(<c [^<>]*)t="e"([^<>]*>(?:<f\b[^<>]*(?:/>|>[^<>]*</f>))?<v>)'
    vetted = io.BytesIO()
    with zipfile.ZipFile(vetted, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            if name.startswith("xl/worksheets/"):
                _check_extent(part)
                # An empty text is a formula's proper result.
                part = re.sub(
                    uncomputed,
                    lambda it: it[0] if b't="str"' in it[0] else it.expand(as_text),
                    part,
                )
                part = re.sub(error, rb'\1t="str"\2' + BAD_CELL.encode(), part)
            copy.writestr(name, part)
    vetted.seek(0)
    return vetted


def _check_extent(sheet: bytes) -> None:
    """A sheet is read as a full rectangle, so one cell in a far corner would fill the memory."""
    cells = re.findall(rb'<c r="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>', sheet)
    columns = 26 ** max((len(column) for column, _ in cells), default=0)
    if columns * max((int(row) for _, row in cells), default=0) > _MOST_CELLS:
        raise Refused("A sheet has cells very far from its top left corner. Clear them.")


def _complete_from_ods(sheet: _Worksheet, table: ElementTree.Element) -> None:
    """With its merged cells and its errors, which the reader passes over."""
    width = len(sheet.rows[0]) if sheet.rows else 0
    for down, row in _placed(table.iter(f"{_TABLE}table-row"), "rows", len(sheet.rows)):
        for across, cell in _placed(row, "columns", width):
            if (rows := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                sheet.merged.append((down, down + rows - 1, across))
            shown = "".join(cell.itertext()).strip()
            kinds = {value for key, value in cell.items() if key.endswith("}value-type")}
            stored = any(key.startswith(_OFFICE) and key.endswith("value") for key in cell.attrib)
            formula = cell.get(f"{_TABLE}formula")
            if "error" in kinds or (formula and re.match("#|Err:", shown)):
                sheet.rows[down][across] = BAD_CELL + shown
            elif formula and not (stored or shown or "string" in kinds):
                sheet.rows[down][across] = NO_VALUE


def _placed(
    elements: Iterable[ElementTree.Element], repeats: str, count: int
) -> Iterator[tuple[int, ElementTree.Element]]:
    place = 0
    for element in elements:
        end = min(count, place + int(element.get(f"{_TABLE}number-{repeats}-repeated", 1)))
        yield from ((each, element) for each in range(place, end))
        place = end
