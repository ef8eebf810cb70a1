"""Replacing a file so that a crash leaves either the old one or the new one."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path


def beside(path: Path, ending: str) -> Path:
    return path.with_name(f".{path.name}.{ending}")


def replace_file(path: Path, data: bytes) -> None:
    """A symbolic link stays a link, and the file keeps its permissions."""
    path = Path(os.path.realpath(path))
    exists = path.exists()
    if exists and not (path.is_file() and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "It is read-only, or not a file")
    draft = beside(path, "tmp")
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            if exists:
                with suppress(OSError):  # Some drives have no permissions to keep.
                    shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
        raise
    # The new file is in place by now, so a folder that cannot be synced is no failure.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
