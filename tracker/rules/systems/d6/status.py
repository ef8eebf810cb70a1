"""Builds the status and the reference tables that are shown for D6 characters."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import astuple

from tracker.rules.model import (
    PIPS_PER_DIE,
    Options,
    Purpose,
    full_duration,
    pass_chance,
    sum_of_terms,
)
from tracker.rules.spec import (
    Gauge,
    ReadContext,
    ReferenceTable,
    Reminder,
    Shape,
    Status,
    Tally,
    TraitValue,
    Trouble,
    pace_words,
)
from tracker.rules.systems.d6 import tables
from tracker.rules.systems.d6.codes import die_code, skill_key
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
from tracker.rules.systems.d6.reactions import DODGE, PARRY, defender_of
from tracker.rules.systems.d6.recovery import describe_rest
from tracker.rules.systems.d6.sheet import D6Sheet, band_name
from tracker.rules.systems.d6.tables import Fatigue, FatigueRow, Wound
from tracker.rules.text import capitalized, count_with_noun, percent, signed, unhyphenated


def shape(character: D6Sheet) -> Shape:
    """Return whether the character counts as fresh, fatigued or exhausted."""
    if character.fatigue == Fatigue.NONE:
        return "fresh"
    return "fatigued" if character.level < tables.LEVELS.index(Fatigue.HEAVY) else "exhausted"


def vitals(character: D6Sheet) -> tuple[float, float]:
    """Return the character's fatigue and remaining health, each from 0 to 1."""
    health = 1 - tables.WOUNDS.index(character.wound) / (len(tables.WOUNDS) - 1)
    return character.level / (len(tables.LEVELS) - 1), health


def health_until_down(character: D6Sheet) -> float:
    return 1 - tables.WOUNDS.index(character.wound) / tables.WOUNDS.index(Wound.INCAPACITATED)


def status(context: ReadContext, character: D6Sheet) -> Status:
    movement_level = Fatigue.SEVERE if character.wound == Wound.INCAPACITATED else character.fatigue
    row = tables.FATIGUE[movement_level if character.state == "awake" else Fatigue.MORTAL]
    penalty, _ = sum_of_terms(context.modifiers(character, Purpose.TEST))
    signs = tables.FATIGUE[character.fatigue].signs
    fatigue = () if character.is_machine else (_fatigue_gauge(context, character, row),)
    return Status(
        headline=tuple(_troubles(character)),
        healthy_word="fresh" if character.kind == "being" else "undamaged",
        gauges=(*fatigue, _wound_gauge(character)),
        tallies=_tallies(character),
        penalty_unit="D",
        consequences=(("Signs", capitalized(signs)),) if signs else (),
        signs=f"{capitalized(signs).rstrip('.')}." if signs and not character.dead else "",
        rest=describe_rest(context, character) if character.kind == "being" else None,
        tags=_tags(character),
        counts=(*_round_reminders(context, character), *_reminders(context, character)),
        forbidden=_restrictions(context, character, row),
        attributes=_attributes(character),
        skills=(*_piloting(context, character), *_skills(character)),
        numbers=tuple(_numbers(character)),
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
            "this_round": _report_round(context, character),
        },
    )


def describe_derived_values(character: D6Sheet) -> str:
    """Describe the dice with which the character resists damage and checks Stamina."""
    body = character.strength + character.shields
    physical, energy = die_code(body + character.armour), die_code(body + character.energy_armour)
    resistance = physical if physical == energy else f"{physical}, and energy with {energy}"
    stamina = f" Stamina checks are {die_code(character.stamina_pips)}."
    return f"Resists damage with {resistance}.{'' if character.is_machine else stamina}"


def reference(options: Options) -> tuple[ReferenceTable, ...]:
    """Return the tables of rules to print, as this campaign's house rules have them."""
    second_edition = options[EDITION] == "2e"
    movement = "Moves" if second_edition else "Fastest"
    fatigue = [("Fatigue", "Penalty", movement, "Rest per check")] + [
        (
            capitalized(level),
            signed(dice, "D") if (dice := fatigue_penalty(options, level)) else "none",
            str(row.moves) if second_edition else unhyphenated(row.speed),
            full_duration(period) if (period := options[REST_PERIODS].get(level)) else "",
        )
        for level, row in tables.FATIGUE.items()
    ]
    strain = tables.STRAIN_CHARTS[options[STRAIN_CHART]]
    result = "Fatigue added" if options[STRAIN_ADDS] else "Fatigue"
    bands = [("Difficulty", "From", result)] + [
        (band_name(band), str(bottom), level)
        for (band, bottom), level in zip(options[DIFFICULTIES].items(), strain, strict=True)
    ]
    damage = [("Damage beats resistance by", "Result")] + [
        (f"{least} or more", unhyphenated(result)) for least, result in tables.DAMAGE_RESULTS
    ]
    scales = [("Scale", "Dice")] + [
        (capitalized(unhyphenated(scale)), f"{count}D")
        for scale, count in options[SCALE_DICE].items()
    ]
    return (
        ReferenceTable("Fatigue and recovery", fatigue),
        ReferenceTable("Difficulties, and the fatigue chart", bands),
        ReferenceTable("Damage", damage),
        ReferenceTable("Scales", scales),
    )


def _penalty_words(dice: int) -> str:
    return f"{signed(dice, 'D')} to all actions" if dice else ""


def _wound_gauge(character: D6Sheet) -> Gauge:
    step = tables.WOUNDS.index(character.wound)
    rows = [tables.WOUND[each] for each in tables.WOUNDS[1:]]
    is_down = character.wound in tables.DOWNING_WOUNDS and not character.woken
    return Gauge(
        "Damage" if character.is_vehicle else "Wounds",
        "Undamaged" if character.is_machine and not step else capitalized(character.wound_word()),
        step,
        len(tables.WOUNDS) - 1,
        "bad" if step else "muted",
        lambda step: {"wound": tables.WOUNDS[step]},
        steps=tuple(each.vehicle_step if character.is_vehicle else each.step for each in rows),
        meaning="Cannot act" if is_down else _penalty_words(tables.WOUND[character.wound].penalty),
    )


def _fatigue_gauge(context: ReadContext, character: D6Sheet, row: FatigueRow) -> Gauge:
    penalty = _penalty_words(fatigue_penalty(context.options, character.fatigue))
    is_severe = character.level >= tables.LEVELS.index(Fatigue.SEVERE)
    return Gauge(
        "Fatigue",
        capitalized(character.fatigue) if character.level else "Fresh",
        character.level,
        len(tables.LEVELS) - 1,
        "bad" if is_severe else "warn" if character.level else "muted",
        lambda step: {"fatigue": tables.LEVELS[step]},
        of_fatigue=True,
        steps=tuple(map(capitalized, tables.LEVELS[1:])),
        meaning=" · ".join(filter(None, (penalty, _movement(context, character, row)))),
    )


def _tallies(character: D6Sheet) -> tuple[Tally, ...]:
    most_stuns = 0 if character.is_vehicle else character.strength // PIPS_PER_DIE
    lost, shields = (ceil(it / PIPS_PER_DIE) for it in (character.shields_lost, character.shields))
    points = character.character_points
    tallies = (
        Tally("Stuns", len(character.stuns), most_stuns),
        Tally("Shield dice lost", lost, shields),
        Tally("Character Points", 0, points, of_points=True),
        Tally("Force Points", 0, character.force_points, of_points=True),
    )
    return tuple(each for each in tallies if each.boxes)


def _tags(character: D6Sheet) -> tuple[str, ...]:
    if character.scale != "character":
        return (f"{capitalized(unhyphenated(character.scale))} scale",)
    return (capitalized(character.kind),) if character.is_machine else ()


def _movement(context: ReadContext, character: D6Sheet, row: FatigueRow) -> str:
    if character.state != "awake":
        return "cannot act" if character.fatigue == Fatigue.MORTAL else ""
    if context.options[EDITION] == "2e":
        return f"{count_with_noun(row.moves, 'move')} a round"
    return f"up to {row.speed} movement"


def _restrictions(context: ReadContext, character: D6Sheet, row: FatigueRow) -> tuple[str, ...]:
    """Return the limits on the character's movement."""
    restrictions = ["must get up before moving"] if character.prone else []
    if context.this_round(character).is_down:
        restrictions.insert(0, "knocked down, and loses their remaining actions")
    if row != tables.FATIGUE[Fatigue.NONE]:
        by_moves = context.options[EDITION] == "2e"
        upper_limit = count_with_noun(row.moves, "move") if by_moves else f"{row.speed} movement"
        restrictions.append(f"no more than {upper_limit}")
    return tuple(restrictions)


def _troubles(character: D6Sheet) -> Iterator[Trouble]:
    if character.wound not in (Wound.HEALTHY, Wound.DEAD):
        yield Trouble(character.wound_word(), 2 if character.wound in tables.DOWNING_WOUNDS else 0)
    if character.level:
        is_severe = character.fatigue in (Fatigue.SEVERE, Fatigue.MORTAL)
        yield Trouble(f"{character.fatigue} fatigue", 1 if is_severe else 0)


def _report_round(context: ReadContext, character: D6Sheet) -> dict[str, object]:
    this_round = context.this_round(character)
    defences = {kind: this_round.defence(kind) for kind in (DODGE, PARRY)}
    return {
        "actions": this_round.actions + this_round.reactions,
        **{kind: each and each.total for kind, each in defences.items()},
        "down": this_round.is_down,
        "left": context.actions_left(character),
    }


def _round_reminders(context: ReadContext, character: D6Sheet) -> Iterator[Reminder]:
    this_round = context.this_round(character)
    if this_round.is_down and character.state == "awake":
        text = "No more actions or reactions this round"
        yield Reminder("Knocked down", text, "knocked down")
    for kind, total, is_full, _ in map(astuple, this_round.defences):
        name, does = (f"full {kind}", "adds to") if is_full else (kind, "is")
        text = f"{total} {does} the difficulty to hit them this round"
        yield Reminder(capitalized(name), text, f"{name} {total}", "muted")
    if (actions := this_round.actions + this_round.reactions) > 1:
        text = f"{actions} this round, with any dodge or parry"
        # A pilot's dodge stands on the vehicle's sheet.
        kinds = [each.kind for each in this_round.defences if not each.is_full] or [DODGE]
        cause = f" with the {' and '.join(kinds)}" if this_round.reactions else ""
        badge = f"{actions} actions{cause}"
        if 0 < (left := context.actions_left(character)) < this_round.actions:
            text, badge = f"{text}. {left} left", f"{count_with_noun(left, 'action')} left"
        yield Reminder("Actions", text, badge, "muted")


def _reminders(context: ReadContext, character: D6Sheet) -> Iterator[Reminder]:
    """Yield reminders of stuns, lost shields, unconsciousness and exertion."""
    if character.stuns:
        stuns = f"{len(character.stuns)} of {character.strength // PIPS_PER_DIE}"
        text = f"{stuns}. They are knocked out when the stuns equal their Strength dice"
        yield Reminder("Stuns", text, f"stuns {stuns}")
    if character.shields_lost:
        shields = f"{die_code(character.shields_left)} of {die_code(character.shields)}"
        yield Reminder("Shields", shields, f"shields {shields}")
    if character.fatigue == Fatigue.MORTAL and character.collapse is None:
        yield Reminder("Unconscious", "Until you lower their fatigue")
    if character.wound == Wound.INCAPACITATED and character.state == "unconscious":
        if character.knockout is None and not character.woken:
            cure = "it is woken or repaired" if character.is_machine else "they are woken or healed"
            yield Reminder(capitalized(character.state_word), f"Until {cure}")
    elif character.is_a_broken_droid:
        yield Reminder("Disabled", "Until it is repaired to wounded twice")
    elif character.wound == Wound.MORTALLY_WOUNDED and not (
        character.is_vehicle or character.dying
    ):
        yield Reminder("Stabilized", "Unconscious until healed", "stabilized")
    if exertion := character.exertion:
        chance = percent(pass_chance(exertion_roll(context, character, exertion.band)))
        check = f"{band_name(exertion.band)} Stamina check {pace_words(context, exertion)}"
        yield Reminder("Working hard", f"{check}: {chance} chance to pass", is_of_an_effort=True)


def _attributes(character: D6Sheet) -> tuple[TraitValue, ...]:
    """Return their attributes. A vehicle has none, and only the skills of its crew."""
    if character.is_vehicle:
        return ()
    return tuple(
        TraitValue(name, capitalized(name[:3]), die_code(character.pips_in(name)))
        for name in tables.ATTRIBUTES
    )


def _piloting(context: ReadContext, character: D6Sheet) -> Iterator[TraitValue]:
    """Yield a vehicle's piloting: its pilot's skill and its maneuverability, with no penalties."""
    is_the_pilots = character.is_vehicle and not character.skill(tables.PILOTING_CHECK)
    if is_the_pilots and (pilot := defender_of(context, character)):
        skill = pilot.pips_in(pilot.best_skill(skill_key(character.piloting_skill)))
        pips = (skill or pilot.mechanical) + character.maneuverability
        yield TraitValue(tables.PILOTING_CHECK, "Piloting", die_code(pips))


def _skills(character: D6Sheet) -> tuple[TraitValue, ...]:
    return tuple(
        TraitValue(name, capitalized(unhyphenated(name)), die_code(character.pips_in(name)))
        for name in character.traits
        if name not in tables.ATTRIBUTES and not (name == "stamina" and character.is_machine)
    )


def _numbers(character: D6Sheet) -> Iterator[TraitValue]:
    if character.is_vehicle:
        yield TraitValue("hull", "Hull", die_code(character.strength))
    if character.armour or character.energy_armour:
        physical, energy = die_code(character.armour), die_code(character.energy_armour)
        both = physical if physical == energy else f"{physical}, energy {energy}"
        yield TraitValue("armour", "Armour", both)
    if character.is_vehicle and character.maneuverability:
        yield TraitValue("maneuverability", "Maneuverability", die_code(character.maneuverability))
    if character.shields:
        yield TraitValue("shields", "Shields", die_code(character.shields_left))
