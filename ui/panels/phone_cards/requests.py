"""Keeps a card for each thing that a phone asks of the GM, and carries out the GM's choice."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from time import monotonic

from PySide6.QtCore import QObject, Signal

from tracker.results import short_names
from tracker.rules.engine import SetActivity
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.controllers.phones import PlayerRequest
from ui.panels.phone_cards.card import Asked, Choice
from ui.panels.phone_cards.marks import PhoneMarks
from ui.panels.phone_cards.tray import RequestTray
from ui.panels.questions.roll import RollControls

KEY_SECONDS = 1.5
"""For how long after the oldest request has gone the key is taken to be meant for it."""
_WAITS = "Waits for the roll"


class PhoneCards(QObject):
    form_wanted = Signal(object)
    """Brings an order to fill in. Its character is selected."""

    def __init__(
        self, control: Controllers, roll: RollControls, key: str, is_page_showing: Callable[[], bool]
    ) -> None:
        """`key` accepts the oldest request. The Players page shows for itself who asks to join."""
        super().__init__(roll)
        self._session, self._phones, self._selection = control.session, control.phones, control.selection
        self._key, self._is_page_showing = key, is_page_showing
        self.tray, self.marks = RequestTray(), PhoneMarks(roll)
        self._oldest: Asked | None = None
        self._key_is_late_until = 0.0
        self._phones.changed.connect(self.refresh)
        self._session.watch(Changed.WORLD, self.refresh)

    def accept_the_oldest(self) -> None:
        """The key never admits a phone, since the GM must first compare its code."""
        if monotonic() < self._key_is_late_until:
            self._session.inform("That request has just gone, so nothing was accepted.")
        elif self._oldest is None:
            self._session.inform("No request is waiting.")
        elif not self._oldest.accept.is_possible:
            self._session.inform(f"{self._oldest.title}. {self._oldest.detail}.")
        else:
            self.tray.choose(self._oldest.accept)

    def refresh(self) -> None:
        requests = list(map(self._asked, self._phones.requests))
        was, self._oldest = self._oldest, next(iter(requests), None)
        has_gone = was and was.identity != (self._oldest and self._oldest.identity)
        if has_gone and not self.tray.is_choosing:
            self._key_is_late_until = monotonic() + KEY_SECONDS
        is_awaited = self._session.world.pending is not None
        self.tray.show_all([*self._joining(), *requests], is_roll_awaited=is_awaited)
        self.marks.show_phones(self._rolls_on_phones())
