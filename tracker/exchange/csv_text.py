"""Text files as rows of cells."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from tracker.rules.text.refusal import Refused

Grid = Iterable[list[str]]

HEADER_WITHIN = 200
_SEPARATORS = ",;\t|"


def of_text(text: str, score: Callable[[list[str]], int]) -> Grid:
    """Cut at whichever separator gives the best header. A title above it would fool a sniffer."""

    def best_header(delimiter: str) -> int:
        lines = islice(io.StringIO(text[:1_000_000], newline=None), HEADER_WITHIN)
        return max(_score(line, delimiter, score) for line in lines)

    return _rows(text, max(_SEPARATORS, key=best_header))


def header_line(text: str, score: Callable[[list[str]], int]) -> tuple[int, int]:
    """The best header's score, as far as two headings, and how many letters stand above it."""
    lines = list(islice(io.StringIO(text[:1_000_000], newline=None), HEADER_WITHIN))
    scores = [min(2, max(_score(line, each, score) for each in _SEPARATORS)) for line in lines]
    return max(scores), len("".join(lines[: scores.index(max(scores))]).rstrip())


def _score(line: str, delimiter: str, score: Callable[[list[str]], int]) -> int:
    return score(next(_reader([line[:50_000]], delimiter), []))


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
