"""The house rules that a campaign may set."""

from collections.abc import Mapping
from typing import Literal

from tracker.rules.model.dice import WildDie
from tracker.rules.spec.fields import Option
from tracker.rules.spec.kinds import Choice, YesNo
from tracker.rules.systems.d6.codes import Difficulties
from tracker.rules.systems.d6.tables import STRAIN_CHARTS, Band, StrainChart

WILD_DIE = Option[WildDie](
    "wild-die",
    "Wild Die",
    Choice(("explode", "mishap", "off")),
    "A 6 is added and rolled again; what a 1 does is left to the GM unless it is a mishap.",
    default="explode",
    rule="D1",
    ruling=False,
)
DIFFICULTIES = Option[Mapping[Band, int]](
    "difficulties",
    "Difficulty numbers",
    Difficulties(),
    "The game gives each difficulty a band, and its bottom is the kindest single number.",
    default="1,6,11,16,21,31",
    rule="D2",
)
STRAIN_CHART = Option[StrainChart](
    "chart",
    "Strain chart",
    Choice(STRAIN_CHARTS),
    "The house rule's own first chart. It can kill; the nonlethal one stops at severe.",
    default="standard",
    rule="D4",
    ruling=False,
)
STRAIN_ADDS = Option[bool](
    "chart-adds",
    "A strain adds to fatigue",
    YesNo(),
    "The chart names a level, not a number of steps, so the worse level stands.",
    default="no",
    rule="D4",
)
EDITION = Option[Literal["2e", "re"]](
    "edition",
    "Edition",
    Choice(("2e", "re")),
    "2nd edition counts moves a round; Revised & Expanded (re) names the fastest move.",
    default="2e",
    rule="D5",
    ruling=False,
)
COLLAPSE_DIFFICULTY = Option[Band](
    "collapse-difficulty",
    "Surviving mortal fatigue",
    Choice(Band),
    "The house rule names no difficulty, and Moderate is the game's usual one.",
    default="moderate",
    rule="D7",
)
OPTIONS = (WILD_DIE, DIFFICULTIES, STRAIN_CHART, STRAIN_ADDS, EDITION, COLLAPSE_DIFFICULTY)
