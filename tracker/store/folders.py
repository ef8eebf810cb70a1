"""Where Winded keeps what is not part of any campaign."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """Backups, the demo, preferences and the error log. WINDED_HOME moves it."""
    return Path(os.environ.get("WINDED_HOME") or platformdirs.user_data_path("winded", False))
