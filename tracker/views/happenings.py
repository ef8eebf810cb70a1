"""Works out from the journal who is in each fight, how they fare, and when the fight ends.

Journals of format 3 and older do not record anyone's state. For those, it is inferred from the
alarms, and is unknown whenever an entry may have changed it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from tracker.rules.model import LONG_WAIT, ROUND, STORED_TEXT, Entry, Fact, State, Subject
from tracker.views.content import FightEnd, FighterNews, FighterState, Happening

FAINTS = ("falls-unconscious", "falls-into-coma", "is-disabled")
"""The kinds of alarm that say that someone is down, and not dead."""
_FIGHTER_STATES: dict[State, FighterState] = {"awake": "standing", "dead": "dead"}
_MAY_CHANGE_STATE = frozenset(
    """edited numbers-change
    is-now wakes condition-ends condition-ends-itself d6.healed d6.wakes-incapacitated
    d6.collapse-ends rt.healed rt.coma-ends rt.stim-wakes rt.fate-burnt aif.healed aif.repaired
    aif.patched aif.patch-repairs aif.woken aif.works-again""".split()  # noqa: SIM905
) | {STORED_TEXT}


def read_happenings(
    fight_so_far: Iterable[Entry], entries: Iterable[Entry], now: int
) -> tuple[list[Happening], Iterator[Happening]]:
    """Return both runs of entries, each with the news of fighters and fights put into it."""
    reader = _JournalReader()

    def happenings() -> Iterator[Happening]:
        yield from reader.read(entries)
        yield from reader.end_after_long_move(now)

    return list(reader.read(fight_so_far)), happenings()


@dataclass
class _Fight:
    began: int
    played_at: int
    """When the GM last gave an order, or a turn last began."""
    turn_at: int | None = None
    acted_at: int | None = None
    """When someone last acted or passed a turn."""
    called_ids: set[int] = field(default_factory=set)
    """Those who have a place in the turn order."""
    fighters: dict[int, FighterNews] = field(default_factory=dict)
    """The latest news of each one who has been in the fight while conscious."""

    def rounds_until(self, elapsed: int) -> int:
        """Count the whole rounds, and the last one too if anyone acted in it."""
        whole = (elapsed - self.began) // ROUND
        if self.acted_at is not None and (self.acted_at - self.began) // ROUND == whole:
            return whole + 1
        return max(1, whole)


class _JournalReader:
    def __init__(self) -> None:
        self._fight: _Fight | None = None
        self._vitals: dict[int, tuple[float, float]] = {}
        self._recorded: dict[int, FighterState] = {}
        self._inferred: dict[int, FighterState] = {}

    def read(self, entries: Iterable[Entry]) -> Iterator[Happening]:
        for entry in entries:
            if self._fight:
                yield from self.end_after_long_move(entry.elapsed)
            self._follow_states(entry)
            if entry.topic == "fight":
                self._fight = _Fight(entry.elapsed, entry.elapsed)
            elif self._fight and entry.topic == "peace":
                yield from self._end(self._fight, entry)
            elif self._fight:
                self._follow_rounds(self._fight, entry)
                yield from self._news(self._fight, entry)
            yield self._with_vitals_before(entry) if entry.vitals else entry

    def end_after_long_move(self, now: int) -> Iterator[FightEnd]:
        """End a fight where a long move began, as releases before 4.0.0 did not (Y6)."""
        if (fight := self._fight) and now - fight.played_at >= LONG_WAIT:
            self._fight = None
            yield FightEnd(fight.rounds_until(fight.played_at))

    def _with_vitals_before(self, entry: Entry) -> Entry:
        key, vitals = entry.subjects[0].id, entry.vitals
        assert vitals is not None
        was, self._vitals[key] = self._vitals.get(key, vitals), vitals
        return entry if entry.vitals_before or was == vitals else replace(entry, vitals_before=was)

    def _state(self, key: int) -> FighterState:
        return self._recorded.get(key) or self._inferred.get(key, "standing")

    def _follow_states(self, entry: Entry) -> None:
        for subject, state in entry.states:
            self._recorded[subject.id] = _FIGHTER_STATES.get(state, "down")
        kind = entry.fact.kind
        for key in (each.id for each in entry.subjects):
            if entry.topic == "death":
                self._inferred[key] = "dead"
            elif kind in FAINTS:
                self._inferred[key] = "down"
            elif entry.topic in ("turn", "attack"):
                self._inferred.pop(key, None)
            elif kind in _MAY_CHANGE_STATE and (key in self._inferred or entry.kind == "alarm"):
                self._inferred[key] = "unknown"

    def _follow_rounds(self, fight: _Fight, entry: Entry) -> None:
        if entry.kind in ("clock", "action") or entry.topic == "turn":
            fight.played_at = entry.elapsed
        if entry.topic == "attack" or (entry.topic == "turn" and fight.turn_at == entry.elapsed):
            fight.acted_at = entry.elapsed
        if entry.topic == "turn":
            fight.turn_at = entry.elapsed

    def _news(self, fight: _Fight, entry: Entry) -> Iterator[FighterNews]:
        if entry.topic in ("initiative", "turn"):
            fight.called_ids.update(each.id for each in entry.subjects)
        takes_part = entry.topic in ("initiative", "turn", "attack")
        # An attack reveals a hidden attacker, who may be only the actor of what follows (Q4).
        attackers = (entry.actor,) if entry.actor and entry.in_attack else ()
        for subject in (*attackers, *entry.subjects, *(each for each, _ in entry.states)):
            state, known = self._state(subject.id), fight.fighters.get(subject.id)
            has_left = subject.is_set_aside or entry.fact.kind == "leaves-roster"
            if known is None:
                is_called = takes_part or subject.id in fight.called_ids
                if not is_called or has_left or state in ("down", "dead"):
                    continue
            if has_left and state == "standing":
                state = "unknown"
            if known is None or (known.subject, known.state) != (subject, state):
                fight.fighters[subject.id] = FighterNews(entry.elapsed, subject, state)
                yield fight.fighters[subject.id]

    def _end(self, fight: _Fight, entry: Entry) -> Iterator[Happening]:
        self._fight, values = None, entry.fact.values
        for key, known in fight.fighters.items():
            is_in_the_order = key in fight.called_ids
            if (
                known.state == "standing"
                and is_in_the_order
                and _has_lost(known.subject, entry.fact)
            ):
                yield FighterNews(entry.elapsed, known.subject, "beaten")
        # Before `standing` was recorded, a round that had only just begun was counted too.
        rounds = values["rounds"] if "standing" in values else None
        yield FightEnd(rounds if isinstance(rounds, int) else fight.rounds_until(entry.elapsed))


def _has_lost(fighter: Subject, ending: Fact) -> bool:
    """Return whether the end of the fight shows that this fighter was no longer fit for it."""
    if isinstance(standing := ending.values.get("standing"), tuple):
        return str(fighter.id) not in standing
    return ending.values.get("winner") == ("allies" if fighter.role == "foe" else "foes")
