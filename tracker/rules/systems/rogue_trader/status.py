"""Works out the gauges, penalties and reminders of a Rogue Trader character."""

from collections.abc import Iterator
from math import ceil

from tracker.rules.model import HOUR, ROUND, WAKING_DAY, Purpose, countdown, rough_duration
from tracker.rules.spec import (
    Detail,
    Gauge,
    ReadContext,
    Reminder,
    Shape,
    Status,
    Tally,
    TraitValue,
    Trouble,
    pace_words,
    pool_tone,
)
from tracker.rules.systems.rogue_trader import health, needs, rest, tables
from tracker.rules.systems.rogue_trader.abilities import reactions_left
from tracker.rules.systems.rogue_trader.checks import clamp_modifier, label
from tracker.rules.systems.rogue_trader.rest_card import describe_rest, needs_that_keep_fatigue
from tracker.rules.systems.rogue_trader.sheet import RtSheet
from tracker.rules.systems.rogue_trader.tables import Need
from tracker.rules.text import (
    capitalized,
    count_with_noun,
    join_words,
    keyword,
    signed,
    unhyphenated,
)

_LONGEST_STIM_IN_ROUNDS = 60


def shape(character: RtSheet) -> Shape:
    """Return whether the character counts as fresh, fatigued or exhausted."""
    return "exhausted" if character.exhausted else "fatigued" if character.levels else "fresh"


def vitals(character: RtSheet) -> tuple[float, float]:
    """Return the character's fatigue and remaining wounds, each from 0 to 1."""
    fatigue = 1.0 if character.exhausted else character.levels / (character.capacity + 1)
    return fatigue, character.wounds_left / character.wounds


def status(context: ReadContext, character: RtSheet) -> Status:
    penalty = clamp_modifier(sum(it.amount for it in context.modifiers(character, Purpose.TEST)))
    skills = [(name, label(name)) for name in tables.SKILLS if character.current(name)]
    skills += [(keyword(each.name), each.name) for each in character.skills]
    return Status(
        headline=tuple(_headline(character)),
        gauges=(_fatigue_gauge(context, character), _wound_gauge(character)),
        tallies=tuple(_tallies(context, character)),
        conditions=_conditions(character),
        penalty_limit=tables.MAX_MODIFIER,
        narrow_penalties=tuple(_narrow_penalties(character)),
        consequences=tuple(_consequences(context, character)),
        counts=tuple(_reminders(context, character)),
        rest=describe_rest(context, character),
        forbidden=tuple(_limits(character)),
        attributes=tuple(
            TraitValue(name, each.short, str(character.current(name)))
            for name, each in tables.CHARACTERISTICS.items()
        ),
        skills=tuple(TraitValue(name, text, str(character.current(name))) for name, text in skills),
        numbers=(
            TraitValue("bonus", "TB", str(character.toughness_bonus)),
            TraitValue("armour", "Armour", _armour(character)),
        ),
        report={
            "bonus": character.toughness_bonus,
            "temporary": character.temporary,
            "permanent": character.permanent,
            "capacity": character.capacity,
            "fatigue": character.felt_fatigue,
            "penalty": penalty,
            "wounds": character.wounds_left,
            "critical": character.critical,
            "this_round": {"reacted": bool(context.this_round(character).reactions)},
            **{name: character.current(name) for name in tables.CHARACTERISTIC_NAMES},
        },
    )


def describe_derived_values(character: RtSheet) -> str:
    return (
        f"Toughness Bonus {character.toughness_bonus}. "
        f"Exhausted above {count_with_noun(character.capacity, 'level')} of fatigue."
    )


def _narrow_penalties(character: RtSheet) -> Iterator[Detail]:
    for name in character.conditions:
        if tests := [label(each) for each in tables.CONDITIONS[name].tests]:
            yield signed(tables.CONDITIONS[name].penalty), f"{name} ({join_words(tests)} tests)"


def _unmet_needs(context: ReadContext, character: RtSheet) -> Iterator[tuple[Need, int, int]]:
    """Yield each need that they go without, with the days so far and the days allowed."""
    for need in tables.NEEDS.values():
        if (deprivation := needs.deprivation_of(character, need)).without:
            yield need, needs.days_without(context, deprivation), needs.allowance(character, need)


def _stim_rounds(context: ReadContext, character: RtSheet) -> int | None:
    """Return the rounds that their first dose has left, or None if they are too many to count."""
    rounds = ceil((character.doses[0].ends - context.now) / ROUND)
    return rounds if rounds <= _LONGEST_STIM_IN_ROUNDS else None


def _tallies(context: ReadContext, character: RtSheet) -> Iterator[Tally]:
    if character.critical:
        yield Tally("Critical", character.critical, max(10, character.critical))
    if character.fate:
        yield Tally("Fate", character.fate - character.fate_left, character.fate, of_points=True)
    for need, days, allowance in _unmet_needs(context, character):
        yield Tally(f"Days without {need.store}", days, max(allowance, days) + 2, allowance)
    if character.doses and (rounds := _stim_rounds(context, character)) is not None:
        yield Tally("Rounds of stim", 0, rounds)


def _wound_gauge(character: RtSheet) -> Gauge:
    meaning = capitalized(character.wound_words) if character.damage else ""
    return Gauge(
        "Wounds",
        f"{character.wounds_left} / {character.wounds}",
        character.wounds - character.damage,
        character.wounds,
        pool_tone(character.wounds_left, character.wounds),
        lambda left: {"damage": str(character.wounds - left)},
        is_pool=True,
        below_zero="critical",
        meaning=f"{character.critical} critical damage" if character.critical else meaning,
    )


def _fatigue_gauge(context: ReadContext, character: RtSheet) -> Gauge:
    def levels_set_to(levels: int) -> dict[str, str]:
        permanent = min(levels, character.permanent)
        return {"permanent": str(permanent), "temporary": str(levels - permanent)}

    capacity, felt = character.capacity, character.felt_fatigue
    lacking = needs_that_keep_fatigue(context, character)
    cure = join_words([*lacking, "sleep"]) if lacking else "a full sleep"
    meaning = (
        f"{signed(tables.FATIGUE_PENALTY[felt])} to all tests" if felt != "none" else "",
        "hidden by a stim" if character.doses and character.levels else "",
        f"{character.permanent} until {cure}" if character.permanent else "",
    )
    return Gauge(
        "Fatigue",
        "Exhausted" if character.exhausted else f"{character.levels} / {capacity}",
        capacity + 1 if character.exhausted else character.levels,
        capacity,
        "bad" if character.exhausted else "warn" if character.levels else "muted",
        levels_set_to,
        of_fatigue=True,
        permanent=character.permanent,
        beyond=("Exhausted",),
        meaning=" · ".join(filter(None, meaning)),
    )


def _armour(character: RtSheet) -> str:
    armour = {place: character.armour_at(place) for place in tables.HIT_LOCATIONS}
    others = (f"{place} {points}" for place, points in armour.items() if points != armour["body"])
    return ", ".join((str(armour["body"]), *others))


def _limits(character: RtSheet) -> list[str]:
    """Return the actions that exhaustion and conditions rule out."""
    limits = [tables.EXHAUSTION_LIMITS] if character.felt_fatigue == "exhausted" else []
    limits += (tables.CONDITIONS[name].limits for name in character.conditions)
    return [each for each in limits if each]


def _consequences(context: ReadContext, character: RtSheet) -> Iterator[Detail]:
    if character.state == "awake" and (limits := _limits(character)):
        yield "Limits", capitalized("; ".join(limits))
    if character.sheltered:
        yield "Tonight", "Shelter has been found"
    elif poor_night_reason := rest.why_sleep_is_poor(context, character):
        yield "Tonight", f"A poor night, because of {unhyphenated(poor_night_reason)}"


def _headline(character: RtSheet) -> Iterator[Trouble]:
    if character.critical:
        yield Trouble("critical damage", gravity=3, count=character.critical)
    elif character.damage:
        yield Trouble(character.wound_words)
    if (fatigue := character.felt_fatigue) != "none":
        yield Trouble(fatigue, gravity=1 if fatigue == "exhausted" else 0)
    elif character.levels:
        yield Trouble("fatigue hidden")


def _conditions(character: RtSheet) -> tuple[Trouble, ...]:
    wasting_needs = (
        each for each in tables.NEEDS.values() if needs.deprivation_of(character, each).condition
    )
    return (
        *(Trouble(need.state, gravity=2) for need in wasting_needs),
        *map(Trouble, character.conditions),
        *([Trouble("stimmed")] if character.doses else ()),
    )


def _stim_reminder(context: ReadContext, character: RtSheet) -> Reminder:
    rounds, seconds_left = _stim_rounds(context, character), character.doses[0].ends - context.now
    time_left = countdown(seconds_left) if rounds is None else count_with_noun(rounds, "round")
    doses = f" ({len(character.doses)} doses)" if len(character.doses) > 1 else ""
    aftermath = "is exhausted" if character.levels == character.capacity else "gains 1 fatigue"
    aftermath = "collapses" if health.collapses_after_dose(character) else aftermath
    return Reminder("Stim", f"{time_left}, then {aftermath}{doses}", f"stim {time_left}")


def _need_reminder(character: RtSheet, need: Need, days: int, allowance: int) -> Reminder:
    verb, done = ("drink", "drank") if need is tables.WATER else ("eat", "ate")
    if not days and needs.deprivation_of(character, need).had_a_meal:
        text = f"{capitalized(done)} today, but no more {need.store} is left"
        return Reminder(capitalized(need.store), text, f"{done} today", "muted", is_long_term=True)
    return Reminder(
        f"No {need.store}",
        f"{count_with_noun(days, 'day')} so far. "
        f"After {count_with_noun(allowance, 'day')}, {need.wasting} threatens",
        f"no {need.store} {count_with_noun(days, 'day')}" if days else f"no {need.store}",
        is_long_term=True,
        remedy=verb,
    )


def _reminders(context: ReadContext, character: RtSheet) -> Iterator[Reminder]:
    """Yield reminders of stims, hunger, thirst, sleep, infection and other ongoing states."""
    if context.this_round(character).reactions:
        detail, brief = "No more dodging or parrying this round", "reaction used"
        if left := join_words(reactions_left(context, character)):
            detail, brief = f"Can still {left} once this round", f"second {left} left"
        yield Reminder("Reaction", detail, brief, "muted")
    if character.doses:
        yield _stim_reminder(context, character)
    for need, days, allowance in _unmet_needs(context, character):
        yield _need_reminder(character, need, days, allowance)
    if halved_stores := [
        need.store
        for need in tables.NEEDS.values()
        if needs.is_on_half_rations(character, need) and needs.daily_need(character, need)
    ]:
        text = f"Half {join_words(halved_stores)}"
        yield Reminder("Rations", text, "half rations", "muted", is_long_term=True)
    seconds_awake = context.now - character.slept_at
    is_up = character.activity != "sleeping" and character.state == "awake"
    if seconds_awake > WAKING_DAY and is_up and character.role != "foe":
        hours = seconds_awake // HOUR
        text = f"for {count_with_noun(hours, 'hour')}"
        yield Reminder("No full sleep", text, f"no full sleep for {hours} h", is_long_term=True)
    if (infection := character.infection) and (every := infection.test_interval):
        test = f"next test in {rough_duration(every - (context.now - infection.since) % every)}"
        course = "it has spread" if character.infection_has_spread else test
        yield Reminder("Infection", f"{capitalized(course)}. Nothing heals until it is cured")
    if any(character.drained):
        losses = zip(tables.CHARACTERISTICS.values(), character.drained, strict=True)
        lost = ", ".join(f"{each.short}{signed(-points)}" for each, points in losses if points)
        full_text = f"{lost} (needs food and water to mend)" if any(character.held) else lost
        yield Reminder("Characteristic damage", full_text, lost)
    if character.wasting_coma:
        yield Reminder("Coma", "Needs a hospital, or food and water")
    elif character.coma_since is not None and not character.has_lodging:
        yield Reminder(
            "Coma", "Needs a hospital, or a bed under cover", "needs a bed", is_long_term=True
        )
    if exertion := character.exertion:
        test = f"Toughness test at {signed(exertion.modifier)}"
        yield Reminder(
            "Working hard", f"{test} {pace_words(context, exertion)}", is_of_an_effort=True
        )
