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
from tracker.rules.model.rolls import NOBODY, Roll, Rolled
from tracker.rules.model.world import LAST_RANK, Character, EntryKind, Given, Pending, Topic, World
from tracker.rules.spec.context import Rule, RuleContext
from tracker.rules.spec.recorder import Recorder
from tracker.rules.spec.roller import Roller, RollNeeded
from tracker.rules.spec.system import Action, Due
from tracker.rules.systems import HALTS, SYSTEMS, WHO_ROLLS
from tracker.rules.text.refusal import Inapplicable, Never, Refused
from tracker.rules.text.words import listed

_DOWN = {"unconscious": "falls unconscious", "comatose": "falls into a coma", "dead": "dies"}
_WHEN = itemgetter(0)
LEFT_OUT = "Left out:"

T = TypeVar("T")


Progress = Callable[[float], None]
"""Is told now and then what share of long work is done. It may raise to cancel."""


class MoveObserver(Protocol):
    """Looks in on a move, to take samples."""

    at: int

    def look(self, transaction: "Transaction", reached: int) -> None:
        """The game stands as it does from `at` to `reached`. This must move `at` on."""


class Fall(NamedTuple):
    """Someone's passing out, or their death."""

    at: int
    who: int
    dead: bool


class Awaiting(Exception):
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
        self.characters = {who.id: who for who in world.characters}
        self.agenda: list[AgendaStep] = []
        self.given: list[Given] = []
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
            lambda who, rule: others.append((who, rule)),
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

    def awaiting(self, awaited: Awaiting) -> Pending:
        made = tuple(starmap(Rolled.of, self.roller.made))
        self.roller.made.clear()
        self.recorder.untold.clear()
        self.recorder.kind = "action"
        return Pending(awaited.roll, tuple(each.total for each in made), awaited.so_far, made)

    def roll(self, roll: Roll) -> int:
        """One that an order makes before it changes anything, and so can be given again."""
        try:
            return self.context.roll(roll)
        except RollNeeded:
            raise Awaiting(roll, "") from None
        finally:
            self.roller.made.clear()

    def _follow_options(self) -> None:
        if not self.unattended:
            characters = self.characters
            typed: dict[str, Callable[[int], bool]] = {
                "players": lambda who: who != NOBODY and characters[who].role == "pc",
                "table": lambda who: True,
            }
            self.roller.is_typed = typed.get(self.context.options[WHO_ROLLS])
            self.recorder.halts = self.context.options[HALTS]

    def replace_roster(self, roster: Iterable[Character]) -> None:
        by_id = {who.id: who for who in roster}
        self.characters.clear()
        self.characters.update(by_id)

    def catch_everyone_up(self) -> None:
        self.replace_roster(map(self.caught_up, self.each(list(self.characters.values()))))

    def members(self, ids: Ids) -> list[Character]:
        """In roster order, whatever the order asked."""
        wanted = set(ids)
        found = [who for who in self.characters.values() if who.id in wanted]
        if not found:
            raise Refused("Nobody is chosen.")
        return found

    def able(
        self, ids: Ids, obstacle: Callable[[Character], str | None], *, remark: bool = True
    ) -> list[Character]:
        """Those of a group that an action applies to. It is refused if there are none."""
        able, excuses, for_now = [], dict[str, list[str]](), []
        for who in self.each(self.members(ids)):
            if excuse := obstacle(who):
                excuses.setdefault(excuse, []).append(who.name)
                for_now += [] if isinstance(excuse, Never) else [who.id]
            else:
                able.append(who)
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

    def next_due(self, who: Character) -> Due[Any] | None:
        """The character's next event, with its time on their own clock."""
        if who.dead or who.aside:
            return None
        dues = (schedule_of if who.effects else SYSTEMS[who.system].schedule)(self.context, who)
        return min(dues, key=_WHEN) if len(dues) > 1 else dues[0] if dues else None

    def caught_up(self, who: Character) -> Character:
        """Mark all that has passed unneeded as dealt with, keeping an event that is still due."""
        now = who.own_time(self.elapsed)
        due = self.next_due(who)
        rank = due[2].rank - 1 if due and due[0] <= now else LAST_RANK
        if now == who.seen_at:
            rank = max(rank, who.seen_rank)
        return replace(who, seen_at=now, seen_rank=rank)

    def touch(self, who: Character, rule: Rule) -> Character:
        """Let a rule happen to someone because the GM said so."""
        return self.play(self.caught_up(who), rule)

    def offer(self, store: str, *, was_counted: bool, to: Sequence[Character] = ()) -> None:
        """Those who wait for a store draw on it, now that it has changed."""
        for who in self.each(to or list(self.characters.values())):
            rules = SYSTEMS[who.system].stores
            if rules and store in rules.names and not who.dead:
                self.touch(who, partial(rules.restocked, store=store, was_counted=was_counted))

    def perform(self, who: Character, action: Action[Any], values: Sequence[Any]) -> None:
        self.touch(who, lambda context, sheet: action.perform(context, sheet, *values))

    def play(self, who: Character, rule: Rule) -> Character:
        """Run a rule on someone who is caught up. If it needs a typed roll, it leaves no trace."""
        context, recorder = self.context, self.recorder
        context.now, entries = who.seen_at, recorder.entries
        stores, alarms, written = context.stores, recorder.alarms, len(entries)
        try:
            after = rule(context, who)
        except RollNeeded as needed:
            so_far = " ".join(
                [entry.text for entry in entries[written:]]
                + [roll.told(made.total) for roll, made in recorder.untold]
            )
            context.stores, recorder.alarms = stores, alarms
            del entries[written:]
            raise Awaiting(needed.roll, so_far) from None
        self.roller.made.clear()
        state = after.state
        if state in _DOWN and state != who.state:
            context.alarm(after, _DOWN[state])
            self.falls.append(Fall(recorder.elapsed, who.id, after.dead))
        if after.dying and not who.dying:
            context.alarm(after, "is dying")
        after = self.put(after, state)
        if len(entries) > written and entries[-1].who_id == who.id:
            fatigue, health = SYSTEMS[who.system].reading(after)
            reading = round(fatigue, 3), 0.0 if after.dead else round(health, 3)
            entries[-1] = replace(entries[-1], reading=reading)
        while self._others:
            other, their_rule = self._others.pop(0)
            self.touch(self.characters[other], their_rule)
        return after

    def put(self, who: Character, state: str) -> Character:
        """Keep a changed sheet, starting or ending its rest and sleep to match (C3, D9, R4, R7)."""
        if (who.activity != "active" or state != "awake") != (who.rest.until is None):
            who = replace(who, rest=who.rest.turned(who.seen_at))
        if (who.activity == "sleeping" and state != "comatose") != (who.sleep.until is None):
            resumes = who.sleep.until not in (None, who.seen_at)
            longest_break = who.longest_break(self.context.options) if resumes else 0
            who = replace(who, sleep=who.sleep.turned(who.seen_at, longest_break))
        if who.effects:
            who = tidied(who)
        if settle := SYSTEMS[who.system].settle:
            who = settle(self.context, who)
        self.characters[who.id] = who
        return who


def out_of_play(who: Character) -> str | None:
    """The dead and those set aside have no events and take no actions (C6)."""
    return "is dead" if who.dead else Never("is set aside") if who.aside else None


def names_of(group: Iterable[Character]) -> str:
    return listed([who.name for who in group], most=5)


def _excuse(names: list[str], excuse: str) -> str:
    subject = names[0] if len(names) == 1 else f"Each of {listed(names, most=4)}"
    return f"{subject} {excuse.rstrip('.')}{'' if excuse.endswith('?') else '.'}"
