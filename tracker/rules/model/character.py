"""Defines what the character sheets of all rule systems have in common."""

from collections.abc import Iterable
from typing import Literal

from tracker.rules.model.attacks import LastAttack, ThisRound, WeaponText
from tracker.rules.model.commands import Activity
from tracker.rules.model.counters import Counters
from tracker.rules.model.counts import Count
from tracker.rules.model.effects import Effect
from tracker.rules.model.gametime import NIGHT
from tracker.rules.model.journey import Journey
from tracker.rules.model.options import Options
from tracker.rules.model.rolls import Modifier
from tracker.rules.model.saved import Saved

State = Literal["awake", "unconscious", "comatose", "disabled", "dead"]
Role = Literal["pc", "npc", "foe"]

LAST_RANK = 99
"""Events that fall in the same second happen in order of rank, and none has a higher rank."""


class RestPeriod(Saved, frozen=True):
    """An unbroken rest or sleep (C3). It can be taken up again in the second that it ended."""

    since: Count = 0
    until: Count | None = 0
    """When it ended, or None while it goes on."""
    broken: Count = 0
    """How many seconds of breaks this night has had. `since` is later by that much (X1)."""
    once_until: Count = 0
    """The end of a long camp, in which only one full sleep counts (X2)."""

    def toggled(self, now: int, longest_break: int = 0) -> "RestPeriod":
        """End the period if it is going on. Otherwise resume it, or start a new one."""
        if self.until is None:
            return RestPeriod(self.since, now, self.broken, self.once_until)
        gap = now - self.until
        if gap and (self.broken + gap > longest_break or not (self.until - self.since) % NIGHT):
            return RestPeriod(now, None)
        return RestPeriod(self.since + gap, None, self.broken + gap, self.once_until)

    def paused_until(self, now: int) -> "RestPeriod":
        """Return a period of the same length that has only just ended."""
        gap = 0 if self.until is None else now - self.until
        return RestPeriod(self.since + gap, now, self.broken, self.once_until)

    def reaches(self, at: int) -> bool:
        return self.until is None or at <= self.until


class Character(Saved, frozen=True, kw_only=True):
    """The base class of every system's sheet.

    Times on a sheet are on the character's own clock, which reads 0 when they join and stands
    still while they are set aside. So no rule has to know about either.
    """

    id: Count
    name: str
    system: str
    role: Role = "pc"
    dead: bool = False
    about: str = ""
    """A few words for the line under their name, such as `Smuggler`."""
    notes: str = ""
    portrait: str = ""
    """The key of their picture, which is kept apart from the sheet."""
    groups: tuple[str, ...] = ()
    squad: str = ""
    hidden: bool = False
    encounter: str = ""
    """The name of the encounter for which they are set aside."""
    is_copy: bool = False
    """Whether the number at the end of the name was given by Winded, to tell copies apart."""
    activity: Activity = "active"
    rest: RestPeriod = RestPeriod()
    sleep: RestPeriod = RestPeriod()
    epoch: int = 0
    """The campaign's second at which the character's own clock read 0."""
    is_set_aside: bool = False
    in_downtime: bool = False
    """Whether they are somewhere safe, with food, water and a bed (X7)."""
    journey: Journey | None = None
    """The trip that they are on, unless it is interrupted."""
    resolved_at: Count = 0
    resolved_rank: int = LAST_RANK
    """Their events have been resolved up to this rank within the second `resolved_at`."""
    effects: tuple[Effect, ...] = ()
    """The conditions that they have been given, oldest first."""
    abilities: tuple[str, ...] = ()
    """The names of their talents, traits and powers, each with any remark in brackets (G1)."""
    weapons: tuple[WeaponText, ...] = ()
    counters: Counters = ()
    reacts: bool = True
    last_attack: LastAttack | None = None
    this_round: ThisRound | None = None
    """Read it through `ReadContext.this_round`, which knows whether it still holds."""
    aboard: int | None = None
    """The id of the vehicle that they are in."""
    crew: tuple[int, ...] = ()
    """For a vehicle, the ids of those aboard, in the order of boarding."""

    @property
    def own_state(self) -> State:
        """Their state by the system's own rules, before any effect knocks them out."""
        return "dead" if self.dead else "awake"

    @property
    def state(self) -> State:
        state = self.own_state
        if self.effects and state == "awake" and any(each.out for each in self.effects):
            return "unconscious"
        return state

    @property
    def state_word(self) -> str:
        """Their state as people read it. An unconscious machine is called shut down."""
        state = self.state
        return "shut down" if state == "unconscious" and self.is_machine else state

    @property
    def wording(self) -> dict[str, bool]:
        """The values for a fact whose phrase has other words for a machine."""
        return {"is_machine": True} if self.is_machine else {}

    @property
    def sort(self) -> str:
        """What they are, such as `droid`, in a game that has several kinds of character."""
        return getattr(self, "kind", "")

    @property
    def is_vehicle(self) -> bool:
        return False

    @property
    def is_machine(self) -> bool:
        """Whether they are repaired, rather than healed."""
        return self.is_vehicle

    @property
    def dying(self) -> bool:
        """Whether the system's own rules will soon kill them, unless they get help."""
        return False

    @property
    def exerting(self) -> bool:
        return False

    @property
    def resting(self) -> bool:
        return self.rest.until is None

    @property
    def is_alert(self) -> bool:
        """Whether they are conscious and not asleep."""
        return self.state == "awake" and self.activity != "sleeping"

    def longest_break(self, options: Options) -> int:
        """Return how many seconds of breaks a sleep can have in all, and still count as one."""
        return 0

    def effect_named(self, name: str) -> Effect | None:
        """Return their oldest effect of this name, if they have one."""
        for effect in self.effects:
            if effect.is_named(name):
                return effect
        return None

    def has_effect(self, name: str) -> bool:
        return self.effect_named(name) is not None

    def modifiers(self, options: Options) -> Iterable[Modifier]:
        """Return the bonuses and penalties that the character's own system gives them now."""
        return ()

    def round_modifiers(self, this_round: ThisRound) -> Iterable[Modifier]:
        """Return the penalties for what they do in the present round."""
        return ()

    def counts_as(self, trait: str) -> set[str]:
        """Return the traits whose modifiers apply to a roll of this trait, itself included."""
        return {trait}

    def amount_of(self, name: str) -> tuple[int, int]:
        """Return the amount and the pips that a name such as `SB` stands for in a clause (G2)."""
        return 0, 0

    def own_time(self, elapsed: int) -> int:
        return self.resolved_at if self.is_set_aside else elapsed - self.epoch

    def next_repeat(self, since: int, every: int, rank: int) -> int:
        """Return when a repeating event next happens. Skipped repeats are not made up later."""
        done = self.resolved_at if rank <= self.resolved_rank else self.resolved_at - 1
        return since + every * ((done - since) // every + 1 if done > since else 1)
