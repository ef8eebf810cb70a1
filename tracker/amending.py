"""Giving a past roll another total, and playing again all that came after it (A1 to A5)."""

from functools import partial
from typing import NamedTuple

from tracker.language.writing import write_line
from tracker.rules.engine.agenda import Outcome
from tracker.rules.engine.replay import Replay, Replayed, past_actions
from tracker.rules.model.commands import Pay
from tracker.rules.model.progress import Progress
from tracker.rules.model.rolls import Roll, RollRecord, RollResult
from tracker.rules.model.world import Character, Entry, RecordedOrder, World
from tracker.rules.queries.differences import contrast
from tracker.rules.spec.kinds import read_total
from tracker.rules.spec.roller import Roller
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Refused, quoted
from tracker.rules.text.words import capitalized, counted
from tracker.store.history import Snapshot, UndoStep
from tracker.store.past_rolls import Amend, PastRoll, Spend, start_of, to_amend, to_spend_on

_MOST_TOLD = 6


class Amended(NamedTuple):
    snapshot: Snapshot
    outcome: Outcome
    """Its entries are only the one that tells of the amendment."""
    otherwise: str


def amend(
    snapshot: Snapshot, request: Amend | Spend, label: str = "", progress: Progress | None = None
) -> Amended:
    world = snapshot.world
    character, spent = world.character(request.character_id), isinstance(request, Spend)
    roll = (
        to_amend(snapshot, request)
        if isinstance(request, Amend)
        else to_spend_on(snapshot, character.id)
    )
    steps = _steps_back_to(snapshot, roll)
    start, base = start_of(steps[-1][1]), snapshot.before(step for _, step in steps)
    given = [each for _, step in reversed(steps) for each in step.orders()]
    given += (
        [RecordedOrder(Pay(character.id), world.elapsed, len(snapshot.journal))] if spent else []
    )
    entries = list(snapshot.journal.since(start))
    # The very record that the replay will come upon.
    rolls = entries[roll.entry - start].rolls if roll.entry < len(snapshot.journal) else None
    old = rolls[roll.place] if rolls else roll.rolled
    revision = partial(_spent if spent else _typed, character, old, request.total)
    actions = past_actions(given, entries, world.elapsed)
    replayed = Replay(base, world, progress).play(actions, old, revision)
    if replayed.revised is None:
        raise Refused("That roll does not come up when the game is played again. Undo it instead.")
    points, outcome = SYSTEMS[character.system].points, replayed.outcome
    deed = f"spends a {points.name} on" if spent and points else "amends"
    otherwise = _otherwise(world, replayed)
    text = f"{character.name} {deed} a roll. {old.why}: {old.total} → {replayed.revised.total}. {otherwise}"
    entry = Entry(world.elapsed, "action", text, character.name, character.id, topic="aside")
    whole = outcome._replace(entries=(*outcome.entries, entry))
    after = snapshot.amended(whole, label, steps[-1][0], base)
    return Amended(after, Outcome(after.world, (entry,), ()), otherwise)


def _steps_back_to(snapshot: Snapshot, roll: PastRoll) -> list[tuple[int, UndoStep]]:
    steps = []
    for place, step in snapshot.steps_in_force():
        steps.append((place, step))
        if start_of(step) <= roll.entry and not step.goes_on:
            break
    return steps


def _typed(
    character: Character, old: RollRecord, typed: str | None, roll: Roll, roller: Roller
) -> RollResult:
    total = read_total(typed or "", roll.dice)
    return old.throw if total == old.total else RollResult(total, points=old.points)


def _spent(
    character: Character, old: RollRecord, typed: str | None, roll: Roll, roller: Roller
) -> RollResult:
    points = SYSTEMS[character.system].points
    added = points.added if points else None
    dice = added or roll.dice
    total = roller.throw(dice).total if typed is None else read_total(typed, dice)
    if added and not total:
        raise Refused("A die shows at least 1.")
    return RollResult(total + old.total * bool(added), old.wild, old.points + 1)


def _otherwise(before: World, replayed: Replayed) -> str:
    told = contrast(before, replayed.outcome.world)
    if len(told) > _MOST_TOLD:
        told[_MOST_TOLD - 1 :] = [f"{len(told) - _MOST_TOLD + 1} more changes"]
    if replayed.made_anew:
        told.append(f"{counted(replayed.made_anew, 'roll')} made anew")
    left_out = (
        f" Left out: {quoted(write_line(before, order))}. {reason}"
        for order, reason in replayed.left_out
    )
    return (
        f"{capitalized('; '.join(told)) or 'Nothing else comes out otherwise'}.{''.join(left_out)}"
    )


def preview_amendment(
    snapshot: Snapshot, request: Amend | Spend, progress: Progress | None = None
) -> str:
    """What would come out otherwise. A die that a point has yet to buy is not given away."""
    if isinstance(request, Spend) and request.total is None:
        rolled = to_spend_on(snapshot, request.character_id).rolled
        return f"Winded rolls, to better the {rolled.total} of: {rolled.why}."
    return amend(snapshot, request, progress=progress).otherwise
