"""Knows which actions each tab has for the selection's games, and builds their forms."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from tracker.rules.engine import MakeAttacks, action_for, actions_of
from tracker.rules.spec import EVERY, Action, AttackRules
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import PermanentObstacle
from ui.controllers.bundle import Controllers
from ui.panels.character.action_form import ActionForm, title_of
from ui.panels.character.attack_form import ATTACK, AttackForm
from ui.panels.character.countdown_form import COUNTDOWN, CountdownForm
from ui.panels.character.dice_form import DICE, DiceForm
from ui.panels.character.helper_form import HelperForm
from ui.panels.character.panel_form import FormTitle, PanelForm


class FormStore(QObject):
    """Each form is built on first use, and kept."""

    built = Signal(object)

    def __init__(self, control: Controllers) -> None:
        super().__init__()
        self._control, self._session = control, control.session
        self._forms: dict[tuple[str, tuple[str, ...]], PanelForm] = {}
        self.systems: tuple[str, ...] = ()

    def titles_in(self, tab: str) -> dict[str, FormTitle]:
        """Return the forms of a tab by their verbs, in order."""
        if tab == "Attack" and self.attack_rules:
            return {ATTACK.verb: ATTACK}
        titles: dict[str, FormTitle] = {}
        for key in self.systems:
            for verb, action in actions_of(key).items():
                if action.tab == tab and not self._is_useless_on_vehicles(action):
                    titles.setdefault(verb, self._title_for_the_selection(action))
        return titles | {DICE.verb: DICE} if tab == "Sheet" and self.systems else titles

    def _is_useless_on_vehicles(self, action: Action[Any]) -> bool:
        """Return whether only vehicles are selected, and this roll or healing is not for one."""
        selected, rules = self._session.selected, action.targets
        traits = SYSTEMS[self.systems[0]].traits
        if traits and action.verb == traits.action.verb and len(self.systems) == 1:
            return all(each.is_vehicle and not traits.on_sheet(each) for each in selected)
        why_not = rules.why_not_a_target if rules else action.why_actor_cannot
        return action.tab == "Heal" and all(
            each.is_vehicle
            and action_for(each.system, action.verb) is action
            and isinstance(why_not(each), PermanentObstacle)
            for each in selected
        )

    def _title_for_the_selection(self, action: Action[Any]) -> FormTitle:
        is_help = action.targets and action.targets.helper_label
        if is_help and all(each.is_machine for each in self._session.selected):
            return title_of(action)._replace(label="Repair")
        return title_of(action)

    def applies(self, verb: str) -> bool:
        """Return whether the action can be done by the selection just now, or to it."""
        actions = self._actions(verb)
        is_by_a_helper = any(each.targets and each.targets.helper_label for each in actions)
        return not actions or is_by_a_helper or verb in self._session.possible_verbs

    @property
    def effort_verb(self) -> str:
        """The verb of the action that can be kept up as hard work, if there is one."""
        verbs = self.titles_in("Fatigue")
        repeated = (it for verb in verbs for it in self._actions(verb) if EVERY in it.arguments)
        return next((each.verb for each in repeated), "")

    def form(self, verb: str) -> PanelForm:
        if (key := (verb, self.systems)) not in self._forms:
            self._forms[key] = self._new_form(verb)
            self.built.emit(self._forms[key])
        return self._forms[key]

    def as_drafted(self, order: MakeAttacks) -> MakeAttacks:
        """Return a player's attack with what the GM has set for it in an Attack form."""
        for form in self._forms.values():
            order = form.as_drafted(order) if isinstance(form, AttackForm) else order
        return order

    def _actions(self, verb: str) -> list[Action[Any]]:
        return list(filter(None, (action_for(key, verb) for key in self.systems)))

    @property
    def attack_rules(self) -> AttackRules[Any] | None:
        """The rules for attacks if the selection is all of one game, which has some."""
        return SYSTEMS[self.systems[0]].attacks if len(self.systems) == 1 else None

    def _new_form(self, verb: str) -> PanelForm:
        if verb == DICE.verb:
            return DiceForm(self._session)
        if verb == COUNTDOWN.verb:
            return CountdownForm(self._session)
        if verb == ATTACK.verb and (rules := self.attack_rules):
            return AttackForm(self._control, rules)
        actions = self._actions(verb)
        if (targets := actions[0].targets) and targets.helper_label:
            return HelperForm(self._control, actions, targets.helper_label)
        return ActionForm(self._control, actions)
