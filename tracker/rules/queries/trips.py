"""A trip before it is taken: its watches, and what its choices cost."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from tracker.rules.engine.agenda import apply, rehearse
from tracker.rules.engine.days import can_read_effort, nights
from tracker.rules.engine.eligibility import names_of, out_of_play
from tracker.rules.engine.fights import can_act
from tracker.rules.model.character import Character
from tracker.rules.model.commands import Act, Edit, Ids, Move, Order, Plan, SetOptions
from tracker.rules.model.gametime import DAY, NIGHT, full_duration, read_time
from tracker.rules.model.odds import pass_chance
from tracker.rules.model.options import Options
from tracker.rules.model.progress import Progress
from tracker.rules.model.stock import Stock
from tracker.rules.model.world import World
from tracker.rules.queries.supplies import Supply, TripNote, supplies, supply_notes
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.exertion import EVERY, LASTS
from tracker.rules.systems import SYSTEMS, store_names
from tracker.rules.text.words import counted, listed, percent
from tracker.rules.wording.phrases import say

_MOST_ODDS = 30
"""The odds of an effort are worked out for at most this many travellers."""


class Shift(NamedTuple):
    begins: int
    ends: int
    names: list[str]


class TripOutlook(NamedTuple):
    lines: list[TripNote]
    night: list[Shift]
    """The first camp; one part with no names if nobody keeps watch."""


def ration_orders(world: World, ids: Ids, rations: Mapping[str, str]) -> list[Edit]:
    """The order that puts those who have rations on these, by store. No need changes."""
    wanted, orders = set(ids), []
    for key, system in SYSTEMS.items():
        named = system.stores.rations if system.stores else {}
        fields = {named[store]: ration for store, ration in rations.items() if store in named}
        members = (
            character
            for character in world.characters
            if character.system == key and character.id in wanted
        )
        if fields and (theirs := tuple(character.id for character in members)):
            orders.append(Edit(theirs, fields))
    return orders


def after_orders(world: World, orders: Iterable[Order], progress: Progress | None = None) -> World:
    """Of those that roll nothing. An awaited roll or a halt is left aside."""
    world = replace(world, agenda=(), pending=None)
    return apply(world, Plan(tuple(orders)), unattended=True, progress=progress).world


def on_watch(world: World) -> list[str] | None:
    """Who is up, if a trip has halted in its camp."""
    move = world.move if world.halted else None
    if not (move and move.manner == "travel" and world.elapsed > move.start):
        return None
    if move.shift_at(world.elapsed - 1) is None:
        return None
    going = (
        character
        for character in world.characters
        if character.id in move.character_ids and not character.is_vehicle
    )
    return [character.name for character in going if can_act(character)]


def trip_outlook(world: World, orders: Sequence[Order], progress: Progress) -> TripOutlook:
    """Refuses as `apply` would."""
    began, now = world.elapsed, world.elapsed
    costs: list[TripNote] = []
    night: list[Shift] = []
    going: set[int] = set()
    stores: list[Supply] | None = None
    for order in orders:
        if isinstance(order, Edit | SetOptions):
            world = after_orders(world, [order], progress)
            stores = stores and _on_new_rations(stores, world, now - began)
            continue
        transaction = rehearse(replace(world, agenda=(), pending=None), order, progress)
        going.update(getattr(order, "character_ids", ()))
        move = transaction.agenda[0] if transaction.agenda else None
        if isinstance(order, Act):
            costs += _march_effort(world, order)
        if isinstance(move, Move):
            stores = stores or supplies(world)
            if move.in_days:
                costs += _days(world, move)
                night = night or _night(world, move, now)
            now += move.end - move.start
    group = [character for character in world.characters if character.id in going]
    first = f"{counted(len(group), 'character')}, until {world.calendar.moment(now)}."
    lines = [TripNote(first, False), *dict.fromkeys(costs), *_rations(world, group, now - began)]
    return TripOutlook(
        [*lines, *supply_notes(world, now, stores), *_behind(world, going, now - began)], night
    )


def _on_new_rations(before: list[Supply], world: World, passed: int) -> list[Supply]:
    """What the old rations have taken more than the new would have is not there to be drawn."""
    days, after = passed // DAY, []
    for old, new in zip(before, supplies(world), strict=True):
        if old.runs_out is not None and old.runs_out <= world.elapsed + passed:
            after.append(old)
            continue
        left = Stock(max(0, old.amount - (old.daily - new.daily) * days))
        (supply,) = supplies(replace(world, stores={old.name: left}))
        after.append(supply._replace(amount=old.amount))
    return after


def _night(world: World, move: Move, start: int) -> list[Shift]:
    names = {character.id: character.name for character in world.characters}
    return [
        Shift(start + begins, start + ends, [names[key] for key in watchers])
        for (begins, ends), watchers in zip(
            pairwise(move.turning_points), move.shifts or ((),), strict=True
        )
    ]


def _days(world: World, move: Move) -> Iterator[TripNote]:
    yield TripNote(
        f"Each day is {full_duration(DAY - move.camp)} on the way, {say(nights(move))}.", False
    )
    going, watchers = set(move.character_ids), set(chain(*move.shifts))
    shift = move.camp // (len(move.shifts) or 1)
    short = [
        character
        for character in world.characters
        if character.id in going and move.camp - shift * (character.id in watchers) < NIGHT
    ]
    for key, system in SYSTEMS.items():
        if group := [
            character for character in short if character.system == key and not character.is_vehicle
        ]:
            cost = system.without_sleep or f"under {system.label} rules that costs nothing"
            yield TripNote(
                f"No full sleep for {names_of(group)}: {cost}.", bool(system.without_sleep)
            )
    if move.every:
        yield from _effort(world, move.character_ids, move.effort, (DAY - move.camp) // move.every)


def _march_effort(world: World, order: Act) -> Iterator[TripNote]:
    checks = read_time(order.named[LASTS.name]) // read_time(order.named[EVERY.name])
    return _effort(world, order.character_ids, order.words[0], checks)


def _effort(world: World, character_ids: Ids, effort: str, checks: int) -> Iterator[TripNote]:
    going, chances, spared = set(character_ids), list[float](), []
    readable = {key for key, system in SYSTEMS.items() if can_read_effort(system, effort)}
    for character in (each for each in world.characters if each.id in going):
        rules = SYSTEMS[character.system].exertion
        if not rules or character.system not in readable or rules.action.obstacle(character):
            spared.append(character)
        elif len(chances) < _MOST_ODDS:
            context = ReadContext(world, character)
            chances.append(
                pass_chance(rules.roll(context, character, rules.difficulty.read(effort)))
            )
    if not chances:
        yield TripNote("The effort does nothing to anyone who goes.", False)
        return
    least, most = min(chances), max(chances)
    odds = percent(least) if least == most else f"{percent(least)} to {percent(most)}"
    text = f"A day's effort is {counted(checks, 'check')}, at {odds} to pass. Each failure tires."
    yield TripNote(text + (f" It does nothing to {names_of(spared)}." if spared else ""), False)


def _rations(world: World, group: list[Character], seconds: int) -> Iterator[TripNote]:
    for key, system in SYSTEMS.items():
        if (rules := system.stores) and seconds >= DAY:
            fields = [each for each in system.fields if each.name in rules.rations.values()]
            theirs = (character for character in group if character.system == key)
            if any(field.text_of(character) == "half" for character in theirs for field in fields):
                yield TripNote(f"Half rations cost {rules.on_half(Options(world.options))}.", False)


def _behind(world: World, going: set[int], seconds: int) -> Iterator[TripNote]:
    awake = [
        character
        for character in world.characters
        if character.id not in going and character.role != "foe" and not out_of_play(character)
        if character.activity != "sleeping" and SYSTEMS[character.system].without_sleep
    ]
    if awake and seconds >= DAY:
        told = f"Left behind with no sleep: {names_of(awake)}. Set them aside to spare them."
        yield TripNote(told, True)


def healed(before: World, after: World, *, wholly: bool) -> list[str]:
    was = {
        character.id: SYSTEMS[character.system].vitals(character)[1]
        for character in before.characters
    }
    now = (
        (character, SYSTEMS[character.system].vitals(character)[1])
        for character in after.characters
        if not character.dead
    )
    return [
        character.name
        for character, health in now
        if health > was.get(character.id, 1) and (health == 1) == wholly
    ]


def describe_stores(world: World, progress: Progress | None = None) -> list[str]:
    """How long each counted store will do: as things are, and with everyone on each ration."""
    everyone, days = tuple(character.id for character in world.characters), dict[str, list[str]]()
    for ration in ("full", "half"):
        edits = ration_orders(world, everyone, dict.fromkeys(store_names(), ration))
        for each in supplies(after_orders(world, edits, progress)):
            if each.daily:
                enough = counted(world.stores[each.name].amount // each.daily, "day")
                days.setdefault(each.name, []).append(f"{enough} on {ration} rations")
    return [
        f"{each}: {each.outlook(world, exactly=True)}."
        + (f" That is {listed(days[each.name], 'or')}." if each.name in days else "")
        for each in supplies(world)
    ]
