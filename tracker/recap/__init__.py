"""This package writes what has happened as Markdown, either as a digest or as a full record."""
