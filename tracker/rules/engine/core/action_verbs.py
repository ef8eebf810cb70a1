"""The verbs of the games' own actions, which follow from the actions' declarations."""

from collections.abc import Iterator
from functools import cache, partial

from tracker.rules.engine.core.action_table import action_for, all_actions
from tracker.rules.engine.core.arguments import argument_shapes
from tracker.rules.engine.effects.lookup import CONDITION, known_for
from tracker.rules.model import Act, Character
from tracker.rules.spec import WHO, Argument, Part, Text, TypedSoFar, Verb, other_parts


@cache
def action_verb(name: str) -> Verb:
    """Return the one verb for the actions that have this name in any game."""
    actions = all_actions()[name]
    first_kinds = [action.arguments[0].kind for action in actions if action.arguments]
    return Verb(
        name,
        " ".join(dict.fromkeys(action.help for action in actions)),
        WHO,
        Part("words", place="list", is_optional=True, offers=partial(_offered_words, name)),
        other_parts(
            "named", "", lambda typed: (it for _, it in _arguments(name, typed) if it.named)
        ),
        shapes=lambda: dict.fromkeys(argument_shapes(each.signature) for each in actions),
        build=Act,
        takes_a_word_first=any(kind.choices or isinstance(kind, Text) for kind in first_kinds),
        verb=name,
    )


def _arguments(verb: str, typed: TypedSoFar) -> Iterator[tuple[Character, Argument]]:
    for character in typed.characters:
        if action := action_for(character.system, verb):
            yield from ((character, each) for each in action.signature.accepted)


def _offered_words(verb: str, typed: TypedSoFar) -> Iterator[str]:
    for character, argument in _arguments(verb, typed):
        if argument is CONDITION:
            yield from (it.name for it in known_for(typed.world.definitions, character).values())
        elif not argument.named:
            yield from (argument.name,) if argument.flag else argument.kind.choices
    for character, argument in _arguments(verb, typed):
        yield from argument.offers(character) if argument.offers else ()
