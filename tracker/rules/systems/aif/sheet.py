"""An A.I.F. character (S1 to S3)."""

import re
from typing import Literal

from tracker.rules.model.character import Character, State
from tracker.rules.model.counts import Count
from tracker.rules.model.gametime import DAY, WEEK
from tracker.rules.spec.kinds import Pairs, Text, Whole
from tracker.rules.text.refusal import Refused, quoted

SCALES = {"small": 1, "medium": 10, "large": 100}
HEALING = {"daily": DAY, "weekly": WEEK, "none": 0}
"""How long one small-scale point takes to heal."""
DEATH_BELOW = -10

Stage = tuple[str, Count]


class Occupation(Text):
    def read(self, text: str) -> str:
        if not (name := super().read(text)) or ";" in name:
            raise Refused(f"{quoted(text)} must be a name, with no semicolon.")
        return name


class Stages(Pairs):
    headings, example, joiner = ("Occupation", "Points"), ("Infantry", "17"), "; "

    def read(self, text: str) -> tuple[Stage, ...]:
        stages = []
        # An occupation may hold a comma, so one separates stages only after a signed award.
        for part in filter(
            str.strip, re.sub(r"\+ *([0-9]+) *(,|(?=;)|$)", r" \1;", text).split(";")
        ):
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
    healing: str | None = None

    knocked_out: bool = False
    hurt_since: Count | None = None
    dying_since: Count | None = None

    @property
    def earned(self) -> int:
        return self.base + sum(points for _, points in self.stages)

    @property
    def maximum(self) -> int:
        return max(1, self.earned // SCALES[self.scale])

    @property
    def left(self) -> int:
        """Current stamina. The field `stamina` is the starting stamina."""
        return self.maximum - self.damage

    @property
    def is_vehicle(self) -> bool:
        return self.kind == "vehicle"

    @property
    def dying(self) -> bool:
        return self.dying_since is not None and not self.dead

    @property
    def healing_pace(self) -> str:
        return self.healing or ("none" if self.kind == "vehicle" else "daily")

    @property
    def own_state(self) -> State:
        if self.dead:
            return "dead"
        if self.kind == "vehicle":
            return "disabled" if self.left <= 0 else "awake"
        return "unconscious" if self.knocked_out else "awake"
