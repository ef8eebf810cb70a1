"""Keeps a card for each thing that a phone asks of the GM, and carries out the GM's choice."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QObject, Signal

from tracker.phones.requests import PlayerRequest
from tracker.results import short_names
from tracker.rules.engine import MakeAttacks, SetActivity
from tracker.rules.model import Order
from tracker.views.secret_rolls import is_a_seen_ally, is_the_gms_roll
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.controllers.phones import Phones
from ui.kit import Pauses, theme
from ui.panels.phone_cards.card import Asked, CardChoice
from ui.panels.phone_cards.marks import PhoneMarks
from ui.panels.phone_cards.tray import RequestTray
from ui.panels.phone_cards.words import attack_terms
from ui.panels.questions.roll import RollControls

KEY_SECONDS = 1
"""For how long the key accepts nothing, after the oldest request has gone by surprise."""
_CHANGED = "The requests have just changed, so that did nothing."


class PhoneCards(QObject):
    form_wanted = Signal(object)
    """Brings an order to fill in. Its character is selected."""

    def __init__(
        self,
        control: Controllers,
        phones: Phones,
        roll: RollControls,
        key: str,
        is_page_showing: Callable[[], bool],
        as_drafted: Callable[[MakeAttacks], MakeAttacks],
    ) -> None:
        """`key` accepts the oldest request. The Players page shows for itself who asks to join."""
        super().__init__(roll)
        self._session, self._phones, self._selection = control.session, phones, control.selection
        self._play, self._roll = control.play, roll
        self._key, self._is_page_showing = key, is_page_showing
        self._as_drafted = as_drafted
        self.tray, self.marks = RequestTray(), PhoneMarks(roll)
        self._oldest: Asked | None = None
        self._paused = Pauses()
        self._phones.changed.connect(self.refresh)
        self._session.watch(Changed.WORLD, self.refresh)
        self.tray.clicks.dropped.connect(partial(self._session.inform, _CHANGED))
        theme.changed.connect(self.refresh)

    def accept_the_oldest(self) -> None:
        """Accept the oldest request. It admits no phone, whose code the GM must check first."""
        if self._key in self._paused:
            self._session.inform(_CHANGED)
        elif self._oldest is None:
            self._session.inform("No request is waiting.")
        elif not self._oldest.accept.is_possible:
            self._session.inform("A request can be accepted once the roll is in.")
        else:
            self.tray.choose(self._oldest.accept)

    def refresh(self) -> None:
        present = (
            it for it in self._phones.requests if it.character_id in self._session.characters
        )
        requests = list(map(self._asked, present))
        was, self._oldest = self._oldest, next(iter(requests), None)
        has_gone = was and was.identity != (self._oldest and self._oldest.identity)
        if has_gone and not self.tray.is_choosing:
            self._paused.start(KEY_SECONDS, self._key)
        is_awaited = self._session.world.pending is not None
        self.tray.show_all([*self._joining(), *requests], is_roll_awaited=is_awaited)
        self.marks.show_phones(self._rolls_on_phones())

    def _order_of(self, request: PlayerRequest) -> Order:
        order = request.order
        return self._as_drafted(order) if isinstance(order, MakeAttacks) else order

    def _asked(self, request: PlayerRequest) -> Asked:
        world, order = self._session.world, self._order_of(request)
        details = [request.detail]
        if isinstance(order, MakeAttacks):
            details += attack_terms(world, order)
        key, can_act = self._key if request is self._phones.requests[0] else "", not world.pending
        return Asked(
            (request.character_id, request.own_words),
            request.title,
            " · ".join(filter(None, details)),
            accept=CardChoice("Accept", partial(self._phones.accept, request, order), can_act, key),
            dismiss=CardChoice("Dismiss", partial(self._phones.dismiss, request)),
            change=CardChoice("Change", partial(self._change, request), can_act),
            accept_all=self._accept_all(request) if can_act else None,
        )

    def _accept_all(self, request: PlayerRequest) -> CardChoice | None:
        """The first of several requests to rest, or to sleep, offers them as one step."""
        if not isinstance(order := request.order, SetActivity):
            return None
        ids = tuple(
            each.character_id
            for each in self._phones.requests
            if isinstance(each.order, SetActivity) and each.order.activity == order.activity
        )
        if len(ids) < 2 or ids[0] != request.character_id:
            return None
        together = partial(self._play.submit, SetActivity(ids, order.activity))
        label = "Accept both" if len(ids) == 2 else f"Accept all {len(ids)}"
        return CardChoice(label, together)

    def _change(self, request: PlayerRequest) -> None:
        order = self._order_of(request)
        self._selection.choose([request.character_id])
        self.form_wanted.emit(order)

    def _joining(self) -> Iterator[Asked]:
        phones = self._phones.attendance.phones
        for phone in () if self._is_page_showing() else phones:
            if phone.asks_for is None or not (who := self._session.characters.get(phone.asks_for)):
                continue
            name = short_names(self._session.world).get(who.name, who.name)
            is_taken = any(who.id in each.character_ids for each in phones)
            yield Asked(
                (phone.id, phone.code, who.id),
                f"A phone asks to play {name}",
                f"Code {phone.code}" + (f" · {name} already has a phone" if is_taken else ""),
                accept=CardChoice("Admit", partial(self._phones.admit, phone.id)),
                dismiss=CardChoice("Turn away", partial(self._phones.turn_away, phone.id)),
            )

    def _rolls_on_phones(self) -> dict[int, bool]:
        """Return whether a phone is connected, for each character whose roll is on one."""
        phones, world = self._phones.attendance.phones, self._session.world
        if not (world.pending and phones):
            return {}
        held = {key for each in phones for key in each.character_ids}
        connected = {key for each in phones if each.is_connected for key in each.character_ids}
        ids = (roll.character_id for roll, _ in self._roll.boxes if not is_the_gms_roll(roll))
        return {
            key: key in connected
            for key in ids
            if key in held and is_a_seen_ally(world.character(key))
        }
