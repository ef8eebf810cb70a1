"""The selection in full, and the entry for its actions."""
