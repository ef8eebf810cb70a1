"""Stuns and wounds, and what they do as time passes (D10, D13, F11)."""

from msgspec.structs import replace

from tracker.rules.model.dice import Dice
from tracker.rules.model.gametime import MINUTE, ROUND
from tracker.rules.model.rolls import Purpose, Roll
from tracker.rules.spec.bearing import without
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.systems.d6.codes import PIPS, die_code
from tracker.rules.systems.d6.options import STUNS
from tracker.rules.systems.d6.sheet import Blackout, D6Sheet
from tracker.rules.systems.d6.tables import (
    STUN_COUNTS_FOR,
    STUN_ROUNDS,
    WOUNDS,
    Fatigue,
    Wound,
)
from tracker.rules.text.words import counted


def with_wound(who: D6Sheet, wound: Wound, now: int) -> D6Sheet:
    bleeding = wound == Wound.MORTALLY_WOUNDED and who.kind != "vehicle"
    return replace(
        who,
        wound=wound,
        dead=wound == Wound.DEAD,
        mending_since=now,
        disturbed=False,
        woken=False,
        knockout=None,
        bleeding_since=now if bleeding else None,
    )


def heal(context: RuleContext, who: D6Sheet, steps: int) -> D6Sheet:
    wound = _healed(who, steps)
    context.tell(who, f"is mended: {heal_preview(context, who, steps)}")
    return suffer(context, replace(who, shields_lost=0), wound)


def heal_preview(context: ReadContext, who: D6Sheet, steps: int) -> str:
    shields = f", and shields back to {die_code(who.shields)}" if who.shields_lost else ""
    return f"{who.wound_word()} → {who.wound_word(_healed(who, steps))}{shields}"


def wake(context: RuleContext, who: D6Sheet) -> D6Sheet:
    wakes = "wakes" if who.fatigue != Fatigue.MORTAL else "would wake but for mortal fatigue"
    context.tell(who, f"{wakes}, still incapacitated")
    return replace(who, woken=True, knockout=None)


def stabilize(context: RuleContext, who: D6Sheet) -> D6Sheet:
    context.tell(who, "is stabilized, and rolls against death no more")
    return replace(who, bleeding_since=None)


def cling_to_life(context: RuleContext, who: D6Sheet) -> D6Sheet:
    assert who.bleeding_since is not None
    rounds = (context.now - who.bleeding_since) // ROUND
    if context.check(
        Roll(who.id, Purpose.CHANCE, f"Mortal wound, round {rounds}", Dice(2), rounds)
    ):
        context.tell(who, "clings to life", routine=True)
        return who
    context.tell(who, "succumbs to the mortal wound")
    return with_wound(who, Wound.DEAD, context.now)


def shake_off_stun(context: RuleContext, who: D6Sheet) -> D6Sheet:
    context.tell(who, "is no longer stunned")
    return replace(who, stunned_at=None)


def _healed(who: D6Sheet, steps: int) -> Wound:
    return WOUNDS[max(0, WOUNDS.index(who.wound) - steps)]


def stunned(context: RuleContext, who: D6Sheet) -> D6Sheet:
    """A time limit that the GM gave an earlier stun must not cut this one short."""
    ends = context.now + STUN_ROUNDS * ROUND
    who = without(who, lambda each: each.is_called("stunned") and (each.ends or 0) < ends)
    who = replace(who, stunned_at=context.now)
    if who.kind != "being" or context.options[STUNS] != "book":
        return who
    if len(who.stuns) + 1 < who.strength // PIPS:
        return replace(who, stuns=(*who.stuns, context.now))
    context.tell(who, f"has taken {counted(len(who.stuns) + 1, 'stun')}, which is too many")
    return knock_out(context, replace(who, stuns=()))


def knock_out(context: RuleContext, who: D6Sheet) -> D6Sheet:
    return context.afflict(who, "knocked-out", lasts="2D minutes")


def oldest_stun_ends(who: D6Sheet) -> int:
    taken = who.stuns[0]
    rested = max(taken, who.rest.since) + MINUTE
    return (
        min(taken + STUN_COUNTS_FOR, rested)
        if who.rest.reaches(rested)
        else taken + STUN_COUNTS_FOR
    )


def forget_a_stun(context: RuleContext, who: D6Sheet) -> D6Sheet:
    context.tell(who, f"gets over a stun, which leaves {len(who.stuns) - 1}", routine=True)
    return replace(who, stuns=who.stuns[1:])


def suffer(context: RuleContext, who: D6Sheet, wound: Wound) -> D6Sheet:
    who = with_wound(who, wound, context.now)
    if wound != Wound.INCAPACITATED or who.kind == "vehicle":
        return who
    minutes = context.roll(Roll(who.id, Purpose.DURATION, "Minutes unconscious", Dice(10)))
    context.tell(who, f"will be out for {counted(minutes, 'minute')}")
    return replace(who, knockout=Blackout(context.now + minutes * MINUTE, minutes * MINUTE))
