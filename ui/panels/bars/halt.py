"""Why the clock has halted, and the way on."""

from collections.abc import Mapping

from PySide6.QtGui import QAction

from tracker.rules.model.commands import Travel
from tracker.rules.model.gametime import countdown
from tracker.rules.queries.trips import on_watch
from tracker.rules.text.words import join_words
from tracker.rules.wording.entries import entry_sentence
from ui.changes import Changed
from ui.kit.controls import ActionButton
from ui.kit.markup import marked_up
from ui.kit.theme import theme
from ui.panels.bars.base import Bar
from ui.session import Session


class HaltBar(Bar):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__("alarm")
        self._session = session
        for name in ("continue", "stop"):
            self.line.addWidget(ActionButton(actions[name], look=""))
        session.watch(Changed.AGENDA | Changed.CLOCK, self._refresh)
        theme.changed.connect(self._refresh)

    def _refresh(self) -> None:
        world = self._session.world
        if not world.halted:
            self.hide()
            return
        move = world.move
        left = ""
        if move and move.manner != "recovery":
            later = sum(step.seconds for step in world.agenda if isinstance(step, Travel))
            left = f", with {countdown(move.end + later - world.elapsed)} to go"
        why = join_words([entry_sentence(alarm).rstrip(".") for alarm in world.alarms], most=4)
        if (up := on_watch(world)) is not None:
            why += f". On watch: {join_words(up, most=8) or 'nobody'}"
        rest = (
            f"The clock has halted{left}. "
            "Press C to continue. Any other action cancels the remaining time."
        )
        self.say(f"<b>{marked_up(why + '.', 'bad')}</b><br>{rest}", "alarm", "bad")
