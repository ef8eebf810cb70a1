"""Levels of fatigue, collapse and waking (R3 to R5, R9, R18)."""

from msgspec.structs import replace

from tracker.rules.spec.context import RuleContext
from tracker.rules.spec.durations import Length
from tracker.rules.spec.exertion import ending, pace_words
from tracker.rules.systems.rogue_trader.checks import toughness_test
from tracker.rules.systems.rogue_trader.options import STRICT_COMA
from tracker.rules.systems.rogue_trader.sheet import RtExertion, RtSheet
from tracker.rules.systems.rogue_trader.tables import FLAGGING_MODIFIER
from tracker.rules.text.words import signed


def take_level(
    context: RuleContext,
    character: RtSheet,
    cause: str = "",
    *,
    permanent: bool = False,
    gradual: bool = False,
) -> RtSheet:
    """One level. A gradual one, from hunger, thirst or staying awake, has R5's exception."""
    was_exhausted = character.exhausted
    if not was_exhausted:
        result = ""
        if permanent:
            character = replace(character, permanent=character.permanent + 1)
        else:
            character = replace(character, temporary=character.temporary + 1)
    elif permanent and character.temporary:
        result = ", in place of a temporary one"
        character = replace(
            character, permanent=character.permanent + 1, temporary=character.temporary - 1
        )
    else:
        result = ", one too many for the exhausted"
    if context.recording:
        kind = "permanent" if permanent else "temporary"
        state = "exhausted" if character.exhausted else "fatigued"
        context.tell(
            character,
            f"takes a {kind} level{cause}{result}: {state}, {character.levels} of {character.capacity}",
        )
    spared = gradual and not was_exhausted and not context.options[STRICT_COMA]
    if (
        permanent
        and character.permanent > character.capacity
        and not spared
        and character.coma_since is None
    ):
        return replace(character, coma_since=context.now, unconscious_since=None)
    return pass_out(context, character) if was_exhausted else character


def pass_out(context: RuleContext, character: RtSheet) -> RtSheet:
    return (
        replace(character, unconscious_since=context.now)
        if character.own_state == "awake"
        else character
    )


def tire(context: RuleContext, character: RtSheet, levels: int, permanent: bool) -> RtSheet:
    for _ in range(levels):
        before, character = character, take_level(context, character, permanent=permanent)
        if character == before:
            break
    return character


def exert(
    context: RuleContext,
    character: RtSheet,
    modifier: int,
    permanent: bool,
    every: int | None,
    lasts: Length | None,
) -> RtSheet:
    character = replace(character, activity="active")
    if every is None:
        return _exertion_test(context, character, modifier, permanent)
    ordeal = "exposure" if permanent else "exertion"
    ends = ending(context, character, lasts)
    effort = RtExertion(
        since=context.now, every=every, ends=ends, modifier=modifier, permanent=permanent
    )
    context.tell(
        character,
        f"faces {ordeal}, with a test at {signed(modifier)} {pace_words(context, effort)}",
    )
    return replace(character, exertion=effort)


def keep_exerting(context: RuleContext, character: RtSheet) -> RtSheet:
    assert character.exertion is not None
    return _exertion_test(
        context, character, character.exertion.modifier, character.exertion.permanent
    )


def stay_awake(context: RuleContext, character: RtSheet) -> RtSheet:
    flagging = (FLAGGING_MODIFIER if character.flagging else 0, "flagging")
    passed = context.check(toughness_test(context, character, "Staying awake", flagging))
    character = replace(character, vigil_at=context.now, flagging=character.flagging or not passed)
    if passed:
        context.tell(character, "keeps going without sleep", routine=True)
        return character
    return take_level(context, character, " from lack of sleep", permanent=True, gradual=True)


def try_to_wake(context: RuleContext, character: RtSheet) -> RtSheet:
    if context.check(toughness_test(context, character, "Waking")):
        return wake(context, character)
    context.tell(character, f"stays {character.own_state}", routine=True)
    return character


def wake(context: RuleContext, character: RtSheet) -> RtSheet:
    context.tell(character, "comes out of the coma" if character.state == "comatose" else "wakes")
    return replace(character, unconscious_since=None, coma_since=None, wasting_coma=False)


def _exertion_test(
    context: RuleContext, character: RtSheet, modifier: int, permanent: bool
) -> RtSheet:
    ordeal = "exposure" if permanent else "exertion"
    if context.check(toughness_test(context, character, ordeal.title(), (modifier, "modifier"))):
        context.tell(character, f"withstands the {ordeal}", routine=True)
        return character
    return take_level(context, character, f" from {ordeal}", permanent=permanent)
