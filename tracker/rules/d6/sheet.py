"""A D6 character, and the dice that they roll."""

from typing import Annotated, cast

from msgspec import Meta, Struct

from tracker.rules.d6.codes import PIPS, band_bottoms, die_code
from tracker.rules.d6.tables import DOWNING_WOUNDS, FATIGUE, FIRST_RECOVERY_BAND, LEVELS, WOUND
from tracker.rules.dice import Dice, Roll, Term, WildDie
from tracker.rules.scene import View
from tracker.rules.words import spoken
from tracker.rules.world import Character, Count, Positive, State


class Exertion(Struct, frozen=True):
    since: Count
    every: Positive
    band: str


class Blackout(Struct, frozen=True):
    """An unconsciousness that ends by itself."""

    ends: Count
    length: Positive


class D6Sheet(Character, frozen=True, kw_only=True):
    strength: Count = 2 * PIPS
    stamina: Count | None = None
    dexterity: Count = 2 * PIPS
    armour: Count = 0
    kind: str = "being"
    scale: str = "character"
    fatigue: str = "none"
    wound: str = "healthy"

    period_from: Count = 0
    """Rest before this does not count toward the next recovery check (D9)."""
    eased: Annotated[int, Meta(ge=0, le=FIRST_RECOVERY_BAND)] = 0
    collapse: Blackout | None = None
    knockout: Blackout | None = None
    woken: bool = False
    """Conscious although incapacitated."""
    bleeding_since: Count | None = None
    stunned_at: Count | None = None
    prone: bool = False
    exertion: Exertion | None = None

    @property
    def state(self) -> State:
        if self.dead:
            return "dead"
        if self.wound in DOWNING_WOUNDS and not self.woken:
            return "disabled" if self.kind == "vehicle" else "unconscious"
        return "unconscious" if self.fatigue == "mortal" else "awake"

    @property
    def level(self) -> int:
        return LEVELS.index(self.fatigue)

    @property
    def stamina_pips(self) -> int:
        return self.strength if self.stamina is None else self.stamina

    def wound_word(self, wound: str = "") -> str:
        wound = wound or self.wound
        return WOUND[wound].of_a_vehicle if self.kind == "vehicle" else spoken(wound)

    @property
    def wound_penalties(self) -> tuple[Term, ...]:
        penalty = WOUND[self.wound].penalty
        wound = ((penalty, self.wound_word()),) if penalty else ()
        return wound if self.stunned_at is None else (*wound, (-1, "stunned"))

    @property
    def penalties(self) -> tuple[Term, ...]:
        penalty = FATIGUE[self.fatigue].penalty
        fatigue = ((penalty, f"{self.fatigue} fatigue"),) if penalty else ()
        return (*fatigue, *self.wound_penalties)


def band_name(band: str) -> str:
    return spoken(band).title()


def skill_roll(
    view: View, why: str, skill: str, pips: int, terms: tuple[Term, ...], band: str = ""
) -> Roll:
    """A roll with the Wild Die. Penalties take whole dice, and never the last (D1, D2)."""
    count = pips // PIPS + sum(dice for dice, _ in terms)
    if count < 1:
        count, terms = 1, (*terms, (1 - count, "to keep the last die"))
    return Roll(
        why,
        Dice(count, plus=pips % PIPS, wild=cast(WildDie, view.options["wild-die"])),
        band_bottoms(view.options["difficulties"])[band] if band else None,
        basis=f"{skill} {die_code(pips)}".strip(),
        terms=terms,
        difficulty=band_name(band),
    )
