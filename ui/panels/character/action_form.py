"""The inputs for one action's arguments."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.results import short_names
from tracker.rules.engine import action_for, out_of_play
from tracker.rules.model import Act, Ids, Occasion, Progress
from tracker.rules.queries import (
    TargetPreview,
    has_critical_tables,
    outcome_choices,
    preview_action,
    roll_aids,
)
from tracker.rules.spec import (
    AGAINST,
    EVERY,
    EXTRA,
    USING,
    Action,
    Argument,
    Choice,
    Field,
    People,
    number_of,
    side_of,
    without_number,
)
from ui.controllers.bundle import Controllers
from ui.kit import (
    UP_AND_DOWN,
    ChoiceRow,
    ConsequencesEdit,
    Editor,
    Label,
    LineEdit,
    Work,
    changes,
    clear_layout,
    column,
    frame,
    tooltip,
)
from ui.models.previews import chances_to_pass, headline_and_details, preview_text
from ui.panels.character.abilities import OptionalClauses
from ui.panels.character.panel_form import FormPreview, FormTitle, LabelledRows, PanelForm

_MOST_TESTERS = 6
_MOST_OFFERED = 30
_OUTCOMES = ("fail", "pass")
_PACES = (("Once", ""), ("10 min", "10m"), ("30 min", "30m"), ("Hourly", "1h"))


class ActionForm(PanelForm):
    def __init__(
        self, control: Controllers, actions: list[Action[Any]], left_out: str = ""
    ) -> None:
        """`actions` are the same verb in each selected game. `left_out` names an argument."""
        super().__init__(control.session, title_of(actions[0]))
        self._rows, self._is_healing = control.selection.rows, actions[0].tab == "Heal"
        self.member: ChoiceRow | None = None
        """For damage to a folded squad, which of them takes it."""
        arguments = _arguments_by_name(actions)
        editors = [editor_for(each) for name, each in arguments.items() if name != left_out]
        leads = int(actions[0].targets is None)
        self.editors = [*editors[:leads], *sorted(editors[leads:], key=_place_in_the_form)]
        self.by_name = {each.field.name: each for each in editors}
        self.damage = self.by_name[it.name] if (it := actions[0].damage) else None
        """The input for the damage, if the action deals any."""
        orders = {
            tuple(each.name for each in action.arguments if not (each.named or each.flag))
            for action in actions
        }
        self._unnamed = orders.pop() if len(orders) == 1 else ()
        self._inputs = LabelledRows()
        self._widgets: dict[str, tuple[QWidget, ...]] = {}
        for editor in self.editors:
            field = editor.field
            self._widgets[field.name] = self._inputs.add(field.label, editor.widget)
        self.reminders = Label(look="small-text", wrap=True)
        self.reminders.hide()
        self._inputs.addWidget(self.reminders, self._inputs.rowCount(), 0, 1, 2)
        self._member_place = column()
        self._member_row = self._inputs.add("Who", frame(self._member_place))
        self.setLayout(self._inputs)
        self._show_the_member_row()
        self.show_rare_options(False)
        self._watch(self.editors)

    @property
    def has_rare_options(self) -> bool:
        return any(map(self._is_rare, self.editors))

    def _is_rare(self, editor: Editor) -> bool:
        """What serves the GM's tables comes forward once the campaign has such tables."""
        name, world = editor.field.name, self._session.world
        if name in _OUTCOMES:
            return not (name == "fail" and world.tables)
        if name == "type" and self.damage and has_critical_tables(world):
            return False
        return editor.field.section == EXTRA

    def show_rare_options(self, are_shown: bool) -> None:
        self._are_rare_options_shown = are_shown
        for editor in self.editors:
            if editor.field.section == EXTRA or editor.field.name in _OUTCOMES:
                for each in self._widgets[editor.field.name]:
                    each.setVisible(are_shown or not self._is_rare(editor))
        self._offer_abilities()

    def _tell_of_a_change(self) -> None:
        self._offer_abilities()
        super()._tell_of_a_change()

    def _offer_abilities(self) -> None:
        """On the form for a test, show what the abilities of those who roll have to offer."""
        using, against = self.by_name.get(USING.name), self.by_name.get(AGAINST.name)
        if not (using and against and isinstance(using.widget, OptionalClauses)):
            return
        session, trait = self._session, self.editors[0].text
        occasion = Occasion(against=against.text)
        aids = roll_aids(session.world, session.selected[:_MOST_OFFERED], trait, occasion)
        using.widget.offer(aids.optional)
        self.reminders.say("\n".join(aids.reminders))
        if isinstance(against.widget, LineEdit):
            against.widget.offer(aids.hazards)
        is_against = self._are_rare_options_shown or aids.hazards or against.text
        for editor, is_shown in ((using, aids.optional), (against, is_against)):
            for each in self._widgets[editor.field.name]:
                each.setVisible(bool(is_shown))

    def order(self) -> Act | None:
        required = [
            it for it in self.editors if isinstance(it.field, Argument) and it.field.required
        ]
        if not all(each.text for each in required):
            return None
        named = self._changes() | {each.field.name: each.text for each in required}
        # Values go without their names where they can, so that undo shows the line a GM would type.
        words = [named.pop(name) for name in takewhile(named.get, self._unnamed)]
        member = self.member.text() if self.member else ""
        return Act(self.title.verb, (int(member),) if member else self._ids, tuple(words), named)

    def _changes(self) -> dict[str, str]:
        """Return the values that the GM has changed. An entry that is emptied has its default."""
        return {name: text for name, text in changes(self.editors).items() if text}

    @property
    def _ids(self) -> Ids:
        """Whom the action is for. Healing a folded squad reaches its fallen members too."""
        return self._session.with_the_fallen() if self._is_healing else self._session.selection

    def preview(self) -> Work[FormPreview]:
        world, order = self._session.world, self.order()
        assert order is not None
        is_a_member = self.member is not None and order.character_ids != self._session.selection
        damage = self.damage.text if self.damage else ""
        button = "Start working hard" if order.named.get(EVERY.name) else ""

        def work(progress: Progress) -> FormPreview:
            preview = preview_action(world, order, progress=progress)
            if preview.shown[1:] and all(map(_is_only_a_test, preview.shown)):
                preview = preview_action(world, order, _MOST_TESTERS, progress)
                html, sums = chances_to_pass(preview, short_names(world))
                return FormPreview(html, button, tip=sums)
            if not len(order.character_ids) == len(preview.shown) == 1:
                return FormPreview(preview_text(preview, named=True), button)
            headline, html = headline_and_details(preview)
            if (expected := preview.shown[0].expectation) is None:
                return FormPreview(html, button, headline=headline)
            shown = FormPreview(html, headline=headline, conversion=expected.conversion)
            if is_a_member:
                return shown._replace(button=f"Deal {damage} to {preview.shown[0].name}")
            return shown._replace(button=expected.button, health=expected.health)

        return work

    def reset(self) -> None:
        with QSignalBlocker(self):
            for editor in self.editors:
                editor.reset()
                if isinstance(editor.field, Argument) and editor.field.suggested:
                    editor.text = editor.field.suggested(self._session.world)

    def follow(self, *, is_new_selection: bool) -> None:
        if self.damage:
            self._offer_members()
        for editor in self.editors:
            if isinstance(editor.widget, ConsequencesEdit):
                editor.widget.renew(outcome_choices(self._session.world, self._session.selected))
        for editor in self.editors if is_new_selection else ():
            if isinstance(editor.widget, LineEdit) and (offers := self._offers(editor.field)):
                editor.widget.offer(
                    offers, joiner=", " if isinstance(editor.field.kind, People) else ""
                )
        self._offer_abilities()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.member and (step := UP_AND_DOWN.get(event.key())):
            values = list(self.member.buttons)
            self.member.setText(values[(values.index(self.member.text()) + step) % len(values)])
        else:
            super().keyPressEvent(event)

    def _offer_members(self) -> None:
        selection = self._session.selection
        squad = self._rows.group_row_of(selection) if len(selection) > 1 else None
        is_folded = squad and squad.kind == "squad" and not squad.is_open
        ids = self._rows.chosen_by(squad)[:_MOST_OFFERED] if squad and is_folded else ()
        ids = tuple(sorted(ids))  # The roster may be sorted, but their numbers stay in order.
        if [*map(str, ids), ""] == list(self.member.buttons if self.member else [""]):
            return
        clear_layout(self._member_place)
        self.member = None
        if ids:
            names = (self._session.characters[each].name for each in ids)
            labels = (it if it == without_number(it) else str(number_of(it)) for it in names)
            choices = (*zip(labels, map(str, ids), strict=True), ("All", ""))
            self.member = ChoiceRow("Which of the squad", choices)
            self.member.setToolTip(
                tooltip("Who takes the damage. The up and down arrows change it.")
            )
            self.member.setText(str(ids[0]))
            self.member.changed.connect(self._tell_of_a_change)
            self._member_place.addWidget(self.member)
        self._show_the_member_row()

    def _show_the_member_row(self) -> None:
        for each in self._member_row:
            each.setVisible(self.member is not None)

    def _offers(self, field: Field) -> list[str]:
        """Return the values to suggest for the selected characters."""
        selected = self._session.selected[:_MOST_OFFERED]
        if isinstance(field.kind, People):
            sides = {(each.system, side_of(each)) for each in selected}
            systems = {system for system, _ in sides}
            others = [
                each
                for each in self._session.world.characters
                if each.system in systems and not (out_of_play(each) or each.is_vehicle)
            ]
            others.sort(key=lambda each: (each.system, side_of(each)) not in sides)
            return ["party", *(each.name for each in others[:_MOST_OFFERED])]
        offers = (
            offer
            for character in selected
            if (action := action_for(character.system, self.title.verb))
            for argument in action.signature.accepted
            if argument.name == field.name
            for offer in (argument.offers(character) if argument.offers else argument.kind.choices)
        )
        return list(dict.fromkeys(offers))


def _is_only_a_test(target: TargetPreview) -> bool:
    return target.chance is not None and target.expectation is None


def title_of(action: Action[Any]) -> FormTitle:
    return FormTitle(
        action.verb, action.label, action.help, action.button or action.label, action.heading
    )


def _arguments_by_name(actions: list[Action[Any]]) -> dict[str, list[Argument]]:
    by_name: dict[str, list[Argument]] = {}
    for action in actions:
        for argument in action.signature.accepted:
            by_name.setdefault(argument.name, []).append(argument)
    return by_name


def editor_for(arguments: list[Argument]) -> Editor:
    """Return one input for the arguments that several systems call by the same name."""
    first = next((each for each in arguments if not each.kind.choices), arguments[0])
    if len(arguments) > 1 and first.kind.choices and not first.flag:
        labels = {it: each.kind.label(it) for each in arguments for it in each.kind.choices}
        first = replace(first, kind=Choice(labels))
        if len({each.default for each in arguments}) > 1:
            return Editor(first, blank="the usual")
    if first is USING:
        return Editor(first, widget=OptionalClauses())
    if first.name in _OUTCOMES:
        return Editor(first, widget=ConsequencesEdit(first.label, ()))
    if first is EVERY:
        return Editor(first, widget=ChoiceRow(first.label, _PACES, other="Other"))
    if first.kind.choices or first.kind.other:
        return Editor(first, first.default or "")
    editor = Editor(first, first.default or "")
    if isinstance(editor.widget, LineEdit):
        example = f"e.g. {first.hint}" if first.hint[:1].isdecimal() else first.hint
        editor.widget.setPlaceholderText(example or first.unset)
        editor.widget.letters = 3
    return editor


def _place_in_the_form(editor: Editor) -> tuple[bool, bool]:
    """Put the rare options last, and the boxes to tick after the other inputs."""
    return editor.field.section == EXTRA, isinstance(editor.widget, QCheckBox)
