"""Getting tired (D3, D4, D6, D7)."""

from msgspec.structs import replace

from tracker.rules.model.dice import Dice
from tracker.rules.model.gametime import HOUR
from tracker.rules.model.odds import Odds, distribution, pass_chance, tally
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


def at_level(character: D6Sheet, fatigue: Fatigue, now: int) -> D6Sheet:
    """Any change of level starts the rest period and its difficulty over (D9)."""
    if fatigue == character.fatigue:
        return character
    return replace(character, fatigue=fatigue, period_from=now, eased=0, collapse=None)


def fatigue_word(fatigue: Fatigue) -> str:
    return "no fatigue" if fatigue == Fatigue.NONE else f"{fatigue} fatigue"


def tire(context: RuleContext, character: D6Sheet, levels: int, cause: str = "tires") -> D6Sheet:
    fatigue = LEVELS[min(_MORTAL, character.level + levels)]
    context.tell(character, f"{cause}: {fatigue_word(character.fatigue)} → {fatigue_word(fatigue)}")
    character = at_level(character, fatigue, context.now)
    return _collapse(context, character) if fatigue == Fatigue.MORTAL else character


def exert(
    context: RuleContext, character: D6Sheet, band: Band, every: int | None, lasts: Length | None
) -> D6Sheet:
    character = replace(character, activity="active")
    if every is None:
        return _exertion_check(context, character, band)
    effort = D6Exertion(
        since=context.now, every=every, ends=ending(context, character, lasts), band=band
    )
    context.tell(
        character, f"keeps up an effort, checked {pace_words(context, effort)} ({band_name(band)})"
    )
    return replace(character, exertion=effort)


def keep_exerting(context: RuleContext, character: D6Sheet) -> D6Sheet:
    assert character.exertion is not None
    return _exertion_check(context, character, character.exertion.band)


def never_tires(context: ReadContext, character: D6Sheet) -> bool:
    assert character.exertion is not None
    check = exertion_roll(context, character, character.exertion.band)
    return character.exertion.ends is None and check.passes(min(distribution(check.dice)))


def exertion_roll(context: ReadContext, character: D6Sheet, band: Band) -> Roll:
    return trait_roll(context, character, Purpose.ENDURANCE, "Exertion", "stamina", band)


def strain(context: RuleContext, character: D6Sheet) -> D6Sheet:
    character = replace(character, activity="active", period_from=context.now, disturbed=True)
    level = _level_after_strain(context, character, context.roll(_strain_roll(context, character)))
    if level == character.level:
        context.tell(character, f"strains, and stays at {fatigue_word(character.fatigue)}")
        return character
    return tire(context, character, level - character.level, "strains")


def strain_odds(context: ReadContext, character: D6Sheet) -> Odds:
    odds = tally(
        (fatigue_word(LEVELS[_level_after_strain(context, character, total)]), share)
        for total, share in sorted(
            distribution(_strain_roll(context, character).dice).items(), reverse=True
        )
    )
    if mortal := odds.get(fatigue_word(Fatigue.MORTAL)):
        odds["of which death"] = mortal * (1 - pass_chance(_collapse_check(context, character)))
    return odds


def stand(context: RuleContext, character: D6Sheet, band: Band) -> D6Sheet:
    check = trait_roll(context, character, Purpose.TEST, "Staying upright", "dexterity", band)
    upright = context.check(check)
    context.tell(character, "stands" if upright else "falls prone")
    return replace(character, prone=not upright)


def come_round(context: RuleContext, character: D6Sheet) -> D6Sheet:
    context.tell(character, "is over the collapse, with severe fatigue")
    return at_level(character, Fatigue.SEVERE, context.now)


def _exertion_check(context: RuleContext, character: D6Sheet, band: Band) -> D6Sheet:
    character = replace(character, period_from=context.now, disturbed=True)
    if context.check(exertion_roll(context, character, band)):
        context.tell(character, "keeps up the effort without tiring", routine=True)
        return character
    return tire(context, character, 1)


def _strain_roll(context: ReadContext, character: D6Sheet) -> Roll:
    return trait_roll(context, character, Purpose.ENDURANCE, "Strain", "stamina")


def _level_after_strain(context: ReadContext, character: D6Sheet, total: int) -> int:
    reached = sum(total >= bottom for bottom in context.options[DIFFICULTIES].values())
    charted = LEVELS.index(STRAIN_CHARTS[context.options[STRAIN_CHART]][max(0, reached - 1)])
    if context.options[STRAIN_ADDS]:
        return min(_MORTAL, character.level + charted)
    return max(character.level, charted)


def _collapse_check(context: ReadContext, character: D6Sheet) -> Roll:
    why, band = "Surviving mortal fatigue", context.options[COLLAPSE_DIFFICULTY]
    return trait_roll(context, character, Purpose.COLLAPSE, why, "stamina", band)


def _collapse(context: RuleContext, character: D6Sheet) -> D6Sheet:
    if not context.check(_collapse_check(context, character)):
        context.tell(character, "does not survive the collapse")
        return replace(character, dead=True, wound=Wound.DEAD)
    hours = context.roll(Roll(character.id, Purpose.DURATION, "Hours unconscious", Dice(1)))
    context.tell(character, f"survives, and will be out for {counted(hours, 'hour')}")
    return replace(character, collapse=Blackout(context.now + hours * HOUR, hours * HOUR))
