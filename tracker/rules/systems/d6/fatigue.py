"""Getting tired (D3, D4, D6, D7)."""

from msgspec.structs import replace

from tracker.rules.model.dice import Dice
from tracker.rules.model.gametime import HOUR
from tracker.rules.model.odds import Odds, chance, spread, tally
from tracker.rules.model.rolls import Purpose, Roll
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.spec.durations import Length
from tracker.rules.spec.exertion import ending, pace_words
from tracker.rules.systems.d6.options import (
    COLLAPSE_DIFFICULTY,
    DIFFICULTIES,
    STRAIN_ADDS,
    STRAIN_CHART,
)
from tracker.rules.systems.d6.sheet import Blackout, D6Exertion, D6Sheet, band_name, trait_roll
from tracker.rules.systems.d6.tables import LEVELS, STRAIN_CHARTS, Band, Fatigue, Wound
from tracker.rules.text.words import counted

_MORTAL = len(LEVELS) - 1


def at_level(who: D6Sheet, fatigue: Fatigue, now: int) -> D6Sheet:
    """Any change of level starts the rest period and its difficulty over (D9)."""
    if fatigue == who.fatigue:
        return who
    return replace(who, fatigue=fatigue, period_from=now, eased=0, collapse=None)


def fatigue_word(fatigue: Fatigue) -> str:
    return "no fatigue" if fatigue == Fatigue.NONE else f"{fatigue} fatigue"


def tire(context: RuleContext, who: D6Sheet, levels: int, cause: str = "tires") -> D6Sheet:
    fatigue = LEVELS[min(_MORTAL, who.level + levels)]
    context.tell(who, f"{cause}: {fatigue_word(who.fatigue)} → {fatigue_word(fatigue)}")
    who = at_level(who, fatigue, context.now)
    return _collapse(context, who) if fatigue == Fatigue.MORTAL else who


def exert(
    context: RuleContext, who: D6Sheet, band: Band, every: int | None, lasts: Length | None
) -> D6Sheet:
    who = replace(who, activity="active")
    if every is None:
        return _exertion_check(context, who, band)
    effort = D6Exertion(since=context.now, every=every, ends=ending(context, who, lasts), band=band)
    context.tell(
        who, f"keeps up an effort, checked {pace_words(context, effort)} ({band_name(band)})"
    )
    return replace(who, exertion=effort)


def keep_exerting(context: RuleContext, who: D6Sheet) -> D6Sheet:
    assert who.exertion is not None
    return _exertion_check(context, who, who.exertion.band)


def never_tires(context: ReadContext, who: D6Sheet) -> bool:
    assert who.exertion is not None
    check = exertion_roll(context, who, who.exertion.band)
    return who.exertion.ends is None and check.passes(min(spread(check.dice)))


def exertion_roll(context: ReadContext, who: D6Sheet, band: Band) -> Roll:
    return trait_roll(context, who, Purpose.ENDURANCE, "Exertion", "stamina", band)


def strain(context: RuleContext, who: D6Sheet) -> D6Sheet:
    who = replace(who, activity="active", period_from=context.now, disturbed=True)
    level = _level_after_strain(context, who, context.roll(_strain_roll(context, who)))
    if level == who.level:
        context.tell(who, f"strains, and stays at {fatigue_word(who.fatigue)}")
        return who
    return tire(context, who, level - who.level, "strains")


def strain_odds(context: ReadContext, who: D6Sheet) -> Odds:
    odds = tally(
        (fatigue_word(LEVELS[_level_after_strain(context, who, total)]), share)
        for total, share in sorted(spread(_strain_roll(context, who).dice).items(), reverse=True)
    )
    if mortal := odds.get(fatigue_word(Fatigue.MORTAL)):
        odds["of which death"] = mortal * (1 - chance(_collapse_check(context, who)))
    return odds


def stand(context: RuleContext, who: D6Sheet, band: Band) -> D6Sheet:
    check = trait_roll(context, who, Purpose.TEST, "Staying upright", "dexterity", band)
    upright = context.check(check)
    context.tell(who, "stands" if upright else "falls prone")
    return replace(who, prone=not upright)


def come_round(context: RuleContext, who: D6Sheet) -> D6Sheet:
    context.tell(who, "is over the collapse, with severe fatigue")
    return at_level(who, Fatigue.SEVERE, context.now)


def _exertion_check(context: RuleContext, who: D6Sheet, band: Band) -> D6Sheet:
    who = replace(who, period_from=context.now, disturbed=True)
    if context.check(exertion_roll(context, who, band)):
        context.tell(who, "keeps up the effort without tiring", routine=True)
        return who
    return tire(context, who, 1)


def _strain_roll(context: ReadContext, who: D6Sheet) -> Roll:
    return trait_roll(context, who, Purpose.ENDURANCE, "Strain", "stamina")


def _level_after_strain(context: ReadContext, who: D6Sheet, total: int) -> int:
    reached = sum(total >= bottom for bottom in context.options[DIFFICULTIES].values())
    charted = LEVELS.index(STRAIN_CHARTS[context.options[STRAIN_CHART]][max(0, reached - 1)])
    if context.options[STRAIN_ADDS]:
        return min(_MORTAL, who.level + charted)
    return max(who.level, charted)


def _collapse_check(context: ReadContext, who: D6Sheet) -> Roll:
    why, band = "Surviving mortal fatigue", context.options[COLLAPSE_DIFFICULTY]
    return trait_roll(context, who, Purpose.COLLAPSE, why, "stamina", band)


def _collapse(context: RuleContext, who: D6Sheet) -> D6Sheet:
    if not context.check(_collapse_check(context, who)):
        context.tell(who, "does not survive the collapse")
        return replace(who, dead=True, wound=Wound.DEAD)
    hours = context.roll(Roll(who.id, Purpose.DURATION, "Hours unconscious", Dice(1)))
    context.tell(who, f"survives, and will be out for {counted(hours, 'hour')}")
    return replace(who, collapse=Blackout(context.now + hours * HOUR, hours * HOUR))
