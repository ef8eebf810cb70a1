"""Keeps each campaign's link and seats in the user's data folder, for that user alone."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import msgspec

from tracker.phones.seats import Seating, new_secret
from tracker.rules.text import Refused
from tracker.store import data_folder, replace_file


def seats_path(campaign_id: str) -> Path:
    return data_folder() / "phones" / f"seats-{quote(campaign_id, safe='')}.json"


def read_seating(path: Path) -> Seating:
    """Return what was saved, or a new link and no phones if nothing was."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=Seating)
    except (FileNotFoundError, NotADirectoryError):
        return Seating(new_secret())
    except OSError as error:
        raise Refused(f"The list of phones in {path} cannot be read: {error.strerror}.") from None
    except (ValueError, msgspec.DecodeError, RecursionError):
        pass  # The error could quote a secret, so it is not passed on.
    try:
        path.replace(path.with_suffix(".damaged"))
    except OSError:
        raise Refused(f"The list of phones in {path} is damaged. Delete that file.") from None
    raise Refused(
        "The list of phones was damaged, and has been set aside. "
        "Start sharing again, and have the players scan the new code."
    )


def write_seating(path: Path, seating: Seating) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _keep_private(path.parent, 0o700)
        replace_file(path, msgspec.json.encode(seating))
        _keep_private(path, 0o600)
    except OSError as error:
        raise Refused(f"The list of phones cannot be saved in {path}: {error.strerror}.") from None


def _keep_private(path: Path, mode: int) -> None:
    with suppress(OSError):  # Some drives have no permissions.
        path.chmod(mode)
