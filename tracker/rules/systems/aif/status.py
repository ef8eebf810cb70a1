"""This module builds the status and reference tables that are shown for A.I.F. characters."""

from tracker.rules.model.gametime import countdown, full_duration
from tracker.rules.model.options import Options
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.status import Gauge, ReferenceTable, Reminder, Shape, Status, Trouble
from tracker.rules.systems.aif.options import DYING_TIME
from tracker.rules.systems.aif.sheet import DEATH_BELOW, SCALES, AifSheet
from tracker.rules.text.words import capitalized, format_number, signed

_MAX_STAGES_SHOWN = 8


def shape(character: AifSheet) -> Shape:
    """Return "fresh" if unhurt, "exhausted" at 0 stamina or less, and otherwise "fatigued"."""
    return "exhausted" if character.left <= 0 else "fatigued" if character.damage else "fresh"


def vitals(character: AifSheet) -> tuple[float, float]:
    """Return fatigue, which is always 0 in A.I.F., and remaining health from 0 to 1."""
    return 0.0, max(0.0, (character.left - DEATH_BELOW) / (character.maximum - DEATH_BELOW))


def describe_derived_values(character: AifSheet) -> str:
    """Describe how the character's maximum stamina is calculated."""
    parts = " + ".join(map(str, (character.base, *(points for _, points in character.stages))))
    total_text = f"{parts} = {character.earned}" if character.stages else parts
    return f"{total_text} small points: a maximum of {character.maximum} {character.scale}."


def status(context: ReadContext, character: AifSheet) -> Status:
    gauge = Gauge(
        "Stamina",
        f"{format_number(character.left)} of {character.maximum} left",
        character.damage,
        character.maximum - DEATH_BELOW,
        "bad" if character.left <= 0 else "warn",
        lambda damage: {"damage": str(damage)},
        marks=(
            (character.maximum, "0"),
            (character.maximum - DEATH_BELOW, format_number(DEATH_BELOW)),
        ),
    )
    harm = Trouble("out of stamina", gravity=1) if character.left <= 0 else Trouble("hurt")
    consequences = []
    if character.state != "awake":
        consequences.append(("Movement", "none; cannot act"))
    elif character.left <= 0:
        consequences.append(("Hits", "each brings a consciousness roll"))
    if character.scale != "small":
        consequences.append(("Scale", f"small hits under {SCALES[character.scale]} glance off"))
    reminders = []
    if character.dying_since is not None:
        time_left = countdown(
            max(0, character.dying_since + context.options[DYING_TIME] - context.now)
        )
        reminders.append(
            Reminder("Dying", f"{time_left} left; heal {DEATH_BELOW - character.left} to end it")
        )
    numbers = [("Scale", character.scale), ("Earned", f"{character.earned} small points")]
    return Status(
        headline=(harm,) if character.damage else (),
        healthy_word="unhurt",
        gauges=(gauge,),
        conditions=(Trouble("dying"),) if character.dying_since is not None else (),
        consequences=tuple(consequences),
        counts=tuple(reminders),
        traits=()
        if character.is_vehicle
        else (("willpower", "Willpower", str(character.willpower)),),
        numbers=(
            *numbers,
            ("Healing", character.healing_pace),
            *((name, signed(points)) for name, points in character.stages[:_MAX_STAGES_SHOWN]),
        ),
        report={
            "scale": character.scale,
            "stamina": character.left,
            "maximum": character.maximum,
            "earned": character.earned,
        },
    )


def reference(options: Options) -> tuple[ReferenceTable, ...]:
    """Return the quick-reference tables, adjusted to the campaign's house rules."""
    conversion = [("Weapon", *(f"on {scale}" for scale in SCALES))] + [
        (
            capitalized(weapon),
            *(
                f"\N{MULTIPLICATION SIGN} {size // other}"
                if size >= other
                else f"÷ {other // size}"
                for other in SCALES.values()
            ),
        )
        for weapon, size in SCALES.items()
    ]
    dying_time = options[DYING_TIME]
    thresholds = [
        ("Stamina", "What happens"),
        ("0 or less", "2D below willpower + stamina, or out"),
        (
            f"Below {format_number(DEATH_BELOW)}",
            f"dead after {full_duration(dying_time)}" if dying_time else "dead at once",
        ),
    ]
    return ReferenceTable("Damage across scales, rounded down", conversion), ReferenceTable(
        "Thresholds", thresholds
    )
