"""The table of characters."""
