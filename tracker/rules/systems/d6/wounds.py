"""Stuns and wounds, and what they do as time passes (D10, D13, F11)."""

from msgspec.structs import replace

from tracker.rules.model.dice import Dice
from tracker.rules.model.effects import Effect
from tracker.rules.model.facts import Fact, fact
from tracker.rules.model.gametime import MINUTE, ROUND
from tracker.rules.model.rolls import Purpose, Roll
from tracker.rules.spec.conditions import end_effects, with_effect
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.systems.d6.codes import PIPS, die_code
from tracker.rules.systems.d6.options import STUNS
from tracker.rules.systems.d6.sheet import Blackout, D6Sheet
from tracker.rules.systems.d6.tables import (
    STUN_COUNTS_FOR,
    STUN_ROUNDS,
    STUNNED,
    WOUNDS,
    Fatigue,
    Wound,
)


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
    context.record(character, "d6.healed", change=heal_preview(context, character, steps))
    return suffer(context, replace(character, shields_lost=0), wound)


def heal_preview(context: ReadContext, character: D6Sheet, steps: int) -> Fact:
    return fact(
        "d6.healing",
        before=character.wound_word(),
        after=character.wound_word(_healed(character, steps)),
        shields=die_code(character.shields) if character.shields_lost else None,
    )


def wake(context: RuleContext, character: D6Sheet) -> D6Sheet:
    too_tired = character.fatigue == Fatigue.MORTAL
    context.record(character, "d6.too-tired-to-wake" if too_tired else "d6.wakes-incapacitated")
    return replace(character, woken=True, knockout=None)


def stabilize(context: RuleContext, character: D6Sheet) -> D6Sheet:
    context.record(character, "d6.stabilized")
    return replace(character, bleeding_since=None)


def cling_to_life(context: RuleContext, character: D6Sheet) -> D6Sheet:
    assert character.bleeding_since is not None
    rounds = (context.now - character.bleeding_since) // ROUND
    if context.check(
        Roll(character.id, Purpose.CHANCE, fact("d6.mortal-wound", round=rounds), Dice(2), rounds)
    ):
        context.record(character, "d6.clings-to-life", routine=True)
        return character
    context.record(character, "d6.wound-kills")
    return with_wound(character, Wound.DEAD, context.now)


def shake_off_stun(context: RuleContext, character: D6Sheet) -> D6Sheet:
    return end_effects(context, character, lambda each: each.is_named(STUNNED))


def _healed(character: D6Sheet, steps: int) -> Wound:
    return WOUNDS[max(0, WOUNDS.index(character.wound) - steps)]


def stunned(context: RuleContext, character: D6Sheet) -> D6Sheet:
    """Stun them for two rounds, unless the GM has given them a stun that lasts longer."""
    earlier = character.stun
    if not (earlier and earlier.ends and earlier.ends >= context.now + STUN_ROUNDS * ROUND):
        character = with_effect(character, Effect(STUNNED, context.now))
    if character.kind != "being" or context.options[STUNS] != "book":
        return character
    if len(character.stuns) + 1 < character.strength // PIPS:
        return replace(character, stuns=(*character.stuns, context.now))
    context.record(character, "d6.too-many-stuns", stuns=len(character.stuns) + 1)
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
    context.record(character, "d6.stun-wears-off", routine=True, left=len(character.stuns) - 1)
    return replace(character, stuns=character.stuns[1:])


def suffer(context: RuleContext, character: D6Sheet, wound: Wound) -> D6Sheet:
    character = with_wound(character, wound, context.now)
    if wound != Wound.INCAPACITATED or character.kind == "vehicle":
        return character
    minutes = context.roll(
        Roll(character.id, Purpose.DURATION, fact("d6.minutes-unconscious"), Dice(10))
    )
    context.record(character, "d6.out-for", minutes=minutes)
    return replace(character, knockout=Blackout(context.now + minutes * MINUTE, minutes * MINUTE))
