"""Lists a character's abilities, what they offer to a roll, and the choices for defining one."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from tracker.rules.engine import (
    AMOUNT_WORDS,
    Define,
    UsableWeapon,
    describe_ability,
    describe_clause,
    describe_grant,
    describe_moment,
)
from tracker.rules.model import Character, Edit, Occasion, Order, World
from tracker.rules.queries.effects.conditions import one_of_each_kind, trait_choices
from tracker.rules.spec import (
    ANY_PART_OF_THE_REMARK,
    OTHER_MOMENTS,
    ROLL_MOMENTS,
    Definition,
    ReadContext,
    Weapon,
    ability_definition,
    book_for,
    hazard_key,
    is_a_moment,
    is_yes,
    name_and_remark,
)
from tracker.rules.systems import ABILITIES, SYSTEMS
from tracker.rules.text import Refused, keyword

_COMMON_HAZARDS = ("heat", "cold", "fear", "poison", "disease")


class Ability(NamedTuple):
    name: str
    """As it stands on the sheet, with any remark."""
    definition: Definition | None
    words: str
    is_on: bool | None = None
    """It is None unless the ability is a switch."""


class RollAids(NamedTuple):
    """What the abilities and conditions of those who make a roll have to say about it."""

    optional: dict[str, str]
    """What each name would add, if it were chosen."""
    reminders: list[str]
    hazards: list[str]
    """The things that the roll could be against, and that would change it."""


class ClauseChoices(NamedTuple):
    """What a form offers for a definition. Each mapping is from a word to its label."""

    amounts: tuple[str, ...]
    named_amounts: dict[str, str]
    moments: dict[str, str]
    traits: dict[str, str]
    other_moments: dict[str, str]
    hazards: tuple[str, ...]
    grants: dict[str, str]


def abilities_of(world: World, group: Sequence[Character]) -> list[Ability]:
    """Return each ability that any of them has. A switch is on if it is on for all who have it."""
    holders: dict[str, list[tuple[str, Character]]] = {}
    for character in group:
        for name in character.abilities:
            holders.setdefault(keyword(name), []).append((name, character))
    return [_ability(world, each[0][0], [it for _, it in each]) for each in holders.values()]


def _ability(world: World, name: str, holders: Sequence[Character]) -> Ability:
    if (found := ability_definition(world.definitions, holders[0], name)) is None:
        return Ability(name, None, "")
    try:
        words = describe_ability(holders[0], found.parts, name_and_remark(name)[1])
    except Refused as refusal:
        return Ability(name, found, f"it does nothing in this game. {str(refusal).rstrip('.')}")
    is_on = all(each.has_effect(found.name) for each in holders)
    return Ability(name, found, words, is_on if is_yes(found.parts, "switch") else None)


def known_abilities(world: World, group: Iterable[Character]) -> list[tuple[Definition, str]]:
    """Return each ability that would do something for one of them, the campaign's own first."""
    found: dict[str, tuple[Definition, str]] = {}
    own = [Definition(name, parts, "campaign") for name, parts in world.definitions.items()]
    for character in one_of_each_kind(group):
        for each in (*own, *(it for it in book_for(character).values() if it.is_ability)):
            with suppress(Refused):
                if words := describe_ability(character, each.parts):
                    found.setdefault(keyword(each.name), (each, words))
    return sorted(found.values(), key=lambda it: (it[0].source != "campaign", keyword(it[0].name)))


def ability_orders(
    group: Iterable[Character], old: str, new: str, definition: Define | None = None
) -> list[Order]:
    """Return the orders that put one ability in the place of another. Either may be empty."""
    ids_by_text: dict[str, list[int]] = {}
    for character in group:
        names = [new if keyword(it) == keyword(old) else it for it in character.abilities]
        if not old and keyword(new) not in map(keyword, names):
            names.append(new)
        if tuple(names) != character.abilities:
            ids_by_text.setdefault(", ".join(filter(None, names)), []).append(character.id)
    edits = (Edit(tuple(ids), {ABILITIES.name: text}) for text, ids in ids_by_text.items())
    return [*([definition] if definition else []), *edits]


def roll_aids(world: World, group: Iterable[Character], trait: str, occasion: Occasion) -> RollAids:
    """Return what fits a test of this trait, or an attack with the occasion's moments.

    With neither, return what fits a test of any trait.
    """
    context, aids, hazards = ReadContext(world), RollAids({}, [], []), dict[str, str]()
    for character in group:
        influences = context.influences(character)
        traits = frozenset(character.counts_as(_trait_named(character, trait)))
        if not (trait or occasion.moments):
            named = (
                it for each in influences.all for clause in each.clauses for it in clause.rolls
            )
            traits = frozenset(it for it in named if not is_a_moment(it))
        names = traits.union(occasion.moments)
        for each, clause in influences.fitting(traits, occasion):
            words = describe_clause(character.system, clause._replace(is_optional=False))
            if clause.is_optional and words not in (said := aids.optional.get(each.full_name, "")):
                aids.optional[each.full_name] = f"{said and f'{said}; '}{words}"
        aids.reminders.extend(f"{it.title}: {it.note}" for it in influences.reminders(names))
        for each in influences.all:
            fitting = (it for it in each.clauses if not it.rolls or names.intersection(it.rolls))
            for word in (word for clause in fitting for word in clause.against):
                parts = each.remark.split(",") if word == ANY_PART_OF_THE_REMARK else [word]
                hazards |= {hazard_key(it): it.strip().lower() for it in parts if it.strip()}
    return RollAids(aids.optional, list(dict.fromkeys(aids.reminders)), list(hazards.values()))


def attack_aids(
    world: World, group: Sequence[Character], weapon: Weapon, arguments: Mapping[str, str]
) -> RollAids:
    """Return what fits an attack with this weapon, or its damage."""
    trait, kinds = weapon.rolled_as(arguments)
    skills = sorted(group[0].counts_as(trait)) if trait else ()
    damages = (f"{each}-damage" for each in (*kinds, *skills))
    return roll_aids(world, group, trait, Occasion(("attack", *kinds, "damage", *damages)))


def _trait_named(character: Character, typed: str) -> str:
    rules = SYSTEMS[character.system].traits
    try:
        return str(rules.trait.read(typed)) if rules and typed else ""
    except Refused:
        return ""


def clause_choices(world: World, group: Sequence[Character]) -> ClauseChoices:
    """Return the choices of the first one's game."""
    system, traits = SYSTEMS[group[0].system], trait_choices(group)
    named = {}
    for name, label in (AMOUNT_WORDS | traits).items():
        with suppress(Refused):
            if system.clauses.read_amount(name).name:
                named[name.upper() if name in AMOUNT_WORDS else name] = label

    def labelled(moments: Iterable[str]) -> dict[str, str]:
        used = (each for each in moments if each not in system.clauses.unused_moments)
        return {each: describe_moment(system.key, each) for each in used}

    skills = {UsableWeapon(it, group[0]).weapon.rolled_as({})[0] for it in group[0].weapons}
    tested = (name.lower() for name, parts in world.definitions.items() if "test" in parts)
    return ClauseChoices(
        (system.traits and system.traits.modifiers) or system.clauses.usual_amounts,
        named,
        labelled((*ROLL_MOMENTS, *(f"{it}-damage" for it in sorted(skills) if it in named))),
        traits,
        labelled(OTHER_MOMENTS),
        tuple(dict.fromkeys((*_COMMON_HAZARDS, *tested))),
        {each: describe_grant(each) for each in system.clauses.grants},
    )
