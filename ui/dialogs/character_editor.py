"""Adding and editing characters, in a form made from their system's fields."""

from itertools import groupby
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QWidget

from tracker.rules.engine.roster import drafted
from tracker.rules.engine.transaction import names_of
from tracker.rules.model.world import Character
from tracker.rules.spec.fields import Field
from tracker.rules.spec.system import RuleSystem
from tracker.rules.systems import COUNT, GAME, NAME, NOTES, SYSTEMS, fields_of
from tracker.rules.text.refusal import Refused
from ui.controllers.bundle import Controllers
from ui.dialogs.base import Dialog
from ui.kit.controls import Combo, Label
from ui.kit.editors import Editor, changes
from ui.kit.layouts import STRETCH, captioned, column, frame, row
from ui.kit.theme import GAP

_COLUMNS = 5
_SIZE = (760, 620)


class _Fields(QFrame):
    """Every field but the name."""

    def __init__(self, system: RuleSystem[Any], group: list[Character]) -> None:
        super().__init__()
        self.setProperty("look", "clear")
        self._system, self._who = system, group[0] if len(group) == 1 else None
        ours = [who for who in group if who.system == system.key]
        self.editors = [
            Editor.of(field, set(map(field.text_of, ours if field in system.fields else group)))
            for field in fields_of(system)
            if field is not NAME
        ]
        self.working = Label(look="strong", wrap=True)
        self._captions: dict[Field, Label] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(GAP // 2)
        for place in range(_COLUMNS):
            grid.setColumnStretch(place, 1)
        for section, editors in groupby(self.editors, lambda editor: editor.field.section):
            if section:
                heading = Label(section.upper(), "heading")
                heading.setContentsMargins(0, GAP, 0, 0)
                grid.addWidget(heading, grid.rowCount(), 0, 1, _COLUMNS)
            first = grid.rowCount()
            for place, editor in enumerate(editors):
                if editor.field is NOTES:
                    grid.addWidget(self.working, first, 0, 1, _COLUMNS)
                    first += 1
                width = _COLUMNS if editor.field is NOTES else 1
                down, across = divmod(place, _COLUMNS)
                labelled = editor.labelled()
                grid.addWidget(
                    labelled, first + down, across, 1, width, Qt.AlignmentFlag.AlignBottom
                )
                if editor.field.unit and (caption := labelled.findChild(Label)):
                    self._captions[editor.field] = caption
                editor.on_change(self._work_out)
        self._work_out()

    def _work_out(self) -> None:
        try:
            draft = self._who and drafted(self._who, changes(self.editors))
        except Refused as refusal:
            self.working.say(str(refusal))
            return
        self.working.say(self._system.working(draft) if draft else "")
        for field, caption in self._captions.items():
            unit = f" ({field.unit(draft)})" if field.unit and draft else ""
            caption.setText(field.label + unit)


class _CharacterForm(Dialog):
    def _readable(self, editors: list[Editor]) -> bool:
        """Puts the keyboard on the first field that is not."""
        for editor in editors:
            try:
                if editor.changed or editor.field is NAME:
                    editor.field.read(editor.text)
            except Refused as refusal:
                self.fault.say(str(refusal))
                editor.widget.setFocus()
                if isinstance(editor.widget, QLineEdit):
                    editor.widget.selectAll()
                return False
        return True


class NewCharacter(_CharacterForm):
    def __init__(self, window: QWidget, control: Controllers) -> None:
        super().__init__(window, control, "Add a character")
        self.name, self.count = Editor(NAME), Editor(COUNT, blank="1")
        self.system = Combo("Rule system", ((each.label, key) for key, each in SYSTEMS.items()))
        roster = self.session.world.characters
        self.system.choose(roster[-1].system if roster else self.session.world.options[GAME.name])
        self.fields = self._blank_fields()
        head = row(
            (self.name.labelled(), 1), captioned("Rule system", self.system), self.count.labelled()
        )
        self._added = Label("Only the name is needed. The rest can wait.", "muted", wrap=True)
        self._body = column(head, self._added, self.fields, STRETCH)
        self.arrange(
            self._body,
            _SIZE,
            ("Add and start another", self._add_another),
            ("Add", self._add_and_close),
        )
        self.system.currentIndexChanged.connect(self._change_system)
        self.name.widget.setFocus()

    def _blank_fields(self) -> _Fields:
        system = SYSTEMS[self.system.currentData()]
        return _Fields(system, [system.blank()])

    def _change_system(self) -> None:
        old, self.fields = self.fields, self._blank_fields()
        typed = {editor.field: editor.text for editor in old.editors if editor.changed}
        self._body.replaceWidget(old, self.fields)
        old.hide()
        old.deleteLater()
        previous: QWidget = self.count.widget
        for editor in self.fields.editors:
            editor.text = typed.get(editor.field, editor.text)
            self.setTabOrder(previous, editor.widget)
            previous = editor.widget

    def _add(self) -> bool:
        if not self._readable([self.name, self.count, *self.fields.editors]):
            return False
        count = COUNT.read(self.count.text) if self.count.text else 1
        system, fields = self.system.currentData(), changes(self.fields.editors)
        return self.control.bookkeeping.add(self.name.text, system, fields, count, self.fault.say)

    def _add_and_close(self) -> None:
        self.finish(self._add())

    def _add_another(self) -> None:
        if self._add():
            self._added.setText(f"{self.name.text} is added. Who is next?")
            self.fault.say("")
            for editor in (self.name, self.count, *self.fields.editors):
                editor.reset()
            self.name.widget.setFocus()


class CharacterEditor(_CharacterForm):
    """What is changed is set for everyone selected. The system's fields are the first one's."""

    def __init__(self, window: QWidget, control: Controllers) -> None:
        super().__init__(window, control, "Edit")
        self._who, first = self.session.selection, self.session.selected[0]
        self._system, group = SYSTEMS[first.system], self.session.selected
        fields = _Fields(self._system, group)
        self.editors = fields.editors
        about = f"What you change here is set for {names_of(group)}."
        if others := [who for who in group if who.system != first.system]:
            about += f" {self._system.label}'s own fields leave out {names_of(others)}."
        head: QWidget = Label(about, wrap=True)
        if len(self._who) == 1:
            self.editors = [Editor(NAME, first.name), *self.editors]
            head = self.editors[0].labelled()
        self.arrange(column(frame(row(head)), fields, STRETCH), _SIZE, ("Save", self._save))
        self.editors[0].widget.setFocus()
        self.close_without(self._who)

    def _save(self) -> None:
        if self._readable(self.editors):
            fields = changes(self.editors)
            edit = self.control.bookkeeping.edit
            self.finish(edit(self._who, self._system, fields, self.fault.say))
