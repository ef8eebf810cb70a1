"""What a form may offer for a condition, and the conditions that someone has."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from tracker.rules.engine.action_table import actions_of
from tracker.rules.engine.effects.describing import described
from tracker.rules.engine.effects.names import Definition, curable, known_for, own_names
from tracker.rules.model.effects import Parts
from tracker.rules.model.gametime import write_time
from tracker.rules.model.world import Character, World
from tracker.rules.queries.summary import CharacterSummary, EffectStack
from tracker.rules.spec.fields import find_field
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import capitalized, keyword, unhyphenated


class LineChoice(NamedTuple):
    label: str
    line: str
    """With `{}` where the GM's value goes."""
    value: str = ""
    offers: tuple[str, ...] = ()


class ActiveCondition(NamedTuple):
    """A condition that can be ended."""

    name: str
    title: str
    cause: str
    parts: Parts
    """As they would give it again for the time that is left."""
    copies: int


def known_conditions(world: World, group: Iterable[Character]) -> list[tuple[Definition, str]]:
    """Each one that any of them could be given, with what it does. The campaign's come first."""
    found: dict[str, tuple[Definition, str]] = {}
    for character in _examples(group):
        for key, known in known_for(world.definitions, character).items():
            with suppress(Refused):
                own = known.source == "system"
                words = (
                    own_names(character.system).label(known.name)
                    if own
                    else described(character, known.parts)
                )
                found.setdefault(key, (known, words))
    return sorted(
        found.values(), key=lambda each: (each[0].source != "campaign", keyword(each[0].name))
    )


def held_conditions(shown: CharacterSummary) -> list[ActiveCondition]:
    character, effects = shown.character, {each.first.name: each for each in shown.effects}
    held = []
    for name in curable(character):
        if (borne := effects.get(name)) is None:
            held.append(ActiveCondition(name, capitalized(name), "", {}, 1))
            continue
        parts = borne.first.parts | ({"lasts": write_time(borne.left)} if borne.left else {})
        held.append(
            ActiveCondition(
                name, capitalized(str(borne)), cause_of(character, borne), parts, borne.copies
            )
        )
    return held


def cause_of(character: Character, borne: EffectStack, *, notes: bool = True) -> str:
    """Without `notes` it is for the players, who are not told of the GM's other effects."""
    parts = borne.first.parts.items()
    shown = {name: text for name, text in parts if notes or name in ("mod", "on", "out")}
    return described(character, shown, length=False)


def trait_choices(group: Iterable[Character]) -> dict[str, str]:
    """Each characteristic or skill that can be tested, with its label."""
    choices: dict[str, str] = {}
    for character in islice(group, _MOST_LOOKED_AT):
        if rules := SYSTEMS[character.system].traits:
            trait = rules.action.arguments[0]
            names = map(keyword, trait.offers(character)) if trait.offers else trait.kind.choices
            choices |= {name: rules.label(name) for name in names}
    return choices


def line_choices(world: World, group: Sequence[Character]) -> list[LineChoice]:
    """The lines that an effect on them could run."""
    actions = {
        verb: each
        for character in _examples(group)
        for verb, each in actions_of(character.system).items()
    }
    names = tuple(unhyphenated(known.name) for known, _ in known_conditions(world, group))
    choices = [
        LineChoice("it ends", "cure"),
        LineChoice("damage, past all armour", "hit {} direct", "1"),
        LineChoice("a hit", "hit {}"),
        LineChoice("healing", "heal {}", "1"),
        LineChoice("levels of fatigue", "tire {}", "1"),
    ]
    if "tire" in actions and find_field(actions["tire"].arguments, "permanent"):
        choices.append(LineChoice("permanent fatigue", "tire {} permanent", "1"))
    if "drain" in actions:
        labels = trait_choices(group)
        choices += [
            LineChoice(f"loss of {labels.get(trait, trait)}", f"drain {trait} {{}}", "1")
            for trait in actions["drain"].arguments[0].kind.choices
        ]
    choices += [
        LineChoice("another condition", "afflict {}", offers=names),
        LineChoice("a condition ends", "cure {}", offers=names),
        LineChoice("death", "kill"),
    ]
    return [each for each in choices if each.line.split()[0] in actions]


_MOST_LOOKED_AT = 30


def _examples(group: Iterable[Character]) -> list[Character]:
    """One of each sort."""
    return list(
        {
            (character.system, getattr(character, "kind", "")): character for character in group
        }.values()
    )
