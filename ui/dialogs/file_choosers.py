"""Asking for a file's name."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget


def ask_to_save(window: QWidget, title: str, name: str, kinds: str) -> Path | None:
    """The name's ending is added before the dialog asks about replacing a file."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(
        window, title, documents if Path(documents).is_dir() else str(Path.home()), kinds
    )
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def ask_to_open(window: QWidget, title: str, kinds: str) -> Path | None:
    chosen, _ = QFileDialog.getOpenFileName(window, title, "", f"{kinds};;All files (*)")
    return Path(chosen) if chosen else None
