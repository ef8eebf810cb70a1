"""This module builds the status and the reference tables that are shown for D6 characters."""

from collections.abc import Iterator
from math import ceil

from tracker.rules.model.gametime import full_duration
from tracker.rules.model.odds import pass_chance
from tracker.rules.model.options import Options
from tracker.rules.model.rolls import Purpose
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.exertion import pace_words
from tracker.rules.spec.status import (
    Detail,
    Gauge,
    ReferenceTable,
    Reminder,
    Shape,
    Status,
    Tally,
    Trouble,
)
from tracker.rules.systems.d6.codes import PIPS_PER_DIE, die_code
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
from tracker.rules.systems.d6.recovery import recovery_check, time_to_recover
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
from tracker.rules.text.words import capitalized, count_with_noun, percent, signed, unhyphenated


def shape(character: D6Sheet) -> Shape:
    """Return whether the character counts as fresh, fatigued or exhausted."""
    if character.fatigue == Fatigue.NONE:
        return "fresh"
    return "fatigued" if character.level < LEVELS.index(Fatigue.HEAVY) else "exhausted"


def vitals(character: D6Sheet) -> tuple[float, float]:
    """Return the character's fatigue and remaining health, each from 0 to 1."""
    return character.level / (len(LEVELS) - 1), 1 - WOUNDS.index(character.wound) / (
        len(WOUNDS) - 1
    )


def status(context: ReadContext, character: D6Sheet) -> Status:
    movement_level = Fatigue.SEVERE if character.wound == Wound.INCAPACITATED else character.fatigue
    row = FATIGUE[movement_level if character.state == "awake" else Fatigue.MORTAL]
    penalties = context.modifiers(character, Purpose.TEST)
    penalty = sum(term.amount for term in penalties)

    return Status(
        headline=tuple(_troubles(character)),
        healthy_word="fresh" if character.kind == "being" else "undamaged",
        gauges=_gauges(character),
        tallies=_tallies(character),
        penalty=penalty,
        penalty_unit="D",
        penalties=tuple((signed(term.amount, "D"), term.cause) for term in penalties),
        consequences=_consequences(context, character, row.moves, row.speed),
        counts=tuple(_reminders(context, character)),
        forbidden=_restrictions(context, character, row),
        traits=_traits(character),
        numbers=_numbers(character),
        points=(
            ("Character Points", character.character_points),
            ("Force Points", character.force_points),
        ),
        report={
            "fatigue": character.fatigue,
            "wound": character.wound,
            "penalty": penalty,
            "moves": row.moves,
            "speed": row.speed,
            "strength": die_code(character.strength),
            "stamina": die_code(character.stamina_pips),
            "shields": die_code(character.shields_left),
            "stuns": len(character.stuns),
        },
    )


def describe_derived_values(character: D6Sheet) -> str:
    """Describe the dice with which the character resists damage and checks Stamina."""
    body = character.strength + character.shields
    physical, energy = (
        die_code(body + each) for each in (character.armour, character.energy_armour)
    )
    resistance = physical if physical == energy else f"{physical}, and energy with {energy}"
    stamina_text = f" Stamina checks are {die_code(character.stamina_pips)}." * (
        character.kind == "being"
    )
    return f"Resists damage with {resistance}.{stamina_text}"


def outlook(context: ReadContext, character: D6Sheet) -> tuple[Detail, ...]:
    """Return the chances of the next checks, and how much rest the character is likely to need."""
    exertion = character.exertion
    checks = {"Exertion": exertion_roll(context, character, exertion.band)} if exertion else {}
    if character.fatigue not in (Fatigue.NONE, Fatigue.MORTAL):
        checks["Recovery"] = recovery_check(context, character)
    details = [
        (label, f"{percent(pass_chance(each))} to reach {each.target} on {each.dice}")
        for label, each in checks.items()
    ]
    if character.fatigue == Fatigue.NONE:
        return tuple(details)
    median, upper_limit = (time_to_recover(context, character, share) for share in (0.5, 0.9))
    if median is not None:
        upper_limit_text = (
            f"; nine in ten within {full_duration(upper_limit)}" if upper_limit is not None else ""
        )
        details.append(
            ("Fresh again", f"{full_duration(median)} of rest (median){upper_limit_text}")
        )
    return tuple(details)


def reference(options: Options) -> tuple[ReferenceTable, ...]:
    """Return the quick-reference tables, adjusted to the campaign's house rules."""
    second_edition = options[EDITION] == "2e"
    fatigue = [("Fatigue", "Penalty", "Moves" if second_edition else "Fastest", "Check after")] + [
        (
            capitalized(level),
            signed(dice, "D") if (dice := fatigue_penalty(options, level)) else "none",
            str(row.moves) if second_edition else unhyphenated(row.speed),
            full_duration(period) if (period := options[REST_PERIODS].get(level)) else "",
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
        (f"{least} or more", unhyphenated(result)) for least, result in DAMAGE_RESULTS
    ]
    scales = [("Scale", "Dice")] + [
        (capitalized(unhyphenated(scale)), f"{count}D")
        for scale, count in options[SCALE_DICE].items()
    ]
    return (
        ReferenceTable("Fatigue and recovery", fatigue),
        ReferenceTable("Difficulties", bands),
        ReferenceTable("Damage", damage),
        ReferenceTable("Scales", scales),
    )


def _gauges(character: D6Sheet) -> tuple[Gauge, ...]:
    wound_step, steps = WOUNDS.index(character.wound), len(WOUNDS) - 1
    wounds = Gauge(
        "Damage" if character.kind == "vehicle" else "Wounds",
        character.wound_word(),
        wound_step,
        steps,
        "bad" if character.wound in DOWNING_WOUNDS else "warn",
        lambda step: {"wound": WOUNDS[step]},
        steps=tuple(map(character.wound_word, WOUNDS[1:])),
    )
    if character.kind != "being":
        return (wounds,)
    fatigue = Gauge(
        "Fatigue",
        character.fatigue,
        character.level,
        len(LEVELS) - 1,
        "bad" if character.level >= LEVELS.index(Fatigue.SEVERE) else "warn",
        lambda step: {"fatigue": LEVELS[step]},
        steps=LEVELS[1:],
        of_fatigue=True,
    )
    return fatigue, wounds


def _tallies(character: D6Sheet) -> tuple[Tally, ...]:
    tallies = (
        Tally(
            "Stuns",
            len(character.stuns),
            0 if character.is_vehicle else character.strength // PIPS_PER_DIE,
        ),
        Tally(
            "Shield dice lost",
            ceil(character.shields_lost / PIPS_PER_DIE),
            ceil(character.shields / PIPS_PER_DIE),
        ),
        Tally("Character Points spent", 0, character.character_points),
        Tally("Force Points spent", 0, character.force_points),
    )
    return tuple(each for each in tallies if each.boxes)


def _consequences(
    context: ReadContext, character: D6Sheet, moves: int, speed: str
) -> tuple[Detail, ...]:
    if character.state != "awake":
        consequences = [("Movement", "none; cannot act")]
    elif context.options[EDITION] == "2e":
        consequences = [("Movement", f"{count_with_noun(moves, 'move')} a round")]
    else:
        consequences = [("Movement", f"{speed} at the fastest")]
    if signs := FATIGUE[character.fatigue].signs:
        consequences.append(("Signs", signs))
    return tuple(consequences)


def _restrictions(context: ReadContext, character: D6Sheet, row: FatigueRow) -> tuple[str, ...]:
    """Return the limits on the character's movement."""
    restrictions = ["must get up before moving"] if character.prone else []
    if row != FATIGUE[Fatigue.NONE]:
        by_moves = context.options[EDITION] == "2e"
        upper_limit = (
            count_with_noun(row.moves, "move") if by_moves else f"{unhyphenated(row.speed)} speed"
        )
        restrictions.append(f"no more than {upper_limit}")
    return tuple(restrictions)


def _troubles(character: D6Sheet) -> Iterator[Trouble]:
    if character.wound not in (Wound.HEALTHY, Wound.DEAD):
        yield Trouble(character.wound_word(), 2 if character.wound in DOWNING_WOUNDS else 0)
    if character.level:
        is_severe = character.fatigue in (Fatigue.SEVERE, Fatigue.MORTAL)
        yield Trouble(f"{character.fatigue} fatigue", 1 if is_severe else 0)


def _reminders(context: ReadContext, character: D6Sheet) -> Iterator[Reminder]:
    """Yield reminders of stuns, lost shields, unconsciousness and exertion."""
    if character.stuns:
        stuns = f"{len(character.stuns)} of {character.strength // PIPS_PER_DIE}"
        yield Reminder("Stuns", stuns, f"stuns {stuns}")
    if character.shields_lost:
        shields = f"{die_code(character.shields_left)} of {die_code(character.shields)}"
        yield Reminder("Shields", shields, f"shields {shields}")
    if character.fatigue == Fatigue.MORTAL and character.collapse is None:
        yield Reminder("Out", "until fatigue is set lower")
    if character.wound == Wound.INCAPACITATED and character.state == "unconscious":
        if character.knockout is None and not character.woken:
            yield Reminder("Out", "until woken, healed or set otherwise")
    elif character.wound == Wound.MORTALLY_WOUNDED and not (
        character.is_vehicle or character.dying
    ):
        yield Reminder("Stabilized", "unconscious until healed", "stabilized")
    if exertion := character.exertion:
        yield Reminder("Exerting", f"{band_name(exertion.band)}, {pace_words(context, exertion)}")


def _traits(character: D6Sheet) -> tuple[tuple[str, str, str], ...]:
    if character.is_vehicle:
        return ()
    return tuple(
        (
            name,
            capitalized(name[:3] if name in ATTRIBUTES else unhyphenated(name)),
            die_code(character.pips_in(name)),
        )
        for name in character.traits
        if name != "stamina" or character.kind == "being"
    )


def _numbers(character: D6Sheet) -> tuple[Detail, ...]:
    numbers = [("Hull", die_code(character.strength))] if character.is_vehicle else []
    if character.armour or character.energy_armour:
        energy = f", energy {die_code(character.energy_armour)}" * (
            character.energy_armour != character.armour
        )
        numbers.append(("Armour", die_code(character.armour) + energy))
    if character.shields:
        numbers.append(("Shields", die_code(character.shields_left)))
    if character.scale != "character":
        numbers.append(("Scale", unhyphenated(character.scale)))
    return tuple(numbers)
