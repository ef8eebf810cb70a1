"""Reads a plan and checks all of it before any run is played."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from tracker.language import parse_line
from tracker.rules.engine import (
    AttackAtRandom,
    Begin,
    Camp,
    Downtime,
    Duplicate,
    JoinFight,
    MakeAttacks,
    March,
    PlayOut,
    Recover,
    ResumeTrip,
    SetActivity,
    SetStores,
    Surprise,
    Travel,
    apply,
    dice_seed,
    out_of_play,
    write_line,
)
from tracker.rules.model import (
    DAY,
    HOUR,
    MINUTE,
    ROUND,
    Act,
    Answer,
    ClockOrder,
    ContinueAfterHalt,
    Ids,
    Order,
    Plan,
    World,
)
from tracker.rules.text import Inapplicable, Refused, quoted
from tracker.rules.wording import say
from tracker.store import Keep, Library, Summon, Unkeep

MOST_SAMPLES = 60
_FORECAST_STREAM = 1 << 32
_ACTIVITIES = (Act, SetActivity, Recover, Travel, March, Camp, Downtime)
_ATTACKS = (PlayOut, MakeAttacks, AttackAtRandom)
_MAY_AFFECT_ANYONE = (ClockOrder, Act, SetStores, Duplicate, JoinFight, Begin, Surprise, *_ATTACKS)

Check = Callable[[], None]
"""A callback that is called often during long work, and may raise to cancel it."""


class PlanLine(NamedTuple):
    number: int
    text: str
    command: Answer | ContinueAfterHalt | Order


@dataclass(frozen=True)
class CheckedPlan:
    """A plan that has been checked, and the world to try it on."""

    world: World
    lines: tuple[PlanLine, ...]
    step: int
    """The number of seconds between the samples of the chart."""
    remarks: tuple[str, ...]

    @cached_property
    def taking_part(self) -> frozenset[int]:
        """The ids of the characters who act in the plan, or of all in play if it names nobody."""
        commands = [line.command for line in self.lines]
        named = {key for it in commands if isinstance(it, _ACTIVITIES) for key in it.character_ids}
        in_play = {each.id for each in self.world.characters if not out_of_play(each)}
        if not named or any(isinstance(it, _ATTACKS) for it in commands):  # A fight involves all.
            return frozenset(in_play)
        return frozenset(key for key in named if key in in_play or key >= self.world.next_id)

    @property
    def plan(self) -> Plan | None:
        """The plan as an order to play for real, or None if it finishes an action under way."""
        orders = tuple(each.command for each in self.lines if isinstance(each.command, Order))
        return Plan(orders) if len(orders) == len(self.lines) else None

    def for_workers(self) -> "CheckedPlan":
        """Return the plan to send to other processes, which have no use for the tables' texts."""
        tables = {key: table.without_texts() for key, table in self.world.tables.items()}
        return CheckedPlan(replace(self.world, tables=tables), self.lines, self.step, self.remarks)


def read_plan(
    world: World, lines: Iterable[str | Order], selection: Ids = (), *, check: Check = lambda: None
) -> CheckedPlan:
    """Parse a plan, and check it by playing it once.

    An awaited roll is rolled first. A halted move goes on if the first line continues it. A line
    that fails is refused, unless other dice could have made it possible.
    """
    trial = _TrialRun(with_forecast_dice(world, 0), check)
    if world.pending:
        trial.remarks.append(
            f"{world.roller}'s awaited roll is made first, with any that follow it."
        )
        trial.play(PlanLine(0, "roll all", Answer(rest=True)))
    for number, given in enumerate(lines, 1):
        line = given if isinstance(given, str) else write_line(trial.world, given)
        try:
            request = parse_line(trial.world, line, selection) if given is line else given
            if isinstance(request, ContinueAfterHalt) and number == 1:
                if not world.pending:  # Rolling it all has played the move to its end already.
                    trial.play(PlanLine(number, line, request))
                continue
            if isinstance(request, Summon):
                request = Library().add_order(request, trial.world)
            if isinstance(request, Keep | Unkeep):
                raise Refused("A forecast saves nothing, so it cannot change the library.")
            if not isinstance(request, Order):
                raise Refused("A forecast rolls its own dice and has no history to go back in.")
            if number == 1 and world.halted and not isinstance(request, ResumeTrip):
                trial.remarks.append("The time that was left when the clock halted is cancelled.")
            trial.play(PlanLine(number, line, request))
        except Refused as refusal:
            if given is not line:  # Nobody typed this line.
                raise
            raise Refused(f"Line {number}, {quoted(line)}: {refusal}") from None
    if not trial.lines:
        raise Refused("There is no plan to play.")
    step = _sampling_step(trial.world.elapsed - world.elapsed)
    return CheckedPlan(world, tuple(trial.lines), step, tuple(trial.remarks))


def with_forecast_dice(world: World, seed: int) -> World:
    """Return the world with separate dice, so that a forecast never reveals the real rolls."""
    stores = {name: replace(store, short_at=None) for name, store in world.stores.items()}
    return replace(world, seed=dice_seed(seed, _FORECAST_STREAM), counter=0, stores=stores)


class _TrialRun:
    """Plays the plan once, and tracks the characters whose state depends on the dice."""

    def __init__(self, world: World, check: Check) -> None:
        self.world, self._check = world, check
        self.lines: list[PlanLine] = []
        self.remarks: list[str] = []
        self._uncertain_ids: set[int] = set()

    def play(self, line: PlanLine) -> None:
        command, before, certain = line.command, self.world, not self._uncertain_ids
        self.lines.append(line)
        try:
            outcome = apply(before, command, unattended=True, progress=lambda _: self._check())
        except Inapplicable as refusal:
            about = refusal.character_ids
            if certain or (about and about.isdisjoint(self._uncertain_ids)):
                raise
        else:
            self.world = outcome.world
            # Once dice have been rolled, other runs may leave out different characters.
            self.remarks += [
                f"Line {line.number}: {say(each)}"
                for each in outcome.remarks
                if (certain or each.kind != "left-out") and not isinstance(command, PlayOut)
            ]
        if self.world.counter != before.counter or not certain:
            self._uncertain_ids.update(self._affected_ids(command))

    def _affected_ids(self, command: Answer | ContinueAfterHalt | Order) -> Iterable[int]:
        """Return the ids of the characters whom this command may affect."""
        if isinstance(command, Act) and "for" not in command.named:
            return command.character_ids
        if isinstance(command, Order) and not isinstance(command, _MAY_AFFECT_ANYONE):
            return ()
        return (character.id for character in self.world.characters)


def _sampling_step(length: int) -> int:
    unit = next((unit for unit in (DAY, HOUR, MINUTE) if length >= 2 * unit), ROUND)
    return unit * max(1, -(-length // (unit * MOST_SAMPLES)))
