"""An effect's parts, as one rule system reads them (E1, E2)."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.rules.engine.arguments import (
    objection_to,
    refuse_unknown_arguments,
    sorted_out,
    values,
)
from tracker.rules.engine.effects.names import CONDITION
from tracker.rules.engine.overrides import kill
from tracker.rules.model import limits
from tracker.rules.model.dice import Dice
from tracker.rules.model.effects import Parts
from tracker.rules.model.rolls import Purpose, Roll
from tracker.rules.model.world import Character
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.durations import Duration, Interval, Length
from tracker.rules.spec.fields import Argument
from tracker.rules.spec.kinds import Kind, Text, Whole, YesNo
from tracker.rules.spec.system import Action, RuleSystem
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Refused, near_miss, quoted
from tracker.rules.text.splitting import Words, split, split_lines
from tracker.rules.text.words import capitalized, listed, unhyphenated, without_typography

_WORDS = Text(limits.PART_LENGTH)


def _part(name: str, label: str, kind: Kind = _WORDS) -> Argument:
    return Argument(name, label, kind, unset="none", named=True)


PARTS = {
    part.name: part
    for part in (
        _part("mod", "Modifier"),
        _part("on", "Only on"),
        _part("lasts", "Lasts", Duration()),
        _part("every", "Every", Interval()),
        _part("each", "Each time"),
        _part("test", "Test"),
        _part("pass", "On a pass"),
        _part("fail", "On a failure"),
        _part("then", "When it runs out"),
        _part("out", "Unconscious", YesNo()),
        _part("stacks", "Stacks", YesNo()),
        _part("secret", "Secret", YesNo()),
        _part("note", "Note"),
    )
}
PARTS_WITH_LINES = ("each", "pass", "fail", "then")

_NEEDS = {
    "each": "every",
    "test": "every",
    "pass": "test",
    "fail": "test",
    "then": "lasts",
    "on": "mod",
}
_PERCENTILE = Dice(1, 100, die_code=False)
# Of the lines that are the engine's own, only the arguments are needed here.
_SHARED: dict[str, Action[Any]] = {
    verb: Action(verb, "", "", kill, arguments)
    for verb, arguments in {
        "afflict": (CONDITION, *PARTS.values()),
        "cure": (Argument(CONDITION.name, CONDITION.label, CONDITION.kind, unset="this copy"),),
        "kill": (),
    }.items()
}
_VERBS = ("hit", "heal", "tire", "drain", *_SHARED)


class Deed(NamedTuple):
    """One of an effect's LINES."""

    verb: str
    given: Mapping[str, str]
    text: str


class Recipe(NamedTuple):
    amount: int
    traits: tuple[str, ...]
    lasts: Length | None
    every: int | None
    test: Mapping[str, str] | int | None
    """The arguments of the system's own test, or a percentage."""
    deeds: Mapping[str, tuple[Deed, ...]]
    """For each of `PARTS_WITH_LINES`."""
    out: bool
    stacks: bool
    secret: bool
    note: str

    def roll(self, context: ReadContext, character: Character, name: str) -> Roll:
        why = capitalized(unhyphenated(name))
        if isinstance(self.test, int):
            return Roll(character.id, Purpose.LUCK, why, _PERCENTILE, self.test, under=True)
        rules = SYSTEMS[character.system].traits
        assert rules and self.test is not None
        return replace(
            rules.roll(context, character, *values(rules.action, self.test, character)), why=why
        )

    def untestable(self, character: Character) -> str | None:
        rules = SYSTEMS[character.system].traits
        if rules and isinstance(self.test, Mapping):
            return objection_to(rules.action, self.test, character)
        return None


def parts_of(given: Mapping[str, str]) -> Parts:
    return {name: given[name].strip() for name in PARTS if name in given}


def merged(defined: Parts, given: Mapping[str, str]) -> Parts:
    """An empty part on the line takes the definition's away."""
    return {name: text for name, text in parts_of({**defined, **given}).items() if text}


def recipe_of(system: str, parts: Parts) -> Recipe:
    return _recipe(system, tuple(parts.items()))


@lru_cache(maxsize=1024)
def _recipe(system: str, items: tuple[tuple[str, str], ...]) -> Recipe:
    parts = dict(items)
    for name, needed in _NEEDS.items():
        if name in parts and needed not in parts:
            raise Refused(f"{PARTS[name].label} ({name}=) needs {PARTS[needed].label} ({needed}=).")
    if "every" in parts and not {"each", "test"} & parts.keys():
        raise Refused(
            "Every (every=) needs something to happen each time (each=), or a test (test=)."
        )
    read = {name: _read(SYSTEMS[system], name, text) for name, text in items}
    return Recipe(
        read.get("mod", 0),
        read.get("on", ()),
        read.get("lasts"),
        read.get("every"),
        read.get("test"),
        {name: read.get(name, ()) for name in PARTS_WITH_LINES},
        read.get("out", False),
        read.get("stacks", False),
        read.get("secret", False),
        read.get("note", ""),
    )


def _read(system: RuleSystem[Any], name: str, text: str) -> Any:
    value, rules = PARTS[name].read(text), system.traits
    try:
        if name in PARTS_WITH_LINES:
            if not (lines := split_lines(value)):
                raise Refused("It names nothing to do.")
            return tuple(_deed(system, line) for line in lines)
        if name == "mod":
            return (rules.modifier if rules else Whole(-999, 999)).read(value)
        if name == "test" and without_typography(value).endswith("%"):
            return Whole(0, 100).read(without_typography(value)[:-1])
        if name not in ("on", "test"):
            return value
        if rules is None:
            raise Refused(f"{system.label} has no characteristics or skills.")
        if name == "on":
            return tuple(map(rules.action.arguments[0].kind.read, value.split(",")))
        return _given(system, rules.action, split(value), rules.unless_said)
    except Refused as refusal:
        raise Refused(f"{PARTS[name].label}: {refusal}") from None


def _deed(system: RuleSystem[Any], line: str) -> Deed:
    first, _, rest = line.partition(" ")
    if (verb := first.casefold()) not in _VERBS:
        raise Refused(f"{quoted(first)} is not {listed(_VERBS, 'or')}.{near_miss(verb, _VERBS)}")
    if (action := _SHARED.get(verb) or system.own_action(verb)) is None:
        raise Refused(f"{system.label} has no {quoted(verb)}.")
    given = _given(system, action, split(rest))
    for name, text in merged({}, given).items() if verb == "afflict" else ():
        _read(system, name, text)
    return Deed(verb, given, line)


def _given(
    system: RuleSystem[Any], action: Action[Any], words: Words, unless_said: Mapping[str, str] = {}
) -> dict[str, str]:
    refuse_unknown_arguments(action.verb, words.named, action.arguments)
    given = {**unless_said, **sorted_out(action, words, action.arguments)}
    values(action, given, system.blank())
    return given
