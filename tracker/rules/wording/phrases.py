"""Fills in the phrases of `resources/phrases.toml`, which explains their syntax."""

import pkgutil
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from string import Formatter
from typing import Any, NamedTuple

from tracker.rules.model import Fact, Value, duration_in_brief, interval_words
from tracker.rules.spec import join_names
from tracker.rules.text import (
    capitalized,
    count_with_noun,
    format_number,
    join_words,
    ordinal,
    signed,
    singular,
    unhyphenated,
)

_MOST_NAMES = 5
_THROWN = re.compile("([Gg]renade|[Dd]etonator|[Bb]omb)s?$")
_AGREEMENT = re.compile(r"\[([^|\]]*)\|([^\]]*)\]")


class Phrase(NamedTuple):
    singular: str
    plural: str
    follows_names: bool
    """Whether it completes a sentence that begins with the names of an entry's subjects."""

    @classmethod
    def parse(cls, template: str, *, follows_names: bool) -> "Phrase":
        return cls(_AGREEMENT.sub(r"\1", template), _AGREEMENT.sub(r"\2", template), follows_names)


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flattened(value, f"{prefix}{key}.")


def _load() -> dict[str, Phrase]:
    sections = tomllib.loads((pkgutil.get_data("resources", "phrases.toml") or b"").decode())
    return {
        kind: Phrase.parse(template, follows_names=section == "events")
        for section, table in sections.items()
        for kind, template in _flattened(table)
    }


PHRASES = _load()


def say(value: Value, *, plural: bool = False, **more: Value) -> str:
    """Return a fact in words. `more` holds the values that its entry supplies."""
    if isinstance(value, Fact):
        phrase = PHRASES[value.kind]
        template = phrase.plural if plural else phrase.singular
        return _filled(template, more | value.values)
    if isinstance(value, tuple):
        return ", ".join(map(say, value))
    if isinstance(value, int | float):
        return format_number(value)
    return value or ""


def _word(value: Value, vocabulary: str, otherwise: str = "") -> str:
    """Return the words for a key. Any other text is a name, or was saved as words by format 3."""
    if isinstance(value, tuple):
        return join_words([_word(each, vocabulary, otherwise) for each in value])
    phrase = PHRASES.get(f"{vocabulary}.{value}") if isinstance(value, str) else None
    return phrase.singular if phrase else _FORMATS[otherwise](value)


_FORMATS: dict[str, Callable[[Any], str]] = {
    "": say,
    "time": duration_in_brief,
    "interval": interval_words,
    "ordinal": ordinal,
    "signed": signed,
    "words": unhyphenated,
    "capital": lambda value: capitalized(unhyphenated(say(value))),
    "title": lambda value: unhyphenated(value).title(),
    "lower": lambda value: say(value).lower(),
    "and": lambda values: join_words(list(map(say, values))),
    "semicolons": lambda values: "; ".join(map(say, values)),
    "bracketed": lambda value: f"({text})" if re.search("[,;] ", text := say(value)) else text,
    "names": lambda names: join_names(names, _MOST_NAMES),
    "statements": lambda values: ". ".join(say(each).removesuffix(".") for each in values),
    "clause": lambda value: say(value).removesuffix("."),
    "sentence": lambda value: f"{say(value).removesuffix('.')}.",
    "sentences": lambda values: " ".join(map(say, values)),
}


@cache
def _parts(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def _filled(template: str, values: Mapping[str, Value]) -> str:
    """Treat a missing value as empty, because older entries lack those that were added."""
    words = ""
    for text, name, form, _ in _parts(template):
        words += text
        if name and form is not None:
            words += _formatted(values.get(name), _filled(form, values) if "{" in form else form)
    return words


def _formatted(value: Value, form: str) -> str:
    if form.startswith(("?@", "!@")):
        vocabulary, _, text = form[2:].partition(" ")
        return text if (f"{vocabulary}.{value}" in PHRASES) == (form[0] == "?") else ""
    if form.startswith("?"):
        return form[1:] if value else ""
    if form.startswith("!"):
        return "" if value else form[1:]
    if form.startswith("or "):
        return say(value) or form[3:]
    if value is None:
        return ""
    if form.startswith("@"):
        return _word(value, *form[1:].split())
    if form.startswith("#") and isinstance(value, int | float):
        return count_with_noun(value, form[1:])
    if form.startswith("of "):
        return f"{say(value)} {singular(form[3:]) if value == 1 else form[3:]}"
    if form.startswith("for ") and isinstance(value, int):
        if _THROWN.search(weapon := form[4:]):
            return count_with_noun(value, singular(weapon))
        return f"{count_with_noun(value, 'shot')} for {weapon}"
    return _FORMATS[form](value)
