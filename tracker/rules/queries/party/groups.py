"""Sums up several characters at once, such as a squad."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from tracker.rules.engine import is_fit, possible_verbs
from tracker.rules.model import Act, Character, Ids, World
from tracker.rules.spec import Badge, ReadContext, Tone, allies, is_yes
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import unhyphenated

MemberState = Literal["well", "hurt", "out", "dead"]

_MOST_CONDITIONS = 4


class GroupSummary(NamedTuple):
    """A squad or an encounter, as one row shows it."""

    standing_ids: Ids
    health: list[float]
    """What is left of each member, from 0 to 1. It is 0 for those who are not standing."""
    fatigued: int
    badges: list[Badge]
    """Counts of those who are dying, out, asleep or suffering, and of those who are hidden."""
    states: list[MemberState]

    @property
    def standing(self) -> str:
        """How many can still fight, such as `4 of 6`."""
        return f"{len(self.standing_ids)} of {len(self.states)}"


def summarize_group(world: World, members: Sequence[Character]) -> GroupSummary:
    context = ReadContext(world)
    standing = {each.id: each for each in members if is_fit(context, each)}
    health = [max(0.05, _health_until_down(it)) if it.id in standing else 0.0 for it in members]
    fatigued = sum(SYSTEMS[it.system].fatigue_level(it) != "none" for it in standing.values())
    states: list[MemberState] = [
        "dead" if it.dead else "out" if not left else "hurt" if left < 1 else "well"
        for it, left in zip(members, health, strict=True)
    ]
    badges = _counts(context, members, list(standing.values()))
    return GroupSummary(tuple(standing), health, fatigued, badges, states)


def meal_for_everyone(world: World) -> Act | None:
    """Return the order that feeds the whole party, or None if none of them needs to eat."""
    ids = tuple(it for it in allies(world.characters) if _can_eat(world.character(it)))
    return Act("feed", ids) if ids else None


def _can_eat(character: Character) -> bool:
    return bool(SYSTEMS[character.system].stores) and "feed" in possible_verbs([character])


def _counts(
    context: ReadContext, members: Sequence[Character], standing: Sequence[Character]
) -> list[Badge]:
    living = [each for each in members if not each.dead]
    comatose = sum(each.state == "comatose" for each in living)
    fit = {each.id for each in standing}
    fallen = [each for each in living if each.id not in fit and each.state != "comatose"]
    down = sum(not any(is_yes(it.parts, "out") for it in each.effects) for each in fallen)
    effects = Counter(
        name for it in living for name in dict.fromkeys(each.name for each in it.effects) if name
    )
    dead_word = "destroyed" if all(each.is_machine for each in members) else "dead"
    hidden = sum(bool(each.hidden or each.encounter) for each in living)
    counts: list[tuple[int, str, Tone]] = [
        (sum(each.dying and each.role != "foe" for each in living), "dying", "bad"),
        (hidden if hidden < len(living) else 0, "hidden", "muted"),
        (down, "down", "muted"),
        (comatose, "in a coma", "muted"),
        (len(members) - len(living), dead_word, "muted"),
        (sum(each.activity == "sleeping" for each in standing), "asleep", "muted"),
        (sum(context.this_round(each).is_down for each in standing), "knocked down", "warn"),
    ]
    counts += (
        (count, unhyphenated(name), "warn") for name, count in effects.most_common(_MOST_CONDITIONS)
    )
    badges = [Badge(f"{count} {words}", tone) for count, words, tone in counts if count]
    if living and hidden == len(living):
        badges.insert(0, Badge("Hidden from players"))
    elif all(each.is_set_aside for each in members):
        badges.append(Badge("Set aside"))
    return badges


def _health_until_down(character: Character) -> float:
    system = SYSTEMS[character.system]
    if system.health_until_down:
        return system.health_until_down(character)
    return system.vitals(character)[1]
