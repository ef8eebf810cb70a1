"""A cell that holds more than its field would take: a value as the books print it."""

import re

from tracker.exchange import notation_d6, notation_rt
from tracker.rules.spec.fields import Field
from tracker.rules.systems.rogue_trader.tables import CHARACTERISTICS
from tracker.rules.text.words import keyword, without_typography

HEADINGS = {
    notation_d6.SYSTEM: {"body": "strength", "bodystrength": "strength", "hullcode": "strength"}
}
"""Besides the fields' own, by system."""
_OF_A_CRAFT = ("body", "bodystrength", "hull", "hullcode")


def fields_in(system: str, heading: str, field: Field, text: str) -> dict[str, str]:
    """The field itself comes first. Any others give way to a column of their own."""
    return _READERS[system](heading, field.name, text) if system in _READERS else {field.name: text}


def _of_d6(heading: str, name: str, text: str) -> dict[str, str]:
    if heading in _OF_A_CRAFT:
        return {name: text, "kind": "vehicle"}
    if name == "armour" and len(pieces := notation_d6.armour_pieces(without_typography(text))) == 1:
        return pieces[0].fields
    return {name: "0D" if name in ("armour", "shields") and keyword(text) == "none" else text}


def _of_rt(heading: str, name: str, text: str) -> dict[str, str]:
    bonus, typed = None, " ".join(without_typography(text).split())
    if name in CHARACTERISTICS and (found := notation_rt.SCORE.fullmatch(typed)):
        score, bonus = notation_rt.score_of(found)
        if name == "toughness" and bonus:
            return {
                name: str(score),
                "unnatural": str(bonus.times),
                "unnatural-bonus": str(bonus.plus),
            }
        return {name: str(score)}
    if name == "unnatural" and (added := re.fullmatch(r"\(? ?\+ ?([0-9]+) ?\)?", typed)):
        return {name: "1", "unnatural-bonus": added[1]}
    if name == "armour" and not typed.isdecimal() and (points := notation_rt.armour_points(typed)):
        return notation_rt.armour_fields(points)
    return {name: text}


_READERS = {notation_d6.SYSTEM: _of_d6, notation_rt.SYSTEM: _of_rt}
