"""Rogue Trader and Dark Heresy blocks: a header and a row, a table, or labelled scores."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby, product

from tracker.exchange import notation_rt
from tracker.exchange.imported_sheet import Span
from tracker.exchange.notation_rt import SCORE, SYSTEM, Unnatural, score_of
from tracker.exchange.stat_blocks.layout import Block, Core, Part
from tracker.exchange.stat_blocks.plain_text import flat
from tracker.rules.systems.rogue_trader.tables import CHARACTERISTICS, ORDER
from tracker.rules.text.refusal import Refused, quoted

_SPELLINGS = {
    name: "|".join((each.label, each.short, *each.aliases)).replace(" ", r"\s")
    for name, each in CHARACTERISTICS.items()
} | {"willpower": r"Will\s?power|WP|Wil|Will"}
_HEADER = re.compile(
    r"(?i)\b"
    + r"[\s|]{1,3}".join(f"(?:{words})" for words in _SPELLINGS.values())
    + r"\b(?P<tenth>[\s|]{1,3}(?:Inf|Ifl|Infamy|Influence)\b)?"
)
_TABLE_RULE = re.compile(r"(?:[\s|:]{0,8}-{3,}){0,20}:?")
_ROW = re.compile(
    r"(?:[\s|]{0,5}(?:\(\s?[+x×]?\s?[0-9]{1,2}\s?\)|[0-9]{1,3}(?![\w/])|[-–—]+)){0,60}"
)
_TOKEN = re.compile(r"\([^()]*\)|[0-9]+|[-–—]+")
_TABLE_ROW = re.compile(r"\s?((?:[^|\n\u2029]{0,40}\|){8,20}[^|\n\u2029]{0,40})")
_LABELLED = re.compile(
    r"(?i)(?<![\w'’])(?:"
    + "|".join(f"(?P<{name}>{words})" for name, words in _SPELLINGS.items())
    + rf")\b(?:\s\([a-z]{{1,3}}\))?\s?[:=|]?\s?(?P<cell>{SCORE.pattern})(?![\w/])"
)
_FEWEST_LABELLED = 5
Cells = list[tuple[str, Span]]


def cores(text: str) -> Iterator[Core]:
    for header in _HEADER.finditer(text):
        count = len(ORDER) + bool(header["tenth"])
        table = _table_cells(text, header) if "|" in header[0] else None
        rule = _TABLE_RULE.match(text, header.end()) if "|" in header[0] else None
        row = _ROW.match(text, rule.end() if rule else header.end())
        assert row is not None
        end = table[-1][1][1] if table else row.end()
        read = partial(_read_row, header.start(), table, row.start(), count)
        yield Core(header.start(), end, SYSTEM, read)
    run: list[re.Match[str]] = []
    for found in (*_LABELLED.finditer(text), None):
        gap = text[run[-1].end() : found.start()] if run and found else "end"
        again = found and _named(found) in map(_named, run)
        if again or len(gap) > 12 or re.search(r"[^\W\d]", gap):
            if len(run) >= _FEWEST_LABELLED:
                yield Core(run[0].start(), run[-1].end(), SYSTEM, _read_labelled)
            run = []
        run += [found] if found else []


def _named(found: re.Match[str]) -> str:
    return next(name for name in ORDER if found[name])


def _table_cells(text: str, header: re.Match[str]) -> Cells | None:
    """A row of bonuses keeps its columns here, and goes into the cells below it."""
    line = max(
        text.rfind(each, max(0, header.start() - 200), header.start()) for each in "\n\u2029"
    )
    before = text[max(line + 1, header.start() - 200) : header.start()].count("|")
    rest = re.compile(r"[^\n\u2029]{0,200}").match(text, header.end())
    header_row = text[line + 1 : rest.end() if rest else 0]
    at, bonuses = rest.end() if rest else 0, [""] * len(ORDER)
    for _ in range(3):
        if not (row := _TABLE_ROW.match(text, at)):
            return None
        at, cells = row.end(), [each.strip() for each in row[1].split("|")][before:][: len(ORDER)]
        if len(cells) < len(ORDER) or row[1].count("|") != header_row.count("|"):
            return None  # Its lines are wrapped.
        if all(re.fullmatch(r"(\([0-9]{1,2}\))?", each) for each in cells):
            bonuses = cells
        elif not all(re.fullmatch(r":?-+:?", each) for each in cells):
            return [
                (bonus + cell, row.span(1)) for bonus, cell in zip(bonuses, cells, strict=False)
            ]
    return None


def _read_row(start: int, table: Cells | None, row: int, count: int, block: Block) -> None:
    begins = row - start + block.scores[0]
    loose: list[Span] = []
    cells = [cell for cell, _ in table] if table else _row_cells(block, begins, count, loose)
    block.reading.mark(block.scores, "read")
    _read(block, dict(zip(ORDER, cells, strict=False)), loose)


def _row_cells(block: Block, start: int, count: int, loose: list[Span]) -> list[str]:
    """`loose` takes the bonuses on lines of their own, which have lost their columns."""
    text, end = block.text, block.scores[1]
    tokens = list(_TOKEN.finditer(text, start, end))
    values = [each for each in tokens if not each[0].startswith("(")]
    if (
        len(values) > count
        and values[-1][0] == "-"
        and text[end : end + 1] == " "
        and text[end - 2] != " "
    ):
        del values[-1]  # The bullet of the next line.
    cells = _with_dashes_joined([each[0] for each in values], count)
    digits = max(
        (
            len(list(run))
            for lone, run in groupby(cells, lambda it: len(it) == 1 and it.isdecimal())
            if lone
        ),
        default=0,
    )
    if len(cells) != count or digits > 2:
        raise Refused(
            f"{quoted(flat(text[start:end]))} is not {count} scores. "
            "Are digits split by spaces, or is one missing?"
        )
    toughness, ahead = ORDER.index("toughness"), [each for each in values if each[0].isdecimal()]
    numbers_before = sum(cell.isdecimal() for cell in cells[:toughness])
    own = tokens.index(ahead[numbers_before]) if cells[toughness].isdecimal() else -2
    for place, token in enumerate(tokens):
        adds = bool(re.search("[+x×]", token[0]))
        if token[0].startswith("(") and place == own + (1 if adds else -1):
            cells[toughness] = (
                f"{cells[toughness]}{token[0]}" if adds else f"{token[0]}{cells[toughness]}"
            )
        elif (
            token[0].startswith("(") and not values[0].start() < token.start() < values[-1].start()
        ):
            loose.append(token.span())
    return cells


def _with_dashes_joined(tokens: list[str], count: int) -> list[str]:
    """`- -` is one value, unless the count says that it is two. In doubt, nothing is given."""
    runs = [(short, list(run)) for short, run in groupby(tokens, lambda it: it in "-–")]
    if len(tokens) > 2 * count:
        return []
    ways = [
        [["-"] * size for size in range((len(run) + 1) // 2, len(run) + 1)] if short else [run]
        for short, run in runs
    ]
    fitting = [cells for way in product(*ways) if len(cells := sum(way, [])) == count]  # noqa: RUF017
    return fitting[0] if len(fitting) == 1 else []


def _read_labelled(block: Block) -> None:
    found = list(_LABELLED.finditer(block.text, *block.scores))
    if stray := re.search("[0-9]", _LABELLED.sub("", block.text[slice(*block.scores)])):
        raise Refused(f"A {stray[0]} stands alone among its scores. Are digits split by spaces?")
    block.reading.mark(block.scores, "read")
    _read(block, {_named(each): each["cell"] for each in found}, [])


def _read(block: Block, cells: dict[str, str], loose: list[Span]) -> None:
    text, reading, in_the_cell = block.text, block.reading, None
    for name in ORDER:
        if name not in cells:
            reading.assume(f"{CHARACTERISTICS[name].label} is not given, and is taken as 30.", name)
        elif found := SCORE.fullmatch(cells[name] or "-"):
            score, bonus = score_of(found)
            reading.give(**{name: score})
            in_the_cell = bonus if name == "toughness" else in_the_cell
        else:
            raise Refused(
                f"{quoted(cells[name])} under {CHARACTERISTICS[name].short} is not a score."
            )
    if wounds := block.leading("wounds", r"[0-9]{1,4}(?!\w| [0-9]\b(?!/))"):
        reading.give(wounds.span(), wounds=wounds[0])
    elif re.match("[0-9]+ [0-9]", block.value("wounds")):
        raise Refused("Its wounds cannot be read safely. Are digits split by spaces?")
    else:
        reading.assume("No wounds could be read, so they are 10.", "wounds")
    if fate := block.leading("fate", r"[0-9]{1,2}\b"):
        reading.give(fate.span(), fate=fate[0])
    for part in block.labelled("skills"):
        notation_rt.give_skills(reading, text, part.value, part.end)
    _give_toughness(block, in_the_cell, loose)
    _give_armour(block)
    notation_rt.name_what_is_not_applied(reading, text)


def _listed(block: Block, pattern: re.Pattern[str]) -> list[re.Match[str]]:
    """Among the talents and traits. Elsewhere it may be a drug's or a neighbour's, and is named."""
    parts = list(block.labelled("talents", "traits")) or [Part("", 0, 0, len(block.text))]
    found = list(pattern.finditer(block.text))
    own = [it for it in found if any(part.value <= it.start() < part.end for part in parts)]
    for each in found:
        if each in own:
            block.reading.mark(each.span(), "read")
        elif not own:
            words = flat(each[0])
            block.reading.pass_over(f"{words} is not among its talents or traits.", each.span())
    return own


def _give_toughness(block: Block, in_the_cell: Unnatural | None, loose: list[Span]) -> None:
    reading = block.reading
    ranks = _listed(block, notation_rt.SOUND_CONSTITUTION)
    reading.give(sound_constitution=sum(int(each["rank"] or 1) for each in ranks))
    traits, total = _listed(block, notation_rt.UNNATURAL), block.leading("bonus", r"[0-9]{1,2}\b")
    notation_rt.give_bonus(
        reading,
        *map(notation_rt.unnatural_trait, traits[:1]),
        in_the_cell,
        total and Unnatural.whole(int(total[0]), int(reading.fields.get("toughness", 30))),
        named=bool(traits),
    )
    if not (total or re.search(r"(?i)\bUnnatural\s", block.text)):
        for span in loose:
            words = block.text[slice(*span)]
            reading.pass_over(
                f"The bonus {words} has lost its column, and no trait explains it.", span
            )


def _give_armour(block: Block) -> None:
    text, reading = block.text, block.reading
    if part := next(block.labelled("armour"), None):
        words = re.split(r"(?<=[)0-9e])\.\s", text[part.value : part.end], maxsplit=1)[0]
        span = part.value, part.value + len(words.rstrip())
        if (points := notation_rt.armour_points(flat(words).removesuffix(" -"))) is None:
            reading.pass_over(f"The armour {quoted(flat(words))} cannot be read.", span)
        else:
            reading.give(span, **notation_rt.armour_fields(points))
    elif word := re.search(r"(?i)\b(?:armou?r|flak|carapace)\b", text):
        reading.pass_over("Armour is mentioned, but has no line of its own.", word.span())
