"""Makes what the phones show, from the players' view alone."""

from base64 import b64encode
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from tracker.phones.cards import card_of
from tracker.phones.messages import TicketKind
from tracker.phones.screens import (
    Board,
    Card,
    Line,
    Party,
    PcName,
    PhoneSheet,
    RecapText,
    Seat,
    Standing,
    Turn,
)
from tracker.phones.sheets import counter_line, sheet_of, squad_standing, standing_of
from tracker.recap import Recap
from tracker.results import ResultCard
from tracker.rules.model import countdown
from tracker.rules.text import capitalized, format_number
from tracker.views.content import CampaignView, Member
from tracker.views.seat_content import SeatView

_Made = TypeVar("_Made")


class SeatOffer(NamedTuple):
    """What the player of one character may do now."""

    view: SeatView
    tickets: Mapping[TicketKind, str]
    request: str = ""
    notice: str = ""


class _Memory(Generic[_Made]):
    """Keeps the parts of the last board, each with what it was made from."""

    def __init__(self) -> None:
        self._earlier: dict[Hashable, tuple[object, _Made]] = {}
        self._latest: dict[Hashable, tuple[object, _Made]] = {}

    def begin_board(self) -> None:
        """Forget whatever the last board did not use."""
        self._earlier, self._latest = self._latest, {}

    def get(self, key: Hashable, source: object, make: Callable[[], _Made]) -> _Made:
        known = self._earlier.get(key)
        self._latest[key] = known if known and known[0] == source else (source, make())
        return self._latest[key][1]


class BoardMaker:
    """Makes one board after another, and makes again only the parts that have changed."""

    def __init__(self) -> None:
        self._standings, self._sheets = _Memory[Standing](), _Memory[PhoneSheet]()
        self._cards, self._portraits = _Memory[Card](), _Memory[str]()

    def board(
        self, view: CampaignView, cards: Sequence[ResultCard], seats: Mapping[int, SeatOffer]
    ) -> Board:
        """Return the board. A character who is out of the players' sight has no seat on it."""
        if not view.for_players:
            raise ValueError("A board must be made from the players' view.")
        for memory in (self._standings, self._sheets, self._cards, self._portraits):
            memory.begin_board()
        members = {each.id: each for each in view.members}
        held = {
            key: self._seat(view, members[key], offer)
            for key, offer in seats.items()
            if key in members
        }
        party = Party(
            view.moment,
            view.turn_heading,
            tuple(Turn(it.name, it.role == "foe", it.state) for it in view.turn_order),
            tuple(self._party(view, members, held)),
            tuple(_supplies(view)),
            tuple(
                Line(capitalized(it.name), countdown(it.seconds_left, bool(view.turn_heading)))
                for it in view.timers
            ),
            tuple(self._cards.get(id(it), it, partial(card_of, it)) for it in cards),
        )
        faces = (it.face for it in (*party.members, *(it.sheet.standing for it in held.values())))
        portraits = {
            it.portrait: self._portraits.get(it.portrait, None, partial(_address, members[it.id]))
            for it in faces
            if it.portrait
        }
        pcs = (it for it in view.members if it.role == "pc" and not it.is_set_aside)
        return Board(tuple(PcName(it.id, it.name) for it in pcs), party, held, portraits)

    def _party(
        self, view: CampaignView, members: Mapping[int, Member], held: Mapping[int, Seat]
    ) -> Iterator[Standing]:
        """Yield a line for each PC, and then one for each NPC or squad."""
        squads = {key: squad for squad in view.squads() for key in squad.ids}
        in_play = (each for each in view.members if not each.is_set_aside)
        for member in sorted(in_play, key=lambda each: each.role != "pc"):
            squad = squads.get(member.id)
            if squad is None and member.id in held:
                yield held[member.id].sheet.standing
            elif squad is None:
                make = partial(standing_of, member)
                yield self._standings.get(member.id, member.fingerprint(), make)
            elif member.id == squad.ids[0]:
                source = [members[each].fingerprint() for each in squad.ids]
                yield self._standings.get(member.id, source, partial(squad_standing, squad, member))

    def _seat(self, view: CampaignView, member: Member, offer: SeatOffer) -> Seat:
        traits, in_a_fight = offer.view.traits, bool(view.turn_heading)
        make = partial(sheet_of, member, traits, in_a_fight=in_a_fight)
        sheet = self._sheets.get(member.id, (member.fingerprint(), traits, in_a_fight), make)
        return Seat(sheet, offer.view, dict(offer.tickets), offer.request, offer.notice)


def recap_text(recap: Recap) -> RecapText:
    """Return the players' recap as plain paragraphs, each chapter after its title and dates."""
    paragraphs: list[str] = []
    for chapter in recap.chapters:
        if any(each.secret for each in chapter.paragraphs):
            raise ValueError("A recap with the GM's secrets cannot go to a phone.")
        paragraphs.append(" · ".join(filter(None, (chapter.title, chapter.dates))))
        paragraphs += (each.text for each in chapter.paragraphs)
    return RecapText(recap.title, tuple(filter(None, paragraphs)))


def _supplies(view: CampaignView) -> Iterator[Line]:
    for store in view.stores:
        tone = "bad" if store.amount < 2 * store.daily else ""
        yield Line(capitalized(store.name), format_number(store.amount), store.lasts, tone)
    yield from map(counter_line, view.party_counters)


def _address(member: Member) -> str:
    return f"data:image/jpeg;base64,{b64encode(member.picture()).decode()}"
