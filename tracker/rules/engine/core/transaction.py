"""Holds the working copy of a world while one command is applied."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from msgspec.structs import replace

from tracker.rules.engine.core.current_fields import CurrentFields
from tracker.rules.engine.effects.giving import afflict_if_possible
from tracker.rules.model import (
    AgendaStep,
    Character,
    Entry,
    EntryKind,
    Fact,
    FightResult,
    Ids,
    Options,
    Pending,
    Progress,
    Purpose,
    RecordedOrder,
    Roll,
    World,
)
from tracker.rules.spec import Due, Recorder, Roller, RollNeeded, RuleContext
from tracker.rules.systems import HALTS, WHO_ROLLS, player_rolls_for, rolls_are_typed
from tracker.rules.text import Refused

T = TypeVar("T")
_THE_GMS_ROLLS = (Purpose.DAMAGE, Purpose.DURATION, Purpose.COUNTER, Purpose.DRAW)


class MoveObserver(Protocol):
    """Takes samples of the game while the clock moves."""

    at: int
    """The second of the next sample."""

    def look(self, transaction: "Transaction", reached: int) -> None:
        """Take a sample and advance `at`. Nothing changes between `at` and `reached`."""


class Fall(NamedTuple):
    """A character's passing out or death."""

    at: int
    character_id: int
    dead: bool


class AwaitingRoll(Exception):
    """A rule has stopped, because the GM must type one of its rolls."""

    def __init__(self, roll: Roll, so_far: tuple[Entry, ...] = ()) -> None:
        self.roll, self.so_far = roll, so_far


class Transaction:
    """Holds what events change, such as the sheets. The world's other fields stay in `base`."""

    def __init__(
        self,
        world: World,
        *,
        unattended: bool = False,
        observer: MoveObserver | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.base: CurrentFields = world
        """Call `world` for the whole world as it is now."""
        self.unattended, self.observer, self.progress = unattended, observer, progress
        self.remarks: list[Fact] = []
        """Notes on the characters or values that the command skips."""
        self.elapsed = world.elapsed
        """Change it only through `set_clock`."""
        self.characters = {character.id: character for character in world.characters}
        self.agenda: list[AgendaStep] = []
        self.orders: list[RecordedOrder] = []
        self.falls: list[Fall] = []
        self.fight_result: FightResult | None = None
        self.events = 0
        self.is_resuming = False
        """Whether the agenda holds what is left of an interrupted trip."""
        self.others_changed = False
        """Set when a rule's follow-ups change anyone but the rule's own character."""
        self.known_dues: dict[int, tuple[Character, object, Due[Any] | None]] = {}
        """Each character's next event, after the sheet and the stores that it was found from."""
        self.known_squads: tuple[object, Mapping[Hashable, list[int]]] = None, {}
        """The ids in each squad of the fight, after the turn order that they were found from."""
        self.roller = Roller(world.seed, world.counter)
        self.recorder = Recorder(world.elapsed, recording=not unattended)
        self.record = self.recorder.record
        self.context = RuleContext(world, self.roller, self.recorder, afflict_if_possible)
        self.context.sheet = self.characters.__getitem__
        self._apply_options()

    def set_clock(self, second: int) -> None:
        if self.roller.kept and second != self.elapsed:
            self.roller.kept = []
        if self.roller.adjustments and second != self.elapsed:
            self.roller.adjustments.move_to(second)
        self.elapsed = self.context.elapsed = self.recorder.elapsed = second

    def update(self, **fields: object) -> None:
        """Set fields of `base`."""
        self.base = replace(cast(World, self.base), **fields)
        self.context.definitions, self.context.fight = self.base.definitions, self.base.fight
        self.context.tables = self.base.tables
        if "options" in fields:
            self.context.options = Options(self.base.options)
            self.known_dues.clear()
            self._apply_options()

    def world(self, pending: Pending | None = None) -> World:
        return replace(
            cast(World, self.base),
            elapsed=self.elapsed,
            characters=tuple(self.characters.values()),
            stores=dict(self.context.stores),
            party_counters=self.context.party_counters,
            counter=self.roller.counter,
            agenda=tuple(self.agenda),
            pending=pending,
            deferred=None,
            alarms=self.recorder.alarms if self.agenda else (),
        )

    def suspend(self, awaited: AwaitingRoll) -> Pending:
        """Return what must be saved so that the stopped rule can run again with the answer."""
        made = tuple(self.roller.made)
        self.roller.made.clear()
        self.recorder.unrecorded_rolls.clear()
        self.recorder.kind = "action"
        self.recorder.in_attack = False
        adjusted = tuple(self.roller.adjustments.later) if self.roller.adjustments else ()
        return Pending(awaited.roll, made, awaited.so_far, tuple(self.roller.kept), adjusted)

    def remark_and_record(self, news: Fact, kind: EntryKind | None = None) -> None:
        self.remarks.append(news)
        self.record(news, kind=kind)

    def roll(self, roll: Roll) -> int:
        return self.outside_a_rule(self.context.roll, roll)

    def outside_a_rule(self, work: Callable[..., T], *arguments: object) -> T:
        """Call something that may roll. The caller must not have changed anything yet."""
        try:
            return work(*arguments)
        except RollNeeded as needed:
            raise AwaitingRoll(needed.roll) from None
        finally:
            self.roller.made.clear()

    def types_dice_of(self, character: Character) -> bool:
        """Return whether the GM will be asked for the character's tests."""
        return self.roller.is_typed is not None and rolls_are_typed(
            self.base.options, character, self.base.held_ids
        )

    def _apply_options(self) -> None:
        if not self.unattended:
            setting, held_ids = self.context.options[WHO_ROLLS], self.base.held_ids
            if setting == "table":
                self.roller.is_typed = lambda roll: roll.purpose != Purpose.COUNTER
            elif setting == "players" or held_ids:
                has_a_player = partial(player_rolls_for, setting, held_ids)
                self.roller.is_typed = partial(_is_a_players_roll, self.characters, has_a_player)
            else:
                self.roller.is_typed = None
            self.recorder.halts = self.context.options[HALTS]

    def replace_roster(self, roster: Iterable[Character]) -> None:
        by_id = {character.id: character for character in roster}
        self.characters.clear()
        self.characters.update(by_id)

    def members(self, ids: Ids) -> list[Character]:
        """Return the characters with these ids, in roster order."""
        wanted = set(ids)
        in_order = wanted if len(wanted) == 1 else filter(wanted.__contains__, self.characters)
        if not (found := [self.characters[key] for key in in_order if key in self.characters]):
            raise Refused("Nobody is chosen.")
        return found

    def with_progress(self, group: Sequence[T]) -> Iterator[T]:
        for done, member in enumerate(group):
            if self.progress:
                self.progress(done / len(group))
            yield member

    def count_this_round(self) -> None:
        """Note that something has been done in the fight's present round, if there is a fight."""
        if (fight := self.base.fight) and fight.acted_in != (now := fight.round_at(self.elapsed)):
            self.update(fight=replace(fight, acted_in=now))

    def note_fighters(self, group: Iterable[Character]) -> None:
        """Note in the latest entry that these characters, and their vehicles, are in the fight."""
        if self.recorder.recording and self.base.fight:
            fighters = (it for each in group for it in (each, self.context.vehicle_of(each)) if it)
            self.recorder.note_states({each.id: each for each in fighters}.values())


def _is_a_players_roll(
    characters: dict[int, Character], has_a_player: Callable[[Character], bool], roll: Roll
) -> bool:
    """Return whether a player makes this roll. The GM rolls durations and the damage they take."""
    return roll.purpose not in _THE_GMS_ROLLS and has_a_player(characters[roll.character_id])
