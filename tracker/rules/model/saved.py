"""What all the values in a campaign's file share."""

from msgspec import Struct

_SAVED_AS = {"character_id": "who", "character_ids": "who"}


class Saved(Struct, frozen=True, forbid_unknown_fields=True, rename=_SAVED_AS):
    """A field that this build does not know refuses the file, since a save would drop it."""
