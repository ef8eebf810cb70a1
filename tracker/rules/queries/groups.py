"""This module sums up several characters at once, and finds the rolls that they owe together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from tracker.rules.engine.agenda import apply
from tracker.rules.engine.tactics import is_fit
from tracker.rules.engine.transaction import Transaction
from tracker.rules.model.character import Character
from tracker.rules.model.commands import Answer, Ids
from tracker.rules.model.journal import Entry, Subject
from tracker.rules.model.rolls import Roll, RollRecord
from tracker.rules.model.world import World
from tracker.rules.queries.attacks import is_attacking
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.status import Badge
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import count_with_noun, unhyphenated

MOST_OWED, _MOST_LOOKED_AT = 12, 30


class GroupSummary(NamedTuple):
    """A squad or an encounter, as one row shows it."""

    standing_ids: Ids
    health: list[float]
    """What is left of each member, from 0 to 1. It is 0 for those who are not standing."""
    fatigued: int
    badges: list[Badge]


def summarize_group(world: World, members: Sequence[Character]) -> GroupSummary:
    context = ReadContext(world)
    standing = {each.id: each for each in members if is_fit(context, each)}
    health = [max(0.05, _health_until_down(it)) if it.id in standing else 0.0 for it in members]
    fatigued = sum(SYSTEMS[it.system].fatigue_level(it) != "none" for it in standing.values())
    names = Counter(
        name for it in members for name in dict.fromkeys(each.name for each in it.effects)
    )
    badges = [
        Badge(f"{count} {unhyphenated(name)}", "warn") for name, count in names.most_common(4)
    ]
    if down := sum(context.this_round(each).is_down for each in standing.values()):
        badges.insert(0, Badge(f"{down} knocked down", "warn"))
    if dying := sum(each.dying and each.role != "foe" for each in members):
        badges.insert(0, Badge(f"{dying} dying", "bad"))
    if all(each.hidden or each.encounter for each in members):
        badges.append(Badge("Hidden from players"))
    elif all(each.is_set_aside for each in members):
        badges.append(Badge("Set aside"))
    return GroupSummary(tuple(standing), health, fatigued, badges)


def _health_until_down(character: Character) -> float:
    system = SYSTEMS[character.system]
    if system.health_until_down:
        return system.health_until_down(character)
    return system.vitals(character)[1]


class _TimeHasPassed(Exception):
    pass


class _SameSecond:
    """Stops a move of the clock as soon as it goes past one second."""

    def __init__(self, second: int) -> None:
        self.at = second + 1

    def look(self, transaction: Transaction, reached: int) -> None:
        raise _TimeHasPassed


def rolls_owed(world: World) -> list[Roll]:
    """Return the awaited roll, and the same roll of each other character who owes it just now.

    It answers each roll on a copy, as well as can be, to see which comes next.
    """
    if world.pending is None:
        return []
    first = world.pending.roll
    owed, observer = {first.character_id: first}, _SameSecond(world.elapsed)
    with suppress(_TimeHasPassed, Refused):
        for _ in range(_MOST_LOOKED_AT):
            if world.pending is None or world.pending.roll.optional or len(owed) == MOST_OWED:
                break
            if (roll := world.pending.roll).reason.kind == first.reason.kind:
                owed.setdefault(roll.character_id, roll)
            if is_attacking(world):
                break
            best = (
                roll.dice.totals[0]
                if roll.under
                else roll.dice.count * roll.dice.sides + roll.dice.plus
            )
            world = apply(world, Answer(max(0, best)), observer=observer).world
    return list(owed.values()) or [first]


class GroupTest(NamedTuple):
    """How the same test went for several characters."""

    roll: Roll
    passed: list[Subject]
    failed: list[Subject]
    records: Mapping[Subject, RollRecord]

    def name_with_degrees(self, subject: Subject) -> str:
        record = self.records[subject]
        step, margin = record.roll.degree, abs(record.total - (record.roll.target or 0))
        degrees = margin // step if step and not record.passed else 0
        return subject.name + f" ({count_with_noun(degrees, 'degree')})" * bool(degrees)


def group_test(entries: Iterable[Entry]) -> GroupTest | None:
    """Return the test that the most characters took in these entries, if several took one."""
    results: dict[tuple[str, str], dict[Subject, RollRecord]] = defaultdict(dict)
    for entry in entries:
        for each in entry.rolls:
            if entry.subject and each.passed is not None and each.character_id == entry.subject.id:
                results[each.roll.reason.kind, each.roll.trait].setdefault(entry.subject, each)
    if len(most := max(results.values(), key=len, default={})) < 2:
        return None
    passed, failed = (
        [who for who, it in most.items() if it.passed == each] for each in (True, False)
    )
    return GroupTest(next(iter(most.values())).roll, passed, failed, most)
