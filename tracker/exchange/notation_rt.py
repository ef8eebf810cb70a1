"""Rogue Trader values as the books print them, in a stat block, a cell or an actor's text."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tracker.exchange.imported_sheet import ImportedSheet, Span
from tracker.rules.model import limits
from tracker.rules.systems.rogue_trader import ROGUE_TRADER
from tracker.rules.systems.rogue_trader.tables import PLACES, SKILLS
from tracker.rules.text.words import without_typography

SYSTEM = ROGUE_TRADER.key
SCORE = re.compile(
    r"(?:\(\s?(?P<whole>[0-9]{1,2})\s?\)\s?)?(?P<score>[0-9]{1,3}|[-–—]+(?:\s[-–])?)"
    r"(?:\s?\(\s?(?P<after>[+x×]?\s?[0-9]{1,2})\s?\))?"
)
_RANK = r"(?:\s?[(\[]?\s?(?P<sign>[x×*+]?)\s?(?P<rank>[0-9]{1,2})\b\s?(?P<times>[x×]\b)?[)\]]?)?"
UNNATURAL = re.compile(
    r"(?i)\bUnnatural\s(?:Characteristics?\s?[(:]\s?|(?:\w{1,12}\s?(?:and|&|/)\s?){1,3})?"
    rf"(?:Toughness|T\b)\)?(?:\s?(?:and|&|/)\s?Strength)?{_RANK}"
)
SOUND_CONSTITUTION = re.compile(rf"(?i)\bSound\sConstitution{_RANK}")
_SKILL = re.compile(
    rf"(?i)\b({'|'.join(SKILLS)})\b(?:\s?\(\s?(Int|Per)\w*\s?\))?(?:\s?\(?\+\s?([0-9]{{1,2}})\)?)?"
)
_NOT_APPLIED = re.compile(
    r"(?i)\b(?:Da?emonic(?!\sPresence)|Regeneration|True\sGrit|Hardy|Die\sHard|Iron\sJaw|Undying"
    r"|Stuff\sof\sNightmares|Incorporeal|Swarm|Autosanguine|Unarmou?red\sweak\w*"
    r"|(?:Force|Refractor|Conversion|Displacer)\sField|Rosarius)\b"
)
_ARMOUR_TRAITS = re.compile(r"(?i)\b(?:Machine|Natural\sArmou?r)\s?\(?\s?[0-9]{1,2}\)?")
_PLACE_WORDS = {"all": PLACES, "chest": ("body",), "torso": ("body",)} | {
    word: (place,) for place in PLACES for word in (place, place.removesuffix("s"))
}
_ARMOUR_PART = re.compile(rf"(?i)\b(?:{'|'.join(_PLACE_WORDS)}|except|[0-9]{{1,3}})\b")


class Unnatural(NamedTuple):
    """What makes a Toughness Bonus more than the tens."""

    times: int = 1
    plus: int = 0

    def bonus(self, toughness: int) -> int:
        return toughness // 10 * self.times + self.plus

    @classmethod
    def whole(cls, bonus: int, toughness: int) -> "Unnatural":
        tens = toughness // 10
        if tens and bonus % tens == 0 and 0 < bonus // tens <= 9:
            return cls(bonus // tens)
        return cls(plus=max(0, bonus - tens))

    @classmethod
    def printed(cls, text: str) -> "Unnatural":
        """`x2` multiplies. `+4` and `4` add."""
        rank = int(re.sub("[^0-9]", "", text))
        return cls(rank) if re.search("[xX×*]", text) else cls(plus=rank)


def score_of(found: re.Match[str]) -> tuple[int, Unnatural | None]:
    """Of a `SCORE`: `(8) 43` is the whole bonus, `44 (+4)` adds, and a dash is 0."""
    score = int(found["score"]) if found["score"].isdecimal() else 0
    whole, after = found["whole"] or "", found["after"] or ""
    if after and not after.isdecimal():
        return score, Unnatural.printed(after)
    return score, Unnatural.whole(int(whole or after), score) if whole or after else None


def unnatural_trait(found: re.Match[str]) -> Unnatural | None:
    """Of an `UNNATURAL`; None if it has no rank."""
    if found["rank"] is None:
        return None
    return Unnatural.printed(f"{found['sign']}{found['rank']}{found['times'] or ''}")


def give_bonus(reading: ImportedSheet, *claims: Unnatural | None, named: bool = False) -> None:
    """The first claim holds. `named` is for a trait that may have come with no rank."""
    made, toughness = [each for each in claims if each], int(reading.fields.get("toughness", 30))
    taken = made[0] if made else Unnatural(2 if named else 1)
    reading.give(unnatural=taken.times, unnatural_bonus=taken.plus)
    if named and not made:
        reading.assume("Unnatural Toughness has no rank, and is taken as ×2.", "unnatural")
    for other in {each.bonus(toughness) for each in made} - {taken.bonus(toughness)}:
        reading.pass_over(
            f"A Toughness Bonus of {other} is given too. It is {taken.bonus(toughness)}."
        )


def give_skills(
    reading: ImportedSheet, text: str, start: int = 0, end: int = limits.NUMBER
) -> None:
    for found in _SKILL.finditer(text, start, end):
        give_skill(reading, found[1].lower(), found[2] or "", int(found[3] or 0), found.span())


def give_skill(
    reading: ImportedSheet, skill: str, on: str, plus: int, span: Span | None = None
) -> None:
    base = "perception" if on.lower().startswith("per") else "intelligence"
    reading.give(span, **{skill: int(reading.fields.get(base, 30)) + plus})


def name_what_is_not_applied(reading: ImportedSheet, text: str) -> None:
    for found in _NOT_APPLIED.finditer(text):
        words = " ".join(found[0].split())
        reading.pass_over(f"{words} bears on harm, and is yours to apply.", found.span())
    for found in _ARMOUR_TRAITS.finditer(text):
        words = " ".join(found[0].split())
        reading.pass_over(f"{words} is not added to the armour that is given.", found.span())


def armour_points(text: str) -> dict[str, int] | None:
    """By place, where a missing one is 0. Of two pieces on one place, the better counts."""
    text = without_typography(text).casefold().strip(" .")
    if re.fullmatch(r"-+|n/a", text) or re.match(r"(none|no armou?r)\b(?!.*[0-9])", text):
        return dict.fromkeys(PLACES, 0)
    if row := re.search(
        r"(?<![0-9/])" + r"\s?/\s?".join([r"([0-9]{1,3})"] * 4) + r"(?![0-9/])", text
    ):
        return dict(zip(("head", "body", "arms", "legs"), map(int, row.groups()), strict=True))
    if bare := re.fullmatch(r"(?:[^0-9()]*\(|ap|\+)?\s?(?:ap\s)?([0-9]{1,3})(?:\sap)?\)?", text):
        return dict.fromkeys(PLACES, int(bare[1]))
    brackets = [each for each in re.findall(r"\(([^()]*)\)", text) if _placed(each)]
    pieces = [points for piece in brackets or [text] if (points := _placed(piece))]
    return {place: max(it.get(place, 0) for it in pieces) for place in PLACES} if pieces else None


def armour_fields(points: Mapping[str, int]) -> dict[str, str]:
    same = len(set(points.values())) == 1
    places = {f"armour-{place}": "" if same else str(points[place]) for place in PLACES}
    return {"armour": str(points["body"]), **places}


def _placed(piece: str) -> dict[str, int]:
    """`Body 5, Arms and Legs 2`, `8 All`, or `All 4 except Head`."""
    parts = _ARMOUR_PART.findall(piece)
    while len(parts) > 2 and parts[0].isdecimal() and parts[-1].isdecimal():
        del parts[0]  # A number in the armour's own name.
    step = -1 if parts and parts[0].isdecimal() else 1
    points: dict[str, int] = {}
    waiting: list[str] = []
    spared = parts[parts.index("except") + 1 :] if "except" in parts else []
    for part in parts[::step]:
        if not part.isdecimal():
            waiting += [] if part == "except" else [part]
            continue
        for word in waiting:
            given = dict.fromkeys(_PLACE_WORDS[word], int(part))
            points = given | points if word == "all" else points | given
        waiting = []
    if points and not any(map(str.isdecimal, spared)):
        points |= {place: 0 for word in spared for place in _PLACE_WORDS.get(word, ())}
    return points
