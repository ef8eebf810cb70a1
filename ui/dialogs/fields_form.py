"""A character's fields as a form: the few that matter first, and the rest on request."""

from collections.abc import Container, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLineEdit

from tracker.rules.engine import draft_sheet
from tracker.rules.model import Character, World, limits
from tracker.rules.queries import known_abilities, weapons_as_read
from tracker.rules.spec import COUNTERS, Field, RuleSystem, Whole
from tracker.rules.systems import (
    ABILITIES,
    ABOUT,
    COUNT,
    NAME,
    NOTES,
    ROLE,
    fields_of,
    non_default_texts,
)
from tracker.rules.text import Refused
from ui.dialogs.growth_table import GrowthTable
from ui.kit import (
    GAP,
    ChoiceRow,
    Editor,
    Label,
    LineEdit,
    PairsEdit,
    button,
    captioned,
    changes,
    clear_layout,
    column,
    frame,
    row,
    set_look,
)
from ui.session import Complain

_COLUMNS = 5


class FieldsForm(QFrame):
    """A character's fields. At first it shows the chief ones, and those that are set."""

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
        self._system, self._character = system, group[0] if len(group) == 1 else None
        self._with_changes, self._is_blank = with_changes, self._character == system.blank()
        self._draft: Character | None = None
        ours = [character for character in group if character.system == system.key]
        fields = fields or [each for each in fields_of(system) if each not in (NAME, COUNTERS)]
        self.editors = [
            Editor.of(field, set(map(field.text_of, ours if field in system.fields else group)))
            for field in fields
        ]
        self.by_name = {editor.field.name: editor for editor in self.editors}
        self.growth = self._make_growth_table()
        self.editors = list(self.by_name.values())
        self._cells = {
            name: editor.widget if editor.widget is self.growth else editor.labelled()
            for name, editor in self.by_name.items()
            if not editor.focus_instead
        }
        self.left = self._make_entry_for_what_is_left()
        chief = system.chief_fields or [each.name for each in system.fields]
        if ours and all(each.is_vehicle for each in ours):
            chief = [name for name in chief if name not in system.fields_for_people]
        self._first = {
            ROLE.name,
            ABOUT.name,
            ABILITIES.name,
            *chief,
            *(each.name for each in fields if each.taken_from and with_changes),
            *(non_default_texts(self._character, fields) if self._character else ()),
        }
        self.working = Label(look="muted", wrap=True)
        self.weapons = Label(look="muted", wrap=True)
        self.more = button("More fields", self.open_out, "link")
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(GAP + 4)
        self._grid.setHorizontalSpacing(GAP + 4)
        for place in range(_COLUMNS):
            self._grid.setColumnStretch(place, 1)
        self._grid.setContentsMargins(0, 0, 0, 0)
        notes = (self._cells[NOTES.name], 1)
        self.setLayout(
            column(
                self._grid, self.weapons, row((self.working, 1), self.more), notes, spacing=GAP + 4
            )
        )
        self._arrange(everything=False)
        for editor in self.editors:
            editor.on_change(self._work_out)
        self._work_out()

    def open_out(self) -> None:
        self._arrange(everything=True)

    def offer_abilities(self, world: World) -> None:
        editor = self.by_name[ABILITIES.name]
        if isinstance(editor.widget, LineEdit):
            known = known_abilities(world, [self._character or self._system.blank()])
            editor.widget.offer([each.name for each, _ in known], joiner=", ")
            editor.widget.setCursorPosition(0)

    def mark(self, assumed: Container[str]) -> None:
        for name, cell in self._cells.items():
            if name in assumed and (caption := cell.findChild(Label)):
                caption.setText(f"{caption.text()}?")
                set_look(caption, "doubt")

    def _make_growth_table(self) -> GrowthTable | None:
        """Put the table in place of the editor of its awards, if the form is for one character."""
        rules = self._system.growth
        if not (rules and self._character and rules.awards.name in self.by_name):
            return None
        table = GrowthTable(
            rules, [self.by_name[each.name] for each in rules.starts], self._character
        )
        self.by_name[rules.awards.name] = Editor(
            rules.awards, rules.awards.text_of(self._character), widget=table
        )
        return table

    def _make_entry_for_what_is_left(self) -> LineEdit | None:
        """Put an entry for what is left of a pool beside the one for what it has lost."""
        taken = next((each for each in self.editors if each.field.taken_from), None)
        if not (taken and self._character):
            return None
        left = LineEdit(taken.field.left_label, letters=6)
        left.textEdited.connect(partial(self._take_what_is_left, taken))
        cells = captioned(left), self._cells[taken.field.name]
        self._cells[taken.field.name] = frame(row(*((each, 1) for each in cells)))
        return left

    def _take_what_is_left(self, taken: Editor, text: str) -> None:
        """Turn what is left into damage taken. Invalid text goes there too, to be refused."""
        assert taken.field.taken_from is not None
        most = taken.field.taken_from(self._draft or self._character)
        try:
            taken.text = str(most - Whole(-limits.DAMAGE, most).read(text))
        except Refused:
            taken.text = f"{most} − {text}"

    def _width_in_columns(self, editor: Editor) -> int:
        if isinstance(editor.widget, PairsEdit | GrowthTable) or editor.field is ABILITIES:
            return _COLUMNS
        if editor.field is ABOUT:
            return _COLUMNS - 1
        if isinstance(editor.widget, ChoiceRow):
            return 1 + sum(len(each.text()) + 2 for each in editor.widget.buttons.values()) // 22
        if isinstance(editor.widget, QCheckBox):
            return 1 + len(editor.field.label) // 20
        return 2 if self.left and editor.field.taken_from else 1

    def _arrange(self, *, everything: bool) -> None:
        while self._grid.takeAt(0):
            pass
        placed = [
            it for it in self.editors if it.field.name in self._cells and it.field is not NOTES
        ]
        shown = [it for it in placed if everything or it.field.name in self._first]
        if not everything:
            shown.sort(key=lambda editor: self._width_in_columns(editor) == _COLUMNS)
        down = 0
        for section, editors in groupby(shown, lambda it: it.field.section if everything else ""):
            if section:
                heading = Label(section, "heading")
                heading.setContentsMargins(0, GAP, 0, 0)
                self._grid.addWidget(heading, down, 0, 1, _COLUMNS)
            down, across = down + 1, 0
            for editor in sorted(editors, key=lambda it: self._width_in_columns(it) == _COLUMNS):
                width = self._width_in_columns(editor)
                if across + width > _COLUMNS:
                    down, across = down + 1, 0
                cell = self._cells[editor.field.name]
                self._grid.addWidget(cell, down, across, 1, width, Qt.AlignmentFlag.AlignBottom)
                cell.show()
                across += width
            down += 1
        rest = [it for it in placed if it not in shown]
        for editor in rest:
            self._cells[editor.field.name].setParent(self)
            self._cells[editor.field.name].hide()
        self.more.setVisible(bool(rest))

    def _work_out(self) -> None:
        """Show what follows from the fields, or else what is wrong with one of them."""
        self._draft, fault = None, first_fault(self.editors, with_changes=self._with_changes)
        message = fault[1] if fault else ""
        try:
            if self._character:
                self._draft = draft_sheet(
                    self._character, changes(self.editors), with_changes=self._with_changes
                )
        except Refused as refusal:
            message = str(refusal)
        if self._is_blank and self.growth and self._draft and self.growth.suggest_unit(self._draft):
            return  # The change of unit has had everything worked out again.
        draft = self.growth.show_totals(self._draft) if self.growth and self._draft else self._draft
        is_a_row_unfinished = bool(fault and fault[0].widget is self.growth)
        if draft and (not message or is_a_row_unfinished):
            message, fault = self._system.derived_values(draft), None
        set_look(self.working, "fault" if fault or (message and not draft) else "muted")
        self.working.setText(message)
        if draft:
            self.weapons.setText("\n".join(weapons_as_read(draft)))
        self.weapons.setVisible(bool(self.weapons.text()))
        taken = next((each.field for each in self.editors if each.field.taken_from), None)
        if self.left and draft and taken and taken.taken_from and not self.left.hasFocus():
            self.left.setText(str(taken.taken_from(draft) - getattr(draft, taken.attribute)))
        self.changed.emit()


class FormHolder(QFrame):
    """Holds one form at a time, which is replaced when another character is chosen."""

    def __init__(self) -> None:
        super().__init__()
        self._column = column()
        self.setLayout(self._column)
        self.form: FieldsForm | None = None

    def hold(self, form: FieldsForm | None) -> None:
        clear_layout(self._column)
        self.form = form
        if form:
            self._column.addWidget(form)


def first_fault(
    editors: Sequence[Editor], *, with_changes: bool = False
) -> tuple[Editor, str] | None:
    """Return the first changed editor whose text cannot be read, with the reason."""
    for editor in editors:
        try:
            needs_reading = editor.changed or editor.field is NAME
            if needs_reading and not (
                with_changes and editor.field.read_change(editor.text) is not None
            ):
                editor.field.read(editor.text)
        except Refused as refusal:
            return editor, str(refusal)
    return None


def readable(editors: Sequence[Editor], complain: Complain, *, with_changes: bool = False) -> bool:
    """Return whether every field can be read. If not, move the focus to the first that cannot."""
    if fault := first_fault(editors, with_changes=with_changes):
        complain(fault[1])
        widget = fault[0].focus_instead or fault[0].widget
        widget.setFocus()
        if isinstance(widget, QLineEdit):
            widget.selectAll()
    return fault is None


def count_in(editor: Editor) -> int | None:
    """Return how many numbered copies are wanted, or None for one character."""
    count: int = COUNT.read(editor.text or "1")
    return count if count > 1 else None
