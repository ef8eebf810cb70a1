"""A world in words and numbers, the same for the window, the sheet and the command line."""

from operator import itemgetter
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.rules.commands import Ids
from tracker.rules.gametime import DAY, NIGHT, countdown, moment
from tracker.rules.scene import View
from tracker.rules.system import Fact, Status
from tracker.rules.systems import SYSTEMS, store_names
from tracker.rules.words import capital, counted, figure, signed
from tracker.rules.world import Character, World


class Timer(NamedTuple):
    left: int
    length: int
    what: str

    @property
    def progress(self) -> float:
        return max(0.0, 1 - self.left / self.length) if self.length else 1.0

    def __str__(self) -> str:
        return f"{countdown(self.left)} to {self.what}"


class Portrait(Struct, frozen=True):
    """One character, just now."""

    who: Character
    status: Status
    timers: tuple[Timer, ...]
    """Soonest first."""

    @property
    def system(self) -> str:
        return SYSTEMS[self.who.system].label

    @property
    def down(self) -> bool:
        return self.who.state != "awake"

    @property
    def state_words(self) -> str:
        if self.who.dead:
            return "Dead"
        state = [self.who.state] if self.down else []
        headline, conditions = self.status.headline, self.status.conditions
        # `Fresh, infected` would say two things at once.
        unremarkable = headline == "fresh" and (state or conditions)
        return capital(", ".join([*state, *([] if unremarkable else [headline]), *conditions]))

    @property
    def watch_words(self) -> str:
        return " · ".join(f"{label}: {text}" for label, text in self.status.watch)

    @property
    def penalty(self) -> str:
        status = self.status
        return (
            signed(status.penalty, status.penalty_unit)
            if status.penalties and status.penalty
            else ""
        )

    @property
    def activity(self) -> str:
        if self.who.aside:
            return "set aside"
        return (
            ""
            if self.down and (self.who.dead or self.who.activity == "active")
            else self.who.activity
        )

    @property
    def doing(self) -> str:
        return " · ".join(filter(None, (capital(self.activity), *map(str, self.timers[:1]))))


def timers(world: World, who: Character) -> tuple[Timer, ...]:
    if who.dead or who.aside:
        return ()
    view = View(world, who)
    dues = sorted(SYSTEMS[who.system].schedule(view, who), key=itemgetter(0))
    return tuple(
        Timer(max(0, at - view.now), length, event.foretell(view, who))
        for at, length, event in dues
    )


def portrait(world: World, who: Character) -> Portrait:
    status = SYSTEMS[who.system].status(View(world, who), who)
    if who.dead:
        status = replace(status, conditions=(), penalties=(), effects=(), watch=(), glance=())
    return Portrait(who, status, timers(world, who))


def outlook(world: World, who: Character) -> tuple[Fact, ...]:
    return () if who.dead else SYSTEMS[who.system].outlook(View(world, who), who)


def night_left(world: World, ids: Ids) -> int:
    """Seconds until each of these who is part way through a night's sleep has finished it."""
    sleepers = (who for who in world.characters if who.id in ids and not who.dead)
    nights = (
        (who.sleep.since - who.own_time(world.elapsed)) % NIGHT
        for who in sleepers
        if who.sleep.until is None
    )
    return max(nights, default=0)


class Coming(NamedTuple):
    left: int
    what: str
    names: list[str]


def up_next(world: World, most: int) -> list[Coming]:
    """The party's coming events in time order, with the same event for several as one."""
    coming: dict[tuple[int, str], list[str]] = {}
    for who in world.characters:
        for timer in timers(world, who):
            coming.setdefault((timer.left, timer.what), []).append(who.name)
    return [Coming(*key, coming[key]) for key in sorted(coming, key=itemgetter(0))[:most]]


class Supply(NamedTuple):
    """A counted store."""

    name: str
    amount: float
    daily: float
    runs_out: int | None
    """The second of the first draw that will fail, at today's use."""

    def outlook(self, elapsed: int) -> str:
        if self.runs_out is None:
            return "nobody draws on it"
        use = f"{figure(self.daily)} a day"
        if self.runs_out <= elapsed:
            return f"{use}, and short now"
        return f"{use}, short on {moment(self.runs_out)}"

    def __str__(self) -> str:
        return f"{capital(self.name)} {counted(self.amount, 'person-day')}"


def supplies(world: World) -> list[Supply]:
    return [_supply(world, name) for name in store_names() if name in world.stores]


def _supply(world: World, name: str) -> Supply:
    draws = []
    for who in world.characters:
        stores = SYSTEMS[who.system].stores
        drawing = stores and name in stores.names and not (who.dead or who.aside)
        if stores and drawing and (draw := stores.draws(who, name)):
            draws.append((max(world.elapsed, draw[0] + who.epoch), round(draw[1] * 10**6)))
    amount = world.stores[name].amount
    if not (daily := sum(share for _, share in draws)):
        return Supply(name, amount, 0, None)
    days, left = divmod(round(amount * 10**6), daily)
    draws.sort(key=itemgetter(0))
    while (left := left - draws[0][1]) >= 0:
        del draws[0]
    return Supply(name, amount, daily / 10**6, draws[0][0] + days * DAY)


def report(world: World) -> dict[str, Any]:
    """What `winded show --json` prints."""
    pending = world.pending and {
        "who": world.character(world.pending.who).name,
        "dice": str(world.pending.roll.dice),
        "target": world.pending.roll.target,
    }
    amounts = {name: store.amount for name, store in world.stores.items()}
    whole = {name: int(amount) for name, amount in amounts.items() if amount == int(amount)}
    return {
        "elapsed": world.elapsed,
        "halted": world.halted,
        "pending": pending,
        "stores": dict.fromkeys(store_names()) | amounts | whole,
        "characters": [_reported(portrait(world, who)) for who in world.characters],
    }


def _reported(shown: Portrait) -> dict[str, Any]:
    who = shown.who
    return {
        "name": who.name,
        "system": who.system,
        "role": who.role,
        "activity": who.activity,
        "state": who.state,
        "conditions": sorted(shown.status.conditions),
        "next_in": shown.timers[0].left if shown.timers else None,
        "aside": who.aside,
        "groups": list(who.groups),
        "notes": who.notes,
        **shown.status.report,
    }


def differences(before: World, after: World) -> list[tuple[str, list[str]]]:
    """What changed for each character, and for the stores, as after a trip."""
    was = {who.id: portrait(before, who) for who in before.characters}
    told = [
        (who.name, _changes(was[who.id], portrait(after, who)))
        for who in after.characters
        if who.id in was and not (who.aside or was[who.id].who.dead)
    ]
    used = [
        f"{capital(name)} {figure(before.stores[name].amount)} → {figure(store.amount)}"
        for name, store in after.stores.items()
        if before.stores.get(name, store).amount != store.amount
    ]
    return [("Stores", used), *told] if used else told


def _changes(before: Portrait, after: Portrait) -> list[str]:
    def measures(shown: Portrait) -> dict[str, str]:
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
        for label, text in after.status.watch
        if (label, text) not in before.status.watch
    ]
