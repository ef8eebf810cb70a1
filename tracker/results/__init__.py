"""Turns the entries of an order into a result card, for the GM or for the players."""

from tracker.results.card import CardCell, CardLine, CardRow, ResultCard
from tracker.results.making import entries_in_full, latest_entries, result_card
from tracker.results.names import short_names, shorter_names, with_short_names
from tracker.results.reading import is_an_amendment, is_harm
from tracker.results.reminders import reminder_lines
from tracker.results.sentences import LONGEST_HEADLINE
