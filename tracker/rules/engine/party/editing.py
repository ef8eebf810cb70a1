"""Sets characters' fields from typed text. None of that rolls a die (C7)."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext, suppress
from functools import partial
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.rules.engine.core.actions import record_skipped, remark_unused
from tracker.rules.engine.core.handlers import handles
from tracker.rules.engine.core.overrides import with_overrides
from tracker.rules.engine.core.running_rules import catch_up_and_run
from tracker.rules.engine.core.transaction import Transaction
from tracker.rules.engine.fights.initiative import gather_squads
from tracker.rules.engine.fights.weapons import UsableWeapon
from tracker.rules.engine.party.crews import take_off
from tracker.rules.engine.party.edit_facts import record_edit
from tracker.rules.model import Character, Edit, Ids, World, find_counter
from tracker.rules.spec import (
    WHO,
    Field,
    RuleContext,
    TypedSoFar,
    Verb,
    find_field,
    name_key,
    other_parts,
)
from tracker.rules.systems import SYSTEMS, all_options, fields_of
from tracker.rules.text import Inapplicable, Refused, did_you_mean, quoted


class _Change(NamedTuple):
    """A signed number, which is added to what a field holds (C9)."""

    field: Field
    amount: int


def _edit_order(character_ids: Ids, fields: dict[str, str]) -> Edit:
    if not fields:
        raise Refused("Say what to set: set WHO field=value…")
    return Edit(character_ids, fields)


def _fields_of_their_games(typed: TypedSoFar) -> list[Field]:
    return [field for each in typed.characters for field in fields_of(SYSTEMS[each.system])]


@handles(
    Edit,
    Verb(
        "set",
        "Change what is on their sheet. Nothing is rolled.",
        WHO,
        other_parts("fields", "field=value…", _fields_of_their_games),
        build=_edit_order,
    ),
)
def edit(transaction: Transaction, order: Edit) -> None:
    group = transaction.members(order.character_ids)
    if not order.fields:
        raise Refused("Say what to set, like: set WHO field=value")
    systems = {character.system: fields_of(SYSTEMS[character.system]) for character in group}
    refuse_unknown_fields(order.fields, [field for fields in systems.values() for field in fields])
    values: dict[str, dict[str, Any]] = {}
    refusals: dict[str, Refused] = {}
    for key, fields in systems.items():
        try:
            if parsed := parse_fields(fields, order.fields, with_changes=True):
                values[key] = parsed
        except Refused as refusal:
            refusals[key] = refusal
    if not values:
        raise next(iter(refusals.values()))
    shared = next(iter(values.values()))
    names = [shared["name"]] if "name" in shared else []
    if names and len(group) > 1:
        raise Refused("Rename one character at a time.")
    refuse_taken_names(transaction, names, shared.get("groups", ()), group[0].id if names else 0)
    for key, reason in refusals.items():
        record_skipped(transaction, [each for each in group if each.system == key], str(reason))
    remark_unused(transaction, group, order.fields, systems)
    for character in transaction.with_progress(group):
        if character.system in values:
            rule = partial(_set_fields, values[character.system])
            after = catch_up_and_run(transaction, transaction.characters[character.id], rule)
            if after.is_vehicle != character.is_vehicle:
                take_off(transaction, character.id)
    gather_squads(transaction)


def draft_sheet(
    character: Character,
    fields: Mapping[str, str],
    *,
    strict: bool = False,
    with_changes: bool = False,
) -> Character:
    """Return the sheet that a partly filled form would make.

    Invalid text is ignored unless `strict` is set. With `with_changes`, a signed number is added to
    its field, as in `set`.
    """
    values: dict[str, Any] = {}
    known = fields_of(SYSTEMS[character.system])
    for name, text in fields.items():
        with nullcontext() if strict else suppress(Refused):
            parsed = parse_fields(known, {name: text}, with_changes=with_changes)
            values |= _apply_changes(character, parsed)
    options = {option.name: option.default for option in all_options()}
    context = Transaction(World(options=options, seed=0)).context
    context.now = character.resolved_at
    return with_overrides(context, character, values)


def parse_fields(
    fields: Iterable[Field], given: Mapping[str, str], *, with_changes: bool = False
) -> dict[str, Any]:
    """Return the value of each given field that is among `fields`, by its attribute."""
    values = {}
    for name, text in given.items():
        if field := find_field(fields, name):
            amount = field.read_change(text) if with_changes else None
            values[field.attribute] = field.read(text) if amount is None else _Change(field, amount)
    return values


def refuse_unknown_fields(given: Mapping[str, str], known: list[Field]) -> None:
    for name in given:
        if not find_field(known, name):
            hint = did_you_mean(name, (field.name for field in known))
            raise Refused(f"There is no field {quoted(name)} here.{hint}")


def refuse_taken_names(
    transaction: Transaction, names: list[str], groups: tuple[str, ...], renaming: int = 0
) -> None:
    """Refuse names that are taken.

    Characters and groups share one set of names, so that a typed name is never ambiguous.
    """
    if not (names or groups):
        return
    roster = [
        character for character in transaction.characters.values() if character.id != renaming
    ]
    character_names = set(map(name_key, map(attrgetter("name"), roster)))
    group_names = set(map(name_key, chain.from_iterable(map(attrgetter("groups"), roster))))
    for name in names:
        if name_key(name) in character_names or name_key(name) in group_names:
            raise Refused(f"The name {quoted(name)} is taken. Each name must be different.")
    character_names.update(map(name_key, names))
    for name in groups:
        if name_key(name) in character_names:
            raise Refused(f"{quoted(name)} is a character's name, so it cannot be a group's.")


def _apply_changes(character: Character, values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values, with each signed change replaced by its result for this character."""
    try:
        return {
            name: it.field.changed_by(character, it.amount) if isinstance(it, _Change) else it
            for name, it in values.items()
        }
    except Refused as refusal:
        message = f"That change is too large for {character.name}. {refusal}"
        raise Inapplicable(message, [character.id]) from None


def _set_fields(values: Mapping[str, Any], context: RuleContext, before: Character) -> Character:
    renamed = {"is_copy": False} if values.get("name", before.name) != before.name else {}
    after = with_overrides(context, before, _apply_changes(before, values) | renamed)
    after = _follow_a_renamed_weapon(before, after)
    record_edit(context, before, after)
    return after


def _follow_a_renamed_weapon(before: Character, after: Character) -> Character:
    """If a weapon has only been given another name, give its counter that name too (Y11)."""
    old, new = ({name_key(it[0]): it for it in sheet.weapons} for sheet in (before, after))
    if len(gone := [text for key, text in old.items() if key not in new]) != 1:
        return after
    damage = UsableWeapon(gone[0], after).weapon.damage
    added = (text for key, text in new.items() if key not in old)
    if (
        len(names := [it[0] for it in added if UsableWeapon(it, after).weapon.damage == damage])
        != 1
    ):
        return after
    if after.last_attack and after.last_attack.weapon == gone[0][0]:
        after = replace(after, last_attack=replace(after.last_attack, weapon=names[0]))
    counter = find_counter(after.counters, gone[0][0])
    if counter is None or find_counter(after.counters, names[0]):
        return after
    counters = (replace(it, name=names[0]) if it is counter else it for it in after.counters)
    return replace(after, counters=tuple(counters))
