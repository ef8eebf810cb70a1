"""The numbers of Star Wars D6, beside their labels."""

from typing import NamedTuple

BANDS = ("very-easy", "easy", "moderate", "difficult", "very-difficult", "heroic")
FIRST_RECOVERY_BAND = BANDS.index("very-difficult")


class Fatigue(NamedTuple):
    penalty: int
    moves: int
    speed: str
    rest_period: int
    signs: str


FATIGUE = {
    "none": Fatigue(0, 4, "all-out", 0, ""),
    "light": Fatigue(0, 3, "high-speed", 60, "tired, with a slight headache"),
    "moderate": Fatigue(-1, 2, "cruising", 60, "a headache that stays, blurry eyes, sore muscles"),
    "heavy": Fatigue(-2, 1, "cautious", 600, "spent, with a throbbing head and aches everywhere"),
    "severe": Fatigue(-3, 1, "cautious", 3600, "barely able to stand or focus; ringing ears"),
    "mortal": Fatigue(-3, 0, "none", 0, "down on the ground, trembling"),
}
LEVELS = tuple(FATIGUE)

STRAIN_CHARTS = {
    "standard": ("mortal", "severe", "heavy", "moderate", "light", "none"),
    "nonlethal": ("severe", "heavy", "moderate", "light", "none", "none"),
}


class Wound(NamedTuple):
    penalty: int
    of_a_vehicle: str


WOUND = {
    "healthy": Wound(0, "undamaged"),
    "wounded": Wound(-1, "lightly damaged"),
    "wounded-twice": Wound(-2, "heavily damaged"),
    "incapacitated": Wound(-2, "severely damaged"),
    "mortally-wounded": Wound(-2, "wrecked"),
    "dead": Wound(0, "destroyed"),
}
WOUNDS = tuple(WOUND)
DOWNING_WOUNDS = ("incapacitated", "mortally-wounded")

DAMAGE_RESULTS = (
    (0, "stunned"),
    (4, "wounded"),
    (9, "incapacitated"),
    (13, "mortally-wounded"),
    (16, "dead"),
)
"""The least margin of damage over resistance for each result."""

WORSENING = {
    ("wounded", "wounded"): "wounded-twice",
    ("wounded-twice", "wounded"): "incapacitated",
    ("incapacitated", "wounded"): "mortally-wounded",
    ("incapacitated", "incapacitated"): "mortally-wounded",
    ("mortally-wounded", "incapacitated"): "dead",
    ("mortally-wounded", "mortally-wounded"): "dead",
}
"""A wound and a new result that together are worse than either (D12)."""

SCALES = {
    "character": 0,
    "speeder": 2,
    "walker": 4,
    "starfighter": 6,
    "capital": 12,
    "death-star": 24,
}
STUN_ROUNDS = 2
