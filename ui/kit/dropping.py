"""This module finds what the GM has pasted or dropped."""

from pathlib import Path

from PySide6.QtCore import QMimeData


def sources_in(held: QMimeData) -> list[Path | str]:
    """Return the files in a paste or a drop, or its text if it has no files."""
    files: list[Path | str] = [Path(url.toLocalFile()) for url in held.urls() if url.isLocalFile()]
    return files or ([held.text()] if held.text().strip() else [])
