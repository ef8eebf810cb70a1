"""Damage across scales, wounds and their mending (D10 to D13)."""

from msgspec.structs import replace

from tracker.rules.d6.codes import DieCode
from tracker.rules.d6.sheet import Blackout, D6Sheet, skill_roll
from tracker.rules.d6.tables import DAMAGE_RESULTS, SCALES, WORSENING, WOUNDS
from tracker.rules.dice import Dice, Roll
from tracker.rules.gametime import MINUTE, ROUND
from tracker.rules.odds import Odds, spread, tally
from tracker.rules.scene import Scene, View
from tracker.rules.words import counted, figure, spoken


def with_wound(who: D6Sheet, wound: str, now: int) -> D6Sheet:
    bleeding = wound == "mortally-wounded" and who.kind != "vehicle"
    return replace(
        who,
        wound=wound,
        dead=wound == "dead",
        woken=False,
        knockout=None,
        bleeding_since=now if bleeding else None,
    )


def hit(scene: Scene, who: D6Sheet, damage: int | str, scale: str) -> D6Sheet:
    if isinstance(damage, str):
        damage = scene.roll(who, _damage_roll(scene, who, damage, scale))
    margin = damage - scene.roll(who, _resistance_roll(scene, who, scale))
    outcome = _outcome(who, margin)
    deed = f"is hit for {damage}, {figure(abs(margin))} {'under' if margin < 0 else 'over'} the "
    deed += f"resistance: {_outcome_word(who, outcome)}"
    scene.tell(who, deed)
    if outcome == "stunned":
        return replace(who, stunned_at=scene.now)
    return _suffer(scene, who, outcome) if outcome else who


def hit_preview(view: View, who: D6Sheet, damage: int | str, scale: str) -> str:
    dealt = _damage_roll(view, who, damage, scale).working if isinstance(damage, str) else damage
    return f"{dealt} against {_resistance_roll(view, who, scale).working}"


def hit_odds(view: View, who: D6Sheet, damage: int | str, scale: str) -> Odds:
    dealt = _damage_roll(view, who, damage, scale).dice if isinstance(damage, str) else damage
    resistance = spread(_resistance_roll(view, who, scale).dice).items()
    worst = DAMAGE_RESULTS[-1][0]
    margins = [0.0] * (worst + 2)  # From a miss by any margin, to the worst result and beyond.
    for total, share in spread(dealt).items():
        for resisted, resisted_share in resistance:
            margin = total - resisted
            margins[0 if margin < 0 else min(margin, worst) + 1] += share * resisted_share
    return tally(
        (_outcome_word(who, _outcome(who, margin)), share)
        for margin, share in enumerate(margins, -1)
    )


def heal(scene: Scene, who: D6Sheet, steps: int) -> D6Sheet:
    wound = _healed(who, steps)
    scene.tell(who, f"is mended: {heal_preview(scene, who, steps)}")
    return _suffer(scene, who, wound)


def heal_preview(view: View, who: D6Sheet, steps: int) -> str:
    return f"{who.wound_word()} → {who.wound_word(_healed(who, steps))}"


def wake(scene: Scene, who: D6Sheet) -> D6Sheet:
    wakes = "wakes" if who.fatigue != "mortal" else "would wake but for mortal fatigue"
    scene.tell(who, f"{wakes}, still incapacitated")
    return replace(who, woken=True, knockout=None)


def stabilize(scene: Scene, who: D6Sheet) -> D6Sheet:
    scene.tell(who, "is stabilized, and rolls against death no more")
    return replace(who, bleeding_since=None)


def cling_to_life(scene: Scene, who: D6Sheet) -> D6Sheet:
    assert who.bleeding_since is not None
    rounds = (scene.now - who.bleeding_since) // ROUND
    if scene.check(who, Roll(f"Mortal wound, round {rounds}", Dice(2), rounds)):
        scene.tell(who, "clings to life", routine=True)
        return who
    scene.tell(who, "succumbs to the mortal wound")
    return with_wound(who, "dead", scene.now)


def shake_off_stun(scene: Scene, who: D6Sheet) -> D6Sheet:
    scene.tell(who, "is no longer stunned")
    return replace(who, stunned_at=None)


def _healed(who: D6Sheet, steps: int) -> str:
    return WOUNDS[max(0, WOUNDS.index(who.wound) - steps)]


def _scale_term(dice: int, scale: str) -> tuple[tuple[int, str], ...]:
    return ((dice, f"{spoken(scale)} scale"),) if dice > 0 else ()


def _damage_roll(view: View, who: D6Sheet, code: str, scale: str) -> Roll:
    terms = _scale_term(SCALES[scale] - SCALES[who.scale], scale)
    return skill_roll(view, "Damage", "", DieCode().read(code), terms)


def _resistance_roll(view: View, who: D6Sheet, scale: str) -> Roll:
    body = ("Hull" if who.kind == "vehicle" else "Strength") + (" and armour" if who.armour else "")
    terms = _scale_term(SCALES[who.scale] - SCALES[scale], who.scale)
    return skill_roll(view, "Resistance", body, who.strength + who.armour, terms)


def _outcome(who: D6Sheet, margin: int) -> str | None:
    """`stunned`, the new wound, or None where nothing changes (D12)."""
    result = next((result for least, result in reversed(DAMAGE_RESULTS) if margin >= least), None)
    if result is None or result == "stunned":
        return result
    wound = WORSENING.get((who.wound, result)) or max(who.wound, result, key=WOUNDS.index)
    return None if wound == who.wound else wound


def _outcome_word(who: D6Sheet, outcome: str | None) -> str:
    if outcome is None:
        return "no effect"
    return outcome if outcome == "stunned" else who.wound_word(outcome)


def _suffer(scene: Scene, who: D6Sheet, wound: str) -> D6Sheet:
    who = with_wound(who, wound, scene.now)
    if wound != "incapacitated" or who.kind == "vehicle":
        return who
    minutes = scene.roll(who, Roll("Minutes unconscious", Dice(10)))
    scene.tell(who, f"will be out for {counted(minutes, 'minute')}")
    return replace(who, knockout=Blackout(scene.now + minutes * MINUTE, minutes * MINUTE))
