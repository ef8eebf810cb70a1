"""A campaign with a desk, where the GM types lines and the phones send messages."""

from tests.support import play
from tracker.amending import Amend, Spend, amend
from tracker.language import parse_line
from tracker.phones.desk import Desk
from tracker.rules.engine import apply
from tracker.store import Redo, Snapshot, Undo


class Table:
    def __init__(self, *scene, seed=1):
        self.snapshot = Snapshot(play(*scene, seed=seed))
        self.desk = Desk(self.snapshot)

    @property
    def world(self):
        return self.snapshot.world

    def id_of(self, name):
        return next(each.id for each in self.world.characters if name in each.name)

    def do(self, request, label="a step"):
        if isinstance(request, Undo | Redo):
            step = Snapshot.undone if isinstance(request, Undo) else Snapshot.redone
            self.snapshot = step(self.snapshot)
        elif isinstance(request, Amend | Spend):
            self.snapshot = amend(self.snapshot, request, label).snapshot
        else:
            self.snapshot = self.snapshot.after(apply(self.world, request), label)
        self.desk.follow(self.snapshot)

    def gm(self, *lines):
        for line in lines:
            self.do(parse_line(self.world, line), line)
        return self

    def restart(self):
        self.desk = Desk(self.snapshot)

    def offer(self, name):
        return self.desk.offers([key := self.id_of(name)])[key]

    def write(self, name, kind, message, *values):
        """Return the message that a phone would send from what it is shown now."""
        return message(self.id_of(name), self.offer(name).tickets[kind], *values)

    def send(self, message, held_ids=None):
        if action := self.desk.read(message, [message.character] if held_ids is None else held_ids):
            self.do(*action)
        return self

    def phone(self, name, kind, message, *values):
        return self.send(self.write(name, kind, message, *values))

    @property
    def records(self):
        """Every roll that has been made, and those that are kept for their turn."""
        pending = self.world.pending
        unwritten = (*pending.made, *pending.kept) if pending else ()
        return [*(each for entry in self.snapshot.journal for each in entry.rolls), *unwritten]

    def totals(self, name):
        return [each.total for each in self.records if each.character_id == self.id_of(name)]
