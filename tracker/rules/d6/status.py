"""What is shown of a D6 character."""

from collections.abc import Mapping

from tracker.rules.d6.codes import band_bottoms, die_code
from tracker.rules.d6.recovery import recovery_check, time_to_fresh
from tracker.rules.d6.sheet import D6Sheet, band_name
from tracker.rules.d6.tables import (
    DAMAGE_RESULTS,
    DOWNING_WOUNDS,
    FATIGUE,
    LEVELS,
    SCALES,
    STRAIN_CHARTS,
    WOUNDS,
)
from tracker.rules.gametime import span
from tracker.rules.odds import chance
from tracker.rules.scene import View
from tracker.rules.system import Chart, Fact, Gauge, Shape, Status
from tracker.rules.words import capital, counted, percent, signed, spoken


def shape(who: D6Sheet) -> Shape:
    if who.fatigue == "none":
        return "fresh"
    return "fatigued" if who.level < LEVELS.index("heavy") else "exhausted"


def reading(who: D6Sheet) -> tuple[float, float]:
    return who.level / (len(LEVELS) - 1), 1 - WOUNDS.index(who.wound) / (len(WOUNDS) - 1)


def status(view: View, who: D6Sheet) -> Status:
    row = FATIGUE[who.fatigue if who.state == "awake" else "mortal"]
    words = [f"{who.fatigue} fatigue"] if who.level else []
    words += [who.wound_word()] if who.wound not in ("healthy", "dead") else []
    penalty = sum(dice for dice, _ in who.penalties)
    watch = _watch(who)
    held = {"prone": who.prone, "stunned": who.stunned_at is not None}
    return Status(
        headline=", ".join(words) or ("fresh" if who.kind == "being" else "undamaged"),
        gauges=_gauges(who),
        conditions=tuple(name for name, has in held.items() if has),
        penalty=penalty,
        penalty_unit="D",
        penalties=tuple((signed(dice, "D"), cause) for dice, cause in who.penalties),
        effects=_effects(view, who, row.moves, row.speed),
        watch=watch,
        glance=tuple(label.lower() for label, _ in watch),
        numbers=_numbers(who),
        report={
            "fatigue": who.fatigue,
            "wound": who.wound,
            "penalty": penalty,
            "moves": row.moves,
            "speed": row.speed,
            "strength": die_code(who.strength),
            "stamina": die_code(who.stamina_pips),
        },
    )


def outlook(view: View, who: D6Sheet) -> tuple[Fact, ...]:
    if who.fatigue == "none":
        return ()
    facts: list[Fact] = []
    if who.fatigue != "mortal":
        check = recovery_check(view, who)
        facts.append(
            ("Next check", f"{percent(chance(check))} to reach {check.target} on {check.dice}")
        )
    median, most = (time_to_fresh(view, who, share) for share in (0.5, 0.9))
    if median is not None:
        nearly_all = f"; nine in ten within {span(most)}" if most is not None else ""
        facts.append(("Fresh again", f"{span(median)} of rest (median){nearly_all}"))
    return tuple(facts)


def reference(options: Mapping[str, str]) -> tuple[Chart, ...]:
    second_edition = options["edition"] == "2e"
    fatigue = [("Fatigue", "Penalty", "Moves" if second_edition else "Fastest", "Check after")] + [
        (
            capital(level),
            signed(row.penalty, "D") if row.penalty else "none",
            str(row.moves) if second_edition else spoken(row.speed),
            span(row.rest_period) if row.rest_period else "",
        )
        for level, row in FATIGUE.items()
    ]
    strain = STRAIN_CHARTS[options["chart"]]
    result = "Strain adds" if options["chart-adds"] == "yes" else "Strain gives"
    bands = [("Difficulty", "From", result)] + [
        (band_name(band), str(bottom), level)
        for (band, bottom), level in zip(
            band_bottoms(options["difficulties"]).items(), strain, strict=True
        )
    ]
    damage = [("Over resistance by", "Result")] + [
        (f"{least} or more", spoken(result)) for least, result in DAMAGE_RESULTS
    ]
    scales = [("Scale", "Dice")] + [(capital(spoken(s)), f"{n}D") for s, n in SCALES.items()]
    return (
        Chart("Fatigue and recovery", fatigue),
        Chart(f"Difficulties (Wild Die: {options['wild-die']})", bands),
        Chart("Damage", damage),
        Chart("Scales", scales),
    )


def _gauges(who: D6Sheet) -> tuple[Gauge, ...]:
    hurt, steps = WOUNDS.index(who.wound), len(WOUNDS) - 1
    wounds = Gauge(
        "Damage" if who.kind == "vehicle" else "Wounds",
        who.wound_word(),
        steps - hurt,
        steps,
        "bad" if who.wound in DOWNING_WOUNDS else "good",
        lambda left: {"wound": WOUNDS[steps - left]},
        steps=tuple(map(who.wound_word, WOUNDS[1:])),
        drains=True,
    )
    if who.kind != "being":
        return (wounds,)
    fatigue = Gauge(
        "Fatigue",
        who.fatigue,
        who.level,
        len(LEVELS) - 1,
        "bad" if who.level >= LEVELS.index("severe") else "warn",
        lambda step: {"fatigue": LEVELS[step]},
        steps=LEVELS[1:],
    )
    return fatigue, wounds


def _effects(view: View, who: D6Sheet, moves: int, speed: str) -> tuple[Fact, ...]:
    if who.state != "awake":
        effects = [("Movement", "none; cannot act")]
    elif view.options["edition"] == "2e":
        effects = [("Movement", f"{counted(moves, 'move')} a round")]
    else:
        effects = [("Movement", f"{speed} at the fastest")]
    if signs := FATIGUE[who.fatigue].signs:
        effects.append(("Signs", signs))
    return tuple(effects)


def _watch(who: D6Sheet) -> tuple[Fact, ...]:
    watch = []
    if who.fatigue == "mortal" and who.collapse is None:
        watch.append(("No timer", "unconscious until fatigue is set lower"))
    if who.wound == "incapacitated" and who.state == "unconscious":
        if who.knockout is None and not who.woken:
            watch.append(("No timer", "unconscious until woken, healed or set otherwise"))
    elif who.wound == "mortally-wounded" and who.kind != "vehicle" and who.bleeding_since is None:
        watch.append(("Stabilized", "unconscious until healed"))
    if who.exertion:
        effort = f"{band_name(who.exertion.band)}, every {span(who.exertion.every)}"
        watch.append(("Exerting", effort))
    return tuple(watch)


def _numbers(who: D6Sheet) -> tuple[Fact, ...]:
    numbers = [("Hull" if who.kind == "vehicle" else "Strength", die_code(who.strength))]
    if who.kind == "being":
        numbers += [("Stamina", die_code(who.stamina_pips)), ("Dexterity", die_code(who.dexterity))]
    if who.armour:
        numbers.append(("Armour", die_code(who.armour)))
    if who.scale != "character":
        numbers.append(("Scale", spoken(who.scale)))
    return tuple(numbers)
