"""Previews a trip: its watches, and what the GM's choices will cost the party."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from tracker.rules.engine import (
    Abandon,
    ResumeTrip,
    SetOptions,
    can_read_effort,
    names_of,
    nights,
    out_of_play,
    rehearse,
    seconds_left,
)
from tracker.rules.model import (
    DAY,
    NIGHT,
    Character,
    Edit,
    Ids,
    Move,
    Options,
    Order,
    Progress,
    Stock,
    World,
    find_counter,
    full_duration,
    pass_chance,
)
from tracker.rules.queries.core.preview import after_orders
from tracker.rules.queries.supplies.counters import dwindling_counters
from tracker.rules.queries.supplies.stores import Supply, TripNote, counted_stores, supply_notes
from tracker.rules.spec import ReadContext
from tracker.rules.systems import SYSTEMS, has_stores
from tracker.rules.text import capitalized, count_with_noun, percent, signed
from tracker.rules.wording import say

_MAX_TRAVELLERS_FOR_ODDS = 30
"""The odds of an effort are worked out for at most this many travellers."""


class Shift(NamedTuple):
    begins: int
    ends: int
    names: list[str]


class TripOutlook(NamedTuple):
    lines: list[TripNote]
    night: list[Shift]
    """The watches of the first camp. If nobody keeps watch, there is one with no names."""
    ends: int
    warnings: list[str]
    """The grave lines, apart from those on supplies, which a forecast tells better."""

    @property
    def costs(self) -> list[TripNote]:
        """The lines after the first, which says when the trip ends."""
        return self.lines[1:]


def trip_outlook(world: World, orders: Sequence[Order], progress: Progress) -> TripOutlook:
    """Preview the trip that these orders make up. Raise `Refused` if `apply` would."""
    began, now = world.elapsed, world.elapsed
    costs: list[TripNote] = []
    night: list[Shift] = []
    traveller_ids: set[int] = set()
    stores: list[Supply] | None = None
    is_on_the_road = False
    for order in orders:
        if isinstance(order, Abandon):
            costs.append(TripNote("This replaces the unfinished trip.", True))
            continue
        if isinstance(order, Edit | SetOptions):
            world = after_orders(world, [order], progress)
            stores = stores and _on_new_rations(stores, world, now - began)
            continue
        start = world if isinstance(order, ResumeTrip) else replace(world, agenda=(), pending=None)
        transaction = rehearse(start, order, progress)
        traveller_ids.update(getattr(order, "character_ids", ()))
        move = next((each for each in transaction.agenda if isinstance(each, Move)), None)
        if world.fight and not transaction.base.fight:
            costs.append(TripNote("This ends the fight.", True))
        costs += (
            TripNote(say(each), True) for each in transaction.remarks if each.kind != "value-unused"
        )
        if isinstance(move, Move):
            if move.manner == "downtime":
                world = transaction.world()  # In it, they need nothing from the stores.
            stores = stores or counted_stores(world)
            costs += _going_notes(world, move)
            is_on_the_road |= move.manner == "travel"
            if move.in_days:
                costs += _travel_day_notes(world, move)
                night = night or _night_shifts(world, move, now + move.start - world.elapsed)
                traveller_ids.update(move.character_ids)
            now += (
                0 if move.manner == "recovery" else seconds_left(transaction.agenda, world.elapsed)
            )
    group = [character for character in world.characters if character.id in traveller_ids]
    first = f"It will be {world.calendar.moment(now, seconds=False)}."
    if now == began:
        first = "They rest for as long as resting helps them."
    lines = [
        TripNote(first, False),
        *dict.fromkeys(costs),
        *_ration_notes(world, group, now - began),
    ]
    left_behind = list(_left_behind_notes(world, traveller_ids, now - began))
    return TripOutlook(
        [
            *lines,
            *supply_notes(world, now, stores),
            *(_water_notes(world, now) if is_on_the_road else ()),
            *left_behind,
        ],
        night,
        now,
        [each.text for each in (*lines, *left_behind) if each.grave],
    )


def _on_new_rations(before: list[Supply], world: World, passed: int) -> list[Supply]:
    """Recalculate the supplies after a change of rations, allowing for what was already used."""
    days, after = passed // DAY, []
    for old, new in zip(before, counted_stores(world), strict=True):
        if old.runs_out is not None and old.runs_out <= world.elapsed + passed:
            after.append(old)
            continue
        left = Stock(max(0, old.amount - (old.daily - new.daily) * days))
        (supply,) = counted_stores(replace(world, stores={old.name: left}))
        after.append(supply._replace(amount=old.amount))
    return after


def _night_shifts(world: World, move: Move, start: int) -> list[Shift]:
    names = {character.id: character.name for character in world.characters}
    return [
        Shift(start + begins, start + ends, [names[key] for key in watchers])
        for (begins, ends), watchers in zip(
            pairwise(move.watch_boundaries), move.shifts or ((),), strict=True
        )
    ]


def _travel_day_notes(world: World, move: Move) -> Iterator[TripNote]:
    if move.forager_ids:
        foragers = names_of(map(world.character, move.forager_ids))
        yield TripNote(
            f"{foragers} will forage. The odds count that, but the figures here do not.", False
        )
    if move.manner == "travel":
        yield TripNote(
            f"Each day is {full_duration(DAY - move.camp)} on the way, {say(nights(move))}.", False
        )
    traveller_ids, watchers = set(move.character_ids), set(chain(*move.shifts))
    shift = move.camp // (len(move.shifts) or 1)
    short_of_sleep = [
        character
        for character in world.characters
        if character.id in traveller_ids
        and move.camp - (shift if character.id in watchers else 0) < NIGHT
    ]
    for key, system in SYSTEMS.items():
        if group := [
            character
            for character in short_of_sleep
            if character.system == key and not character.is_vehicle
        ]:
            cost = system.without_sleep or f"under {system.label} rules that costs nothing"
            yield TripNote(
                f"No full sleep for {names_of(group)}: {cost}.", bool(system.without_sleep)
            )
    if move.every:
        yield TripNote(
            "They arrive after a night's sleep. To arrive tired, end with a trip of a few hours.",
            False,
        )


def _going_notes(world: World, move: Move) -> Iterator[TripNote]:
    """Say what the climate and the effort call for on a day's march."""
    march = DAY - move.camp if move.in_days else move.end - move.start
    if climate := move.climate:
        tests = count_with_noun(march // climate.every, "Toughness test")
        modifier = f" at {signed(climate.modifier)}" if climate.modifier else ""
        yield TripNote(
            f"{capitalized(climate.name)}: {tests}{modifier} on a day's march. "
            "Each failure is a level of fatigue until a full sleep.",
            True,
        )
    if move.every:
        yield from _effort_notes(world, move.character_ids, move.effort, march // move.every)


def _effort_notes(world: World, character_ids: Ids, effort: str, checks: int) -> Iterator[TripNote]:
    traveller_ids, chances, unaffected = set(character_ids), list[float](), []
    readable = {key for key, system in SYSTEMS.items() if can_read_effort(system, effort)}
    for character in (each for each in world.characters if each.id in traveller_ids):
        rules = SYSTEMS[character.system].exertion
        if (
            not rules
            or character.system not in readable
            or rules.action.why_actor_cannot(character)
        ):
            unaffected.append(character)
        elif len(chances) < _MAX_TRAVELLERS_FOR_ODDS:
            context = ReadContext(world, character)
            chances.append(
                pass_chance(rules.roll(context, character, rules.difficulty.read(effort)))
            )
    if not chances:
        yield TripNote("The effort does nothing to anyone who goes.", False)
        return
    least, most = min(chances), max(chances)
    odds = percent(least) if least == most else f"{percent(least)} to {percent(most)}"
    effort = count_with_noun(checks, "check")
    text = f"A day's effort is {effort}, at {odds} to pass. Each failure tires."
    yield TripNote(
        text + (f" It does nothing to {names_of(unaffected)}." if unaffected else ""), False
    )


def _ration_notes(world: World, group: list[Character], seconds: int) -> Iterator[TripNote]:
    for key, system in SYSTEMS.items():
        if (rules := system.stores) and seconds >= DAY:
            fields = [each for each in system.fields if each.name in rules.rations.values()]
            members = (each for each in group if each.system == key and not each.in_downtime)
            if any(field.text_of(character) == "half" for character in members for field in fields):
                yield TripNote(
                    f"Half rations cost {rules.half_ration_cost(Options(world.options))}.", False
                )


def _water_notes(world: World, until: int) -> Iterator[TripNote]:
    """In a game with no rules for thirst, say that the water lasts, or that nobody counts it."""
    if has_stores(world) or until - world.elapsed < DAY:
        return
    waters = [each for each in dwindling_counters(world) if each.counter.key == "water"]
    if waters and all(each.runs_out > until for each in waters):
        yield TripNote("There is enough water.", False)
    elif counter := find_counter(world.party_counters, "water"):
        if not counter.value:
            yield TripNote("The party has no water.", False)
    elif not waters:
        yield TripNote("Water is not counted. To count it, choose Party › Count the water.", False)


def _left_behind_notes(world: World, traveller_ids: set[int], seconds: int) -> Iterator[TripNote]:
    """Warn about characters who are left behind and would go without sleep."""
    awake = [
        character
        for character in world.characters
        if character.id not in traveller_ids
        and character.role != "foe"
        and not out_of_play(character)
        if character.activity != "sleeping" and SYSTEMS[character.system].without_sleep
    ]
    if awake and seconds >= DAY:
        warning = f"These stay awake the whole time: {names_of(awake)}."
        if traveller_ids:
            warning += " Set them aside if time should stand still for them."
        yield TripNote(warning, True)
