"""Find the weapons in a printed list, which may hold other things too (W1)."""

import re
from collections.abc import Iterator

from tracker.exchange.imported_sheet import ImportedSheet, Span
from tracker.rules.spec.fields import find_field
from tracker.rules.spec.names import name_key, numbered, without_number
from tracker.rules.spec.weapons import Weapons, name_and_parts
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Refused, quoted
from tracker.rules.text.words import keyword

_COUNT_OR_ARTICLE = re.compile(
    r"(?i)^(?:(?:and|or|plus|either|an?|one|two|three|four|six|eight|ten|[0-9]{1,2}x?)\s)+"
)
_PROTECTION = re.compile(
    r"(?i)\b(?:armou?r|vest|helmet|shields?|suit|jacket|plates?|hide|generator|medpacs?)\b"
)
_DICE = re.compile(r"(?i)(?<![+0-9])[0-9]{1,2}\s?d(?:[0-9]|\b)|\bSTR\b")


def list_items(text: str, start: int, end: int) -> Iterator[tuple[str, Span]]:
    """Yield the items of a list, up to its full stop. An item also ends with its brackets."""
    depth, first = 0, start
    for mark in re.compile(r"[(),;•]|(?<=[\w)])\.(?=\s+[A-Z]|\s*$)|\Z").finditer(text, start, end):
        depth = max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
        closes = mark[0] == ")" and not re.compile(r"\s?[(+]").match(text, mark.end(), end)
        if not mark[0] or (not depth and (closes or mark[0] != ")")):
            last = mark.end() if closes else mark.start()
            if item := " ".join(text[first:last].split()).strip("-•:. "):
                yield item, (first + len(text[first:last]) - len(text[first:last].lstrip()), last)
            first = mark.end()
            if mark[0] == ".":
                return


def add_weapon(sheet: ImportedSheet, item: str, span: Span | None = None) -> bool:
    """Add an item like `knife (STR+1D)` to the sheet, and return whether it is a weapon."""
    field = find_field(SYSTEMS[sheet.system].fields, "weapons")
    assert field is not None and isinstance(field.kind, Weapons)
    had = field.kind.read(sheet.fields.get(field.name, ""))
    try:
        name, parts = field.kind.read_one(_COUNT_OR_ARTICLE.sub("", item))
        name = numbered(name, {name_key(each) for each, _ in had})
        text = field.kind.write((*had, (name, parts)))
        is_new = (without_number(name), parts) not in had and field.kind.read(text)
    except Refused:
        return False
    sheet.set_fields(span, **({field.name: text} if is_new else {}))
    return True


def read_weapon_list(
    sheet: ImportedSheet, text: str, start: int, end: int, *, among_gear: bool = False
) -> list[str]:
    """Add a list's weapons to the sheet. Report and return those whose damage cannot be read."""
    unread = []
    for item, span in list_items(text, start, end):
        name, parts = name_and_parts(item)
        if (among_gear and _PROTECTION.search(name)) or add_weapon(sheet, item, span):
            continue
        is_nothing = keyword(item) in ("none", "n/a")
        if _DICE.match(parts) if among_gear else not is_nothing:
            sheet.report_unused(
                f"{quoted(name)} has no damage that can be read. It is in the notes.", span
            )
            unread.append(item)
    return unread
