"""A character in words and numbers, the same for the window, the sheet and the command line."""

from math import ceil
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.rules.engine.effects.running import schedule_of
from tracker.rules.model.effects import Effect
from tracker.rules.model.gametime import DAY, HOUR, MINUTE, ROUND, WEEK, brief, due_in
from tracker.rules.model.world import Character, World
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.status import Fact, Status, Tally
from tracker.rules.systems import ROLES, SYSTEMS, own_texts
from tracker.rules.text.words import capital, listed, shortened, signed, spoken

_MOST_BOXES_OF_TIME = 15


class Countdown(NamedTuple):
    left: int
    length: int
    what: str
    routine: bool = False

    @property
    def progress(self) -> float:
        return max(0.0, 1 - self.left / self.length) if self.length else 1.0

    def __str__(self) -> str:
        return f"{capital(self.what)} {due_in(self.left, brief)}"


class Borne(NamedTuple):
    """Every copy of one effect."""

    first: Effect
    copies: int
    left: int | None
    """Seconds until the first copy ends."""

    @property
    def tally(self) -> Tally | None:
        """Of its time, in the smallest unit that takes few enough boxes."""
        units = (
            (ROUND, "Rounds"),
            (MINUTE, "Minutes"),
            (10 * MINUTE, "10 minutes"),
            (HOUR, "Hours"),
            (DAY, "Days"),
            (WEEK, "Weeks"),
        )
        for seconds, unit in units if self.left else ():
            if (boxes := ceil((self.left or 0) / seconds)) <= _MOST_BOXES_OF_TIME:
                return Tally(f"{capital(spoken(self.first.name))}, {unit.lower()}", 0, boxes)
        return None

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
    def _grave(self) -> list[str]:
        striking = (each.name for each in self.who.effects if each.every and each.every <= ROUND)
        return [*striking, *self.status.grave]

    @property
    def in_a_bad_way(self) -> bool:
        amiss = {*self.status.headline, *self.status.conditions}
        return self.down or self.who.dying or not amiss.isdisjoint(self._grave)

    @property
    def troubles(self) -> list[str]:
        """The gravest first."""
        who, status = self.who, self.status
        if who.dead:
            return ["dead"]
        timed = {each.first.name: str(each) for each in self.effects}
        ranks = self._grave
        named = sorted(
            dict.fromkeys((*status.headline, *status.conditions)),
            key=lambda name: ranks.index(name) if name in ranks else len(ranks),
        )
        states = [*(["dying"] if who.dying else []), *([who.state] if self.down else [])]
        return [*states, *(timed.get(name, name) for name in named if name not in states)]

    @property
    def state_parts(self) -> list[str]:
        """The troubles, or the game's word for having none."""
        return self.troubles or [self.status.well]

    @property
    def state_words(self) -> str:
        return capital(", ".join(self.state_parts))

    @property
    def timer(self) -> Countdown | None:
        """The one to keep an eye on."""
        return next((each for each in self.countdowns if not each.routine), None)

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
        unremarkable = self.who.activity == "active" or self.who.dead or self.who.is_vehicle
        return "" if unremarkable else self.who.activity

    @property
    def doing(self) -> str:
        return " · ".join(filter(None, (capital(self.activity), str(self.timer or ""))))

    @property
    def penalty_sum(self) -> str:
        """`−20 in all: −10 fatigued, −10 nausea`."""
        terms = ", ".join(map(" ".join, self.status.penalties))
        return f"{self.penalty or 0} in all: {terms}" if len(self.status.penalties) > 1 else terms


def countdowns(world: World, who: Character) -> tuple[Countdown, ...]:
    if who.dead or who.aside:
        return ()
    context = ReadContext(world, who)
    dues = sorted(schedule_of(context, who), key=itemgetter(0))
    return tuple(
        Countdown(
            max(0, at - context.now),
            length,
            event.foretell(context, who),
            bool(event.routine and event.routine(context, who)),
        )
        for at, length, event in dues
    )


def summarize(world: World, who: Character) -> CharacterSummary:
    status = SYSTEMS[who.system].status(ReadContext(world, who), who)
    if who.dead:
        lapsed = (
            "conditions",
            "penalties",
            "narrow_penalties",
            "consequences",
            "counts",
            "glance",
            "tallies",
        )
        status = replace(status, **dict.fromkeys(lapsed, ()))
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
    penalty, penalties, narrow = (
        status.penalty,
        list(status.penalties),
        list(status.narrow_penalties),
    )
    for effect in who.effects:
        amount, name = signed(effect.amount, status.penalty_unit), spoken(effect.name)
        if effect.amount and effect.traits and rules:
            narrow.append(
                (amount, f"{name} ({listed(list(map(rules.label, effect.traits)))} tests)")
            )
        elif effect.amount and name not in listed_already:
            penalties.append((amount, name))
            penalty += effect.amount
    names = (*status.conditions, *(each.name for each in who.effects if each.name))
    return replace(
        status,
        conditions=tuple(dict.fromkeys(names)),
        penalty=penalty,
        penalties=tuple(penalties),
        narrow_penalties=tuple(narrow),
    )


def outlook(world: World, who: Character) -> tuple[Fact, ...]:
    return () if who.dead else SYSTEMS[who.system].outlook(ReadContext(world, who), who)


def gist(who: Character) -> str:
    """The fields that set them apart, in a line."""
    fields = SYSTEMS[who.system].fields
    own = own_texts(who, fields)
    return ", ".join(f"{it.label} {shortened(own[it.name], 30)}" for it in fields if it.name in own)
