"""Takes the server's place behind the real window, so that a test can act for the phones."""

from PySide6.QtWidgets import QApplication

from tracker.phones.events import Attendance, PhoneState, Received
from tracker.phones.messages import AnswerRoll


class Room:
    """Each PC has a phone, whose id and connection are the PC's id."""

    def __init__(self, gm, monkeypatch):
        self.gm, self.port, self.is_stopped = gm, 1, False
        self.boards, self.replies, self.decisions = [], [], []
        monkeypatch.setattr("ui.controllers.phones.Sharing", self._listen)
        self.phones = gm.parts.control.phones
        self.phones.start("127.0.0.1", 0)
        self.attend()

    def attend(self, *more, cut_off=None, without=None):
        """Say which phones there are. `cut_off` and `without` each name a PC."""
        cut_off, without = (name and self.id_of(name) for name in (cut_off, without))
        pcs = (it.id for it in self.gm.world.characters if it.role == "pc" and it.id != without)
        seated = (PhoneState(key, "AAA", (key,), None, key != cut_off) for key in pcs)
        self.tell(Attendance("http://127.0.0.1:1/#secret", (*seated, *more), True))

    def id_of(self, name):
        return next(each.id for each in self.gm.world.characters if name in each.name)

    def _listen(self, address, port, campaign_id, on_event):
        self.on_event = on_event
        return self

    def show(self, board):
        self.boards.append(board)

    def reply(self, connection, reply):
        self.replies.append(reply)

    def admit(self, phone_id):
        self.decisions.append(("admit", phone_id))

    def turn_away(self, phone_id):
        self.decisions.append(("turn away", phone_id))

    def hold(self, phone_id, character_ids):
        """The attendance stays as it is, as it does until the server has answered."""

    def remove(self, phone_id):
        self.hold(phone_id, ())

    def stop(self):
        self.is_stopped = True

    def tell(self, *events):
        for event in events:
            self.on_event(event)
        return self.settle()

    def settle(self):
        for _ in range(6):
            QApplication.processEvents()
        return self

    def seat(self, name):
        seats = self.boards[-1].seats.values()
        return next(each for each in seats if name in each.sheet.standing.face.name)

    def write(self, name, kind, message, *values):
        """Return what a phone would send from the latest board."""
        seat = self.settle().seat(name)
        key = seat.sheet.standing.face.id
        return Received(key, key, message(key, seat.tickets[kind], *values))

    def send(self, name, kind, message, *values):
        self.tell(self.write(name, kind, message, *values))
        assert self.replies[-1].refusal == ""
        return self

    def answer_every_roll(self):
        """Have the players' rolls rolled, the last of a group first, until none is theirs."""
        while owing := [
            it for it in self.settle().boards[-1].seats.values() if "roll" in it.tickets
        ]:
            self.send(owing[-1].sheet.standing.face.name, "roll", AnswerRoll)
        return self
