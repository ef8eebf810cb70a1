"""What changed between two worlds, as after a trip."""

from tracker.rules.model.world import World
from tracker.rules.queries.summary import CharacterSummary, summarize
from tracker.rules.text.words import capitalized, format_number, unhyphenated


def differences(before: World, after: World) -> list[tuple[str, list[str]]]:
    """What changed for each character, and for the stores, as after a trip."""
    was = {character.id: summarize(before, character) for character in before.characters}
    told = [
        (character.name, _changes(was[character.id], summarize(after, character)))
        for character in after.characters
        if character.id in was
        and not (character.aside or was[character.id].character.dead or character.role == "foe")
    ]
    used = [
        f"{capitalized(name)} {format_number(before.stores[name].amount)} → {format_number(store.amount)}"
        for name, store in after.stores.items()
        if before.stores.get(name, store).amount != store.amount
    ]
    return [("Stores", used), *told] if used else told


def contrast(before: World, after: World) -> list[str]:
    """How an amended world is otherwise: `Kael: not dehydrated, Wounds 5 → 7`."""
    was = {character.id: character for character in before.characters}
    told = [
        f"{character.name}: {', '.join(otherwise)}"
        for character in after.characters
        if was.get(character.id, character) != character
        if (
            otherwise := _otherwise(
                summarize(before, was[character.id]), summarize(after, character)
            )
        )
    ]
    told += [
        f"{name} {format_number(store.amount)}"
        for name, store in after.stores.items()
        if before.stores.get(name, store).amount != store.amount
    ]
    if before.fight and after.fight and before.fight.ids != after.fight.ids:
        told.append("the turn order changes")
    return told


def _otherwise(before: CharacterSummary, after: CharacterSummary) -> list[str]:
    def states(shown: CharacterSummary) -> list[str]:
        return [
            *([shown.character.state] if shown.down else []),
            *map(unhyphenated, shown.status.conditions),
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
        f"{label}: {text}"
        for label, text in after.status.counts
        if (label, text) not in before.status.counts
    ]
