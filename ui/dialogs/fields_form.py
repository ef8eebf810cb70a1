"""A character's fields as a form: the few that matter first, and the rest on request."""

from collections.abc import Container, Sequence
from itertools import groupby
from typing import Any, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QWidget

from tracker.rules.engine.editing import draft_sheet
from tracker.rules.model.character import Character
from tracker.rules.spec.fields import Field
from tracker.rules.spec.system import RuleSystem
from tracker.rules.systems import COUNT, NAME, NOTES, ROLE, fields_of, non_default_texts
from tracker.rules.text.refusal import Refused
from ui.kit.compound import PairsEdit
from ui.kit.controls import Label, button, set_look
from ui.kit.editors import Editor, changes
from ui.kit.layouts import column, row
from ui.kit.theme import GAP
from ui.session import Complain

_COLUMNS = 5


class FieldsForm(QFrame):
    """Every field but the name. What someone has is shown with the chief ones."""

    changed = Signal()

    def __init__(
        self,
        system: RuleSystem[Any],
        group: Sequence[Character],
        fields: Sequence[Field] = (),
        *,
        with_changes: bool = False,
    ) -> None:
        super().__init__()
        self.setProperty("look", "clear")
        self._system, self._who = system, group[0] if len(group) == 1 else None
        self._with_changes = with_changes
        ours = [character for character in group if character.system == system.key]
        fields = fields or [each for each in fields_of(system) if each is not NAME]
        self.editors = [
            Editor.of(field, set(map(field.text_of, ours if field in system.fields else group)))
            for field in fields
        ]
        self.by_name = {editor.field.name: editor for editor in self.editors}
        self._cells = {name: editor.labelled() for name, editor in self.by_name.items()}
        chief = system.chief_fields or [each.name for each in system.fields]
        self._first = {
            ROLE.name,
            *chief,
            *(non_default_texts(self._who, fields) if self._who else ()),
        }
        self.working = Label(look="strong", wrap=True)
        self.more = button("More fields", self.open_out, "small")
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(GAP // 2)
        for place in range(_COLUMNS):
            self._grid.setColumnStretch(place, 1)
        notes = (self._cells[NOTES.name], 1)
        self.setLayout(
            column(self._grid, row((self.working, 1), self.more), notes, spacing=2 * GAP)
        )
        self._arrange(everything=False)
        for editor in self.editors:
            editor.on_change(self._work_out)
        self._work_out()

    def open_out(self) -> None:
        self._arrange(everything=True)

    def mark(self, assumed: Container[str]) -> None:
        for name, cell in self._cells.items():
            if name in assumed and (caption := cell.findChild(Label)):
                caption.setText(f"{caption.text()}?")
                set_look(caption, "doubt")

    def tab_between(self, before: QWidget, after: QWidget) -> None:
        """A form that is made later would come last."""
        inputs = (
            each
            for editor in self.editors
            for each in (editor.widget.findChildren(QLineEdit) or (editor.widget,))
        )
        for widget in (*inputs, self.more, after):
            self.setTabOrder(before, widget)
            before = widget

    def _arrange(self, *, everything: bool) -> None:
        while self._grid.takeAt(0):
            pass
        shown = [it for it in self.editors if everything or it.field.name in self._first]
        shown = [editor for editor in shown if editor.field is not NOTES]
        if not everything:
            shown.sort(key=lambda editor: isinstance(editor.widget, PairsEdit))
        down = 0
        for section, editors in groupby(shown, lambda it: it.field.section * everything):
            if section:
                heading = Label(section.upper(), "heading")
                heading.setContentsMargins(0, GAP, 0, 0)
                self._grid.addWidget(heading, down, 0, 1, _COLUMNS)
            down, across = down + 1, 0
            for editor in sorted(editors, key=lambda it: isinstance(it.widget, PairsEdit)):
                width = _COLUMNS if isinstance(editor.widget, PairsEdit) else 1
                if across + width > _COLUMNS:
                    down, across = down + 1, 0
                cell = self._cells[editor.field.name]
                self._grid.addWidget(cell, down, across, 1, width, Qt.AlignmentFlag.AlignBottom)
                cell.show()
                across += width
            down += 1
        rest = [it for it in self.editors if it not in shown and it.field is not NOTES]
        for editor in rest:
            self._cells[editor.field.name].setParent(self)
            self._cells[editor.field.name].hide()
        self.more.setVisible(bool(rest))

    def _work_out(self) -> None:
        try:
            draft = self._who and draft_sheet(
                self._who, changes(self.editors), with_changes=self._with_changes
            )
        except Refused as refusal:
            self.working.setText(str(refusal))
        else:
            self.working.setText(self._system.derived_values(draft) if draft else "")
            for editor in self.editors if draft else ():
                unit, caption = editor.field.unit, self._cells[editor.field.name].findChild(Label)
                if unit and caption:
                    caption.setText(f"{editor.field.label} ({unit(draft)})")
        self.changed.emit()


class FormHolder(QFrame):
    """The place of a form that comes and goes with what is chosen."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "clear")
        self._column = column()
        self.setLayout(self._column)
        self.form: FieldsForm | None = None

    def hold(self, form: FieldsForm | None) -> None:
        if self.form:
            self._column.removeWidget(self.form)
            self.form.hide()
            self.form.deleteLater()
        self.form = form
        if form:
            self._column.addWidget(form)


def readable(editors: Sequence[Editor], complain: Complain, *, with_changes: bool = False) -> bool:
    """Return whether every field can be read. If not, move the focus to the first that cannot."""
    for editor in editors:
        try:
            is_change = with_changes and editor.field.read_change(editor.text) is not None
            if (editor.changed or editor.field is NAME) and not is_change:
                editor.field.read(editor.text)
        except Refused as refusal:
            complain(str(refusal))
            editor.widget.setFocus()
            if isinstance(editor.widget, QLineEdit):
                editor.widget.selectAll()
            return False
    return True


def count_in(editor: Editor) -> int:
    return cast(int, COUNT.read(editor.text or "1"))
