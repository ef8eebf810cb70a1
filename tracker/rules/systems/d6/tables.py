"""The numbers of Star Wars D6, beside their labels."""

from enum import StrEnum
from typing import Literal, NamedTuple

from tracker.rules.model.gametime import DAY, MINUTE


class Band(StrEnum):
    VERY_EASY = "very-easy"
    EASY = "easy"
    MODERATE = "moderate"
    DIFFICULT = "difficult"
    VERY_DIFFICULT = "very-difficult"
    HEROIC = "heroic"


class Fatigue(StrEnum):
    NONE = "none"
    LIGHT = "light"
    MODERATE = "moderate"
    HEAVY = "heavy"
    SEVERE = "severe"
    MORTAL = "mortal"


class Wound(StrEnum):
    HEALTHY = "healthy"
    WOUNDED = "wounded"
    WOUNDED_TWICE = "wounded-twice"
    INCAPACITATED = "incapacitated"
    MORTALLY_WOUNDED = "mortally-wounded"
    DEAD = "dead"


BANDS, LEVELS, WOUNDS = tuple(Band), tuple(Fatigue), tuple(Wound)
FIRST_RECOVERY_BAND = BANDS.index(Band.VERY_DIFFICULT)


class FatigueRow(NamedTuple):
    moves: int
    speed: str
    signs: str


FATIGUE = {
    Fatigue.NONE: FatigueRow(4, "all-out", ""),
    Fatigue.LIGHT: FatigueRow(3, "high-speed", "tired, with a slight headache"),
    Fatigue.MODERATE: FatigueRow(2, "cruising", "a headache that stays, blurry eyes, sore muscles"),
    Fatigue.HEAVY: FatigueRow(1, "cautious", "spent, with a throbbing head and aches everywhere"),
    Fatigue.SEVERE: FatigueRow(1, "cautious", "barely able to stand or focus; ringing ears"),
    Fatigue.MORTAL: FatigueRow(0, "none", "down on the ground, trembling"),
}

StrainChart = Literal["standard", "nonlethal"]
STRAIN_CHARTS: dict[StrainChart, tuple[Fatigue, ...]] = {
    "standard": LEVELS[::-1],
    "nonlethal": (*LEVELS[-2::-1], Fatigue.NONE),
}
"""The level for each band, from very easy up: from mortal down, or from severe down (D4)."""


class WoundRow(NamedTuple):
    penalty: int
    of_a_vehicle: str


WOUND = {
    Wound.HEALTHY: WoundRow(0, "undamaged"),
    Wound.WOUNDED: WoundRow(-1, "lightly damaged"),
    Wound.WOUNDED_TWICE: WoundRow(-2, "heavily damaged"),
    Wound.INCAPACITATED: WoundRow(-2, "severely damaged"),
    Wound.MORTALLY_WOUNDED: WoundRow(-2, "wrecked"),
    Wound.DEAD: WoundRow(0, "destroyed"),
}
DOWNING_WOUNDS = (Wound.INCAPACITATED, Wound.MORTALLY_WOUNDED)

HitResult = Wound | Literal["stunned"]
DAMAGE_RESULTS: tuple[tuple[int, HitResult], ...] = (
    (0, "stunned"),
    (4, Wound.WOUNDED),
    (9, Wound.INCAPACITATED),
    (13, Wound.MORTALLY_WOUNDED),
    (16, Wound.DEAD),
)
"""The least margin of damage over resistance for each result."""

WORSENING = {
    (Wound.WOUNDED, Wound.WOUNDED): Wound.WOUNDED_TWICE,
    (Wound.WOUNDED_TWICE, Wound.WOUNDED): Wound.INCAPACITATED,
    (Wound.INCAPACITATED, Wound.WOUNDED): Wound.MORTALLY_WOUNDED,
    (Wound.INCAPACITATED, Wound.INCAPACITATED): Wound.MORTALLY_WOUNDED,
    (Wound.MORTALLY_WOUNDED, Wound.INCAPACITATED): Wound.DEAD,
    (Wound.MORTALLY_WOUNDED, Wound.MORTALLY_WOUNDED): Wound.DEAD,
}
"""A wound and a new result that together are worse than either (D12)."""

VEHICLE_RESULTS = {
    Wound.WOUNDED: Wound.WOUNDED,
    Wound.INCAPACITATED: Wound.WOUNDED_TWICE,
    Wound.MORTALLY_WOUNDED: Wound.INCAPACITATED,
    Wound.DEAD: Wound.DEAD,
}
"""What each result of `DAMAGE_RESULTS` is to a vehicle, after the book (F12)."""


class MendingRow(NamedTuple):
    treatment: Band
    bacta: str
    period: int
    worse: int
    """The highest natural healing roll that is a step worse."""
    better: int


MENDING = {
    Wound.WOUNDED: MendingRow(Band.EASY, "1D hours", 3 * DAY, 4, 7),
    Wound.WOUNDED_TWICE: MendingRow(Band.EASY, "1D hours", 3 * DAY, 4, 7),
    Wound.INCAPACITATED: MendingRow(Band.MODERATE, "4D hours", 14 * DAY, 6, 9),
    Wound.MORTALLY_WOUNDED: MendingRow(Band.DIFFICULT, "1D days", 35 * DAY, 6, 9),
}
SCALES = ("character", "speeder", "walker", "starfighter", "capital", "death-star")

ATTRIBUTES = ("dexterity", "knowledge", "mechanical", "perception", "strength", "technical")
ATTRIBUTE_ALIASES = {
    **{name[:3]: name for name in (*ATTRIBUTES, "stamina")},
    **{name[:4]: name for name in ("knowledge", "mechanical", "perception", "technical")},
}
COMMON_SKILLS = (
    "astrogation bargain beast-riding blaster brawling brawling-parry bureaucracy climbing/jumping "
    "command communications computer-programming/repair con control cultures demolitions dodge "
    "droid-programming droid-repair first-aid forgery gambling grenade hide intimidation "
    "investigation languages lifting lightsaber medicine melee-combat melee-parry persuasion "
    "pick-pocket repulsorlift-operation running search security sense alter sensors sneak "
    "space-transports stamina starfighter-piloting starship-gunnery streetwise survival swimming "
    "tactics thrown-weapons value vehicle-blasters willpower"
)
"""An effect may name one before anyone has it."""
PRONE, STUNNED = "prone", "stunned"
STUN_ROUNDS = 2
STUN_COUNTS_FOR = 30 * MINUTE
FORCE = "force-point"
"""The effect that doubles a character's codes."""
