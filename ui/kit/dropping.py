"""What a paste or a drop brings."""

from pathlib import Path

from PySide6.QtCore import QMimeData


def sources_in(held: QMimeData) -> list[Path | str]:
    """Its files, or else its text."""
    files: list[Path | str] = [Path(url.toLocalFile()) for url in held.urls() if url.isLocalFile()]
    return files or ([held.text()] if held.text().strip() else [])
