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


def with_wound(character: D6Sheet, wound: Wound, now: int) -> D6Sheet:
    bleeding = wound == Wound.MORTALLY_WOUNDED and character.kind != "vehicle"
    return replace(
        character,
        wound=wound,
        dead=wound == Wound.DEAD,
        mending_since=now,
        disturbed=False,
        woken=False,
        knockout=None,
        bleeding_since=now if bleeding else None,
    )


def heal(context: RuleContext, character: D6Sheet, steps: int) -> D6Sheet:
    wound = _healed(character, steps)
    context.tell(character, f"is mended: {heal_preview(context, character, steps)}")
    return suffer(context, replace(character, shields_lost=0), wound)


def heal_preview(context: ReadContext, character: D6Sheet, steps: int) -> str:
    shields = (
        f", and shields back to {die_code(character.shields)}" if character.shields_lost else ""
    )
    return f"{character.wound_word()} → {character.wound_word(_healed(character, steps))}{shields}"


def wake(context: RuleContext, character: D6Sheet) -> D6Sheet:
    wakes = "wakes" if character.fatigue != Fatigue.MORTAL else "would wake but for mortal fatigue"
    context.tell(character, f"{wakes}, still incapacitated")
    return replace(character, woken=True, knockout=None)


def stabilize(context: RuleContext, character: D6Sheet) -> D6Sheet:
    context.tell(character, "is stabilized, and rolls against death no more")
    return replace(character, bleeding_since=None)


def cling_to_life(context: RuleContext, character: D6Sheet) -> D6Sheet:
    assert character.bleeding_since is not None
    rounds = (context.now - character.bleeding_since) // ROUND
    if context.check(
        Roll(character.id, Purpose.CHANCE, f"Mortal wound, round {rounds}", Dice(2), rounds)
    ):
        context.tell(character, "clings to life", routine=True)
        return character
    context.tell(character, "succumbs to the mortal wound")
    return with_wound(character, Wound.DEAD, context.now)


def shake_off_stun(context: RuleContext, character: D6Sheet) -> D6Sheet:
    context.tell(character, "is no longer stunned")
    return replace(character, stunned_at=None)


def _healed(character: D6Sheet, steps: int) -> Wound:
    return WOUNDS[max(0, WOUNDS.index(character.wound) - steps)]


def stunned(context: RuleContext, character: D6Sheet) -> D6Sheet:
    """A time limit that the GM gave an earlier stun must not cut this one short."""
    ends = context.now + STUN_ROUNDS * ROUND
    character = without(
        character, lambda each: each.is_called("stunned") and (each.ends or 0) < ends
    )
    character = replace(character, stunned_at=context.now)
    if character.kind != "being" or context.options[STUNS] != "book":
        return character
    if len(character.stuns) + 1 < character.strength // PIPS:
        return replace(character, stuns=(*character.stuns, context.now))
    context.tell(
        character, f"has taken {counted(len(character.stuns) + 1, 'stun')}, which is too many"
    )
    return knock_out(context, replace(character, stuns=()))


def knock_out(context: RuleContext, character: D6Sheet) -> D6Sheet:
    return context.afflict(character, "knocked-out", lasts="2D minutes")


def oldest_stun_ends(character: D6Sheet) -> int:
    taken = character.stuns[0]
    rested = max(taken, character.rest.since) + MINUTE
    return (
        min(taken + STUN_COUNTS_FOR, rested)
        if character.rest.reaches(rested)
        else taken + STUN_COUNTS_FOR
    )


def forget_a_stun(context: RuleContext, character: D6Sheet) -> D6Sheet:
    context.tell(
        character, f"gets over a stun, which leaves {len(character.stuns) - 1}", routine=True
    )
    return replace(character, stuns=character.stuns[1:])


def suffer(context: RuleContext, character: D6Sheet, wound: Wound) -> D6Sheet:
    character = with_wound(character, wound, context.now)
    if wound != Wound.INCAPACITATED or character.kind == "vehicle":
        return character
    minutes = context.roll(Roll(character.id, Purpose.DURATION, "Minutes unconscious", Dice(10)))
    context.tell(character, f"will be out for {counted(minutes, 'minute')}")
    return replace(character, knockout=Blackout(context.now + minutes * MINUTE, minutes * MINUTE))
