"""What can be asked for. Buttons, menus and typed lines all come down to these."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

Activity = Literal["active", "resting", "sleeping"]
ACTIVITY_VERBS = {"active": "rise", "resting": "rest", "sleeping": "sleep"}
Manner = Literal["timed", "travel", "recovery"]
Ids = tuple[int, ...]


class _Tagged(Struct, frozen=True, tag=True):
    """Tagged, because what is left of an action is saved while a roll is awaited."""


class Add(_Tagged, frozen=True):
    name: str
    system: str
    fields: dict[str, str] = {}
    count: int | None = None


class Edit(_Tagged, frozen=True):
    who: Ids
    fields: dict[str, str]


class Remove(_Tagged, frozen=True):
    who: Ids


class Duplicate(_Tagged, frozen=True):
    who: Ids


class Reorder(_Tagged, frozen=True):
    who: Ids
    to: Literal["up", "down", "first", "last"]


class Group(_Tagged, frozen=True):
    who: Ids
    name: str
    joining: bool = True


class SetAside(_Tagged, frozen=True):
    who: Ids
    aside: bool = True


class SetOptions(_Tagged, frozen=True):
    options: dict[str, str]


class SetStores(_Tagged, frozen=True):
    amounts: dict[str, str]


class Note(_Tagged, frozen=True):
    text: str


class Act(_Tagged, frozen=True):
    """One of a system's own actions. Each system reads the arguments in its own way."""

    verb: str
    who: Ids
    words: tuple[str, ...] = ()
    named: dict[str, str] = {}


class Wait(_Tagged, frozen=True):
    seconds: int
    tick: Literal["first", "later"] | None = None
    """Of a running clock, whose later ticks would flood the journal."""


class NextEvent(_Tagged, frozen=True):
    pass


class SetActivity(_Tagged, frozen=True):
    who: Ids
    activity: Activity
    seconds: int | None = None


class Recover(_Tagged, frozen=True):
    who: Ids


class Travel(_Tagged, frozen=True):
    who: Ids
    seconds: int


Order = (
    Add
    | Edit
    | Remove
    | Duplicate
    | Reorder
    | Group
    | SetAside
    | SetOptions
    | SetStores
    | Note
    | Act
    | Wait
    | NextEvent
    | SetActivity
    | Recover
    | Travel
)
"""A command that starts something, and so can be part of a plan."""


class Plan(Struct, frozen=True):
    """Several orders as one action."""

    orders: tuple[Order, ...]


class Answer(Struct, frozen=True):
    """The awaited roll's total. Without one it is rolled, and with `rest` so are all after it."""

    total: int | None = None
    rest: bool = False


class Continue(Struct, frozen=True):
    pass


class Stop(Struct, frozen=True):
    pass


class Turn(_Tagged, frozen=True):
    """One character's part in an `Act`."""

    verb: str
    who: int
    arguments: dict[str, str]


class Move(_Tagged, frozen=True):
    """A move of the clock that is under way."""

    start: int
    end: int
    who: Ids = ()
    """Those who are active again at its end."""
    manner: Manner = "timed"


Step = Order | Turn | Move
