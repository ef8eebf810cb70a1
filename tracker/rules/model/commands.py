"""Defines the commands that buttons, menus and typed lines send to the engine."""

from __future__ import annotations

from typing import ClassVar, Literal

from tracker.rules.model.rolls import Roll
from tracker.rules.model.saved import Saved

Activity = Literal["active", "resting", "sleeping"]
ACTIVITY_VERBS = {"active": "rise", "resting": "rest", "sleeping": "sleep"}
Ids = tuple[int, ...]


class Request:
    """Anything that a typed line or a control can ask for."""

    __slots__ = ()


class AgendaStep:
    """Anything that is saved with the agenda or the undo history, and read back by its tag.

    So a tag is part of the file format, and stays as it is when its class is renamed.
    """

    __slots__ = ()


class Order(Saved, AgendaStep, Request, frozen=True):
    """A command that starts something, and so can be part of a plan.

    Each is declared in the engine, beside its feature. Those in this file are needed by the games.
    """

    picks_targets: ClassVar[bool] = False
    """Whether it chooses targets from the campaign's seed, which a replay then needs."""


class ClockOrder(Order, frozen=True):
    """An order that may move the clock."""


class Edit(Order, frozen=True, tag="Edit"):
    character_ids: Ids
    fields: dict[str, str]


class Act(Order, frozen=True, tag="Act"):
    """One of a system's own actions. Each system reads the arguments in its own way."""

    verb: str
    character_ids: Ids
    words: tuple[str, ...] = ()
    named: dict[str, str] = {}


class Plan(Saved, Request, frozen=True):
    """Several orders as one action."""

    orders: tuple[Order, ...]


class Answer(Saved, Request, frozen=True):
    """Supplies the total of the awaited roll. If there is no total, Winded rolls it."""

    total: int | str | None = None
    """The total. Text such as `00` or `9+4` is interpreted according to the roll's dice."""
    rest: bool = False
    """Whether Winded should also make all the remaining rolls of the action."""
    decline: bool = False
    """Whether the roll, which must be optional, is not made at all."""
    early: Roll | None = None
    """A later roll of the group that this answers instead. It is kept until its turn comes."""
    from_phone: bool = False


class Adjust(Saved, Request, frozen=True):
    """Adds an amount, or the optional clauses of a name, to the awaited roll (H1)."""

    change: str
    rolls: tuple[Roll, ...] = ()
    """The rolls of the group that it is for instead, as they stand now."""


class ContinueAfterHalt(Saved, Request, frozen=True):
    pass


class Stop(Saved, AgendaStep, Request, frozen=True, tag="Stop"):
    pass


class Pay(Saved, AgendaStep, frozen=True, tag="Pay"):
    """Deducts the point that a character used with the `spend` command."""

    character_id: int
