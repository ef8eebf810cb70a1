"""Writing anything that is not a campaign, and never over one."""

from pathlib import Path

from tracker.rules import Refused
from tracker.store.atomic import replace_file
from tracker.store.file import is_campaign


def write_export(path: Path, content: bytes) -> None:
    try:
        if is_campaign(path):
            raise Refused(f"{path.name} is a campaign's name. Choose another for the export.")
        replace_file(path, content)
    except OSError as error:
        raise Refused(f"{path} could not be written: {error.strerror}.") from None
