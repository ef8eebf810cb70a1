"""The working copy of a world while one command is applied."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import starmap
from operator import itemgetter
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec.structs import replace

from tracker.rules.engine.effects.running import afflict_if_possible, schedule_of, tidied
from tracker.rules.model.commands import AgendaStep, Ids
from tracker.rules.model.options import Options
from tracker.rules.model.progress import Progress
from tracker.rules.model.rolls import NOBODY, Roll, RollRecord
from tracker.rules.model.world import (
    LAST_RANK,
    Character,
    EntryKind,
    Pending,
    RecordedOrder,
    Topic,
    World,
)
from tracker.rules.spec.context import Rule, RuleContext
from tracker.rules.spec.recorder import Recorder
from tracker.rules.spec.roller import Roller, RollNeeded
from tracker.rules.spec.system import Action, Due
from tracker.rules.systems import HALTS, SYSTEMS, WHO_ROLLS
from tracker.rules.text.refusal import Inapplicable, PermanentObstacle, Refused
from tracker.rules.text.words import listed

_DOWN = {"unconscious": "falls unconscious", "comatose": "falls into a coma", "dead": "dies"}
_WHEN = itemgetter(0)
LEFT_OUT = "Left out:"

T = TypeVar("T")


class MoveObserver(Protocol):
    """Looks in on a move, to take samples."""

    at: int

    def look(self, transaction: "Transaction", reached: int) -> None:
        """The game stands as it does from `at` to `reached`. This must move `at` on."""


class Fall(NamedTuple):
    """Someone's passing out, or their death."""

    at: int
    character_id: int
    dead: bool


class AwaitingRoll(Exception):
    """A rule has stopped for a typed roll."""

    def __init__(self, roll: Roll, so_far: str) -> None:
        self.roll, self.so_far = roll, so_far


class Transaction:
    """What changes at every event is held here. The rest stays in `kept`, whatever its fields."""

    def __init__(
        self,
        world: World,
        *,
        unattended: bool = False,
        observer: MoveObserver | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.kept = world
        self.unattended, self.observer, self.progress = unattended, observer, progress
        self.remarks: list[str] = []
        """Whom or what the command passes over."""
        self.characters = {character.id: character for character in world.characters}
        self.agenda: list[AgendaStep] = []
        self.given: list[RecordedOrder] = []
        self.falls: list[Fall] = []
        self.events = 0

        self.roller = Roller(world.seed, world.counter)
        self.recorder = Recorder(world.elapsed, recording=not unattended)
        self._others: list[tuple[int, Rule]] = []
        others = self._others
        self.context = RuleContext(
            world,
            self.roller,
            self.recorder,
            lambda character, rule: others.append((character, rule)),
            afflict_if_possible,
        )
        self._follow_options()

    @property
    def elapsed(self) -> int:
        return self.recorder.elapsed

    def update(self, **fields: object) -> None:
        """Set fields of the world that no event changes."""
        self.kept = replace(self.kept, **fields)
        self.context.definitions, self.context.fight = self.kept.definitions, self.kept.fight
        if "options" in fields:
            self.context.options = Options(self.kept.options)
            self._follow_options()

    def world(self, pending: Pending | None = None) -> World:
        return replace(
            self.kept,
            elapsed=self.elapsed,
            characters=tuple(self.characters.values()),
            stores=dict(self.context.stores),
            counter=self.roller.counter,
            agenda=tuple(self.agenda),
            pending=pending,
            alarms=self.recorder.alarms if self.agenda else (),
        )

    def announce(
        self, kind: EntryKind, text: str, *, secret: bool = False, topic: Topic = ""
    ) -> None:
        self.recorder.announce(kind, text, secret=secret, topic=topic)

    def awaiting(self, awaited: AwaitingRoll) -> Pending:
        made = tuple(starmap(RollRecord.of, self.roller.made))
        self.roller.made.clear()
        self.recorder.untold.clear()
        self.recorder.kind = "action"
        return Pending(awaited.roll, tuple(each.total for each in made), awaited.so_far, made)

    def roll(self, roll: Roll) -> int:
        """One that an order makes before it changes anything, and so can be given again."""
        try:
            return self.context.roll(roll)
        except RollNeeded:
            raise AwaitingRoll(roll, "") from None
        finally:
            self.roller.made.clear()

    def _follow_options(self) -> None:
        if not self.unattended:
            characters = self.characters
            typed: dict[str, Callable[[int], bool]] = {
                "players": lambda character: (
                    character != NOBODY and characters[character].role == "pc"
                ),
                "table": lambda character: True,
            }
            self.roller.is_typed = typed.get(self.context.options[WHO_ROLLS])
            self.recorder.halts = self.context.options[HALTS]

    def replace_roster(self, roster: Iterable[Character]) -> None:
        by_id = {character.id: character for character in roster}
        self.characters.clear()
        self.characters.update(by_id)

    def catch_everyone_up(self) -> None:
        self.replace_roster(map(self.caught_up, self.each(list(self.characters.values()))))

    def members(self, ids: Ids) -> list[Character]:
        """In roster order, whatever the order asked."""
        wanted = set(ids)
        found = [character for character in self.characters.values() if character.id in wanted]
        if not found:
            raise Refused("Nobody is chosen.")
        return found

    def able(
        self, ids: Ids, obstacle: Callable[[Character], str | None], *, remark: bool = True
    ) -> list[Character]:
        """Those of a group that an action applies to. It is refused if there are none."""
        able, excuses, for_now = [], dict[str, list[str]](), []
        for character in self.each(self.members(ids)):
            if excuse := obstacle(character):
                excuses.setdefault(excuse, []).append(character.name)
                for_now += [] if isinstance(excuse, PermanentObstacle) else [character.id]
            else:
                able.append(character)
        told = " ".join([_excuse(names, excuse) for excuse, names in excuses.items()][:3])
        if not able:
            raise Inapplicable(told, for_now) if for_now else Refused(told)
        if told and remark:
            self.remarks.append(f"{LEFT_OUT} {told}")
        return able

    def each(self, group: Sequence[T]) -> Iterator[T]:
        """One by one, with progress."""
        for done, member in enumerate(group):
            if self.progress:
                self.progress(done / len(group))
            yield member

    def next_due(self, character: Character) -> Due[Any] | None:
        """The character's next event, with its time on their own clock."""
        if character.dead or character.aside:
            return None
        dues = (schedule_of if character.effects else SYSTEMS[character.system].schedule)(
            self.context, character
        )
        return min(dues, key=_WHEN) if len(dues) > 1 else dues[0] if dues else None

    def caught_up(self, character: Character) -> Character:
        """Mark all that has passed unneeded as dealt with, keeping an event that is still due."""
        now = character.own_time(self.elapsed)
        due = self.next_due(character)
        rank = due[2].rank - 1 if due and due[0] <= now else LAST_RANK
        if now == character.seen_at:
            rank = max(rank, character.seen_rank)
        return replace(character, seen_at=now, seen_rank=rank)

    def touch(self, character: Character, rule: Rule) -> Character:
        """Let a rule happen to someone because the GM said so."""
        return self.play(self.caught_up(character), rule)

    def offer(self, store: str, *, was_counted: bool, to: Sequence[Character] = ()) -> None:
        """Those who wait for a store draw on it, now that it has changed."""
        for character in self.each(to or list(self.characters.values())):
            rules = SYSTEMS[character.system].stores
            if rules and store in rules.names and not character.dead:
                self.touch(
                    character, partial(rules.restocked, store=store, was_counted=was_counted)
                )

    def perform(self, character: Character, action: Action[Any], values: Sequence[Any]) -> None:
        self.touch(character, lambda context, sheet: action.perform(context, sheet, *values))

    def play(self, character: Character, rule: Rule) -> Character:
        """Run a rule on someone who is caught up. If it needs a typed roll, it leaves no trace."""
        context, recorder = self.context, self.recorder
        context.now, entries = character.seen_at, recorder.entries
        stores, alarms, written = context.stores, recorder.alarms, len(entries)
        try:
            after = rule(context, character)
        except RollNeeded as needed:
            so_far = " ".join(
                [entry.text for entry in entries[written:]]
                + [roll.told(made.total) for roll, made in recorder.untold]
            )
            context.stores, recorder.alarms = stores, alarms
            del entries[written:]
            raise AwaitingRoll(needed.roll, so_far) from None
        self.roller.made.clear()
        state = after.state
        if state in _DOWN and state != character.state:
            context.alarm(after, _DOWN[state])
            self.falls.append(Fall(recorder.elapsed, character.id, after.dead))
        if after.dying and not character.dying:
            context.alarm(after, "is dying")
        after = self.put(after, state)
        if len(entries) > written and entries[-1].who_id == character.id:
            fatigue, health = SYSTEMS[character.system].reading(after)
            reading = round(fatigue, 3), 0.0 if after.dead else round(health, 3)
            entries[-1] = replace(entries[-1], reading=reading)
        while self._others:
            other, their_rule = self._others.pop(0)
            self.touch(self.characters[other], their_rule)
        return after

    def put(self, character: Character, state: str) -> Character:
        """Keep a changed sheet, starting or ending its rest and sleep to match (C3, D9, R4, R7)."""
        if (character.activity != "active" or state != "awake") != (character.rest.until is None):
            character = replace(character, rest=character.rest.turned(character.seen_at))
        if (character.activity == "sleeping" and state != "comatose") != (
            character.sleep.until is None
        ):
            resumes = character.sleep.until not in (None, character.seen_at)
            longest_break = character.longest_break(self.context.options) if resumes else 0
            character = replace(
                character, sleep=character.sleep.turned(character.seen_at, longest_break)
            )
        if character.effects:
            character = tidied(character)
        if settle := SYSTEMS[character.system].settle:
            character = settle(self.context, character)
        self.characters[character.id] = character
        return character


def out_of_play(character: Character) -> str | None:
    """The dead and those set aside have no events and take no actions (C6)."""
    return (
        "is dead"
        if character.dead
        else PermanentObstacle("is set aside")
        if character.aside
        else None
    )


def names_of(group: Iterable[Character]) -> str:
    return listed([character.name for character in group], most=5)


def _excuse(names: list[str], excuse: str) -> str:
    subject = names[0] if len(names) == 1 else f"Each of {listed(names, most=4)}"
    return f"{subject} {excuse.rstrip('.')}{'' if excuse.endswith('?') else '.'}"
