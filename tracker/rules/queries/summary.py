"""A character in words and numbers, the same for the window, the sheet and the command line."""

from math import ceil
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.rules.engine.effects.running import schedule_of
from tracker.rules.model.effects import Effect
from tracker.rules.model.gametime import DAY, HOUR, MINUTE, ROUND, WEEK, due_in, rough_duration
from tracker.rules.model.world import Character, World
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.status import Detail, Status, Tally
from tracker.rules.systems import ROLES, SYSTEMS, own_texts
from tracker.rules.text.words import capitalized, listed, shortened, signed, unhyphenated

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
        return f"{capitalized(self.what)} {due_in(self.left, rough_duration)}"


class EffectStack(NamedTuple):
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
                return Tally(
                    f"{capitalized(unhyphenated(self.first.name))}, {unit.lower()}", 0, boxes
                )
        return None

    def __str__(self) -> str:
        copies = f" ×{self.copies}" if self.copies > 1 else ""
        return (
            unhyphenated(self.first.name)
            + copies
            + ("" if self.left is None else f" {rough_duration(self.left)}")
        )


class CharacterSummary(Struct, frozen=True):
    """One character, just now."""

    character: Character
    status: Status
    countdowns: tuple[Countdown, ...]
    """Soonest first."""
    effects: tuple[EffectStack, ...] = ()

    @property
    def system(self) -> str:
        return SYSTEMS[self.character.system].label

    @property
    def about(self) -> str:
        return " · ".join((self.system, ROLES[self.character.role], *self.character.groups))

    @property
    def down(self) -> bool:
        return self.character.state != "awake"

    @property
    def _grave(self) -> list[str]:
        striking = (
            each.name for each in self.character.effects if each.every and each.every <= ROUND
        )
        return [*striking, *self.status.grave]

    @property
    def in_a_bad_way(self) -> bool:
        amiss = {*self.status.headline, *self.status.conditions}
        return self.down or self.character.dying or not amiss.isdisjoint(self._grave)

    @property
    def troubles(self) -> list[str]:
        """The gravest first."""
        character, status = self.character, self.status
        if character.dead:
            return ["dead"]
        timed = {each.first.name: str(each) for each in self.effects}
        ranks = self._grave
        named = sorted(
            dict.fromkeys((*status.headline, *status.conditions)),
            key=lambda name: ranks.index(name) if name in ranks else len(ranks),
        )
        states = [
            *(["dying"] if character.dying else []),
            *([character.state] if self.down else []),
        ]
        return [*states, *(timed.get(name, name) for name in named if name not in states)]

    @property
    def state_parts(self) -> list[str]:
        """The troubles, or the game's word for having none."""
        return self.troubles or [self.status.well]

    @property
    def state_words(self) -> str:
        return capitalized(", ".join(self.state_parts))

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
        if self.character.aside:
            return "set aside"
        if self.character.exerting:
            return "exerting"
        unremarkable = (
            self.character.activity == "active" or self.character.dead or self.character.is_vehicle
        )
        return "" if unremarkable else self.character.activity

    @property
    def doing(self) -> str:
        return " · ".join(filter(None, (capitalized(self.activity), str(self.timer or ""))))

    @property
    def penalty_sum(self) -> str:
        """`−20 in all: −10 fatigued, −10 nausea`."""
        terms = ", ".join(map(" ".join, self.status.penalties))
        return f"{self.penalty or 0} in all: {terms}" if len(self.status.penalties) > 1 else terms


def countdowns(world: World, character: Character) -> tuple[Countdown, ...]:
    if character.dead or character.aside:
        return ()
    context = ReadContext(world, character)
    dues = sorted(schedule_of(context, character), key=itemgetter(0))
    return tuple(
        Countdown(
            max(0, at - context.now),
            length,
            event.foretell(context, character),
            bool(event.routine and event.routine(context, character)),
        )
        for at, length, event in dues
    )


def summarize(world: World, character: Character) -> CharacterSummary:
    status = SYSTEMS[character.system].status(ReadContext(world, character), character)
    if character.dead:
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
    if not character.effects:
        return CharacterSummary(character, status, countdowns(world, character))
    effects = _borne(character, character.own_time(world.elapsed))
    return CharacterSummary(
        character, _with_effects(status, character), countdowns(world, character), effects
    )


def summarize_for_players(world: World, character: Character) -> CharacterSummary:
    """Of a secret effect they see only that it has knocked someone out."""
    shown = (
        Effect("", each.since, out=True) if each.secret else each
        for each in character.effects
        if each.out or not each.secret
    )
    return summarize(world, replace(character, effects=tuple(shown)))


def _borne(character: Character, now: int) -> tuple[EffectStack, ...]:
    copies: dict[str, list[Effect]] = {}
    for effect in character.effects:
        if effect.name:
            copies.setdefault(effect.name, []).append(effect)
    return tuple(
        EffectStack(
            each[0], len(each), min((it.ends - now for it in each if it.ends), default=None)
        )
        for each in copies.values()
    )


def _with_effects(status: Status, character: Character) -> Status:
    """Their names, and any modifier that the system has not already listed."""
    rules, listed_already = (
        SYSTEMS[character.system].traits,
        {cause for _, cause in status.penalties},
    )
    penalty, penalties, narrow = (
        status.penalty,
        list(status.penalties),
        list(status.narrow_penalties),
    )
    for effect in character.effects:
        amount, name = signed(effect.amount, status.penalty_unit), unhyphenated(effect.name)
        if effect.amount and effect.traits and rules:
            narrow.append(
                (amount, f"{name} ({listed(list(map(rules.label, effect.traits)))} tests)")
            )
        elif effect.amount and name not in listed_already:
            penalties.append((amount, name))
            penalty += effect.amount
    names = (*status.conditions, *(each.name for each in character.effects if each.name))
    return replace(
        status,
        conditions=tuple(dict.fromkeys(names)),
        penalty=penalty,
        penalties=tuple(penalties),
        narrow_penalties=tuple(narrow),
    )


def outlook(world: World, character: Character) -> tuple[Detail, ...]:
    return (
        ()
        if character.dead
        else SYSTEMS[character.system].outlook(ReadContext(world, character), character)
    )


def describe_fields(character: Character) -> str:
    """The fields that set them apart, in a line."""
    fields = SYSTEMS[character.system].fields
    own = own_texts(character, fields)
    return ", ".join(f"{it.label} {shortened(own[it.name], 30)}" for it in fields if it.name in own)
