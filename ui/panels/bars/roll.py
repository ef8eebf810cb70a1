"""The awaited roll: whose it is, its sum and odds, and a place for the total."""

from collections.abc import Mapping

from PySide6.QtGui import QAction

from tracker.rules.model.world import Pending
from tracker.rules.queries.preview import awaited_odds
from tracker.rules.text.words import capitalized
from tracker.rules.wording.entries import entries_text
from tracker.rules.wording.phrases import say
from tracker.rules.wording.rolls import describe_sum, describe_wild_dice, roll_title
from ui.changes import Changed
from ui.controllers.play import Play
from ui.kit.controls import ActionButton, LineEdit, button
from ui.kit.markup import marked_up
from ui.kit.theme import theme
from ui.panels.bars.base import Bar
from ui.session import Session


class RollBar(Bar):
    def __init__(self, session: Session, play: Play, actions: Mapping[str, QAction]) -> None:
        super().__init__("prompt")
        self._session, self._play = session, play
        self._pending: Pending | None = None
        self.total = LineEdit("Total rolled", "total", 4)
        self.total.returnPressed.connect(self.answer)
        self.total.textEdited.connect(self._refresh)
        self.roll = button("Roll", self.answer, "primary", "Enter alone has it rolled.")
        self._stop = ActionButton(actions["stop"], look="")
        self._undo = ActionButton(actions["undo"], look="")
        roll_all = ActionButton(actions["roll_all"], look="")
        for part in (self.total, self.roll, roll_all, self._stop, self._undo):
            self.line.addWidget(part)
        session.watch(Changed.AGENDA, self._refresh)
        theme.changed.connect(self._refresh)

    def answer(self) -> None:
        self._play.answer(self.total.text(), self._complain)

    def _complain(self, message: str) -> None:
        self._show(marked_up(message, "bad"))
        self.total.selectAll()

    def _refresh(self) -> None:
        world = self._session.world
        if world.pending is not self._pending:
            self._pending = world.pending
            self.total.clear()
        if world.pending is None:
            self.hide()
            return
        self.roll.setText("Enter" if self.total.text() else "Roll")
        moving = world.move is not None
        self._stop.setVisible(moving)
        self._undo.setVisible(not moving)
        so_far = entries_text(world.pending.so_far) + describe_wild_dice(world.pending.made)
        self._show(marked_up(so_far, "muted"))

    def _show(self, remark: str) -> None:
        world = self._session.world
        assert world.pending is not None
        roll, name = world.pending.roll, world.roller
        asked = marked_up(f"{roll_title(roll, name)} · roll {roll.dice}")
        odds = marked_up(capitalized(awaited_odds(world)), "accent")
        working = marked_up(describe_sum(roll)) if roll.basis or roll.target is not None else ""
        lines = (f"<b>{asked}</b> &nbsp; {working}", " &nbsp; ".join(filter(None, (odds, remark))))
        self.say("<br>".join(filter(None, lines)), "dice", "accent")
        self.total.setAccessibleDescription(f"{name}: {say(roll.reason)}, {describe_sum(roll)}")
