"""What changed between two worlds, as after a trip."""

from tracker.rules.model.facts import Fact, fact
from tracker.rules.model.world import World
from tracker.rules.queries.summary import CharacterSummary, summarize
from tracker.rules.text.words import capitalized, format_number, unhyphenated
from tracker.rules.wording.phrases import say


def differences(before: World, after: World) -> list[tuple[str, list[str]]]:
    """What changed for each character, and for the stores, as after a trip."""
    was = {character.id: summarize(before, character) for character in before.characters}
    told = [
        (character.name, _changes(was[character.id], summarize(after, character)))
        for character in after.characters
        if character.id in was
        and not (
            character.is_set_aside or was[character.id].character.dead or character.role == "foe"
        )
    ]
    used = [say(change) for change in _store_changes(before, after)]
    return [("Stores", used), *told] if used else told


def contrast(before: World, after: World) -> list[Fact]:
    """Return how an amended world differs, like `Kael: not dehydrated, Wounds 5 → 7`."""
    was, differing = {character.id: character for character in before.characters}, []
    for character in after.characters:
        if was.get(character.id, character) != character and (
            changes := _otherwise(summarize(before, was[character.id]), summarize(after, character))
        ):
            differing.append(fact("character-differs", name=character.name, changes=tuple(changes)))
    differing += _store_changes(before, after)
    if before.fight and after.fight and before.fight.ids != after.fight.ids:
        differing.append(fact("turn-order-differs"))
    return differing


def _otherwise(before: CharacterSummary, after: CharacterSummary) -> list[str]:
    def states(shown: CharacterSummary) -> list[str]:
        return [
            *([shown.character.state] if shown.down else []),
            *map(unhyphenated, shown.condition_names),
        ]

    if after.character.dead:
        return [] if before.character.dead else ["dead"]
    had, has, was = states(before), states(after), _measures(before)
    return [
        *(f"not {each}" for each in had if each not in has),
        *(each for each in has if each not in had),
        *(
            f"{label} {was[label]} → {text}"
            for label, text in _measures(after).items()
            if was.get(label, text) != text
        ),
    ]


def _measures(shown: CharacterSummary) -> dict[str, str]:
    status = shown.status
    gauges = {
        gauge.label: gauge.text
        if gauge.steps
        else format_number(gauge.value if gauge.of_fatigue else gauge.left)
        for gauge in status.gauges
    }
    return gauges | {label: value for _, label, value in status.traits} | dict(status.numbers)


def _changes(before: CharacterSummary, after: CharacterSummary) -> list[str]:
    if after.character.dead:
        return ["Died"]
    was = _measures(before)
    changes = [after.state_words] if after.state_words != before.state_words else []
    changes += [
        f"{label} {was[label]} → {text}"
        for label, text in _measures(after).items()
        if was.get(label, text) != text
    ]
    return changes + [
        f"{each.label}: {each.text}"
        for each in after.status.counts
        if each not in before.status.counts
    ]


def _store_changes(before: World, after: World) -> list[Fact]:
    return [
        fact(
            "change", label=capitalized(name), before=before.stores[name].amount, after=store.amount
        )
        for name, store in after.stores.items()
        if before.stores.get(name, store).amount != store.amount
    ]
