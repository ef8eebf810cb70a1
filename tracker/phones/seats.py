"""Defines which phones hold which characters, and makes and checks their secrets."""

import hashlib
import secrets
from typing import Annotated

from msgspec import Meta, Struct

_SECRET_BYTES = 16


class SeatedPhone(Struct, frozen=True, forbid_unknown_fields=True):
    id: int
    code: str
    secret_hash: Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]
    character_ids: Annotated[tuple[int, ...], Meta(min_length=1)]


class Seating(Struct, frozen=True, forbid_unknown_fields=True):
    """What is kept of a campaign's phones when Winded is closed."""

    link_secret: Annotated[str, Meta(pattern="^[A-Za-z0-9_-]{22}$")]
    phones: tuple[SeatedPhone, ...] = ()


def new_secret() -> str:
    return secrets.token_urlsafe(_SECRET_BYTES)


def hash_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def is_secret_of(secret: str, secret_hash: str) -> bool:
    """Return whether the secret has this hash. The comparison takes constant time."""
    return secrets.compare_digest(hash_of(secret), secret_hash)
