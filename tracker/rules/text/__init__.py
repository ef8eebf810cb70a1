"""This package holds helpers for parsing and writing text, and the errors for refused commands."""
