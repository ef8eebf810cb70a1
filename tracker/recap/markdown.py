"""This module escapes a user's text so that Markdown does not format it."""

import re

from tracker.rules.text.words import without_control_characters


def literal(text: str) -> str:
    """Return the text on one line, escaped so that Markdown shows it as it was typed."""
    line = " ".join(without_control_characters(text).split())
    return re.sub(r"[\\`*_\[\]<>&|~#]", r"\\\g<0>", line)
