"""Says what rest and sleep would do for a Rogue Trader character, and when."""

from functools import partial

from msgspec.structs import replace

from tracker.rules.model import HOUR, NIGHT, countdown
from tracker.rules.spec import (
    ReadContext,
    Rest,
    RestStep,
    is_unable_to_recover_for_long,
    once_able_to_recover,
    outlook_without_recovery,
)
from tracker.rules.systems.rogue_trader.needs import deprivation_of
from tracker.rules.systems.rogue_trader.options import SLEEP_CLEARS_DEPRIVATION
from tracker.rules.systems.rogue_trader.rest import benefit_of_rest, why_sleep_is_poor
from tracker.rules.systems.rogue_trader.sheet import RtSheet
from tracker.rules.systems.rogue_trader.tables import NEEDS
from tracker.rules.text import count_with_noun, join_words, unhyphenated


def describe_rest(context: ReadContext, character: RtSheet) -> Rest:
    now, is_asleep = context.now, character.activity == "sleeping"
    to_hour = HOUR - (now - character.rest.since) % HOUR if character.rest.reaches(now) else HOUR
    to_morning = NIGHT - (now - character.sleep.since) % NIGHT if is_asleep else NIGHT
    benefit = benefit_of_rest(context, character, now + to_hour)
    hour_is_next = bool(benefit) and not (is_asleep and to_morning <= to_hour)
    night_is_next = not hour_is_next and (is_asleep or bool(character.permanent))
    hourly = "1 point repaired" if benefit == "point" else "1 level less"
    recovers = not context.cannot(character, "recover")
    hourly = hourly if recovers or benefit else "no recovery"
    is_stuck = is_unable_to_recover_for_long(context, character)
    later = once_able_to_recover(context, character)
    # A full sleep clears fatigue only if it ends after they can recover again.
    nights_lost = max(0, 1 + (later[0] - now - to_morning) // NIGHT) if later else 0
    nightly = f"in {countdown(to_morning)}" if is_asleep else "8 hours"
    levels = count_with_noun(character.levels, "level")
    rest = Rest(
        recovering_from=f"{levels} of fatigue" if character.levels else "",
        ladder=(
            RestStep("Each hour", "next" if hour_is_next else "later", hourly),
            RestStep("Full sleep", "next" if night_is_next else "later", nightly),
        ),
        outlook=partial(_outlook, context, character, to_hour),
        sleep_needed=to_morning + NIGHT * nights_lost
        if character.permanent and not is_stuck
        else 0,
        is_in_vain=is_stuck or bool(needs_that_keep_fatigue(context, character)),
    )
    if hour_is_next:
        goal = "to repair a point" if benefit == "point" else "to recover a level"
        step = "Repairs a point" if benefit == "point" else "Less fatigue"
        return replace(rest, left=to_hour, length=HOUR, goal=goal, next_step=step)
    if is_asleep:
        goal = "to a full sleep"
        return replace(rest, left=to_morning, length=NIGHT, goal=goal, next_step="Full sleep")
    return rest


def needs_that_keep_fatigue(context: ReadContext, character: RtSheet) -> list[str]:
    """Return the food or water without which some of their fatigue stays."""
    if context.options[SLEEP_CLEARS_DEPRIVATION]:
        return []
    return [need.store for need in NEEDS.values() if deprivation_of(character, need).levels]


def _outlook(context: ReadContext, character: RtSheet, to_hour: int) -> str:
    """Say what stands between the character and being fresh, starting with what is hardest."""
    if character.levels and context.cannot(character, "recover"):
        return outlook_without_recovery(context, character)
    if unmet := needs_that_keep_fatigue(context, character):
        return f"Some fatigue stays until they have {join_words(unmet)} and sleep."
    if reason := why_sleep_is_poor(context, character):
        lead = "They will wake with" if character.activity == "sleeping" else "Sleep would leave"
        return f"{lead} 1 level of fatigue: {unhyphenated(reason)}."
    if character.permanent:
        return (
            f"Only a full sleep clears {count_with_noun(character.permanent, 'level')} of fatigue."
        )
    if character.temporary:
        return f"Fresh after {countdown(to_hour + HOUR * (character.temporary - 1))} of rest."
    if character.damage and not character.infection:
        return "A full sleep will heal some wounds."
    return "There is no fatigue to rest off."
