"""What is shown of a Rogue Trader character."""

from collections.abc import Iterator
from math import ceil

from tracker.rules.model.gametime import HOUR, ROUND, WAKING_DAY, brief, countdown
from tracker.rules.model.options import Options
from tracker.rules.model.rolls import Purpose
from tracker.rules.spec.context import ReadContext
from tracker.rules.spec.exertion import pace_words
from tracker.rules.spec.status import Fact, Gauge, ReferenceTable, Shape, Status, Tally
from tracker.rules.systems.rogue_trader import health, needs, rest
from tracker.rules.systems.rogue_trader.checks import label, within_limit
from tracker.rules.systems.rogue_trader.options import (
    DEPRIVATION,
    SLEEP_CLEARS_DEPRIVATION,
    STARVATION_COMA,
    STRICT_COMA,
    WANT_MODIFIERS,
)
from tracker.rules.systems.rogue_trader.sheet import RtSheet
from tracker.rules.systems.rogue_trader.tables import (
    CHARACTERISTICS,
    CONDITIONS,
    DEPRIVATION_DAYS,
    EXHAUSTION_LIMITS,
    FATIGUE_PENALTY,
    NEEDS,
    ORDER,
    PLACES,
    SKILLS,
)
from tracker.rules.text.words import capital, counted, listed, signed

_LONGEST_STIM_IN_ROUNDS = 60


def shape(who: RtSheet) -> Shape:
    return "exhausted" if who.exhausted else "fatigued" if who.levels else "fresh"


def reading(who: RtSheet) -> tuple[float, float]:
    return 1.0 if who.exhausted else who.levels / (who.capacity + 1), who.wounds_left / who.wounds


def status(context: ReadContext, who: RtSheet) -> Status:
    general = context.modifiers(who, Purpose.TEST)
    total = sum(amount for amount, _ in general)
    penalty = within_limit(total)
    general += [(penalty - total, "to stay within the limit")] if penalty != total else []
    particular = [
        (signed(condition.penalty), f"{name} ({listed(list(map(label, condition.tests)))} tests)")
        for name in who.conditions
        if (condition := CONDITIONS[name]).tests
    ]
    held = {
        "infected": who.infection is not None,
        "stimmed": bool(who.doses),
        **{need.state: needs.want_of(who, need).condition for need in NEEDS.values()},
    }
    felt, counts = who.felt_fatigue, list(_counts(context, who))
    fatigue = felt if felt != "none" else "fatigue hidden" if who.levels else ""
    harm = f"{who.critical} critical" if who.critical else who.wound_words if who.damage else ""
    return Status(
        headline=tuple(filter(None, (harm, fatigue))),
        grave=(f"{who.critical} critical", *(need.state for need in NEEDS.values()), "exhausted"),
        gauges=_gauges(who),
        tallies=tuple(_tallies(context, who)),
        conditions=tuple(sorted([*who.conditions, *(name for name, has in held.items() if has)])),
        penalty=penalty,
        penalties=tuple((signed(amount), cause) for amount, cause in general),
        narrow_penalties=tuple(particular),
        consequences=tuple(_consequences(context, who)),
        counts=tuple((label, text) for label, text, _ in counts),
        glance=tuple(filter(None, (glance for _, _, glance in counts))),
        forbidden=tuple(_limits(who)),
        traits=(
            *((name, each.short, str(who.current(name))) for name, each in CHARACTERISTICS.items()),
            *((name, label(name), str(who.current(name))) for name in SKILLS if who.current(name)),
        ),
        numbers=(("TB", str(who.toughness_bonus)), ("Armour", _armour(who))),
        points=(("Fate Points", who.fate_left),) if who.fate else (),
        report={
            "bonus": who.toughness_bonus,
            "temporary": who.temporary,
            "permanent": who.permanent,
            "capacity": who.capacity,
            "fatigue": felt,
            "penalty": penalty,
            "wounds": who.wounds_left,
            "critical": who.critical,
            **{name: who.current(name) for name in ORDER},
        },
    )


def working(who: RtSheet) -> str:
    return (
        f"TB {who.toughness_bonus}. Capacity for {counted(who.capacity, 'level')} of fatigue. "
        f"Survival {who.current('survival')}."
    )


def reference(options: Options) -> tuple[ReferenceTable, ...]:
    gentle = not options[STRICT_COMA]
    fatigue = [
        ("Levels", "Effect"),
        ("1 to capacity", f"fatigued: {signed(FATIGUE_PENALTY['fatigued'])} to all tests"),
        ("Above capacity", f"{signed(FATIGUE_PENALTY['exhausted'])}, {EXHAUSTION_LIMITS}"),
        ("One more", "unconscious; test each hour"),
        ("Permanent above", "coma, unless it came on slowly" if gentle else "coma"),
    ]
    deprivation = [("", *DEPRIVATION_DAYS.values())] + [
        (
            capital(need.want),
            *(
                signed(each) if each else "0"
                for each in options[WANT_MODIFIERS[need.want]].values()
            ),
        )
        for need in NEEDS.values()
    ]
    conditions = [("Condition", "Effect")]
    conditions += [(capital(name), each.words) for name, each in CONDITIONS.items()]
    tests = "from day 1" if options[DEPRIVATION] == "from-day-one" else "past the allowance"
    return (
        ReferenceTable("Fatigue (capacity is TB + Sound Constitution)", fatigue),
        ReferenceTable(f"Daily Toughness tests, {tests}", deprivation),
        ReferenceTable("Rest and sleep", _rest_and_sleep(options)),
        ReferenceTable("Starvation and dehydration", _wasting(options)),
        ReferenceTable("Stims", _STIMS),
        ReferenceTable("Conditions", conditions),
    )


_STIMS = (
    ("When", "What happens"),
    ("For 3d10 rounds", "one step of fatigue and all critical penalties are hidden"),
    ("If unconscious", "they wake as fatigued, and drop again after it"),
    ("When it ends", "a temporary level for each dose"),
)


def _rest_and_sleep(options: Options) -> list[tuple[str, str]]:
    but = "" if options[SLEEP_CLEARS_DEPRIVATION] else ", but for that of hunger and thirst"
    return [
        ("After", "What happens"),
        ("An hour's rest", "a temporary level less, or a characteristic point repaired"),
        ("8 hours' sleep", f"all fatigue clears{but}; 10 points are repaired"),
        ("", "1 wound heals, or TB if lightly wounded, in a bed under cover"),
        ("A poor night", "one permanent level stays: no bed, or no cover in bad weather"),
        ("32 hours awake", "Toughness every 8 hours against a permanent level"),
        ("Failing that", f"every 4 hours, at {signed(-10)}"),
    ]


def _wasting(options: Options) -> list[tuple[str, str]]:
    coma = "at any failure" if options[STARVATION_COMA] == "at-once" else "at a characteristic of 0"
    return [
        ("When", "What happens"),
        ("The allowance", "TB days without water, and twice that without food"),
        ("Past it", "a failure that exhausts brings rigor, nausea or vertigo (1d3)"),
        ("Then, every 12 hours", "Toughness, or lose a wound and 1d5 each of S, T and Ag"),
        ("The end", f"a coma {coma}; death at the last wound"),
    ]


def _tallies(context: ReadContext, who: RtSheet) -> Iterator[Tally]:
    yield Tally("Critical", who.critical, max(10, who.critical))
    if who.fate:
        yield Tally("Fate spent", who.fate - who.fate_left, who.fate)
    for need in NEEDS.values():
        if needs.share_of(who, need):
            want, allowed = needs.want_of(who, need), needs.allowance(who, need)
            days = needs.days_without(context, want) if want.without else 0
            yield Tally(f"Days without {need.store}", days, max(allowed, days) + 2, allowed)
    if (
        who.doses
        and (rounds := ceil((who.doses[0].ends - context.now) / ROUND)) <= _LONGEST_STIM_IN_ROUNDS
    ):
        yield Tally("Rounds of stim", 0, rounds)


def _gauges(who: RtSheet) -> tuple[Gauge, ...]:
    def levels_set_to(levels: int) -> dict[str, str]:
        permanent = min(levels, who.permanent)
        return {"permanent": str(permanent), "temporary": str(levels - permanent)}

    permanent = f", {who.permanent if who.temporary else 'all'} permanent" if who.permanent else ""
    fatigue = Gauge(
        "Fatigue",
        f"{who.levels} of {who.capacity}{permanent}",
        who.levels,
        max(who.capacity + 1, who.levels),
        "bad" if who.exhausted else "warn",
        levels_set_to,
        lasting=who.permanent,
        marks=((who.capacity, "exhausted"),),
        of_fatigue=True,
    )
    critical = f" ({who.critical} critical)" if who.critical else ""
    wounds = Gauge(
        "Wounds",
        f"{who.wounds_left} of {who.wounds} left{critical}",
        who.wounds - who.wounds_left,
        who.wounds,
        "bad" if who.wounds_left * 3 <= who.wounds else "warn",
        lambda damage: {"damage": str(damage)},
    )
    return fatigue, wounds


def _armour(who: RtSheet) -> str:
    body = who.armour_at("body")
    others = (f"{place} {who.armour_at(place)}" for place in PLACES if who.armour_at(place) != body)
    return ", ".join((str(body), *others))


def _limits(who: RtSheet) -> list[str]:
    limits = [EXHAUSTION_LIMITS] if who.felt_fatigue == "exhausted" else []
    return [*limits, *filter(None, (CONDITIONS[name].limits for name in who.conditions))]


def _consequences(context: ReadContext, who: RtSheet) -> Iterator[Fact]:
    if who.critical:
        yield "Wounds", who.wound_words
    if who.state != "awake":
        yield "Movement", "none; cannot act"
    elif limits := _limits(who):
        yield "Limits", "; ".join(limits)
    if who.sheltered:
        yield "Tonight", "has found shelter"
    elif poor := rest.poor_night(context, who):
        yield "Tonight", f"a poor night: {poor}"


def _counts(context: ReadContext, who: RtSheet) -> Iterator[tuple[str, str, str]]:
    """A label, its text, and the same at a glance unless the row's timer already says it."""
    if who.doses:
        left = who.doses[0].ends - context.now
        rounds = -(-left // ROUND)
        lasts = counted(rounds, "round") if rounds <= _LONGEST_STIM_IN_ROUNDS else countdown(left)
        more = f" ({len(who.doses)} doses)" if len(who.doses) > 1 else ""
        yield "Stim", f"{lasts}, then {health.after_the_dose(who)}{more}", lasts
    for need in NEEDS.values():
        if (want := needs.want_of(who, need)).without:
            days, allowed = needs.days_without(context, want), needs.allowance(who, need)
            told = f"{counted(days, 'day')}, of an allowance of {allowed}"
            yield (
                f"No {need.store}",
                told,
                f"no {need.store} {counted(days, 'day')}" if days else f"no {need.store}",
            )
    if halved := [
        need.store
        for need in NEEDS.values()
        if needs.on_half(who, need) and needs.share_of(who, need)
    ]:
        yield "Rations", f"half {listed(halved)}", "half rations"
    awake = context.now - who.slept_at
    up = who.activity != "sleeping" and who.state == "awake"
    if awake > WAKING_DAY and up and who.role != "foe":
        yield "Awake", counted(awake // HOUR, "hour"), f"awake {awake // HOUR} h"
    if infection := who.infection:
        since = context.now - infection.since
        test = f"next test in {brief(infection.every - since % infection.every)}"
        yield "Infection", f"{'has spread' if infection.spread else test}; nothing mends", ""
    if any(who.drained):
        losses = zip(CHARACTERISTICS.values(), who.drained, strict=True)
        lost = ", ".join(f"{each.short}{signed(-points)}" for each, points in losses if points)
        yield "Damaged", f"{lost} (needs food and water to mend)" if any(who.held) else lost, lost
    if who.wasting_coma:
        yield "Coma", "needs a hospital, or food and water", ""
    elif who.coma_since is not None and not who.lodged:
        yield "Coma", "needs a hospital, or a bed under cover", "no lodging"
    if effort := who.exertion:
        yield "Exerting", f"{signed(effort.modifier)}, {pace_words(context, effort)}", ""
