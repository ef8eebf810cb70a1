"""The JSON that scripts rely on (docs/commands.md)."""

from typing import Any

from tracker.rules.model.rolls import NOBODY
from tracker.rules.model.world import Character, World
from tracker.rules.queries.summary import CharacterSummary, summarize
from tracker.rules.systems import SYSTEMS, fields_of, store_names


def report(world: World) -> dict[str, Any]:
    """What `winded show --json` prints."""
    pending = world.pending and {
        "who": None if world.pending.roll.who == NOBODY else world.roller,
        "dice": str(world.pending.roll.dice),
        "target": world.pending.roll.target,
    }
    amounts = {name: store.amount for name, store in world.stores.items()}
    whole = {name: int(amount) for name, amount in amounts.items() if amount == int(amount)}
    return {
        "elapsed": world.elapsed,
        "date": world.calendar.written(world.elapsed),
        "timers": {timer.name: timer.due - world.elapsed for timer in world.timers},
        "fight": _fight(world),
        "halted": world.halted,
        "pending": pending,
        "stores": dict.fromkeys(store_names()) | amounts | whole,
        "characters": [_reported(summarize(world, who)) for who in world.characters],
    }


def _fight(world: World) -> dict[str, Any] | None:
    if (fight := world.fight) is None:
        return None
    names = {who.id: who.name for who in world.characters}
    return {
        "round": fight.round_at(world.elapsed),
        "turn": names.get(fight.turn or NOBODY),
        "order": [names[key] for key in fight.ids],
    }


def who_they_are(who: Character) -> dict[str, Any]:
    fields = {each.name: each.text_in_force(who) for each in fields_of(SYSTEMS[who.system])}
    return {
        "name": who.name,
        "system": who.system,
        "role": who.role,
        "notes": who.notes,
        "fields": fields,
    }


def _reported(shown: CharacterSummary) -> dict[str, Any]:
    who = shown.who
    return {
        **who_they_are(who),
        "activity": who.activity,
        "state": who.state,
        "conditions": sorted(shown.status.conditions),
        "next_in": shown.countdowns[0].left if shown.countdowns else None,
        "aside": who.aside,
        "groups": list(who.groups),
        "effects": {
            each.first.name: {"count": each.copies, "left": each.left} for each in shown.effects
        },
        **shown.status.report,
    }
