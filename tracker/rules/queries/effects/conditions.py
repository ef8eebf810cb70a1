"""Lists the conditions that a character has, and the choices for a condition form."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from tracker.rules.engine import describe_effect, known_for
from tracker.rules.model import Character, Parts, World, write_time
from tracker.rules.queries.effects.table_choices import draw_choices
from tracker.rules.queries.party.summary import CharacterSummary
from tracker.rules.queries.supplies.counters import counters_for_rows
from tracker.rules.spec import Definition, LineChoice
from tracker.rules.systems import SYSTEMS, systems_in_use
from tracker.rules.text import Refused, capitalized, keyword, unhyphenated


class ActiveCondition(NamedTuple):
    """A condition that can be ended."""

    name: str
    title: str
    cause: str
    parts: Parts
    """The parts that would give the condition again for the time that it has left."""
    copies: int


def known_conditions(world: World, group: Iterable[Character]) -> list[tuple[Definition, str]]:
    """Return each condition that any of these characters could be given, with a description.

    The campaign's own conditions come first.
    """
    found: dict[str, tuple[Definition, str]] = {}
    for character in one_of_each_kind(group):
        for key, known in known_for(world.definitions, character).items():
            with suppress(Refused):
                system_condition = SYSTEMS[character.system].condition(known.name)
                words = (
                    system_condition.description
                    if system_condition
                    else describe_effect(character, known.parts)
                )
                found.setdefault(key, (known, words))
    return sorted(
        found.values(), key=lambda each: (each[0].source != "campaign", keyword(each[0].name))
    )


def held_conditions(summary: CharacterSummary) -> list[ActiveCondition]:
    held = []
    for stack in summary.effects:
        effect, title = stack.first, capitalized(str(stack))
        present = {
            "lasts": stack.left and write_time(stack.left),
            "every": effect.test_interval and write_time(effect.test_interval),
            "secret": effect.secret and "yes",
        }
        parts = effect.parts | {name: text for name, text in present.items() if text}
        description = describe_effect(summary.character, effect.parts, length=False)
        held.append(ActiveCondition(effect.name, title, description, parts, stack.copies))
    return held


def trait_choices(group: Iterable[Character]) -> dict[str, str]:
    """Return each characteristic or skill that these characters can test, with its label."""
    choices: dict[str, str] = {}
    for character in islice(group, _MAX_CHARACTERS_SAMPLED):
        if rules := SYSTEMS[character.system].traits:
            trait = rules.trait
            names = map(keyword, trait.offers(character)) if trait.offers else trait.kind.choices
            choices |= {name: rules.label(name) for name in names}
    return choices


def line_choices(world: World, group: Sequence[Character]) -> list[LineChoice]:
    """Return the lines that an effect on these characters could run."""
    draws = draw_choices(each.name for each in world.tables.values())
    return [LineChoice("it ends", "cure"), *_deeds(world, group, "another condition"), *draws]


def outcome_choices(world: World, group: Sequence[Character]) -> list[LineChoice]:
    """Return the lines that could follow these characters' test (J3)."""
    return [*draw_choices(each.name for each in world.tables.values()), *_deeds(world, group)]


def row_choices(world: World, table_names: Iterable[str]) -> list[LineChoice]:
    """Return the lines that a table's row could run, in any of the campaign's games."""
    group = [each.blank() for each in systems_in_use(world)]
    lengths = ("1 round", "2 rounds", "1d5 rounds", "1d10 rounds", "1d10 minutes", "1 hour")
    states = (
        LineChoice(f"{label} for", f"afflict {name} lasts={{}}", lengths[0], lengths)
        for label, name in (
            ("stunned", "stunned"),
            ("unconscious", "knocked-out"),
            ("prone", "prone"),
        )
    )
    points = (
        LineChoice(each.in_rows, f"counter {each.name} +{{}}", "1", ("1", "1d5", "1d10"))
        for each in counters_for_rows(world)
    )
    return [*states, *points, *_deeds(world, group), *draw_choices(table_names)]


def _deeds(
    world: World, group: Sequence[Character], condition: str = "a condition"
) -> list[LineChoice]:
    actions = (
        it for character in one_of_each_kind(group) for it in SYSTEMS[character.system].actions
    )
    own = (choice for each in actions if each.in_effects for choice in each.in_effects.choices)
    names = tuple(unhyphenated(known.name) for known, _ in known_conditions(world, group))
    return [
        *dict.fromkeys(own),
        LineChoice(condition, "afflict {}", offers=names),
        LineChoice("a condition ends", "cure {}", offers=names),
        LineChoice("death", "kill"),
    ]


_MAX_CHARACTERS_SAMPLED = 30


def one_of_each_kind(group: Iterable[Character]) -> list[Character]:
    """Return one character for each combination of system and kind in the group."""
    return list(
        {
            (character.system, getattr(character, "kind", "")): character for character in group
        }.values()
    )
