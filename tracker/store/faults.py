"""What can go wrong with a campaign's file."""

from tracker.rules import Refused


class Damaged(Refused):
    """The file cannot be read as a campaign. It is left as it is."""


class SaveFailed(Refused):
    """The change did not reach the disk, and so did not happen."""


class ChangedOnDisk(SaveFailed):
    """Something else wrote the file since it was read."""
