"""A character in words and numbers, the same for the window, the sheet and the command line."""

from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.rules.engine.effects.running import schedule_of
from tracker.rules.model.effects import Effect
from tracker.rules.model.gametime import brief, countdown
from tracker.rules.model.world import Character, World
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.status import Fact, Status
from tracker.rules.systems import ROLES, SYSTEMS, own_texts
from tracker.rules.text.words import capital, listed, shortened, signed, spoken


class Countdown(NamedTuple):
    left: int
    length: int
    what: str

    @property
    def progress(self) -> float:
        return max(0.0, 1 - self.left / self.length) if self.length else 1.0

    def __str__(self) -> str:
        return f"{countdown(self.left)} to {self.what}"


class Borne(NamedTuple):
    """Every copy of one effect."""

    first: Effect
    copies: int
    left: int | None
    """Seconds until the first copy ends."""

    def __str__(self) -> str:
        copies = f" ×{self.copies}" if self.copies > 1 else ""
        return (
            spoken(self.first.name) + copies + ("" if self.left is None else f" {brief(self.left)}")
        )


class CharacterSummary(Struct, frozen=True):
    """One character, just now."""

    who: Character
    status: Status
    countdowns: tuple[Countdown, ...]
    """Soonest first."""
    effects: tuple[Borne, ...] = ()

    @property
    def system(self) -> str:
        return SYSTEMS[self.who.system].label

    @property
    def about(self) -> str:
        return " · ".join((self.system, ROLES[self.who.role], *self.who.groups))

    @property
    def down(self) -> bool:
        return self.who.state != "awake"

    @property
    def state_words(self) -> str:
        if self.who.dead:
            return "Dead"
        state = [self.who.state] if self.down else []
        timed = {each.first.name: str(each) for each in self.effects}
        headline = self.status.headline
        conditions = [timed.get(name, name) for name in self.status.conditions]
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
        if self.who.exerting:
            return "exerting"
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
    dues = sorted(schedule_of(context, who), key=itemgetter(0))
    return tuple(
        Countdown(max(0, at - context.now), length, event.foretell(context, who))
        for at, length, event in dues
    )


def summarize(world: World, who: Character) -> CharacterSummary:
    status = SYSTEMS[who.system].status(ReadContext(world, who), who)
    if who.dead:
        status = replace(status, conditions=(), penalties=(), consequences=(), counts=(), glance=())
    if not who.effects:
        return CharacterSummary(who, status, countdowns(world, who))
    effects = _borne(who, who.own_time(world.elapsed))
    return CharacterSummary(who, _with_effects(status, who), countdowns(world, who), effects)


def summarize_for_players(world: World, who: Character) -> CharacterSummary:
    """Of a secret effect they see only that it has knocked someone out."""
    shown = (
        Effect("", each.since, out=True) if each.secret else each
        for each in who.effects
        if each.out or not each.secret
    )
    return summarize(world, replace(who, effects=tuple(shown)))


def _borne(who: Character, now: int) -> tuple[Borne, ...]:
    copies: dict[str, list[Effect]] = {}
    for effect in who.effects:
        if effect.name:
            copies.setdefault(effect.name, []).append(effect)
    return tuple(
        Borne(each[0], len(each), min((it.ends - now for it in each if it.ends), default=None))
        for each in copies.values()
    )


def _with_effects(status: Status, who: Character) -> Status:
    """Their names, and any modifier that the system has not already listed."""
    rules, listed_already = SYSTEMS[who.system].traits, {cause for _, cause in status.penalties}
    penalty, penalties = status.penalty, list(status.penalties)
    for effect in who.effects:
        amount, name = signed(effect.amount, status.penalty_unit), spoken(effect.name)
        if effect.amount and effect.traits and rules:
            penalties.append(
                (amount, f"{name} ({listed(list(map(rules.label, effect.traits)))} tests)")
            )
        elif effect.amount and name not in listed_already:
            penalties.append((amount, name))
            penalty += effect.amount
    names = (*status.conditions, *(each.name for each in who.effects if each.name))
    return replace(
        status, conditions=tuple(dict.fromkeys(names)), penalty=penalty, penalties=tuple(penalties)
    )


def outlook(world: World, who: Character) -> tuple[Fact, ...]:
    return () if who.dead else SYSTEMS[who.system].outlook(ReadContext(world, who), who)


def gist(who: Character) -> str:
    """The fields that set them apart, in a line."""
    fields = SYSTEMS[who.system].fields
    own = own_texts(who, fields)
    return ", ".join(f"{it.label} {shortened(own[it.name], 30)}" for it in fields if it.name in own)
