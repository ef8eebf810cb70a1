"""What can be imported from. This is apart from the importers, which are slow to load."""

from pathlib import Path
from typing import NamedTuple


class Paste(NamedTuple):
    """What the clipboard holds. A browser offers HTML too, which keeps a table's columns."""

    text: str
    html: str = ""


Source = Path | str | Paste
