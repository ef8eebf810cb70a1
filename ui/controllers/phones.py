"""Shares the campaign with the players' phones, and carries out what they send."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from tracker.phones.board import BoardMaker
from tracker.phones.desk import Desk, refusal_for_a_phone
from tracker.phones.events import Attendance, Event, Received, Stopped
from tracker.phones.messages import WantRecap
from tracker.phones.requests import PlayerRequest
from tracker.phones.screens import RecapText, Reply
from tracker.phones.sharing import Sharing
from tracker.players_card import players_cards
from tracker.rules.model import Ids, Order
from tracker.rules.text import Refused
from tracker.views.players import players_view
from ui.changes import Change, Changed
from ui.controllers.phone_recaps import PhoneRecaps
from ui.controllers.play import Play
from ui.session import Session, refusals_to

_NOBODY_YET = Attendance("", (), False)
_NO_CONNECTION = -1
"""The connection of a message that the GM retries after a failed save. It has had its reply."""
_MILLISECONDS_BETWEEN_TRIES = 50


class Phones(QObject):
    changed = Signal()
    """Says that the attendance, the link or the requests have changed."""
    answered = Signal(object)
    """Brings a character's id and some words, just after their phone changed the campaign."""
    _heard = Signal(int, object)

    def __init__(self, session: Session, play: Play) -> None:
        super().__init__(session)
        self._session, self._play = session, play
        self._sharing: Sharing | None = None
        self._recaps: PhoneRecaps | None = None
        self._stops = 0
        """How often sharing has stopped, by which an earlier server's events are told apart."""
        self._desk, self._boards = Desk(session.snapshot), BoardMaker()
        self.address, self.port, self.attendance = "", 0, _NOBODY_YET
        self.requests: tuple[PlayerRequest, ...] = ()
        self._taken_away: set[tuple[int, int]] = set()
        """The seats that the GM has taken away, until the attendance shows that too."""
        self._inbox: list[Received] = []
        self._replies: list[tuple[int, Reply]] = []
        self._publishing = QTimer(self, singleShot=True, interval=0)
        self._retrying = QTimer(self, singleShot=True, interval=_MILLISECONDS_BETWEEN_TRIES)
        self._publishing.timeout.connect(self._publish)
        self._retrying.timeout.connect(self._read_the_inbox)
        self._heard.connect(self._hear, Qt.ConnectionType.QueuedConnection)
        session.changing.connect(self._tell_the_desk)
        session.watch(Changed.HISTORY, self._follow)

    @property
    def is_on(self) -> bool:
        return self._sharing is not None

    def start(self, address: str, port: int) -> None:
        """Begin to share the open campaign. Raise `Refused` if nothing can listen there."""
        if (campaign := self._session.campaign) is None:
            raise Refused("Start or open a campaign first, to share it with the phones.")
        self.stop()
        on_event = partial(self._heard.emit, self._stops)
        self._sharing = Sharing(address, port, campaign.backups.campaign_id, on_event)
        self.address, self.port = address, self._sharing.port
        self._desk, self._boards = Desk(self._session.snapshot), BoardMaker()
        self._recaps = PhoneRecaps(self._session, self)
        self._recaps.ready.connect(self._reply)
        self._publish()
        self.changed.emit()

    def stop(self) -> None:
        if (sharing := self._sharing) is None:
            return
        self._sharing, self.attendance, self.requests = None, _NOBODY_YET, ()
        self._stops += 1
        self._tell_the_campaign_who_is_held()
        self._inbox, self._replies, self._taken_away = [], [], set()
        self._publishing.stop()
        self._retrying.stop()
        sharing.stop()
        if self._recaps:
            self._recaps.close()
        self.changed.emit()

    def admit(self, phone_id: int) -> None:
        if self._sharing:
            with refusals_to(self._session.complain):
                self._sharing.admit(phone_id)

    def turn_away(self, phone_id: int) -> None:
        if self._sharing:
            self._sharing.turn_away(phone_id)

    def hold(self, phone_id: int, character_ids: Iterable[int]) -> None:
        """Give a phone exactly these characters."""
        if self._sharing:
            with refusals_to(self._session.complain):
                self._sharing.hold(phone_id, ids := tuple(character_ids))
                self._take_away(phone_id, but=ids)

    def remove(self, phone_id: int) -> None:
        if self._sharing:
            self._take_away(phone_id)
            with refusals_to(self._session.complain):
                self._sharing.remove(phone_id)

    def remove_all(self) -> None:
        if self._sharing:
            self._taken_away |= self._seats()
            with refusals_to(self._session.complain):
                self._sharing.remove_all()

    def accept(self, request: PlayerRequest, order: Order | None = None) -> None:
        """Give the request's order, or the GM's version. If it is refused, the request stays."""
        if request in self.requests:
            self._play.submit(order or request.order)

    def dismiss(self, request: PlayerRequest) -> None:
        self._desk.close(request, "The GM did not accept your request.")
        self._show_changes()

    def _take_away(self, phone_id: int, but: Ids = ()) -> None:
        self._taken_away |= {it for it in self._seats() if it[0] == phone_id and it[1] not in but}

    def _seats(self) -> set[tuple[int, int]]:
        """Return the id of each admitted phone, paired with each of its characters' ids."""
        return {(it.id, key) for it in self.attendance.phones for key in it.character_ids}

    def _held_ids(self) -> Ids:
        return tuple(sorted({key for _, key in self._seats()}))

    def _tell_the_campaign_who_is_held(self) -> None:
        if campaign := self._session.campaign:
            campaign.held_ids = self._held_ids()

    def _tell_the_desk(self, change: Change) -> None:
        """The desk hears of a change before any view can make the next one."""
        if self._sharing and Changed.CAMPAIGN not in change.what:
            self._desk.follow(self._session.snapshot)

    def _follow(self) -> None:
        if Changed.CAMPAIGN in self._session.change.what:
            self.stop()
        else:
            self._show_changes()

    def _show_changes(self) -> None:
        if self._sharing:
            self._publishing.start()
            if self.requests != (requests := self._desk.requests):
                self.requests = requests
                self.changed.emit()

    def _hear(self, stops: int, event: Event) -> None:
        if stops != self._stops or not (self._sharing and self._recaps):
            return
        if isinstance(event, Stopped):
            self.stop()
            self._session.complain(f"The phones are cut off. {event.reason}")
        elif isinstance(event, Attendance):
            self.attendance = event
            self._taken_away &= self._seats()
            self._tell_the_campaign_who_is_held()
            self._desk.keep_requests_of(self._held_ids())
            self.requests = self._desk.requests
            self._publishing.start()
            self.changed.emit()
        elif isinstance(event.message, WantRecap):
            self._recaps.ask(event.connection)
        else:
            self._inbox.append(event)
            self._read_the_inbox()

    def _read_the_inbox(self) -> None:
        """Carry out the messages in order, once nothing is going on that they could upset."""
        while self._inbox:
            is_working = self._session.busy or self._session.acting_player is not None
            if is_working or QApplication.activeModalWidget() or QApplication.activePopupWidget():
                self._retrying.start()
                return
            self._carry_out(self._inbox.pop(0))

    def _carry_out(self, received: Received) -> None:
        message, refusal, action = received.message, "", None
        assert not isinstance(message, WantRecap)
        held = [key for it, key in self._seats() - self._taken_away if it == received.phone_id]
        try:
            if action := self._desk.read(message, held):
                retry = partial(
                    self._heard.emit, self._stops, replace(received, connection=_NO_CONNECTION)
                )
                self._session.send_for_a_player(message.character, *action, retry)
        except Refused as fault:
            refusal = refusal_for_a_phone(fault)
        if received.connection != _NO_CONNECTION:
            self._replies.append((received.connection, Reply(message.ticket, refusal)))
        self._show_changes()
        if action and not refusal:
            self.answered.emit((message.character, action.words))

    def _publish(self) -> None:
        """Send the board and then the replies, so that no phone offers again what it has done."""
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        if self._sharing:
            snapshot, held = self._session.snapshot, self._held_ids()
            view, cards = players_view(snapshot.world), players_cards(snapshot)
            self._sharing.show(self._boards.board(view, cards, self._desk.offers(held)))
        replies, self._replies = self._replies, []
        for connection, reply in replies:
            self._reply(connection, reply)

    def _reply(self, connection: int, reply: Reply | RecapText) -> None:
        if self._sharing:
            self._sharing.reply(connection, reply)
