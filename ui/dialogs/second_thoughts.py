"""Changing a past roll, and going back and forth through the history."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QListWidget, QWidget

from tracker.amending import preview_amendment
from tracker.rules.systems import SYSTEMS
from tracker.rules.wording.rolls import describe_result, roll_title
from tracker.store.past_rolls import Amend, PastRoll, Spend, can_spend_on, past_rolls
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.dialogs.base import FITTED, Dialog
from ui.kit.background import Background
from ui.kit.controls import Label, LineEdit, named
from ui.kit.layouts import STRETCH, column, row


class RollChanger(Dialog):
    """Says what will come out otherwise, before it is applied."""

    def __init__(self, window: QWidget, control: Controllers, roll: PastRoll, spend: bool) -> None:
        character = control.session.characters[roll.record.character_id]
        points = SYSTEMS[character.system].points if spend else None
        super().__init__(window, control, points.button_label if points else "Change this roll")
        self._roll, self._spend = roll, spend
        asked = (
            "The added die"
            if points and points.extra_die
            else "It is now"
            if spend
            else "It was really"
        )
        self.total = LineEdit(asked, "blank: Winded rolls" if spend else "total", 6)
        self.outlook = Label(look="muted", wrap=True)
        self._previews = Background(self)
        self._previews.progressed.connect(self._show_progress)
        self.finished.connect(self._previews.cancel)
        body = column(
            Label(roll_title(roll.record.roll, character.name), "strong", wrap=True),
            Label(f"{roll.record.roll.dice}: {describe_result(roll.record)}.", wrap=True),
            row(Label(asked), self.total, STRETCH),
            self.outlook,
            STRETCH,
        )
        self.arrange(body, (440, FITTED), ("Spend" if spend else "Change", self._apply))
        self.total.textChanged.connect(self._look_ahead)
        self.session.watch(Changed.HISTORY, self._follow)
        self._look_ahead()
        self.total.setFocus()

    def _request(self) -> Amend | Spend:
        typed = self.total.text().strip()
        if self._spend:
            return Spend(self._roll.record.character_id, typed or None)
        return self.control.fighting.amendment(self._roll, typed)

    def _follow(self) -> None:
        """The game goes on behind it, and must not put another roll in this one's place."""
        snapshot, roll = self.session.snapshot, self._roll
        there = roll.record.character_id in self.session.characters and roll in past_rolls(
            snapshot, roll.entry
        )
        if there and (not self._spend or can_spend_on(snapshot, roll)):
            self._look_ahead()
        else:
            self.reject()

    def _look_ahead(self) -> None:
        self.fault.say("")
        if self.total.text().strip():
            work = partial(preview_amendment, self.session.snapshot, self._request())
            self._previews.run(work, self.outlook.setText, self.outlook.setText)
        else:
            self._previews.cancel()
            self.outlook.setText("All that came after it is played again, with the same rolls.")

    def _show_progress(self, percent: int) -> None:
        if self._previews.working:
            self.outlook.setText(f"Playing it again… {percent}%")

    def _apply(self) -> None:
        self._previews.cancel()
        self.finish(self.control.fighting.revise(self._request(), self.fault.say))


class HistoryDialog(Dialog):
    def __init__(self, window: QWidget, control: Controllers) -> None:
        super().__init__(window, control, "History")
        self.steps = named(QListWidget(), "Steps")
        about = Label(
            "Choose a step to go to just after it. Later ones stay until you act.",
            "muted",
            wrap=True,
        )
        self.arrange(column(about, (self.steps, 1)), (420, 460), close="Close")
        self._fill()
        self.steps.currentRowChanged.connect(self._jump)
        self.session.watch(Changed.HISTORY, self._fill)
        self.steps.setFocus()

    def _fill(self) -> None:
        history = self.session.snapshot
        labels = [
            "(before these steps)",
            *(it.label for it in (*history.undo, *history.redo[::-1])),
        ]
        with QSignalBlocker(self.steps):
            if labels != [self.steps.item(place).text() for place in range(self.steps.count())]:
                self.steps.clear()
                self.steps.addItems(labels)
            for place in range(len(labels)):
                font = self.steps.font()
                font.setStrikeOut(place > len(history.undo))
                self.steps.item(place).setFont(font)
            self.steps.setCurrentRow(len(history.undo))

    def _jump(self, place: int) -> None:
        steps = place - len(self.session.snapshot.undo)
        if steps and place >= 0:
            (self.control.play.redo if steps > 0 else self.control.play.undo)(abs(steps))
