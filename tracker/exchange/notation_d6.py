"""Star Wars D6 values as the books print them, in a stat block or a cell."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tracker.exchange.imported_sheet import ImportedSheet, Span
from tracker.rules.model import limits
from tracker.rules.systems.d6 import D6
from tracker.rules.systems.d6.codes import PIPS, DieCode, die_code

SYSTEM = D6.key
CODE = r"[0-9]{1,3}\s?[Dd]6?(?![^\W_])(?:\s?\+\s?[0-9](?![0-9]|\s?[Dd]\b))?"
BONUS = rf"\+\s?(?:{CODE}|[0-9](?![0-9]))"
"""A bare number is pips."""

_KIND = r"(?:phys(?:ical)?|en(?:ergy|g)|nrg)\b"
_KINDS = rf"{_KIND}(?:\.?\s?(?:and|or|&|/)\s?{_KIND})?"
_FILLER = (
    r"(?:(?:to|against|vs\.?|versus|from|for|resist\w*|str|strength|protection|all|both|damage"
    r"|armou?r|bonus|when)\s){0,6}"
)
_PROTECTION = re.compile(
    rf"(?i)(?<!str)(?<!str\s)(?<![0-9]d)(?P<dice>{BONUS})\s?\(?{_FILLER}(?P<kinds>{_KINDS})"
    rf"|\b(?P<kinds_first>{_KINDS})\s?:?\s?(?P<dice_last>{BONUS})"
)
_ALL_ROUND = re.compile(
    rf"(?i)\b(?:armou?r(?:ed)?|hide|plating|carapace)\b[^.;,+0-9]{{0,30}}(?P<dice>{BONUS})"
    rf"(?=\s?(?:[),;.]|$|{_FILLER}(?:damage|attacks|resist)))"
)
_NEAREST_NEXT_PIECE = 24


class Piece(NamedTuple):
    """Of armour. Its values are pips."""

    physical: int
    energy: int
    span: Span

    @property
    def fields(self) -> dict[str, str]:
        energy = "" if self.energy == self.physical else die_code(self.energy)
        return {"armour": die_code(self.physical), "armour-energy": energy}


def pips_of(code: str) -> int:
    return DieCode(least=0).read("".join(code.split()))


def armour_pieces(text: str, start: int = 0, end: int = limits.NUMBER) -> list[Piece]:
    pieces: list[tuple[dict[str, int], Span]] = []
    for found in _PROTECTION.finditer(text, start, end):
        kinds = re.findall(_KIND, (found["kinds"] or found["kinds_first"]).lower())
        pips = pips_of(found["dice"] or found["dice_last"])
        against = {"physical" if kind.startswith("p") else "energy": pips for kind in kinds}
        earlier, (began, ended) = pieces[-1] if pieces else ({}, (0, 0))
        near = found.start() - ended < _NEAREST_NEXT_PIECE
        if earlier and near and earlier.keys().isdisjoint(against):
            pieces[-1] = earlier | against, (began, found.end())
        else:
            pieces.append((against, found.span()))
    return [Piece(it.get("physical", 0), it.get("energy", 0), span) for it, span in pieces] or [
        Piece(pips := pips_of(found["dice"]), pips, found.span("dice"))
        for found in _ALL_ROUND.finditer(text, start, end)
    ]


def give_attributes(reading: ImportedSheet, pips: Mapping[str, int]) -> None:
    for name, value in pips.items():
        reading.give(**{name: die_code(max(PIPS, value))})
        if value < PIPS:
            reading.assume(f"{name.title()} is below 1D, and is taken as 1D.", name)
