"""The inputs for one action's arguments."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QWidget,
)

from tracker.rules.engine.action_table import action_for
from tracker.rules.engine.eligibility import out_of_play
from tracker.rules.model.commands import Act
from tracker.rules.spec.fields import Argument, Field
from tracker.rules.spec.kinds import Choice, People
from tracker.rules.spec.names import side_of
from tracker.rules.spec.system import Action
from ui.kit.choice_row import ChoiceRow
from ui.kit.controls import Label, LineEdit
from ui.kit.editors import Editor, changes
from ui.kit.flow import Flow
from ui.kit.layouts import frame, row
from ui.kit.theme import GAP
from ui.session import Session

_MOST_OFFERED = 30


class ActionForm(QFrame):
    changed = Signal()

    def __init__(self, session: Session, actions: list[Action[Any]]) -> None:
        """`actions` are the same verb in each system of the selection."""
        super().__init__()
        self.setProperty("look", "form")
        self._session, self.action = session, actions[0]
        editors = [_editor(arguments) for arguments in _arguments_by_name(actions).values()]
        self.editors = [*editors[:1], *sorted(editors[1:], key=_place_in_the_form)]
        self.by_name = {each.field.name: each for each in editors}
        orders = {
            tuple(each.name for each in action.arguments if not (each.named or each.flag))
            for action in actions
        }
        self._unnamed = orders.pop() if len(orders) == 1 else ()
        self.setLayout(Flow(*map(_with_label, self.editors), gap=GAP - 1, fill=True))
        for editor in self.editors:
            editor.on_change(self._tell_of_a_change)

    def order(self) -> Act:
        required = (
            it for it in self.editors if isinstance(it.field, Argument) and it.field.required
        )
        named = changes(self.editors) | {each.field.name: each.text for each in required}
        # Values go without their names where they can, so that undo shows the line a GM would type.
        words = [named.pop(name) for name in takewhile(named.get, self._unnamed)]
        return Act(self.action.verb, self._session.selection, tuple(words), named)

    @property
    def is_begun(self) -> bool:
        return any(editor.changed for editor in self.editors)

    @property
    def lacks_a_value(self) -> bool:
        return any(
            isinstance(it.field, Argument) and it.field.required and not it.text
            for it in self.editors
        )

    def reset(self) -> None:
        with QSignalBlocker(self):
            for editor in self.editors:
                editor.reset()
                if isinstance(editor.field, Argument) and editor.field.suggested:
                    editor.text = editor.field.suggested(self._session.world)

    def renew_offers(self) -> None:
        for editor in self.editors:
            if isinstance(editor.widget, LineEdit) and (offers := self._offers(editor.field)):
                editor.widget.offer(offers, joiner=", " * isinstance(editor.field.kind, People))

    def _tell_of_a_change(self) -> None:
        self.changed.emit()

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
            if (action := action_for(character.system, self.action.verb))
            for argument in action.signature.accepted
            if argument.name == field.name
            for offer in (argument.offers(character) if argument.offers else argument.kind.choices)
        )
        return list(dict.fromkeys(offers))


def _arguments_by_name(actions: list[Action[Any]]) -> dict[str, list[Argument]]:
    by_name: dict[str, list[Argument]] = {}
    for action in actions:
        for argument in action.signature.accepted:
            by_name.setdefault(argument.name, []).append(argument)
    return by_name


def _editor(arguments: list[Argument]) -> Editor:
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


def _with_label(editor: Editor) -> QWidget:
    """Return the input with its label. A box to tick, or a pair of buttons, explains itself."""
    widget = editor.widget
    if isinstance(widget, QCheckBox) or (
        isinstance(widget, ChoiceRow) and len(widget.buttons) == 2
    ):
        return widget
    return frame(row(Label(editor.field.label, "caption"), (editor.widget, 1), spacing=GAP - 1))
