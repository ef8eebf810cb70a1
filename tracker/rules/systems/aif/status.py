"""What is shown of an A.I.F. character."""

from tracker.rules.model.gametime import countdown, span
from tracker.rules.model.options import Options
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.status import Gauge, ReferenceTable, Shape, Status
from tracker.rules.systems.aif.options import DYING_TIME
from tracker.rules.systems.aif.sheet import DEATH_BELOW, SCALES, AifSheet
from tracker.rules.text.words import capital, figure, signed

_MOST_STAGES_SHOWN = 8


def shape(who: AifSheet) -> Shape:
    return "exhausted" if who.left <= 0 else "fatigued" if who.damage else "fresh"


def reading(who: AifSheet) -> tuple[float, float]:
    return 0.0, max(0.0, (who.left - DEATH_BELOW) / (who.maximum - DEATH_BELOW))


def working(who: AifSheet) -> str:
    parts = " + ".join(map(str, (who.base, *(points for _, points in who.stages))))
    earned = f"{parts} = {who.earned}" if who.stages else parts
    return f"{earned} small points: a maximum of {who.maximum} {who.scale}."


def status(context: ReadContext, who: AifSheet) -> Status:
    gauge = Gauge(
        "Stamina",
        f"{figure(who.left)} of {who.maximum} left",
        who.damage,
        who.maximum - DEATH_BELOW,
        "bad" if who.left <= 0 else "warn",
        lambda damage: {"damage": str(damage)},
        marks=((who.maximum, "0"), (who.maximum - DEATH_BELOW, figure(DEATH_BELOW))),
    )
    harm = ("out of stamina",) if who.left <= 0 else ("hurt",) if who.damage else ()
    consequences = []
    if who.state != "awake":
        consequences.append(("Movement", "none; cannot act"))
    elif who.left <= 0:
        consequences.append(("Hits", "each brings a consciousness roll"))
    if who.scale != "small":
        consequences.append(("Scale", f"small hits under {SCALES[who.scale]} glance off"))
    counts = []
    if who.dying_since is not None:
        left = countdown(max(0, who.dying_since + context.options[DYING_TIME] - context.now))
        counts.append(("Dying", f"{left} left; heal {DEATH_BELOW - who.left} to end it"))
    numbers = [("Scale", who.scale), ("Earned", f"{who.earned} small points")]
    return Status(
        headline=harm,
        well="unhurt",
        grave=("out of stamina",),
        gauges=(gauge,),
        conditions=("dying",) if who.dying_since is not None else (),
        consequences=tuple(consequences),
        counts=tuple(counts),
        traits=() if who.is_vehicle else (("willpower", "Willpower", str(who.willpower)),),
        numbers=(
            *numbers,
            ("Healing", who.healing_pace),
            *((name, signed(points)) for name, points in who.stages[:_MOST_STAGES_SHOWN]),
        ),
        report={
            "scale": who.scale,
            "stamina": who.left,
            "maximum": who.maximum,
            "earned": who.earned,
        },
    )


def reference(options: Options) -> tuple[ReferenceTable, ...]:
    conversion = [("Weapon", *(f"on {scale}" for scale in SCALES))] + [
        (
            capital(weapon),
            *(
                f"\N{MULTIPLICATION SIGN} {size // other}"
                if size >= other
                else f"÷ {other // size}"
                for other in SCALES.values()
            ),
        )
        for weapon, size in SCALES.items()
    ]
    dying = options[DYING_TIME]
    thresholds = [
        ("Stamina", "What happens"),
        ("0 or less", "2D below willpower + stamina, or out"),
        (f"Below {figure(DEATH_BELOW)}", f"dead after {span(dying)}" if dying else "dead at once"),
    ]
    return ReferenceTable("Damage across scales, rounded down", conversion), ReferenceTable(
        "Thresholds", thresholds
    )
