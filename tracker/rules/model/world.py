"""Defines the whole state of a campaign, as immutable values."""

from tracker.rules.model.calendar import FIRST_MORNING, Calendar
from tracker.rules.model.character import Character
from tracker.rules.model.commands import AgendaStep
from tracker.rules.model.counters import Counters
from tracker.rules.model.counts import Count, Offset
from tracker.rules.model.effects import Parts, Timer
from tracker.rules.model.fight import Fight
from tracker.rules.model.journal import Entry
from tracker.rules.model.rolls import NOBODY, Roll, RollRecord
from tracker.rules.model.saved import Saved
from tracker.rules.model.steps import Move
from tracker.rules.model.stock import Stock
from tracker.rules.model.tables import Table


class Pending(Saved, frozen=True):
    """A roll that the GM must type. Its step has changed nothing yet, and will run again."""

    roll: Roll
    made: tuple[RollRecord, ...] = ()
    """The rolls that the step made before this one. They keep their totals when it runs again."""
    so_far: tuple[Entry, ...] = ()
    """What the step had written when it stopped."""
    kept: tuple[RollRecord, ...] = ()
    """Later rolls that were answered before their turn, or made before an amendment (B3).

    They count if they come up before the clock moves.
    """
    adjusted: tuple[Roll, ...] = ()
    """Later rolls that were adjusted before their turn, or before an amendment (H1)."""


class RecordedOrder(Saved, frozen=True, omit_defaults=True):
    """An order that was given, kept so that an amendment can play it again (A1)."""

    order: AgendaStep
    """An order, a `Stop` or a `Pay`."""
    at: Count
    """The second at which it was given."""
    entry: Count
    """The place in the journal at which its entries begin."""
    awaited: Pending | None = None
    """For a `Stop`, the roll that was awaited when the clock was stopped."""
    dropped: tuple[AgendaStep, ...] = ()
    """For a `Stop`, what was left on the agenda. Format 3 did not keep this."""
    seed: int | None = None
    """For an order that chooses its targets at random, the seed from which it chose them."""


class World(Saved, frozen=True, kw_only=True):
    elapsed: Count = 0
    characters: tuple[Character, ...] = ()
    options: dict[str, str]
    stores: dict[str, Stock] = {}
    party_counters: Counters = ()
    seed: int
    counter: Count = 0
    """How many dice have been thrown from the seed."""
    next_id: Count = 1
    agenda: tuple[AgendaStep, ...] = ()
    """The steps that are left of an action that awaits a roll or has halted."""
    pending: Pending | None = None
    deferred: Pending | None = None
    """A roll that is due in the second at which an amendment left the clock halted (A3).

    It is not awaited until the clock goes on, and no replay may make it before then.
    """
    alarms: tuple[Entry, ...] = ()
    """Why the clock has halted, or will halt once this second is done."""
    interrupted_trip: tuple[AgendaStep, ...] = ()
    """What was on the agenda when the latest trip was stopped before its end."""
    definitions: dict[str, Parts] = {}
    tables: dict[str, Table] = {}
    """Each under its `key`."""
    timers: tuple[Timer, ...] = ()
    fight: Fight | None = None
    chapters: tuple[tuple[str, Count], ...] = ()
    """Each chapter's title, and the second at which it began."""
    held_ids: tuple[int, ...] = ()
    """Whom players' phones held at the latest action. Their rolls are players' rolls (C4)."""
    origin: Offset = FIRST_MORNING
    drift: Offset = 0

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.options["calendar"], self.origin, self.drift)

    @property
    def roller(self) -> str:
        """The name of whoever must make the awaited roll."""
        assert self.pending is not None
        character_id = self.pending.roll.character_id
        return "The GM" if character_id == NOBODY else self.character(character_id).name

    @property
    def next_roll(self) -> Pending | None:
        """The roll before which play stands, whether it is awaited or deferred."""
        return self.pending or self.deferred

    @property
    def halted(self) -> bool:
        return bool(self.agenda) and self.pending is None

    @property
    def move(self) -> Move | None:
        """The move of the clock that has halted, or that awaits a roll."""
        return self.agenda[0] if self.agenda and isinstance(self.agenda[0], Move) else None

    def character(self, character_id: int) -> Character:
        return next(each for each in self.characters if each.id == character_id)
