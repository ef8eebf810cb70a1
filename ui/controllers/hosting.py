"""Turns phones on at the right address, and watches for what would keep them from connecting."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from PySide6.QtCore import QObject, QTimer, QUrl, Signal

from tracker.rules.text import Refused
from ui.changes import Changed
from ui.kit import Preferences
from ui.session import Choices, Session

if TYPE_CHECKING:
    from tracker.phones.addresses import Adapter
    from tracker.phones.events import PhoneState
    from ui.controllers.phones import Phones

_MILLISECONDS_BETWEEN_LOOKS, _MILLISECONDS_OF_PATIENCE = 4_000, 60_000
_MOST_CAMPAIGNS = 8
_HOTSPOT = "A phone's hotspot works too, even with no internet."
_NO_NETWORK = f"This computer is on no local network. Join the room's Wi-Fi. {_HOTSPOT}"
_NOBODY_CAME = (
    "No phone has arrived yet. Check that the phones are on the same Wi-Fi as this computer, that "
    f"it is not a guest network, and that your firewall lets Winded in. {_HOTSPOT}"
)

Topic = Literal["was_on", "cannot_start", "address", "nobody_came"]


class PhoneAdvice(NamedTuple):
    """Something that the GM should know about phones. It stays until it is settled or closed."""

    topic: Topic
    text: str
    choices: Choices = ()


def _list_adapters() -> list["Adapter"]:
    from ui.controllers.adapters import list_adapters

    return list_adapters()


class Hosting(QObject):
    """Turns phones on and off. Until then it imports none of their code, and uses no network."""

    changed = Signal()

    def __init__(
        self, session: Session, preferences: Preferences, build_phones: Callable[[], "Phones"]
    ) -> None:
        super().__init__(session)
        self._session, self._preferences, self._build_phones = session, preferences, build_phones
        self._phones: Phones | None = None
        self.list_adapters = _list_adapters
        self.adapters: list[Adapter] = []
        """This computer's addresses as they were last seen, the likeliest first."""
        self._advice: dict[Topic, PhoneAdvice] = {}
        self._is_address_watched = self._is_port_to_be_saved = self._was_on = False
        self.address_timer = QTimer(self, interval=_MILLISECONDS_BETWEEN_LOOKS)
        self.address_timer.timeout.connect(self._check_the_address)
        self.patience = QTimer(self, singleShot=True, interval=_MILLISECONDS_OF_PATIENCE)
        self.patience.timeout.connect(self._check_that_someone_came)
        session.phones_built.connect(self._take_the_phones)
        session.watch(Changed.CAMPAIGN, self._offer_to_go_on)

    @property
    def is_on(self) -> bool:
        return self._phones is not None and self._phones.is_on

    @property
    def link(self) -> str:
        """The joining link, once the server is listening."""
        attendance = self._phones.attendance if self._phones and self.is_on else None
        return attendance.link if attendance else ""

    @property
    def present(self) -> tuple["PhoneState", ...]:
        """The phones that have been admitted, or that are waiting to be."""
        attendance = self._phones.attendance if self._phones and self.is_on else None
        phones = attendance.phones if attendance else ()
        return tuple(each for each in phones if each.character_ids or each.asks_for is not None)

    @property
    def connected_count(self) -> int:
        return sum(bool(each.character_ids) and each.is_connected for each in self.present)

    @property
    def seated_ids(self) -> set[int]:
        """The ids of the characters that some phone holds."""
        return {key for each in self.present for key in each.character_ids}

    @property
    def advice(self) -> PhoneAdvice | None:
        return self._advice.get("address") or next(iter(self._advice.values()), None)

    def look_for_adapters(self) -> list["Adapter"]:
        from tracker.phones.addresses import ranked

        self.adapters = ranked(self.list_adapters())
        return self.adapters

    def turn_on(self) -> None:
        self.look_for_adapters()
        if adapter := self._best_adapter():
            self._start_on(adapter)
        else:
            self._advise_of_failure(_NO_NETWORK)

    def pick(self, adapter: "Adapter") -> None:
        """Share on this adapter, now and whenever it is connected."""
        if self._start_on(adapter):
            self._preferences.put("phones/adapter", adapter.name)

    def stop(self) -> None:
        self._remember(is_on=False)
        if self._phones:
            self._phones.stop()

    def dismiss_advice(self) -> None:
        if advice := self.advice:
            self._drop(advice.topic)

    def _best_adapter(self) -> "Adapter | None":
        from tracker.phones.addresses import best_adapter

        last, picked = (self._preferences.get(f"phones/{it}", "") for it in ("address", "adapter"))
        return best_adapter(self.adapters, last, picked)

    def _start_on(self, adapter: "Adapter") -> bool:
        """Listen on the port that phones know, or else on another. Return whether that worked."""
        from tracker.phones.addresses import USUAL_PORTS

        phones = self._build_phones()
        if phones.is_on and phones.address == adapter.address:
            return True
        phones.stop()
        known = self._preferences.get("phones/port", USUAL_PORTS[0])
        for port in dict.fromkeys((known, *USUAL_PORTS, 0)):
            try:
                phones.start(adapter.address, port)
            except Refused as refusal:
                cause = str(refusal)
            else:
                self._preferences.put("phones/address", adapter.address)
                self._is_address_watched = self._is_port_to_be_saved = True
                return True
        self._advise_of_failure(cause)
        return False

    def _advise_of_failure(self, cause: str) -> None:
        self._advice = {}
        self._advise(PhoneAdvice("cannot_start", cause, (("Try again", self.turn_on),)))

    def _take_the_phones(self, phones: "Phones") -> None:
        self._phones = phones
        phones.changed.connect(self._follow_the_phones)

    def _follow_the_phones(self) -> None:
        if self.is_on != self._was_on:
            self._was_on = self.is_on
            self._is_address_watched = self._is_port_to_be_saved = False
            self._advice = {key: it for key, it in self._advice.items() if key == "was_on"}
            for timer in (self.address_timer, self.patience):
                timer.start() if self.is_on else timer.stop()
            if self.is_on:
                self._advice = {}
                self._remember(is_on=True)
        if self.link and self._is_port_to_be_saved:
            self._is_port_to_be_saved = False
            self._preferences.put("phones/port", QUrl(self.link).port())
        if self._has_anyone_come():
            self._advice.pop("nobody_came", None)
        self.changed.emit()

    def _has_anyone_come(self) -> bool:
        attendance = self._phones.attendance if self._phones else None
        return bool(attendance and attendance.has_anyone_come)

    def _check_that_someone_came(self) -> None:
        if not self._has_anyone_come():
            self._advise(PhoneAdvice("nobody_came", _NOBODY_CAME))

    def _check_the_address(self) -> None:
        assert self._phones is not None
        before, address = self.adapters, self._phones.address
        if any(each.address == address for each in self.look_for_adapters()):
            self._is_address_watched = True
            self._drop("address")
        elif not self._is_address_watched:  # `--phones` may name loopback, which is never listed.
            self.address_timer.stop()
        elif self.adapters == before:
            return
        elif adapter := self._best_adapter():
            text = "This computer's address has changed. Move, and have the players scan again."
            move = f"Move to {adapter.address}", partial(self._start_on, adapter)
            self._advise(PhoneAdvice("address", text, (move,)))
        else:
            self._advise(PhoneAdvice("address", f"The phones are cut off. {_NO_NETWORK}"))

    def _offer_to_go_on(self) -> None:
        self._advice = {}
        if self._campaign_key() in self._preferences.get("phones/campaigns", list[str]()):
            self._remember(is_on=False)
            turn_on = "Turn phones on", self.turn_on
            self._advice["was_on"] = PhoneAdvice("was_on", "Phones were on last time.", (turn_on,))
        self.changed.emit()

    def _campaign_key(self) -> str:
        campaign = self._session.campaign
        return str(campaign.path.resolve()) if campaign else ""

    def _remember(self, *, is_on: bool) -> None:
        key = self._campaign_key()
        others = [it for it in self._preferences.get("phones/campaigns", list[str]()) if it != key]
        self._preferences.put("phones/campaigns", ([key] * is_on + others)[:_MOST_CAMPAIGNS])

    def _advise(self, advice: PhoneAdvice) -> None:
        self._advice[advice.topic] = advice
        self.changed.emit()

    def _drop(self, topic: Topic) -> None:
        if self._advice.pop(topic, None):
            self.changed.emit()
