"""Plans the forecast of a fight, and of the same fight with other foes."""

from collections.abc import Hashable
from typing import NamedTuple

from tracker.rules.engine import Begin, Duplicate, JoinFight, PlayOut, Remove, is_fit
from tracker.rules.model import Character, Ids, Order, World
from tracker.rules.queries import is_armed, latecomers, opening_orders
from tracker.rules.spec import ReadContext, squad_key
from tracker.rules.systems import SYSTEMS

_MOST_SQUADS = 3


class Resizing(NamedTuple):
    squad: str
    present_size: int
    size: int
    orders: tuple[Order, ...]


class Wave(NamedTuple):
    """An encounter that joins the fight after some rounds, or sooner if one side is beaten."""

    encounter: str
    after_rounds: int


def fight_plan(
    world: World,
    encounter: str = "",
    left_out: Ids = (),
    wave: Wave | None = None,
    surprised: str = "",
) -> list[Order]:
    """Return the orders that play out an encounter, or else the present fight."""
    arrival = [PlayOut(wave.after_rounds), Begin(wave.encounter)] if wave else []
    return [*opening_orders(world, encounter, left_out, surprised), *arrival, PlayOut()]


def foes_by_name(world: World, encounter: str = "") -> dict[str, Ids]:
    """Return the foes who would fight. A squad has one entry, such as `Ork ×5`."""
    groups: dict[Hashable, list[Character]] = {}
    for each in fighters_in(world, encounter):
        if each.role == "foe":
            groups.setdefault(each.squad or each.id, []).append(each)
    return {
        f"{it[0].squad} ×{len(it)}" if len(it) > 1 else it[0].name: tuple(each.id for each in it)
        for it in groups.values()
    }


def fighters_in(world: World, encounter: str = "") -> list[Character]:
    """Return those who would fight, and are fit to."""
    context, fighter_ids = ReadContext(world), set(world.fight.ids if world.fight else ())

    def fights(character: Character) -> bool:
        if character.is_set_aside:
            return bool(encounter) and character.encounter == encounter
        return character.id in fighter_ids if world.fight else not character.is_vehicle

    return [each for each in world.characters if fights(each) and is_fit(context, each)]


def vehicles_left_out(world: World, encounter: str = "") -> list[str]:
    """Return the names of the armed vehicles in play that would have no turn and no crew."""
    context, fighter_ids = ReadContext(world), {each.id for each in fighters_in(world, encounter)}
    names = (
        each.squad or each.name
        for each in latecomers(world)
        if each.is_vehicle and each.id not in fighter_ids and is_fit(context, each)
    )
    return list(dict.fromkeys(names))


def unarmed_in(world: World, encounter: str = "") -> list[str]:
    names = (it.squad or it.name for it in fighters_in(world, encounter) if not is_armed(world, it))
    return list(dict.fromkeys(names))


def resizings(world: World, encounter: str = "", left_out: Ids = ()) -> list[Resizing]:
    """Return a smaller and a larger size for each squad of foes, with the orders for it."""
    squads: dict[Hashable, list[Character]] = {}
    for each in fighters_in(world, encounter):
        if (
            each.role == "foe"
            and each.squad
            and each.encounter == encounter
            and each.id not in left_out
        ):
            squads.setdefault(squad_key(each), []).append(each)
    found = []
    for members in sorted(squads.values(), key=len, reverse=True)[:_MOST_SQUADS]:
        name, size, step = members[0].squad, len(members), max(1, round(len(members) / 3))
        if size > step:
            fewer = Remove(tuple(each.id for each in members[-step:]))
            found.append(Resizing(name, size, size - step, (fewer,)))
        fittest = max(members, key=lambda each: SYSTEMS[each.system].vitals(each)[1])
        more: tuple[Order, ...] = (Duplicate((fittest.id,)),) * step
        if world.fight and not encounter:
            more += (JoinFight(tuple(range(world.next_id, world.next_id + step))),)
        found.append(Resizing(name, size, size + step, more))
    return found
