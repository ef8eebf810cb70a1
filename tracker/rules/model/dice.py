"""Describes dice, and rolls them reproducibly from a seed and a counter."""

from typing import Annotated, Literal

from msgspec import Meta

from tracker.rules.model import limits
from tracker.rules.model.saved import Saved
from tracker.rules.text import Refused

WildDie = Literal["explode", "mishap", "off"]

MOST_REPEATS = 20
_MASK = (1 << 64) - 1


class Dice(Saved, frozen=True, omit_defaults=True):
    count: Annotated[int, Meta(ge=1, le=limits.POOL)]
    sides: Annotated[int, Meta(ge=2, le=100)] = 6
    plus: int = 0
    wild: WildDie = "off"
    die_code: bool = True
    is_open: bool = False
    """Whether a typed total may be higher than the dice can show."""
    drops_lowest: bool = False
    """Whether one more die is thrown, and the lowest is dropped."""
    repeat_chance: int = 0
    """If a die shows its highest face, the chance in 100 that the whole roll is added again."""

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
        most = limits.NUMBER if self.is_open else self.count * self.sides + self.plus
        return range(self.count + self.plus, most + 1)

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


class RollResult(Saved, frozen=True, array_like=True, omit_defaults=True):
    """The outcome of a roll of the dice."""

    total: int
    wild: int = 0
    """The Wild Die's first face, if Winded threw it."""
    points: int = 0
    """How many Fate or Character Points have been spent on the roll (A5)."""
    faces: tuple[int, ...] = ()
    """The dice that count, as they fell, if Winded threw them."""
    dropped: tuple[int, ...] = ()
    repeats: int = 0
    skipped: Literal["", "declined", "unwise"] = ""
    """Why an optional roll was not made: the GM declined it, or Winded found it unwise (B4)."""
    from_phone: bool = False
    """Whether the player gave it, or had it rolled, on their phone."""


def throw(dice: Dice, seed: int, counter: int) -> tuple[RollResult, int]:
    """Return the result and the counter for the next roll. The last die is the Wild Die (D1)."""
    sides, count, wild, repeats = dice.sides, dice.count + dice.drops_lowest, 0, 0
    kept: list[int] = []
    dropped: list[int] = []
    while True:
        faces = [scramble(seed, each) % sides + 1 for each in range(counter, counter + count)]
        counter += count
        if dice.wild != "off":
            wild = faces[-1]
            if dice.wild == "mishap" and wild == 1:
                faces = sorted(faces[:-1])
                dropped, faces = [*faces[-1:], wild], faces[:-1]
            while wild == 6 and faces[-1] == 6:
                faces.append(scramble(seed, counter) % 6 + 1)
                counter += 1
        if dice.drops_lowest:
            dropped.append(faces.pop(faces.index(min(faces))))
        kept += faces
        if not (dice.repeat_chance and sides in faces and repeats < MOST_REPEATS):
            break
        counter += 1
        if scramble(seed, counter - 1) % 100 >= dice.repeat_chance:
            break
        repeats += 1
    total = sum(kept) + dice.plus * (1 + repeats)
    return RollResult(total, wild, 0, tuple(kept), tuple(dropped), repeats), counter
