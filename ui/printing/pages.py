"""The one layout behind Print, Print Preview, Export PDF and `winded sheet`."""

from itertools import count
from typing import NamedTuple

from PySide6.QtCore import QLocale, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPainter

from tracker.rules import Refused
from tracker.rules.model.commands import Ids
from tracker.rules.model.gametime import moment
from tracker.rules.model.world import World
from tracker.rules.queries.summary import summarize
from tracker.rules.queries.supplies import supplies
from tracker.rules.systems import SYSTEMS
from ui.printing.card import paint_card
from ui.printing.ink import BODY, NAME, SMALL, TITLE, Ink, line_height
from ui.printing.reference import paint_reference

_COLUMNS, _ROWS = 2, 3
_GAP = 36
_LETTER_COUNTRIES = "US CA MX PH CL CO VE CR GT PA PR SV NI BZ"


class SheetChoices(NamedTuple):
    who: Ids | None = None
    """None for everyone in play."""
    for_players: bool = False
    reference: bool = False
    paper: str = ""


def local_paper() -> str:
    country = QLocale.territoryToCode(QLocale().territory())
    return "letter" if country in _LETTER_COUNTRIES.split() else "a4"


def paint_sheets(
    device: QPagedPaintDevice, title: str, world: World, choices: SheetChoices
) -> None:
    chosen = [
        who
        for who in world.characters
        if (not who.aside if choices.who is None else who.id in choices.who)
        and (who.role == "pc" or not choices.for_players)
    ]
    painter = QPainter()
    if not painter.begin(device):
        raise Refused("The printer or the file cannot be written to.")
    try:
        dots = device.logicalDpiX() / 254
        painter.scale(dots, dots)
        ink, numbers = Ink(painter), count(1)
        page = QRectF(4, 4, device.width() / dots - 8, device.height() / dots - 8)

        time = moment(world.elapsed)
        stores = [f"{each}: {each.outlook(world.elapsed)}" for each in supplies(world)]

        def new_page() -> QRectF:
            if (number := next(numbers)) > 1:
                device.newPage()
            return _paint_head(ink, page, title, time, stores, number)

        room = new_page()
        if not chosen:
            ink.write(room, "Nobody is on this sheet.")
        width, height = (room.width() + _GAP) / _COLUMNS, (room.height() + _GAP) / _ROWS
        for number, who in enumerate(chosen):
            if number and number % (_COLUMNS * _ROWS) == 0:
                new_page()
            down, across = divmod(number % (_COLUMNS * _ROWS), _COLUMNS)
            card = QRectF(
                room.left() + across * width,
                room.top() + down * height,
                width - _GAP,
                height - _GAP,
            )
            paint_card(
                ink, card, summarize(world, who), world.elapsed, notes=not choices.for_players
            )
        if choices.reference and chosen:
            in_use = {who.system for who in chosen}
            paint_reference(
                ink, new_page, [SYSTEMS[key] for key in SYSTEMS if key in in_use], world.options
            )
    finally:
        painter.end()


def _paint_head(
    ink: Ink, page: QRectF, title: str, time: str, stores: list[str], number: int
) -> QRectF:
    """Gives the room that is left."""
    ink.write(page.adjusted(0, 0, -ink.width(time, NAME, True) - _GAP, 0), title, TITLE, bold=True)
    ink.write(page.translated(0, TITLE - NAME), time, NAME, bold=True, right=True)
    room = page.adjusted(0, line_height(TITLE) + 2, 0, 0)
    ink.write(room, f"Page {number}", SMALL, right=True)
    for line in stores or ["Party status"]:
        ink.write(room.adjusted(0, 0, -150, 0), line, BODY - 2)
        room.setTop(room.top() + line_height(BODY - 2))
    return room.adjusted(0, 18, 0, 0)
