"""A character in words and numbers, the same for the window, the sheet and the command line."""

from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.rules.model.gametime import countdown
from tracker.rules.model.world import Character, World
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.status import Fact, Status
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.words import capital, signed


class Countdown(NamedTuple):
    left: int
    length: int
    what: str

    @property
    def progress(self) -> float:
        return max(0.0, 1 - self.left / self.length) if self.length else 1.0

    def __str__(self) -> str:
        return f"{countdown(self.left)} to {self.what}"


class CharacterSummary(Struct, frozen=True):
    """One character, just now."""

    who: Character
    status: Status
    countdowns: tuple[Countdown, ...]
    """Soonest first."""

    @property
    def system(self) -> str:
        return SYSTEMS[self.who.system].label

    @property
    def down(self) -> bool:
        return self.who.state != "awake"

    @property
    def state_words(self) -> str:
        if self.who.dead:
            return "Dead"
        state = [self.who.state] if self.down else []
        headline, conditions = self.status.headline, self.status.conditions
        # `Fresh, infected` would say two things at once.
        unremarkable = headline == "fresh" and (state or conditions)
        return capital(", ".join([*state, *([] if unremarkable else [headline]), *conditions]))

    @property
    def counts_in_words(self) -> str:
        return " · ".join(f"{label}: {text}" for label, text in self.status.counts)

    @property
    def penalty(self) -> str:
        status = self.status
        return (
            signed(status.penalty, status.penalty_unit)
            if status.penalties and status.penalty
            else ""
        )

    @property
    def activity(self) -> str:
        if self.who.aside:
            return "set aside"
        return (
            ""
            if self.down and (self.who.dead or self.who.activity == "active")
            else self.who.activity
        )

    @property
    def doing(self) -> str:
        return " · ".join(filter(None, (capital(self.activity), *map(str, self.countdowns[:1]))))


def countdowns(world: World, who: Character) -> tuple[Countdown, ...]:
    if who.dead or who.aside:
        return ()
    context = ReadContext(world, who)
    dues = sorted(SYSTEMS[who.system].schedule(context, who), key=itemgetter(0))
    return tuple(
        Countdown(max(0, at - context.now), length, event.foretell(context, who))
        for at, length, event in dues
    )


def summarize(world: World, who: Character) -> CharacterSummary:
    status = SYSTEMS[who.system].status(ReadContext(world, who), who)
    if who.dead:
        status = replace(status, conditions=(), penalties=(), consequences=(), counts=(), glance=())
    return CharacterSummary(who, status, countdowns(world, who))


def outlook(world: World, who: Character) -> tuple[Fact, ...]:
    return () if who.dead else SYSTEMS[who.system].outlook(ReadContext(world, who), who)
