"""Changes the total of a past roll and replays all that followed it (A1 to A5)."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.amending.consequences import consequences_of
from tracker.amending.hits import TypedHit, hit_to_amend
from tracker.amending.new_totals import new_total, read_signed_change
from tracker.amending.requests import Amend, Spend
from tracker.amending.rolls import PastRoll, roll_to_amend, roll_to_spend_on, start_of
from tracker.rules.engine import Outcome, Replay, Revision, past_actions, without_awaited_aside
from tracker.rules.model import (
    Character,
    Entry,
    Fact,
    Ids,
    Pay,
    Progress,
    RecordedOrder,
    RollRecord,
    RollResult,
    Subject,
    fact,
)
from tracker.rules.spec import Roller, read_total
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import Refused
from tracker.rules.wording import say
from tracker.store import Snapshot, UndoStep


class Amendment(NamedTuple):
    snapshot: Snapshot
    outcome: Outcome
    """The outcome to show. Its only entry is the one that reports the amendment."""
    consequences: Fact


def amend(
    snapshot: Snapshot,
    request: Amend | Spend,
    label: str = "",
    progress: Progress | None = None,
    held_ids: Ids | None = None,
) -> Amendment:
    """Return the campaign as it would be with the roll changed. Nothing is saved.

    `held_ids` is whom the phones hold now, if that may have changed since the latest action.
    """
    world = without_awaited_aside(snapshot.world)
    character, spends = world.character(request.character_id), isinstance(request, Spend)
    changed = _to_change(snapshot, request)
    entry = changed.entry if isinstance(changed, PastRoll) else changed.recorded.entry
    steps = _steps_back_to(snapshot, entry)
    start, base = start_of(steps[-1][1]), snapshot.before(step for _, step in steps)
    orders = [each for _, step in reversed(steps) for each in step.orders()]
    if spends:
        orders.append(RecordedOrder(Pay(character.id), world.elapsed, len(snapshot.journal)))
    entries, roller = list(snapshot.journal.since(start)), Roller(world.seed, world.counter)
    revision = None
    if isinstance(changed, TypedHit):
        reason, old = fact("typed-damage"), changed.damage
        new = new_total(request.total or "", old, None, roller)
        orders[orders.index(changed.recorded)] = changed.with_damage(new)
    else:
        # The replay recognises the amended roll by identity, so take it from these very entries.
        in_journal = entry < len(snapshot.journal)
        record = entries[entry - start].rolls[changed.place] if in_journal else changed.record
        if isinstance(request, Spend):
            result = _with_point(character, record, request.total, roller)
            result = replace(result, from_phone=request.from_phone)
        else:
            result = _with_total(record, request.total or "", roller)
        revision = Revision(record, result)
        reason, old, new = record.roll.reason, record.total, result.total
    actions = past_actions(orders, entries, start, world.elapsed)
    held_ids = world.held_ids if held_ids is None else held_ids
    replay = Replay(
        base, replace(world, counter=roller.counter, held_ids=held_ids), revision, progress
    )
    replayed = replay.play(actions)

    points = SYSTEMS[character.system].points
    consequences = consequences_of(world, actions, replayed)
    news = fact(
        "spends-point" if spends else "amends",
        point=points.name if spends and points else None,
        reason=reason,
        old=old,
        new=new,
        consequences=consequences,
    )
    report = Entry(world.elapsed, "action", news, (Subject.of(character),), survives_replay=True)
    if spends:
        report = replace(report, topic="point")
    outcome = replayed.outcome._replace(entries=(*replayed.outcome.entries, report))
    if world is not snapshot.world:
        if outcome.world.pending:
            raise Refused("That calls for another roll. Answer the awaited draw first.")
        agenda = (snapshot.world.agenda[0], *outcome.world.agenda)
        awaiting = replace(outcome.world, agenda=agenda, pending=snapshot.world.pending)
        outcome = outcome._replace(world=awaiting)
    after = snapshot.amended(outcome, label, steps[-1][0], base)
    return Amendment(after, Outcome(after.world, (report,), ()), consequences)


def preview_amendment(
    snapshot: Snapshot, request: Amend | Spend, progress: Progress | None = None
) -> str:
    """Describe what would change, without revealing the die that a point or a sign asks for."""
    if isinstance(request, Spend):
        if request.total is None:
            record = roll_to_spend_on(snapshot, request.character_id, request.back).record
            return (
                f"Rolls for you, to try to beat the {record.total} of: {say(record.roll.reason)}."
            )
    elif (change := read_signed_change(request.total)) and change.dice:
        changed = _to_change(snapshot, request)
        old = changed.damage if isinstance(changed, TypedHit) else changed.record.total
        effect = "takes it from" if change.subtracts_dice else "adds it to"
        return f"Rolls {change.dice} for you, and {effect} {old + change.number}."
    return f"{say(amend(snapshot, request, progress=progress).consequences)}."


def _to_change(snapshot: Snapshot, request: Amend | Spend) -> PastRoll | TypedHit:
    if isinstance(request, Spend):
        return roll_to_spend_on(snapshot, request.character_id, request.back)
    if request.is_damage:
        return hit_to_amend(snapshot, request)
    return roll_to_amend(snapshot, request.character_id, request.back)


def _steps_back_to(snapshot: Snapshot, entry: int) -> list[tuple[int, UndoStep]]:
    """Return the undo steps to replay, newest first, back to where this entry's action began."""
    steps = []
    for place, step in snapshot.steps_in_force():
        steps.append((place, step))
        if start_of(step) <= entry and not step.goes_on:
            break
    return steps


def _with_total(record: RollRecord, typed: str, roller: Roller) -> RollResult:
    old = record.result
    total = new_total(typed, old.total, record.roll, roller)
    return old if total == old.total else RollResult(total, points=old.points)


def _with_point(
    character: Character, record: RollRecord, typed: str | None, roller: Roller
) -> RollResult:
    """Return the result after a point is spent, which either adds a die or rolls again."""
    old, points = record.result, SYSTEMS[character.system].points
    added = points.extra_die if points else None
    dice = added or record.roll.dice
    total = roller.throw(dice).total if typed is None else read_total(typed, dice)
    if not added:
        return RollResult(total, points=old.points + 1)
    if not total:
        raise Refused("A die shows at least 1.")
    return replace(old, total=old.total + total, points=old.points + 1)
