"""The house rules that a campaign may set."""

from typing import Literal

from tracker.rules.spec.fields import Option
from tracker.rules.spec.kinds import Choice, YesNo

FATIGUE_HINDERS = Option[bool](
    "fatigue-hinders",
    "Fatigue hinders these rules' own tests",
    YesNo(),
    "The penalty is to all tests, so it is to those against more fatigue too.",
    default="yes",
    rule="R2",
    letter="yes",
)
STRICT_COMA = Option[bool](
    "strict-coma",
    "Slow fatigue can bring a coma at once",
    YesNo(),
    "Hunger, thirst and sleeplessness need characters who are exhausted yet awake.",
    default="no",
    rule="R5",
    letter="yes",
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
    letter="yes",
)
DEPRIVATION = Option[Literal["from-day-one", "after-allowance"]](
    "deprivation",
    "Hunger and thirst tests",
    Choice(("from-day-one", "after-allowance")),
    "The house rule's table starts at day 1, so the tests do too.",
    default="from-day-one",
    rule="R10",
    letter="from-day-one",
)
STARVATION_COMA = Option[Literal["at-zero", "at-once"]](
    "starvation-coma",
    "Coma from wasting",
    Choice(("at-zero", "at-once")),
    "A coma at the first failure would leave the slow loss of characteristics no part to play.",
    default="at-zero",
    rule="R13",
    letter="at-once",
)
OPTIONS = (
    FATIGUE_HINDERS,
    STRICT_COMA,
    WEATHER,
    SLEEP_CLEARS_DEPRIVATION,
    DEPRIVATION,
    STARVATION_COMA,
)
