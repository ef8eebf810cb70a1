"""Read xlsx, xls and ods workbooks as rows of text cells."""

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
SIGNATURES = (b"PK\x03\x04", XLS_SIGNATURE)
"""The first bytes of a workbook: a zip archive for xlsx and ods, or an OLE file for xls."""
ERROR_PREFIX = "\ue000"
"""Marks an xlsx or ods cell that holds an error, which calamine would return as empty."""
UNCALCULATED_FORMULA = f"{ERROR_PREFIX}a formula with no stored value"
_MAX_UNPACKED_MB = 200
_MAX_CELLS = 40_000_000
_ODF = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
_TABLE, _OFFICE = _ODF % "table", _ODF % "office"


class _Worksheet(NamedTuple):
    rows: list[list[str]]
    merged_ranges: list[tuple[int, int, int]]
    """The first row, last row and column of each merged cell."""

    def unmerged_rows(self) -> Grid:
        """Return the rows, with each merged cell's value copied into the other rows it spans."""
        for first, last, column in self.merged_ranges:
            for row in self.rows[first + 1 : last + 1]:
                if column < len(row) and "".join(row).strip():
                    row[column] = self.rows[first][column]
        return self.rows


def read_workbook(content: bytes) -> dict[str, Grid | None]:
    """Return the rows of each worksheet by its title, or None for a hidden worksheet."""
    try:
        if content.startswith(XLS_SIGNATURE):
            worksheets = _read_worksheets(io.BytesIO(content))
        else:
            worksheets = _read_xlsx_or_ods(content)
        return {title: worksheet and worksheet.unmerged_rows() for title, worksheet in worksheets}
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


def _cell_text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _read_xlsx_or_ods(content: bytes) -> Iterator[tuple[str, _Worksheet | None]]:
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_MB * 10**6:
        raise Refused(f"It unpacks to more than the limit of {_MAX_UNPACKED_MB} MB.")
    ods = "content.xml" in archive.namelist()
    tables = (
        ElementTree.fromstring(archive.read("content.xml")).iter(f"{_TABLE}table") if ods else ()
    )
    ods_tables = {table.get(f"{_TABLE}name"): table for table in tables}
    for title, worksheet in _read_worksheets(_copy_with_errors_as_text(archive)):
        if worksheet and title in ods_tables:
            _add_ods_merges_and_errors(worksheet, ods_tables[title])
        yield title, worksheet


def _read_worksheets(file: io.BytesIO) -> Iterator[tuple[str, _Worksheet | None]]:
    workbook = CalamineWorkbook.from_filelike(file)
    for metadata in workbook.sheets_metadata:
        if metadata.visible != SheetVisibleEnum.Visible:
            yield metadata.name, None
            continue
        worksheet = workbook.get_sheet_by_name(metadata.name)
        rows = [list(map(_cell_text, row)) for row in worksheet.to_python(skip_empty_area=False)]
        merged_ranges = [
            (first[0], last[0], first[1]) for first, last in worksheet.merged_cell_ranges or ()
        ]
        yield metadata.name, _Worksheet(rows, merged_ranges)


def _copy_with_errors_as_text(archive: zipfile.ZipFile) -> io.BytesIO:
    """Copy the archive, turning xlsx errors and uncalculated formulas into marked text cells."""
    uncalculated = rb'<c (r="\w+")[^<>]*><f\b[^<>]*(?:/>|>[^<>]*</f>)(?:<v ?/>|<v></v>)?</c>'
    as_text = rb'<c \1 t="str"><v>' + UNCALCULATED_FORMULA.encode() + b"</v></c>"
    error = rb'(<c [^<>]*)t="e"([^<>]*>(?:<f\b[^<>]*(?:/>|>[^<>]*</f>))?<v>)'
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            if name.startswith("xl/worksheets/"):
                _check_size(part)
                # A formula of type "str" with no value was calculated, and gave empty text.
                part = re.sub(
                    uncalculated,
                    lambda match: match[0] if b't="str"' in match[0] else match.expand(as_text),
                    part,
                )
                part = re.sub(error, rb'\1t="str"\2' + ERROR_PREFIX.encode(), part)
            copy.writestr(name, part)
    output.seek(0)
    return output


def _check_size(worksheet_xml: bytes) -> None:
    """Refuse a worksheet with a cell so far out that reading the whole grid would fill memory."""
    cells = re.findall(rb'<c r="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>', worksheet_xml)
    columns = 26 ** max((len(column) for column, _ in cells), default=0)
    if columns * max((int(row) for _, row in cells), default=0) > _MAX_CELLS:
        raise Refused("A sheet has cells very far from its top left corner. Clear them.")


def _add_ods_merges_and_errors(worksheet: _Worksheet, table: ElementTree.Element) -> None:
    """Add the merged cells and error cells of an ods table, which calamine does not report."""
    width = len(worksheet.rows[0]) if worksheet.rows else 0
    for row_index, row in _expand_repeats(
        table.iter(f"{_TABLE}table-row"), "rows", len(worksheet.rows)
    ):
        for column_index, cell in _expand_repeats(row, "columns", width):
            if (rows := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                worksheet.merged_ranges.append((row_index, row_index + rows - 1, column_index))
            shown = "".join(cell.itertext()).strip()
            value_types = {value for key, value in cell.items() if key.endswith("}value-type")}
            has_value = any(
                key.startswith(_OFFICE) and key.endswith("value") for key in cell.attrib
            )
            formula = cell.get(f"{_TABLE}formula")
            if "error" in value_types or (formula and re.match("#|Err:", shown)):
                worksheet.rows[row_index][column_index] = ERROR_PREFIX + shown
            elif formula and not (has_value or shown or "string" in value_types):
                worksheet.rows[row_index][column_index] = UNCALCULATED_FORMULA


def _expand_repeats(
    elements: Iterable[ElementTree.Element], axis: str, limit: int
) -> Iterator[tuple[int, ElementTree.Element]]:
    """Yield each ods row or cell with its index, once for every repeat, up to `limit`."""
    index = 0
    for element in elements:
        end = min(limit, index + int(element.get(f"{_TABLE}number-{axis}-repeated", 1)))
        yield from ((each, element) for each in range(index, end))
        index = end
