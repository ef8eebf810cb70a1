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
    who: RtSheet,
    cause: str = "",
    *,
    permanent: bool = False,
    gradual: bool = False,
) -> RtSheet:
    """One level. A gradual one, from hunger, thirst or staying awake, has R5's exception."""
    was_exhausted = who.exhausted
    if not was_exhausted:
        result = ""
        if permanent:
            who = replace(who, permanent=who.permanent + 1)
        else:
            who = replace(who, temporary=who.temporary + 1)
    elif permanent and who.temporary:
        result = ", in place of a temporary one"
        who = replace(who, permanent=who.permanent + 1, temporary=who.temporary - 1)
    else:
        result = ", one too many for the exhausted"
    if context.recording:
        kind = "permanent" if permanent else "temporary"
        state = "exhausted" if who.exhausted else "fatigued"
        context.tell(
            who,
            f"takes a {kind} level{cause}{result}: {state}, {who.levels} of {who.capacity}",
        )
    spared = gradual and not was_exhausted and not context.options[STRICT_COMA]
    if permanent and who.permanent > who.capacity and not spared and who.coma_since is None:
        return replace(who, coma_since=context.now, unconscious_since=None)
    return pass_out(context, who) if was_exhausted else who


def pass_out(context: RuleContext, who: RtSheet) -> RtSheet:
    return replace(who, unconscious_since=context.now) if who.own_state == "awake" else who


def tire(context: RuleContext, who: RtSheet, levels: int, permanent: bool) -> RtSheet:
    for _ in range(levels):
        before, who = who, take_level(context, who, permanent=permanent)
        if who == before:
            break
    return who


def exert(
    context: RuleContext,
    who: RtSheet,
    modifier: int,
    permanent: bool,
    every: int | None,
    lasts: Length | None,
) -> RtSheet:
    who = replace(who, activity="active")
    if every is None:
        return _exertion_test(context, who, modifier, permanent)
    ordeal = "exposure" if permanent else "exertion"
    ends = ending(context, who, lasts)
    effort = RtExertion(
        since=context.now, every=every, ends=ends, modifier=modifier, permanent=permanent
    )
    context.tell(
        who, f"faces {ordeal}, with a test at {signed(modifier)} {pace_words(context, effort)}"
    )
    return replace(who, exertion=effort)


def keep_exerting(context: RuleContext, who: RtSheet) -> RtSheet:
    assert who.exertion is not None
    return _exertion_test(context, who, who.exertion.modifier, who.exertion.permanent)


def stay_awake(context: RuleContext, who: RtSheet) -> RtSheet:
    flagging = (FLAGGING_MODIFIER if who.flagging else 0, "flagging")
    passed = context.check(toughness_test(context, who, "Staying awake", flagging))
    who = replace(who, vigil_at=context.now, flagging=who.flagging or not passed)
    if passed:
        context.tell(who, "keeps going without sleep", routine=True)
        return who
    return take_level(context, who, " from lack of sleep", permanent=True, gradual=True)


def try_to_wake(context: RuleContext, who: RtSheet) -> RtSheet:
    if context.check(toughness_test(context, who, "Waking")):
        return wake(context, who)
    context.tell(who, f"stays {who.own_state}", routine=True)
    return who


def wake(context: RuleContext, who: RtSheet) -> RtSheet:
    context.tell(who, "comes out of the coma" if who.state == "comatose" else "wakes")
    return replace(who, unconscious_since=None, coma_since=None, wasting_coma=False)


def _exertion_test(context: RuleContext, who: RtSheet, modifier: int, permanent: bool) -> RtSheet:
    ordeal = "exposure" if permanent else "exertion"
    if context.check(toughness_test(context, who, ordeal.title(), (modifier, "modifier"))):
        context.tell(who, f"withstands the {ordeal}", routine=True)
        return who
    return take_level(context, who, f" from {ordeal}", permanent=permanent)
