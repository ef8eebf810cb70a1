"""Handles healing, first aid, characteristic damage and stims (R14, M4)."""

from msgspec.structs import replace

from tracker.rules.model import GM_MODIFIER, Fact, Purpose, Term, fact
from tracker.rules.spec import (
    Expectation,
    Length,
    ReadContext,
    RolledTime,
    RuleContext,
    end_effects,
    end_knockouts,
    needs_consciousness,
    seconds_of,
)
from tracker.rules.systems.rogue_trader.abilities import heals_quickly
from tracker.rules.systems.rogue_trader.checks import characteristic_test
from tracker.rules.systems.rogue_trader.fatigue import pass_out, take_level
from tracker.rules.systems.rogue_trader.sheet import NO_POINTS, Dose, RtSheet, add_points
from tracker.rules.systems.rogue_trader.tables import STAUNCHING_MODIFIER, STIM_ROUNDS
from tracker.rules.text import PermanentObstacle, count_with_noun

_BLOOD_LOSS = "blood-loss"


def cannot_give_first_aid(character: RtSheet) -> str | None:
    if not character.medicae:
        return PermanentObstacle("has no Medicae")
    return needs_consciousness(character)


def cannot_be_treated(character: RtSheet) -> str | None:
    """Return why first aid cannot help the character, or None if it can."""
    if character.has_effect(_BLOOD_LOSS):
        return None
    if not character.damage:
        return "has no damage to treat"
    return "has had first aid since they were last hurt" if character.treated else None


def treat(context: RuleContext, patient: RtSheet, modifier: int) -> RtSheet:
    """Test Medicae to stop the patient's blood loss or, if there is none, to heal wounds."""
    medic, blood_loss = context.actor_on(patient), patient.effect_named(_BLOOD_LOSS)
    terms = [Term(STAUNCHING_MODIFIER, "rt.blood-loss", blood_loss.secret)] if blood_loss else []
    terms.append(Term(modifier, GM_MODIFIER))
    reason = fact("rt.first-aid")
    roll = characteristic_test(context, medic, Purpose.TEST, reason, "medicae", *terms)
    succeeded = context.check(roll)
    kind = "rt.first-aid-helps" if succeeded else "rt.first-aid-fails"
    context.record(patient, kind, own=medic is patient)
    if blood_loss:
        return end_effects(context, patient, lambda each: succeeded and each.is_named(_BLOOD_LOSS))
    patient = replace(patient, treated=True)
    wounds = medic.current("intelligence") // 10 if heals_quickly(context, patient) else 1
    return heal(context, patient, wounds) if succeeded else patient


def heal(context: RuleContext, character: RtSheet, wounds: int) -> RtSheet:
    context.record(character, "rt.healed", change=heal_preview(context, character, wounds))
    return _with_wounds_healed(character, wounds)


def heal_preview(context: ReadContext, character: RtSheet, wounds: int) -> Fact:
    before, after = wounds_left(character), wounds_left(_with_wounds_healed(character, wounds))
    return fact("change", label="wounds", before=before, after=after)


def expect_healing(context: ReadContext, character: RtSheet, wounds: int) -> Expectation:
    after = _with_wounds_healed(character, wounds)
    headline = f"Wounds {character.wounds_left} → {after.wounds_left}"
    critical = f"Critical damage {character.critical} → {after.critical}"
    is_all_critical = character.critical and not after.wounds_left
    return Expectation(
        critical if is_all_critical else headline,
        f"{critical}." if character.critical and not is_all_critical else "",
        f"Heal {count_with_noun(character.damage - after.damage, 'wound')}",
        after.wounds - after.damage,
    )


def drain(context: RuleContext, character: RtSheet, characteristic: str, points: int) -> RtSheet:
    """Damage a characteristic, but not below 0."""
    before = character.current(characteristic)
    drained = add_points(character.drained, characteristic, min(before, points))
    character = replace(character, drained=drained)
    after = character.current(characteristic)
    context.record(character, "rt.drained", trait=characteristic, before=before, after=after)
    return character


def stim(context: RuleContext, character: RtSheet, lasts: Length | None) -> RtSheet:
    """Give a dose of stim, which hides fatigue and wakes an unconscious character."""
    lasts = lasts or RolledTime(STIM_ROUNDS, "round")
    length = seconds_of(lasts, context.roll, character.id, "rt.stim-length")
    was_unconscious = character.own_state == "unconscious"
    context.record(character, "rt.stim-wakes" if was_unconscious else "rt.stim", seconds=length)
    return replace(
        end_knockouts(context, character),
        doses=tuple(sorted((*character.doses, Dose(context.now + length, length)))),
        stim_woke=character.stim_woke or was_unconscious,
        unconscious_since=None,
        held=NO_POINTS,
        held_wounds=0,
    )


def end_dose(context: RuleContext, character: RtSheet) -> RtSheet:
    """End the next dose of stim, which costs a level of fatigue.

    A character whom a stim woke passes out again when the last dose ends.
    """
    character = replace(character, doses=character.doses[1:])
    character = take_level(context, character, fact("rt.stim-wears-off"))
    if character.stim_woke and not character.doses:
        return pass_out(context, replace(character, stim_woke=False))
    return character


def collapses_after_dose(character: RtSheet) -> bool:
    """Return whether the character, as they are now, will pass out when the next dose ends."""
    last_dose_wakes = character.stim_woke and len(character.doses) == 1
    return character.state == "awake" and (character.exhausted or last_dose_wakes)


def _with_wounds_healed(character: RtSheet, wounds: int) -> RtSheet:
    damage = max(0, character.damage - wounds)
    return replace(character, damage=damage, held_wounds=min(character.held_wounds, damage))


def wounds_left(character: RtSheet) -> Fact | int:
    """Return the wounds left for the log, or a fact that gives the critical damage if any."""
    if character.critical:
        return fact("rt.critical-wounds", critical=character.critical)
    return character.wounds_left
