"""The selection in full: gauges, damage entry, what can be done now, and every number's cause."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QWidget

from tracker.rules.engine.transaction import names_of
from tracker.rules.model.commands import Act, Edit
from tracker.rules.queries.summary import CharacterSummary, outlook, summarize
from tracker.rules.systems import SYSTEMS
from tracker.rules.text.words import shortened
from ui.controllers.session import Session
from ui.theme import GAP, theme
from ui.widgets.action_form import ActionForm
from ui.widgets.basics import (
    STRETCH,
    ActionButton,
    Label,
    button,
    column,
    facts_table,
    frame,
    marked_up,
    row,
    scrolling,
)
from ui.widgets.flow import Flow
from ui.widgets.gauge import GaugeWidget
from ui.widgets.passage import Passage

_ALWAYS_OPEN = ("hit", "heal")
_MOST_LISTED = 12
_NARROWEST = 236


class Inspector(QFrame):
    forecast_wanted = Signal(object)

    def __init__(self, session: Session, verbs: Mapping[str, QAction], edit: QAction) -> None:
        super().__init__()
        self.setAccessibleName("Inspector")
        self.setProperty("look", "panel")
        self._session = session
        self._forms: dict[tuple[str, tuple[str, ...]], ActionForm] = {}
        self._open_verb = ""
        self._shown: CharacterSummary | None = None
        self.title = Label(look="title", wrap=True)
        self.subtitle = Label(look="muted", wrap=True)
        self.gauges: list[GaugeWidget] = []
        self._gauge_row = row(spacing=2 * GAP)
        self._form_row = Flow(gap=2 * GAP, bottoms=True)
        self._form_title = Label(look="strong")
        self._form_head = frame(
            row(
                self._form_title,
                STRETCH,
                button("Forecast…", self._forecast, tip="Play this many times first."),
                button("Cancel", self.close_form, tip="Esc"),
            )
        )
        self.preview = Passage()
        self.buttons = {
            verb: ActionButton(action, look="")
            for verb, action in verbs.items()
            if verb not in _ALWAYS_OPEN
        }
        self.facts = Passage()
        self.odds = Passage()
        self.details = Passage()
        self.edit = ActionButton(edit, text=False)
        self._entry = frame(column(self._form_head, self._form_row, self.preview))
        self._scroll = scrolling(
            column(
                column(row((self.title, 1), self.edit), self.subtitle, spacing=0),
                self._gauge_row,
                self._entry,
                frame(Flow(*self.buttons.values(), gap=3)),
                column(self.facts, self.odds, spacing=0),
                self.details,
                STRETCH,
                margin=GAP + 3,
            )
        )
        self._scroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scroll.setAccessibleName("Inspector")
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self._scroll))
        self._form_head.hide()
        # The odds load a library on first use, and the first paint must not wait for it.
        self._odds_soon = QTimer(self, singleShot=True, interval=30)
        self._odds_soon.timeout.connect(self._show_odds)
        session.refreshed.connect(self._refresh)
        theme.changed.connect(self._refresh)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(_NARROWEST), 0)

    def form(self, verb: str) -> ActionForm | None:
        """Made once for each mix of systems."""
        systems = {who.system for who in self._session.selected}
        able = tuple(key for key in SYSTEMS if key in systems and SYSTEMS[key].action(verb))
        if able and (verb, able) not in self._forms:
            actions = [action for key in able if (action := SYSTEMS[key].action(verb))]
            form = ActionForm(self._session, actions, one_line=verb in _ALWAYS_OPEN)
            form.said.connect(self.preview.say)
            form.finished.connect(self.close_form)
            self._forms[verb, able] = form
            self._arrange_forms()
        return self._forms.get((verb, able))

    def begin(self, verb: str, typed: str = "") -> None:
        """Open an action's entry, or just do it if there is nothing to enter or weigh."""
        session, form = self._session, self.form(verb)
        actions = (SYSTEMS[who.system].action(verb) for who in session.selected)
        to_weigh = any(action.arguments or action.odds for action in actions if action)
        # Healing opens even for the unhurt, or the digits that follow would be damage.
        offered = verb in session.possible_verbs or verb in _ALWAYS_OPEN
        if form is None or not (to_weigh and offered) or session.world.pending:
            session.send(Act(verb, session.selection))
            return
        self._open_verb = "" if verb in _ALWAYS_OPEN else verb
        self._form_title.setText(self.buttons[verb].text().rstrip("…") if self._open_verb else "")
        self._show_forms()
        form.begin(typed)
        self._scroll.ensureWidgetVisible(self._entry)

    def close_form(self) -> None:
        self._open_verb = ""
        for form in self._forms.values():
            if form.begun:
                form.reset()
        self._show_hint(self._show_forms())
        self._session.settled.emit()

    def _arrange_forms(self) -> None:
        """Damage before healing, in sight and in Tab's order, whichever was made first."""
        previous: QWidget = self.gauges[-1] if self.gauges else self.edit
        for form in sorted(self._forms.values(), key=lambda form: form.verb != _ALWAYS_OPEN[0]):
            self._form_row.removeWidget(form)
            self._form_row.addWidget(form)
            for widget in (*(editor.widget for editor in form.editors), form.go):
                self.setTabOrder(previous, widget)
                previous = widget

    def _show_forms(self) -> list[ActionForm]:
        if self._open_verb not in self._session.possible_verbs:
            self._open_verb = ""
        verbs = (self._open_verb,) if self._open_verb else _ALWAYS_OPEN
        shown = [form for verb in verbs if (form := self.form(verb))]
        for form in self._forms.values():
            form.setVisible(form in shown)
        self._form_head.setVisible(bool(self._open_verb))
        return shown

    def _show_hint(self, forms: list[ActionForm]) -> None:
        """It also holds the preview's line open, so that nothing jumps as the GM types."""
        self.preview.say(
            marked_up("Type a number for damage, or + to heal." if forms else "", "muted")
        )

    def _refresh(self) -> None:
        session = self._session
        selected = session.selected
        self._shown = summarize(session.world, selected[0]) if len(selected) == 1 else None
        self._show_gauges()
        forms = self._show_forms()
        if previewing := [form for form in forms if form.begun or self._open_verb]:
            previewing[0].preview()
        else:
            self._show_hint(forms)
        for verb, action_button in self.buttons.items():
            action_button.setVisible(verb in session.possible_verbs)
        self.edit.setVisible(bool(selected))
        if self._shown:
            self._show_one(self._shown)
        else:
            self._show_many()
        if self._shown or self.odds.text():
            self._odds_soon.start()

    def _show_gauges(self) -> None:
        gauges = self._shown.status.gauges if self._shown else ()
        while len(self.gauges) < len(gauges):
            widget = GaugeWidget()
            widget.chosen.connect(partial(self._set_gauge, widget))
            self._gauge_row.addWidget(widget, 1, Qt.AlignmentFlag.AlignTop)
            self.setTabOrder(self.gauges[-1] if self.gauges else self.edit, widget)
            self.gauges.append(widget)
        for widget, gauge in zip(self.gauges, gauges, strict=False):
            widget.show_gauge(gauge)
        for place, widget in enumerate(self.gauges):
            widget.setVisible(place < len(gauges))

    def _show_one(self, shown: CharacterSummary) -> None:
        who, status = shown.who, shown.status
        self.title.setText(who.name)
        self.subtitle.setText(" · ".join((shown.system, who.role.upper(), *who.groups)))
        timers = [
            ("Next" if n == 0 else "Then", str(t), "muted")
            for n, t in enumerate(shown.countdowns[:3])
        ]
        self.facts.say(
            facts_table(
                [
                    ("State", shown.state_words, "bad" if shown.down else "muted"),
                    *((amount, cause, "warn") for amount, cause in status.penalties),
                    *((*fact, "warn") for fact in status.counts),
                    *((*fact, "muted") for fact in status.consequences),
                    *timers,
                ]
            )
        )
        numbers = "&nbsp; ".join(
            f"{marked_up(label, 'muted')}&nbsp;{marked_up(value)}"
            for label, value in status.numbers
        )
        self.details.say(numbers + (f"<p><i>{marked_up(who.notes)}</i></p>" if who.notes else ""))

    def _show_many(self) -> None:
        session = self._session
        selected = session.selected
        self.title.setText(f"{len(selected)} selected" if selected else "Nobody selected")
        hint = (
            "Choose a row, or press P for the party."
            if session.world.characters
            else "Add a character first."
        )
        self.subtitle.setText(names_of(selected) or hint)
        portraits = [summarize(session.world, who) for who in selected[:_MOST_LISTED]]
        self.facts.say(
            facts_table(
                (shortened(each.who.name, 18), f"{each.state_words} {each.penalty}", "muted")
                for each in portraits
            )
        )
        self.details.say("")

    def _show_odds(self) -> None:
        facts = outlook(self._session.world, self._shown.who) if self._shown else ()
        self.odds.say(facts_table((*fact, "accent") for fact in facts))

    def _set_gauge(self, widget: GaugeWidget, fields: dict[str, str]) -> None:
        by_key = widget.hasFocus()
        self._session.send(Edit(self._session.selection, fields))
        if by_key:
            widget.setFocus()

    def _forecast(self) -> None:
        if form := self.form(self._open_verb):
            self.forecast_wanted.emit(form.order())
