"""Where a block begins and ends around its scores, its name, and its labelled parts."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tracker.exchange.imported_sheet import ImportedSheet
from tracker.exchange.stat_blocks.plain_text import RULE, flat, masked
from tracker.rules.model import limits
from tracker.rules.systems import NAME
from tracker.rules.text.words import shortened

_LABELS = {
    "name": "Name",
    "type": "(?:Template )?Type|Template",
    "craft": "Craft|Model",
    "species": "Species|Race",
    "scale": "Scale",
    "hull": "Hull(?: Code| Strength)?|Body(?: Strength)?",
    "shields": "Shields?",
    "crew": "Crew Skills?",
    "skills": "(?:Force )?Skills",
    "talents": "Talents(?:/Traits| and Traits| & Traits)?",
    "traits": "Traits|Special (?:Abilities|Rules)|Mutations",
    "armour": "Armou?r(?: Points)?|AP",
    "gear": "Equipped With|Equipment|Gear|Possessions|Cybernetics",
    "weapons": "Weapons?",
    "wounds": "(?:Total )?Wounds",
    "bonus": "Total TB|Toughness Bonus|TB",
    "fate": "Fate(?: Points)?",
    "points": "CP ?/ ?FP",
    "force-points": "Force Points?|FP",
    "character-points": "Character Points?|CP",
    "story": "Capsule|Description|Background|Personality|Objectives|(?:A )?Quote|Notes?",
    "other": "Move(?:ment)?|Speed|Size|Force[- ]Sensitive|Dark Side Points?|Attribute Dice|Sex"
    "|Gender|Age|Height|Weight|Length|Crew|Passengers|Cargo Capacity|Consumables|Cost|Cover"
    "|Sensors|Maneuverability|Space|Atmosphere|Orneriness|Threat Rating|Source|Affiliation",
}
_LABEL = re.compile(
    r"(?i)\b(?:"
    + "|".join(f"({words})" for words in _LABELS.values()).replace(" ", r"\s")
    + r")(?:\s?\(\s{0,40}\))?(?::|(?<=wounds)(?=\s[0-9])|(?<=sensitive)\?)\s?"
)
_KEYS = tuple(_LABELS)
_LINE = re.compile(r"[^\n\u2029]+")
BREAK = re.compile(rf"(?<![^\n\u2029])(?:#{{1,6}}\s|{RULE})")
_PROSE = re.compile(
    r"(?<=[^,:(+\s-])(?:[\n\u2029]|(?<=[.)]) )(?=[A-Z])(?=[^0-9():]{20,400}?[.!?])"
    r"(?=[^.!?]{0,400}?\b(?i:the|is|are|was|were|they|he|she|it|his|her|their|has|have|will)\b)"
)
_SENTENCE_END = re.compile(r"(?:(?<=[a-z]{4})|(?<=[)0-9]))[.!?]\s|[:•|]\s")
_TITLE_ENDING = re.compile(
    r"(?i)(?:\s?\((?:Troops?|Elite|Master|Minion|Horde)\)|(?:^|\s)(?:Main\s)?Profile)+$"
)
_SPECIES = re.compile(r"\s[-–]\s|\s?—\s?")
_FARTHEST_NAME, _MOST_LINES_UP, _LONGEST_PART, _LONGEST_BLOCK = 1_500, 14, 3_000, 20_000


class Core(NamedTuple):
    """The scores, by which a block is found."""

    start: int
    end: int
    system: str
    read: Callable[["Block"], None]
    opens_with: tuple[str, ...] = ()
    """The labels that may stand between the name and the scores, the surest first."""


class Head(NamedTuple):
    start: int
    title: str


class Part(NamedTuple):
    label: str
    start: int
    value: int
    end: int


def parts_of(text: str) -> list[Part]:
    found = list(_LABEL.finditer(masked(text)))
    ends = [*(each.start() for each in found[1:]), len(text)]
    return [
        Part(_KEYS[(each.lastindex or 1) - 1], each.start(), each.end(), end)
        for each, end in zip(found, ends, strict=False)
    ]


def head_of(text: str, floor: int, core: Core) -> Head:
    """The name is the nearest line that could be one, above the labels that open the block."""
    floor = max(floor, core.start - _FARTHEST_NAME)
    above = text[floor : core.start]
    if breaks := list(BREAK.finditer(above)):
        floor, above = floor + breaks[-1].start(), above[breaks[-1].start() :]
    parts = parts_of(above)
    nearest = {part.label: part for part in parts}
    if named := nearest.get("name"):
        return Head(floor + named.start, flat(_LINE.match(f"{above[named.value : named.end]} ")[0]))  # type: ignore[index]
    opening = next(
        (nearest[label].start for label in core.opens_with if label in nearest), len(above)
    )
    labelled = bytearray(len(above) + 1)
    for part in parts:
        labelled[part.start : part.value + 1] = b"\1" * (part.value + 1 - part.start)
    lines = list(_LINE.finditer(above, 0, opening))[-_MOST_LINES_UP:]
    for place, line in reversed(list(enumerate(lines))):
        start = line.start()
        if line.end() == opening:  # The name and the scores share a line.
            start = max(
                (it.end() for it in _SENTENCE_END.finditer(above, start, opening - 2)),
                default=start,
            )
        elif core.opens_with and (label := labelled.find(1, start, line.end())) > start:
            line = _LINE.match(above, start, label) or line
        if any(labelled[start : line.end()]) or not (
            title := _as_a_title(above[start : line.end()])
        ):
            continue
        before = lines[place - 1] if place else None
        if (
            before
            and above[before.end()] == "\n"
            and _SPECIES.search(_as_a_title(f"{before[0]} {title}"))
        ):
            start, title = before.start(), _as_a_title(f"{before[0]} {title}")
        return Head(floor + start, title)
    return Head(floor + opening, "")


def tail_of(text: str, start: int, ceiling: int) -> int:
    """A block ends at a heading, at the next block, or where prose follows its last label."""
    ceiling = max(start, min(ceiling, start + _LONGEST_BLOCK))
    if ending := BREAK.search(text, start, ceiling):
        ceiling = ending.start()
    tail, last, seen = text[start:ceiling], Part("", 0, 0, 0), set()
    for part in parts_of(tail):
        again = part.label in seen and _PROSE.search(tail, last.value, part.start)
        if part.start - last.value > _LONGEST_PART or again:
            ceiling = start + part.start
            break
        last = part
        seen.add(part.label)
    rest = f"]{tail[last.value : ceiling - start][:_LONGEST_PART]}"
    prose = (
        re.search(r"(?<=[.!?])\u2029", rest)
        if last.label == "story"
        else _PROSE.search(masked(rest))
    )
    return start + last.value + (prose.start() if prose else len(rest)) - 1


def _as_a_title(line: str) -> str:
    heading = line.startswith("#")
    title = _TITLE_ENDING.sub("", flat(line).strip("#|:-•■□▪●◆► "))
    if line.endswith(". ") or heading:
        title = title.removesuffix(".")
    fits = (
        len(title) <= limits.NAME_LENGTH
        and len(title.split()) <= 10
        and re.search(r"[^\W\d_]", title)
        and title.count("(") == title.count(")")
        and not re.search(r"[:;|+]|[,•!?]$|[a-z)]{3}\.$|\b[0-9]+\s?D\b", title)
        and title.casefold() not in ("attributes", "characteristics", "stats", "statistics")
    )
    return title if fits else ""


def _title_case(name: str) -> str:
    """Of a name in capitals. A word such as K9-Q, AT-ST or IV stays as it is."""

    def cased(found: re.Match[str]) -> str:
        word = found[0]
        coded = re.fullmatch(r".*[0-9].*|[A-Z]{1,2}(-[A-Z]{1,2})+|[IVX]+|[^AEIOUY]+", word)
        return word if coded and word.isascii() else "-".join(map(str.capitalize, word.split("-")))

    return re.sub(r"\w[\w'’-]*", cased, name) if name.isupper() else name


class Block:
    """One block's own text. Places are counted from its start."""

    def __init__(self, text: str, head: Head, core: Core) -> None:
        self.text, self.title = text, head.title
        self.scores = core.start - head.start, core.end - head.start
        self.parts = parts_of(text)
        name, *self._after_the_name = _SPECIES.split(head.title, 1)
        self.reading = ImportedSheet(core.system, _title_case(name), role="foe", text=text)
        if not name:
            self.reading.name = (
                shortened(self.value("craft") or self.value("type"), 60) or "Unnamed"
            )
            self.reading.assume("No name was found above the scores.", NAME.name)
        elif (at := text.find(name)) >= 0:
            self.reading.mark((at, at + len(name)), "read")

    def labelled(self, *labels: str) -> Iterator[Part]:
        return (part for part in self.parts if part.label in labels)

    def value(self, label: str) -> str:
        part = next(self.labelled(label), None)
        end = min(part.end, self.scores[0]) if part and part.start < self.scores[0] else None
        return flat(self.text[part.value : end or part.end]) if part else ""

    def leading(self, label: str, pattern: str) -> re.Match[str] | None:
        """What the first part with this label begins with."""
        part = next(self.labelled(label), None)
        return part and re.compile(pattern).match(self.text, part.value, part.end)

    def give_notes(self) -> None:
        """Whatever follows the scores, a line for each label, but for the values that were read."""
        start, end = self.scores
        read = {begins for (begins, _), use in self.reading.marks if use == "read"}
        worded = ("skills", "talents", "traits", "armour", "gear", "shields")
        first = next((part.start for part in self.parts if part.start >= end), len(self.text))
        lines = [
            *self._after_the_name,
            *(
                self.text[part.start : min(part.end, start)]
                for part in self.parts
                if part.start < start and part.label != "name" and part.value not in read
            ),
            self.text[end:first],
            *(
                self.text[part.start : part.end]
                for part in self.parts
                if part.start >= end and (part.value not in read or part.label in worded)
            ),
        ]
        notes = "\n".join(filter(None, (flat(line).strip("-•|,; ").lstrip(". ") for line in lines)))
        if len(notes) > limits.NOTES_LENGTH:
            self.reading.pass_over(f"The notes are cut at {limits.NOTES_LENGTH:,} letters.")
        if notes:
            self.reading.give(notes=notes[: limits.NOTES_LENGTH])
