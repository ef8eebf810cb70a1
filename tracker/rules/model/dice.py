"""This module describes dice, and rolls them reproducibly from a seed and a counter."""

from typing import Annotated, Literal

from msgspec import Meta

from tracker.rules.model import limits
from tracker.rules.model.saved import Saved
from tracker.rules.text.refusal import Refused

WildDie = Literal["explode", "mishap", "off"]

_MASK = (1 << 64) - 1


class Dice(Saved, frozen=True, omit_defaults=True):
    count: Annotated[int, Meta(ge=1, le=limits.POOL)]
    sides: Annotated[int, Meta(ge=2, le=100)] = 6
    plus: int = 0
    wild: WildDie = "off"
    die_code: bool = True

    def __str__(self) -> str:
        pool = f"{self.count}D" if self.die_code else f"{self.count}d{self.sides}"
        return f"{pool}{self.plus:+}" if self.plus else pool

    @property
    def totals(self) -> range:
        """The totals that the GM may type (C4).

        With a Wild Die any total is allowed, because players can spend points on the roll.
        """
        if self.wild != "off":
            return range(limits.NUMBER + 1)
        return range(self.count + self.plus, self.count * self.sides + self.plus + 1)

    def check(self, total: int) -> None:
        if total not in self.totals:
            least, most = self.totals[0], self.totals[-1]
            raise Refused(f"{self} cannot show {total}. Type a total from {least} to {most:,}.")


def scramble(seed: int, counter: int) -> int:
    """Return the 64-bit number at position `counter` in the seed's stream (SplitMix64)."""
    bits = (seed + (counter + 1) * 0x9E3779B97F4A7C15) & _MASK
    bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
    return bits ^ (bits >> 31)


def wild_face(dice: Dice, seed: int, counter: int) -> int:
    """Return the first face that the Wild Die shows in this throw, or 0 if there is no Wild Die."""
    return 0 if dice.wild == "off" else scramble(seed, counter + dice.count - 1) % 6 + 1


def throw(dice: Dice, seed: int, counter: int) -> tuple[int, int]:
    """Return the total and the counter for the next roll. The last die is the Wild Die (D1)."""
    faces = []
    for _ in range(dice.count):
        faces.append(scramble(seed, counter) % dice.sides + 1)
        counter += 1
    if dice.wild == "mishap" and faces[-1] == 1:
        faces = sorted(faces[:-1])[:-1]
    elif dice.wild != "off":
        while faces[-1] == 6:
            faces.append(scramble(seed, counter) % 6 + 1)
            counter += 1
    return sum(faces) + dice.plus, counter
