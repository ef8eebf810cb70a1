"""An hour's rest and a night's sleep (R6 to R8)."""

from operator import sub

from msgspec.structs import replace

from tracker.rules.spec.context import ReadContext, RuleContext
from tracker.rules.systems.rogue_trader.checks import label
from tracker.rules.systems.rogue_trader.options import SLEEP_CLEARS_DEPRIVATION, WEATHER
from tracker.rules.systems.rogue_trader.sheet import RtSheet, changed
from tracker.rules.systems.rogue_trader.tables import NIGHT_REPAIRS, ORDER
from tracker.rules.text.words import counted, listed


def hour_gives(who: RtSheet, at: int) -> str | None:
    """What the hour of rest that ends then would do: `level`, `point` or nothing."""
    can_mend = who.drained != who.held and who.infection is None and not who.sleep.reaches(at)
    if can_mend and (who.rest_for == "damage" or not who.temporary):
        return "point"
    return "level" if who.temporary else None


def rest_an_hour(context: RuleContext, who: RtSheet) -> RtSheet:
    if hour_gives(who, context.now) == "level":
        who = replace(who, temporary=who.temporary - 1)
        left = f"{who.levels} of {who.capacity}" if who.levels else "none left"
        context.tell(who, f"rests off a temporary level: {left}")
        return who
    who, characteristic = _repair_a_point(who)
    regains = f"regains a point of {label(characteristic)}: {who.current(characteristic)}"
    context.tell(who, regains, routine=True)
    return who


def poor_night(context: ReadContext, who: RtSheet) -> str | None:
    """Why the next full sleep will be a poor one, if it will."""
    if who.sheltered or who.safe:
        return None
    if not who.bed:
        return "no bed"
    return "bad weather" if not who.cover and context.options[WEATHER] == "bad" else None


def sleep_the_night(context: RuleContext, before: RtSheet) -> RtSheet:
    who = before if before.infection else _mend_overnight(before)
    hunger, thirst = who.hunger, who.thirst
    if context.options[SLEEP_CLEARS_DEPRIVATION]:
        who = replace(who, hunger=replace(hunger, levels=0), thirst=replace(thirst, levels=0))
    permanent = who.hunger.levels + who.thirst.levels
    poor = poor_night(context, who)
    if poor and not who.wasting and permanent <= who.capacity:
        permanent += 1
    who = replace(
        who,
        temporary=0,
        permanent=permanent,
        unconscious_since=None,
        stim_woke=False,
        slept_at=context.now,
        vigil_at=None,
        sheltered=False,
        sleep=replace(who.sleep, broken=0) if who.sleep.broken else who.sleep,
    )
    if context.recording:
        _tell_of_the_night(context, before, who, poor)
    return who


def _repair_a_point(who: RtSheet) -> tuple[RtSheet, str]:
    mendable = list(map(sub, who.drained, who.held))
    characteristic = ORDER[mendable.index(max(mendable))]
    return replace(who, drained=changed(who.drained, characteristic, -1)), characteristic


def _mend_overnight(who: RtSheet) -> RtSheet:
    for _ in range(NIGHT_REPAIRS):
        if who.drained == who.held:
            break
        who = _repair_a_point(who)[0]
    if who.damage == who.held_wounds:
        return who
    lodged = who.sheltered or who.lodged
    healed = who.toughness_bonus if who.lightly_wounded and lodged else 1
    return replace(who, damage=max(who.held_wounds, who.damage - healed))


def _tell_of_the_night(
    context: RuleContext, before: RtSheet, who: RtSheet, poor: str | None
) -> None:
    changes = []
    if (who.temporary, who.permanent) != (before.temporary, before.permanent):
        changes.append(f"fatigue {before.levels} → {who.levels}")
    if points := sum(before.drained) - sum(who.drained):
        changes.append(f"{counted(points, 'characteristic point')} repaired")
    if who.damage != before.damage:
        changes.append(f"{counted(before.damage - who.damage, 'wound')} healed")
    if who.state != before.state:
        changes.append("conscious again")
    routine = (who.levels, who.state) == (before.levels, before.state)
    night = f"has a poor night ({poor})" if poor else "has a full sleep"
    context.tell(who, f"{night}: {listed(changes)}" if changes else night, routine=routine)
