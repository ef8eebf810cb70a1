"""Propose what a row does, where its words are plain. The words are in `row_phrases.toml`."""

import pkgutil
import re
from collections.abc import Iterable
from functools import cache

import msgspec

_DEGREE = re.compile(
    r"(?i)(?:\badd(?:s|ing)? \+?|\+)([0-9]{1,3})(?: to the \w+)? (?:for (?:each|every)|per) "
    r"degree of failure"
)
_DIE_CODE = re.compile(r"(?<=[0-9])d(?![0-9])")


class _Words(msgspec.Struct, forbid_unknown_fields=True):
    doubts: list[str]
    pieces: dict[str, str]
    numbers: dict[str, str]
    phrases: dict[str, str]
    phrases_of: dict[str, dict[str, str]]


@cache
def _words() -> _Words:
    content = pkgutil.get_data("resources", "row_phrases.toml") or b""
    return msgspec.toml.decode(content, type=_Words)


@cache
def _pattern(phrase: str) -> re.Pattern[str]:
    for name, piece in _words().pieces.items():
        phrase = phrase.replace(f"{{{name}}}", piece)
    return re.compile(rf"\b(?:{phrase})\b")


def lines_in(text: str, games: Iterable[str]) -> list[str]:
    """Return the lines that a row's plain sentences call for, in the order of their words."""
    words, lines = _words(), []
    phrases = dict(words.phrases)
    for game in games:
        phrases |= words.phrases_of.get(game, {})
    for sentence in re.split(r"(?<=[.!?]) ", text.casefold()):
        if any(_pattern(each).search(sentence) for each in words.doubts):
            continue
        found = []
        for phrase, line in phrases.items():
            if match := _pattern(phrase).search(sentence):
                values = {
                    key: words.numbers.get(it, _DIE_CODE.sub("D", it.replace(" ", "")))
                    for key, it in match.groupdict().items()
                }
                found.append((match.end(), line.format(**values)))
        lines += [line for _, line in sorted(found)]
    return list(dict.fromkeys(lines))


def per_degree_in(text: str) -> str:
    """Return what the words above a table add for each degree of failure, if anything."""
    return found[1] if (found := _DEGREE.search(text)) else ""
