"""The journal of what has happened."""
