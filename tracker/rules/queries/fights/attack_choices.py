"""Says what an attack could be made with, and how likely it is to hit."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.rules.engine import (
    MakeAttacks,
    Transaction,
    UsableWeapon,
    attack_rules,
    could_strike,
    is_fit,
    out_of_play,
    places_to_strike,
    plan_attacks,
    usable_weapons,
)
from tracker.rules.model import ActionStep, AttacksLeft, Character, Ids, World
from tracker.rules.spec import (
    UNARMED,
    Advice,
    AttackRules,
    HitChance,
    ReadContext,
    Weapon,
    name_key,
    side_of,
)
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import Refused, capitalized, percent
from tracker.rules.wording import describe_sum, say

_MOST_PAIRS = 12


class AttackChoices(NamedTuple):
    """What a form offers to some attackers, and what it starts with."""

    rules: AttackRules[Any]
    weapons: list[Weapon]
    weapon: str
    arguments: dict[str, str]
    target_ids: Ids


class AttackPreview(NamedTuple):
    chance: str
    """The chance to hit, or the lowest and the highest if the attacks differ."""
    attacks: int
    working: str
    """The sum behind the first attack, and what its target may do about it."""
    cautions: list[str]


def attack_choices(world: World, attackers: Sequence[Character]) -> AttackChoices | None:
    """Return the weapons of those who share the first one's game, and how they last attacked."""
    if not attackers or (rules := SYSTEMS[attackers[0].system].attacks) is None:
        return None
    context, first = ReadContext(world), attackers[0]
    group = (each for each in attackers if each.system == first.system)
    within_reach = {
        name_key(it.text[0]): it for each in group for it in usable_weapons(context, each)
    }
    in_order = sorted(within_reach.values(), key=lambda each: each.text[0] == UNARMED)
    weapons, last = [each.weapon for each in in_order], first.last_attack
    for each in attackers:
        if each.system == first.system and (each.abilities or each.effects):
            weapons = [rules.as_wielded(context, each, it) for it in weapons]
    aimed_at = last.target_ids if last else ()
    standing = {
        each.id
        for each in world.characters
        if each.id in aimed_at and _is_in_the_open(each) and is_fit(context, each)
    }
    target_ids = tuple(filter(standing.__contains__, aimed_at))
    mounted = [each for each in in_order if each.owner.id == first.aboard]
    usable = within_reach.get(name_key(last.weapon)) if last else None
    # Someone who has since boarded a vehicle is more likely to use its weapons than their own.
    if not (last and usable) or (mounted and usable not in mounted and not target_ids):
        name = next((each.text[0] for each in (*mounted, *in_order)), "")
        return AttackChoices(rules, weapons, name, {}, ())
    arguments = {name: text for name, text in last.arguments if name in rules.remembered}
    return AttackChoices(rules, weapons, usable.text[0], arguments, target_ids)


def declared_actions(world: World, group: Iterable[Character]) -> int | None:
    """Return how many actions they have declared for this round, or None if they differ."""
    context = ReadContext(world)
    counts = {context.this_round(each).actions for each in group}
    return counts.pop() if len(counts) == 1 else None


def is_armed(world: World, character: Character) -> bool:
    """Return whether the character has more to attack with than their bare hands."""
    return any(each.text[0] != UNARMED for each in usable_weapons(ReadContext(world), character))


def possible_targets(world: World, attackers: Sequence[Character]) -> set[int]:
    """Return the ids of the attackers' enemies who are still standing."""
    enemies = enemy_ids(world, attackers)
    return {each.id for each in world.characters if each.id in enemies and _is_in_the_open(each)}


def enemy_ids(world: World, attackers: Sequence[Character]) -> set[int]:
    """Return the ids of those in play on the other side, even if they are asleep or down."""
    sides = {(each.system, side_of(each)) for each in attackers}
    systems = {system for system, _ in sides}
    return {
        each.id
        for each in world.characters
        if each.system in systems and (each.system, side_of(each)) not in sides
        if not (out_of_play(each) or each.aboard)
    }


def _is_in_the_open(character: Character) -> bool:
    return character.state == "awake" and not (character.is_set_aside or character.aboard)


def preview_attack(world: World, order: MakeAttacks) -> AttackPreview:
    """Describe the chance to hit. Raise `Refused` if `apply` would."""
    transaction = Transaction(world)
    planned = plan_attacks(transaction, order)
    hit_chances = list(_hit_chances(transaction.context, planned))
    chances = " to ".join(
        dict.fromkeys(percent(pick(it.chance for it in hit_chances)) for pick in (min, max))
    )
    count, (_, roll, remark) = len(planned.attacks), hit_chances[0]
    working = (
        roll and (say(roll.working) if roll.under else describe_sum(roll)),
        remark and say(remark),
    )
    return AttackPreview(
        chances,
        count,
        ", ".join(each for each in working if isinstance(each, str)),
        list(map(say, transaction.remarks)),
    )


def chance_to_hit(world: World, order: MakeAttacks) -> float | None:
    """Return the first attacker's chance to hit, or None if the order would be refused."""
    transaction = Transaction(world)
    try:
        return next(_hit_chances(transaction.context, plan_attacks(transaction, order))).chance
    except Refused:
        return None


def _hit_chances(context: ReadContext, planned: AttacksLeft) -> Iterator[HitChance]:
    """Yield the prospects of the first few attacks, as if no target fell."""
    place, targets = 0, list(map(context.sheet, planned.target_ids))
    for attack in planned.attacks[:_MOST_PAIRS]:
        attacker = context.sheet(attack.attacker_id)
        is_open = [could_strike(attack, attacker, each) for each in targets]
        strikes_all = bool(UsableWeapon(attack.weapon, context.sheet(attack.owner_id)).weapon.zones)
        for at in places_to_strike(
            len(targets), place, is_open.__getitem__, strikes_all=strikes_all
        )[:_MOST_PAIRS]:
            aimed = replace(attack, target_ids=(targets[at].id,))
            yield attack_rules(attacker).hit_chance(context, aimed, targets[at])
            place = at + 1


def is_attacking(world: World) -> bool:
    """Return whether attacks are under way, and wait for a roll."""
    return any(isinstance(each, AttacksLeft) for each in world.agenda)


def reaction_advice(world: World) -> Advice | None:
    """Return what to tell a player whose dodge or parry is awaited."""
    reaction = world.pending.roll if world.pending and world.pending.roll.optional else None
    if not (reaction and isinstance(step := world.agenda[0], ActionStep) and step.attack):
        return None
    target = world.character(step.target_id)
    advice = attack_rules(target).advice
    return advice(ReadContext(world), step.attack, target, reaction) if advice else None


def weapons_as_read(character: Character) -> list[str]:
    """Say how each weapon was understood, and whether Strength is in its damage."""
    weapons = (UsableWeapon(text, character).weapon for text in character.weapons)
    return [f"{capitalized(it.name)}: {it.summary}. {it.about_strength}".strip() for it in weapons]
