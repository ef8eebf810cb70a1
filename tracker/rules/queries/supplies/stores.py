"""Works out how long the party's food and water will last."""

from collections.abc import Container
from operator import itemgetter
from typing import NamedTuple

from tracker.rules.engine import next_draw
from tracker.rules.model import DAY, World, due_in, rough_duration
from tracker.rules.queries.supplies.counters import dwindling_counters
from tracker.rules.systems import SYSTEMS, store_names
from tracker.rules.text import capitalized, count_with_noun, format_number, join_words


class Supply(NamedTuple):
    """A store that the campaign keeps count of, with its daily use."""

    name: str
    amount: float
    daily: float
    runs_out: int | None
    """The second at which someone will first find too little, at the current rate of use."""

    @property
    def lasts(self) -> str:
        """How long it will last, in a word or two."""
        if not self.amount:
            return "None left"
        if not self.daily:
            return "Not in use"
        days = self.amount // self.daily
        return count_with_noun(days, "day") if days else "Under a day"

    def shortage(self, world: World, *, exactly: bool = False) -> str:
        """Say how many whole days the store will last.

        If that is less than one, or `exactly` is set, say when it will run short instead.
        """
        if self.runs_out is None:
            return "nobody draws on it"
        if self.amount >= self.daily and not exactly:
            return f"enough for {count_with_noun(self.amount // self.daily, 'day')}"
        if self.runs_out <= world.elapsed:
            return "someone is going without"
        return f"someone will go without in {rough_duration(self.runs_out - world.elapsed)}"

    def outlook(self, world: World, *, exactly: bool = False) -> str:
        return (f"{format_number(self.daily)} a day, " if self.daily else "") + self.shortage(
            world, exactly=exactly
        )

    def __str__(self) -> str:
        return f"{capitalized(self.name)} {count_with_noun(self.amount, 'person-day')}"


def counted_stores(world: World) -> list[Supply]:
    return [_supply(world, name) for name in store_names() if name in world.stores]


def have_same_draws(before: World, after: World, ids: Container[int]) -> bool:
    """Return whether these characters draw the same food and water in both worlds."""

    def draws(world: World) -> list[object]:
        group = (each for each in world.characters if each.id in ids)
        return [(each.epoch, next_draw(each, name)) for each in group for name in world.stores]

    return draws(before) == draws(after)


class TripNote(NamedTuple):
    text: str
    grave: bool


def supply_notes(
    world: World, until: int, known_supplies: list[Supply] | None = None
) -> list[TripNote]:
    """Return notes on whether food and water will last until this second.

    Every way of passing days uses these as its warnings.
    """
    notes = []
    for supply in counted_stores(world) if known_supplies is None else known_supplies:
        short = supply.runs_out is not None and supply.runs_out <= until
        lasts = "enough" if supply.daily else "nobody here draws on it"
        lasts = supply.outlook(world, exactly=True) if short else lasts
        notes.append(TripNote(f"{supply}: {lasts}.", short))
    for title, _, at in (each for each in dwindling_counters(world) if each.runs_out <= until):
        when = due_in(max(0, at - world.elapsed), rough_duration)
        notes.append(TripNote(f"{capitalized(title)} runs out {when}.", True))
    for store in store_names() if until - world.elapsed >= DAY else ():
        deprived_names = [
            character.name
            for character in world.characters
            if (rules := SYSTEMS[character.system].stores)
            and not (character.dead or character.is_set_aside)
            and rules.forgoes(character, store)
        ]
        if deprived_names:
            notes.append(TripNote(f"Without {store}: {join_words(deprived_names, most=5)}.", True))
    return notes


def _supply(world: World, name: str) -> Supply:
    draws = []
    for character in world.characters:
        if draw := next_draw(character, name):
            draws.append((max(world.elapsed, draw[0] + character.epoch), round(draw[1] * 10**6)))
    amount = world.stores[name].amount
    if not (daily := sum(share for _, share in draws)):
        return Supply(name, amount, 0, None)
    days, left = divmod(round(amount * 10**6), daily)
    draws.sort(key=itemgetter(0))
    while (left := left - draws[0][1]) >= 0:
        del draws[0]
    return Supply(name, amount, daily / 10**6, draws[0][0] + days * DAY)
