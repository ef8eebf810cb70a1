"""What is shown of a D6 character."""

from math import ceil

from tracker.rules.model.gametime import span
from tracker.rules.model.odds import chance
from tracker.rules.model.options import Options
from tracker.rules.model.rolls import Purpose
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.exertion import pace_words
from tracker.rules.spec.status import Fact, Gauge, ReferenceTable, Shape, Status, Tally
from tracker.rules.systems.d6.codes import PIPS, die_code
from tracker.rules.systems.d6.fatigue import exertion_roll
from tracker.rules.systems.d6.options import (
    DIFFICULTIES,
    EDITION,
    REST_PERIODS,
    SCALE_DICE,
    STRAIN_ADDS,
    STRAIN_CHART,
    fatigue_penalty,
)
from tracker.rules.systems.d6.recovery import recovery_check, time_to_fresh
from tracker.rules.systems.d6.sheet import D6Sheet, band_name
from tracker.rules.systems.d6.tables import (
    ATTRIBUTES,
    DAMAGE_RESULTS,
    DOWNING_WOUNDS,
    FATIGUE,
    LEVELS,
    STRAIN_CHARTS,
    WOUNDS,
    Fatigue,
    FatigueRow,
    Wound,
)
from tracker.rules.text.words import capital, counted, percent, signed, spoken


def shape(who: D6Sheet) -> Shape:
    if who.fatigue == Fatigue.NONE:
        return "fresh"
    return "fatigued" if who.level < LEVELS.index(Fatigue.HEAVY) else "exhausted"


def reading(who: D6Sheet) -> tuple[float, float]:
    return who.level / (len(LEVELS) - 1), 1 - WOUNDS.index(who.wound) / (len(WOUNDS) - 1)


def status(context: ReadContext, who: D6Sheet) -> Status:
    pace = Fatigue.SEVERE if who.wound == Wound.INCAPACITATED else who.fatigue
    row = FATIGUE[pace if who.state == "awake" else Fatigue.MORTAL]
    words = [who.wound_word()] if who.wound not in (Wound.HEALTHY, Wound.DEAD) else []
    words += [f"{who.fatigue} fatigue"] if who.level else []
    penalties = context.modifiers(who, Purpose.TEST)
    penalty = sum(dice for dice, _ in penalties)
    counts = _counts(context, who)
    held = {"prone": who.prone, "stunned": who.stunned_at is not None}
    return Status(
        headline=tuple(words),
        well="fresh" if who.kind == "being" else "undamaged",
        grave=(*map(who.wound_word, DOWNING_WOUNDS), "mortal fatigue", "severe fatigue"),
        gauges=_gauges(who),
        tallies=_tallies(who),
        conditions=tuple(name for name, has in held.items() if has),
        penalty=penalty,
        penalty_unit="D",
        penalties=tuple((signed(dice, "D"), cause) for dice, cause in penalties),
        consequences=_consequences(context, who, row.moves, row.speed),
        counts=counts,
        glance=tuple(_at_a_glance(*each) for each in counts if each[0] not in ("Exerting", "Out")),
        forbidden=_forbidden(context, who, row),
        traits=_traits(who),
        numbers=_numbers(who),
        points=(("Character Points", who.character_points), ("Force Points", who.force_points)),
        report={
            "fatigue": who.fatigue,
            "wound": who.wound,
            "penalty": penalty,
            "moves": row.moves,
            "speed": row.speed,
            "strength": die_code(who.strength),
            "stamina": die_code(who.stamina_pips),
            "shields": die_code(who.shields_left),
            "stuns": len(who.stuns),
        },
    )


def working(who: D6Sheet) -> str:
    body = who.strength + who.shields
    physical, energy = (die_code(body + each) for each in (who.armour, who.energy_armour))
    resists = physical if physical == energy else f"{physical}, and energy with {energy}"
    tires = f" Stamina checks are {die_code(who.stamina_pips)}." * (who.kind == "being")
    return f"Resists damage with {resists}.{tires}"


def outlook(context: ReadContext, who: D6Sheet) -> tuple[Fact, ...]:
    checks = [exertion_roll(context, who, who.exertion.band)] if who.exertion else []
    if who.fatigue not in (Fatigue.NONE, Fatigue.MORTAL):
        checks.append(recovery_check(context, who))
    facts = [
        (each.why, f"{percent(chance(each))} to reach {each.target} on {each.dice}")
        for each in checks
    ]
    if who.fatigue == Fatigue.NONE:
        return tuple(facts)
    median, most = (time_to_fresh(context, who, share) for share in (0.5, 0.9))
    if median is not None:
        nearly_all = f"; nine in ten within {span(most)}" if most is not None else ""
        facts.append(("Fresh again", f"{span(median)} of rest (median){nearly_all}"))
    return tuple(facts)


def reference(options: Options) -> tuple[ReferenceTable, ...]:
    second_edition = options[EDITION] == "2e"
    fatigue = [("Fatigue", "Penalty", "Moves" if second_edition else "Fastest", "Check after")] + [
        (
            capital(level),
            signed(dice, "D") if (dice := fatigue_penalty(options, level)) else "none",
            str(row.moves) if second_edition else spoken(row.speed),
            span(period) if (period := options[REST_PERIODS].get(level)) else "",
        )
        for level, row in FATIGUE.items()
    ]
    strain = STRAIN_CHARTS[options[STRAIN_CHART]]
    result = "Strain adds" if options[STRAIN_ADDS] else "Strain gives"
    bands = [("Difficulty", "From", result)] + [
        (band_name(band), str(bottom), level)
        for (band, bottom), level in zip(options[DIFFICULTIES].items(), strain, strict=True)
    ]
    damage = [("Over resistance by", "Result")] + [
        (f"{least} or more", spoken(result)) for least, result in DAMAGE_RESULTS
    ]
    scales = [("Scale", "Dice")] + [
        (capital(spoken(s)), f"{n}D") for s, n in options[SCALE_DICE].items()
    ]
    return (
        ReferenceTable("Fatigue and recovery", fatigue),
        ReferenceTable("Difficulties", bands),
        ReferenceTable("Damage", damage),
        ReferenceTable("Scales", scales),
    )


def _gauges(who: D6Sheet) -> tuple[Gauge, ...]:
    hurt, steps = WOUNDS.index(who.wound), len(WOUNDS) - 1
    wounds = Gauge(
        "Damage" if who.kind == "vehicle" else "Wounds",
        who.wound_word(),
        hurt,
        steps,
        "bad" if who.wound in DOWNING_WOUNDS else "warn",
        lambda step: {"wound": WOUNDS[step]},
        steps=tuple(map(who.wound_word, WOUNDS[1:])),
    )
    if who.kind != "being":
        return (wounds,)
    fatigue = Gauge(
        "Fatigue",
        who.fatigue,
        who.level,
        len(LEVELS) - 1,
        "bad" if who.level >= LEVELS.index(Fatigue.SEVERE) else "warn",
        lambda step: {"fatigue": LEVELS[step]},
        steps=LEVELS[1:],
        of_fatigue=True,
    )
    return fatigue, wounds


def _tallies(who: D6Sheet) -> tuple[Tally, ...]:
    tallies = (
        Tally("Stuns", len(who.stuns), 0 if who.is_vehicle else who.strength // PIPS),
        Tally("Shield dice lost", ceil(who.shields_lost / PIPS), ceil(who.shields / PIPS)),
        Tally("Character Points spent", 0, who.character_points),
        Tally("Force Points spent", 0, who.force_points),
    )
    return tuple(each for each in tallies if each.boxes)


def _consequences(context: ReadContext, who: D6Sheet, moves: int, speed: str) -> tuple[Fact, ...]:
    if who.state != "awake":
        consequences = [("Movement", "none; cannot act")]
    elif context.options[EDITION] == "2e":
        consequences = [("Movement", f"{counted(moves, 'move')} a round")]
    else:
        consequences = [("Movement", f"{speed} at the fastest")]
    if signs := FATIGUE[who.fatigue].signs:
        consequences.append(("Signs", signs))
    return tuple(consequences)


def _forbidden(context: ReadContext, who: D6Sheet, row: FatigueRow) -> tuple[str, ...]:
    forbidden = ["must get up before moving"] if who.prone else []
    if row != FATIGUE[Fatigue.NONE]:
        by_moves = context.options[EDITION] == "2e"
        most = counted(row.moves, "move") if by_moves else f"{spoken(row.speed)} speed"
        forbidden.append(f"no more than {most}")
    return tuple(forbidden)


def _at_a_glance(label: str, text: str) -> str:
    return f"{label.lower()} {text}" if label in ("Stuns", "Shields") else label.lower()


def _counts(context: ReadContext, who: D6Sheet) -> tuple[Fact, ...]:
    counts = [("Stuns", f"{len(who.stuns)} of {who.strength // PIPS}")] if who.stuns else []
    if who.shields_lost:
        counts.append(("Shields", f"{die_code(who.shields_left)} of {die_code(who.shields)}"))
    if who.fatigue == Fatigue.MORTAL and who.collapse is None:
        counts.append(("Out", "until fatigue is set lower"))
    if who.wound == Wound.INCAPACITATED and who.state == "unconscious":
        if who.knockout is None and not who.woken:
            counts.append(("Out", "until woken, healed or set otherwise"))
    elif (
        who.wound == Wound.MORTALLY_WOUNDED and who.kind != "vehicle" and who.bleeding_since is None
    ):
        counts.append(("Stabilized", "unconscious until healed"))
    if who.exertion:
        effort = f"{band_name(who.exertion.band)}, {pace_words(context, who.exertion)}"
        counts.append(("Exerting", effort))
    return tuple(counts)


def _traits(who: D6Sheet) -> tuple[tuple[str, str, str], ...]:
    if who.is_vehicle:
        return ()
    return tuple(
        (
            name,
            capital(name[:3] if name in ATTRIBUTES else spoken(name)),
            die_code(who.pips_in(name)),
        )
        for name in who.traits
        if name != "stamina" or who.kind == "being"
    )


def _numbers(who: D6Sheet) -> tuple[Fact, ...]:
    numbers = [("Hull", die_code(who.strength))] if who.is_vehicle else []
    if who.armour or who.energy_armour:
        energy = f", energy {die_code(who.energy_armour)}" * (who.energy_armour != who.armour)
        numbers.append(("Armour", die_code(who.armour) + energy))
    if who.shields:
        numbers.append(("Shields", die_code(who.shields_left)))
    if who.scale != "character":
        numbers.append(("Scale", spoken(who.scale)))
    return tuple(numbers)
