"""Entry for one of a system's actions, which shows what it will do before it is done."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from tracker.rules.engine.action_table import action_for
from tracker.rules.engine.eligibility import out_of_play
from tracker.rules.model.commands import Act
from tracker.rules.queries.preview import preview_action
from tracker.rules.spec.fields import Argument, Field
from tracker.rules.spec.kinds import Choice, People
from tracker.rules.spec.names import side_of
from tracker.rules.spec.system import Action
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import capitalized
from ui.controllers.play import Play
from ui.kit.controls import ENTER, LineEdit, button
from ui.kit.editors import Editor, changes
from ui.kit.flow import Flow
from ui.kit.markup import marked_up, tooltip
from ui.kit.theme import GAP
from ui.models.prospects import prospects_text
from ui.session import Session

STANDING_VERB = "hit"
"""Its entry is open whenever no other is."""
_MOST_LOOKED_AT = 30


class ActionForm(QFrame):
    said = Signal(str)
    """Rich text: the preview, or why the action is refused."""
    finished = Signal()

    def __init__(self, session: Session, play: Play, actions: list[Action[Any]]) -> None:
        """`actions` are the same verb in each system of the selection."""
        super().__init__()
        self._session, self._play = session, play
        self._submitting = False
        self.verb = actions[0].verb
        self.help = " ".join(dict.fromkeys(action.help for action in actions))
        self.editors = [_editor(arguments) for arguments in _by_name(actions).values()]
        places = {
            tuple(each.name for each in action.arguments if not (each.named or each.flag))
            for action in actions
        }
        self._places = places.pop() if len(places) == 1 else ()
        look = "" if self.verb == STANDING_VERB else "primary"
        self.go = button(capitalized(self.verb), self.submit, look, self.help)
        parts = [editor.labelled() for editor in self.editors]
        self.setLayout(Flow(*parts, self.go, gap=GAP - 2, bottoms=True))
        for editor in self.editors:
            editor.on_change(self.preview)
            if not editor.field.help:
                editor.widget.setToolTip(tooltip(self.help))

    def order(self) -> Act:
        named = changes(self.editors)
        named |= {
            editor.field.name: editor.text
            for editor in self.editors
            if isinstance(editor.field, Argument) and editor.field.required
        }
        # By place where that is unambiguous, so that undo names it as a GM would type it.
        words = [named.pop(name) for name in takewhile(named.get, self._places)]
        return Act(self.verb, self._session.selection, tuple(words), named)

    @property
    def begun(self) -> bool:
        return any(editor.changed for editor in self.editors)

    def begin(self, typed: str = "") -> None:
        for editor in self.editors:
            if isinstance(editor.widget, LineEdit) and (offers := self._offers(editor.field)):
                editor.widget.offer(offers, joiner=", " * isinstance(editor.field.kind, People))
            if isinstance(editor.field, Argument) and editor.field.suggested:
                editor.text = editor.field.suggested(self._session.world)
        first = self.editors[0].widget if self.editors else self.go
        first.setFocus()
        if isinstance(first, QLineEdit):
            first.setText(typed)
        self.preview()

    def _offers(self, field: Field) -> list[str]:
        """What the selection could be given there."""
        if isinstance(field.kind, People):
            sorts = {(character.system, side_of(character)) for character in self._session.selected}
            roster = (
                character
                for character in self._session.world.characters
                if not out_of_play(character)
            )
            systems = {system for system, _ in sorts}
            treatable = (
                character
                for character in roster
                if character.system in systems and not character.is_vehicle
            )
            ours_first = sorted(
                treatable, key=lambda character: (character.system, side_of(character)) not in sorts
            )
            fellows = [character.name for character in ours_first]
            return ["party", *fellows[:_MOST_LOOKED_AT]]
        offers = (
            offer
            for character in self._session.selected[:_MOST_LOOKED_AT]
            if (action := action_for(character.system, self.verb))
            for argument in action.signature.accepted
            if argument.name == field.name
            for offer in (argument.offers(character) if argument.offers else argument.kind.choices)
        )
        return list(dict.fromkeys(offers))

    def reset(self) -> None:
        for editor in self.editors:
            editor.widget.blockSignals(True)
            editor.reset()
            editor.widget.blockSignals(False)

    def preview(self) -> None:
        if self._submitting:
            return
        order = self.order()
        if "" in order.named.values() and self.verb in self._session.possible_verbs:
            self.said.emit(marked_up(self.help, "muted"))
            return
        try:
            ahead = preview_action(self._session.world, order)
        except Refused as refusal:
            asks_whom = not self.begun and any(
                isinstance(it.field.kind, People) for it in self.editors
            )
            self.said.emit(
                marked_up("Choose on whom.", "muted")
                if asks_whom
                else marked_up(str(refusal), "bad")
            )
            return
        self.said.emit(prospects_text(ahead, named=len(order.character_ids) > 1))

    def submit(self) -> None:
        self._submitting = True
        try:
            done = self._play.act(self.order(), self._complain)
        finally:
            self._submitting = False
        if done:
            self.finished.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.submit()
        else:
            super().keyPressEvent(event)

    def _complain(self, message: str) -> None:
        self.said.emit(marked_up(message, "bad"))


def _by_name(actions: list[Action[Any]]) -> dict[str, list[Argument]]:
    by_name: dict[str, list[Argument]] = {}
    for action in actions:
        for argument in action.signature.accepted:
            by_name.setdefault(argument.name, []).append(argument)
    return by_name


def _editor(arguments: list[Argument]) -> Editor:
    """One input for what several systems call by the same name."""
    first = next((each for each in arguments if not each.kind.choices), arguments[0])
    if first.flag or not first.kind.choices:
        editor = Editor(first, first.default or "" if first.flag else "")
        if isinstance(editor.widget, LineEdit) and first.default:
            editor.widget.setPlaceholderText(first.default)
        return editor
    choices = Choice(dict.fromkeys(choice for each in arguments for choice in each.kind.choices))
    if len({each.default for each in arguments}) > 1:
        return Editor(replace(first, kind=choices), blank="the usual")
    return Editor(replace(first, kind=choices), first.default or "")
