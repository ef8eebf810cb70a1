"""Changes the counters of characters and of the party, and says what changed (K1)."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from tracker.rules.engine.core.eligibility import out_of_play
from tracker.rules.model import (
    NOBODY,
    Character,
    Counters,
    Dice,
    NamedCounter,
    Purpose,
    Roll,
    World,
    fact,
    find_counter,
    limits,
    with_counter,
)
from tracker.rules.spec import (
    COUNTER_NAME,
    COUNTER_NOTE,
    COUNTER_PARTS,
    COUNTER_VALUE,
    Action,
    NewValue,
    PointPool,
    ReadContext,
    RuleContext,
    Signature,
    name_key,
    with_settings,
)
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import PermanentObstacle, Refused, quoted

COUNTER = Signature("counter", (COUNTER_NAME, COUNTER_VALUE), COUNTER_PARTS)
_PROVISIONS = ("water", "food", "rations")
CounterChange = tuple[NamedCounter | None, NamedCounter]
"""A counter before and after. If an empty one was given a value outright, there is no before."""


def all_counters(character: Character) -> Counters:
    """Return the points that the character's system gives them, and then their own counters."""
    pools = () if character.is_vehicle else SYSTEMS[character.system].point_pools
    points = (each.counter(character) for each in pools)
    return (*(each for each in points if each.most != 0), *character.counters)


def stands_still(
    counter: NamedCounter, owner: Character | None, roster: Iterable[Character]
) -> bool:
    """Return whether a downtime spares this counter its daily loss, by feeding its owners (Y5)."""
    if counter.daily >= 0 or counter.key not in _PROVISIONS:
        return False
    if owner:
        return owner.in_downtime
    in_play = [each for each in roster if not out_of_play(each)]
    return any(each.in_downtime for each in in_play) and all(
        each.in_downtime for each in in_play if each.role == "pc"
    )


def pool_named(character: Character, name: str) -> PointPool[Any] | None:
    pools = SYSTEMS[character.system].point_pools
    return next((each for each in pools if each.name.casefold() == name.casefold()), None)


def why_not_counted(
    counters: Counters, most: int, name: str, new: NewValue, parts: Mapping[str, str]
) -> str | None:
    """Return why a counter cannot be changed like this, as the end of `Kael ...`."""
    old = find_counter(counters, name)
    if new.how == "off":
        return None if old else f"has no counter {quoted(name)}"
    if old is None and len(counters) >= most:
        return f"already has the limit of {most} counters"
    try:
        counter = with_settings(old or NamedCounter(name), parts, 0)
    except Refused as refusal:
        return f"cannot count that. {refusal}"
    if new.how == "full" and counter.most is None:
        return f"has no maximum for {quoted(counter.name)}, so it cannot be filled"
    least = new.amount.totals[0] if isinstance(new.amount, Dice) else new.amount
    if new.how == "take" and least > (held := old.value if old else 0):
        return f"has only {held:,} {counter.name}" if old else f"has no counter {quoted(name)}"
    if new.how == "add" and counter.most is None and counter.value + least > limits.COUNTER_VALUE:
        return f"would have more than the limit of {limits.COUNTER_VALUE:,} {counter.name}"
    return None


def counter_roll(character_id: int, name: str, dice: Dice) -> Roll:
    return Roll(
        character_id, Purpose.COUNTER, fact("counter-roll", name=name), dice, source=name.casefold()
    )


def change_counter(
    context: RuleContext,
    owner: Character | None,
    counters: Counters,
    name: str,
    new: NewValue,
    parts: Mapping[str, str],
) -> Counters:
    """Make and record one change. If there is no owner, the counters are the party's."""
    old = find_counter(counters, name)
    if new.how == "off":
        removed = fact(
            "counter-removed" if owner else "party-counter-removed", name=old.name if old else name
        )
        context.announce(removed, owner, secret=bool(old and old.secret))
        return tuple(each for each in counters if each is not old)
    counter = with_settings(
        old or NamedCounter(name), parts, context.now if owner else context.elapsed
    )
    amount, before = new.amount, old.value if old else 0
    with context.scope(secret=counter.secret):
        if isinstance(amount, Dice):
            amount = max(0, context.roll(counter_roll(owner.id if owner else NOBODY, name, amount)))
    values = {"set": amount, "add": before + amount, "take": before - amount, "full": counter.most}
    after = counter.holding(values[new.how] or 0)
    was = None if new.how == "set" and not before else old or counter
    note = COUNTER_NOTE.read(parts.get(COUNTER_NOTE.name, "")) or ""
    record_changes(
        context,
        owner,
        [(was, after)],
        note=note,
        is_refill=new.how == "full",
        routine=bool(context.effect),
    )
    return with_counter(counters, after)


def record_changes(
    context: RuleContext,
    owner: Character | None,
    changes: Sequence[CounterChange],
    *,
    note: str = "",
    is_refill: bool = False,
    routine: bool = False,
) -> None:
    """Write what has changed, with an alarm for each counter that has passed a warning."""
    if not context.recording:
        return
    kind = "counter-refill" if is_refill else "counter-change"
    weapons = {name_key(it[0]) for it in owner.weapons} if owner else set()
    for secret in (False, True):
        if facts := tuple(
            fact(
                kind,
                name=now.name,
                value=now.value,
                by=now.value - was.value if was else 0,
                loads=name_key(now.name) in weapons,
            )
            for was, now in changes
            if now.secret == secret
        ):
            news = fact(
                "counters-change" if owner else "party-counters-change", changes=facts, note=note
            )
            context.announce(news, owner, "routine" if routine else None, secret=secret)
    for was, now in changes:
        if (step := now.warn_every) and now.value // step > (was.value if was else 0) // step:
            warning = fact(
                "counter-warns" if owner else "party-counter-warns",
                name=now.name,
                mark=now.value // step * step,
            )
            context.announce(warning, owner, "alarm", secret=now.secret)


def note_if_empty(context: RuleContext, owner: Character | None, counter: NamedCounter) -> None:
    """Keep the time at which play has used up a counter of the party's, for a forecast."""
    if not counter.value and not (owner and owner.role == "foe"):
        context.emptied.setdefault(counter_title(owner, counter), context.elapsed)


def counter_title(owner: Character | None, counter: NamedCounter) -> str:
    return f"{owner.name}'s {counter.name}" if owner else counter.name


def _why_values_are_wrong(
    context: ReadContext, character: Character, name: str, new: NewValue, parts: Mapping[str, str]
) -> str | None:
    if context.effect and new.how == "take":
        new = NewValue("add")  # An effect takes what there is (K4).
    if pool := pool_named(character, name):
        if new.how == "off" or parts.keys() - {COUNTER_NOTE.name}:
            return PermanentObstacle(
                f"has {pool.name} by the rules, so only their number can change"
            )
        return why_not_counted((pool.counter(character),), 1, name, new, parts)
    return why_not_counted(character.counters, limits.COUNTERS, name, new, parts)


def _count(
    context: RuleContext, character: Character, name: str, new: NewValue, parts: Mapping[str, str]
) -> Character:
    if pool := pool_named(character, name):
        (points,) = change_counter(context, character, (pool.counter(character),), name, new, parts)
        changed: Character = pool.with_left(character, points.value)
        return changed
    counters = change_counter(context, character, character.counters, name, new, parts)
    if context.effect and (counter := find_counter(counters, name)):
        note_if_empty(context, character, counter)
    return replace(character, counters=counters)


def _validate(
    world: World, character: Character, name: str, new: NewValue, parts: Mapping[str, str]
) -> None:
    for part in COUNTER_PARTS:
        part.read(parts.get(part.name, ""))


CHANGE_COUNTER = Action[Any](
    COUNTER.verb,
    "Change a counter",
    "Set or change a counter, such as XP. The value can also be full, or off to remove it.",
    _count,
    COUNTER.arguments,
    why_values_are_wrong=_why_values_are_wrong,
    parts=COUNTER.parts,
    validate=_validate,
    tab="",
    is_bookkeeping=True,
)
