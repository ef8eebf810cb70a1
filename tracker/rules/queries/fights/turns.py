"""Describes the state of a fight for display."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import chain, count

from tracker.rules.engine import (
    Begin,
    JoinFight,
    Prepare,
    Sides,
    Transaction,
    can_act,
    is_fit,
    is_spent,
    out_of_play,
    squad_mates,
)
from tracker.rules.model import Character, Fight, Ids, Order, World
from tracker.rules.queries.party.summary import CharacterSummary
from tracker.rules.spec import (
    SIDES,
    ReadContext,
    is_yes,
    members_by_encounter,
    name_key,
    short_name,
    side_of,
    squad_key,
)
from tracker.rules.systems import INITIATIVE, SYSTEMS
from tracker.rules.text import capitalized, count_with_noun, join_words, unhyphenated

TACTICS = (
    "Each fighter attacks a random enemy once a round, with their latest or first weapon, in its "
    "fastest mode. Nobody spends points, heals or flees, and nothing in the notes counts. Someone "
    "falls when they pass out or are gravely wounded."
)

_VERDICTS = {"allies": "The party wins", "foes": "The party loses", "": "Neither side has won"}


def turns_in_order(world: World) -> list[list[Character]]:
    """Return the fighters in the turn order, with those who share a turn together."""
    roster, shares = {each.id: each for each in world.characters}, squads_share_turns(world)
    turns: dict[Hashable, list[Character]] = {}
    for each in map(roster.__getitem__, world.fight.ids if world.fight else ()):
        turns.setdefault((shares and squad_key(each)) or each.id, []).append(each)
    return list(turns.values())


def squads_share_turns(world: World) -> bool:
    return world.options[INITIATIVE.name] != "each"


def sharer_ids(world: World) -> list[int]:
    """Return the ids of all who share the present turn."""
    if not (world.fight and world.fight.turn):
        return []
    return squad_mates(Transaction(world), world.fight.turn)


def acting_ids(world: World) -> Ids:
    """Return the ids of those who have the turn. Of a squad, that is those who can act."""
    context, sharers = ReadContext(world), set(sharer_ids(world))
    able = [each for each in world.characters if each.id in sharers and can_act(context, each)]
    fit = [each for each in able if is_fit(context, each)]
    ready = [each for each in fit if not context.this_round(each).is_down]
    if world.fight and world.fight.further_passes:
        ready = [each for each in able if context.actions_left(each)] or ready
    return tuple(each.id for each in ready or fit or able) or tuple(sharers)


def done_ids(world: World) -> set[int]:
    """Return the ids of those who have no turn to come in the present pass."""
    if not (fight := world.fight) or not fight.further_passes:
        return set(fight.done if fight else ())
    context = ReadContext(world)
    spent = (turn for turn in turns_in_order(world) if not any(map(context.actions_left, turn)))
    return {*fight.done, *(each.id for turn in spent for each in turn)}


def is_time_for_surprise(world: World) -> bool:
    """Return whether a fight has just begun, so that nobody has acted yet."""
    fight = world.fight
    return bool(fight and not fight.acted_in and fight.round_at(world.elapsed) == 1)


def fighters_by_side(world: World) -> dict[str, Ids]:
    fighter_ids = set(world.fight.ids if world.fight else ())
    able = [each for each in world.characters if each.id in fighter_ids and not out_of_play(each)]
    return {side: tuple(each.id for each in able if side_of(each) == side) for side in SIDES}


def is_turn_spent(world: World, ids: Ids) -> bool:
    """Return whether these characters have the turn, and have all made their attacks."""
    if not (ids and set(ids) <= set(sharer_ids(world))):
        return False
    context = ReadContext(world)
    return all(is_spent(context, context.sheet(each)) for each in ids)


def defences_to_declare(world: World, group: Sequence[Character]) -> set[str]:
    """Return the defences on which one of them could use one of several declared actions (H3)."""
    context = ReadContext(world)
    return {
        kind
        for each in group
        if (this_round := context.this_round(each)).actions > 1
        and context.actions_left(each)
        and not context.cannot(each, "react")
        for kind in ("dodge", "parry")
        if not this_round.defence(kind)
    }


def hindrances(summary: CharacterSummary) -> list[str]:
    """Return what a character may not do on their turn, and other reminders for that turn."""
    if summary.down:
        return [f"{summary.character.state_word}, and cannot act"]
    notes = (
        f"{unhyphenated(each.first.name)}: {note[0].lower()}{note[1:].rstrip('.')}"
        for each in summary.effects
        if (note := each.first.parts.get("note"))
    )
    penalty = [f"{summary.penalty} to all tests"] if summary.penalty else []
    return [*notes, *summary.status.forbidden, *penalty]


def latecomers(world: World) -> list[Character]:
    """Return the characters who could join the fight but are not in it.

    A vehicle is among them only if it fights by itself: it is an armed foe with nobody aboard.
    """
    fighter_ids = set(world.fight.ids if world.fight else ())
    return [
        character
        for character in world.characters
        if not (character.id in fighter_ids or out_of_play(character))
        and (not character.is_vehicle or _fights_by_itself(character))
    ]


def _fights_by_itself(vehicle: Character) -> bool:
    return bool(vehicle.weapons) and not vehicle.crew and vehicle.role == "foe"


def opening_orders(
    world: World, encounter: str = "", left_out: Ids = (), surprised: str = ""
) -> list[Order]:
    """Return the orders that begin the fight. Those left out wait as an encounter of their own.

    `surprised` is the side that an encounter catches off guard. Foes who fight already are not.
    """
    taken = set(map(name_key, members_by_encounter(world.characters)))
    names = chain(["Reserve"], (f"Reserve {number}" for number in count(2)))
    reserve = next(each for each in names if name_key(each) not in taken)
    orders: list[Order] = [Prepare(reserve, left_out)] if left_out else []
    if encounter:
        if world.fight and surprised == "foes":
            coming = members_by_encounter(world.characters).get(encounter, [])
            foes = (it.name for it in coming if it.role == "foe" and it.id not in left_out)
            surprised = ",".join(foes)
        return [*orders, Begin(encounter, surprised)]
    return orders if world.fight else [*orders, JoinFight()]


def sleeping_fighters(world: World) -> Ids:
    fighter_ids = set(world.fight.ids if world.fight else ())
    return tuple(
        each.id
        for each in world.characters
        if each.id in fighter_ids and each.activity == "sleeping" and not out_of_play(each)
    )


def switches_left_on(world: World) -> dict[str, list[Character]]:
    """Return who has each switch on that will not run out. The dead and beaten foes are ignored."""
    found: dict[str, list[Character]] = {}
    beaten = set(beaten_foes(world))
    for character in world.characters:
        if not (out_of_play(character) or character.id in beaten):
            switches = (it for it in character.effects if is_yes(it.parts, "switch"))
            for name in dict.fromkeys(it.name for it in switches if it.ends is None):
                found.setdefault(capitalized(name), []).append(character)
    return found


def fallen_foes(world: World) -> Ids:
    """Return the ids of the foes in play who are dead, unconscious or disabled."""
    return tuple(each.id for each in _foes_in_play(world) if each.state != "awake")


def beaten_foes(world: World) -> Ids:
    """Return the fallen foes, and those who are too badly hurt to stand if no foe is fit."""
    foes, context = _foes_in_play(world), ReadContext(world)
    if any(is_fit(context, each) for each in foes):
        return fallen_foes(world)
    return tuple(each.id for each in foes)


def _foes_in_play(world: World) -> list[Character]:
    return [each for each in world.characters if each.role == "foe" and not each.is_set_aside]


def fight_report(before: World, after: World) -> str:
    """Say how a fight that Winded has played stands, and what it has cost the party."""
    context, was = ReadContext(after), {each.id: each for each in before.characters}
    fighter_ids = after.fight.ids if after.fight else []
    verdict = _VERDICTS[Sides(context, fighter_ids).winner]
    losses: dict[str, list[str]] = {"Dead": [], "Down": [], "Hurt": []}
    for each in (it for it in after.characters if it.role != "foe" and not was[it.id].dead):
        health = SYSTEMS[each.system].vitals
        if (
            each.dead
            or health(each)[1] < health(was[each.id])[1]
            or each.state != was[each.id].state
            or (each.id in fighter_ids and not is_fit(context, each))
        ):
            losses["Dead" if each.dead else "Hurt" if is_fit(context, each) else "Down"].append(
                each.name
            )
    cost = " ".join(
        f"{label}: {join_words(names, most=8)}." for label, names in losses.items() if names
    )
    if after.fight:
        verdict += f" after {count_with_noun(after.fight.rounds_fought(after.elapsed), 'round')}"
    return f"{verdict}. {cost or 'Nobody in the party is hurt any further.'}"


def round_heading(fight: Fight, elapsed: int) -> str:
    """Return `Round 4`, or `Round 4, pass 2` once the turn goes round again."""
    further = f", pass {fight.further_passes + 1}" if fight.further_passes else ""
    return f"Round {fight.round_at(elapsed)}{further}"


def turn_words(fight: Fight, elapsed: int, names: Mapping[int, str]) -> str:
    """Return a heading like `Round 4 · Kael's turn`. Only those in `names` are named."""
    if not fight.round:
        return "Rolling initiative"
    round_words = round_heading(fight, elapsed)
    if fight.turn is None:
        return f"{round_words} · nobody can act"
    if fight.turn not in names:
        return round_words
    return f"{round_words} · {short_name(names[fight.turn], 18)}'s turn"
