"""Star Wars D6 blocks: characters, creatures, droids and craft."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.exchange.foundry_actor import NotOurs
from tracker.exchange.imported_sheet import Span
from tracker.exchange.notation_d6 import (
    BONUS,
    CODE,
    SYSTEM,
    Piece,
    armour_pieces,
    give_attributes,
    pips_of,
)
from tracker.exchange.stat_blocks.layout import BREAK, Block, Core, parts_of
from tracker.exchange.stat_blocks.plain_text import flat, masked
from tracker.rules.systems.d6.codes import PIPS, Skills, TraitName, die_code
from tracker.rules.systems.d6.tables import ATTRIBUTES, SCALES
from tracker.rules.text.refusal import quoted

_NAMES = {name[:length]: name for name in ATTRIBUTES for length in (3, 4, None)}
_ATTRIBUTE = re.compile(
    rf"(?i)\b(?:(?<!body\s)(?<!hull\s)(?P<name>{'|'.join(_NAMES)})\b\.?\s?[:|=]?"
    r"|All\s(?:other\s)?(?:stats|attributes)(?:\sare)?(?:\sat)?:?)"
    rf"\s?(?P<code>{CODE})(?P<range>\s?/\s?{CODE})?"
)
_HULL = re.compile(
    rf"\b(?:(?:Hull|HULL|Body|BODY)(?i:\sCode|\sStrength)?:|(?<![^\n\u2029])Hull)\s?({CODE})"
)
_SKILL_CODE = re.compile(rf"(?<![^\s:]){CODE}|(?<![0-9Dd]){BONUS}")
_NO_SKILL = re.compile(r"(?i)\b(?:the|is|are|has|have|he|she|it|they|with|does|damage|str)\b")
_JOINING = {"and", "except", "but", "for", "skills", "attributes"}
_BEARS_ON_HARM = re.compile(
    r"(?i)\b(?:resist\w*|regenerat\w*|immun\w*|(?:personal|energy|deflector)\sshield|cortosis)\b"
)
_SLOWS = re.compile(rf"(?i)[-–]\s?(?:{CODE}|[12])\s(?:to\s|all\s){{0,2}}Dex\w*")
_ARMOUR_WORD = re.compile(r"(?i)\b(?:armou?r|blast\s(?:vest|helmet))\b")
_LONGEST_SKILLS, _MOST_STRAY_WORDS = 3_000, 8


class _Skill(NamedTuple):
    name: str
    code: str
    span: Span


def cores(text: str) -> Iterator[Core]:
    for found in _HULL.finditer(text):
        yield Core(*found.span(), SYSTEM, _read_craft, ("craft", "type", "scale"))
    run: list[re.Match[str]] = []
    for mention in (*_ATTRIBUTE.finditer(text), None):
        if run and not (mention and _goes_on(text, run, mention)):
            if _is_a_block(text, run):
                limit = min(
                    mention.start() if mention else len(text), run[-1].end() + _LONGEST_SKILLS
                )
                skills = _skills(text, run[-1].end(), limit, strictly=True)
                end = skills[-1].span[1] if skills else run[-1].end()
                yield Core(run[0].start(), end, SYSTEM, _read_character, ("type",))
            run = []
        run += [mention] if mention else []


def _attribute_of(mention: re.Match[str]) -> str:
    return _NAMES.get((mention["name"] or "").lower(), "all")


def _style(mention: re.Match[str]) -> tuple[bool, bool]:
    name = mention["name"] or ""
    return name.isupper(), len(name) > 4


def _stray_words(text: str, start: int, end: int) -> list[str]:
    """What stands between two attributes, and is no skill."""
    gap = list(masked(text[start:end]))
    for skill in _skills(text, start, end):
        first, last = (at - start for at in skill.span)
        gap[first:last] = " " * (last - first)
    words = re.findall(r"[^\W\d_][\w'’-]*\.?", "".join(gap))
    return [word for word in words if word.lower() not in _JOINING]


def _goes_on(text: str, run: list[re.Match[str]], mention: re.Match[str]) -> bool:
    """Whether an attribute is of the same block as those before, and not prose or the next."""
    name, start, end = _attribute_of(mention), run[-1].end(), mention.start()
    if name in map(_attribute_of, run) or end - start > _LONGEST_SKILLS:
        return False
    if BREAK.search(text, start, end):
        return False
    if not (stray := _stray_words(text, start, end)):
        return True
    return not (
        name in ("dexterity", "all")
        or _style(mention) != _style(run[-1])
        or len(stray) > _MOST_STRAY_WORDS
        or any(word.endswith(".") or word == "Type" for word in stray)
    )


def _is_a_block(text: str, run: list[re.Match[str]]) -> bool:
    before = text[max(0, run[0].start() - 30) : run[0].start()]
    in_a_sentence = re.search(r"(?:\b[a-z]+,?|Crew\sSkills?:) $", before) and not _style(run[0])[0]
    if "all" in map(_attribute_of, run):
        return not in_a_sentence or run[0][0].startswith("All")
    return len(run) > (3 if in_a_sentence else 1)


def _skills(text: str, start: int, end: int, *, strictly: bool = False) -> list[_Skill]:
    """Each is some words and a code. `strictly`, they end at the first thing that is not one."""
    gap, skills, at = masked(text[start:end]), [], 0
    if strictly:
        ending = BREAK.search(gap)
        labels = (part.start for part in parts_of(gap) if part.label != "skills")
        gap = gap[: min(next(labels, len(gap)), ending.start() if ending else len(gap))]
    for code in _SKILL_CODE.finditer(gap):
        *skipped, words = re.split(r"[,;•|]|\.\s|(?i:\bskills:)", gap[at : code.start()])
        name = re.sub(r"(?i)^(?:[^\w]|and\s|except\b|but\s)+|\(\s*\)", "", flat(words))
        name, at = flat(name).strip(":- "), code.end()
        if (
            re.match(r"[^\W\d]", name)
            and len(name.split()) <= 8
            and not _NO_SKILL.search(name.split(":")[0])
        ):
            if strictly and len(" ".join(skipped).split()) > 4:
                break
            span = start + code.start() - len(words.lstrip()), start + at
            skills.append(_Skill(name, code[0], span))
        elif strictly:
            break
    return skills


def _read_character(block: Block) -> None:
    text, reading, (start, end) = block.text, block.reading, block.scores
    mentions = list(_ATTRIBUTE.finditer(text, start, end))
    if any(mention["range"] for mention in mentions):
        raise NotOurs("is a species, with a range for each attribute, and not a character")
    pips: dict[str, int] = {}
    for mention in sorted(mentions, key=lambda each: _attribute_of(each) != "all"):
        name = _attribute_of(mention)
        pips |= dict.fromkeys(ATTRIBUTES if name == "all" else (name,), pips_of(mention["code"]))
        reading.mark(mention.span(), "read")
    give_attributes(reading, pips)
    if "strength" not in pips:
        reading.assume("Strength is not given, and is taken as 2D.", "strength")
    stops = [*(each.start() for each in mentions[1:]), end]
    skills = [
        (skill, _attribute_of(mention))
        for mention, stop in zip(mentions, stops, strict=True)
        for skill in _skills(text, mention.end(), stop)
    ]
    for part in block.labelled("skills"):
        if part.start >= end:
            skills += [(skill, "") for skill in _skills(text, part.value, part.end, strictly=True)]
    _give_skills(block, skills, pips)
    about = " ".join((block.title, block.value("type"), block.value("species")))
    reading.give(
        kind="droid"
        if re.search(r"(?i)\b\w*droid\b(?!\s(?:hunter|tech|mech|smith|dealer|repair|eng))", about)
        else "being"
    )
    if both := block.leading("points", r"([0-9]{1,3})\s?/\s?([0-9]{1,3})"):
        reading.give(both.span(), character_points=both[1], force_points=both[2])
    for label in ("character-points", "force-points"):
        if points := block.leading(label, r"[0-9]{1,3}\b"):
            reading.give(points.span(), **{label: points[0]})
    _give_scale(block, "character")
    _give_shields(block)
    _give_armour(block)


def _give_skills(block: Block, skills: list[tuple[_Skill, str]], pips: dict[str, int]) -> None:
    totals: dict[str, tuple[str, int]] = {}
    for skill, attribute in skills:
        key, total = TraitName().read(skill.name[:60]), pips_of(skill.code)
        base = pips.get("strength" if key == "stamina" else attribute)
        if skill.code.startswith("+"):
            total = base + total if base else 0
        if total < PIPS or key in ATTRIBUTES:
            block.reading.pass_over(
                f"{skill.name} {flat(skill.code)} is no skill's total.", skill.span
            )
        else:
            totals.setdefault(key, (skill.name[:60], total))
            block.reading.mark(skill.span, "read")
    _, stamina = totals.pop("stamina", ("", 0))
    block.reading.give(stamina=die_code(stamina) if stamina else "")
    block.reading.give(skills=Skills().write(tuple(totals.values())))


def _read_craft(block: Block) -> None:
    hull = _HULL.search(block.text, block.scores[0])
    assert hull is not None
    give_attributes(block.reading, {"strength": pips_of(hull[1])})
    block.reading.give(hull.span(), kind="vehicle")
    _give_scale(block, "")
    _give_shields(block)
    if any(block.labelled("armour")):
        _give_armour(block)


def _give_scale(block: Block, unless_given: str) -> None:
    """Only the first is the block's own. Later ones are its weapons'."""
    first, reading = next(block.labelled("scale", "weapons", "gear"), None), block.reading
    words = "|".join((*SCALES, "creature")).replace("-", r"[-\s]?")
    found = block.leading("scale", f"(?i){words}") if first and first.label == "scale" else None
    if found:
        word = re.sub(r"[-\s]", "", found[0].lower())
        scale = next((each for each in SCALES if each.replace("-", "") == word), "character")
        reading.give(found.span(), scale=scale)
    elif not unless_given or (first and first.label == "scale"):
        reading.assume("No scale could be read, so it is character scale.", "scale")


def _give_shields(block: Block) -> None:
    reading = block.reading
    if found := block.leading("shields", rf"\+?({CODE})(\W{{0,3}}(?i:back-?up)s?\W{{0,2}}{CODE})?"):
        reading.give(found.span(1), shields=die_code(pips_of(found[1])))
        if found[2]:
            reading.pass_over("Backup shields are yours to bring in.", found.span(2))
    elif found := block.leading("shields", r"(?i)none\b|n/a|0\b|[-–—]"):
        reading.give(found.span(), shields="0D")
    elif words := block.value("shields"):
        reading.pass_over(f"Shields of {quoted(words)} are no die code.")


def _give_armour(block: Block) -> None:
    text, reading = block.text, block.reading
    story = next((part for part in block.labelled("story") if part.start >= block.scores[1]), None)
    worn = [(block.scores[1], len(text))]
    if story:
        worn = [(block.scores[1], story.start), (story.end, len(text))]
    worn += [
        (it.start, min(it.end, block.scores[0]))
        for it in block.labelled("armour", "gear")
        if it.start < block.scores[0]
    ]
    pieces = [piece for span in worn for piece in armour_pieces(text, *span)]
    if not pieces and (bare := block.leading("armour", rf"\+?\s?({CODE})")):
        pieces = [Piece(pips_of(bare[1]), pips_of(bare[1]), bare.span())]
    if pieces:
        best = max(pieces, key=lambda piece: piece.physical + piece.energy)
        reading.give(best.span, **best.fields)
        if place := re.compile(r"(?i)[^.;+]{0,24}?\b(torso|head|arms|legs|front)\b").match(
            text, best.span[1]
        ):
            reading.assume(
                f"Armour for the {place[1]} counts against every hit.", "armour", place.span(1)
            )
        if slowed := _SLOWS.search(text, best.span[1], best.span[1] + 60):
            reading.assume(
                "Dexterity is taken as printed, with the armour's penalty in it.",
                "dexterity",
                slowed.span(),
            )
        for other in pieces:
            if other is not best:
                words = quoted(flat(text[slice(*other.span)]))
                reading.pass_over(f"Only the best armour counts, and not {words}.", other.span)
    elif none := block.leading("armour", r"(?i)none\b|n/a|[-–—](?!\s[A-Z])"):
        reading.give(none.span(), armour="0D", armour_energy="")
    elif word := next((it for span in worn if (it := _ARMOUR_WORD.search(text, *span))), None):
        reading.pass_over("Armour is mentioned, with no dice that could be read.", word.span())
    for found in (it for span in worn for it in _BEARS_ON_HARM.finditer(text, *span)):
        if not any(piece.span[0] <= found.start() < piece.span[1] + 16 for piece in pieces):
            words = quoted(re.split(r"[.;]", flat(text[found.start() : found.end() + 40]))[0])
            reading.pass_over(f"{words} bears on harm, and is yours to apply.", found.span())
