"""Applies D6 stuns and wounds, and what they do as time passes (D10, D13, F11)."""

from msgspec.structs import replace

from tracker.rules.model import MINUTE, PIPS_PER_DIE, ROUND, Dice, Effect, Fact, Purpose, Roll, fact
from tracker.rules.spec import Expectation, ReadContext, RuleContext, end_effects, with_effect
from tracker.rules.systems.d6 import tables
from tracker.rules.systems.d6.codes import die_code
from tracker.rules.systems.d6.options import STUNS
from tracker.rules.systems.d6.sheet import Blackout, D6Sheet
from tracker.rules.systems.d6.tables import Fatigue, Wound
from tracker.rules.text import capitalized, count_with_noun


def with_wound(character: D6Sheet, wound: Wound, now: int) -> D6Sheet:
    """Return the sheet at this wound level, with the timers that depend on it reset."""
    is_dying = wound == Wound.MORTALLY_WOUNDED and not character.is_machine
    return replace(
        character,
        wound=wound,
        dead=wound == Wound.DEAD,
        mending_since=now,
        disturbed=False,
        woken=False,
        stays_disabled=wound == Wound.INCAPACITATED and character.is_a_broken_droid,
        knockout=None,
        bleeding_since=now if is_dying else None,
    )


def heal(context: RuleContext, character: D6Sheet, steps: int) -> D6Sheet:
    wound = _wound_after_healing(character, steps)
    context.record(character, "d6.healed", change=heal_preview(context, character, steps))
    return apply_wound(context, replace(character, shields_lost=0), wound)


def heal_preview(context: ReadContext, character: D6Sheet, steps: int) -> Fact:
    return fact(
        "d6.healing",
        before=character.wound_key(),
        after=character.wound_key(_wound_after_healing(character, steps)),
        shields=die_code(character.shields) if character.shields_lost else None,
    )


def expect_healing(context: ReadContext, character: D6Sheet, steps: int) -> Expectation:
    wound = _wound_after_healing(character, steps)
    return Expectation(
        f"{capitalized(character.wound_word())} → {character.wound_word(wound)}",
        f"The shields go back to {die_code(character.shields)}." if character.shields_lost else "",
        f"{'Repair' if character.is_machine else 'Heal'} {count_with_noun(steps, 'level')}",
        tables.WOUNDS.index(wound),
    )


def wake(context: RuleContext, character: D6Sheet) -> D6Sheet:
    too_tired = character.fatigue == Fatigue.MORTAL
    kind = "d6.too-tired-to-wake" if too_tired else "d6.wakes-incapacitated"
    context.record(character, kind, **character.wording)
    return replace(character, woken=True, knockout=None)


def stabilize(context: RuleContext, character: D6Sheet) -> D6Sheet:
    context.record(character, "d6.stabilized")
    return replace(character, bleeding_since=None)


def roll_against_death(context: RuleContext, character: D6Sheet) -> D6Sheet:
    """Roll 2D for a mortal wound. The character dies on less than the rounds since the wound."""
    assert character.bleeding_since is not None
    rounds = (context.now - character.bleeding_since) // ROUND
    reason = fact("d6.mortal-wound", round=rounds)
    if context.check(Roll(character.id, Purpose.CHANCE, reason, Dice(2), rounds)):
        context.record(character, "d6.clings-to-life", routine=True)
        return character
    context.record(character, "d6.wound-kills")
    return with_wound(character, Wound.DEAD, context.now)


def end_stun(context: RuleContext, character: D6Sheet) -> D6Sheet:
    return end_effects(context, character, lambda each: each.is_named(tables.STUNNED))


def _wound_after_healing(character: D6Sheet, steps: int) -> Wound:
    return tables.WOUNDS[max(0, tables.WOUNDS.index(character.wound) - steps)]


def apply_stun(context: RuleContext, character: D6Sheet) -> D6Sheet:
    """Stun the character for two rounds, unless the GM has given a stun that lasts longer.

    Under the book rules, they are knocked out when their stuns equal their Strength dice.
    """
    stun = character.stun
    if not (stun and stun.ends and stun.ends >= context.now + tables.STUN_ROUNDS * ROUND):
        character = with_effect(character, Effect(tables.STUNNED, context.now))
    if character.kind != "being" or context.options[STUNS] != "book":
        return character
    if not is_one_stun_too_many(context, character):
        return replace(character, stuns=(*character.stuns, context.now))
    context.record(character, "d6.too-many-stuns", stuns=len(character.stuns) + 1)
    return knock_out(context, replace(character, stuns=()))


def is_one_stun_too_many(context: ReadContext, character: D6Sheet) -> bool:
    piles_up = character.kind == "being" and context.options[STUNS] == "book"
    return piles_up and len(character.stuns) + 1 >= character.strength // PIPS_PER_DIE


def knock_out(context: RuleContext, character: D6Sheet) -> D6Sheet:
    return context.afflict(character, tables.KNOCKED_OUT, lasts="2D minutes")


def oldest_stun_ends(character: D6Sheet) -> int:
    """Return when the oldest stun stops counting: after 30 minutes, or a minute of rest."""
    stunned_at = character.stuns[0]
    rested_at = max(stunned_at, character.rest.since) + MINUTE
    if character.rest.reaches(rested_at):
        return min(stunned_at + tables.STUN_COUNTS_FOR, rested_at)
    return stunned_at + tables.STUN_COUNTS_FOR


def drop_oldest_stun(context: RuleContext, character: D6Sheet) -> D6Sheet:
    context.record(character, "d6.stun-wears-off", routine=True, left=len(character.stuns) - 1)
    return replace(character, stuns=character.stuns[1:])


def apply_wound(context: RuleContext, character: D6Sheet, wound: Wound) -> D6Sheet:
    """Set the wound level, and roll how long an incapacitated character is unconscious."""
    character = with_wound(character, wound, context.now)
    if wound != Wound.INCAPACITATED or character.own_state == "disabled":
        return character
    reason = fact("d6.minutes-unconscious", **character.wording)
    roll = Roll(character.id, Purpose.DURATION, reason, Dice(10))
    minutes = context.roll(roll)
    context.record(character, "d6.out-for", minutes=minutes)
    return replace(character, knockout=Blackout(context.now + minutes * MINUTE, minutes * MINUTE))
