"""The controls for the awaited roll, and the words that ask for it."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from tracker.rules.model.commands import Answer
from tracker.rules.model.world import Pending, World
from tracker.rules.queries.attacks import reaction_advice
from tracker.rules.queries.preview import awaited_odds
from tracker.rules.text.words import capitalized
from tracker.rules.wording.entries import entries_text
from tracker.rules.wording.phrases import say
from tracker.rules.wording.rolls import describe_sum, describe_wild_dice, roll_title
from ui.controllers.bundle import Controllers
from ui.kit.controls import ActionButton, LineEdit, play_button
from ui.kit.flow import Flow
from ui.kit.markup import marked_up


class RollControls(QFrame):
    def __init__(self, control: Controllers, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session, self._play = control.session, control.play
        self._pending: Pending | None = None
        self.total = LineEdit("Total rolled", "total", 5)
        self.total.returnPressed.connect(self.answer)
        self.use = play_button("Use this total", self.answer, "primary", "Or press Enter.")
        self.roll = play_button("Roll for me", self._roll, tip="Or press Enter, with no total.")
        self.roll_all, self.stop = (ActionButton(actions[name]) for name in ("roll_all", "stop"))
        self.take_back = play_button("Undo", self._play.undo, tip="Take back the last step.")
        self.decline = play_button("No", self._decline, tip="Or press N.")
        buttons = (self.use, self.roll, self.decline, self.roll_all, self.stop, self.take_back)
        self.setLayout(Flow(self.total, *buttons))
        self.total.textChanged.connect(lambda text: self.use.setEnabled(bool(text.strip())))
        self.use.setEnabled(False)

    def follow(self, world: World) -> None:
        if world.pending is not self._pending:
            self._pending = world.pending
            self.total.clear()
        if world.pending:
            roll = world.pending.roll
            self.decline.setVisible(roll.optional)
            self.decline.relabel(f"No {say(roll.reason).lower()} · N")
            self.stop.setVisible(world.move is not None)
            self.take_back.setVisible(world.move is None)
            asked = f"{world.roller}: {say(roll.reason)}, {describe_sum(roll)}"
            self.total.setAccessibleDescription(asked)

    def answer(self) -> None:
        self._play.answer(self.total.text(), self._complain)

    def _roll(self) -> None:
        self._play.answer("", self._complain)

    def _decline(self) -> None:
        self._play.submit(Answer(decline=True), self._complain)

    def _complain(self, message: str) -> None:
        self._session.complain(message)
        self.total.selectAll()


def awaited_roll_text(world: World) -> str:
    """Return whose roll is awaited, with its sum, its odds and what has happened so far."""
    assert world.pending is not None
    roll = world.pending.roll
    asked = marked_up(f"{roll_title(roll, world.roller)}: roll {roll.dice}.")
    if roll.optional:
        asked = marked_up(f"{world.roller}: {say(roll.reason)}? Roll {roll.dice}.")
    is_plain = describe_sum(roll) == str(roll.dice)
    working = "" if is_plain else f"{describe_sum(roll)}."
    odds = marked_up(capitalized(awaited_odds(world)), "accent")
    if advice := reaction_advice(world):
        odds = marked_up(
            "⚠ " * advice.is_warning + say(advice.fact), "bad" if advice.is_warning else "accent"
        )
    so_far = entries_text(world.pending.so_far) + describe_wild_dice(world.pending.made)
    first = f"<b>{asked}</b> &nbsp;{marked_up(working)} &nbsp;{odds}"
    return "<br>".join(filter(None, (first, marked_up(so_far, "muted"))))
