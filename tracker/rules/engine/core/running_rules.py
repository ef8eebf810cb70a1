"""Runs one rule on one character, keeps the result, and takes it back if a roll must be typed."""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from tracker.rules.engine.core.catching_up import caught_up, events_still_due
from tracker.rules.engine.core.settling import settled
from tracker.rules.engine.core.steps import perform_step
from tracker.rules.engine.core.transaction import AwaitingRoll, Fall, Transaction
from tracker.rules.model import LAST_RANK, ActionStep, Character, Entry, fact
from tracker.rules.spec import RollNeeded, Rule
from tracker.rules.systems import SYSTEMS

FALLS = {
    "unconscious": "falls-unconscious",
    "comatose": "falls-into-coma",
    "disabled": "is-disabled",
    "dead": "dies",
}
"""The kind of alarm that is raised when a character enters each of these states."""


def catch_up_and_run(
    transaction: Transaction,
    character: Character,
    rule: Rule,
    postponed: list[ActionStep] | None = None,
) -> Character:
    """Run a rule for the GM's order, and report any event that was due and is now cancelled."""
    character, context = caught_up(transaction, character), transaction.context
    if character.resolved_rank == LAST_RANK:
        return run_rule(transaction, character, rule, postponed)
    were_due = events_still_due(context, character)
    after = run_rule(transaction, character, rule, postponed)
    still_due = Counter(event.rank for event in events_still_due(context, after))
    for event in () if after.dead else were_due:
        still_due[event.rank] -= 1
        if still_due[event.rank] < 0:
            what = event.describe(context, character)
            transaction.remark_and_record(fact("due-event-cancelled", name=after.name, what=what))
    return after


def run_rule(
    transaction: Transaction,
    character: Character,
    rule: Rule,
    postponed: list[ActionStep] | None = None,
) -> Character:
    """Run a rule on a character who is caught up, and return their sheet afterwards.

    The rule's follow-ups go into `postponed`. Without that list they run at once, and are all or
    nothing together with the rule, so that stopping the clock never leaves half an event. If a roll
    must be typed, nothing has changed and `AwaitingRoll` is raised.
    """
    context, roller = transaction.context, transaction.roller
    before = _Checkpoint(transaction, character) if roller.is_typed or roller.recall else None
    try:
        character = _run_one(transaction, character, rule)
        if follow_ups := context.queued:
            context.queued = []
            if postponed is None:
                character = _run_follow_ups(transaction, character, follow_ups, before)
            else:
                postponed += follow_ups
    except RollNeeded as needed:
        assert before is not None
        raise AwaitingRoll(needed.roll, before.restore()) from None
    roller.made.clear()
    return character


class _Checkpoint:
    """Holds whatever a rule and its follow-ups can change, as it was before they ran."""

    def __init__(self, transaction: Transaction, character: Character) -> None:
        context, recorder = transaction.context, transaction.recorder
        self._transaction, self._alarms = transaction, recorder.alarms
        self._stores, self._party_counters = context.stores, context.party_counters
        self._entry_count, self._fall_count = len(recorder.entries), len(transaction.falls)
        self.sheets = {character.id: transaction.characters.get(character.id, character)}

    def restore(self) -> tuple[Entry, ...]:
        """Put everything back, and return the entries that had been written."""
        transaction = self._transaction
        context, recorder = transaction.context, transaction.recorder
        if recorder.unrecorded_rolls:
            recorder.record(fact("rolls-so-far"))
        so_far = tuple(recorder.entries[self._entry_count :])
        context.stores, context.party_counters = self._stores, self._party_counters
        recorder.alarms, context.queued = self._alarms, []
        del recorder.entries[self._entry_count :], transaction.falls[self._fall_count :]
        transaction.characters.update(self.sheets)
        return so_far


def _run_follow_ups(
    transaction: Transaction, first: Character, steps: list[ActionStep], before: _Checkpoint | None
) -> Character:
    """Run steps and their own follow-ups, and return the first character's sheet afterwards."""
    roster, context = transaction.characters, transaction.context
    while steps:
        step = steps.pop(0)
        target = roster[step.target_id]
        transaction.others_changed |= target.id != first.id
        if before:
            before.sheets.setdefault(target.id, target)
        _run_one(transaction, caught_up(transaction, target), partial(perform_step, step, roster))
        steps[:0], context.queued = context.queued, []
    return roster[first.id]


def _run_one(transaction: Transaction, before: Character, rule: Rule) -> Character:
    context, entries = transaction.context, transaction.recorder.entries
    context.now, entry_count = before.resolved_at, len(entries)
    after = rule(context, before)
    if after is not transaction.characters.get(after.id):
        state = after.state
        if state in FALLS and state != before.state:
            is_destroyed = after.dead and after.is_vehicle
            wording = after.wording if state == "unconscious" else {}
            context.alarm(after, "is-destroyed" if is_destroyed else FALLS[state], **wording)
            transaction.falls.append(Fall(transaction.elapsed, after.id, after.dead))
        if after.dying and not before.dying:
            context.alarm(after, "is-dying")
        after = transaction.characters[after.id] = settled(context, after, state)
    if entries:
        if len(entries) > entry_count and entries[-1].is_about(after.id):
            was, now = _vitals(before), _vitals(after)
            entries[-1] = replace(
                entries[-1], vitals=now, vitals_before=None if was == now else was
            )
        if after.state != before.state:
            transaction.recorder.note_states([after])
    return after


def _vitals(character: Character) -> tuple[float, float]:
    fatigue, health = SYSTEMS[character.system].vitals(character)
    return round(fatigue, 3), 0.0 if character.dead else round(health, 3)
