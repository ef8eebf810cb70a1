"""One run of a plan, and a batch of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from tracker.forecast.tally import Forecast
from tracker.language import read_line
from tracker.rules import Refused, apply
from tracker.rules.engine.agenda import dice_seed
from tracker.rules.engine.transaction import Transaction
from tracker.rules.model.commands import Answer, Continue, Ids, Order, Plan
from tracker.rules.model.gametime import DAY, HOUR, MINUTE, ROUND
from tracker.rules.model.world import Character, World
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import quoted

MOST_RUNS = 1_000_000
_MOST_SAMPLES = 60
_FORECAST_STREAM = 1 << 32


@dataclass(frozen=True)
class Trial:
    """A plan that has been read, and the world to try it on."""

    world: World
    commands: tuple[Answer | Continue | Plan, ...]
    step: int

    @property
    def plan(self) -> Plan | None:
        return next((each for each in self.commands if isinstance(each, Plan)), None)


def read_plan(world: World, lines: Iterable[str], selection: Ids = ()) -> Trial:
    """An awaited roll is rolled first. A halted move goes on if the first line continues it."""
    commands: list[Answer | Continue | Plan] = [Answer(rest=True)] if world.pending else []
    orders: list[Order] = []
    played = _on_other_dice(world, 0)
    if world.pending:
        played = apply(played, commands[0], unattended=True).world
    for number, line in enumerate(lines):
        try:
            request = read_line(played, line, selection)
            if isinstance(request, Continue) and number == 0:
                commands.append(request)
            elif isinstance(request, Order):
                orders.append(request)
            else:
                raise Refused("A forecast rolls its own dice and has no history to go back in.")
            try:
                played = apply(played, request, unattended=True).world
            except Refused:
                # After a die has fallen, what fails in this run may well succeed in another.
                if played.counter == 0:
                    raise
        except Refused as refusal:
            raise Refused(f"Line {number + 1}, {quoted(line)}: {refusal}") from None
    if not (commands or orders):
        raise Refused("There is no plan to play.")
    commands += [Plan(tuple(orders))] if orders else []
    return Trial(world, tuple(commands), _sampling_step(played.elapsed - world.elapsed))


def play(trial: Trial, seed: int, runs: range, check: Callable[[], None] | None = None) -> Forecast:
    tally = Forecast(trial.step, len(runs))
    dead_before = {who.id for who in trial.world.characters if who.dead}
    for run in runs:
        world = _on_other_dice(trial.world, dice_seed(seed, run))
        sampler = _Sampler(tally, world.elapsed, check)
        for command in trial.commands:
            try:
                world = apply(world, command, unattended=True, observer=sampler).world
            except Refused:
                if world.counter == 0:
                    raise
        _count(tally, world, sampler.taken)
        tally.deaths += any(who.dead and who.id not in dead_before for who in world.characters)
    return tally


def _on_other_dice(world: World, seed: int) -> World:
    """Never the campaign's own, or a forecast would give the real rolls away."""
    stores = {name: replace(store, short_at=None) for name, store in world.stores.items()}
    return replace(world, seed=dice_seed(seed, _FORECAST_STREAM), counter=0, stores=stores)


def _sampling_step(length: int) -> int:
    unit = next((unit for unit in (DAY, HOUR, MINUTE) if length >= 2 * unit), ROUND)
    return unit * max(1, -(-length // (unit * _MOST_SAMPLES)))


def _ending(who: Character) -> str:
    state = who.state
    if state == "awake":
        return SYSTEMS[who.system].shape(who)
    return "unconscious" if state == "disabled" else state


class _Sampler:
    def __init__(self, tally: Forecast, start: int, check: Callable[[], None] | None) -> None:
        self.tally, self.at, self.check, self.taken = tally, start, check, 0

    def look(self, transaction: Transaction, reached: int) -> None:
        if self.check:
            self.check()
        self.tally.samples.update(
            [(self.taken, key, _ending(who)) for key, who in transaction.characters.items()]
        )
        self.taken += 1
        # A run may be far longer than the one that the step was chosen from.
        self.at += self.tally.step if self.taken < 2 * _MOST_SAMPLES else 10**12


def _count(tally: Forecast, world: World, samples: int) -> None:
    for who in world.characters:
        ending = _ending(who)
        tally.names[who.id] = who.name
        tally.states[who.id, who.state] += 1
        tally.fatigue[who.id, SYSTEMS[who.system].fatigue(who)] += 1
        tally.endings[who.id, ending] += 1
        tally.finished[samples, who.id, ending] += 1
    for name, store in world.stores.items():
        if store.short_at is not None:
            tally.shortages[name, store.short_at] += 1
