"""Parse Rogue Trader values in the rulebooks' notation, for stat blocks, cells and actors."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tracker.exchange.imported_sheet import ImportedSheet
from tracker.exchange.notation.lists import Item, split_items
from tracker.exchange.notation.plain_text import single_line
from tracker.rules.spec import skill_list
from tracker.rules.systems.rogue_trader import ROGUE_TRADER
from tracker.rules.systems.rogue_trader.skills import Skill, SkillList, characteristic_named
from tracker.rules.systems.rogue_trader.tables import (
    BASIC_SKILLS,
    CHARACTERISTICS,
    HIT_LOCATIONS,
    SKILLS,
)
from tracker.rules.text import Refused, keyword, quoted, split_list, without_typography

SYSTEM = ROGUE_TRADER.key
SPELLINGS = {
    name: "|".join((each.label, each.short, *each.aliases)).replace(" ", r"\s")
    for name, each in CHARACTERISTICS.items()
} | {"toughness": "Toughness|Tough|Tou|TG|T", "willpower": r"Will\s?power|WP|Wil|Will"}
"""A pattern for the names of each characteristic, in their printed order."""
SCORE = re.compile(
    r"(?:\(\s?(?P<total>[0-9]{1,2})\s?\)\s?)?(?P<score>[0-9]{1,3}|[-–—]+(?:\s[-–])?)"
    r"(?:\s?\(\s?(?P<after>[+x×]?\s?[0-9]{1,2})\s?\))?"
)
_RANK = r"(?:\s?[(\[]?\s?(?P<sign>[x×*+]?)\s?(?P<rank>[0-9]{1,2})\b\s?(?P<times>[x×]\b)?[)\]]?)?"
_UNNATURAL = r"(?i)\bUnnatural\s(?:Characteristics?\s?[(:]\s?|(?:\w{1,12}\s?(?:and|&|/)\s?){1,3})?"
UNNATURAL_TRAIT = re.compile(
    rf"{_UNNATURAL}(?:Toughness|T\b)\)?(?:\s?(?:and|&|/)\s?Strength)?{_RANK}"
)
UNNATURAL_STRENGTH = re.compile(
    rf"{_UNNATURAL}(?:Strength|S\b)\)?(?:\s?(?:and|&|/)\s?Toughness)?{_RANK}"
)
SOUND_CONSTITUTION = re.compile(rf"(?i)\bSound\sConstitution{_RANK}")
_SKILL_BRACKET = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)")
_SKILL_BONUS = re.compile(r"(?:^|[\s:,]*(?=\+)|[\s:,]+)\(?([+-]) ?([0-9]{1,2})%?\)?$")
_LONGEST_SKILL = 300
_ADVANCED_SKILLS = skill_list("rt-advanced")
_UNAPPLIED_TRAITS = re.compile(
    r"(?i)\b(?:Da?emonic(?!\sPresence)|Undying|Stuff\sof\sNightmares|Incorporeal|Swarm|Rosarius"
    r"|Unarmou?red\sweak\w*|Displacer\sField|Autosanguine|(?P<defined>Regeneration|True\sGrit"
    r"|Hardy|Die\sHard|Iron\sJaw|(?:Force|Refractor|Conversion)\sField))\b"
)
_ARMOUR_TRAIT = re.compile(
    r"(?i)\b(?:Machine|Natural\sArmou?r)\s?\(?\s?(?P<points>[0-9]{1,2})\b\)?"
)
_OTHER_WORDS = {
    "body": ("chest", "torso"),
    "arms": ("forelegs", "foreleg", "forelimbs"),
    "legs": ("hindlegs", "hindleg", "hindlimbs", "tracks", "wheels"),
}
_LOCATIONS_BY_WORD = {"all": HIT_LOCATIONS} | {
    word: (location,)
    for location in HIT_LOCATIONS
    for word in (location, location.removesuffix("s"), *_OTHER_WORDS.get(location, ()))
}
_FOUR_NUMBERS = re.compile(r"(?<![0-9/])" + r"\s?/\s?".join([r"([0-9]{1,3})"] * 4) + "(?![0-9/])")
_ARMOUR_TOKEN = re.compile(rf"(?i)\b(?:{'|'.join(_LOCATIONS_BY_WORD)}|except|[0-9]{{1,3}})\b")


class UnnaturalToughness(NamedTuple):
    """A multiplier and an addition that raise the Toughness Bonus above the tens of Toughness."""

    times: int = 1
    plus: int = 0

    @property
    def fields(self) -> dict[str, str]:
        return {"unnatural": str(self.times), "unnatural-bonus": str(self.plus)}

    def bonus(self, toughness: int) -> int:
        return toughness // 10 * self.times + self.plus

    @classmethod
    def from_total(cls, bonus: int, toughness: int) -> "UnnaturalToughness":
        """Return the multiplier that gives this total bonus, or else the addition that does."""
        tens = toughness // 10
        if tens and bonus % tens == 0 and 0 < bonus // tens <= 9:
            return cls(bonus // tens)
        return cls(plus=max(0, bonus - tens))

    @classmethod
    def parse(cls, text: str) -> "UnnaturalToughness":
        """Parse a rank: `x2` is a multiplier, and `+4` or `4` is an addition."""
        rank = int(re.sub("[^0-9]", "", text))
        return cls(rank) if re.search("[xX×*]", text) else cls(plus=rank)


def score_of(sheet: ImportedSheet, characteristic: str) -> int:
    return int(sheet.fields.get(characteristic, 30))


def parse_score(match: re.Match[str]) -> tuple[int, UnnaturalToughness | None]:
    """Return the score and any unnatural bonus in a match of `SCORE`.

    In `(8) 43` the total bonus is 8, and in `44 (+4)` the bonus is raised by 4. A dash is a score
    of 0.
    """
    score = int(match["score"]) if match["score"].isdecimal() else 0
    total, after = match["total"] or "", match["after"] or ""
    if after and not after.isdecimal():
        return score, UnnaturalToughness.parse(after)
    if total or after:
        return score, UnnaturalToughness.from_total(int(total or after), score)
    return score, None


def parse_unnatural_trait(match: re.Match[str]) -> UnnaturalToughness | None:
    """Return the bonus in a match of `UNNATURAL_TRAIT`, or None if the trait has no rank."""
    if match["rank"] is None:
        return None
    return UnnaturalToughness.parse(f"{match['sign']}{match['rank']}{match['times'] or ''}")


def set_toughness_bonus(
    sheet: ImportedSheet, stated_bonuses: list[UnnaturalToughness | None], *, has_trait: bool
) -> None:
    """Store the first bonus that the source states, and report any others that disagree.

    If none is stated but the character has the Unnatural Toughness trait, ×2 is assumed.
    """
    stated = [each for each in stated_bonuses if each]
    toughness = score_of(sheet, "toughness")
    chosen = stated[0] if stated else UnnaturalToughness(2 if has_trait else 1)
    sheet.fields |= chosen.fields
    if has_trait and not stated:
        sheet.report_assumed("Unnatural Toughness has no rank, and is taken as ×2.", "unnatural")
    for other in {each.bonus(toughness) for each in stated} - {chosen.bonus(toughness)}:
        sheet.report_unused(
            f"A Toughness Bonus of {other} is given too. It is {chosen.bonus(toughness)}."
        )


def set_strength_bonus(
    sheet: ImportedSheet, stated_bonuses: list[UnnaturalToughness | None], *, has_trait: bool
) -> int:
    """Store the first bonus that the source states, and return what the sheet cannot hold of it.

    A sheet can only multiply a Strength Bonus.
    """
    strength, field = score_of(sheet, "strength"), "unnatural-strength"
    totals = [each.bonus(strength) for each in stated_bonuses if each]
    if has_trait and not totals:
        sheet.report_assumed("Unnatural Strength has no rank, and is taken as ×2.", field)
    total = totals[0] if totals else strength // 10 * (2 if has_trait else 1)
    times = UnnaturalToughness.from_total(total, strength).times
    sheet.fields[field] = str(times)
    for other in set(totals) - {total}:
        sheet.report_unused(f"A Strength Bonus of {other} is given too. It is {total}.")
    if rest := total - strength // 10 * times:
        sheet.report_assumed(
            f"Winded can only multiply a Strength Bonus, so it is {total - rest} and not {total}. "
            "The listed weapons do their full damage.",
            field,
        )
    return rest


def read_skill_list(sheet: ImportedSheet, text: str) -> list[str]:
    """Add a list of skills to the sheet. Report and return those that cannot be read."""
    return read_skills(sheet, split_items(text, 0, len(text)))


def read_skills(sheet: ImportedSheet, items: Iterable[Item]) -> list[str]:
    """Add each item to the sheet's skills. Report and return those that cannot be read."""
    kind, unread = SkillList(), []
    skills = {keyword(each.name): each for each in kind.read(sheet.fields.get("skills", ""))}
    for item in items:
        try:
            new = _parse_skills(item.text)
            own = [each for each in new if _family(each.name) in SKILLS]
            listed = kind.read(kind.write(tuple(each for each in new if each not in own)))
            if any(skills.get(keyword(each.name), each) != each for each in listed):
                raise Refused("It is given twice.")
        except Refused as refusal:
            message = f"The skill {quoted(item.text)} is only in the notes. {refusal}"
            sheet.report_unused(message, item.span)
            unread.append(item.text)
            continue
        for name, characteristic, bonus in own:
            set_skill(sheet, _family(name), characteristic, bonus)
        skills |= {keyword(each.name): each for each in listed}
        sheet.mark(item.span, "read")
        if item.text.startswith("or "):
            sheet.report_assumed(f"{quoted(item.text)} is a choice, and it gets both.", "skills")
    if skills:
        sheet.set_fields(skills=kind.write(tuple(skills.values())))
    return unread


def is_a_skill(words: str) -> bool:
    try:
        return bool(_parse_skills(words))
    except Refused:
        return False


def _family(skill: str) -> str:
    return keyword(skill.partition("(")[0])


def _without_bonus(text: str) -> tuple[str, int | None]:
    match = _SKILL_BONUS.search(text := text.strip())
    return (text[: match.start()], int(match[1] + match[2])) if match else (text, None)


def _parse_skills(item: str) -> list[Skill]:
    """Parse a skill whose characteristic, specialities and bonus may be in any order.

    Specialities stay together as one skill, unless any has a bonus of its own.
    """
    item = re.sub(r"(?i)^(?:and|or) | ?\(trained\)", "", without_typography(item))
    if len(item) > _LONGEST_SKILL:
        raise Refused("It is too long.")
    name, bonus = _without_bonus(single_line(_SKILL_BRACKET.sub(" ", item)))
    if keyword(name) in ("none", "n/a"):
        return []
    characteristic, specialities = "", list[tuple[str, int | None]]()
    for bracket in _SKILL_BRACKET.findall(item):
        words, inner_bonus = _without_bonus(bracket)
        if not words or characteristic_named(words):
            if None not in (bonus, inner_bonus):
                raise Refused("It has two bonuses.")
            characteristic = characteristic_named(words) or characteristic
            bonus = bonus if inner_bonus is None else inner_bonus
        else:
            specialities += map(_without_bonus, split_list(bracket))
    if re.search(r"(?i)[0-9]|\buntrained\b", " ".join((name, *(it for it, _ in specialities)))):
        raise Refused("Its bonus cannot be read. Write it like Dodge +10.")
    family = keyword(name)
    known = "intelligence" if family in SKILLS else BASIC_SKILLS.get(family)
    if not (characteristic := characteristic or known or _ADVANCED_SKILLS.get(family, "")):
        raise Refused("Its characteristic is not known.")
    if all(own is None for _, own in specialities):
        specialities = [(", ".join(words for words, _ in specialities), None)]
    return [
        Skill(f"{name} ({words})" if words else name, characteristic, own or bonus or 0)
        for words, own in specialities
    ]


def set_skill(sheet: ImportedSheet, skill: str, characteristic: str, plus: int) -> None:
    """Store a skill's total, which is its characteristic plus the bonus for training."""
    base = "perception" if characteristic.lower().startswith("per") else "intelligence"
    sheet.set_fields(None, **{skill: score_of(sheet, base) + plus})


def report_unapplied_traits(sheet: ImportedSheet, text: str) -> None:
    """Report the traits and talents that affect damage but that the import does not apply."""
    abilities = {_family(each) for each in split_list(sheet.fields.get("abilities", ""))}
    for match in _UNAPPLIED_TRAITS.finditer(text):
        if not (match["defined"] and keyword(match[0]) in abilities):
            sheet.report_unapplied(single_line(match[0]), match.span())


def read_armour_traits(sheet: ImportedSheet, text: str) -> None:
    """Take the best of Machine and Natural Armour as the armour, unless armour is given."""
    given = {value for name, value in sheet.fields.items() if name.startswith("armour")}
    is_given = bool(given - {"", "0"})
    for trait in sorted(_ARMOUR_TRAIT.finditer(text), key=lambda each: -int(each["points"])):
        words = single_line(trait[0])
        if is_given and given - {""} == {trait["points"]}:
            sheet.mark(trait.span(), "read")
        elif is_given:
            sheet.report_unused(f"{words} is not added to the armour that is given.", trait.span())
        else:
            sheet.fields |= armour_fields(dict.fromkeys(HIT_LOCATIONS, int(trait["points"])))
            sheet.report_assumed(f"{words} is taken as its armour.", "armour", trait.span())
        is_given = True


def parse_armour_points(text: str) -> dict[str, int] | None:
    """Return the armour points of each hit location, or None if the text cannot be read.

    A location that is not mentioned has 0. Where two pieces overlap, the better one counts.
    """
    text = without_typography(text).casefold().strip(" .")
    text = re.sub(r"\b(?:fore|front)[ -]leg", "foreleg", re.sub(r"[,;] ?primitive\b", "", text))
    if re.fullmatch(r"-+|n/a", text) or re.match(r"(none|no armou?r)\b(?!.*[0-9])", text):
        return dict.fromkeys(HIT_LOCATIONS, 0)
    if row := _FOUR_NUMBERS.search(text):
        return dict(zip(("head", "body", "arms", "legs"), map(int, row.groups()), strict=True))
    if bare := re.fullmatch(r"(?:[^0-9()]*\(|ap|\+)?\s?(?:ap\s)?([0-9]{1,3})(?:\sap)?\)?", text):
        return dict.fromkeys(HIT_LOCATIONS, int(bare[1]))
    brackets = [each for each in re.findall(r"\(([^()]*)\)", text) if _parse_armour_piece(each)]
    pieces = [points for piece in brackets or [text] if (points := _parse_armour_piece(piece))]
    if not pieces:
        named = re.fullmatch(r"[^0-9]*(?:\bap:? ?([0-9]{1,2})|\b([0-9]{1,2}) ?aps?)\)?", text)
        return dict.fromkeys(HIT_LOCATIONS, int(named[1] or named[2])) if named else None
    return {location: max(it.get(location, 0) for it in pieces) for location in HIT_LOCATIONS}


def armour_fields(points: Mapping[str, int]) -> dict[str, str]:
    """Convert points by location into field values. Uniform armour needs only `armour`."""
    same = len(set(points.values())) == 1
    by_location = {f"armour-{it}": "" if same else str(points[it]) for it in HIT_LOCATIONS}
    return {"armour": str(points["body"]), **by_location}


def _parse_armour_piece(piece: str) -> dict[str, int]:
    """Parse one piece, such as `Body 5, Arms and Legs 2`, `8 All` or `All 4 except Head`."""
    tokens = _ARMOUR_TOKEN.findall(piece)
    while len(tokens) > 2 and tokens[0].isdecimal() and tokens[-1].isdecimal():
        del tokens[0]  # This number is part of the armour's name.
    step = -1 if tokens and tokens[0].isdecimal() else 1
    points: dict[str, int] = {}
    pending_locations: list[str] = []
    exceptions = tokens[tokens.index("except") + 1 :] if "except" in tokens else []
    for token in tokens[::step]:
        if token.isdecimal():
            for word in pending_locations:
                given = dict.fromkeys(_LOCATIONS_BY_WORD[word], int(token))
                points = given | points if word == "all" else points | given
            pending_locations = []
        elif token != "except":
            pending_locations.append(token)
    if points and not any(map(str.isdecimal, exceptions)):
        points |= {it: 0 for word in exceptions for it in _LOCATIONS_BY_WORD.get(word, ())}
    return points
