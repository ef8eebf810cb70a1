"""This module decides what a fighter does when Winded plays them (P1, P2)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from tracker.rules.engine.arms import Arm, arms_of, attack_rules, find_arm, loaded
from tracker.rules.model.attacks import Attack
from tracker.rules.model.character import Character
from tracker.rules.model.dice import scramble
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.weapons import UNARMED
from tracker.rules.systems import SYSTEMS

_TARGET_STREAM = 1 << 40


def is_standing(context: ReadContext, character: Character) -> bool:
    return not character.is_set_aside and is_fit(context, character)


def is_fit(context: ReadContext, character: Character) -> bool:
    """Return whether they are standing, or would be if they were in play."""
    if character.state != "awake":
        return False
    rules = SYSTEMS[character.system].attacks
    if rules and not rules.stands(character):
        return False
    vehicle = context.vehicle_of(character) if character.aboard else None
    return vehicle is None or is_standing(context, vehicle)


def standing_sides(
    context: ReadContext, fighter_ids: Iterable[int]
) -> tuple[list[Character], list[Character]]:
    """Return whom there is to attack among the allies, and among the foes.

    A vehicle takes the place of those aboard it, and does not count without them.
    """
    sides: tuple[dict[int, Character], dict[int, Character]] = {}, {}
    for each in map(context.sheet, fighter_ids):
        if is_standing(context, each) and not (each.crew and context.crew_of(each)):
            target = (each.aboard and context.vehicle_of(each)) or each
            sides[each.role == "foe"][target.id] = target
    return list(sides[False].values()), list(sides[True].values())


def winning_side(context: ReadContext, fighter_ids: Iterable[int]) -> Literal["allies", "foes", ""]:
    """Return the only side that has anyone standing, if there is such a side."""
    allies, foes = standing_sides(context, fighter_ids)
    return "" if bool(allies) == bool(foes) else "allies" if allies else "foes"


def can_fight(context: ReadContext, character: Character) -> bool:
    """Return whether they can make an attack on their turn."""
    rules, this_round = SYSTEMS[character.system].attacks, context.this_round(character)
    if rules is None or this_round.is_down or (character.crew and context.crew_of(character)):
        return False
    return is_standing(context, character) and not any(
        map(character.has_effect, rules.stops_a_turn)
    )


def condition_to_end(character: Character) -> str | None:
    """Return a condition that they would spend their turn ending, such as a jam."""
    return next(filter(character.has_effect, attack_rules(character).ended_by_a_turn), None)


def chosen_attack(context: ReadContext, character: Character) -> Attack | None:
    """Return the attack that they would make, with no target yet, or None without a weapon."""
    last = character.last_attack
    for arm in _arms_by_preference(context, character):
        was = last.arguments if last and last.weapon == arm.text[0] else ()
        ranges, short_burst = [each for each in was if each[0] == "range"], None
        for mode in arm.weapon.modes:
            attack = loaded(context, Attack(character.id, arm.owner.id, arm.text, (*mode, *ranges)))
            if attack and (
                not attack.most_hits
                or attack.most_hits == attack_rules(character).shots(context, attack)[1]
            ):
                return attack
            short_burst = attack or short_burst
        if short_burst:
            return short_burst
    return None


def _arms_by_preference(context: ReadContext, character: Character) -> Iterator[Arm]:
    """Yield their vehicle's weapons, then the last one used, and then the others in turn."""
    if character.aboard:
        yield from (each for each in arms_of(context, character) if each.owner.id != character.id)
    if not isinstance(last := find_arm(context, character, ""), str):
        yield last
        arms = arms_of(context, character)
        place = [each.text for each in arms].index(last.text)
        yield from sorted(arms[place + 1 :] + arms[:place], key=lambda it: it.text[0] == UNARMED)


def random_enemy(
    seed: int, elapsed: int, character: Character, enemies: Sequence[Character]
) -> Character | None:
    """Choose a target without using the campaign's dice, so that a replay chooses the same."""
    if not (enemies := [each for each in enemies if each.system == character.system]):
        return None
    return enemies[scramble(scramble(seed, _TARGET_STREAM + elapsed), character.id) % len(enemies)]
