"""This module defines the Rogue Trader house rules that a campaign may set."""

from collections.abc import Mapping
from typing import Any, Literal

from tracker.rules.spec.fields import Option
from tracker.rules.spec.kinds import Choice, TableRow, Time, Whole, YesNo
from tracker.rules.systems.rogue_trader.tables import DEPRIVATION_DAYS

FATIGUE_HINDERS = Option[bool](
    "fatigue-hinders",
    "Fatigue hinders these rules' own tests",
    YesNo(),
    "The penalty is to all tests, so it is to those against more fatigue too.",
    default="yes",
    rule="R2",
    literal_setting="yes",
)
STRICT_COMA = Option[bool](
    "strict-coma",
    "Slow fatigue can bring a coma at once",
    YesNo(),
    "Hunger, thirst and sleeplessness need characters who are exhausted yet awake.",
    default="no",
    rule="R5",
    literal_setting="yes",
)
WEATHER = Option[Literal["fair", "bad"]](
    "weather",
    "Weather",
    Choice(("fair", "bad")),
    "Nights are fair until the GM says otherwise. Bad weather is a poor night without cover.",
    default="fair",
    rule="R7",
    camp=True,
)
SLEEP_CLEARS_DEPRIVATION = Option[bool](
    "sleep-clears-deprivation",
    "Sleep clears hunger and thirst levels",
    YesNo(),
    "If it did, nobody who sleeps could ever starve.",
    default="no",
    rule="R7",
    literal_setting="yes",
)
DEPRIVATION = Option[Literal["from-day-one", "after-allowance"]](
    "deprivation",
    "Hunger and thirst tests",
    Choice({"from-day-one": "From the first day", "after-allowance": "After the allowance"}),
    "The house rule's table starts at day 1, so the tests do too.",
    default="from-day-one",
    rule="R10",
    literal_setting="from-day-one",
)
STARVATION_COMA = Option[Literal["at-zero", "at-once"]](
    "starvation-coma",
    "Coma from wasting",
    Choice({"at-zero": "At a characteristic of 0", "at-once": "At the first failure"}),
    "A coma at the first failure would leave the slow loss of characteristics no part to play.",
    default="at-zero",
    rule="R13",
    literal_setting="at-once",
)
DEPRIVATION_MODIFIERS = {
    name: Option[Mapping[int, int]](
        name,
        f"Modifier to the daily {name} test",
        TableRow(DEPRIVATION_DAYS, Whole(-999, 999)),
        "The house rule's own table.",
        default=default,
        rule="R10",
        ruling=False,
    )
    for name, default in (("thirst", "0,-10,-20,-30,-30"), ("hunger", "10,0,-10,-20,-30"))
}

SUDDEN_DEATH = Option[bool](
    "sudden-death",
    "Foes die of any critical damage",
    YesNo(),
    "It keeps a big fight short. Without it, you decide when a foe is dead.",
    default="no",
    rule="F7",
    ruling=False,
)
CRITICAL_DEATH = Option[int](
    "critical-death",
    "Critical damage that kills",
    Whole(0, 999),
    "A hit kills when it brings critical damage to this total. With 0, you decide who dies.",
    default="10",
    rule="F13",
    ruling=False,
)

SLEEP_BREAK = Option[int](
    "sleep-break",
    "Breaks that only pause a sleep",
    Time(least=0),
    "Up to this much in all, a watch or an alarm does not lose the night.",
    default="4h",
    rule="X1",
)
OPTIONS: tuple[Option[Any], ...] = (
    CRITICAL_DEATH,
    SUDDEN_DEATH,
    SLEEP_BREAK,
    FATIGUE_HINDERS,
    STRICT_COMA,
    WEATHER,
    SLEEP_CLEARS_DEPRIVATION,
    DEPRIVATION,
    STARVATION_COMA,
    *DEPRIVATION_MODIFIERS.values(),
)
