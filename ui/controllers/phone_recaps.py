"""Writes the players' recap when a phone asks for it, away from the window's thread."""

from threading import Thread

from PySide6.QtCore import QObject, Qt, Signal

from tracker.phones.board import recap_text
from tracker.phones.screens import RecapText, Reply
from tracker.recap import chapter, tell_recap
from tracker.rules.text import Cancelled, Refused
from tracker.store import Snapshot
from ui.session import Session


class PhoneRecaps(QObject):
    """It writes one recap at a time, and keeps the latest until the campaign changes."""

    ready = Signal(int, object)
    """Brings a connection, and what to send it."""
    _written = Signal(object, object)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._latest: tuple[Snapshot, RecapText | Reply] | None = None
        self._writer: Thread | None = None
        self._served: set[int] = set()
        """The connections that the recap being written is for."""
        self._waiting: set[int] = set()
        self._writing_from: Snapshot | None = None
        self._is_closed = False
        self._written.connect(self._hand_out, Qt.ConnectionType.QueuedConnection)

    def ask(self, connection: int) -> None:
        snapshot = self._session.snapshot
        if self._latest and self._latest[0] is snapshot:
            self.ready.emit(connection, self._latest[1])
        elif self._writer is None:
            self._served, self._writing_from = {connection}, snapshot
            self._writer = Thread(target=self._write, args=(self._session.name, snapshot))
            self._writer.start()
        else:
            (self._served if snapshot is self._writing_from else self._waiting).add(connection)

    def close(self) -> None:
        self._is_closed = True
        if self._writer:
            self._writer.join()
        self.deleteLater()

    def _write(self, name: str, snapshot: Snapshot) -> None:
        text: RecapText | Reply = Reply(refusal="The recap could not be written. Tell the GM.")
        try:
            section = chapter(snapshot)
            text = recap_text(tell_recap(name, snapshot, section, self._go_on, for_players=True))
        except Refused:
            pass
        finally:
            self._written.emit(snapshot, text)

    def _go_on(self, fraction_done: float) -> None:
        if self._is_closed:
            raise Cancelled("Sharing has stopped.")

    def _hand_out(self, snapshot: Snapshot, text: RecapText | Reply) -> None:
        if self._is_closed:
            return
        served, waiting = self._served, self._waiting
        self._latest, self._writer, self._waiting = (snapshot, text), None, set()
        for connection in served:
            self.ready.emit(connection, text)
        for connection in waiting:
            self.ask(connection)
