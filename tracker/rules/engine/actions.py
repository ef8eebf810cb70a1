"""A system's own actions: reading their arguments, and taking each character's step."""

from collections.abc import Iterable
from typing import Any

from tracker.rules.engine.transaction import Transaction, names_of, out_of_play
from tracker.rules.model.commands import Act, TargetStep
from tracker.rules.model.world import Character
from tracker.rules.spec.fields import Argument, find_field
from tracker.rules.spec.kinds import People
from tracker.rules.spec.names import find
from tracker.rules.spec.system import Action
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Refused, near_miss, quoted
from tracker.rules.text.words import keyword


def obstacle(who: Character, verb: str) -> str | None:
    """Why an action does not apply to someone now, whatever its arguments."""
    system = SYSTEMS[who.system]
    if (action := system.action(verb)) is None:
        return f"is under {system.label} rules, which have no {quoted(verb)}"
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
    group = transaction.able(order.who, lambda who: obstacle(who, order.verb))
    actions = {who.system: action_of(who, order.verb) for who in group}
    known = [
        argument
        for key in {who.system for who in transaction.members(order.who)}
        if (action := SYSTEMS[key].action(order.verb))
        for argument in action.arguments
    ]
    for name in order.named:
        if not find_field(known, name):
            hint = near_miss(name, (argument.name for argument in known))
            raise Refused(f"{quoted(order.verb)} takes no {quoted(name)} here.{hint}")

    given: dict[str, dict[str, str]] = {}
    refusals: dict[str, Refused] = {}
    for key, action in actions.items():
        try:
            arguments = _sorted_out(action, order, known)
            values(transaction, action, arguments, group[0])
            given[key] = arguments
        except Refused as refusal:
            refusals[key] = refusal
    if not given:
        raise next(iter(refusals.values()))

    def objection(who: Character) -> str | None:
        action = actions[who.system]
        if action.objection is None:
            return None
        return action.objection(who, *values(transaction, action, given[who.system], who))

    able = transaction.able(tuple(who.id for who in group if who.system in given), objection)
    for key, reason in refusals.items():
        tell_skipped(transaction, (who for who in group if who.system == key), reason)
    return [TargetStep(order.verb, who.id, given[who.system]) for who in able]


def take_step(transaction: Transaction, step: TargetStep) -> None:
    who = transaction.characters[step.who]
    action = action_of(who, step.verb)
    arguments = values(transaction, action, step.arguments, who)
    transaction.touch(who, lambda context, sheet: action.perform(context, sheet, *arguments))


def tell_skipped(transaction: Transaction, group: Iterable[Character], reason: Refused) -> None:
    transaction.announce("action", f"This leaves out {names_of(group)}. {reason}")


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
