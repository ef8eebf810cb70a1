"""Cutting a line into words."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tracker.rules.text.refusal import Refused

_QUOTES = str.maketrans("\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}", '""')
# A comma carries a word over a space, so that `Ana, Bo` is one WHO.
WORD = re.compile(r'(?:"[^"]*(?:"|$)|,\s*+(?![A-Za-z][\w-]*=)|[^\s"])+')
_NAMED = re.compile(r"([A-Za-z][\w-]*)=(.*)", re.DOTALL)


class Words(NamedTuple):
    plain: list[str]
    named: dict[str, str]
    people: Mapping[str, tuple[int, ...]] = {}
    """The ids that each named WHO means, once they have been looked up."""


def straight(line: str) -> str:
    """Curly quotes count as quotes, unless the line has straight ones for that."""
    return line if '"' in line else line.translate(_QUOTES)


def unquoted(word: str) -> str:
    """Within quotes, two of them stand for one."""
    return re.sub(r'"((?:[^"]|"")*)"?', lambda part: part[1].replace('""', '"'), word)


def in_quotes(word: str) -> str:
    """The word as it must be typed."""
    if word and not re.search(r'[\s"“”=,]', word):
        return word
    return '"' + word.replace('"', '""') + '"'


def split(text: str) -> Words:
    text = straight(text)
    if text.count('"') % 2:
        raise Refused("A double quote is opened and not closed.")
    words = Words([], {})
    for word in WORD.findall(text):
        if named := _NAMED.fullmatch(word):
            if named[1].casefold() in words.named:
                raise Refused(f"{named[1]} is given twice.")
            words.named[named[1].casefold()] = unquoted(named[2])
        else:
            words.plain.append(unquoted(word))
    return words


def split_lines(text: str) -> list[str]:
    """At each semicolon outside quotes."""
    lines = re.findall(r'(?:"[^"]*(?:"|$)|[^;"])+', straight(text))
    return [line.strip() for line in lines if line.strip()]
