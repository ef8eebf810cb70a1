"""What all the values in a campaign's file share."""

from msgspec import Struct


class Saved(Struct, frozen=True, forbid_unknown_fields=True):
    """A field that this build does not know refuses the file, since a save would drop it."""
