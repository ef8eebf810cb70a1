"""This package converts typed lines to commands, and commands back to lines."""

from tracker.language.parsing import parse_line
from tracker.language.verbs import Request, Verb, verbs
from tracker.language.writing import write_line

__all__ = ["Request", "Verb", "parse_line", "verbs", "write_line"]
