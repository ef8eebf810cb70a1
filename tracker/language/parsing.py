"""This module parses a typed line into a command."""

import re

from tracker.language.verbs import Request, Verb, verbs
from tracker.rules.engine.actions import action_steps
from tracker.rules.engine.transaction import Transaction
from tracker.rules.model import limits
from tracker.rules.model.commands import Act, Ids
from tracker.rules.model.world import World
from tracker.rules.spec.names import EVERYONE, SIDES, find, name_key
from tracker.rules.text.refusal import Inapplicable, Refused, did_you_mean, quoted
from tracker.rules.text.splitting import Words, split, straighten_quotes, unquoted
from tracker.rules.text.words import keyword


def parse_line(world: World, line: str, selection: Ids = ()) -> Request:
    """Return the request that a line stands for. If it names nobody, the selection is used."""
    if len(line) > limits.LINE_LENGTH:
        raise Refused(f"The line is longer than the limit of {limits.LINE_LENGTH:,} letters.")
    if not line.strip():
        raise Refused("The line is empty.")
    first, *others = line.split(maxsplit=1)
    name, rest, known = first.casefold(), "".join(others).strip(), verbs()
    if name not in known:
        raise Refused(f"{quoted(first)} is not a command.{did_you_mean(name, known)}")
    verb = known[name]
    words = Words([_free_text(rest)] if rest else [], {}) if verb.free_text else split(rest)
    named = ((key, words.named[key]) for key in verb.people if key in words.named)
    words = words._replace(people={key: find(world.characters, text) for key, text in named})
    if verb.object:
        return _with_object(world, verb, words, selection)
    if not (verb.subject == "required" or (verb.takes_who and words.plain)):
        return _build_request(verb, (), words)

    def by_name() -> Request:
        if not words.plain:
            raise Refused(f"Say who: {verb.usages[0]}")
        character_ids = find(world.characters, words.plain[0], include_set_aside=name == "back")
        return _build_request(verb, character_ids, words._replace(plain=words.plain[1:]))

    if not selection or (words.plain and name_key(words.plain[0]) in _names(world)):
        return by_name()
    try:
        request = _build_request(verb, selection, words)
        if isinstance(request, Act):
            action_steps(Transaction(world), request)
    except Refused:
        word = words.plain[0] if words.plain else ""
        if (word[:1].isalpha() and not verb.worded) or (word and _is_near_a_name(world, word)):
            return by_name()
        raise
    return request


def explain_ambiguous_word(world: World, line: str, selection: Ids) -> str:
    """Explain how the word after the verb is read, if it could be either a name or a value."""
    name, _, rest = line.strip().partition(" ")
    verb = verbs().get(name.casefold())
    if not (
        selection and verb and verb.takes_who and not verb.object and (words := split(rest)).plain
    ):
        return ""
    word = words.plain[0]
    try:
        if isinstance(request := _build_request(verb, selection, words), Act):
            action_steps(Transaction(world), request)
    except Inapplicable:
        pass
    except Refused:
        return ""
    if name_key(word) in _names(world):
        return f"{quoted(word)} is read as a name, not as a value for the selection."
    matching_names = [
        character.name
        for character in world.characters
        if name_key(character.name).startswith(name_key(word))
    ]
    return (
        f"{quoted(word)} is read as a value, not as {matching_names[0]}."
        if len(matching_names) == 1
        else ""
    )


def _with_object(world: World, verb: Verb, words: Words, selection: Ids) -> Request:
    """Build a request that names two lists of characters. The selection can be the first."""
    if not verb.takes_who:  # Its name comes first, and then the characters.
        name, *who = words.plain or [""]
        if not (name and len(who) == 1) and not (name and selection and not who):
            raise Refused(f"Give a name and then the characters: {verb.usages[0]}")
        ids = find(world.characters, who[0]) if who else selection
        return _build_request(verb, (), Words([name], words.named, {verb.object: ids}))
    is_one_list = all(keyword(each) in verb.flags for each in words.plain[1:])
    count = 1 if selection and is_one_list else 2
    if len(words.plain) < count:
        raise Refused(f"Something is missing: {verb.usages[0]}")
    *subjects, others = (find(world.characters, each) for each in words.plain[:count])
    rest = Words(words.plain[count:], words.named, {verb.object: others})
    return _build_request(verb, subjects[0] if subjects else selection, rest)


def _free_text(text: str) -> str:
    return (
        unquoted(straighten_quotes(text))
        if re.fullmatch(r'"(?:[^"]|"")*"', straighten_quotes(text))
        else text
    )


def _names(world: World) -> set[str]:
    names = (name for character in world.characters for name in (character.name, *character.groups))
    return {*EVERYONE, *SIDES, *map(name_key, names)}


def _is_near_a_name(world: World, word: str) -> bool:
    names, start = _names(world), name_key(word.split(",")[0])
    return any(
        (f" {start}" in f" {name}" and not start.isdecimal()) or name.startswith(start)
        for name in names
    ) or bool(did_you_mean(start, names))


def _build_request(verb: Verb, character_ids: Ids, words: Words) -> Request:
    """Check the number and kind of a verb's arguments, and build its request."""
    fewest, most = verb.words
    usage = verb.usages[0]
    if words.named and not verb.named:
        raise Refused(f"{quoted(next(iter(words.named)) + '=')} does not belong here: {usage}")
    if len(words.plain) < fewest:
        raise Refused(f"Something is missing: {usage}")
    if len(words.plain) > most:
        raise Refused(
            f"{quoted(words.plain[most])} is one word too many: {usage}. "
            "Put double quotes around words that belong together."
        )
    return verb.make(character_ids, words)
