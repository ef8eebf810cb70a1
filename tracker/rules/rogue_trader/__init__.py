"""Rogue Trader: fatigue and survival (R1 to R20)."""

from tracker.rules import limits
from tracker.rules.fields import Amount, Choice, Field, Option, Whole, YesNo
from tracker.rules.rogue_trader import needs, schedule, status
from tracker.rules.rogue_trader.actions import ACTIONS
from tracker.rules.rogue_trader.editing import Losses, edited
from tracker.rules.rogue_trader.sheet import RtSheet
from tracker.rules.rogue_trader.tables import CHARACTERISTICS
from tracker.rules.system import RuleSystem, Stores

_SCORE = Whole(0, 999)
_LEVELS = Whole(0, 9_999)

_FIELDS = (
    *(
        Field(name, each.label, _SCORE, aliases=each.aliases, section="Characteristics")
        for name, each in CHARACTERISTICS.items()
    ),
    Field("wounds", "Wounds", Whole(1, 9_999), "The maximum.", ("w", "max-wounds"), "Body"),
    Field("armour", "Armour", _SCORE, aliases=("armor", "ap"), section="Body"),
    Field(
        "sound-constitution",
        "Sound Constitution",
        Whole(0, 99),
        "Each rank adds one to capacity.",
        section="Body",
    ),
    Field(
        "unnatural",
        "Unnatural Toughness",
        Whole(1, 9),
        "Multiplies the Toughness Bonus.",
        ("unnatural-toughness",),
        "Body",
    ),
    Field("survival", "Survival", _SCORE, section="Body", unset="half Intelligence"),
    Field("temporary", "Temporary fatigue", _LEVELS, "", ("temporary-fatigue",), "Harm"),
    Field("permanent", "Permanent fatigue", _LEVELS, "", ("permanent-fatigue",), "Harm"),
    Field(
        "damage",
        "Damage",
        Whole(0, limits.DAMAGE),
        "Past the wounds it is critical.",
        section="Harm",
    ),
    Field(
        "critical-penalty",
        "Critical penalty",
        Whole(-999, 999),
        "A modifier, like -10, to all tests while any critical damage remains.",
        section="Harm",
    ),
    Field("drained", "Drained", Losses(), "Like: strength 5, agility 2", section="Harm"),
    Field("bed", "Has a bed", YesNo(), "Without one, a night is poor.", (), "Camp", camp=True),
    Field("cover", "Has cover", YesNo(), "It keeps the weather off.", (), "Camp", camp=True),
    Field("food", "Gets food", YesNo(), "From the store, if it is counted.", section="Camp"),
    Field("water", "Gets water", YesNo(), "From the store, if it is counted.", section="Camp"),
    Field("food-need", "Food a day", Amount(), "In person-days.", section="Camp"),
    Field("water-need", "Water a day", Amount(), "In person-days.", section="Camp"),
    Field(
        "rest-for",
        "Rests for",
        Choice(("fatigue", "damage")),
        "What an hour's rest mends first.",
        section="Camp",
    ),
)

_OPTIONS = (
    Option(
        "fatigue-hinders",
        "Fatigue hinders these rules' own tests",
        YesNo(),
        "The penalty is to all tests, so it is to those against more fatigue too.",
        default="yes",
        rule="R2",
        letter="yes",
    ),
    Option(
        "strict-coma",
        "Slow fatigue can bring a coma at once",
        YesNo(),
        "Hunger, thirst and sleeplessness need characters who are exhausted yet awake.",
        default="no",
        rule="R5",
        letter="yes",
    ),
    Option(
        "weather",
        "Weather",
        Choice(("fair", "bad")),
        "Nights are fair until the GM says otherwise. Bad weather is a poor night without cover.",
        default="fair",
        rule="R7",
        camp=True,
    ),
    Option(
        "sleep-clears-deprivation",
        "Sleep clears hunger and thirst levels",
        YesNo(),
        "If it did, nobody who sleeps could ever starve.",
        default="no",
        rule="R7",
        letter="yes",
    ),
    Option(
        "deprivation",
        "Hunger and thirst tests",
        Choice(("from-day-one", "after-allowance")),
        "The house rule's table starts at day 1, so the tests do too.",
        default="from-day-one",
        rule="R10",
        letter="from-day-one",
    ),
    Option(
        "starvation-coma",
        "Coma from wasting",
        Choice(("at-zero", "at-once")),
        "A coma at the first failure would leave the slow loss of characteristics no part to play.",
        default="at-zero",
        rule="R13",
        letter="at-once",
    ),
)

ROGUE_TRADER = RuleSystem(
    key="rt",
    label="Rogue Trader",
    aliases=("dark heresy", "dh", "40k"),
    sheet=RtSheet,
    fields=_FIELDS,
    options=_OPTIONS,
    actions=ACTIONS,
    status=status.status,
    shape=status.shape,
    fatigue=lambda who: who.felt_fatigue,
    reading=status.reading,
    reference=status.reference,
    schedule=schedule.schedule,
    settle=schedule.settle,
    edited=edited,
    stores=Stores(("food", "water"), needs.restocked, needs.next_draw),
)
