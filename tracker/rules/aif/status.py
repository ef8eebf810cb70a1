"""What is shown of an A.I.F. character."""

from collections.abc import Mapping

from tracker.rules.aif.sheet import DEATH_BELOW, SCALES, AifSheet
from tracker.rules.aif.stamina import dying_time
from tracker.rules.gametime import countdown, read_time, span
from tracker.rules.scene import View
from tracker.rules.system import Chart, Gauge, Shape, Status
from tracker.rules.words import capital, figure


def shape(who: AifSheet) -> Shape:
    return "exhausted" if who.left <= 0 else "fatigued" if who.damage else "fresh"


def reading(who: AifSheet) -> tuple[float, float]:
    return 0.0, max(0.0, (who.left - DEATH_BELOW) / (who.maximum - DEATH_BELOW))


def status(view: View, who: AifSheet) -> Status:
    stamina = f"{figure(who.left)} / {who.maximum}"
    gauge = Gauge(
        "Stamina",
        stamina,
        who.left,
        who.maximum,
        "bad" if who.left <= 0 else "warn" if who.left * 3 <= who.maximum else "good",
        lambda left: {"damage": str(who.maximum - left)},
        bottom=DEATH_BELOW,
        marks=((DEATH_BELOW, figure(DEATH_BELOW)), (0, "0")),
        drains=True,
    )
    harm = "out of stamina" if who.left <= 0 else "hurt" if who.damage else "unhurt"
    effects = []
    if who.state != "awake":
        effects.append(("Movement", "none; cannot act"))
    elif who.left <= 0:
        effects.append(("Hits", "each brings a consciousness roll"))
    if who.scale != "small":
        effects.append(("Scale", f"small hits under {SCALES[who.scale]} glance off"))
    watch = []
    if who.dying_since is not None:
        left = countdown(max(0, who.dying_since + dying_time(view) - view.now))
        watch.append(("Dying", f"{left} left; heal {DEATH_BELOW - who.left} to end it"))
    numbers = [("Scale", who.scale), ("Earned", f"{who.earned} small")]
    numbers += [("Willpower", str(who.willpower))] if who.kind != "vehicle" else []
    return Status(
        headline=harm if who.scale == "small" else f"{harm} ({who.scale})",
        gauges=(gauge,),
        conditions=("dying",) if who.dying_since is not None else (),
        effects=tuple(effects),
        watch=tuple(watch),
        numbers=(*numbers, ("Healing", who.healing_pace)),
        report={
            "scale": who.scale,
            "stamina": who.left,
            "maximum": who.maximum,
            "earned": who.earned,
        },
    )


def reference(options: Mapping[str, str]) -> tuple[Chart, ...]:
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
    dying = read_time(options["dying-time"])
    thresholds = [
        ("Stamina", "What happens"),
        ("0 or less", "2D below willpower + stamina, or out"),
        (f"Below {figure(DEATH_BELOW)}", f"dead after {span(dying)}" if dying else "dead at once"),
    ]
    return Chart("Damage across scales, rounded down", conversion), Chart("Thresholds", thresholds)
