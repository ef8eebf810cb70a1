"""The working copy of a world while one command is applied."""

from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import Any, Protocol

from msgspec.structs import replace

from tracker.rules.commands import Ids, Step
from tracker.rules.dice import Roll
from tracker.rules.refusal import Refused
from tracker.rules.scene import RollNeeded, Scene
from tracker.rules.system import Due
from tracker.rules.systems import SYSTEMS
from tracker.rules.words import listed
from tracker.rules.world import LAST_RANK, Character, Pending, World

Rule = Callable[[Scene, Any], Character]

_TYPED_ROLES = {"auto": (), "players": ("pc",), "table": ("pc", "npc")}
_DOWN = {"unconscious": "falls unconscious", "comatose": "falls into a coma", "dead": "dies"}
_WHEN = itemgetter(0)


class Watch(Protocol):
    """Looks in on a move, to show progress or take samples. It may raise to cancel."""

    at: int

    def look(self, table: "Table", reached: int) -> None:
        """The table stands as it does from `at` to `reached`. This must move `at` on."""


class Awaiting(Exception):
    def __init__(self, who: int, roll: Roll, so_far: str) -> None:
        self.who, self.roll, self.so_far = who, roll, so_far


class Table(Scene):
    __slots__ = ("agenda", "characters", "events", "next_id", "unattended", "used", "watch")

    def __init__(self, world: World, *, unattended: bool = False) -> None:
        super().__init__(world, recording=not unattended)
        self.characters = {who.id: who for who in world.characters}
        self.next_id = world.next_id
        self.agenda: list[Step] = []
        self.unattended = unattended
        self.watch: Watch | None = None
        self.events = 0
        self.used: tuple[int, ...] = ()
        """The answers given to the event that was interrupted."""
        self.follow_options()

    def follow_options(self) -> None:
        if not self.unattended:
            self.typed = _TYPED_ROLES[self.options["dice"]]
            self.halts = self.options["halts"] == "yes"

    def world(self, pending: Pending | None = None) -> World:
        return World(
            elapsed=self.elapsed,
            characters=tuple(self.characters.values()),
            options=self.options,
            stores=self.stores,
            seed=self.seed,
            counter=self.counter,
            next_id=self.next_id,
            agenda=tuple(self.agenda),
            pending=pending,
            alarms=self.alarms if self.agenda else (),
        )

    def members(self, ids: Ids) -> list[Character]:
        """In roster order, whatever the order asked."""
        wanted = set(ids)
        found = [who for who in self.characters.values() if who.id in wanted]
        if not found:
            raise Refused("Nobody is chosen.")
        return found

    def able(self, ids: Ids, obstacle: Callable[[Character], str | None]) -> list[Character]:
        """Those of a group that an action applies to. It is refused if there are none."""
        able, excuses = [], dict[str, list[str]]()
        for who in self.members(ids):
            if excuse := obstacle(who):
                excuses.setdefault(excuse, []).append(who.name)
            else:
                able.append(who)
        if not able:
            told = [_excuse(names, excuse) for excuse, names in excuses.items()]
            raise Refused(" ".join(told[:3]))
        return able

    def next_due(self, who: Character) -> Due[Any] | None:
        """The character's next event, with its time on their own clock."""
        if who.dead or who.aside:
            return None
        dues = SYSTEMS[who.system].schedule(self, who)
        return min(dues, key=_WHEN) if dues else None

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

    def play(self, who: Character, rule: Rule) -> Character:
        """Run a rule on someone who is caught up. If it needs a typed roll, it leaves no trace."""
        self.now = who.seen_at
        stores, alarms, written = self.stores, self.alarms, len(self.entries)
        try:
            after = rule(self, who)
        except RollNeeded as needed:
            so_far = " ".join(
                [entry.text for entry in self.entries[written:]]
                + [roll.told(total) for roll, total in self.untold]
            )
            self.stores, self.alarms = stores, alarms
            del self.entries[written:]
            raise Awaiting(who.id, needed.roll, so_far) from None
        self.used = ()
        state = after.state
        if state in _DOWN and state != who.state:
            self.alarm(after, _DOWN[state])
        after = self.put(after, state)
        if len(self.entries) > written and self.entries[-1].who_id == who.id:
            fatigue, health = SYSTEMS[who.system].reading(after)
            reading = round(fatigue, 3), 0.0 if after.dead else round(health, 3)
            self.entries[-1] = replace(self.entries[-1], reading=reading)
        if self.others:
            others, self.others = self.others, []
            for other, their_rule in others:
                self.touch(self.characters[other], their_rule)
        return after

    def put(self, who: Character, state: str) -> Character:
        """Keep a changed sheet, starting or ending its rest and sleep to match (C3, D9, R4, R7)."""
        if (who.activity != "active" or state != "awake") != (who.rest.until is None):
            who = replace(who, rest=who.rest.turned(who.seen_at))
        if (who.activity == "sleeping" and state != "comatose") != (who.sleep.until is None):
            who = replace(who, sleep=who.sleep.turned(who.seen_at))
        if settle := SYSTEMS[who.system].settle:
            who = settle(who)
        self.characters[who.id] = who
        return who


def out_of_play(who: Character) -> str | None:
    """C6, and those set aside."""
    return "is dead" if who.dead else "is set aside" if who.aside else None


def names_of(group: Iterable[Character]) -> str:
    return listed([who.name for who in group], most=5)


def _excuse(names: list[str], excuse: str) -> str:
    subject = names[0] if len(names) == 1 else f"Each of {listed(names, most=4)}"
    return f"{subject} {excuse.rstrip('.')}{'' if excuse.endswith('?') else '.'}"
