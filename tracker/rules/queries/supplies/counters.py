"""Finds the counters that a game offers, those that run out, and their history."""

import pkgutil
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

import msgspec
from msgspec import Struct

from tracker.rules.engine import all_counters, counter_title, out_of_play, pool_named, stands_still
from tracker.rules.model import (
    DAY,
    Character,
    Counters,
    Entry,
    Fact,
    NamedCounter,
    World,
    fact,
    find_counter,
)
from tracker.rules.systems import systems_in_use
from tracker.rules.wording import entry_sentence, say

AWARD_NOTE = "an award"
"""The note that is saved with each award at the end of an evening."""


class UsualCounter(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    parts: dict[str, str] = {}
    party: bool = False
    award: bool = False
    given_back: bool = False
    in_rows: str = ""


@cache
def _usual() -> dict[str, list[UsualCounter]]:
    document = tomllib.loads((pkgutil.get_data("resources", "counters.toml") or b"").decode())
    return msgspec.convert(document, dict[str, list[UsualCounter]])


def usual_counters(world: World, group: Iterable[Character] = ()) -> list[UsualCounter]:
    """Return the usual counters that someone in the group lacks, and then those of the party."""
    own = {
        it.name: it
        for each in group
        for it in _usual().get(each.system, ())
        if not (it.party or pool_named(each, it.name) or find_counter(each.counters, it.name))
    }
    offered = (it for each in systems_in_use(world) for it in _usual().get(each.key, ()))
    shared = {
        it.name: it
        for it in offered
        if it.party and not find_counter(world.party_counters, it.name)
    }
    return [*own.values(), *shared.values()]


def counters_for_rows(world: World) -> list[UsualCounter]:
    """Return the usual counters to which a table's row could add, in the campaign's games."""
    return [it for each in systems_in_use(world) for it in _usual().get(each.key, ()) if it.in_rows]


def award_names(world: World) -> list[str]:
    """Return what the PCs can be given at the end of an evening, with the usual award first."""
    pcs = [each for each in world.characters if each.role == "pc"]
    usual = (it.name for each in pcs for it in _usual().get(each.system, ()) if it.award)
    names = (*usual, *(it.name for each in pcs for it in all_counters(each)))
    return list({each.casefold(): each for each in names}.values())


class SpentPoints(NamedTuple):
    character_id: int
    name: str
    amount: int


def points_to_give_back(world: World, newest_first: Iterable[Entry]) -> list[SpentPoints]:
    """Return what each PC has spent of such points since the last awards, in this chapter."""
    pools = [
        (each.id, pool)
        for each in world.characters
        if each.role == "pc" and not each.dead
        for it in _usual().get(each.system, ())
        if it.given_back and (pool := pool_named(each, it.name))
    ]
    kinds = {kind for _, pool in pools for kind in pool.spent_in}
    evening = takewhile(lambda it: not _ends_an_evening(it), newest_first if pools else ())
    spendings = [entry for entry in evening if entry.fact.kind in kinds]
    return [
        SpentPoints(key, pool.name, amount)
        for key, pool in pools
        if (amount := sum(it.is_about(key) and it.fact.kind in pool.spent_in for it in spendings))
    ]


def _ends_an_evening(entry: Entry) -> bool:
    return entry.kind == "chapter" or entry.fact.values.get("note") == AWARD_NOTE


def counters_of(world: World, owner_id: int | None) -> Counters:
    """Return a character's points and counters, or with no owner the party's counters."""
    return world.party_counters if owner_id is None else all_counters(world.character(owner_id))


class DwindlingCounter(NamedTuple):
    title: str
    counter: NamedCounter
    runs_out: int


def dwindling_counters(world: World) -> Iterator[DwindlingCounter]:
    """Yield each counter of the party or an ally that will run out by its daily change."""
    allies = (
        it for it in world.characters if it.counters and it.role != "foe" and not out_of_play(it)
    )
    for owner in (None, *allies):
        for each in owner.counters if owner else world.party_counters:
            if each.daily < 0 < each.value and not stands_still(each, owner, world.characters):
                last_day = each.due + (each.value - 1) // -each.daily * DAY
                yield DwindlingCounter(
                    counter_title(owner, each), each, last_day + (owner.epoch if owner else 0)
                )


def counter_changes(entry: Entry) -> Iterator[Fact]:
    """Yield the change of each counter that the entry tells of."""
    changes = entry.fact.values.get("changes")
    if entry.fact.kind in ("counters-change", "party-counters-change") and isinstance(
        changes, tuple
    ):
        yield from (each for each in changes if isinstance(each, Fact))


def history_line(entry: Entry, owner: Character | None, name: str) -> str:
    """Return what the entry says of this counter, if it says anything."""
    key, values = name.casefold(), entry.fact.values
    if not (entry.is_about(owner.id) if owner else not entry.subjects):
        return ""
    for change in counter_changes(entry):
        if str(change.values["name"]).casefold() == key:
            by, is_refill = change.values["by"], change.kind == "counter-refill"
            why = (
                values["note"]
                or entry.cause
                or ("filled up" if is_refill else ("an attack" if entry.in_attack else ""))
            )
            return say(fact("counter-history", by=by, value=change.values["value"], why=why))
    pool = pool_named(owner, name) if owner else None
    is_spent = pool and entry.fact.kind in pool.spent_in
    return entry_sentence(entry) if is_spent or _edits_counter(entry.fact, key) else ""


def _edits_counter(told: Fact, key: str) -> bool:
    if isinstance(counters := told.values.get("counters"), tuple):
        return key in counters
    # Up to format 3, an edit saved nothing but the labels of what it changed.
    changes = told.values.get("changes") if told.kind == "edited" else None
    return isinstance(changes, tuple) and any(
        isinstance(it, Fact) and str(it.values.get("label")).casefold().endswith(key)
        for it in changes
    )
