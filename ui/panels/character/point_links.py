"""The Attack form's links that spend a point before the roll, such as a Force Point."""

from functools import partial

from tracker.rules.engine import actions_of
from tracker.rules.model import Act
from tracker.rules.systems import SYSTEMS
from ui.controllers.bundle import Controllers
from ui.kit import play_button


class PointLinks:
    def __init__(self, control: Controllers, game: str) -> None:
        self._session, self._play, self._aiming = control.session, control.play, control.aiming
        actions = [actions_of(game)[each.verb] for each in SYSTEMS[game].point_pools if each.verb]
        self.links = {
            it.verb: play_button(it.label, partial(self._spend, it.verb), "link", it.help)
            for it in actions
        }

    def follow(self) -> None:
        session = self._session
        for verb, link in self.links.items():
            link.setVisible(len(session.selection) == 1 and verb in session.possible_verbs)
            link.setEnabled(not session.world.pending)

    def _spend(self, verb: str) -> None:
        target_ids, is_chosen = self._aiming.target_ids, self._aiming.has_chosen
        self._play.act(Act(verb, self._session.selection, ()))
        self._aiming.aim_at(target_ids, is_chosen=is_chosen)
