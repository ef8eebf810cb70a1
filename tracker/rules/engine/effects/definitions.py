"""Keeping a definition in the campaign, and dropping one."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.rules.engine.arguments import refuse_unknown_arguments, values
from tracker.rules.engine.effects.checking import vet_affliction
from tracker.rules.engine.effects.names import CONDITION, built_in, defined_as
from tracker.rules.engine.effects.recipes import PARTS, merged, recipe_of
from tracker.rules.engine.transaction import Transaction
from tracker.rules.model import limits
from tracker.rules.model.commands import Define, Undefine
from tracker.rules.model.effects import Parts
from tracker.rules.model.world import World
from tracker.rules.systems import SYSTEMS, systems_in_use
from tracker.rules.text.refusal import Refused, near_miss, quoted
from tracker.rules.text.words import keyword, listed, unhyphenated


def define(transaction: Transaction, order: Define) -> None:
    name, world = CONDITION.read(order.name), transaction.world()
    refuse_unknown_arguments("define", order.parts, list(PARTS.values()))
    parts = merged({}, {keyword(part): text for part, text in order.parts.items()})
    definitions = _without(world.definitions, name) | {name: parts}
    if len(definitions) > limits.DEFINITIONS:
        raise Refused(f"A campaign keeps at most {limits.DEFINITIONS} definitions.")
    in_use = systems_in_use(world)
    if owners := [each.label for each in in_use if built_in(each.key, name)]:
        built = f"{quoted(name)} is built into {listed(owners)}"
        if len(owners) == len(in_use):
            raise Refused(f"{built}, and cannot be defined. Choose another name.")
        transaction.remarks.append(f"{built}, where it stays as it is.")
    _vet(replace(world, definitions=definitions), name, parts)
    transaction.update(definitions=definitions)
    transaction.announce(
        "action", f"The condition {unhyphenated(name)} is defined.", secret=_is_secret(parts)
    )


def undefine(transaction: Transaction, order: Undefine) -> None:
    definitions = transaction.kept.definitions
    if (name := defined_as(definitions, order.name)) is None:
        hint = near_miss(order.name, definitions)
        raise Refused(f"This campaign has no definition of {quoted(order.name)}.{hint}")
    transaction.update(definitions=_without(definitions, name))
    told = f"The definition of {unhyphenated(name)} is dropped."
    transaction.announce("action", told, secret=_is_secret(definitions[name]))


def _without(definitions: Mapping[str, Parts], name: str) -> dict[str, Parts]:
    return {each: parts for each, parts in definitions.items() if keyword(each) != keyword(name)}


def _is_secret(parts: Parts) -> bool:
    return bool(PARTS["secret"].read(parts.get("secret", "")))


def _vet(world: World, name: str, parts: Parts) -> None:
    """It must be readable for someone, even if they have yet to join."""
    refusals = []
    blanks = (system.blank() for system in (*systems_in_use(world), *SYSTEMS.values()))
    for character in (*world.characters, *blanks):
        if not built_in(character.system, name):
            try:
                vet_affliction(world, character, {CONDITION.name: name, **parts})
                rules, test = (
                    SYSTEMS[character.system].traits,
                    recipe_of(character.system, parts).test,
                )
                if rules and isinstance(test, Mapping):
                    trait = values(rules.action, test, character)[0]
                    if not rules.could_have(character, trait):
                        raise Refused(f"Test: no attribute or skill is called {quoted(trait)}.")
                return
            except Refused as refusal:
                refusals.append(refusal)
    raise refusals[0]
