"""Declares the verbs `amend` and `spend`."""

import msgspec

from tracker.amending.new_totals import read_signed_change
from tracker.rules.model import Act, Ids, Request, limits
from tracker.rules.spec import (
    ONE_CHARACTER,
    WHO,
    Field,
    Part,
    Total,
    Verb,
    Verbatim,
    Whole,
    declare_verbs,
    named_part,
)
from tracker.rules.text import Refused


class Amend(msgspec.Struct, Request, frozen=True):
    character_id: int
    total: str
    """The new total or, if it begins with a sign, a change to the present one (Y1)."""
    back: int = 1
    """Which of the character's rolls to amend, counting back from the latest, which is 1."""
    is_damage: bool = False
    """Whether it counts and amends the hits on them that were typed as a number instead (B6)."""


class Spend(msgspec.Struct, Request, frozen=True):
    character_id: int
    total: str | None = None
    back: int | None = None
    """Which of their rolls to spend it on, as in `Amend`. By default it is their latest test."""
    from_phone: bool = False


def _amend_request(character_id: int, words: tuple[str, ...], back: int | None = None) -> Amend:
    is_damage = len(words) > 1 and words[-1].casefold() == "damage"
    total = " ".join(words[:-1] if is_damage else words)
    read_signed_change(total)  # Other text is refused here, so that it is tried as a name instead.
    return Amend(character_id, total, back or 1, is_damage)


def _amend_values(request: Amend) -> dict[str, object]:
    words = (request.total, "damage") if request.is_damage else (request.total,)
    return {"words": words, "back": request.back if request.back > 1 else None}


def _spend_request(
    character_ids: Ids, total: str = "", back: int | None = None, on: str | None = None
) -> Request:
    if on is not None:
        named = {"on": on, "back": str(back)} if back else {"on": on}
        return Act("spend", character_ids, tuple(total.split()), named)
    if len(character_ids) != 1:
        raise Refused("Name one character here.")
    if total:
        Total(-limits.NUMBER).read(total)  # As above, other text is tried as a name.
    return Spend(character_ids[0], total or None, back)


_BACK = named_part(Field("back", "Back", Whole(1), unset="the latest"), "N")
declare_verbs(
    Amend,
    Verb(
        "amend",
        "Change a roll to a total, or by +4, -2 or +1D. What followed is worked out again.",
        ONE_CHARACTER,
        Part("words", "TOTAL [damage]", "list"),
        _BACK,
        build=_amend_request,
        values=_amend_values,
    ),
)
declare_verbs(
    Spend,
    Verb(
        "spend",
        "Spend a Fate Point to roll their latest test again, or a Character Point to add a die.",
        WHO,
        Part("total", place="words", is_optional=True),
        _BACK,
        named_part(Field("on", "On", Verbatim()), ""),
        shapes=lambda: ["[TOTAL] [back=N]", "on=healing|stun"],
        build=_spend_request,
        values=lambda request: {"character_ids": (request.character_id,), "on": None},
    ),
)
