"""Turns the GM's action into steps, one for each character to whom it applies."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any

from msgspec.structs import replace

from tracker.rules.engine.core.action_table import action_for, actions_of, step_actions
from tracker.rules.engine.core.arguments import (
    match_arguments,
    parse_arguments,
    refuse_unknown_arguments,
)
from tracker.rules.engine.core.choosing import eligible_or_refuse
from tracker.rules.engine.core.eligibility import describe_obstacles, out_of_play
from tracker.rules.engine.core.handlers import handles
from tracker.rules.engine.core.optional_clauses import refuse_names_that_all_lack
from tracker.rules.engine.core.running_rules import catch_up_and_run
from tracker.rules.engine.core.steps import cannot_take_part, perform_step
from tracker.rules.engine.core.transaction import Transaction
from tracker.rules.engine.effects.parsing import DRAW
from tracker.rules.engine.supplies.stores import distribute_store
from tracker.rules.engine.supplies.using_up import USE_UP, Budget
from tracker.rules.engine.tables.outcomes import validate_outcomes, with_a_target
from tracker.rules.model import Act, ActionStep, AttacksLeft, Character, World, fact
from tracker.rules.spec import Action, Argument, Field, ReadContext, TargetRules, find, find_field
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import Inapplicable, PermanentObstacle, Refused, Words, keyword, quoted

_Actions = Mapping[str, Action[Any]]
"""The action of one verb in each system that has it, by the system's key."""


def possible_verbs(group: Iterable[Character]) -> set[str]:
    """Return the verbs that apply to at least one of these characters now."""
    verbs, untried = set(), {key: dict(actions_of(key)) for key in SYSTEMS}
    for character in group:
        actions = untried[character.system]
        for verb, action in list(actions.items()):
            if not (cannot_take_part(action, character) or action.why_actor_cannot(character)):
                verbs.add(actions.pop(verb).verb)
    return verbs


@handles(Act)
def act(transaction: Transaction, order: Act) -> None:
    transaction.agenda[:0] = action_steps(transaction, order)


def action_steps(transaction: Transaction, order: Act) -> list[ActionStep]:
    """Return the steps of an action, and remark on those to whom it does not apply."""
    members, roster = transaction.members(order.character_ids), transaction.characters.values()
    systems = dict.fromkeys(character.system for character in members)
    actions = {key: action for key in systems if (action := action_for(key, order.verb))}
    known = [argument for action in actions.values() for argument in action.signature.accepted]
    refuse_unknown_arguments(order.verb, order.named if actions else (), known)
    # The words are parsed before anyone's state is looked at, which dice may have changed.
    world = transaction.world()
    arguments, refusals = _parse_for_each(transaction, world, order, members, actions, known)
    if refusals and all(each.id in refusals or each.system not in actions for each in members):
        raise Refused(next(iter(refusals.values())))

    def obstacle(character: Character) -> str | None:
        if action := actions.get(character.system):
            return cannot_take_part(action, character) or action.why_actor_cannot(character)
        rules = SYSTEMS[character.system].label
        return PermanentObstacle(f"is under {rules} rules, which have no {quoted(order.verb)}")

    def objection(character: Character) -> str | None:
        action = actions[character.system]
        if action.why_values_are_wrong is None:
            return None
        values = parse_arguments(action.signature, arguments[character.system], character, roster)
        return action.why_values_are_wrong(ReadContext(world, character), character, *values)

    group = eligible_or_refuse(transaction, order.character_ids, obstacle)
    if not (parsed_ids := tuple(each.id for each in group if each.id not in refusals)):
        raise Inapplicable(refusals[group[0].id], order.character_ids)
    actors = eligible_or_refuse(transaction, parsed_ids, objection)
    refuse_names_that_all_lack(actors, order.named)
    for reason in dict.fromkeys(refusals.values()):
        skipped = [each for each in group if refusals.get(each.id) == reason]
        record_skipped(transaction, skipped, reason)
    flags = [each.name for each in known if each.flag and each.name in map(keyword, order.words)]
    accepted = {key: action.signature.accepted for key, action in actions.items()}
    remark_unused(transaction, actors, [*order.named, *flags], accepted)
    pairs = _within_supplies(
        transaction, list(_pairs(transaction, actors, actions, arguments)), actions
    )
    return [
        ActionStep(order.verb, actor.id, target.id, arguments[actor.system])
        for actor, target in pairs
    ]


def _within_supplies(
    transaction: Transaction, pairs: list[tuple[Character, Character]], actions: _Actions
) -> list[tuple[Character, Character]]:
    """Leave out those for whom too few stims or medpacs are left, or refuse if that is all (K3)."""
    budget, supplied, names = Budget(transaction.context), [], dict[str, list[str]]()
    for actor, target in pairs:
        supply = actions[actor.system].uses_up(target)
        if supply and budget.take(actor, supply) == 0:
            names.setdefault(f"gets none, because no {supply} are left", []).append(target.name)
        else:
            supplied.append((actor, target))
    if names and not supplied:
        raise Inapplicable(describe_obstacles(names))
    if names:
        transaction.remarks.append(fact("left-out", obstacles=describe_obstacles(names)))
    return supplied


def _parse_for_each(
    transaction: Transaction,
    world: World,
    order: Act,
    members: list[Character],
    actions: _Actions,
    known: Sequence[Argument],
) -> tuple[dict[str, dict[str, str]], dict[int, str]]:
    """Return the arguments under each system, and why they are refused for each character."""
    arguments: dict[str, dict[str, str]] = {}
    refusals: dict[int, str] = {}
    words = Words(list(order.words), order.named)
    for key, action in actions.items():
        system_members = [character for character in members if character.system == key]
        try:
            arguments[key] = with_a_target(
                key, action, match_arguments(action.signature, words, known)
            )
            values = parse_arguments(
                action.signature, arguments[key], system_members[0], world.characters
            )
        except Refused as refusal:
            refusals |= {character.id: str(refusal) for character in system_members}
            continue
        if not (action.validate or action.outcomes):
            continue
        for character in transaction.with_progress(system_members):
            try:
                validate_outcomes(world, character, action, arguments[key])
                if action.validate:
                    remarks = action.validate(world, character, *values) or ()
                    transaction.remarks += [it for it in remarks if it not in transaction.remarks]
            except Refused as refusal:
                refusals[character.id] = str(refusal)
    return arguments, refusals


def _pairs(
    transaction: Transaction,
    actors: list[Character],
    actions: _Actions,
    arguments: Mapping[str, Mapping[str, str]],
) -> Iterable[tuple[Character, Character]]:
    """Return each actor with each of their targets."""
    rules: dict[str, TargetRules[Any]] = {
        actor.system: targets for actor in actors if (targets := actions[actor.system].targets)
    }
    if not rules:
        return zip(actors, actors, strict=True)

    def obstacle(target: Character) -> str | None:
        if target.system not in rules:
            return PermanentObstacle("belongs to another game than the one who acts")
        return out_of_play(target) or rules[target.system].why_not_a_target(target)

    key = next(iter(rules))
    if names := arguments[key].get(rules[key].argument.name, "").strip():
        target_ids = find(list(transaction.characters.values()), names)
        pairs = product(actors, eligible_or_refuse(transaction, target_ids, obstacle))
        return ((actor, target) for actor, target in pairs if actor.system == target.system)
    actors = eligible_or_refuse(transaction, tuple(each.id for each in actors), obstacle)
    return zip(actors, actors, strict=True)


@handles(ActionStep)
def take_action(transaction: Transaction, first: ActionStep) -> None:
    """Take the agenda's first step and its follow-ups, each of which is kept once it is done."""
    agenda, roster, recorder = transaction.agenda, transaction.characters, transaction.recorder
    context = transaction.context
    later_step_count, before = len(agenda) - 1, context.stores
    while len(agenda) > later_step_count and isinstance(step := agenda[0], ActionStep):
        target, rule = roster[step.target_id], partial(perform_step, step, roster)
        follow_ups: list[ActionStep] = []
        is_of_an_attack = step.attack is not None or step.follows_a_hit
        recorder.in_attack = is_of_an_attack or (
            step.verb == USE_UP.verb and any(isinstance(each, AttacksLeft) for each in agenda)
        )
        catch_up_and_run(transaction, target, rule, follow_ups)
        recorder.in_attack = False
        agenda[:1] = follow_ups
        if is_of_an_attack and context.tables:
            agenda[: len(follow_ups)] = (
                replace(each, follows_a_hit=True) if each.effect or each.verb == DRAW.verb else each
                for each in follow_ups
            )
        if step.attack or not step_actions(target.system)[step.verb].is_bookkeeping:
            transaction.count_this_round()
    for store, stock in context.stores.items() if context.stores is not before else ():
        if stock.amount > before[store].amount:
            distribute_store(transaction, store, was_counted=True)


def record_skipped(transaction: Transaction, group: list[Character], reason: str) -> None:
    """Say in the journal, and in a remark, that these characters cannot take a typed value."""
    if group:
        names = tuple(character.name for character in group)
        transaction.remark_and_record(fact("value-unreadable", names=names, reason=reason))


def remark_unused(
    transaction: Transaction,
    group: list[Character],
    names: Iterable[str],
    accepted: Mapping[str, Sequence[Field]],
) -> None:
    """Remark on each named value that only some of a mixed group's systems accept."""
    for name in dict.fromkeys(names):
        fields = {key: find_field(each, name) for key, each in accepted.items()}
        field = next(filter(None, fields.values()), None)
        if field and (unaffected := tuple(it.name for it in group if not fields[it.system])):
            transaction.remarks.append(fact("value-unused", label=field.label, names=unaffected))
