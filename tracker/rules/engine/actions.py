"""An action on characters: whom it applies to, and taking each one's step."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

from tracker.rules.engine.action_table import action_for, actions_of, is_only_for_built_ins
from tracker.rules.engine.arguments import (
    objection_to,
    refuse_unknown_arguments,
    sorted_out,
    values,
)
from tracker.rules.engine.effects.running import meaning, why_not_afflicted
from tracker.rules.engine.transaction import Transaction, names_of, out_of_play
from tracker.rules.model.commands import Act, ActionStep
from tracker.rules.model.world import Character
from tracker.rules.spec.fields import PATIENT, Field, find_field
from tracker.rules.spec.names import find
from tracker.rules.spec.system import Action
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Inapplicable, PermanentObstacle, Refused, quoted
from tracker.rules.text.splitting import Words
from tracker.rules.text.words import keyword


def obstacle(character: Character, action: Action[Any] | None, verb: str) -> str | None:
    """Why an action does not apply to someone now, whatever its arguments."""
    if action is None:
        return PermanentObstacle(
            f"is under {SYSTEMS[character.system].label} rules, which have no {quoted(verb)}"
        )
    return out_of_play(character) or action.obstacle(character)


def possible_verbs(group: Iterable[Character]) -> set[str]:
    """Those that apply to at least one of them now."""
    verbs = set()
    for character in group:
        if not out_of_play(character):
            for verb, action in actions_of(character.system).items():
                if verb not in verbs and action.obstacle(character) is None:
                    verbs.add(verb)
    return verbs


def act(transaction: Transaction, order: Act) -> None:
    transaction.agenda[:0] = target_steps(transaction, order)


def target_steps(transaction: Transaction, order: Act) -> list[ActionStep]:
    """A step for each character that the action and its arguments apply to."""
    members, roster = transaction.members(order.character_ids), transaction.characters.values()
    examples, own = (
        {character.system: character for character in members},
        is_only_for_built_ins(order, members),
    )
    actions = {
        key: action
        for key in examples
        if (action := SYSTEMS[key].own_action(order.verb) if own else action_for(key, order.verb))
    }
    known = [argument for action in actions.values() for argument in action.arguments]
    refuse_unknown_arguments(order.verb, order.named if actions else (), known)

    # The words are read before anyone's state is looked at, which dice may have changed.
    given: dict[str, dict[str, str]] = {}
    unreadable: dict[str, str] = {}
    for key, action in actions.items():
        try:
            arguments = sorted_out(action, Words(list(order.words), order.named), known)
            values(action, arguments, examples[key], roster)
            given[key] = arguments
        except Refused as refusal:
            unreadable[key] = str(refusal)
    refusals = {
        character.id: unreadable[character.system]
        for character in members
        if character.system in unreadable
    }
    refusals |= _vetoes(transaction, members, {key: actions[key] for key in given}, given)
    if refusals and all(
        character.id in refusals or character.system not in actions for character in members
    ):
        raise Refused(next(iter(refusals.values())))
    group = transaction.able(
        order.character_ids,
        lambda character: obstacle(character, actions.get(character.system), order.verb),
    )
    if not (reached := tuple(character.id for character in group if character.id not in refusals)):
        raise Inapplicable(refusals[group[0].id], order.character_ids)

    def objection(character: Character) -> str | None:
        if order.verb == "afflict" and not own:
            return why_not_afflicted(
                character, meaning(transaction.kept.definitions, character, given[character.system])
            )
        return objection_to(actions[character.system], given[character.system], character, roster)

    able = transaction.able(reached, objection)
    for reason in dict.fromkeys(refusals.values()):
        tell_skipped(
            transaction,
            [character for character in group if refusals.get(character.id) == reason],
            reason,
        )
    flags = [each.name for each in known if each.flag and each.name in map(keyword, order.words)]
    takes = {key: action.arguments for key, action in actions.items()}
    remark_unused(transaction, able, [*order.named, *flags], takes)
    if any(action.untreatable for action in actions.values()):
        return _treatments(transaction, order, able)
    return [ActionStep(order.verb, character.id, given[character.system]) for character in able]


def _treatments(transaction: Transaction, order: Act, medics: list[Character]) -> list[ActionStep]:
    named = order.named.get(PATIENT.name, "").strip()
    roster, systems = (
        list(transaction.characters.values()),
        {character.system for character in medics},
    )

    def why_not(patient: Character) -> str | None:
        if patient.system not in systems:
            return PermanentObstacle("is under other rules than the medic")
        return _untreatable(patient, order.verb)

    ids = find(roster, named) if named else tuple(character.id for character in medics)
    patients = transaction.able(ids, why_not)
    pairs = product(medics, patients) if named else zip(patients, patients, strict=True)
    return [
        ActionStep(order.verb, patient.id, {}, medic.id)
        for medic, patient in pairs
        if medic.system == patient.system
    ]


def _untreatable(patient: Character, verb: str) -> str | None:
    untreatable = action_of(patient, verb).untreatable
    return out_of_play(patient) or (untreatable(patient) if untreatable else None)


def _vetoes(
    transaction: Transaction,
    members: list[Character],
    actions: Mapping[str, Action[Any]],
    given: Mapping[str, Mapping[str, str]],
) -> dict[int, str]:
    vets = {key: action.vet for key, action in actions.items() if action.vet}
    vetoes: dict[int, str] = {}
    world = transaction.world() if vets else transaction.kept
    for character in transaction.each(
        [character for character in members if character.system in vets]
    ):
        try:
            vets[character.system](world, character, given[character.system])
        except Refused as refusal:
            vetoes[character.id] = str(refusal)
    return vetoes


def take_step(transaction: Transaction, step: ActionStep) -> None:
    character = transaction.characters[step.character_id]
    # Another medic may have seen to them by now.
    if step.by is None or not _untreatable(character, step.verb):
        before = transaction.context.stores
        transaction.perform(
            character, action_of(character, step.verb), values_of(transaction, step)
        )
        for store, held in transaction.context.stores.items():
            if held.amount > before[store].amount:
                transaction.offer(store, was_counted=True)


def values_of(transaction: Transaction, step: ActionStep) -> list[Any]:
    if step.by is not None:
        return [transaction.characters[step.by]]
    character = transaction.characters[step.character_id]
    return values(
        action_of(character, step.verb), step.arguments, character, transaction.characters.values()
    )


def tell_skipped(transaction: Transaction, group: list[Character], reason: Refused | str) -> None:
    if group:
        transaction.remarks.append(f"This leaves out {names_of(group)}. {reason}")
        transaction.announce("action", transaction.remarks[-1])


def remark_unused(
    transaction: Transaction,
    group: list[Character],
    names: Iterable[str],
    takes: Mapping[str, Sequence[Field]],
) -> None:
    """Of values that only some of a mixed group's systems have."""
    for name in dict.fromkeys(names):
        fields = {key: find_field(each, name) for key, each in takes.items()}
        field = next(filter(None, fields.values()), None)
        if field and (
            unmoved := [character for character in group if not fields[character.system]]
        ):
            transaction.remarks.append(f"{field.label} does nothing to {names_of(unmoved)}.")


def action_of(character: Character, verb: str) -> Action[Any]:
    return actions_of(character.system)[verb]
