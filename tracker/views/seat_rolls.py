"""Puts into words the roll that a player owes and the one that they have just made."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from tracker.amending import PastRoll, can_spend_on, past_orders, past_rolls, start_of_fresh_actions
from tracker.rules.engine import NextTurn, Peace
from tracker.rules.model import ActionStep, Character, Fact, Purpose, Roll, RollRecord, World, fact
from tracker.rules.queries import early_result, step_of_owed_roll
from tracker.rules.spec import without_number
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import capitalized, count_with_noun
from tracker.rules.wording import (
    describe_difficulty,
    describe_need,
    describe_reason,
    roll_name,
    say,
    sum_in_brief,
    with_hit_number,
)
from tracker.store import Snapshot
from tracker.views.players import UNKNOWN_ACTOR
from tracker.views.seat_content import LastRoll, OwnRoll
from tracker.views.secret_rolls import (
    allies_rolls,
    is_a_seen_ally,
    is_hidden,
    is_the_gms_roll,
    secrets_of,
)

_MOST_ENTRIES_BACK = 200


def own_rolls(world: World) -> dict[int, Roll]:
    """Return the real roll that each character's player may answer now, or has answered early."""
    return {who.id: roll for who, roll in allies_rolls(world)}


def describe_own_roll(snapshot: Snapshot, roll: Roll) -> OwnRoll:
    world = snapshot.world
    secrets, who = secrets_of(world, roll), world.character(roll.character_id)
    if secrets.reason:
        title = _title_without_reason(who, roll)
    else:
        title = describe_reason(_with_known_names(world, roll), who.system)
        title = with_hit_number(title, roll, step_of_owed_roll(world, roll))
        if earlier := _hits_resisted(snapshot, roll):
            title += f" · hit {earlier + 1}"
    difficulty = "" if secrets.target or roll.target is None else describe_difficulty(roll)
    working, given = "" if secrets.sum else sum_in_brief(roll, difficulty), ""
    if secrets.target and roll.reason.kind == "attack-roll":
        working = " · ".join(filter(None, (working, "Only the GM knows what you need")))
    if result := early_result(world, roll):
        given = "Declined" if result.skipped else "Rolled" if secrets.dice else str(result.total)
    return OwnRoll(
        why="" if secrets.reason else _why(world, roll),
        title=f"{title}?" if roll.optional else title,
        needed="" if secrets.target else describe_need(roll),
        dice="" if secrets.dice else str(roll.dice),
        working=working,
        decline=f"No {title.lower()}" if roll.optional else "",
        given=given,
    )


def last_rolls(snapshot: Snapshot, character_ids: Collection[int]) -> dict[int, LastRoll]:
    """Return the roll that each of these has just made. One that a point can go on comes first."""
    described = {}
    for key, rolls in _fresh_rolls(snapshot, character_ids).items():
        improvable = _improvable(snapshot, rolls)
        roll = improvable or rolls[0]
        last = _describe_last_roll(snapshot.world, roll.record, offers=bool(improvable))
        if _is_harmless_damage(snapshot, roll):
            last = replace(last, outcome=capitalized(say(fact("no-harm"))))
        described[key] = last
    return described


def _is_harmless_damage(snapshot: Snapshot, past: PastRoll) -> bool:
    """Return whether this is an attack's damage, which did nothing to someone in plain sight."""
    is_damage = past.record.roll.purpose in (Purpose.WEAPON, Purpose.DAMAGE)
    if not is_damage or past.entry >= len(snapshot.journal):
        return False
    entry = snapshot.journal[past.entry]
    values, seen = (
        entry.fact.values,
        {it.id for it in snapshot.world.characters if not is_hidden(it)},
    )
    did_nothing = "harm" in values and not values["harm"] and entry.fact.kind != "aif.stun-hit"
    return bool(did_nothing and entry.in_attack and entry.subject and entry.subject.id in seen)


def roll_to_offer_a_point_on(snapshot: Snapshot, character_id: int) -> PastRoll | None:
    """Return the roll on which the character's player is offered a point, if there is one."""
    if not any(it.id == character_id and is_a_seen_ally(it) for it in snapshot.world.characters):
        return None
    rolls = _fresh_rolls(snapshot, (character_id,)).get(character_id)
    return _improvable(snapshot, rolls) if rolls else None


def _fresh_rolls(snapshot: Snapshot, character_ids: Collection[int]) -> dict[int, list[PastRoll]]:
    """Return the rolls that their players know of and that are not yet history, newest first."""
    found: dict[int, list[PastRoll]] = {}
    for each in past_rolls(snapshot, _start_of_fresh_rolls(snapshot)):
        roll, result = each.record.roll, each.record.result
        if roll.character_id not in character_ids or is_the_gms_roll(roll):
            continue
        # The GM or Winded may have made a secret roll without the player knowing.
        if result.from_phone or not (roll.secret and secrets_of(snapshot.world, roll).reason):
            found.setdefault(roll.character_id, []).append(each)
    return found


def _start_of_fresh_rolls(snapshot: Snapshot) -> int:
    """Return the journal index at which the clock last moved, the turn passed or a fight ended."""
    since = start_of_fresh_actions(snapshot, len(snapshot.journal) - _MOST_ENTRIES_BACK)
    recent = takewhile(lambda each: each.entry > since, past_orders(snapshot))
    return next((it.entry for it in recent if isinstance(it.order, NextTurn | Peace)), since)


def _hits_resisted(snapshot: Snapshot, roll: Roll) -> int:
    """Return how often they have already made this resistance roll in the attacks under way."""
    world, journal = snapshot.world, snapshot.journal
    step = step_of_owed_roll(world, roll)
    if not (roll.purpose == Purpose.RESISTANCE and isinstance(step, ActionStep) and step.attack):
        return 0
    newest_first = (journal[each] for each in reversed(range(len(journal))))
    entries = takewhile(lambda each: each.topic != "attack", newest_first)
    return sum(
        it.character_id == roll.character_id and it.roll.reason.kind == roll.reason.kind
        for entry in entries
        for it in entry.rolls
    )


def _improvable(snapshot: Snapshot, rolls: Sequence[PastRoll]) -> PastRoll | None:
    """Return the latest of one character's rolls that a point can go on.

    A secret test gets no offer, since that would show whether it was passed.
    """
    world = snapshot.world
    who = world.character(rolls[0].record.character_id)
    if not ((points := SYSTEMS[who.system].points) and points.left(who)):
        return None
    for each in _of_the_latest_action(snapshot, rolls):
        if points.why_not_spent(each.record) or secrets_of(world, each.record.roll).reason:
            continue
        if can_spend_on(snapshot, each):
            return each
    return None


def _of_the_latest_action(snapshot: Snapshot, rolls: Sequence[PastRoll]) -> Iterator[PastRoll]:
    """Yield the latest roll, and those that came before it in the same event or attack."""
    journal = snapshot.journal
    first = min(rolls[0].entry, len(journal) - 1)
    while first > 0 and journal[first].in_attack and first > rolls[-1].entry:
        first -= 1
    return takewhile(lambda each: each.entry >= first, rolls)


def _describe_last_roll(world: World, record: RollRecord, *, offers: bool) -> LastRoll:
    roll, who = record.roll, world.character(record.character_id)
    secrets, points = secrets_of(world, roll), SYSTEMS[who.system].points
    if secrets.reason:
        title = _title_without_reason(who, roll)
    elif roll.reason.values.keys() & {"target", "targets"}:
        title = roll_name(roll)
    else:
        title = describe_reason(roll, who.system)
    outcome = ""
    if record.passed is not None and not secrets.reason:
        words = ("Missed", "Hit") if roll.reason.kind == "attack-roll" else ("Failed", "Passed")
        outcome = words[record.passed]
        has_jammed = roll.fails_from is not None and record.total >= roll.fails_from
        if record.degrees and not (secrets.target or has_jammed):
            outcome += f" by {count_with_noun(record.degrees, 'degree')}"
    last = LastRoll(title, "" if secrets.dice else str(record.total), outcome)
    if not (offers and points):
        return last
    dice = points.extra_die or ("" if secrets.dice else roll.dice)
    needed = "" if points.extra_die or secrets.target else describe_need(roll)
    return replace(last, spend=f"Spend a {points.name}", spend_dice=str(dice), spend_needed=needed)


def _title_without_reason(who: Character, roll: Roll) -> str:
    traits = SYSTEMS[who.system].traits
    return f"{traits.label(roll.trait)} roll" if traits and roll.trait else "Roll"


def _known_name(who: Character) -> str:
    if is_hidden(who):
        return UNKNOWN_ACTOR.name
    return without_number(who.name) if who.role == "foe" else who.name


def _with_known_names(world: World, roll: Roll) -> Roll:
    """Return the roll with its targets named as the players know them."""
    values = dict(roll.reason.values)
    if not values.keys() & {"target", "targets"}:
        return roll
    names = {each.name: _known_name(each) for each in world.characters}
    if "target" in values:
        values["target"] = names.get(str(values["target"]), UNKNOWN_ACTOR.name)
    if isinstance(targets := values.get("targets"), tuple):
        known = dict.fromkeys(names.get(str(each), UNKNOWN_ACTOR.name) for each in targets)
        seen = tuple(each for each in known if each != UNKNOWN_ACTOR.name)
        values["targets"] = seen or (UNKNOWN_ACTOR.name,)
    return replace(roll, reason=Fact(roll.reason.kind, values))


def _why(world: World, roll: Roll) -> str:
    """Return the attack that calls for this roll, in a sentence, if one does."""
    step = step_of_owed_roll(world, roll)
    if not (isinstance(step, ActionStep) and (attack := step.attack)):
        return ""
    if attack.attacker_id == roll.character_id:
        is_known = is_a_seen_ally(world.character(attack.owner_id))
        return f"With {attack.weapon[0]}." if is_known else ""
    attacker, target = world.character(attack.attacker_id), world.character(step.target_id)
    name = _known_name(attacker)
    if name not in (attacker.name, UNKNOWN_ACTOR.name):
        name = f"{'an' if name[:1].casefold() in 'aeiou' else 'a'} {name}"
    whom = "you" if target.id == roll.character_id else _known_name(target)
    hits = len(attack.places) if roll.optional else 1
    times = "" if hits < 2 else " twice" if hits == 2 else f" {hits} times"
    has_hit = attack.places or roll.purpose == Purpose.RESISTANCE
    return f"{capitalized(name)} {'hits' if has_hit else 'attacks'} {whom}{times}."
