"""Die codes and difficulties as they are typed (D1, D2). A die code is kept as pips."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from tracker.rules.model import limits
from tracker.rules.spec.kinds import Kind, Total, Whole
from tracker.rules.systems.d6.tables import BANDS, Band
from tracker.rules.text.refusal import Refused, quoted
from tracker.rules.text.words import plain

PIPS = 3


def die_code(pips: int) -> str:
    dice, left = divmod(pips, PIPS)
    return f"{dice}D+{left}" if left else f"{dice}D"


@dataclass(frozen=True)
class DieCode(Kind):
    least: int = PIPS

    def read(self, text: str) -> int:
        typed = plain(text).casefold()
        match = re.fullmatch(r"(?:\+? *([0-9]{1,9}) *d6?|0)? *(?:\+ *([0-9]{1,9}))?", typed)
        if not match or not typed:
            raise Refused(f"{quoted(text)} is not a die code. Write it like 3D or 3D+2.")
        pips = int(match[1] or 0) * PIPS + int(match[2] or 0)
        if pips < self.least or pips // PIPS > limits.DICE:
            raise Refused(f"{quoted(text)} is not from {die_code(self.least)} to {limits.DICE}D.")
        return pips

    def write(self, value: int) -> str:
        return die_code(value)


class DamageCode(Kind):
    """A final total, or a die code that is still to be rolled."""

    def read(self, text: str) -> int | str:
        # 0+4 is a die code, of pips alone.
        if Total.fits(text) and not re.match(r"0 *\+", plain(text)):
            return Total().read(text)
        return die_code(DieCode().read(text))


class Difficulties(Kind):
    """The bottom of each band."""

    def read(self, text: str) -> Mapping[Band, int]:
        bottoms = tuple(Whole(1, 999).read(part) for part in text.replace(",", " ").split())
        if len(bottoms) != len(BANDS) or any(low >= high for low, high in pairwise(bottoms)):
            raise Refused("Give six rising numbers, like 1,6,11,16,21,31.")
        return dict(zip(BANDS, bottoms, strict=True))

    def write(self, value: Mapping[Band, int]) -> str:
        return ",".join(map(str, value.values()))
