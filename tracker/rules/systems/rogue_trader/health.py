"""Healing, characteristic damage, stims, conditions and infection (R14 to R16, M4)."""

from msgspec.structs import replace

from tracker.rules.model.gametime import HOUR, span
from tracker.rules.model.rolls import Purpose
from tracker.rules.spec.bearing import ended, roused
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.spec.durations import Length, RolledTime, seconds_of
from tracker.rules.systems.rogue_trader.checks import label, test_of, toughness_test
from tracker.rules.systems.rogue_trader.fatigue import pass_out, take_level
from tracker.rules.systems.rogue_trader.sheet import NO_POINTS, Dose, Infection, RtSheet, changed
from tracker.rules.systems.rogue_trader.tables import STAUNCHING_MODIFIER, STIM_ROUNDS
from tracker.rules.text.refusal import Never

_INFECTION_INTERVAL = 12 * HOUR
_BLOOD_LOSS = "blood-loss"


def untreatable(who: RtSheet) -> str | None:
    if who.bears(_BLOOD_LOSS):
        return None
    if not who.damage:
        return "has no damage to treat"
    return "has had first aid since they were last hurt" if who.treated else None


def treat(context: RuleContext, who: RtSheet, medic: RtSheet) -> RtSheet:
    bleeding = who.bears(_BLOOD_LOSS)
    harder = (STAUNCHING_MODIFIER * bleeding, "blood loss")
    helps = context.check(test_of(context, medic, Purpose.TEST, "First aid", "medicae", harder))
    giver = "their own" if medic.id == who.id else f"{medic.name}'s"
    context.tell(who, f"is {'helped' if helps else 'not helped'} by {giver} first aid")
    if bleeding:
        return ended(context, who, lambda each: helps and each.is_called(_BLOOD_LOSS))
    who = replace(who, treated=True)
    wounds = medic.current("intelligence") // 10 if who.lightly_wounded else 1
    return heal(context, who, wounds) if helps else who


def heal(context: RuleContext, who: RtSheet, wounds: int) -> RtSheet:
    context.tell(who, f"is healed: {heal_preview(context, who, wounds)}")
    return _healed(who, wounds)


def heal_preview(context: ReadContext, who: RtSheet, wounds: int) -> str:
    return f"wounds {wounds_left(who)} → {wounds_left(_healed(who, wounds))}"


def drain(context: RuleContext, who: RtSheet, characteristic: str, points: int) -> RtSheet:
    was = who.current(characteristic)
    who = replace(who, drained=changed(who.drained, characteristic, min(was, points)))
    context.tell(who, f"loses {label(characteristic)}: {was} → {who.current(characteristic)}")
    return who


def stim(context: RuleContext, who: RtSheet, lasts: Length | None) -> RtSheet:
    length = seconds_of(lasts or RolledTime(STIM_ROUNDS, "round"), context.roll, who.id, "of stim")
    woken = who.own_state == "unconscious"
    context.tell(who, f"takes a stim for {span(length)}{', and wakes' if woken else ''}")
    return replace(
        roused(context, who),
        doses=tuple(sorted((*who.doses, Dose(context.now + length, length)))),
        stim_woke=who.stim_woke or woken,
        unconscious_since=None,
        held=NO_POINTS,
        held_wounds=0,
    )


def end_dose(context: RuleContext, who: RtSheet) -> RtSheet:
    who = take_level(context, replace(who, doses=who.doses[1:]), " as a stim wears off")
    if who.stim_woke and not who.doses:
        return pass_out(context, replace(who, stim_woke=False))
    return who


def after_the_dose(who: RtSheet) -> str:
    """What the end of the next dose will do, as things stand."""
    if who.state == "awake" and (who.exhausted or (who.stim_woke and len(who.doses) == 1)):
        return "collapses"
    return "is exhausted" if who.levels == who.capacity else "takes a level"


def afflict(context: RuleContext, who: RtSheet, condition: str, every: int | None) -> RtSheet:
    if condition != "infected":
        context.tell(who, f"gains the condition {condition}")
        return replace(who, afflictions=tuple(sorted({*who.afflictions, condition})))
    every = every or _INFECTION_INTERVAL
    context.tell(who, f"is infected, with a test every {span(every)}")
    return replace(who, infection=Infection(context.now, every))


def cannot_afflict(who: RtSheet, condition: str, every: int | None) -> str | None:
    if condition != "infected":
        only = f"cannot have {condition} at an interval: only infection has one"
        return Never(only) if every else None
    return (
        "has an infection that has already spread"
        if who.infection and who.infection.spread
        else None
    )


def cure(context: RuleContext, who: RtSheet, condition: str) -> RtSheet:
    if condition == "infected":
        context.tell(who, "is cured of the infection")
        return replace(who, infection=None)
    who = replace(who, afflictions=tuple(each for each in who.afflictions if each != condition))
    still = ", but still has it from another cause" if condition in who.conditions else ""
    context.tell(who, f"is treated for the condition {condition}{still}")
    return who


def cannot_cure(who: RtSheet, condition: str) -> str | None:
    if condition in who.afflictions or (condition == "infected" and who.infection):
        return None
    if condition not in who.conditions:
        return f"does not have the condition {condition}"
    if condition == "fevered":
        return "is fevered by the infection: cure that"
    return f"has {condition} from going without: only food or water ends it"


def fight_infection(context: RuleContext, who: RtSheet) -> RtSheet:
    assert who.infection is not None
    if context.check(toughness_test(context, who, "Infection")):
        context.tell(who, "keeps the infection from spreading", routine=True)
        return who
    context.tell(who, "is fevered, as the infection spreads")
    return replace(who, infection=replace(who.infection, spread=True))


def _healed(who: RtSheet, wounds: int) -> RtSheet:
    damage = max(0, who.damage - wounds)
    return replace(who, damage=damage, held_wounds=min(who.held_wounds, damage))


def wounds_left(who: RtSheet) -> str:
    return f"0 and {who.critical} critical" if who.critical else str(who.wounds_left)
