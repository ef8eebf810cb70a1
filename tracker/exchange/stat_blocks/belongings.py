"""Read what the stat blocks of every game may hold: abilities and counters."""

import re

from tracker.exchange.imported_sheet import ImportedSheet, Span
from tracker.exchange.notation.labels import SUPPLY, counter_named
from tracker.exchange.notation.lists import Item, split_items
from tracker.exchange.notation.plain_text import single_line
from tracker.exchange.stat_blocks.layout import Block
from tracker.rules.spec import COUNTERS
from tracker.rules.systems import ABILITIES
from tracker.rules.text import Refused, keyword, quoted

_AMOUNT = r"(?P<amount>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9})"
_NAME = r"(?P<name>[^\W\d][^\d():]{0,40}?)"
_AMOUNT_AFTER_LABEL = re.compile(rf"\s?{_AMOUNT}(?![\w/]|[.,][0-9]|\s?[-–/]\s?[0-9]| [0-9]{{3}})")
_COUNTED = [
    re.compile(rf"(?i)(?:and )?{_AMOUNT}(?: ?[x×])? (?:doses? of )?{_NAME}(?= \(|$)"),
    re.compile(rf"(?i){_NAME}(?::? | ?\()[x×]? ?{_AMOUNT}(?: doses?)?\)?$"),
]
_NOT_AN_ABILITY = re.compile(
    r"(?i)^(?:none|n/a|nil|plus|any|as|see|this|its?)\b|^[\W\d]|[0-9]D[0-9]*\b|\bSTR\b"
    r"|\b(?:are|has|have|can|may|adds|gains|loses|they|he|she|(?-i:its?))\s"
)
_NUMBER_AND_FULL_STOP = re.compile(r"[0-9]{1,3}(?:\.| [•·|])\s")
_LIST_HEADING = re.compile(r"(?<=\u2029)[A-Z][a-z]+ (?:Powers|Talents|Traits|Abilities)(?=\s- )")
_RATED_FEAR = re.compile(r"(?i)^(fear) ([1-4])(?: \((.+)\))?$")
_MOST_WORDS = 6


def read_abilities(block: Block, *labels: str) -> None:
    """Make abilities of the talents, traits and powers. Call it after the weapons are read.

    An item that was read as a weapon is left out.
    Of an entry such as `Rage: +2D to brawling`, only the name is read.
    """
    for heading in _LIST_HEADING.finditer(block.text):
        if not any(it.start < heading.end() <= it.value_start for it in block.parts):
            remark = f"The list under {quoted(heading[0])} may not have been read. Check it."
            block.sheet.report_unused(remark, heading.span())
    for item in block.items("talents", "traits", "powers", *labels):
        is_described = item.is_entry or re.search(r"(?i)[0-9]d|STR\b|(?:\S+ ){8}", item.remark)
        if not (is_described and _is_weapon(block.sheet, item.name)):
            words = item.name if is_described else item.text
            end = _end_of(block.text, item.span[0], words)
            if not add_ability(block.sheet, words, (item.span[0], end)) and _has_names(words):
                remark = f"{quoted(words)} is only in the notes. Check the abilities after it too."
                block.sheet.report_unused(remark, (item.span[0], end))
            if is_described:
                block.sheet.captions.add((item.span[0], end))


def _has_names(words: str) -> bool:
    """Return whether most of several words have capitals, as names do and prose does not."""
    capitals = [each[0].isupper() for each in words.split()]
    return sum(capitals) > max(2, len(capitals) * 2 / 3) and not re.search("[0-9]", words)


def add_ability(sheet: ImportedSheet, words: str, span: Span | None = None) -> bool:
    """Add an ability to the sheet, and return whether the words can be the name of one."""
    words = re.sub(r"(?<=\w)\(", " (", words.removeprefix("and "))
    if fear := _RATED_FEAR.match(words):  # `Fear 1` would not find the definition of Fear.
        words = f"{fear[1]} ({', '.join(filter(None, (fear[2], fear[3])))})"
    name = words.partition("(")[0]
    if _NOT_AN_ABILITY.search(name) or len(name.split()) > _MOST_WORDS:
        return False
    try:
        had = ABILITIES.read(sheet.fields.get(ABILITIES.name, ""))
        abilities = ABILITIES.read(ABILITIES.kind.write((*had, words[:1].upper() + words[1:])))
    except Refused:
        return False
    sheet.set_fields(span, abilities=ABILITIES.kind.write(abilities))
    return True


def read_counters(block: Block) -> None:
    """Make counters of labels such as `Insanity: 4`, and of gear such as `3 medpacs`."""
    text, sheet = block.text, block.sheet
    _report_repeated_counters(block)
    for section in block.sections("counter"):
        if section.start == section.value_start:  # The GM pointed at it.
            for item in split_items(text, *section.value_span):
                _add_counted(sheet, item)
        elif match := _AMOUNT_AFTER_LABEL.match(text, *section.value_span):
            name = single_line(text[section.start : section.value_start]).rstrip(":-–—= ")
            add_counter(sheet, name, match["amount"], (section.start, match.end()))
    for item in block.items("gear", "weapons", "") + _items_after_move(block):
        thing = re.sub(r" ?[x×]? ?[0-9]+$", "", item.name)
        is_a_supply = SUPPLY.search(thing) or re.fullmatch("[0-9]+ doses?", item.remark)
        if is_a_supply and not _is_weapon(sheet, thing.lstrip("0123456789 ")):
            _add_counted(sheet, item)


def _items_after_move(block: Block) -> list[Item]:
    """Return the list that ends a short block, as in `Move: 10. Knife, 2 medpacs.`"""
    return [
        item
        for section in block.sections("other")
        if (number := _NUMBER_AND_FULL_STOP.match(block.text, *section.value_span))
        for item in split_items(block.text, number.end(), section.end)
    ]


def _report_repeated_counters(block: Block) -> None:
    """Doubt a counter that has several amounts, as with `Starting XP:` and `Party XP:`."""
    amounts: dict[str, dict[str, Span]] = {}
    for section in block.sections("counter"):
        name = counter_named(block.text[section.start : section.value_start].strip(": \n"))
        if name and (match := _AMOUNT_AFTER_LABEL.match(block.text, *section.value_span)):
            amounts.setdefault(name, {}).setdefault(match["amount"], match.span())
    for name, spans in amounts.items():
        if len(spans) > 1:
            first, span = next(iter(spans.items()))
            remark = f"{name} is given more than once, and is taken as {first}."
            block.sheet.report_assumed(remark, COUNTERS.name, span)


def add_counter(sheet: ImportedSheet, name: str, amount: str, span: Span | None = None) -> bool:
    """Add a counter to the sheet, and return whether it could be added."""
    name = counter_named(name) or name[:1].upper() + name[1:]
    counters = [sheet.fields.get(COUNTERS.name), f"{name} ({amount.replace(',', '')})"]
    try:
        COUNTERS.read(text := ", ".join(filter(None, counters)))
    except Refused:
        return False
    sheet.set_fields(span, counters=text)
    return True


def _add_counted(sheet: ImportedSheet, item: Item) -> None:
    if match := next(filter(None, (each.match(item.text) for each in _COUNTED)), None):
        end = _end_of(sheet.text, item.span[0], match[0])
        add_counter(sheet, match["name"], match["amount"], (item.span[0], end))


def _is_weapon(sheet: ImportedSheet, name: str) -> bool:
    weapons = sheet.fields.get("weapons", "")
    return any(keyword(it.name) == keyword(name) for it in split_items(weapons, 0, len(weapons)))


def _end_of(text: str, start: int, words: str) -> int:
    """Return where the words that begin at `start` end, however much white space is in them."""
    for word in words.split():
        start = text.find(word, start) + len(word)
    return start
