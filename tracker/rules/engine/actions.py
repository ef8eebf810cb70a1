"""A system's own actions: reading their arguments, and taking each character's step."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tracker.rules.engine.transaction import Transaction, names_of, out_of_play
from tracker.rules.model.commands import Act, TargetStep
from tracker.rules.model.world import Character
from tracker.rules.spec.fields import Argument, Field, find_field
from tracker.rules.spec.kinds import People
from tracker.rules.spec.names import find
from tracker.rules.spec.system import Action
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Inapplicable, Never, Refused, near_miss, quoted
from tracker.rules.text.words import keyword


def obstacle(who: Character, verb: str) -> str | None:
    """Why an action does not apply to someone now, whatever its arguments."""
    system = SYSTEMS[who.system]
    if (action := system.action(verb)) is None:
        return Never(f"is under {system.label} rules, which have no {quoted(verb)}")
    return out_of_play(who) or action.obstacle(who)


def possible_verbs(group: Iterable[Character]) -> set[str]:
    """Those that apply to at least one of them now."""
    verbs = set()
    for who in group:
        if not out_of_play(who):
            for action in SYSTEMS[who.system].actions:
                if action.verb not in verbs and action.obstacle(who) is None:
                    verbs.add(action.verb)
    return verbs


def act(transaction: Transaction, order: Act) -> None:
    transaction.agenda[:0] = target_steps(transaction, order)


def target_steps(transaction: Transaction, order: Act) -> list[TargetStep]:
    """A step for each character that the action and its arguments apply to."""
    members = transaction.members(order.who)
    examples = {who.system: who for who in members if SYSTEMS[who.system].action(order.verb)}
    actions = {key: action_of(who, order.verb) for key, who in examples.items()}
    known = [argument for action in actions.values() for argument in action.arguments]
    for name in order.named if actions else ():
        if not find_field(known, name):
            hint = near_miss(name, (argument.name for argument in known))
            raise Refused(f"{quoted(order.verb)} takes no {quoted(name)} here.{hint}")

    # The words are read before anyone's state is looked at, which dice may have changed.
    given: dict[str, dict[str, str]] = {}
    refusals: dict[str, Refused] = {}
    for key, action in actions.items():
        try:
            arguments = _sorted_out(action, order, known)
            values(transaction, action, arguments, examples[key])
            given[key] = arguments
        except Refused as refusal:
            refusals[key] = refusal
    if refusals and not given:
        raise next(iter(refusals.values()))
    group = transaction.able(order.who, lambda who: obstacle(who, order.verb))
    if not any(who.system in given for who in group):
        raise Inapplicable(str(refusals[group[0].system]), order.who)

    def objection(who: Character) -> str | None:
        action = actions[who.system]
        if action.objection is None:
            return None
        return action.objection(who, *values(transaction, action, given[who.system], who))

    able = transaction.able(tuple(who.id for who in group if who.system in given), objection)
    for key, reason in refusals.items():
        tell_skipped(transaction, [who for who in group if who.system == key], reason)
    flags = [each.name for each in known if each.flag and each.name in map(keyword, order.words)]
    takes = {key: action.arguments for key, action in actions.items()}
    remark_unused(transaction, able, [*order.named, *flags], takes)
    return [TargetStep(order.verb, who.id, given[who.system]) for who in able]


def take_step(transaction: Transaction, step: TargetStep) -> None:
    who = transaction.characters[step.who]
    action = action_of(who, step.verb)
    arguments = values(transaction, action, step.arguments, who)
    transaction.touch(who, lambda context, sheet: action.perform(context, sheet, *arguments))


def tell_skipped(transaction: Transaction, group: list[Character], reason: Refused) -> None:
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
    action = SYSTEMS[who.system].action(verb)
    assert action is not None
    return action


def values(
    transaction: Transaction, action: Action[Any], given: dict[str, str], who: Character
) -> list[Any]:
    read = []
    for argument in action.arguments:
        text = given.get(argument.name, "").strip() or argument.default or ""
        if not text and argument.required:
            raise Refused(f"{argument.label} is missing: {usage(action)}")
        if isinstance(argument.kind, People):
            roster = list(transaction.characters.values())
            others = transaction.members(find(roster, text)) if text else []
            fellows = [each for each in others if each.system == who.system and each.id != who.id]
            read.append(tuple(each.id for each in fellows if not out_of_play(each)))
        else:
            read.append(argument.read(text))
    return read


def usage(action: Action[Any]) -> str:
    return " ".join([action.verb, "WHO", *(argument.usage for argument in action.arguments)])


def _sorted_out(action: Action[Any], order: Act, known: list[Argument]) -> dict[str, str]:
    """Text for each argument. In a mixed group, what only another system takes is passed over."""
    given = {
        argument.name: text
        for name, text in order.named.items()
        if (argument := find_field(action.arguments, name))
    }
    places = [each for each in action.arguments if not (each.named or each.flag)]
    places = [each for each in places if each.name not in given]
    flags = {argument.name for argument in known if argument.flag}
    for word in order.words:
        if keyword(word) in flags:
            given[keyword(word)] = "yes"
        elif places:
            given[places.pop(0).name] = word
        else:
            raise Refused(f"{quoted(word)} is one word too many: {usage(action)}")
    return given
