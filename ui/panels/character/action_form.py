"""The inputs for one action's arguments."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QCheckBox,
)

from tracker.rules.engine.action_table import action_for
from tracker.rules.engine.eligibility import out_of_play
from tracker.rules.model.commands import Act
from tracker.rules.model.progress import Progress
from tracker.rules.queries.preview import preview_action
from tracker.rules.spec.fields import Argument, Field
from tracker.rules.spec.kinds import Choice, People
from tracker.rules.spec.names import side_of
from tracker.rules.spec.system import Action
from ui.kit.background import Work
from ui.kit.choice_row import ChoiceRow
from ui.kit.controls import LineEdit
from ui.kit.editors import Editor, changes
from ui.kit.flow import Flow
from ui.kit.theme import GAP
from ui.models.previews import preview_text
from ui.panels.character.panel_form import FormPreview, FormTitle, PanelForm, with_label
from ui.session import Session

_MOST_OFFERED = 30


class ActionForm(PanelForm):
    def __init__(self, session: Session, actions: list[Action[Any]]) -> None:
        """`actions` are the same verb in each system of the selection."""
        super().__init__(session, title_of(actions[0]))
        editors = [editor_for(arguments) for arguments in _arguments_by_name(actions).values()]
        leads = int(actions[0].targets is None)
        self.editors = [*editors[:leads], *sorted(editors[leads:], key=_place_in_the_form)]
        self.by_name = {each.field.name: each for each in editors}
        orders = {
            tuple(each.name for each in action.arguments if not (each.named or each.flag))
            for action in actions
        }
        self._unnamed = orders.pop() if len(orders) == 1 else ()
        self.setLayout(Flow(*map(with_label, self.editors), gap=GAP - 1, fill=True))
        self._watch(self.editors)

    def order(self) -> Act | None:
        required = [
            it for it in self.editors if isinstance(it.field, Argument) and it.field.required
        ]
        if not all(each.text for each in required):
            return None
        named = changes(self.editors) | {each.field.name: each.text for each in required}
        # Values go without their names where they can, so that undo shows the line a GM would type.
        words = [named.pop(name) for name in takewhile(named.get, self._unnamed)]
        return Act(self.title.verb, self._session.selection, tuple(words), named)

    def preview(self) -> Work[FormPreview]:
        world, order = self._session.world, self.order()
        assert order is not None

        def work(progress: Progress) -> FormPreview:
            preview = preview_action(world, order, progress=progress)
            is_one = len(order.character_ids) == len(preview.shown) == 1
            html = preview_text(preview, named=not is_one, with_headline=is_one)
            expected = preview.shown[0].expectation if is_one else None
            return (
                FormPreview(html, expected.button, expected.health)
                if expected
                else FormPreview(html)
            )

        return work

    def reset(self) -> None:
        with QSignalBlocker(self):
            for editor in self.editors:
                editor.reset()
                if isinstance(editor.field, Argument) and editor.field.suggested:
                    editor.text = editor.field.suggested(self._session.world)

    def follow(self, *, is_new_selection: bool) -> None:
        for editor in self.editors if is_new_selection else ():
            if isinstance(editor.widget, LineEdit) and (offers := self._offers(editor.field)):
                editor.widget.offer(offers, joiner=", " * isinstance(editor.field.kind, People))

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


def title_of(action: Action[Any]) -> FormTitle:
    return FormTitle(action.verb, action.label, action.help, action.button or action.label)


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
    if first.kind.choices or first.kind.other:
        return Editor(first, first.default or "")
    editor = Editor(first)
    if isinstance(editor.widget, LineEdit):
        editor.widget.setPlaceholderText(first.hint or first.default or first.unset)
        editor.widget.letters = 3
    return editor


def _place_in_the_form(editor: Editor) -> int:
    """Put entries first, then rows of buttons from short to long, and boxes to tick last."""
    if isinstance(editor.widget, ChoiceRow):
        return len(editor.widget.buttons)
    return 99 if isinstance(editor.widget, QCheckBox) else 0
