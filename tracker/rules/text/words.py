"""Formats the numbers, lists and names that appear in English sentences."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

MINUS = "\N{MINUS SIGN}"
# Zero-width joiners and non-joiners are kept, because Persian and emoji need them.
_HIDDEN = re.compile(
    "[\x80-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb]"
)
_MODEL_OR_HYPHEN = re.compile(r"\b(?P<model>[a-z]{1,3}-\d+[a-z]?\b|[a-z]-(?=wing)|at-[a-z]t\b)|-")


def without_control_characters(text: str) -> str:
    """Remove invisible characters that could reverse a line or control a terminal."""
    return _HIDDEN.sub("", text)


def signed(number: int, unit: str = "", pips: int = 0) -> str:
    """Format a modifier, like `−10`, `+2D`, `−1D−2` or `+1`."""
    whole = f"{number:+}{unit}" if number or not pips else ""
    return (f"{whole}{pips:+}" if pips else whole).replace("-", MINUS)


def format_number(number: float) -> str:
    """Format a number with a true minus sign and at most two decimals."""
    return f"{number:.2f}".rstrip("0").rstrip(".").replace("-", MINUS)


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number:,}{endings.get(number % 10, 'th')}"


def count_with_noun(number: float, noun: str) -> str:
    """Return a number with its noun in the singular or plural, like `3 days`."""
    return f"{format_number(number)} {noun}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    """Format a probability as a whole percentage. A near certainty is never 0% or 100%."""
    if 1e-12 < share < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < share < 1 - 1e-12 else f"{abs(share):.0%}"


def join_words(items: Sequence[str], joiner: str = "and", most: int = 99) -> str:
    """Join items like `a, b and c`. A list that is too long ends with a count of the others."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} others"]
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def unhyphenated(keyword: str) -> str:
    """Return a keyword as words. A model that follows a colon is spelt like YT-1300 or X-wing."""
    if ":" not in keyword:
        return keyword.replace("-", " ")
    skill, _, specialization = keyword.partition(":")
    return f"{skill.replace('-', ' ')}:{_MODEL_OR_HYPHEN.sub(_model_or_space, specialization)}"


def _model_or_space(found: re.Match[str]) -> str:
    return found["model"].upper() if found["model"] else " "


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def without_typography(text: str) -> str:
    """Replace wide letters, non-breaking spaces and dashes with their plain equivalents."""
    return re.sub("[\u2010-\u2014\u2212]", "-", unicodedata.normalize("NFKC", text)).strip()


@lru_cache(maxsize=4096)
def keyword(text: str) -> str:
    """Return text as commands spell it: `Sound Constitution` becomes `sound-constitution`."""
    return re.sub(r"[\s_]+", "-", without_typography(text).casefold())


def plural(name: str) -> str:
    """Return the plural of a name, like `Armsmen` or `Hounds of the Deep`."""
    head, of, rest = name.partition(" of ")
    for ending, replacement in (
        ("(?<!hu)man$", "men"),
        ("(?<=[^aeiou])y$", "ies"),
        ("(s|x|ch|sh)$", r"\1es"),
        ("$", "s"),
    ):
        if re.search(ending, head, re.IGNORECASE):
            return re.sub(ending, replacement, head) + of + rest
    return name


def singular(name: str) -> str:
    """Return the singular of a name like `Stims`. One like `Stress` or `Fuel` stays as it is."""
    head, of, rest = name.partition(" of ")
    if not re.search("([aiosu]|ic|ve|['’])s$", head):
        head = re.sub("(?<=[^aeiou])ies$", "y", head)
        head = re.sub("((?<=tch|rch)|(?<=sh|ss|ox))es$|(?<=[A-Za-z])s$", "", head)
    return head + of + rest


def shortened(text: str, most: int) -> str:
    """Return the text as one printable line, cut with an ellipsis if it is too long."""
    line = "".join(letter if letter.isprintable() else " " for letter in text[: most + 1])
    return line if len(line) <= most else f"{line[: most - 1]}…"


def initials(name: str) -> str:
    """Return the first letters of a name's last two words, so that a title is passed over."""
    return "".join(word[0] for word in re.findall(r"\w[\w'’-]*", name)[-2:]).upper()
