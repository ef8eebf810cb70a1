"""The state of a campaign, as frozen values."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta

from tracker.rules.model.calendar import FIRST_MORNING, Calendar
from tracker.rules.model.commands import Activity, AgendaStep, Order, Pay, Stop
from tracker.rules.model.counts import Count, Offset
from tracker.rules.model.effects import Effect, Parts, Timer
from tracker.rules.model.fight import Fight
from tracker.rules.model.gametime import NIGHT
from tracker.rules.model.options import Options
from tracker.rules.model.rolls import NOBODY, Modifier, Roll, RollRecord
from tracker.rules.model.saved import Saved

State = Literal["awake", "unconscious", "comatose", "disabled", "dead"]
Role = Literal["pc", "npc", "foe"]
EntryKind = Literal["clock", "action", "routine", "change", "alarm", "note", "chapter"]
Topic = Literal["", "fight", "turn", "peace", "death", "trip", "aside"]
"""What an entry marks. An aside is no action's own, and so outlasts a replay."""


LAST_RANK = 99


class RestPeriod(Saved, frozen=True):
    """An unbroken rest or sleep (C3). It can be taken up again in the second that it ended."""

    since: Count = 0
    until: Count | None = 0
    broken: Count = 0
    """The seconds of this night's breaks, by which `since` has been put later (X1)."""
    once_until: Count = 0
    """The end of a long camp, in which only one full sleep counts (X2)."""

    def turned(self, now: int, longest_break: int = 0) -> "RestPeriod":
        """Ended if it is going on, and going on if it has ended."""
        if self.until is None:
            return RestPeriod(self.since, now, self.broken, self.once_until)
        gap = now - self.until
        if gap and (self.broken + gap > longest_break or not (self.until - self.since) % NIGHT):
            return RestPeriod(now, None)
        return RestPeriod(self.since + gap, None, self.broken + gap, self.once_until)

    def paused_until(self, now: int) -> "RestPeriod":
        """As if it had only just ended."""
        gap = 0 if self.until is None else now - self.until
        return RestPeriod(self.since + gap, now, self.broken, self.once_until)

    def reaches(self, at: int) -> bool:
        return self.until is None or at <= self.until


class Character(Saved, frozen=True, kw_only=True):
    """What every system's sheet starts from.

    Times on a sheet are on the character's own clock, which reads 0 when they join and stands
    while they are set aside. So no rule has to know about either.
    """

    id: Count
    name: str
    system: str
    role: Role = "pc"
    dead: bool = False
    notes: str = ""
    groups: tuple[str, ...] = ()
    activity: Activity = "active"
    rest: RestPeriod = RestPeriod()
    sleep: RestPeriod = RestPeriod()
    epoch: int = 0
    """The campaign's second at which the character's own clock read 0."""
    aside: bool = False
    safe: bool = False
    """In downtime, where they want for nothing (X7)."""
    seen_at: Count = 0
    seen_rank: int = LAST_RANK
    """Everything up to this rank within the second `seen_at` has been dealt with."""

    effects: tuple[Effect, ...] = ()
    """Oldest first."""

    @property
    def own_state(self) -> State:
        """By the system's own rules, whatever an effect does."""
        return "dead" if self.dead else "awake"

    @property
    def state(self) -> State:
        state = self.own_state
        if self.effects and state == "awake" and any(each.out for each in self.effects):
            return "unconscious"
        return state

    @property
    def is_vehicle(self) -> bool:
        return False

    @property
    def dying(self) -> bool:
        """Sure to die soon without help, by the system's own rules."""
        return False

    @property
    def exerting(self) -> bool:
        return False

    def longest_break(self, options: Options) -> int:
        """For how long in all a sleep can be broken, and still go on."""
        return 0

    def bears(self, effect: str) -> bool:
        return any(each.is_called(effect) for each in self.effects)

    @property
    def resting(self) -> bool:
        return self.rest.until is None

    def modifiers(self, options: Options) -> Iterable[Modifier]:
        """Those that the character's own system gives them just now."""
        return ()

    def counts_as(self, trait: str) -> set[str]:
        """A trait, and any other whose modifiers it shares."""
        return {trait}

    def own_time(self, elapsed: int) -> int:
        return self.seen_at if self.aside else elapsed - self.epoch

    def beat(self, since: int, every: int, rank: int) -> int:
        """When a repeating event next falls due. Beats that passed unneeded are not owed."""
        done = self.seen_at if rank <= self.seen_rank else self.seen_at - 1
        return since + every * ((done - since) // every + 1 if done > since else 1)


class Stock(Saved, frozen=True):
    amount: Annotated[float, Meta(ge=0, le=10**15)]
    short_at: Count | None = None
    """When it first fell short since it was set."""


class Pending(Saved, frozen=True):
    """An awaited roll. Its event has left no trace yet, and is run again with the answers."""

    roll: Roll
    answers: tuple[int, ...] = ()
    so_far: str = ""
    made: tuple[RollRecord, ...] = ()
    """The answers in full, which format 1 did not keep."""


class RecordedOrder(Saved, frozen=True, omit_defaults=True):
    """An order as it was given, so that it can be played again (A1)."""

    order: Order | Stop | Pay
    at: Count
    entry: Count
    """The place in the journal at which its entries begin."""
    awaited: Pending | None = None
    """Of a move that was stopped at a roll."""


class World(Saved, frozen=True, kw_only=True):
    elapsed: Count = 0
    characters: tuple[Character, ...] = ()
    options: dict[str, str]
    stores: dict[str, Stock] = {}
    seed: int
    counter: Count = 0
    next_id: Count = 1
    agenda: tuple[AgendaStep, ...] = ()
    """What is left of an action that awaits a roll or has halted."""
    pending: Pending | None = None
    alarms: tuple[str, ...] = ()
    """Why the move halted, or will once this second is done."""
    definitions: dict[str, Parts] = {}
    timers: tuple[Timer, ...] = ()
    fight: Fight | None = None
    chapters: tuple[tuple[str, Count], ...] = ()
    """Each one's title, and the second at which it began."""
    origin: Offset = FIRST_MORNING
    drift: Offset = 0

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.options["calendar"], self.origin, self.drift)

    @property
    def roller(self) -> str:
        """Whose roll is awaited."""
        assert self.pending is not None
        character = self.pending.roll.character_id
        return "The GM" if character == NOBODY else self.character(character).name

    @property
    def halted(self) -> bool:
        return bool(self.agenda) and self.pending is None

    def character(self, wanted: int) -> Character:
        return next(character for character in self.characters if character.id == wanted)


class PartyState(Saved, frozen=True):
    """How things stood as a chapter ended, for its recap."""

    sheets: tuple[dict[str, Any], ...]
    """The allies', each without the fields that are as on a blank one."""
    stores: dict[str, Stock]
    timers: tuple[Timer, ...]


class Entry(Saved, frozen=True, omit_defaults=True):
    """A line of the journal."""

    elapsed: Count
    kind: EntryKind
    text: str
    who: str | None = None
    who_id: int | None = None
    reading: tuple[float, float] | None = None
    """The character's fatigue and health afterwards, each from 0 to 1."""
    secret: bool = False
    topic: Topic = ""
    rolls: tuple[RollRecord, ...] = ()
    role: Role | None = None
    """The character's at the time, which format 1 did not keep."""
    standing: PartyState | None = None

    @property
    def deed(self) -> str:
        """What `who` does, without their name or the rolls that came with it."""
        told = self.text.removeprefix(f"{self.who} ")
        if (rolled := told.find("): rolled ")) >= 0:
            told = told[:rolled].rpartition(". ")[0] or told
        return told.removesuffix(".")
