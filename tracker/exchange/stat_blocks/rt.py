"""Read Rogue Trader and Dark Heresy stat blocks."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from tracker.exchange.notation import rt as notation
from tracker.exchange.notation.plain_text import single_line
from tracker.exchange.notation.rt import SCORE, SYSTEM, UnnaturalToughness
from tracker.exchange.stat_blocks.belongings import (
    add_ability,
    add_counter,
    read_abilities,
    read_counters,
)
from tracker.exchange.stat_blocks.layout import Block, Matches, ScoreSection
from tracker.exchange.stat_blocks.rt_gear import (
    add_to_strength_damage,
    read_armour,
    read_grenades,
    read_weapons,
    settle_talent_damage,
)
from tracker.exchange.stat_blocks.rt_scores import Scores, find_scores
from tracker.rules.systems.rogue_trader.tables import CHARACTERISTICS
from tracker.rules.text import Refused, quoted

_AMOUNT = re.compile(
    r"\s?([0-9]{1,4})(?:\s?(?:/|of)\s?([0-9]{1,4}))?(?![\w/]| [0-9]\b(?!/|\s[^\W\d]{3}))"
)
_SPLIT_DIGITS = re.compile(r"\s?[0-9]+ [0-9]\b")
_PLAYERS_TALLIES = re.compile(r"\bRank [0-9]|\b(?:XP|Insanity|Corruption) \(")
_OPENS_A_LINE = re.compile(r"(?<=[\n\u2029])(?:- )?([A-Z][A-Za-z -]{3,24})(?=[\n\u2029(+,–]|\Z)")
_BONUS_TO_A_TEST = re.compile(r"\+ ?[1-6]0 [A-Za-z]")
_USED_UP = {"wounds": "damage", "fate": "fate-spent"}
_Bonuses = dict[str, UnnaturalToughness]


def score_sections(text: str) -> Iterator[ScoreSection]:
    """Yield each header with its row of scores, and each group of labelled scores."""
    for start, end, read_scores in find_scores(text):
        yield ScoreSection(start, end, SYSTEM, partial(_read_block, read_scores))


def read_without_scores(block: Block) -> None:
    _read_block(lambda _: Scores({}), block)


def _read_block(read_scores: Callable[[Block], Scores], block: Block) -> None:
    sheet, scores = block.sheet, read_scores(block)
    bonuses = _read_cells(block, scores)
    for name in _USED_UP:
        _read_amount(block, name, has_a_column=name in scores.cells)
    if "wounds" not in sheet.fields:
        sheet.report_assumed("No wounds could be read, so they are 10.", "wounds")
    notation.read_skills(sheet, block.items("skills"))
    _report_unlabelled_skills(block)
    read_weapons(block)
    read_abilities(block)
    if rating := block.match_value("psy-rating", r"[0-9]{1,2}\b"):
        span = block.sections("psy-rating")[0].start, rating.end()
        add_ability(sheet, f"Psy Rating {rating[0]}", span)
    read_counters(block)
    read_grenades(block)
    _report_gear_bonuses(block)
    _read_unnatural(block, bonuses)
    settle_talent_damage(sheet)
    _check_loose_bonuses(block, scores)
    ranks = _find_in_traits(block, notation.SOUND_CONSTITUTION)
    sheet.set_fields(sound_constitution=sum(int(each["rank"] or 1) for each in ranks))
    read_armour(block)
    notation.read_armour_traits(sheet, block.text)
    notation.report_unapplied_traits(sheet, block.text)
    tallies = f"{sheet.fields.get('about', '')} {sheet.fields.get('counters', '')}"
    if int(sheet.fields.get("fate", 0)) and _PLAYERS_TALLIES.search(tallies):
        sheet.default_role = "pc"


def _report_gear_bonuses(block: Block) -> None:
    """Point out gear such as `medikit (+20 Medicae)`, whose bonus no test will count."""
    for item in block.items("gear"):
        if _BONUS_TO_A_TEST.match(item.remark):
            remark = f"The bonus of {quoted(item.name)} is not counted. Add it as an ability."
            block.sheet.report_unused(remark, item.span)


def _report_unlabelled_skills(block: Block) -> None:
    """Point out lines that begin with skills, in a block that has no label for them."""
    if block.sections("skills"):
        return
    lines = _OPENS_A_LINE.finditer(block.text, block.scores_end)
    found = [each for each in lines if notation.is_a_skill(each[1])]
    if len(found) > 1:
        words = quoted(found[0][1].strip())
        remark = f"The list with {words} has no label, so its skills and any talents were not read."
        block.sheet.report_unused(remark, found[0].span(1))


def _read_cells(block: Block, scores: Scores) -> _Bonuses:
    """Set the scores, and return the bonuses that are printed with them."""
    sheet, bonuses = block.sheet, {}
    for name, characteristic in CHARACTERISTICS.items():
        if name not in scores.cells:
            sheet.report_assumed(f"{characteristic.label} is not given, and is taken as 30.", name)
            continue
        text, spans = scores.cells[name]
        if not (match := SCORE.fullmatch(text or "-")):
            raise Refused(f"{quoted(text)} under {characteristic.short} is not a score.")
        score, bonus = notation.parse_score(match)
        sheet.fields[name] = str(score)
        for span in spans:
            sheet.mark(span, "read")
        total = match["total"] or match["after"] or ""
        if total.isdecimal() and int(total) < score // 10:
            footnote = f"({total}) is too small to be the {characteristic.label} Bonus"
            sheet.report_unused(f"{footnote}, and is taken as a footnote.", spans[-1])
        elif bonus and name in ("strength", "toughness"):
            bonuses[name] = bonus
        elif bonus and bonus != UnnaturalToughness() and not _is_unnatural(block, name):
            taken = f"The bonus ({total}) is taken to be for {characteristic.label}"
            sheet.report_unused(f"{taken}, and is not used.", spans[-1])
    for name, (text, spans) in scores.cells.items():
        if name in _USED_UP and text.isdecimal():
            sheet.set_fields(spans[0], **{name: int(text)})
        elif name not in CHARACTERISTICS and text.isdecimal():
            add_counter(sheet, name, text, spans[0])
    return bonuses


def _read_amount(block: Block, name: str, *, has_a_column: bool) -> None:
    """Read Wounds or Fate Points. Of two numbers, as in `9/13`, the smaller is what is left."""
    text, sheet = block.text, block.sheet
    current = block.match_value(f"{name}-left", r"[0-9]{1,4}\b(?!/)")
    for section in sorted(block.sections(name), key=lambda it: it.start < block.scores_start):
        if has_a_column and block.scores_start <= section.start < block.scores_end:
            continue
        if not (match := _AMOUNT.match(text, section.value_start, section.end)):
            if name == "wounds" and _SPLIT_DIGITS.match(text, section.value_start, section.end):
                raise Refused("Its wounds cannot be read safely. Are digits split by spaces?")
            continue
        left, most = sorted(map(int, (match[1], match[2] or match[1])))
        sheet.set_fields((section.start, match.end()), **{name: most})
        if current and left == most >= int(current[0]):
            span = block.sections(f"{name}-left")[0].start, current.end()
            sheet.set_fields(span, **{_USED_UP[name]: most - int(current[0])})
        elif left < most:
            sheet.fields[_USED_UP[name]] = str(most - left)
            words = quoted(single_line(text[section.start : match.end()]))
            sheet.report_assumed(f"{words} is taken as {left} left of {most}.", name, match.span())
        return


def _find_in_traits(block: Block, pattern: re.Pattern[str], *also: str) -> Matches:
    """Return the pattern's matches among the talents and traits, and in the sections `also`.

    A match elsewhere may describe a drug or another creature, so it is reported as not used.
    """
    spans = [(it.value_start, it.end) for it in block.sections("talents", "traits", *also)]
    matches = list(pattern.finditer(block.text))
    in_traits = matches
    if block.sections("talents", "traits"):
        in_traits = [it for it in matches if any(start <= it.start() < end for start, end in spans)]
    for each in in_traits:
        block.sheet.mark(each.span(), "read")
    for each in () if in_traits else matches:
        words = single_line(each[0])
        block.sheet.report_unused(f"{words} is not among its talents or traits.", each.span())
    return in_traits


def _read_unnatural(block: Block, bonuses: _Bonuses) -> None:
    """Set the Strength and Toughness Bonuses. A trait overrides a bonus that is only printed."""
    sheet = block.sheet
    traits = _find_in_traits(block, notation.UNNATURAL_STRENGTH)
    stated = [*map(notation.parse_unnatural_trait, traits[:1]), bonuses.get("strength")]
    rest = notation.set_strength_bonus(sheet, stated, has_trait=bool(traits))
    add_to_strength_damage(sheet, rest)
    traits = _find_in_traits(block, notation.UNNATURAL_TRAIT, "bonus")
    stated = [*map(notation.parse_unnatural_trait, traits[:1]), bonuses.get("toughness")]
    if total := block.match_value("bonus", r"[0-9]{1,2}\b"):
        toughness = notation.score_of(sheet, "toughness")
        stated.append(UnnaturalToughness.from_total(int(total[0]), toughness))
        sheet.mark((block.sections("bonus")[0].start, total.end()), "read")
    notation.set_toughness_bonus(sheet, stated, has_trait=bool(traits))


def _is_unnatural(block: Block, name: str) -> bool:
    return bool(re.search(rf"(?i)\bUnnatural\s(?:{notation.SPELLINGS[name]})\b", block.text))


def _check_loose_bonuses(block: Block, scores: Scores) -> None:
    """Report each bonus beside the row that is neither the Toughness Bonus nor some trait's."""
    if not scores.loose_bonuses:
        return
    sheet, fields = block.sheet, block.sheet.fields
    toughness = UnnaturalToughness(int(fields["unnatural"]), int(fields["unnatural-bonus"]))
    others = sum(_is_unnatural(block, name) for name in CHARACTERISTICS if name != "toughness")
    total = None
    if toughness != UnnaturalToughness():
        total = toughness.bonus(notation.score_of(sheet, "toughness"))
    for span in scores.loose_bonuses:
        words = block.text[slice(*span)]
        if words.strip("() ") == str(total):
            total = None
        elif (others := others - 1) < 0:
            message = f"The bonus {words} is not under any score, and no trait explains it."
            sheet.report_unused(message, span)
            continue
        sheet.mark(span, "read")
