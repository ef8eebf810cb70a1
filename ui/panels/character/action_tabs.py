"""The tabs of actions. Each shows one form, what it would do, and one button that does it."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFrame, QLineEdit

from tracker.rules.queries import is_armed, sharer_ids
from tracker.rules.spec import EVERY
from tracker.rules.systems import SYSTEMS
from tracker.rules.text import unhyphenated
from ui.controllers.bundle import Controllers
from ui.kit import GAP, STRETCH, ChoiceRow, Label, column, frame, play_button, row
from ui.panels.character.action_choosers import ActionChoosers
from ui.panels.character.action_form import ActionForm
from ui.panels.character.attack_form import AttackForm, round_verbs
from ui.panels.character.countdown_form import COUNTDOWN, CountdownForm
from ui.panels.character.dice_form import DICE, DiceForm
from ui.panels.character.fatigue_page import FatiguePage
from ui.panels.character.foot import Foot
from ui.panels.character.form_store import FormStore
from ui.panels.character.helper_form import HelperForm
from ui.panels.character.hurt_allies import HurtAllies
from ui.panels.character.other_actions import OtherActions
from ui.panels.character.panel_form import FormTitle, PanelForm
from ui.panels.character.previews import Previews
from ui.panels.character.tab_bar import TABS, JobTabs

_FIRST_PACE = "1h"
_TABS_WITH_A_PAGE = ("Fatigue", "Sheet")
"""These show something else at first, and offer their actions as links."""


class ActionTabs(QFrame):
    """The panel lays out `bar`, this frame and `foot` apart, so that the foot can be pinned."""

    expected = Signal(object)
    """Brings where the selected character's health would stand after the action, or None."""
    shown = Signal()
    """Says that another tab or form is open, or that the form has changed."""
    targets_wanted = Signal()
    weapons_wanted = Signal()
    ability_wanted = Signal(object)
    tables_wanted = Signal()

    def __init__(self, control: Controllers) -> None:
        super().__init__()
        self._control, self._session, self._play = control, control.session, control.play
        self._store = FormStore(control)
        self.as_drafted = self._store.as_drafted
        self._targets: set[int] = set()
        self._turn: object = None
        self._verb = ""
        """The action that the GM has chosen in the open tab, if any."""
        self._is_opened_out = self._is_sheet_beside = False
        self.form: PanelForm | None = None
        self.bar, self.fatigue = JobTabs(), FatiguePage(control)
        self._heading = Label(look="strong")
        self.back = play_button("Cancel", self._show_tab, "link")
        self._form_head = frame(row(self._heading, STRETCH, self.back))
        self.more = play_button("More…", self._open_out, "link")
        self.others = OtherActions(self.fatigue.until_fresh)
        self.foot = Foot(control.session, self.others)
        self.preview, self.go = self.foot.preview, self.foot.go
        self._previews = Previews(control.session, self.foot, self.expected.emit)
        self._choosers, self._form_place = ActionChoosers(self._choose), column(spacing=0)
        self.allies = HurtAllies(control.session)
        parts = (self.fatigue, self._form_head, self._choosers.place, self._form_place, self.allies)
        self.setLayout(column(*parts, row(STRETCH, self.more), self.fatigue.signs, spacing=GAP + 4))
        self.bar.open("Damage")
        self.bar.currentChanged.connect(self._follow_the_bar)
        self.bar.tabBarClicked.connect(self._take_the_keys_for_healing)
        self._store.built.connect(self._take_in)
        self.allies.chosen.connect(self._turn_to_patient)
        self.others.chosen.connect(self.begin)
        self.fatigue.activity.work_wanted.connect(self._ask_about_work)
        self.fatigue.activity.chosen.connect(self._show_tab)
        self.foot.pressed.connect(self.submit)
        self.foot.submit_from(self, self.bar)
        control.aiming.confirmed.connect(self.submit)
        control.aiming.form_wanted.connect(self._open_attack)
        control.aiming.is_form_open = self._can_aim

    @property
    def chooser(self) -> ChoiceRow | None:
        return self._choosers.shown

    def _open_attack(self) -> None:
        self.bar.open("Attack")

    def _can_aim(self) -> bool:
        return isinstance(self.form, AttackForm) and self.form.isVisible() and self.form.can_aim

    def refresh(self) -> None:
        """Follow the selection. A form that is begun may gain targets, but never changes hands."""
        session = self._session
        if isinstance(self.form, ActionForm) and not self._targets.issubset(session.selection):
            self.form.reset()
            if self.bar.tab == "Fatigue":
                self._verb = ""
        is_new = self._targets != set(session.selection)
        self._targets = set(session.selection)
        keys = {each.system for each in session.selected}
        was = self._store.systems, self.bar.tab
        self._store.systems = tuple(key for key in SYSTEMS if key in keys)
        self._lay_out_tabs(self._tab_for_the_turn(is_new) or self.bar.tab)
        if self.bar.tab == "Heal" and self._verb not in self._store.titles_in("Heal"):
            self._verb = ""
        if was != (self._store.systems, self.bar.tab):
            self._show_tab()
        elif self._verb_to_show() != (self.form.title.verb if self.form else ""):
            self._show_form()
        else:
            will_be_filled_in = self._previews.is_submitting and isinstance(self.form, AttackForm)
            if self.form and (is_new or not will_be_filled_in):
                self.form.follow(is_new_selection=is_new)
            self._show_the_rest()
            self._look_ahead()

    def _tab_for_the_turn(self, is_new_selection: bool) -> str:
        """Return Attack as an armed fighter's turn begins, and Damage if no attack is due."""
        world, selected = self._session.world, self._session.selected
        was, self._turn = self._turn, world.fight and (world.fight.turn, world.fight.round)
        has_turn = world.fight is not None and not self._targets.isdisjoint(sharer_ids(world))
        is_new_turn = has_turn and was != self._turn
        is_attacking = isinstance(self.form, AttackForm)
        if was and not world.fight:
            return "Damage" if is_attacking else ""
        if not (is_new_turn or (is_new_selection and is_attacking)):
            return ""
        if any(is_armed(world, each) for each in selected):
            return "Attack" if not is_attacking and not self._session.half_typed() else ""
        return "Damage" if is_attacking else ""

    def _lay_out_tabs(self, wanted: str) -> None:
        selected = self._session.selected
        labels = {tab: tab for tab in TABS if self._store.titles_in(tab)}
        if "Heal" in labels and all(each.is_machine for each in selected):
            labels["Heal"] = "Repair"
        if "Fatigue" not in labels:
            if any(each.activity != "active" and not each.is_vehicle for each in selected):
                labels["Fatigue"] = "Rest"
        elif all(each.is_machine for each in selected):
            del labels["Fatigue"]
        with QSignalBlocker(self.bar):
            self.bar.offer(labels)
            self.bar.open(next(filter(labels.__contains__, (wanted, "Damage", *TABS)), "Damage"))

    def begin(self, verb: str, typed: str = "") -> bool:
        """Open a verb's form with this text in it. Return whether the selection has that verb."""
        if self._store.attack_rules and verb in round_verbs(self._store.systems[0]):
            self._open_attack()
            return isinstance(self.form, AttackForm) and self.form.go_to(verb)
        tabs = (it for it in TABS if self.bar.has(it) and verb in self._store.titles_in(it))
        if (tab := next(tabs, None)) is None:
            return False
        self.bar.open(tab)
        self._choose(verb)
        if isinstance(self.form, AttackForm):
            self.form.begin()
            return True
        first = self.form.editors[0].widget if self.form and self.form.editors else self.go
        first.setFocus()
        if self.form:
            self.form.follow(is_new_selection=False)
        if isinstance(first, QLineEdit) and typed:
            first.setText(typed)
        elif isinstance(first, QLineEdit):
            first.selectAll()
        return True

    def place_sheet(self, *, is_beside: bool) -> None:
        """While the sheet stands beside the tabs, its own tab has the form for a roll."""
        self._is_sheet_beside = is_beside
        if self.bar.tab == "Sheet" and not self._verb:
            self._show_form()

    def roll_trait(self, trait: str) -> None:
        """Roll a characteristic or skill. If an open form asks for one, it goes there instead."""
        rules, form = SYSTEMS[self._session.selected[0].system].traits, self.form
        editor = (
            form.by_name.get(rules.trait.name) if rules and isinstance(form, ActionForm) else None
        )
        if rules and form and editor and form.title.verb == rules.action.verb:
            editor.text = trait
            self.submit()
        elif editor and self.bar.tab == "Sheet":
            editor.text = unhyphenated(trait)
            editor.widget.setFocus()
        else:
            self._play.roll_trait(trait)

    def attack_at_random(self) -> None:
        """Attack random enemies. If the Attack form is open, its values count."""
        if isinstance(self.form, AttackForm):
            self.form.attack_at_random()
        else:
            self._control.fighting.attack_at_random({})

    def reset(self) -> None:
        if self.form and self.form.is_begun:
            self.form.reset()
            self._look_ahead()
        if self._verb and self.bar.tab in _TABS_WITH_A_PAGE:
            self._show_tab()
        self.foot.forget_the_offer()

    def submit(self) -> None:
        if (form := self.form) is None and (first := self._form_behind_the_button()):
            self.begin(first.verb)
            return
        if (order := form.order() if form else None) is None or form is None:
            if isinstance(form, AttackForm):
                form.aim()
            return
        send = self._play.submit if isinstance(form, CountdownForm) else self._play.act
        with self._previews.paused():
            is_done = send(order, self._previews.refuse)
        if is_done:
            form.reset()
            if (focused := self.window().focusWidget()) and form.isAncestorOf(focused):
                focused.clearFocus()  # Or an entry's default would count as half typed.
            if self._verb and self.bar.tab in _TABS_WITH_A_PAGE:
                self._choose("")
            self._look_ahead()
            self._session.settled.emit()

    def _take_the_keys_for_healing(self, clicked: int) -> None:
        """A number that is typed after a click on Heal must not be dealt as damage."""
        if clicked == list(TABS).index("Heal"):
            self.begin("heal")

    def _turn_to_patient(self, patient_id: int, verb: str) -> None:
        """Open the patient's form, with the selected character as the one who helps."""
        helper_id = self._session.selection[0]
        self._control.selection.choose([patient_id])
        if self.begin(verb) and isinstance(self.form, HelperForm):
            self.form.choose_helper(helper_id)

    def _ask_about_work(self) -> None:
        self.begin(self._store.effort_verb)
        if isinstance(self.form, ActionForm):
            self.form.by_name[EVERY.name].text = _FIRST_PACE

    def _take_in(self, form: PanelForm) -> None:
        form.changed.connect(self._follow_typing)
        if isinstance(form, AttackForm):
            form.targets_wanted.connect(self.targets_wanted)
            form.weapons_wanted.connect(self.weapons_wanted)
            form.also.opened.connect(self.ability_wanted)
        if isinstance(form, DiceForm):
            form.tables_wanted.connect(self.tables_wanted)
        self._form_place.addWidget(form)

    def _open_out(self) -> None:
        self._is_opened_out = not self._is_opened_out
        self._show_the_rest()

    def _choose(self, verb: str) -> None:
        self._verb = verb
        if self.form is None or self._verb_to_show() != self.form.title.verb:
            self._show_form()
        else:
            self._show_the_rest()

    def _verb_to_show(self) -> str:
        if self._verb or (self.bar.tab == "Sheet" and not self._is_sheet_beside):
            return self._verb
        if self.bar.tab == "Fatigue":
            return COUNTDOWN.verb if self.fatigue.doing().countdown else ""
        return next(iter(self._store.titles_in(self.bar.tab)), "")

    def _form_behind_the_button(self) -> FormTitle | None:
        """Return the form that the button opens while the tab shows none."""
        titles = self._store.titles_in(self.bar.tab)
        return DICE if self.bar.tab == "Sheet" else next(iter(titles.values()), None)

    def _follow_the_bar(self) -> None:
        """Send the keyboard home if its form closes. Qt would hand it to the next button."""
        had_the_keys = self.isAncestorOf(self.window().focusWidget())
        self._show_tab()
        if had_the_keys:
            self._session.settled.emit()

    def _show_tab(self) -> None:
        self._verb, self._is_opened_out = "", False
        self._show_form()

    def _show_form(self) -> None:
        was, verb = self.form, self._verb_to_show()
        self.form = self._store.form(verb) if verb else None
        if was and was is not self.form:
            was.hide()
        self._control.aiming.stop()
        self._control.aiming.aim_at(())
        if self.form:
            self.form.show()
            self.form.reset()
            if not isinstance(self.form, AttackForm):
                self.form.follow(is_new_selection=True)
        self._show_the_rest()
        self._look_ahead()

    def _show_the_rest(self) -> None:
        """Show what stands around the form: the choice of action, the links, and the activity."""
        tab, form = self.bar.tab, self.form
        verb, titles = form.title.verb if form else "", self._store.titles_in(tab)
        has_a_page = tab in _TABS_WITH_A_PAGE
        offered = [
            each
            for place, each in enumerate(titles)
            if each == verb or not (place or has_a_page) or self._store.applies(each)
        ]
        has_a_choice = len(offered) > 1 and not has_a_page
        is_folded = tab == "Damage" and not self._is_opened_out and offered[:1] == [verb]
        self._choosers.show(tab, titles, offered if has_a_choice and not is_folded else [], verb)
        self.more.setVisible(bool(form and form.has_rare_options) or (has_a_choice and is_folded))
        self.more.relabel("Less" if self._is_opened_out else "More…")
        if form:
            form.show_rare_options(self._is_opened_out)
        self.setVisible(form is not None or tab == "Fatigue")
        self._form_head.setVisible(has_a_page and verb not in ("", COUNTDOWN.verb))
        self.back.setVisible(bool(self._verb))
        self._heading.setText(form.title.label if form else "")
        self.others.setVisible(has_a_page and not self._verb)
        self.allies.follow(is_wanted=tab == "Heal")
        on_the_button = None if form else self._form_behind_the_button()
        left_out = (verb, on_the_button and on_the_button.verb)
        self.others.offer([titles[it] for it in offered if it not in left_out])
        if tab == "Fatigue":
            self.fatigue.show_around(form, self._store.effort_verb, is_chosen=bool(self._verb))
        else:
            self.fatigue.put_away()
        self.shown.emit()

    def _follow_typing(self) -> None:
        """Look ahead, but turn to healing if the GM begins the damage with a plus."""
        form = self.form
        typed = form.damage.text if isinstance(form, ActionForm) and form.damage else ""
        if not (typed.startswith("+") and self.begin("heal", typed[1:])):
            self._look_ahead()
            self.shown.emit()

    def _look_ahead(self) -> None:
        first = None if self.form else self._form_behind_the_button()
        self._previews.follow(self.form, first, self.bar.tab)
