"""What changed between two worlds, as after a trip."""

from tracker.rules.model.world import World
from tracker.rules.queries.summary import CharacterSummary, summarize
from tracker.rules.text.words import capital, figure


def differences(before: World, after: World) -> list[tuple[str, list[str]]]:
    """What changed for each character, and for the stores, as after a trip."""
    was = {who.id: summarize(before, who) for who in before.characters}
    told = [
        (who.name, _changes(was[who.id], summarize(after, who)))
        for who in after.characters
        if who.id in was and not (who.aside or was[who.id].who.dead)
    ]
    used = [
        f"{capital(name)} {figure(before.stores[name].amount)} → {figure(store.amount)}"
        for name, store in after.stores.items()
        if before.stores.get(name, store).amount != store.amount
    ]
    return [("Stores", used), *told] if used else told


def _changes(before: CharacterSummary, after: CharacterSummary) -> list[str]:
    def measures(shown: CharacterSummary) -> dict[str, str]:
        return {gauge.label: gauge.text for gauge in shown.status.gauges} | dict(
            shown.status.numbers
        )

    if after.who.dead:
        return ["Died"]
    was = measures(before)
    changes = [after.state_words] if after.state_words != before.state_words else []
    changes += [
        f"{label} {was[label]} → {text}"
        for label, text in measures(after).items()
        if was.get(label, text) != text
    ]
    return changes + [
        f"{label}: {text}"
        for label, text in after.status.counts
        if (label, text) not in before.status.counts
    ]
