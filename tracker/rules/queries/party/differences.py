"""Describes what changed between two worlds, such as before and after a trip."""

from collections.abc import Container

from tracker.rules.model import Character, Fact, World, fact
from tracker.rules.queries.party.summary import CharacterSummary, summarize
from tracker.rules.spec import Detail, Gauge
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import capitalized, format_number, unhyphenated
from tracker.rules.wording import say


def differences(
    before: World, after: World, foe_names: Container[str] = ()
) -> list[tuple[str, list[str]]]:
    """List what changed for the stores and for each character, as pairs of a name and its changes.

    A foe is left out unless their name is in `foe_names`.
    """
    previous = {character.id: summarize(before, character) for character in before.characters}
    character_changes = [
        (character.name, _changes(previous[character.id], summarize(after, character)))
        for character in after.characters
        if character.id in previous
        and not (
            character.is_set_aside
            or previous[character.id].character.dead
            or (character.role == "foe" and character.name not in foe_names)
        )
    ]
    store_changes = [say(change) for change in _store_changes(before, after)]
    return [("Stores", store_changes), *character_changes] if store_changes else character_changes


def amendment_differences(before: World, after: World) -> list[Fact]:
    """Return how an amended world differs, like `Kael: not dehydrated, Wounds 5 → 7`."""
    previous, facts = {character.id: character for character in before.characters}, []
    for character in after.characters:
        if previous.get(character.id, character) != character and (
            changes := _amendment_changes(
                summarize(before, previous[character.id]), summarize(after, character)
            )
        ):
            facts.append(fact("character-differs", name=character.name, changes=tuple(changes)))
    facts += _store_changes(before, after)
    if before.fight and after.fight and before.fight.ids != after.fight.ids:
        facts.append(fact("turn-order-differs"))
    return facts


def _amendment_changes(before: CharacterSummary, after: CharacterSummary) -> list[str]:
    """List how a character's conditions and numbers differ after an amendment."""

    def states(summary: CharacterSummary) -> list[str]:
        return [
            *([summary.character.state_word] if summary.down else []),
            *map(unhyphenated, summary.condition_names),
        ]

    if after.character.dead:
        return [] if before.character.dead else ["dead"]
    had, has = states(before), states(after)
    return [
        *(f"not {each}" for each in had if each not in has),
        *(each for each in has if each not in had),
        *_changed_measures(before, after),
    ]


def _changed_measures(before: CharacterSummary, after: CharacterSummary) -> list[str]:
    previous = {key: text for key, (_, text) in _measures(before).items()}
    return [
        f"{label} {previous[key]} → {text}"
        for key, (label, text) in _measures(after).items()
        if previous.get(key, text) != text
    ]


def _measures(summary: CharacterSummary) -> dict[tuple[str, str | int], Detail]:
    """Return the label and text of each of a character's numbers, by its kind and its key.

    The GM names counters and skills, so two numbers can have the same label.
    """
    status, counters = summary.status, summary.character.counters
    return {
        **{("counter", each.name): (each.name, f"{each.value:,}") for each in counters},
        **{("gauge", at): (it.label, _gauge_words(it)) for at, it in enumerate(status.gauges)},
        **{("trait", each.name): (each.label, each.value) for each in status.traits},
        **{("number", each.name): (each.label, each.value) for each in status.numbers},
    }


def _gauge_words(gauge: Gauge) -> str:
    if gauge.value < 0 and gauge.below_zero:
        return f"0 and {-gauge.value} {gauge.below_zero}"
    is_named = gauge.steps or gauge.value > gauge.top
    return gauge.text.lower() if is_named else format_number(gauge.value)


def _changes(before: CharacterSummary, after: CharacterSummary) -> list[str]:
    if after.character.dead:
        return ["Died"]
    changes = [after.state_words] if after.state_words != before.state_words else []
    changes += _changed_measures(before, after)
    return changes + [
        f"{each.label}: {each.text}"
        for each in after.status.counts
        if each not in before.status.counts
    ]


def _store_changes(before: World, after: World) -> list[Fact]:
    def amounts(world: World) -> dict[tuple[str, str], float]:
        return {
            **{("counter", each.name): each.value for each in world.party_counters},
            **{("store", capitalized(name)): each.amount for name, each in world.stores.items()},
        }

    was = amounts(before)
    return [
        fact("change", label=key[1], before=was[key], after=now)
        for key, now in amounts(after).items()
        if was.get(key, now) != now
    ]


def tired_names(before: World, after: World) -> list[str]:
    """Return the names of the living allies who have more fatigue than before."""
    was = {each.id: _vitals(each)[0] for each in before.characters}
    allies = (each for each in after.characters if each.role != "foe" and not each.dead)
    return [it.name for it in allies if _vitals(it)[0] > was.get(it.id, 1)]


def healed_names(before: World, after: World, *, wholly: bool) -> list[str]:
    """Return the names of those whose health improved, either fully or only partly."""
    was = {each.id: _vitals(each)[1] for each in before.characters}
    now = ((each, _vitals(each)[1]) for each in after.characters if not each.dead)
    return [it.name for it, health in now if health > was.get(it.id, 1) and (health == 1) == wholly]


def _vitals(character: Character) -> tuple[float, float]:
    return SYSTEMS[character.system].vitals(character)
