"""A Rogue Trader character, and what follows from the sheet (R1, R2, R14, R15)."""

from functools import lru_cache
from typing import Literal

from tracker.rules.model.character import Character, State
from tracker.rules.model.counts import Count, Positive
from tracker.rules.model.effects import Effect
from tracker.rules.model.options import Options
from tracker.rules.model.rolls import ALL_TESTS, Modifier, Purpose
from tracker.rules.model.saved import Saved
from tracker.rules.spec.exertion import Exertion
from tracker.rules.systems.rogue_trader.options import FATIGUE_HINDERS, SLEEP_BREAK
from tracker.rules.systems.rogue_trader.tables import (
    CONDITIONS,
    FATIGUE_PENALTY,
    FEVERED,
    INFECTED,
    ORDER,
    SKILLS,
    TOUGHNESS,
)

Points = tuple[Count, Count, Count, Count, Count, Count, Count, Count, Count]
"""A number for each characteristic."""
NO_POINTS: Points = (0, 0, 0, 0, 0, 0, 0, 0, 0)
_CALLED_TESTS = frozenset((Purpose.TEST,))


class Deprivation(Saved, frozen=True):
    """How a character stands with food, or with water."""

    met_at: Count = 0
    """When they last had a share, whole or half."""
    without: bool = False
    """Going without, because the GM said so or a draw failed."""
    levels: Count = 0
    """The permanent levels that it has cost."""
    wasting_since: Count | None = None
    condition: Literal["rigor", "nausea", "vertigo"] | None = None
    halves: Count = 0
    missed: Count = 0
    """The half shares since their last full meal, and the days without before the latest."""


class Dose(Saved, frozen=True, order=True):
    ends: Count
    length: Positive


class RtExertion(Exertion, frozen=True, kw_only=True):
    modifier: int
    permanent: bool


class RtSheet(Character, frozen=True, kw_only=True):
    ws: Count = 30
    bs: Count = 30
    strength: Count = 30
    toughness: Count = 30
    agility: Count = 30
    intelligence: Count = 30
    perception: Count = 30
    willpower: Count = 30
    fellowship: Count = 30
    wounds: Positive = 10
    damage: Count = 0
    armour: Count = 0
    armour_head: Count | None = None
    armour_body: Count | None = None
    armour_arms: Count | None = None
    armour_legs: Count | None = None
    sound_constitution: Count = 0
    unnatural: Count = 1
    unnatural_bonus: Count = 0
    survival: Count | None = None
    medicae: Count = 0
    fate: Count = 0
    fate_spent: Count = 0
    temporary: Count = 0
    permanent: Count = 0
    drained: Points = NO_POINTS
    critical_penalty: int = 0
    bed: bool = True
    cover: bool = True
    food: bool = True
    water: bool = True
    food_need: float = 1.0
    water_need: float = 1.0
    food_ration: Literal["full", "half"] = "full"
    water_ration: Literal["full", "half"] = "full"
    rest_for: Literal["fatigue", "damage"] = "fatigue"

    unconscious_since: Count | None = None
    coma_since: Count | None = None
    wasting_coma: bool = False
    """R13's coma, which lodging does not end."""
    slept_at: Count = 0
    vigil_at: Count | None = None
    """When a test to stay awake was last made (R9)."""
    flagging: bool = False
    hunger: Deprivation = Deprivation()
    thirst: Deprivation = Deprivation()
    held: Points = NO_POINTS
    held_wounds: Count = 0
    """With `held`, the losses that do not mend without food and water (R13)."""
    doses: tuple[Dose, ...] = ()
    stim_woke: bool = False
    infection_has_spread: bool = False
    sheltered: bool = False
    treated: bool = False
    """First aid has been tried since they were last hurt."""
    exertion: RtExertion | None = None

    @property
    def own_state(self) -> State:
        if self.dead:
            return "dead"
        if self.wasting_coma or self.coma_since is not None:
            return "comatose"
        return "awake" if self.unconscious_since is None else "unconscious"

    def current(self, characteristic: str) -> int:
        if characteristic == "survival":
            return self.current("intelligence") // 2 if self.survival is None else self.survival
        if characteristic == "medicae":
            return self.medicae
        left: int = getattr(self, characteristic) - self.drained[ORDER.index(characteristic)]
        return left if left > 0 else 0

    @property
    def toughness_bonus(self) -> int:
        left = self.toughness - self.drained[TOUGHNESS]
        return (left // 10 * self.unnatural if left > 0 else 0) + self.unnatural_bonus

    @property
    def exerting(self) -> bool:
        return self.exertion is not None

    @property
    def lodged(self) -> bool:
        return self.in_downtime or (self.bed and self.cover)

    def longest_break(self, options: Options) -> int:
        return options[SLEEP_BREAK]

    def armour_at(self, place: str) -> int:
        own: int | None = getattr(self, f"armour_{place}")
        return self.armour if own is None else own

    @property
    def lightly_wounded(self) -> bool:
        return self.damage <= 2 * self.toughness_bonus and not self.critical

    @property
    def wound_words(self) -> str:
        if self.critical:
            return "critically wounded"
        return "lightly wounded" if self.lightly_wounded else "heavily wounded"

    @property
    def fate_left(self) -> int:
        return max(0, self.fate - self.fate_spent)

    @property
    def capacity(self) -> int:
        return self.toughness_bonus + self.sound_constitution

    @property
    def levels(self) -> int:
        return self.temporary + self.permanent

    @property
    def wasting(self) -> bool:
        """Starving or dehydrated."""
        return self.thirst.wasting_since is not None or self.hunger.wasting_since is not None

    @property
    def exhausted(self) -> bool:
        """Truly so, whatever a stim hides."""
        return self.wasting or self.temporary + self.permanent > self.capacity

    @property
    def felt_fatigue(self) -> str:
        if self.doses:
            return "fatigued" if self.stim_woke or self.exhausted else "none"
        return "exhausted" if self.exhausted else "fatigued" if self.levels else "none"

    @property
    def wounds_left(self) -> int:
        return max(0, self.wounds - self.damage)

    @property
    def critical(self) -> int:
        return max(0, self.damage - self.wounds)

    @property
    def infection(self) -> Effect | None:
        return self.effect_named(INFECTED)

    @property
    def conditions(self) -> dict[str, bool]:
        """Each condition of R15 that they have from any cause, with whether it is secret."""
        found = {each.name: each.secret for each in self.effects if each.name in CONDITIONS}
        if self.infection_has_spread and (infection := self.infection):
            found[FEVERED] = infection.secret and found.get(FEVERED, True)
        for name in (self.hunger.condition, self.thirst.condition):
            if name:
                found[name] = False
        return dict(sorted(found.items())) if len(found) > 1 else found

    def modifiers(self, options: Options) -> list[Modifier]:
        """Return those of fatigue, conditions and critical injuries (R2, R15, R19)."""
        modifiers = [*_fatigue_modifiers(self.felt_fatigue, options[FATIGUE_HINDERS])]
        for name, secret in self.conditions.items():
            row = CONDITIONS[name]
            modifiers.append(Modifier(row.penalty, name, ALL_TESTS, row.tests, secret))
        if self.critical_penalty and self.critical and not self.doses:
            modifiers.append(Modifier(self.critical_penalty, "critical injury"))
        return modifiers

    def counts_as(self, trait: str) -> set[str]:
        return {trait, "intelligence"} if trait in SKILLS else {trait}


@lru_cache(maxsize=8)  # Every test of a forecast asks for this.
def _fatigue_modifiers(felt: str, hinders_all: bool) -> tuple[Modifier, ...]:
    purposes = ALL_TESTS if hinders_all else _CALLED_TESTS
    return () if felt == "none" else (Modifier(FATIGUE_PENALTY[felt], felt, purposes),)


def changed(points: Points, characteristic: str, by: int) -> Points:
    place = ORDER.index(characteristic)
    return (*points[:place], points[place] + by, *points[place + 1 :])  # type: ignore[return-value]
