"""The tabs of actions. Each shows one form, what it would do, and one button that does it."""

from typing import Any, get_args

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QSizePolicy

from tracker.rules.engine.action_table import action_for, actions_of
from tracker.rules.queries.preview import ActionPreview, preview_action
from tracker.rules.spec.status import Expectation
from tracker.rules.spec.system import Action, Tab
from tracker.rules.systems import SYSTEMS
from ui.controllers.bundle import Controllers
from ui.kit.background import Background
from ui.kit.choice_row import ChoiceRow
from ui.kit.controls import ENTER, TabBar, play_button
from ui.kit.layouts import STRETCH, column, frame, scrolling
from ui.kit.markup import marked_up
from ui.kit.rich_text import RichText
from ui.kit.theme import GAP, theme
from ui.models.previews import preview_text
from ui.panels.character.action_form import ActionForm

_TABS: tuple[str, ...] = tuple(filter(None, get_args(Tab)))
_PREVIEW_HEIGHT = 66


class ActionTabs(QFrame):
    expected = Signal(object)
    """Brings where the selected character's health would stand after the action, or None."""

    def __init__(self, control: Controllers) -> None:
        super().__init__()
        self._session, self._play = control.session, control.play
        self._systems: tuple[str, ...] = ()
        self._forms: dict[tuple[str, tuple[str, ...]], ActionForm] = {}
        self._choosers: dict[tuple[str, tuple[str, ...]], ChoiceRow] = {}
        self._targets: set[int] = set()
        self._is_submitting = False
        self.form: ActionForm | None = None
        self.chooser: ChoiceRow | None = None
        self.bar = TabBar("Actions")
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for tab in _TABS:
            self.bar.addTab(tab)
        self.preview = RichText("fine-text")
        self._preview_area = scrolling(column(STRETCH, self.preview, STRETCH, spacing=0))
        self._preview_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.go = play_button("Deal damage", self.submit, "primary")
        self.go.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._previews = Background(self)
        self._chooser_place, self._form_place = column(), column()
        box = frame(column(self._preview_area, margin=2), "card")
        parts = (self.bar, self._chooser_place, self._form_place, box, self.go)
        self.setLayout(column(*parts, spacing=GAP - 1))
        self.bar.currentChanged.connect(self._show_tab)

    def refresh(self) -> None:
        """Follow the selection. A form that is begun may gain targets, but never changes hands."""
        session = self._session
        if self.form and not self._targets.issubset(session.selection):
            self.form.reset()
        is_new = self._targets != set(session.selection)
        self._targets = set(session.selection)
        self._preview_area.setFixedHeight(theme.px(_PREVIEW_HEIGHT))
        keys = {each.system for each in session.selected}
        is_machine = all(each.is_machine for each in session.selected)
        self._rename_tab("Heal", "Repair" if is_machine else "Heal")
        if (systems := tuple(key for key in SYSTEMS if key in keys)) != self._systems:
            self._systems = systems
            with QSignalBlocker(self.bar):
                wanted = self.bar.currentIndex()
                for place, tab in enumerate(_TABS):
                    # Qt forgets to lay the bar out again if the last such call changed nothing.
                    if self.bar.isTabVisible(place) != bool(self._actions_in(tab)):
                        self.bar.setTabVisible(place, not self.bar.isTabVisible(place))
                shown = filter(self.bar.isTabVisible, (wanted, *range(len(_TABS))))
                self.bar.setCurrentIndex(next(shown, 0))
            self._show_tab()
            return
        if is_new and self.form:
            self.form.renew_offers()
        self._look_ahead()

    def begin(self, verb: str, typed: str = "") -> bool:
        """Open a verb's form with this text in it. Return whether the selection has that verb."""
        action = next(filter(None, (action_for(key, verb) for key in self._systems)), None)
        if action is None or not action.tab:
            return False
        self.bar.setCurrentIndex(_TABS.index(action.tab))
        if self.chooser:
            self.chooser.setText(verb)
        first = self.form.editors[0].widget if self.form and self.form.editors else self.go
        first.setFocus()
        if isinstance(first, QLineEdit):
            first.setText(typed)
        return True

    def roll_trait(self, trait: str) -> None:
        """Roll a characteristic or skill. If the Roll tab is open, its other values count."""
        rules = SYSTEMS[self._session.selected[0].system].traits
        if rules and self.form and self.form.action.verb == rules.action.verb:
            self.form.by_name[rules.trait.name].text = trait
            self.submit()
        else:
            self._play.roll_trait(trait)

    def reset(self) -> None:
        if self.form and self.form.is_begun:
            self.form.reset()
            self._look_ahead()

    def submit(self) -> None:
        if self.form is None:
            return
        self._previews.cancel()
        self._is_submitting = True
        try:
            is_done = self._play.act(self.form.order(), self._refuse)
        finally:
            self._is_submitting = False
        if is_done:
            self.form.reset()
            self._look_ahead()
            self._session.settled.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.submit()
        else:
            super().keyPressEvent(event)

    def _rename_tab(self, tab: str, text: str) -> None:
        if self.bar.tabText(_TABS.index(tab)) != text:
            self.bar.setTabText(_TABS.index(tab), text)

    def _actions_in(self, tab: str) -> dict[str, list[Action[Any]]]:
        by_verb: dict[str, list[Action[Any]]] = {}
        for key in self._systems:
            for verb, action in actions_of(key).items():
                if action.tab == tab:
                    by_verb.setdefault(verb, []).append(action)
        return by_verb

    def _show_tab(self) -> None:
        tab = _TABS[self.bar.currentIndex()]
        actions, key = self._actions_in(tab), (tab, self._systems)
        if len(actions) > 1 and key not in self._choosers:
            chooser = ChoiceRow(
                f"{tab} action", ((it[0].label, verb) for verb, it in actions.items())
            )
            chooser.changed.connect(self._show_form)
            self._choosers[key] = chooser
            self._chooser_place.addWidget(chooser)
        self.chooser = self._choosers.get(key)
        for each in self._choosers.values():
            each.setVisible(each is self.chooser)
        if self.chooser:
            with QSignalBlocker(self.chooser):
                self.chooser.setText(next(iter(actions)))
        self._show_form()

    def _show_form(self) -> None:
        actions = self._actions_in(_TABS[self.bar.currentIndex()])
        verb = self.chooser.text() if self.chooser else next(iter(actions), "")
        key = verb, self._systems
        if verb and key not in self._forms:
            self._forms[key] = ActionForm(self._session, actions[verb])
            self._forms[key].changed.connect(self._follow_typing)
            self._form_place.addWidget(self._forms[key])
        self.form = self._forms.get(key)
        for each in self._forms.values():
            each.setVisible(each is self.form and bool(each.editors))
        if self.form:
            self.form.reset()
            self.form.renew_offers()
        self._look_ahead()

    def _follow_typing(self) -> None:
        """Look ahead, but turn to healing if the GM begins the damage with a plus."""
        form = self.form
        typed = form.editors[0].text if form and form.action.verb == "hit" else ""
        if not (typed.startswith("+") and self.begin("heal", typed[1:])):
            self._look_ahead()

    def _look_ahead(self) -> None:
        if (form := self.form) is None or self._is_submitting:
            return
        if form.lacks_a_value:
            self._previews.cancel()
            self._say(marked_up(form.action.help, "muted"), is_ready=False)
            return
        world, order = self._session.world, form.order()
        self._previews.run(
            lambda progress: preview_action(world, order, progress=progress),
            self._show,
            self._refuse,
        )

    def _show(self, preview: ActionPreview) -> None:
        is_one = len(self._session.selection) == 1 and len(preview.shown) == 1
        expected = preview.shown[0].expectation if is_one else None
        self._say(
            preview_text(preview, named=not is_one, with_headline=is_one),
            is_ready=True,
            expected=expected,
        )

    def _refuse(self, reason: str) -> None:
        form = self.form
        if form and not form.is_begun and not self._is_submitting:
            self._say(
                f"{marked_up(form.action.help, 'muted')}<br>{marked_up(reason)}", is_ready=False
            )
        else:
            self._say(marked_up(reason, "bad"), is_ready=False)

    def _say(self, html: str, *, is_ready: bool, expected: Expectation | None = None) -> None:
        usual = self.form.action.button or self.form.action.label if self.form else ""
        self.preview.say(f'<div align="center">{html}</div>')
        self.go.relabel(expected.button if expected else usual)
        self.go.setEnabled(is_ready)
        self.expected.emit(expected and expected.health)
