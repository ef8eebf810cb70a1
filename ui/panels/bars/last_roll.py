"""A PC's last roll, while there may be second thoughts about it."""

from PySide6.QtCore import Qt, Signal

from tracker.rules.systems import SYSTEMS
from tracker.rules.wording.rolls import describe_result, roll_title
from tracker.store.past_rolls import PastRoll, can_spend_on
from ui.changes import Changed
from ui.controllers.fighting import Fighting
from ui.kit.controls import button
from ui.kit.markup import marked_up
from ui.kit.theme import GAP, theme
from ui.panels.bars.base import Bar
from ui.session import Session


class LastRollBar(Bar):
    change_wanted = Signal(object)
    spend_wanted = Signal(object)

    def __init__(self, session: Session, fighting: Fighting) -> None:
        super().__init__("panel")
        self._session, self._fighting = session, fighting
        self.roll: PastRoll | None = None
        self.spend = button("Spend a point", lambda: self.spend_wanted.emit(self.roll), "small")
        self.change = button("Change…", lambda: self.change_wanted.emit(self.roll), "small")
        self.line.setContentsMargins(GAP, 2, GAP, 2)
        for each in (self.spend, self.change):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.line.addWidget(each)
        session.watch(Changed.HISTORY | Changed.SELECTION, self._refresh)
        theme.changed.connect(self._refresh)

    def _refresh(self) -> None:
        self.roll = self._fighting.roll_to_offer()
        if self.roll is None:
            self.hide()
            return
        rolled = self.roll.record
        character = self._session.characters[rolled.character_id]
        points = SYSTEMS[character.system].points
        self.spend.setVisible(can_spend_on(self._session.snapshot, self.roll))
        if points:
            self.spend.setText(f"{points.button_label} ({points.left(character)})")
        result = marked_up(describe_result(rolled), "bad" if rolled.passed is False else "")
        self.say(
            f"<b>{marked_up(roll_title(rolled.roll, character.name))}</b> &nbsp;{result}",
            "dice",
            "muted",
        )
