"""Builds the status and reference tables that are shown for A.I.F. characters."""

from collections.abc import Iterator
from itertools import accumulate

from tracker.rules.model import Options, countdown, full_duration, interval_words
from tracker.rules.spec import (
    Detail,
    Gauge,
    ReadContext,
    ReferenceTable,
    Reminder,
    Shape,
    Status,
    TraitValue,
    Trouble,
    pool_tone,
)
from tracker.rules.systems.aif.attack_rolls import DUCK, OFF_BALANCE, off_balance
from tracker.rules.systems.aif.options import DYING_TIME
from tracker.rules.systems.aif.sheet import DEATH_BELOW, HEALING, SCALES, AifSheet, conversion
from tracker.rules.systems.aif.weapons import names_a_scale
from tracker.rules.text import capitalized, format_number, signed

_STAGES = "Stages"


def shape(character: AifSheet) -> Shape:
    """Return "fresh" if unhurt, "exhausted" at 0 stamina or less, and otherwise "fatigued"."""
    return "exhausted" if character.left <= 0 else "fatigued" if character.damage else "fresh"


def vitals(character: AifSheet) -> tuple[float, float]:
    """Return fatigue, which is always 0 in A.I.F., and remaining health from 0 to 1."""
    return 0.0, max(0.0, (character.left - DEATH_BELOW) / (character.maximum - DEATH_BELOW))


def describe_derived_values(character: AifSheet) -> str:
    words = f"Maximum stamina: {character.maximum} ({character.scale} scale)"
    if character.scale != "small" and not all(map(names_a_scale, character.weapons)):
        return f"A weapon is small scale unless you add “{character.scale}” to it.\n{words}"
    return words


def usual_unit(character: AifSheet) -> int:
    """Return 1 for their own scale, or 0 for small points, in which a PC's species is given."""
    return int(character.scale != "small" and (character.is_machine or character.role != "pc"))


def starting_stamina(character: AifSheet) -> str:
    return str(character.base) if character.scale == "small" else f"{character.base} small"


def stamina_units(character: AifSheet) -> tuple[str, str]:
    return "Small points", f"{capitalized(character.scale)} points"


def running_totals(character: AifSheet) -> list[tuple[int, ...]]:
    """Return the stamina at the start and after each stage, in small points and in their scale."""
    totals = accumulate((points for _, points in character.stages), initial=character.base)
    return [(total, max(1, total // SCALES[character.scale])) for total in totals]


def status(context: ReadContext, character: AifSheet) -> Status:
    left, maximum = character.left, character.maximum
    gauge = Gauge(
        "Stamina",
        f"{format_number(left)} / {maximum}",
        left,
        maximum,
        pool_tone(left, maximum),
        lambda value: {"damage": str(maximum - value)},
        is_pool=True,
        meaning="Each hit may knock them out" if left <= 0 and character.state == "awake" else "",
    )
    harm = Trouble("damaged" if character.is_machine else "hurt")
    if left <= 0:
        harm = Trouble("out of stamina", gravity=1)
    willpower = TraitValue("willpower", "Willpower", str(character.willpower))
    reminders = []
    if duck := context.this_round(character).defence(DUCK):
        text = f"An attack must beat {duck.total} this round"
        reminders.append(Reminder("Duck", text, f"ducked with {duck.total}", "muted"))
    if character.dying_since is not None:
        time_left = max(0, character.dying_since + context.options[DYING_TIME] - context.now)
        how = "Repairing" if character.is_machine else "Healing"
        cure = f"{how} {character.needed_to_live} stamina"
        reminders.append(Reminder("Dying", f"{cure} within {countdown(time_left)} will stop it"))
    scale = [f"{capitalized(character.scale)} scale"] if character.scale != "small" else []
    return Status(
        headline=(harm,) if character.damage else (),
        healthy_word="undamaged" if character.is_machine else "unhurt",
        gauges=(gauge,),
        conditions=(Trouble("dying"),) if character.dying_since is not None else (),
        consequences=tuple(_consequences(character)),
        background=(_STAGES,),
        counts=tuple(reminders),
        tags=(*([capitalized(character.kind)] if character.is_machine else ()), *scale),
        skills=() if character.is_vehicle else (willpower,),
        numbers=tuple(_bonuses(character)),
        report={
            "scale": character.scale,
            "stamina": left,
            "maximum": maximum,
            "earned": character.earned,
            "this_round": {"duck": duck and duck.total},
        },
    )


def _bonuses(character: AifSheet) -> Iterator[TraitValue]:
    for name in ("duck", "hand-to-hand", "parry", "medic", "technician"):
        if bonus := getattr(character, name.replace("-", "_")):
            yield TraitValue(name, capitalized(name.replace("-", " ")), signed(bonus))


def _consequences(character: AifSheet) -> Iterator[Detail]:
    if off_balance(character):
        yield "Defence", f"Ducks and parries at {signed(OFF_BALANCE)}"
    size = SCALES[character.scale]
    if size > 1:
        yield "Scale", f"A hit of fewer than {size} small points does nothing"
    if period := HEALING[character.healing_pace] * size:
        label = "Self-repair" if character.is_machine else "Healing"
        yield label, f"1 stamina every {interval_words(period)}"
    if character.stages:
        stages = ", ".join(f"{name} {signed(points)}" for name, points in character.stages)
        total = f"That makes {character.earned} small points"
        yield _STAGES, f"{character.base} at the start, {stages}. {total}"


def own_tables(character: AifSheet) -> tuple[ReferenceTable, ...]:
    """Return how their stamina has grown, and what a weapon of each scale does to them."""
    units = stamina_units(character)[: 1 if character.scale == "small" else 2]
    steps = [("At the start", ""), *((name, signed(points)) for name, points in character.stages)]
    stages = [("Stage", "Award", *units)] + [
        (*step, *map(str, totals[: len(units)]))
        for step, totals in zip(steps, running_totals(character), strict=True)
    ]
    hits = [("Weapon's scale", "Damage")]
    hits += [(capitalized(each), conversion(each, character.scale)) for each in SCALES]
    scale = ReferenceTable(f"Hits on {character.scale} scale", hits)
    return (ReferenceTable(_STAGES, stages), scale) if character.stages else (scale,)


def reference(options: Options) -> tuple[ReferenceTable, ...]:
    """Return the tables of rules to print, as this campaign's house rules have them."""
    scales = [("Weapon", *(f"on {scale}" for scale in SCALES))]
    scales += [(capitalized(it), *(conversion(it, other) for other in SCALES)) for it in SCALES]
    dying_time = options[DYING_TIME]
    death = f"They die after {full_duration(dying_time)}." if dying_time else "They die at once."
    thresholds = [
        ("Stamina", "What happens"),
        ("0 or less", "They pass out, unless 2D is below their willpower plus their stamina."),
        (f"Below {format_number(DEATH_BELOW)}", death),
    ]
    attacks = [
        ("Weapon", "Attack", "Defence"),
        ("Ranged", "2D + weapon", "2D + duck, once a round"),
        ("Melee", "2D + weapon + hand to hand", "2D + hand to hand + parry, each time"),
    ]
    return (
        ReferenceTable("Attacks: a tie does half, and the stunned or prone defend at −10", attacks),
        ReferenceTable("Damage across scales, rounded down", scales),
        ReferenceTable("Running out of stamina", thresholds),
    )
