"""Defines the sheet of an A.I.F. character (S1 to S3)."""

import re
from typing import Literal

from tracker.rules.model import DAY, WEEK, Character, Count, State
from tracker.rules.spec import Pairs, Text, Whole
from tracker.rules.text import Refused, quoted

SCALES = {"small": 1, "medium": 10, "large": 100}
HEALING = {"daily": DAY, "weekly": WEEK, "none": 0}
"""Gives the time that one small-scale point takes to heal, or 0 if it never does."""
DEATH_BELOW = -10

Stage = tuple[str, Count]


def conversion(weapon_scale: str, target_scale: str) -> str:
    """Return the arithmetic that turns one scale into the other, like `÷ 10`."""
    weapon, target = SCALES[weapon_scale], SCALES[target_scale]
    return f"× {weapon // target}" if weapon >= target else f"÷ {target // weapon}"


class Occupation(Text):
    def read(self, text: str) -> str:
        if not (name := super().read(text)) or ";" in name:
            raise Refused(f"{quoted(text)} must be a name, with no semicolon.")
        return name


class Stages(Pairs):
    """A list of occupations with the stamina that each awarded, such as `Infantry 17; Pilot 9`."""

    headings, example, joiner = ("Occupation", "Points"), ("Infantry", "17"), "; "

    def read(self, text: str) -> tuple[Stage, ...]:
        stages = []
        # An occupation's name may contain a comma, so a comma separates stages only when it
        # follows a signed award, such as +17.
        text = re.sub(r"\+ *([0-9]+) *(,|(?=;)|$)", r" \1;", text)
        for part in filter(str.strip, text.split(";")):
            if not (match := re.fullmatch(r"(.*\S)\s+(\S+)", part.strip())):
                raise Refused(f"{quoted(part)} is not an occupation and points, like Infantry 17.")
            stages.append((Occupation().read(match[1]), Whole().read(match[2])))
        return tuple(stages)

    def allows(self, value: tuple[Stage, ...]) -> bool:
        return all(Whole().allows(points) for _, points in value)


class AifSheet(Character, frozen=True, kw_only=True):
    scale: str = "small"
    kind: Literal["being", "robot", "vehicle"] = "being"
    base: Count = 10
    stages: tuple[Stage, ...] = ()
    damage: Count = 0
    willpower: Count = 8
    duck: int = 0
    hand_to_hand: int = 0
    parry: int = 0
    medic: int = 0
    technician: int = 0
    healing: str | None = None

    knocked_out: bool = False
    hurt_since: Count | None = None
    dying_since: Count | None = None

    @property
    def earned(self) -> int:
        """Return the base stamina plus every stage's award, in small-scale points."""
        return self.base + sum(points for _, points in self.stages) if self.stages else self.base

    @property
    def maximum(self) -> int:
        """Return the maximum stamina, in the character's own scale."""
        return max(1, self.earned // SCALES[self.scale])

    @property
    def left(self) -> int:
        """Return the current stamina. The field called `stamina` is the starting stamina."""
        return self.maximum - self.damage

    @property
    def is_vehicle(self) -> bool:
        return self.kind == "vehicle"

    @property
    def is_machine(self) -> bool:
        return self.kind != "being"

    @property
    def needed_to_live(self) -> int:
        """The stamina that would stop them dying."""
        return max(0, DEATH_BELOW - self.left)

    @property
    def dying(self) -> bool:
        return self.dying_since is not None and not self.dead

    @property
    def healing_pace(self) -> str:
        return self.healing or ("none" if self.is_machine else "daily")

    @property
    def own_state(self) -> State:
        if self.dead:
            return "dead"
        if self.kind == "vehicle":
            return "disabled" if self.left <= 0 else "awake"
        return "unconscious" if self.knocked_out else "awake"
