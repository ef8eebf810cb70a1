"""Holds helpers for parsing and writing text, and the errors for refused commands."""

from tracker.rules.text.refusal import (
    Cancelled,
    Inapplicable,
    PermanentObstacle,
    Refused,
    did_you_mean,
    quoted,
)
from tracker.rules.text.splitting import (
    WORD,
    Words,
    quote_if_needed,
    split,
    split_lines,
    split_list,
    straighten_quotes,
    unquoted,
)
from tracker.rules.text.words import (
    MINUS,
    capitalized,
    count_with_noun,
    format_number,
    initials,
    join_words,
    keyword,
    ordinal,
    percent,
    plural,
    shortened,
    signed,
    singular,
    unhyphenated,
    without_control_characters,
    without_typography,
)
