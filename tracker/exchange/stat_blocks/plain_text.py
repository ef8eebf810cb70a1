"""Text from a PDF, a web page or a wiki, without its typography and markup."""

import html
import re
import unicodedata

from tracker.rules.text.words import without_control_characters

RULE = "___"
"""Stands alone on a line, for any row of underscores or dashes."""

_STEPS = [
    (re.compile(pattern), instead)
    for pattern, instead in (
        (r"\r\n?|[\f\v\u2028\u2029]|(?i:<(?:br|/p|/li|/tr|/div) ?/?>)", "\n"),
        (r"(?i)</?(?:b|i|u|p|em|strong|span|div|li|ul|small|sup|td|th|tr)\b[^<>]{0,200}>", " "),
        (r"[\x00-\x09\x0e-\x1f\x7f ]+", " "),
        (r" ?\n ?", "\n"),
        (r"\n{3,}", "\n\n"),
        (r"\xad\s{0,2}", ""),
        ("[\u2010-\u2012\u2212]", "-"),
        (r"(?<=[a-z]{2})-\n\n?(?=[a-z]{2})|(?<=[A-Z]{3})-\n\n?(?=[A-Z]{3})", ""),
        (r"(?m)^(?:[_*=─━]{3,}|[-—]{4,}|---)$|_{8,}", "\n\0\n"),
        (r"(?m)^={2,6} ?([^=\n]{1,200}?) ?={2,6}$", r"# \1"),
        (r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{1,200})\]\]", r"\1"),
        (r"\[([^\[\]]{1,200})\]\(http[^() ]{0,500}\)", r"\1"),
        (r"(?m)^[*>]+ ", "- "),
        (r"(?<![(0-9])\*+|\*{2,}|'{2,}|`+|(?<!\w)_+|_+(?!\w)", ""),
        ("\0", RULE),
        (r"\s:(?!-)", ":"),
        (r"  +", " "),
        (r" ?\n ?", "\n"),
        (r"\n{3,}", "\n\n"),
    )
]


def tidied(text: str) -> str:
    """No run of white space is longer than a blank line, which keeps every search linear."""
    text = unicodedata.normalize("NFKC", without_control_characters(html.unescape(text)))
    for pattern, instead in _STEPS:
        text = pattern.sub(instead, text)
    text = text.strip()
    if " " not in text:  # A word a line.
        text = re.sub(r"(?<!\n)\n(?!\n)", " ", text)
    # A blank line inside a sentence means nothing. Every pattern then needs only `\s`.
    return re.sub(r"\n\n", "\u2029", text)


def flat(text: str) -> str:
    return " ".join(text.split())


def masked(text: str) -> str:
    """Of the same length, with nothing inside its brackets."""
    return re.sub(r"\([^()]{0,400}\)", lambda found: f"({' ' * (len(found[0]) - 2)})", text)
