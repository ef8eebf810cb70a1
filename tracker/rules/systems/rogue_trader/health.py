"""Healing, characteristic damage, stims, conditions and infection (R14 to R16, M4)."""

from msgspec.structs import replace

from tracker.rules.model.gametime import HOUR, full_duration
from tracker.rules.model.rolls import Purpose
from tracker.rules.spec.bearing import ended, roused
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.spec.durations import Length, RolledTime, seconds_of
from tracker.rules.systems.rogue_trader.checks import label, test_of, toughness_test
from tracker.rules.systems.rogue_trader.fatigue import pass_out, take_level
from tracker.rules.systems.rogue_trader.sheet import NO_POINTS, Dose, Infection, RtSheet, changed
from tracker.rules.systems.rogue_trader.tables import STAUNCHING_MODIFIER, STIM_ROUNDS
from tracker.rules.text.refusal import PermanentObstacle

_INFECTION_INTERVAL = 12 * HOUR
_BLOOD_LOSS = "blood-loss"


def untreatable(character: RtSheet) -> str | None:
    if character.bears(_BLOOD_LOSS):
        return None
    if not character.damage:
        return "has no damage to treat"
    return "has had first aid since they were last hurt" if character.treated else None


def treat(context: RuleContext, character: RtSheet, medic: RtSheet) -> RtSheet:
    bleeding = character.bears(_BLOOD_LOSS)
    harder = (STAUNCHING_MODIFIER * bleeding, "blood loss")
    helps = context.check(test_of(context, medic, Purpose.TEST, "First aid", "medicae", harder))
    giver = "their own" if medic.id == character.id else f"{medic.name}'s"
    context.tell(character, f"is {'helped' if helps else 'not helped'} by {giver} first aid")
    if bleeding:
        return ended(context, character, lambda each: helps and each.is_called(_BLOOD_LOSS))
    character = replace(character, treated=True)
    wounds = medic.current("intelligence") // 10 if character.lightly_wounded else 1
    return heal(context, character, wounds) if helps else character


def heal(context: RuleContext, character: RtSheet, wounds: int) -> RtSheet:
    context.tell(character, f"is healed: {heal_preview(context, character, wounds)}")
    return _healed(character, wounds)


def heal_preview(context: ReadContext, character: RtSheet, wounds: int) -> str:
    return f"wounds {wounds_left(character)} → {wounds_left(_healed(character, wounds))}"


def drain(context: RuleContext, character: RtSheet, characteristic: str, points: int) -> RtSheet:
    was = character.current(characteristic)
    character = replace(
        character, drained=changed(character.drained, characteristic, min(was, points))
    )
    context.tell(
        character, f"loses {label(characteristic)}: {was} → {character.current(characteristic)}"
    )
    return character


def stim(context: RuleContext, character: RtSheet, lasts: Length | None) -> RtSheet:
    length = seconds_of(
        lasts or RolledTime(STIM_ROUNDS, "round"), context.roll, character.id, "of stim"
    )
    woken = character.own_state == "unconscious"
    context.tell(
        character, f"takes a stim for {full_duration(length)}{', and wakes' if woken else ''}"
    )
    return replace(
        roused(context, character),
        doses=tuple(sorted((*character.doses, Dose(context.now + length, length)))),
        stim_woke=character.stim_woke or woken,
        unconscious_since=None,
        held=NO_POINTS,
        held_wounds=0,
    )


def end_dose(context: RuleContext, character: RtSheet) -> RtSheet:
    character = take_level(
        context, replace(character, doses=character.doses[1:]), " as a stim wears off"
    )
    if character.stim_woke and not character.doses:
        return pass_out(context, replace(character, stim_woke=False))
    return character


def after_the_dose(character: RtSheet) -> str:
    """What the end of the next dose will do, as things stand."""
    if character.state == "awake" and (
        character.exhausted or (character.stim_woke and len(character.doses) == 1)
    ):
        return "collapses"
    return "is exhausted" if character.levels == character.capacity else "takes a level"


def afflict(context: RuleContext, character: RtSheet, condition: str, every: int | None) -> RtSheet:
    if condition != "infected":
        context.tell(character, f"gains the condition {condition}")
        return replace(character, afflictions=tuple(sorted({*character.afflictions, condition})))
    every = every or _INFECTION_INTERVAL
    context.tell(character, f"is infected, with a test every {full_duration(every)}")
    return replace(character, infection=Infection(context.now, every))


def cannot_afflict(character: RtSheet, condition: str, every: int | None) -> str | None:
    if condition != "infected":
        only = f"cannot have {condition} at an interval: only infection has one"
        return PermanentObstacle(only) if every else None
    return (
        "has an infection that has already spread"
        if character.infection and character.infection.spread
        else None
    )


def cure(context: RuleContext, character: RtSheet, condition: str) -> RtSheet:
    if condition == "infected":
        context.tell(character, "is cured of the infection")
        return replace(character, infection=None)
    character = replace(
        character, afflictions=tuple(each for each in character.afflictions if each != condition)
    )
    still = ", but still has it from another cause" if condition in character.conditions else ""
    context.tell(character, f"is treated for the condition {condition}{still}")
    return character


def cannot_cure(character: RtSheet, condition: str) -> str | None:
    if condition in character.afflictions or (condition == "infected" and character.infection):
        return None
    if condition not in character.conditions:
        return f"does not have the condition {condition}"
    if condition == "fevered":
        return "is fevered by the infection: cure that"
    return f"has {condition} from going without: only food or water ends it"


def fight_infection(context: RuleContext, character: RtSheet) -> RtSheet:
    assert character.infection is not None
    if context.check(toughness_test(context, character, "Infection")):
        context.tell(character, "keeps the infection from spreading", routine=True)
        return character
    context.tell(character, "is fevered, as the infection spreads")
    return replace(character, infection=replace(character.infection, spread=True))


def _healed(character: RtSheet, wounds: int) -> RtSheet:
    damage = max(0, character.damage - wounds)
    return replace(character, damage=damage, held_wounds=min(character.held_wounds, damage))


def wounds_left(character: RtSheet) -> str:
    return (
        f"0 and {character.critical} critical" if character.critical else str(character.wounds_left)
    )
