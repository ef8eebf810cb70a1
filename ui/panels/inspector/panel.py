"""The selection in full: gauges, damage entry, what can be done now, and every number's cause."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QWidget

from tracker.rules.engine.action_table import action_for
from tracker.rules.engine.eligibility import names_of
from tracker.rules.model.commands import Ids
from tracker.rules.queries.summary import CharacterSummary, outlook
from tracker.rules.queries.turns import hindrances
from tracker.rules.spec.names import short_name
from tracker.rules.spec.status import Gauge, Status
from tracker.rules.systems import SYSTEMS
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.controllers.play import EVERYDAY_VERBS
from ui.kit.controls import ActionButton, Label, button
from ui.kit.flow import Flow
from ui.kit.gauge import GaugeWidget
from ui.kit.layouts import STRETCH, column, frame, row, scrolling
from ui.kit.markup import facts_table, link, marked_up, tooltip
from ui.kit.rich_text import RichText
from ui.kit.theme import GAP, theme
from ui.panels.inspector.action_form import STANDING_VERB, ActionForm
from ui.panels.inspector.conditions import ConditionList

_MOST_LISTED = 12
_NARROWEST = 236
_WITHOUT_A_BUTTON = (STANDING_VERB, "kill", "cure")


class Inspector(QFrame):
    forecast_wanted = Signal(object)

    def __init__(
        self, control: Controllers, verbs: Mapping[str, QAction], actions: Mapping[str, QAction]
    ) -> None:
        session, play = control.session, control.play
        super().__init__()
        self.setAccessibleName("Inspector")
        self.setProperty("look", "panel")
        self._session, self._play = session, play
        self._forms: dict[tuple[str, tuple[str, ...]], ActionForm] = {}
        self._open_verb = ""
        self._shown: CharacterSummary | None = None
        self._targets: Ids = ()
        self.turn = RichText()
        self._turn_strip = frame(column(self.turn, margin=GAP - 2), "prompt")
        self.title = Label(look="title", wrap=True)
        self.subtitle = Label(look="caption", wrap=True)
        self.state = RichText()
        self.gauges: list[GaugeWidget] = []
        self._gauge_row = row(spacing=2 * GAP)
        self._form_row = column()
        self._form_title = Label(look="strong")
        self._form_head = frame(
            row(
                self._form_title,
                STRETCH,
                button("Forecast…", self._forecast, "small", "Play this many times first."),
                button("Cancel", self.close_form, "small", "Esc"),
            )
        )
        self.preview = RichText()
        self._verbs = verbs
        self.buttons = {
            verb: ActionButton(action, look="small")
            for verb, action in verbs.items()
            if verb not in _WITHOUT_A_BUTTON
        }
        self.conditions = ConditionList(control.conditions)
        self.facts = RichText()
        self.odds = RichText()
        self.traits = RichText()
        self.traits.setMouseTracking(True)
        self.traits.setToolTip(tooltip("Click one to roll it, with all its penalties."))
        self.traits.followed.connect(play.roll_trait)
        self.details = RichText()
        self.edit = ActionButton(actions["edit"], text=False)
        self.rise = ActionButton(actions["rise"], look="small")
        self._entry = frame(column(self._form_head, self._form_row, self.preview))
        self._scroll = scrolling(
            column(
                self._turn_strip,
                column(row((self.title, 1), self.edit), self.subtitle, spacing=0),
                self.state,
                self._gauge_row,
                self._entry,
                frame(Flow(self.rise, *self.buttons.values(), gap=3)),
                self.conditions,
                self.traits,
                column(self.facts, self.odds, spacing=0),
                self.details,
                STRETCH,
                margin=GAP + 4,
                spacing=GAP + 2,
            )
        )
        self._scroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._scroll.setAccessibleName("Inspector")
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self._scroll))
        self._form_head.hide()
        self._turn_strip.hide()
        # A hit is painted before its new odds are worked out.
        self._odds_soon = QTimer(self, singleShot=True, interval=30)
        self._odds_soon.timeout.connect(self._show_odds)
        session.watch(Changed.SELECTED | Changed.MOMENT, self._refresh)
        session.watch(Changed.VERBS, self._offer_verbs)
        session.watch(Changed.FIGHT | Changed.SHEETS, self._show_turn)
        theme.changed.connect(self._refresh)
        theme.changed.connect(self._show_turn)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(_NARROWEST), 0)

    def is_half_typed_at(self, focused: QWidget) -> bool:
        forms = self._forms.values()
        return any(form.isAncestorOf(focused) and form.isVisible() and form.begun for form in forms)

    def form(self, verb: str) -> ActionForm | None:
        """Made once for each mix of systems."""
        systems = {character.system for character in self._session.selected}
        able = tuple(key for key in SYSTEMS if key in systems and action_for(key, verb))
        if able and (verb, able) not in self._forms:
            actions = [action for key in able if (action := action_for(key, verb))]
            form = ActionForm(self._session, self._play, actions)
            form.said.connect(self.preview.say)
            form.finished.connect(self.close_form)
            self._forms[verb, able] = form
            self._form_row.addWidget(form)
            self._arrange_forms()
        return self._forms.get((verb, able))

    def begin(self, verb: str, typed: str = "") -> None:
        """Open an action's entry, or just do it if there is nothing to enter or weigh."""
        if self._play.act_unless_it_asks(verb) or (form := self.form(verb)) is None:
            return
        self._open_verb = "" if verb == STANDING_VERB else verb
        self._form_title.setText(self._verbs[verb].iconText())
        self._show_forms()
        form.begin(typed)
        self._scroll.ensureWidgetVisible(self._entry)

    def close_form(self) -> None:
        self._open_verb = ""
        self._reset_forms()
        self._show_hint(self._show_forms())
        self._session.settled.emit()

    def _reset_forms(self) -> None:
        for form in self._forms.values():
            if form.begun:
                form.reset()

    def _arrange_forms(self) -> None:
        previous: QWidget = self.gauges[-1] if self.gauges else self.edit
        for form in self._forms.values():
            for widget in (*(editor.widget for editor in form.editors), form.go):
                self.setTabOrder(previous, widget)
                previous = widget

    def _show_forms(self) -> list[ActionForm]:
        if self._open_verb not in (*self._session.possible_verbs, *EVERYDAY_VERBS):
            self._open_verb = ""
        shown = [form] if (form := self.form(self._open_verb or STANDING_VERB)) else []
        for form in self._forms.values():
            form.setVisible(form in shown)
        self._form_head.setVisible(bool(self._open_verb and shown))
        return shown

    def _show_hint(self, forms: list[ActionForm]) -> None:
        """It also holds the preview's line open, so that nothing jumps as the GM types."""
        self.preview.say(
            marked_up("Type a number for damage, or + to heal." if forms else "", "muted")
        )

    def _refresh(self) -> None:
        session = self._session
        selected = session.selected
        # More targets may join an entry, but it is never handed to others in their place.
        if not set(session.selection).issuperset(self._targets):
            self._reset_forms()
        self._targets = session.selection
        self._shown = session.summary(selected[0].id) if len(selected) == 1 else None
        self._show_gauges()
        forms = self._show_forms()
        if previewing := [form for form in forms if form.begun or self._open_verb]:
            previewing[0].preview()
        else:
            self._show_hint(forms)
        self.edit.setVisible(bool(selected))
        self.rise.setVisible(
            any(
                character.activity != "active" and not (character.dead or character.is_vehicle)
                for character in selected
            )
        )
        self.conditions.show_for(self._shown)
        if self._shown:
            self._show_one(self._shown)
        else:
            self._show_many()
        if self._shown or self.odds.text():
            self._odds_soon.start()

    def _show_turn(self) -> None:
        """Whoever is selected."""
        fight = self._session.world.fight
        self._turn_strip.setVisible(bool(fight and fight.turn))
        if fight and fight.turn:
            shown = self._session.summary(fight.turn)
            limits = marked_up("; ".join(hindrances(shown)), "warn") or "free to act"
            self.turn.say(f"<b>{marked_up(shown.character.name)}'s turn:</b> {limits}")

    def _offer_verbs(self) -> None:
        for verb, action_button in self.buttons.items():
            action_button.setVisible(verb in self._session.possible_verbs)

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
        character, status = shown.character, shown.status
        self.title.setText(character.name)
        self.subtitle.setText(shown.about)
        timers = [
            ("Next" if n == 0 else "Then", str(t), "muted")
            for n, t in enumerate(shown.countdowns[:2])
        ]
        colour = "bad" if shown.has_serious_trouble else "warn" if shown.troubles else "muted"
        self.state.say(f"<b>{marked_up(shown.state_words, colour)}</b>")
        self.facts.say(
            facts_table(
                [
                    *([("Penalty", shown.penalty_sum, "warn")] if status.penalties else ()),
                    *((amount, cause, "warn") for amount, cause in status.narrow_penalties),
                    *((each.label, each.text, "warn") for each in status.counts),
                    *((*fact, "muted") for fact in status.consequences),
                    *timers,
                ]
            )
        )
        self.traits.say(_traits(status))
        self.details.say(f"<i>{marked_up(character.notes, 'muted')}</i>" if character.notes else "")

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
        summaries = [session.summary(character.id) for character in selected[:_MOST_LISTED]]
        self.facts.say(
            facts_table(
                (short_name(each.character.name, 18), f"{each.state_words} {each.penalty}", "muted")
                for each in summaries
            )
        )
        self.state.say("")
        self.traits.say("")
        self.details.say("")

    def _show_odds(self) -> None:
        facts = outlook(self._session.world, self._shown.character) if self._shown else ()
        self.odds.say(facts_table((*fact, "muted") for fact in facts))

    def _set_gauge(self, widget: GaugeWidget, gauge: Gauge, value: int) -> None:
        by_key = widget.hasFocus()
        self._play.set_gauge(gauge, value)
        if by_key:
            widget.setFocus()

    def _forecast(self) -> None:
        if form := self.form(self._open_verb):
            self.forecast_wanted.emit(form.order())


def _traits(status: Status) -> str:
    """The attributes as a table, and under it the skills and the other numbers."""
    short = list(takewhile(lambda trait: len(trait[1]) <= 3, status.traits))
    cells = "".join(
        f'<td align="center" width="{100 // len(short)}%">'
        + link(
            name,
            f"<small>{marked_up(label, 'muted')}</small><br><b>{marked_up(value, 'accent')}</b>",
        )
        + "</td>"
        for name, label, value in short
    )
    look = f'bgcolor="{theme["window"].name()}" cellpadding="2" style="margin-bottom:4px"'
    table = cells and f'<table width="100%" cellspacing="0" {look}><tr>{cells}</tr></table>'
    skills = (
        link(name, _figure(label, value, "accent"))
        for name, label, value in status.traits[len(short) :]
    )
    points = ((name, str(left)) for name, left in status.points if left)
    numbers = (_figure(*each, "text") for each in (*status.numbers, *points))
    return table + "&nbsp; ".join((*skills, *numbers))


def _figure(label: str, value: str, colour: str) -> str:
    label, value = (re.sub("(?<!,) ", "\N{NO-BREAK SPACE}", each) for each in (label, value))
    return f"{marked_up(label, 'muted')}&nbsp;<b>{marked_up(value, colour)}</b>"
