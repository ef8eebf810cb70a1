"""The one layout behind Print, Print Preview, Export PDF and `winded sheet`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLocale, QRectF, QSizeF
from PySide6.QtGui import QPagedPaintDevice, QPainter

from tracker.progress import ignore_progress
from tracker.rules.model.commands import Ids
from tracker.rules.model.progress import Progress
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.refusal import Cancelled, Refused
from tracker.views.content import CampaignView, CharacterView
from ui.printing.card import paint_card
from ui.printing.ink import BODY, NAME, SMALL, TITLE, Ink, Page, line_height
from ui.printing.party_table import LOWEST_ROW, ROWS_TO_A_PAGE, paint_table_row
from ui.printing.reference import reference_pages

_LEAST_CARD = QSizeF(860, 740)
_HEAD = 200
_GAP = 24
_LETTER_COUNTRIES = "US CA MX PH CL CO VE CR GT PA PR SV NI BZ"


class SheetChoices(NamedTuple):
    character_ids: Ids | None = None
    """None for everyone in play."""
    reference: bool = False
    paper: str = ""
    table: bool = False


def local_paper() -> str:
    country = QLocale.territoryToCode(QLocale().territory())
    return "letter" if country in _LETTER_COUNTRIES.split() else "a4"


def paint_sheets(
    device: QPagedPaintDevice,
    title: str,
    view: CampaignView,
    choices: SheetChoices,
    progress: Progress = ignore_progress,
    order: Callable[[int], Sequence[int]] = lambda count: range(1, count + 1),
) -> None:
    """`order` gives the numbers of the pages to paint, out of so many."""
    dots = min(
        device.logicalDpiX() / 254,
        device.width() / (_LEAST_CARD.width() + _GAP),
        device.height() / (_LEAST_CARD.height() + _HEAD),
    )
    page = QRectF(4, 4, device.width() / dots - 8, device.height() / dots - 8)
    time = view.moment
    stores = [f"{each.title}: {each.outlook}" for each in view.stores]
    if view.timers:
        stores.append(" · ".join(each.text for each in view.timers))
    head = line_height(TITLE) + max(1, len(stores)) * line_height(BODY - 2) + 20
    painter = QPainter()
    ink = Ink(painter, device)
    pages = _pages(
        ink, page.adjusted(0, head, 0, 0), view, choices, lambda share: progress(share / 3)
    )
    numbers = order(len(pages))
    if not painter.begin(device):
        raise Refused("The printer or the file cannot be written to.")
    try:
        painter.scale(dots, dots)
        ink.stroke(2)
        for done, number in enumerate(numbers):
            progress((1 + 2 * done / len(numbers)) / 3)
            if done:
                device.newPage()
            _paint_head(ink, page, title, time, stores, number)
            for paint in pages[number - 1]:
                paint()
    except Cancelled:
        if abort := getattr(device, "abort", None):  # A printer, which drops the job.
            abort()
        raise
    finally:
        painter.end()


def _pages(
    ink: Ink, room: QRectF, view: CampaignView, choices: SheetChoices, progress: Progress
) -> list[Page]:
    wanted = None if choices.character_ids is None else set(choices.character_ids)
    chosen = [
        character
        for character in view.members
        if (not character.is_set_aside if wanted is None else character.id in wanted)
        and (character.role == "pc" or not view.for_players)
    ]
    if not chosen:
        return [[partial(ink.write, room, "Nobody is on this sheet.")]]

    def summaries() -> Iterator[CharacterView]:
        for done, character in enumerate(chosen):
            progress(done / len(chosen))
            yield character.details()

    card = partial(paint_card, ink)
    pages = (
        _table_pages(ink, room, summaries())
        if choices.table
        else _card_pages(card, room, summaries())
    )
    in_use = {character.system for character in chosen}
    systems = [SYSTEMS[key] for key in SYSTEMS if key in in_use]
    return pages + (reference_pages(ink, room, systems, view.options) if choices.reference else [])


def _card_pages(
    card: Callable[[QRectF, CharacterView], float],
    room: QRectF,
    group: Iterable[CharacterView],
) -> list[Page]:
    """Down one column and then the next. A card is never split, and a few are shared out."""
    columns = max(1, int((room.width() + _GAP) / (_LEAST_CARD.width() + _GAP)))
    width = (room.width() + _GAP) / columns - _GAP
    pages: list[Page] = []
    cards = [(shown, card(QRectF(0, 0, width, room.height()), shown)) for shown in group]
    share = sum(height + _GAP for _, height in cards) / columns
    across, top = columns - 1, room.bottom()
    for shown, height in cards:
        has_its_share = across < columns - 1 and top - room.top() + 1 >= share
        if has_its_share or top + height > room.bottom() + 1:
            across, top = (across + 1) % columns, room.top()
            pages += [] if across else [[]]
        place = QRectF(room.left() + across * (width + _GAP), top, width, room.height())
        pages[-1].append(partial(card, place, shown))
        top += height + _GAP
    return pages


def _table_pages(ink: Ink, room: QRectF, group: Iterable[CharacterView]) -> list[Page]:
    rows = max(1, min(ROWS_TO_A_PAGE, int(room.height() / LOWEST_ROW)))
    height = room.height() / rows
    pages: list[Page] = []
    for number, shown in enumerate(group):
        if not number % rows:
            pages.append([partial(ink.rule, room.left(), room.right(), room.top(), 3)])
        line = QRectF(room.left(), room.top() + number % rows * height, room.width(), height)
        pages[-1].append(partial(paint_table_row, ink, line, shown))
    return pages


def _paint_head(
    ink: Ink, page: QRectF, title: str, time: str, stores: list[str], number: int
) -> None:
    ink.write(page.adjusted(0, 0, -ink.width(time, NAME, True) - _GAP, 0), title, TITLE, bold=True)
    ink.write(page.translated(0, TITLE - NAME), time, NAME, bold=True, right=True)
    room = page.adjusted(0, line_height(TITLE) + 2, 0, 0)
    ink.write(room, f"Page {number}", SMALL, right=True)
    for line in stores or ["Party status"]:
        ink.write(room.adjusted(0, 0, -150, 0), line, BODY - 2)
        room.setTop(room.top() + line_height(BODY - 2))
