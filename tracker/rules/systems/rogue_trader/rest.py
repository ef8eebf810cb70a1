"""An hour's rest and a night's sleep (R6 to R8)."""

from operator import sub

from msgspec.structs import replace

from tracker.rules.model.facts import fact
from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.systems.rogue_trader.checks import label
from tracker.rules.systems.rogue_trader.options import SLEEP_CLEARS_DEPRIVATION, WEATHER
from tracker.rules.systems.rogue_trader.sheet import RtSheet, changed
from tracker.rules.systems.rogue_trader.tables import NIGHT_REPAIRS, ORDER


def hour_gives(character: RtSheet, at: int) -> str | None:
    """What the hour of rest that ends then would do: `level`, `point` or nothing."""
    can_mend = (
        character.drained != character.held
        and character.infection is None
        and not character.sleep.reaches(at)
    )
    if can_mend and (character.rest_for == "damage" or not character.temporary):
        return "point"
    return "level" if character.temporary else None


def rest_an_hour(context: RuleContext, character: RtSheet) -> RtSheet:
    if hour_gives(character, context.now) == "level":
        character = replace(character, temporary=character.temporary - 1)
        kind = "rt.level-rested-off" if character.levels else "rt.last-level-rested-off"
        context.record(character, kind, levels=character.levels, capacity=character.capacity)
        return character
    character, characteristic = _repair_a_point(character)
    trait, value = label(characteristic), character.current(characteristic)
    context.record(character, "rt.point-regained", routine=True, trait=trait, value=value)
    return character


def poor_night(context: ReadContext, character: RtSheet) -> str | None:
    """Why the next full sleep will be a poor one, if it will."""
    if character.sheltered or character.in_downtime:
        return None
    if not character.bed:
        return "no bed"
    return "bad weather" if not character.cover and context.options[WEATHER] == "bad" else None


def sleep_the_night(context: RuleContext, before: RtSheet) -> RtSheet:
    character = before if before.infection else _mend_overnight(before)
    hunger, thirst = character.hunger, character.thirst
    if context.options[SLEEP_CLEARS_DEPRIVATION]:
        character = replace(
            character, hunger=replace(hunger, levels=0), thirst=replace(thirst, levels=0)
        )
    permanent = character.hunger.levels + character.thirst.levels
    poor = poor_night(context, character)
    if poor and not character.wasting and permanent <= character.capacity:
        permanent += 1
    character = replace(
        character,
        temporary=0,
        permanent=permanent,
        unconscious_since=None,
        stim_woke=False,
        slept_at=context.now,
        vigil_at=None,
        sheltered=False,
        sleep=replace(character.sleep, broken=0) if character.sleep.broken else character.sleep,
    )
    if context.recording:
        _record_the_night(context, before, character, poor)
    return character


def _repair_a_point(character: RtSheet) -> tuple[RtSheet, str]:
    mendable = list(map(sub, character.drained, character.held))
    characteristic = ORDER[mendable.index(max(mendable))]
    return replace(
        character, drained=changed(character.drained, characteristic, -1)
    ), characteristic


def _mend_overnight(character: RtSheet) -> RtSheet:
    for _ in range(NIGHT_REPAIRS):
        if character.drained == character.held:
            break
        character = _repair_a_point(character)[0]
    if character.damage == character.held_wounds:
        return character
    lodged = character.sheltered or character.lodged
    healed = character.toughness_bonus if character.lightly_wounded and lodged else 1
    return replace(character, damage=max(character.held_wounds, character.damage - healed))


def _record_the_night(
    context: RuleContext, before: RtSheet, character: RtSheet, poor: str | None
) -> None:
    changes = []
    if (character.temporary, character.permanent) != (before.temporary, before.permanent):
        changes.append(
            fact("change", label="fatigue", before=before.levels, after=character.levels)
        )
    if points := sum(before.drained) - sum(character.drained):
        changes.append(fact("rt.points-repaired", points=points))
    if character.damage != before.damage:
        changes.append(fact("rt.wounds-healed", wounds=before.damage - character.damage))
    if character.state != before.state:
        changes.append(fact("rt.conscious-again"))
    routine = (character.levels, character.state) == (before.levels, before.state)
    if poor:
        context.record(
            character, "rt.poor-night", routine=routine, why=poor, changes=tuple(changes)
        )
    else:
        context.record(character, "rt.full-sleep", routine=routine, changes=tuple(changes))
