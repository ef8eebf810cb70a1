"""Finds the past rolls that can be amended or have a point spent on them (A1, A5)."""

from collections.abc import Iterator
from itertools import islice, takewhile
from operator import itemgetter
from typing import NamedTuple

from tracker.rules.model import Order, Purpose, RecordedOrder, RollRecord
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import Refused, count_with_noun
from tracker.store import Snapshot, UndoStep

_NOT_A_TEST = (
    Purpose.DAMAGE,
    Purpose.WEAPON,
    Purpose.DURATION,
    Purpose.CHANCE,
    Purpose.COUNTER,
    Purpose.DRAW,
)
_RECENT_STEPS, _RECENT_ENTRIES = 8, 60
_NO_POINTS_ALLOWED = {Purpose.INITIATIVE: "initiative", Purpose.LUCK: "a bare percentage"}


class PastRoll(NamedTuple):
    record: RollRecord
    entry: int
    """The index of its journal entry, or the journal's length while its event awaits a roll."""
    place: int
    """The index of the roll among that entry's rolls."""


def start_of(step: UndoStep) -> int:
    """Return the index of the first journal entry that the step wrote or rewrote."""
    return step.rewrite.start if step.rewrite else step.journal_length


def _replay_starts(snapshot: Snapshot) -> Iterator[int]:
    """Yield the journal indexes from which actions can be replayed, the latest first."""
    return (start_of(step) for _, step in snapshot.steps_in_force() if not step.goes_on)


def rolls_of_entry(snapshot: Snapshot, entry: int) -> list[PastRoll]:
    """Return the rolls of a journal entry, if they can still be amended."""
    rolls = snapshot.journal[entry].rolls
    if not rolls or not any(start <= entry for start in _replay_starts(snapshot)):
        return []
    present = {each.id for each in snapshot.world.characters}
    return [
        PastRoll(it, entry, place)
        for place, it in enumerate(rolls)
        if it.character_id in present and it.was_made
    ]


def steps_after_entry(snapshot: Snapshot, entry: int) -> int | None:
    """Return how many steps to undo so that the one that wrote this journal entry is the last.

    Return None if the history no longer reaches that far, or if an amendment lies in between.
    """
    for count, step in enumerate(reversed(snapshot.undo)):
        if step.journal_length <= entry:
            return count
        if step.rewrite and step.rewrite.start <= entry:
            return None
    is_just_before = snapshot.undo and entry == snapshot.undo[0].journal_length - 1
    return len(snapshot.undo) if is_just_before else None


def past_orders(snapshot: Snapshot) -> Iterator[RecordedOrder]:
    """Yield the orders that can still be replayed, newest first."""
    for _, step in snapshot.steps_in_force():
        yield from (each for each in reversed(step.orders()) if isinstance(each.order, Order))


def past_rolls(snapshot: Snapshot, since: int = 0) -> Iterator[PastRoll]:
    """Yield the rolls that can still be amended, newest first, back to journal index `since`."""
    pending, journal = snapshot.world.pending, snapshot.journal
    awaited, end = pending.made if pending else (), len(journal) + 1
    for start in _replay_starts(snapshot):
        for entry in reversed(range(max(start, since), end)):
            rolls = journal[entry].rolls if entry < len(journal) else awaited
            for place in reversed(range(len(rolls))):
                if rolls[place].was_made:
                    yield PastRoll(rolls[place], entry, place)
        if (end := min(end, start)) <= since:
            return


def _rolls_by(snapshot: Snapshot, character_id: int) -> Iterator[PastRoll]:
    return (each for each in past_rolls(snapshot) if each.record.character_id == character_id)


def roll_to_amend(snapshot: Snapshot, character_id: int, back: int) -> PastRoll:
    """Return one of a character's rolls, counting back, or refuse if it cannot be amended."""
    found = list(islice(_rolls_by(snapshot, character_id), back))
    if len(found) < back:
        name = snapshot.world.character(character_id).name
        rolls = f"only {count_with_noun(len(found), 'roll')}" if found else "no roll"
        raise Refused(f"{name} has {rolls} that can still be changed.")
    return found[-1]


def count_back_to(snapshot: Snapshot, roll: PastRoll) -> int:
    """Return the value of `Amend.back` that selects this roll."""
    later = takewhile(lambda each: each[1:] != roll[1:], past_rolls(snapshot))
    return 1 + sum(each.record.character_id == roll.record.character_id for each in later)


def roll_to_spend_on(snapshot: Snapshot, character_id: int, back: int | None = None) -> PastRoll:
    """Return the roll that the character can spend a point on, or refuse with the reason."""
    character = snapshot.world.character(character_id)
    if (points := SYSTEMS[character.system].points) is None:
        raise Refused(f"{SYSTEMS[character.system].label} has no points to spend.")
    if character.is_set_aside:
        raise Refused(f"{character.name} is set aside.")
    if not points.left(character):
        raise Refused(f"{character.name} has no {points.name} left.")
    own_rolls = _rolls_by(snapshot, character_id)
    rolls = [roll_to_amend(snapshot, character_id, back)] if back else own_rolls
    passed_over = set(_NOT_A_TEST) - ({Purpose.WEAPON} if points.goes_on_damage else set())
    roll = next((each for each in rolls if each.record.roll.purpose not in passed_over), None)
    if roll is None:
        raise Refused(f"{character.name} has no test, check or resistance roll to spend it on.")
    if kind := _NO_POINTS_ALLOWED.get(roll.record.roll.purpose):
        raise Refused(f"No {points.name} can be spent on {kind}.")
    if following := _action_after(snapshot, roll):
        if following.at != snapshot.world.elapsed:
            raise Refused(f"The clock has moved since {character.name}'s roll, so it is too late.")
        deaths = (it for it in snapshot.journal.since(following.entry) if it.topic == "death")
        if character.dead and any(each.is_about(character_id) for each in deaths):
            raise Refused(f"{character.name} is dead, and that roll was not what killed them.")
    if reason := points.why_not_spent(roll.record):
        raise Refused(reason)
    return roll


def can_spend_on(snapshot: Snapshot, roll: PastRoll) -> bool:
    """Return whether a point can go on this roll: their latest test, or one of the same action."""
    character_id = roll.record.character_id
    character = snapshot.world.character(character_id)
    if not ((points := SYSTEMS[character.system].points) and points.left(character)):
        return False
    in_attack = roll.entry < len(snapshot.journal) and snapshot.journal[roll.entry].in_attack
    try:
        back = count_back_to(snapshot, roll) if in_attack else None
        return roll_to_spend_on(snapshot, character_id, back) == roll
    except Refused:
        return False


def fresh_rolls(snapshot: Snapshot) -> list[PastRoll]:
    """Return each character's last roll in the latest step in which someone made a test.

    The list is empty once a later action has moved the clock, or many steps or entries have
    followed.
    """
    present = {character.id for character in snapshot.world.characters}
    steps = [step for _, step in islice(snapshot.steps_in_force(), _RECENT_STEPS)]
    since = max(start_of(steps[-1]) if steps else 0, len(snapshot.journal) - _RECENT_ENTRIES)
    rolls = [
        each
        for each in past_rolls(snapshot, since)
        if each.record.character_id in present
        and each.record.roll.purpose not in (*_NOT_A_TEST, Purpose.INITIATIVE)
    ]
    following = _action_after(snapshot, rolls[0]) if rolls else None
    if not rolls or (following and following.at != snapshot.world.elapsed):
        return []
    start = next(start for start in map(start_of, steps) if start <= rolls[0].entry)
    latest = {each.record.character_id: each for each in reversed(rolls) if each.entry >= start}
    return sorted(latest.values(), key=itemgetter(1, 2), reverse=True)


def start_of_fresh_actions(snapshot: Snapshot, earliest: int) -> int:
    """Return the journal index before which it is too late for a point, or else `earliest`."""
    for each in past_orders(snapshot):
        if each.at != snapshot.world.elapsed or each.entry <= earliest:
            return max(0, earliest, each.entry)
    return max(0, earliest)


def _action_after(snapshot: Snapshot, roll: PastRoll) -> RecordedOrder | None:
    """Return the first order that was given after the action that made this roll."""
    later = list(takewhile(lambda each: each.entry > roll.entry, past_orders(snapshot)))
    return later[-1] if later else None
