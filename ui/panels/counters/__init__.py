"""Counters in the window: their rows, the page of one, and the awards of an evening."""
