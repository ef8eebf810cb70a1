"""Summarises a character for the window, the printed sheet and the command line."""

from operator import itemgetter
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.rules.engine import (
    UsableWeapon,
    describe_amount,
    describe_rolls,
    out_of_play,
    schedule_of,
)
from tracker.rules.model import (
    HOUR,
    MINUTE,
    NAMED_EFFECT,
    ROUND,
    Character,
    Effect,
    Purpose,
    Term,
    World,
    countdown,
    rough_duration,
    sum_of_terms,
)
from tracker.rules.spec import (
    Clause,
    Gauge,
    ReadContext,
    Rest,
    RestStep,
    Status,
    Trouble,
    Weapon,
    is_a_moment,
    read_influence,
)
from tracker.rules.systems import ROLES_IN_FULL, SYSTEMS, non_default_texts
from tracker.rules.text import capitalized, shortened, signed, unhyphenated
from tracker.rules.wording import describe_term

_FIGHT_HORIZON = 5 * MINUTE
"""During a fight, an event that is further off than this is left out unless it is deadly."""
_EVERY_ROUND_GRAVITY = 9
"""The gravity of an effect that does something every round, which outranks all others."""


class Countdown(NamedTuple):
    left: int
    length: int
    what: str
    routine: bool = False
    restful: bool = False
    danger: Literal["", "could die", "dies"] = ""
    in_a_fight: bool = False
    work_goal: str = ""
    work_due: str = ""

    @property
    def is_relevant(self) -> bool:
        """Whether it is worth showing. During a fight, only what can happen in the fight is."""
        horizon = HOUR if self.danger else _FIGHT_HORIZON
        return not self.in_a_fight or self.left <= horizon

    @property
    def when(self) -> str:
        return f"in {countdown(self.left, self.in_a_fight)}" if self.left else "now"

    def __str__(self) -> str:
        return f"{capitalized(self.what)} {self.when}"


class EffectStack(NamedTuple):
    """Every copy of one effect."""

    first: Effect
    copies: int
    left: int | None
    """Seconds until the first copy ends."""

    def __str__(self) -> str:
        copies = f" ×{self.copies}" if self.copies > 1 else ""
        return (
            unhyphenated(self.first.name)
            + copies
            + ("" if self.left is None else f" {rough_duration(self.left)}")
            + (" (secret)" if self.first.secret else "")
        )


class CharacterSummary(Struct, frozen=True):
    """Everything that is shown about one character at the present moment."""

    character: Character
    status: Status
    countdowns: tuple[Countdown, ...]
    """The countdowns to the character's coming events, soonest first."""
    effects: tuple[EffectStack, ...] = ()
    in_a_fight: bool = False
    vehicle: str = ""
    """The name of the vehicle that they are aboard."""
    crew: tuple[str, ...] = ()
    """For a vehicle, the names of those aboard, in the order of boarding."""

    @property
    def weapons(self) -> list[Weapon]:
        return [UsableWeapon(each, self.character).weapon for each in self.character.weapons]

    @property
    def system(self) -> str:
        return SYSTEMS[self.character.system].label

    @property
    def about(self) -> str:
        """The line under their name: who they are, what is unusual about them, and their groups."""
        character = self.character
        role = "" if character.about and character.role == "pc" else ROLES_IN_FULL[character.role]
        parts = (character.about, role, *self.status.tags, *character.groups)
        return " · ".join(filter(None, parts))

    @property
    def is_resting(self) -> bool:
        character = self.character
        return character.resting and not (out_of_play(character) or character.is_vehicle)

    @property
    def rest(self) -> Rest | None:
        """What rest does for them. In a game without fatigue, this is set only while they rest."""
        if self.status.rest or not self.is_resting or self.down:
            return self.status.rest
        if step := next((each for each in self.countdowns if each.restful), None):
            what = capitalized(step.what)
            return Rest(left=step.left, length=step.length, goal=f"to {step.what}", next_step=what)
        return Rest(outlook=lambda: f"Rest does nothing for them under {self.system} rules.")

    @property
    def rest_line(self) -> str:
        """While they rest towards some step, its time and its name: `6 min · Difficult check`."""
        if not (self.is_resting and (rest := self.rest) and rest.left is not None):
            return ""
        return f"{countdown(rest.left, self.in_a_fight)} · {rest.next_step}"

    def gauge(self, *, of_fatigue: bool) -> Gauge | None:
        return next((it for it in self.status.gauges if it.of_fatigue == of_fatigue), None)

    @property
    def down(self) -> bool:
        return self.character.state != "awake"

    @property
    def _ranked_troubles(self) -> list[Trouble]:
        character, status = self.character, self.status
        if character.dead:
            return [Trouble("dead")]
        states = ([Trouble("dying")] if character.dying else []) + (
            [Trouble(character.state_word)] if self.down else []
        )
        others = (each for each in (*status.headline, *status.conditions) if each not in states)
        return [*states, *sorted(others, key=lambda each: -each.gravity)]

    @property
    def troubles(self) -> list[str]:
        """Everything that is wrong with them, the gravest first, each with any count or time."""
        effects = {each.first.name: str(each) for each in self.effects}
        return [effects.get(each.name, str(each)) for each in self._ranked_troubles]

    @property
    def worst_trouble(self) -> str:
        """The name of their gravest trouble, or the game's word for having none."""
        names = (unhyphenated(each.name) for each in self._ranked_troubles)
        return next(names, self.status.healthy_word)

    @property
    def condition_names(self) -> list[str]:
        return [each.name for each in self.status.conditions]

    @property
    def state_parts(self) -> list[str]:
        """The troubles, or the game's word for having none."""
        return self.troubles or [self.status.healthy_word]

    @property
    def state_words(self) -> str:
        return capitalized(", ".join(self.state_parts))

    @property
    def timer(self) -> Countdown | None:
        """The soonest countdown that is not routine, if there is one."""
        return next((it for it in self.countdowns if it.is_relevant and not it.routine), None)

    @property
    def counts_in_words(self) -> str:
        return " · ".join(f"{each.label}: {each.text}" for each in self.status.counts)

    @property
    def penalty(self) -> str:
        status = self.status
        whole, pips = status.penalty, status.penalty_pips
        return signed(whole, status.penalty_unit, pips) if whole or pips else ""

    @property
    def activity(self) -> str:
        character = self.character
        if character.is_set_aside:
            return "set aside"
        if character.exerting:
            return "working hard"
        return "" if character.activity == "active" or character.dead else character.activity

    @property
    def activity_line(self) -> str:
        """A line with the character's activity and their next notable event."""
        return " · ".join(filter(None, (capitalized(self.activity), str(self.timer or ""))))

    @property
    def penalty_sum(self) -> str:
        """The total penalty with its causes, like `−20 in all: −10 fatigued, −10 nausea`."""
        terms = ", ".join(map(" ".join, self.status.penalties))
        return f"{self.penalty or 0} in all: {terms}" if len(self.status.penalties) > 1 else terms


def countdowns(world: World, character: Character) -> tuple[Countdown, ...]:
    if character.dead or character.is_set_aside:
        return ()
    context = ReadContext(world, character)
    dues = sorted(schedule_of(context, character), key=itemgetter(0))
    return tuple(
        Countdown(
            max(0, at - context.now),
            length,
            event.describe(context, character),
            bool(event.routine and event.routine(context, character)),
            event.restful,
            ("dies" if event.is_death else "could die")
            if event.deadly and event.deadly(context, character)
            else "",
            world.fight is not None,
            event.work_goal,
            event.work_due,
        )
        for at, length, event in dues
    )


def summarize(world: World, character: Character) -> CharacterSummary:
    context = ReadContext(world, character)
    status = SYSTEMS[character.system].status(context, character)
    if character.dead:
        cleared_fields = ("conditions", "narrow_penalties", "consequences", "counts", "tallies")
        rest = status.rest and Rest(ladder=tuple(RestStep(it.label) for it in status.rest.ladder))
        gauges = tuple(replace(each, meaning="") for each in status.gauges)
        status = replace(status, rest=rest, gauges=gauges, **dict.fromkeys(cleared_fields, ()))
    if character.effects or not character.dead:
        status = _with_penalties(context, status, character)
    if character.effects:
        status = _with_effects(status, character)
    stacks = _effect_stacks(character, context.now)
    return CharacterSummary(
        character,
        status,
        countdowns(world, character),
        stacks,
        world.fight is not None,
        world.character(character.aboard).name if character.aboard else "",
        tuple(world.character(each).name for each in character.crew),
    )


def _effect_stacks(character: Character, now: int) -> tuple[EffectStack, ...]:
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


def _with_penalties(context: ReadContext, status: Status, character: Character) -> Status:
    """Return the status with the modifiers of every test, and their sum."""
    terms = context.modifiers(character, Purpose.TEST)
    total, pips = sum_of_terms(terms)
    penalty = total
    if (limit := status.penalty_limit) and abs(total) > limit:
        penalty = max(-limit, min(limit, total))
        terms.append(Term(penalty - total, "within-the-limit"))
    secret = [(NAMED_EFFECT, each.name) for each in character.effects if each.secret]
    penalties = tuple(
        (
            signed(it.amount, status.penalty_unit, it.pips),
            describe_term(it) + (" (secret)" if (it.key, it.detail) in secret else ""),
        )
        for it in terms
    )
    return replace(status, penalty=penalty, penalty_pips=pips, penalties=penalties)


def _narrow_words(system: str, clause: Clause) -> str:
    is_plain = not (clause.against or clause.is_optional)
    are_traits = not any(map(is_a_moment, clause.rolls))
    return f"{describe_rolls(system, clause)}{' tests' if is_plain and are_traits else ''}"


def _with_effects(status: Status, character: Character) -> Status:
    """Return the status with the effects among its conditions and its narrow penalties."""
    system = character.system
    narrow = tuple(
        (
            describe_amount(system, clause.amount),
            f"{unhyphenated(it.name)} ({_narrow_words(system, clause)})"
            + (" (secret)" if it.secret else ""),
        )
        for it in character.effects
        for clause in read_influence(system, it.parts).clauses
        if any(clause.amount) and (clause.rolls or clause.against or clause.is_optional)
    )
    conditions = {each.name: each for each in status.conditions}
    for effect in character.effects:
        if effect.every and effect.every <= ROUND:
            conditions[effect.name] = Trouble(effect.name, _EVERY_ROUND_GRAVITY)
        elif effect.name:
            conditions.setdefault(effect.name, Trouble(effect.name))
    return replace(
        status,
        conditions=tuple(conditions.values()),
        narrow_penalties=(*status.narrow_penalties, *narrow),
    )


def describe_fields(character: Character) -> str:
    """Return one line that lists the fields in which the character differs from the defaults."""
    fields = SYSTEMS[character.system].fields
    own = non_default_texts(character, fields)
    return ", ".join(f"{it.label} {shortened(own[it.name], 30)}" for it in fields if it.name in own)
