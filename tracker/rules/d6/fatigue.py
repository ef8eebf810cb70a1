"""Getting tired (D3, D4, D6, D7)."""

from msgspec.structs import replace

from tracker.rules.d6.codes import band_bottoms
from tracker.rules.d6.sheet import Blackout, D6Sheet, Exertion, band_name, skill_roll
from tracker.rules.d6.tables import LEVELS, STRAIN_CHARTS
from tracker.rules.dice import Dice, Roll
from tracker.rules.gametime import HOUR, span
from tracker.rules.odds import Odds, chance, spread, tally
from tracker.rules.scene import Scene, View
from tracker.rules.words import counted

_MORTAL = len(LEVELS) - 1


def at_level(who: D6Sheet, fatigue: str, now: int) -> D6Sheet:
    """Any change of level starts the rest period and its difficulty over (D9)."""
    if fatigue == who.fatigue:
        return who
    return replace(who, fatigue=fatigue, period_from=now, eased=0, collapse=None)


def fatigue_word(fatigue: str) -> str:
    return "no fatigue" if fatigue == "none" else f"{fatigue} fatigue"


def tire(scene: Scene, who: D6Sheet, levels: int, cause: str = "tires") -> D6Sheet:
    fatigue = LEVELS[min(_MORTAL, who.level + levels)]
    scene.tell(who, f"{cause}: {fatigue_word(who.fatigue)} → {fatigue_word(fatigue)}")
    who = at_level(who, fatigue, scene.now)
    return _collapse(scene, who) if fatigue == "mortal" else who


def exert(scene: Scene, who: D6Sheet, band: str, every: int | None) -> D6Sheet:
    who = replace(who, activity="active")
    if every is None:
        return _exertion_check(scene, who, band)
    scene.tell(who, f"keeps up an effort, checked every {span(every)} ({band_name(band)})")
    return replace(who, exertion=Exertion(scene.now, every, band))


def keep_exerting(scene: Scene, who: D6Sheet) -> D6Sheet:
    assert who.exertion is not None
    return _exertion_check(scene, who, who.exertion.band)


def strain(scene: Scene, who: D6Sheet) -> D6Sheet:
    who = replace(who, activity="active", period_from=scene.now)
    level = _level_after_strain(scene, who, scene.roll(who, _strain_roll(scene, who)))
    if level == who.level:
        scene.tell(who, f"strains, and stays at {fatigue_word(who.fatigue)}")
        return who
    return tire(scene, who, level - who.level, "strains")


def strain_odds(view: View, who: D6Sheet) -> Odds:
    odds = tally(
        (fatigue_word(LEVELS[_level_after_strain(view, who, total)]), share)
        for total, share in sorted(spread(_strain_roll(view, who).dice).items(), reverse=True)
    )
    if mortal := odds.get(fatigue_word("mortal")):
        odds["of which death"] = mortal * (1 - chance(_collapse_check(view, who)))
    return odds


def stand(scene: Scene, who: D6Sheet, band: str) -> D6Sheet:
    check = skill_roll(scene, "Staying upright", "Dexterity", who.dexterity, who.penalties, band)
    upright = scene.check(who, check)
    scene.tell(who, "stands" if upright else "falls prone")
    return replace(who, prone=not upright)


def come_round(scene: Scene, who: D6Sheet) -> D6Sheet:
    scene.tell(who, "is over the collapse, with severe fatigue")
    return at_level(who, "severe", scene.now)


def _exertion_check(scene: Scene, who: D6Sheet, band: str) -> D6Sheet:
    who = replace(who, period_from=scene.now)
    check = skill_roll(scene, "Exertion", "Stamina", who.stamina_pips, who.penalties, band)
    if scene.check(who, check):
        scene.tell(who, "keeps up the effort without tiring", routine=True)
        return who
    return tire(scene, who, 1)


def _strain_roll(view: View, who: D6Sheet) -> Roll:
    return skill_roll(view, "Strain", "Stamina", who.stamina_pips, who.penalties)


def _level_after_strain(view: View, who: D6Sheet, total: int) -> int:
    reached = sum(total >= bottom for bottom in band_bottoms(view.options["difficulties"]).values())
    charted = LEVELS.index(STRAIN_CHARTS[view.options["chart"]][max(0, reached - 1)])
    if view.options["chart-adds"] == "yes":
        return min(_MORTAL, who.level + charted)
    return max(who.level, charted)


def _collapse_check(view: View, who: D6Sheet) -> Roll:
    why, band = "Surviving mortal fatigue", view.options["collapse-difficulty"]
    return skill_roll(view, why, "Stamina", who.stamina_pips, who.wound_penalties, band)


def _collapse(scene: Scene, who: D6Sheet) -> D6Sheet:
    if not scene.check(who, _collapse_check(scene, who)):
        scene.tell(who, "does not survive the collapse")
        return replace(who, dead=True, wound="dead")
    hours = scene.roll(who, Roll("Hours unconscious", Dice(1)))
    scene.tell(who, f"survives, and will be out for {counted(hours, 'hour')}")
    return replace(who, collapse=Blackout(scene.now + hours * HOUR, hours * HOUR))
