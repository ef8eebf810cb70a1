"""Turns facts into sentences. Rules cannot import it, so none depends on wording."""

from tracker.rules.wording.entries import (
    LANDS,
    can_be_shared,
    entries_text,
    entry_sentence,
    entry_text,
    shared_sentence,
)
from tracker.rules.wording.news import group_sentence, news_groups
from tracker.rules.wording.phrases import PHRASES, say
from tracker.rules.wording.rolls import (
    describe_difficulty,
    describe_need,
    describe_reason,
    describe_result,
    describe_roll,
    describe_sum,
    describe_target,
    describe_term,
    describe_with_dice,
    is_a_plain_test,
    roll_name,
    roll_title,
    sum_in_brief,
    with_hit_number,
)
