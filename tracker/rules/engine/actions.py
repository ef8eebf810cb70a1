"""An action on characters: whom it applies to, and taking each one's step."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

from tracker.rules.engine.arguments import (
    objection_to,
    refuse_unknown_arguments,
    sorted_out,
    values,
)
from tracker.rules.engine.effects.running import meaning, why_not_afflicted
from tracker.rules.engine.repertoire import action_for, actions_of, is_only_for_built_ins
from tracker.rules.engine.transaction import Transaction, names_of, out_of_play
from tracker.rules.model.commands import Act, TargetStep
from tracker.rules.model.world import Character
from tracker.rules.spec.fields import PATIENT, Field, find_field
from tracker.rules.spec.names import find
from tracker.rules.spec.system import Action
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Inapplicable, Never, Refused, quoted
from tracker.rules.text.splitting import Words
from tracker.rules.text.words import keyword


def obstacle(who: Character, action: Action[Any] | None, verb: str) -> str | None:
    """Why an action does not apply to someone now, whatever its arguments."""
    if action is None:
        return Never(f"is under {SYSTEMS[who.system].label} rules, which have no {quoted(verb)}")
    return out_of_play(who) or action.obstacle(who)


def possible_verbs(group: Iterable[Character]) -> set[str]:
    """Those that apply to at least one of them now."""
    verbs = set()
    for who in group:
        if not out_of_play(who):
            for verb, action in actions_of(who.system).items():
                if verb not in verbs and action.obstacle(who) is None:
                    verbs.add(verb)
    return verbs


def act(transaction: Transaction, order: Act) -> None:
    transaction.agenda[:0] = target_steps(transaction, order)


def target_steps(transaction: Transaction, order: Act) -> list[TargetStep]:
    """A step for each character that the action and its arguments apply to."""
    members, roster = transaction.members(order.who), transaction.characters.values()
    examples, own = {who.system: who for who in members}, is_only_for_built_ins(order, members)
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
    refusals = {who.id: unreadable[who.system] for who in members if who.system in unreadable}
    refusals |= _vetoes(transaction, members, {key: actions[key] for key in given}, given)
    if refusals and all(who.id in refusals or who.system not in actions for who in members):
        raise Refused(next(iter(refusals.values())))
    group = transaction.able(
        order.who, lambda who: obstacle(who, actions.get(who.system), order.verb)
    )
    if not (reached := tuple(who.id for who in group if who.id not in refusals)):
        raise Inapplicable(refusals[group[0].id], order.who)

    def objection(who: Character) -> str | None:
        if order.verb == "afflict" and not own:
            return why_not_afflicted(
                who, meaning(transaction.kept.definitions, who, given[who.system])
            )
        return objection_to(actions[who.system], given[who.system], who, roster)

    able = transaction.able(reached, objection)
    for reason in dict.fromkeys(refusals.values()):
        tell_skipped(transaction, [who for who in group if refusals.get(who.id) == reason], reason)
    flags = [each.name for each in known if each.flag and each.name in map(keyword, order.words)]
    takes = {key: action.arguments for key, action in actions.items()}
    remark_unused(transaction, able, [*order.named, *flags], takes)
    if any(action.untreatable for action in actions.values()):
        return _treatments(transaction, order, able)
    return [TargetStep(order.verb, who.id, given[who.system]) for who in able]


def _treatments(transaction: Transaction, order: Act, medics: list[Character]) -> list[TargetStep]:
    named = order.named.get(PATIENT.name, "").strip()
    roster, systems = list(transaction.characters.values()), {who.system for who in medics}

    def why_not(patient: Character) -> str | None:
        if patient.system not in systems:
            return Never("is under other rules than the medic")
        return _untreatable(patient, order.verb)

    ids = find(roster, named) if named else tuple(who.id for who in medics)
    patients = transaction.able(ids, why_not)
    pairs = product(medics, patients) if named else zip(patients, patients, strict=True)
    return [
        TargetStep(order.verb, patient.id, {}, medic.id)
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
    for who in transaction.each([who for who in members if who.system in vets]):
        try:
            vets[who.system](world, who, given[who.system])
        except Refused as refusal:
            vetoes[who.id] = str(refusal)
    return vetoes


def take_step(transaction: Transaction, step: TargetStep) -> None:
    who = transaction.characters[step.who]
    # Another medic may have seen to them by now.
    if step.by is None or not _untreatable(who, step.verb):
        before = transaction.context.stores
        transaction.perform(who, action_of(who, step.verb), values_of(transaction, step))
        for store, held in transaction.context.stores.items():
            if held.amount > before[store].amount:
                transaction.offer(store, was_counted=True)


def values_of(transaction: Transaction, step: TargetStep) -> list[Any]:
    if step.by is not None:
        return [transaction.characters[step.by]]
    who = transaction.characters[step.who]
    return values(action_of(who, step.verb), step.arguments, who, transaction.characters.values())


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
        if field and (unmoved := [who for who in group if not fields[who.system]]):
            transaction.remarks.append(f"{field.label} does nothing to {names_of(unmoved)}.")


def action_of(who: Character, verb: str) -> Action[Any]:
    return actions_of(who.system)[verb]
