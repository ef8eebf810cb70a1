"""Text files and workbooks as rows of text."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from python_calamine import CalamineError, CalamineWorkbook

from tracker.rules.text.refusal import Refused

Grid = Iterable[list[str]]

HEADER_WITHIN = 200
_LARGEST_UNPACKED_MB = 200
_MOST_CELLS = 40_000_000


def of_text(text: str, score: Callable[[list[str]], int]) -> Grid:
    """Cut at whichever separator gives the best header. A title above it would fool a sniffer."""

    def best_header(delimiter: str) -> int:
        lines = islice(io.StringIO(text[:1_000_000], newline=None), HEADER_WITHIN)
        return max(score(next(_reader([line[:50_000]], delimiter), [])) for line in lines)

    return _rows(text, max(",;\t|", key=best_header))


def of_workbook(content: bytes) -> dict[str, Grid]:
    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            content = _vetted(zipfile.ZipFile(io.BytesIO(content)))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = {
            name: workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
            for name in workbook.sheet_names
        }
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        RuntimeError,
        EOFError,
        ValueError,
    ) as error:
        raise Refused(f"It cannot be read as a workbook ({error}).") from None
    return {name: ([_text(cell) for cell in row] for row in rows) for name, rows in sheets.items()}


def _reader(lines: Iterable[str], delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _rows(text: str, delimiter: str) -> Grid:
    count = 0
    try:
        for row in _reader(io.StringIO(text, newline=None), delimiter, strict=True):
            count += 1
            yield row
    except csv.Error as error:
        raise Refused(
            f"Row {count + 1} has a stray double quote, or is too long ({error})."
        ) from None


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _vetted(archive: zipfile.ZipFile) -> bytes:
    """The workbook with its error cells as text, which would otherwise be read as empty."""
    if sum(member.file_size for member in archive.infolist()) > _LARGEST_UNPACKED_MB * 10**6:
        raise Refused(f"It unpacks to more than the limit of {_LARGEST_UNPACKED_MB} MB.")
    vetted = io.BytesIO()
    with zipfile.ZipFile(vetted, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            if name.startswith("xl/worksheets/"):
                _check_extent(part)
                part = re.sub(rb'(<c [^<>]*)t="e"', rb'\1t="str"', part)
            copy.writestr(name, part)
    return vetted.getvalue()


def _check_extent(sheet: bytes) -> None:
    """A sheet is read as a full rectangle, so one cell in a far corner would fill the memory."""
    cells = re.findall(rb'<c r="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>', sheet)
    columns = 26 ** max((len(column) for column, _ in cells), default=0)
    if columns * max((int(row) for _, row in cells), default=0) > _MOST_CELLS:
        raise Refused("A sheet has cells very far from its top left corner. Clear them.")
