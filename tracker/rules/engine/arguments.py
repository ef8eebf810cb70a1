"""An action's words, sorted into its arguments and read."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tracker.rules.model.world import Character
from tracker.rules.spec.fields import Argument, find_field
from tracker.rules.spec.kinds import People
from tracker.rules.spec.names import find
from tracker.rules.spec.system import Action
from tracker.rules.text.refusal import Refused, near_miss, quoted
from tracker.rules.text.splitting import Words
from tracker.rules.text.words import keyword

_MOST_IN_A_USAGE = 8


def usage(action: Action[Any]) -> str:
    shown = [argument.usage for argument in action.arguments]
    if len(shown) > _MOST_IN_A_USAGE:
        shown[1:] = ["[part=…]"]
    return " ".join([action.verb, "WHO", *shown])


def refuse_unknown_arguments(verb: str, names: Iterable[str], known: Sequence[Argument]) -> None:
    for name in names:
        if not find_field(known, name):
            hint = near_miss(name, (argument.name for argument in known))
            raise Refused(f"{quoted(verb)} takes no {quoted(name)} here.{hint}")


def sorted_out(action: Action[Any], words: Words, known: Sequence[Argument]) -> dict[str, str]:
    """Text for each argument. In a mixed group, what only another system takes is passed over."""
    given = {
        argument.name: text
        for name, text in words.named.items()
        if (argument := find_field(action.arguments, name))
    }
    flags = {argument.name for argument in known if argument.flag and not argument.named}
    given |= {keyword(word): "yes" for word in words.plain if keyword(word) in flags}
    places = [each for each in action.arguments if not (each.named or each.flag)]
    places = [each for each in places if each.name not in given]
    for word in action.regroup([word for word in words.plain if keyword(word) not in flags]):
        if not places:
            raise Refused(f"{quoted(word)} is one word too many: {usage(action)}")
        given[places.pop(0).name] = word
    return given


def values(
    action: Action[Any],
    given: Mapping[str, str],
    character: Character,
    roster: Iterable[Character] = (),
) -> list[Any]:
    read: list[Any] = []
    for argument in action.arguments:
        text = given.get(argument.name, "").strip() or argument.default or ""
        if not text and argument.required:
            raise Refused(f"{argument.label} is missing: {usage(action)}")
        if isinstance(argument.kind, People):
            everyone = {each.id: each for each in roster}
            others = map(everyone.__getitem__, find(list(everyone.values()), text) if text else ())
            fellows = [
                each
                for each in others
                if each.system == character.system and each.id != character.id
            ]
            read.append(tuple(each.id for each in fellows if not (each.dead or each.aside)))
        elif not action.vet:
            read.append(argument.read(text))
    return [given] if action.vet else read


def objection_to(
    action: Action[Any],
    given: Mapping[str, str],
    character: Character,
    roster: Iterable[Character] = (),
) -> str | None:
    return (
        action.objection(character, *values(action, given, character, roster))
        if action.objection
        else None
    )
