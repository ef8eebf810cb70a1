"""A system's own actions: reading their arguments, and taking each character's turn."""

from collections.abc import Iterable
from typing import Any

from tracker.rules.commands import Act, Turn
from tracker.rules.fields import Argument, People, find_field
from tracker.rules.names import find
from tracker.rules.refusal import Refused, near_miss, quoted
from tracker.rules.system import Action
from tracker.rules.systems import SYSTEMS
from tracker.rules.table import Table, names_of, out_of_play
from tracker.rules.words import keyword
from tracker.rules.world import Character


def obstacle(who: Character, verb: str) -> str | None:
    """Why an action does not apply to someone now, whatever its arguments."""
    system = SYSTEMS[who.system]
    if (action := system.action(verb)) is None:
        return f"is under {system.label} rules, which have no {quoted(verb)}"
    return out_of_play(who) or action.obstacle(who)


def act(table: Table, order: Act) -> None:
    table.agenda[:0] = turns(table, order)


def turns(table: Table, order: Act) -> list[Turn]:
    """A turn for each character that the action and its arguments apply to."""
    group = table.able(order.who, lambda who: obstacle(who, order.verb))
    actions = {who.system: action_of(who, order.verb) for who in group}
    known = [
        argument
        for key in {who.system for who in table.members(order.who)}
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
            values(table, action, arguments, group[0])
            given[key] = arguments
        except Refused as refusal:
            refusals[key] = refusal
    if not given:
        raise next(iter(refusals.values()))

    def objection(who: Character) -> str | None:
        action = actions[who.system]
        if action.objection is None:
            return None
        return action.objection(who, *values(table, action, given[who.system], who))

    able = table.able(tuple(who.id for who in group if who.system in given), objection)
    for key, reason in refusals.items():
        tell_skipped(table, (who for who in group if who.system == key), reason)
    return [Turn(order.verb, who.id, given[who.system]) for who in able]


def take_turn(table: Table, turn: Turn) -> None:
    who = table.characters[turn.who]
    action = action_of(who, turn.verb)
    arguments = values(table, action, turn.arguments, who)
    table.touch(who, lambda scene, sheet: action.perform(scene, sheet, *arguments))


def tell_skipped(table: Table, group: Iterable[Character], reason: Refused) -> None:
    table.announce("action", f"This leaves out {names_of(group)}. {reason}")


def action_of(who: Character, verb: str) -> Action[Any]:
    action = SYSTEMS[who.system].action(verb)
    assert action is not None
    return action


def values(table: Table, action: Action[Any], given: dict[str, str], who: Character) -> list[Any]:
    read = []
    for argument in action.arguments:
        text = given.get(argument.name, "").strip() or argument.default or ""
        if not text and argument.required:
            raise Refused(f"{argument.label} is missing: {usage(action)}")
        if isinstance(argument.kind, People):
            roster = list(table.characters.values())
            others = table.members(find(roster, text)) if text else []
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
