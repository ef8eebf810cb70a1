"""Star Wars D6: fatigue, wounds and scales (D1 to D13)."""

from tracker.rules.d6 import schedule, status
from tracker.rules.d6.actions import ACTIONS
from tracker.rules.d6.codes import DieCode, Difficulties
from tracker.rules.d6.editing import edited
from tracker.rules.d6.sheet import D6Sheet
from tracker.rules.d6.tables import BANDS, LEVELS, SCALES, STRAIN_CHARTS, WOUNDS
from tracker.rules.fields import Choice, Field, Option, YesNo
from tracker.rules.system import RuleSystem

_FIELDS = (
    Field("strength", "Strength", DieCode(), "A vehicle's hull.", ("str", "hull"), "Dice"),
    Field("stamina", "Stamina", DieCode(), aliases=("sta",), section="Dice", unset="as Strength"),
    Field("dexterity", "Dexterity", DieCode(), aliases=("dex",), section="Dice"),
    Field("armour", "Armour", DieCode(least=0), aliases=("armor",), section="Dice"),
    Field("kind", "Kind", Choice(("being", "droid", "vehicle")), "Only beings tire.", (), "Body"),
    Field("scale", "Scale", Choice(SCALES), section="Body"),
    Field("fatigue", "Fatigue", Choice(LEVELS), section="Body"),
    Field("wound", "Wound", Choice(WOUNDS), section="Body"),
)

_OPTIONS = (
    Option(
        "wild-die",
        "Wild Die",
        Choice(("explode", "mishap", "off")),
        "A 6 is added and rolled again; what a 1 does is left to the GM unless it is a mishap.",
        default="explode",
        rule="D1",
        ruling=False,
    ),
    Option(
        "difficulties",
        "Difficulty numbers",
        Difficulties(),
        "The game gives each difficulty a band, and its bottom is the kindest single number.",
        default="1,6,11,16,21,31",
        rule="D2",
    ),
    Option(
        "chart",
        "Strain chart",
        Choice(STRAIN_CHARTS),
        "The house rule's own first chart. It can kill; the nonlethal one stops at severe.",
        default="standard",
        rule="D4",
        ruling=False,
    ),
    Option(
        "chart-adds",
        "A strain adds to fatigue",
        YesNo(),
        "The chart names a level, not a number of steps, so the worse level stands.",
        default="no",
        rule="D4",
    ),
    Option(
        "edition",
        "Edition",
        Choice(("2e", "re")),
        "2nd edition counts moves a round; Revised & Expanded (re) names the fastest move.",
        default="2e",
        rule="D5",
        ruling=False,
    ),
    Option(
        "collapse-difficulty",
        "Surviving mortal fatigue",
        Choice(BANDS),
        "The house rule names no difficulty, and Moderate is the game's usual one.",
        default="moderate",
        rule="D7",
    ),
)

D6 = RuleSystem(
    key="d6",
    label="Star Wars D6",
    aliases=("star wars", "sw", "swd6", "opend6", "od6s", "weg"),
    sheet=D6Sheet,
    fields=_FIELDS,
    options=_OPTIONS,
    actions=ACTIONS,
    status=status.status,
    shape=status.shape,
    fatigue=lambda who: who.fatigue,
    reading=status.reading,
    outlook=status.outlook,
    reference=status.reference,
    schedule=schedule.schedule,
    settle=schedule.settle,
    edited=edited,
)
