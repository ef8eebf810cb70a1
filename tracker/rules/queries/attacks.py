"""This module says what an attack could be made with, and how likely it is to hit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.rules.engine.arms import Arm, arms_of, attack_rules, find_arm
from tracker.rules.engine.attacks import could_strike, places_to_strike, plan_attacks
from tracker.rules.engine.transaction import Transaction
from tracker.rules.engine.using_up import source_of
from tracker.rules.model.character import Character
from tracker.rules.model.commands import ActionStep, AttacksLeft, Ids, MakeAttacks
from tracker.rules.model.counters import NamedCounter
from tracker.rules.model.facts import Fact
from tracker.rules.model.journal import Entry
from tracker.rules.model.world import World
from tracker.rules.spec.attacks import Advice, AttackRules, Prospect
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.names import members_by_encounter, name_key, side_of
from tracker.rules.spec.system import Offer
from tracker.rules.spec.weapons import UNARMED, Weapon
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import capitalized, percent
from tracker.rules.wording.phrases import say
from tracker.rules.wording.rolls import describe_sum

_MOST_PAIRS = 12


class AttackChoices(NamedTuple):
    """What a form offers to some attackers, and what it starts with."""

    rules: AttackRules[Any]
    weapons: list[Weapon]
    weapon: str
    arguments: dict[str, str]
    target_ids: Ids


class AttackPreview(NamedTuple):
    headline: str
    working: str
    """The sum behind the first attack, and what its target may do about it."""
    cautions: list[str]


def attack_choices(world: World, attackers: Sequence[Character]) -> AttackChoices | None:
    """Return the weapons of those who share the first one's game, and how they last attacked."""
    if not attackers or (rules := SYSTEMS[attackers[0].system].attacks) is None:
        return None
    context, first = ReadContext(world), attackers[0]
    group = (each for each in attackers if each.system == first.system)
    arms = {name_key(it.text[0]): it for each in group for it in arms_of(context, each)}
    in_order = sorted(arms.values(), key=lambda each: each.text[0] == UNARMED)
    weapons, last = [each.weapon for each in in_order], first.last_attack
    standing = {each.id for each in world.characters if _is_in_the_open(each)}
    target_ids = tuple(filter(standing.__contains__, last.target_ids if last else ()))
    mounted = [each for each in in_order if each.owner.id == first.aboard]
    arm = arms.get(name_key(last.weapon)) if last else None
    # Someone who has since boarded a vehicle is more likely to use its weapons than their own.
    if not (last and arm) or (mounted and arm not in mounted and not target_ids):
        name = next((each.text[0] for each in (*mounted, *in_order)), "")
        return AttackChoices(rules, weapons, name, {}, ())
    arguments = {name: text for name, text in last.arguments if name in rules.remembered}
    return AttackChoices(rules, weapons, arm.text[0], arguments, target_ids)


def is_armed(world: World, character: Character) -> bool:
    """Return whether the character has more to attack with than their bare hands."""
    return any(each.text[0] != UNARMED for each in arms_of(ReadContext(world), character))


def possible_targets(world: World, attackers: Sequence[Character]) -> set[int]:
    """Return the ids of the attackers' enemies who are still standing."""
    sides = {(each.system, side_of(each)) for each in attackers}
    systems = {system for system, _ in sides}
    return {
        each.id
        for each in world.characters
        if each.system in systems and (each.system, side_of(each)) not in sides
        if _is_in_the_open(each)
    }


def _is_in_the_open(character: Character) -> bool:
    return character.state == "awake" and not (character.is_set_aside or character.aboard)


def preview_attack(world: World, order: MakeAttacks) -> AttackPreview:
    """Describe the chance to hit. Raise `Refused` if `apply` would."""
    transaction = Transaction(world)
    planned = plan_attacks(transaction, order)
    prospects = list(_prospects(transaction.context, planned))
    chances = " to ".join(
        dict.fromkeys(percent(pick(it.chance for it in prospects)) for pick in (min, max))
    )
    count, (_, roll, remark) = len(planned.attacks), prospects[0]
    working = (
        roll and (say(roll.working) if roll.under else describe_sum(roll)),
        remark and say(remark),
    )
    return AttackPreview(
        f"{count} attacks, each " * (count > 1) + f"{chances} to hit",
        ", ".join(each for each in working if isinstance(each, str)),
        list(map(say, transaction.remarks)),
    )


def chance_to_hit(world: World, order: MakeAttacks) -> float | None:
    """Return the first attacker's chance to hit, or None if the order would be refused."""
    transaction = Transaction(world)
    try:
        return next(_prospects(transaction.context, plan_attacks(transaction, order))).chance
    except Refused:
        return None


def _prospects(context: ReadContext, planned: AttacksLeft) -> Iterator[Prospect]:
    """Yield the prospects of the first few attacks, as if no target fell."""
    place, targets = 0, list(map(context.sheet, planned.target_ids))
    for attack in planned.attacks[:_MOST_PAIRS]:
        attacker = context.sheet(attack.attacker_id)
        is_open = [could_strike(attack, attacker, each) for each in targets]
        strikes_all = bool(Arm(attack.weapon, context.sheet(attack.owner_id)).weapon.zones)
        for at in places_to_strike(
            len(targets), place, is_open.__getitem__, strikes_all=strikes_all
        )[:_MOST_PAIRS]:
            aimed = replace(attack, target_ids=(targets[at].id,))
            yield attack_rules(attacker).prospect(context, aimed, targets[at])
            place = at + 1


def is_attacking(world: World) -> bool:
    """Return whether attacks are under way, and wait for a roll."""
    return any(isinstance(each, AttacksLeft) for each in world.agenda)


def reaction_advice(world: World) -> Advice | None:
    """Return what to tell a player whose dodge or parry is awaited."""
    step = world.agenda[0] if world.pending and world.pending.roll.optional else None
    if not (isinstance(step, ActionStep) and step.attack):
        return None
    target = world.character(step.target_id)
    advice = attack_rules(target).advice
    return advice(ReadContext(world), step.attack, target) if advice else None


def encounters_due(world: World, entries: Iterable[Entry]) -> list[str]:
    """Return the encounters whose timers rang in these entries, and that have yet to begin."""
    rung = [each.fact.values.get("begins") for each in entries if each.fact.kind == "timer-rings"]
    return (
        [each for each in members_by_encounter(world.characters) if each in rung]
        if any(rung)
        else []
    )


def offers_after(world: World, entries: Iterable[Entry]) -> dict[int, list[Offer]]:
    """Return what the GM may want to do next to each character, after these entries."""
    facts: dict[int, list[Fact]] = defaultdict(list)
    for entry in entries:
        if entry.subject:
            facts[entry.subject.id].append(entry.fact)
    offers = {
        each.id: list(offer(ReadContext(world, each), each, facts[each.id]))
        for each in world.characters
        if each.id in facts and (offer := SYSTEMS[each.system].offers)
    }
    return {key: each for key, each in offers.items() if each}


class Ammunition(NamedTuple):
    """The shots that some attackers have for one weapon."""

    name: str
    owner_ids: Ids
    counter: NamedCounter | None
    """If it is counted, the emptiest of the counters. Without `owner_ids` that is the party's."""
    clip: int | None


def ammunition_of(world: World, attackers: Iterable[Character], weapon: str) -> Ammunition | None:
    context = ReadContext(world)
    arms = [
        arm for each in attackers if not isinstance(arm := find_arm(context, each, weapon), str)
    ]
    if not arms:
        return None
    name, owner_ids = arms[0].ammunition, tuple(dict.fromkeys(each.owner.id for each in arms))
    if not (sources := [it for each in arms if (it := source_of(context, each.owner, name))]):
        return Ammunition(name, owner_ids, None, arms[0].weapon.clip)
    emptiest = min((counter for _, counter in sources), key=lambda each: each.value)
    return Ammunition(name, tuple(it.id for it, _ in sources if it), emptiest, emptiest.most)


def weapons_as_read(character: Character) -> list[str]:
    """Say how each weapon was understood, and whether Strength is in its damage."""
    weapons = (Arm(text, character).weapon for text in character.weapons)
    return [f"{capitalized(it.name)}: {it.summary}. {it.about_strength}".strip() for it in weapons]
