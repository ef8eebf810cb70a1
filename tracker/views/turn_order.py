"""Builds the turn order that the players see."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.rules.model import Character, World
from tracker.rules.queries import once_per_world, turn_words, turns_in_order
from tracker.rules.spec import ReadContext
from tracker.rules.text import plural
from tracker.views.content import TurnView
from tracker.views.secret_rolls import is_hidden


def round_words(world: World) -> str:
    """Return words like `Round 2`, or nothing if there is no fight."""
    if (fight := world.fight) is None:
        return ""
    seen = (each for each in world.characters if not is_hidden(each))
    if fight.further_passes and all(
        ReadContext(world).this_round(each).actions <= fight.further_passes for each in seen
    ):  # Only someone hidden goes again.
        fight = replace(fight, further_passes=0)
    return turn_words(fight, world.elapsed, {})


def turn_heading(world: World) -> str:
    words, order = round_words(world), seen_turn_order(world)
    acting = next((each for each in order if each.state == "acting"), None)
    if not (acting and world.fight and world.fight.round):
        return words
    first = world.character(acting.character_id)
    if acting.name == first.name:
        return f"{words} · {first.name}'s turn"
    squad = squad_in_plural(first)
    return f"{words} · {squad}'{'' if squad.endswith('s') else 's'} turn"


def squad_in_plural(member: Character) -> str:
    return member.squad if member.squad.endswith("s") else plural(member.squad)


@once_per_world
def seen_turn_order(world: World) -> tuple[TurnView, ...]:
    """Return the turn order, in which a hidden fighter's turn looks like a part of another's.

    That is the turn before theirs, or at the start of a round the turn after it.
    """
    order = list(_seen_turns(world))
    states = [each.state for each in order]
    if world.fight and world.fight.turn and "acting" not in states:
        done = [place for place, each in enumerate(states) if each == "done"]
        waiting = [place for place, each in enumerate(states) if each == "waiting"]
        for place in done[-1:] or waiting[:1]:
            order[place] = order[place]._replace(state="acting")
    return tuple(order)


def _seen_turns(world: World) -> Iterator[TurnView]:
    """Yield the turns in sight. Only here do the players see a foe's name with its number."""
    if (fight := world.fight) is None:
        return
    context = ReadContext(world)
    for turn in turns_in_order(world):
        seen = [each for each in turn if not is_hidden(each)]
        able = [each for each in seen if _seems_able(context, each)]
        if not seen:
            continue
        first = (able or seen)[0]
        name = f"{first.squad} × {len(able)}" if len(able) > 1 else first.name
        view = TurnView(first.id, name, first.role, "waiting")
        if any(each.id == fight.turn for each in (turn if able else seen)):
            yield view._replace(state="acting")
        elif able:
            is_finished = fight.further_passes and not any(map(context.actions_left, able))
            yield view._replace(state="done") if is_finished or first.id in fight.done else view
        elif first.role == "pc":
            yield view._replace(state="out")


def _seems_able(context: ReadContext, character: Character) -> bool:
    """Return whether they can act, as far as the players know."""
    cause = context.influences(character).preventing("act")
    return character.is_alert and not character.is_set_aside and (not cause or cause.secret)
