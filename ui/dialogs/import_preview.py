"""What an import will add, assume and leave out, before it does."""

from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tracker.exchange.intake import Intake
from tracker.exchange.sources import read_source
from tracker.rules.model.world import Character
from tracker.rules.systems import NOTES, ROLES, SYSTEMS
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import counted, shortened
from ui.controllers.bundle import Controllers
from ui.dialogs.base import Dialog
from ui.kit.controls import Combo, Label, named
from ui.kit.layouts import captioned, column, row
from ui.kit.plain_table import PlainTable

_MOST_REMARKS = 200


class ImportPreview(Dialog):
    def __init__(self, window: QWidget, control: Controllers, path: Path) -> None:
        super().__init__(window, control, "Import characters")
        self._path = path
        self._intake: Intake | None = None
        self.title = Label(look="title", wrap=True)
        systems = ((each.label, key) for key, each in SYSTEMS.items())
        self.system = Combo("System for rows that name none", (("choose…", ""), *systems))
        self._system_choice = captioned("System for rows that name none", self.system)
        self.table = PlainTable("Characters to add", ("Name", "System", "Role", "Fields"))
        self.remarks = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Remarks")
        body = column(row((self.title, 1), self._system_choice), (self.table, 3), (self.remarks, 2))
        self.arrange(body, (900, 560), ("Import", self._import))
        self.system.currentIndexChanged.connect(self._read)
        self._read()

    def _read(self) -> None:
        try:
            intake = read_source(self._path, self.session.world, self.system.currentData())
        except Refused as refusal:
            intake = Intake(self.session.world, faults=[str(refusal)])
        self._intake = intake
        self.title.setText(f"{counted(len(intake.characters), 'character')} from {self._path.name}")
        self._system_choice.setVisible(intake.needs_system or bool(self.system.currentData()))
        self.table.fill(
            (shortened(who.name, 40), SYSTEMS[who.system].label, ROLES[who.role], _given(who))
            for who in intake.characters
        )
        sections = (
            ("Cannot be read", intake.faults),
            ("Assumed", intake.assumed),
            ("Not used", intake.unused),
        )
        remarks = [
            "\n  • ".join([f"{heading} ({len(lines)})", *lines[:_MOST_REMARKS]])
            for heading, lines in sections
            if lines
        ]
        self.remarks.setPlainText("\n\n".join(remarks) or "Everything was read as it stands.")
        partly = intake.faults and intake.characters
        self.fault.say(
            "What cannot be read will be left out. Mend the file to import it all."
            if partly
            else ""
        )
        self.buttons["Import"].setEnabled(bool(intake.characters))

    def _import(self) -> None:
        if self._intake:
            self.finish(self.control.bookkeeping.enlist(self._intake, self.fault.say))


def _given(who: Character) -> str:
    system = SYSTEMS[who.system]
    blank = system.blank()
    texts = (
        (field.name, field.text_of(who), field.text_of(blank)) for field in (*system.fields, NOTES)
    )
    return ", ".join(
        f"{name} {shortened(text, 30)}" for name, text, default in texts if text != default
    )
