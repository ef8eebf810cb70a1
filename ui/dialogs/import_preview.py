"""What an import will add, assume and leave out, to be corrected before it does."""

from pathlib import Path
from typing import cast

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QPlainTextEdit, QTableWidgetItem, QWidget

from tracker.exchange.result import Arrival, ImportPlan, Intake
from tracker.exchange.sources import ImportChoices, Undecodable, read_source
from tracker.rules.systems import COUNT, NAME, ROLE, ROLES, SYSTEMS
from tracker.rules.text.refusal import Refused
from tracker.rules.text.words import counted, listed, shortened
from tracker.store.library import LibraryEntry
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.dialogs.base import Dialog
from ui.dialogs.fields_form import FieldsForm, FormHolder, count_in
from ui.dialogs.source_text import SourceText, key_to_the_marks
from ui.kit.controls import Combo, Label, LineEdit, check_box, named
from ui.kit.editors import Editor, changes
from ui.kit.layouts import captioned, column, frame, row, scrolling
from ui.kit.plain_table import PlainTable
from ui.kit.theme import GAP, theme

_MOST_REMARKS = 200
_ENCODINGS = (
    ("as Winded finds", ""),
    ("Western", "windows-1252"),
    ("Central European", "windows-1250"),
    ("Cyrillic", "windows-1251"),
    ("Greek", "windows-1253"),
    ("Turkish", "windows-1254"),
    ("Old Macintosh", "mac-roman"),
    ("Japanese", "cp932"),
    ("Simplified Chinese", "gbk"),
    ("Traditional Chinese", "big5"),
    ("Korean", "cp949"),
    ("UTF-16", "utf-16-le"),
)
_TICKED = Qt.CheckState.Checked


class ImportPreview(Dialog):
    def __init__(self, window: QWidget, control: Controllers, source: Path | str) -> None:
        super().__init__(window, control, "Import characters")
        self._source, self._intake = source, Intake(self.session.world)
        self._arrival: Arrival | None = None
        self.title = Label(look="title", wrap=True)
        systems = ((each.label, key) for key, each in SYSTEMS.items())
        self.system = Combo("System for rows that name none", (("choose…", ""), *systems))
        self.encoding = Combo("Encoding", _ENCODINGS)
        self.role = Combo(
            "Everyone is", (("as listed", ""), *((it, key) for key, it in ROLES.items()))
        )
        self._choices = {
            it: captioned(it.accessibleName(), it) for it in (self.system, self.encoding, self.role)
        }
        self.notes = check_box("Put the other columns in the notes")
        self.update_known = check_box("Update those of the same name")
        self.table = PlainTable("Characters to add", ("Name", "How many", "Role"))
        self.text = SourceText()
        self._key = Label(look="caption", rich=True)
        self._text_pane = frame(column((self.text, 1), self._key))
        self.name, self.count = Editor(NAME), Editor(COUNT, blank="1")
        self.holder = FormHolder()
        self.remarks = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Remarks")
        self.remarks.setFixedHeight(theme.px(96))
        self._arrange()
        for combo in (self.system, self.encoding):
            combo.currentIndexChanged.connect(self._read)
        self.notes.toggled.connect(self._read)
        self.update_known.toggled.connect(self._tell)
        self.role.currentIndexChanged.connect(self._give_everyone_a_role)
        self.table.itemSelectionChanged.connect(self._choose)
        self.table.steer_from(self.count.widget)
        self.table.itemChanged.connect(self._follow_ticks)
        self.name.on_change(self._correct_soon)
        self.count.on_change(self._correct_soon)
        self._soon = QTimer(self, singleShot=True, interval=250)
        self._soon.timeout.connect(self._correct)
        self.session.watch(Changed.ROSTER | Changed.SHEETS, self._tell)
        self._read()
        self.count.widget.setFocus()

    def _arrange(self) -> None:
        head = row((self.title, 1), self.notes, self.update_known, *self._choices.values())
        named_and_counted = row((self.name.labelled(), 1), self.count.labelled())
        self._detail = scrolling(column(named_and_counted, (self.holder, 1)))
        middle = row(
            (column((self.table, 2), (self._text_pane, 5)), 2), (self._detail, 3), spacing=2 * GAP
        )
        choices = ("Keep in the library", self._keep), ("Import", self._import)
        self.arrange(column(head, (middle, 1), self.remarks), (1120, 660), *choices)

    def _read(self) -> None:
        choices = ImportChoices(
            self.system.currentData(), self.encoding.currentData(), self.notes.isChecked()
        )
        world, undecodable = self.session.world, False
        try:
            with self.session.long_work("Reading it") as progress:
                intake = read_source(self._source, world, choices, progress)
        except Refused as refusal:
            intake, undecodable = (
                Intake(world, faults=[str(refusal)]),
                isinstance(refusal, Undecodable),
            )
        self._intake, self._arrival = intake, None
        self._choices[self.system].setVisible(intake.needs_system or bool(choices.system))
        self._choices[self.encoding].setVisible(
            undecodable or bool(intake.encoding or choices.encoding)
        )
        self._choices[self.role].setVisible(len(intake.arrivals) > 1)
        self.notes.setVisible(intake.has_spare_columns)
        self.table.setVisible(
            len(intake.arrivals) > 1 or not any(it.reading.text for it in intake.arrivals)
        )
        self._detail.setVisible(bool(intake.arrivals))
        self._give_everyone_a_role()

    def _give_everyone_a_role(self) -> None:
        if self._correct():
            for arrival in self._intake.arrivals if self.role.currentData() else ():
                arrival.correct({ROLE.name: self.role.currentData()})
            with QSignalBlocker(self.table):
                self.table.setRowCount(len(self._intake.arrivals))
                for place in range(self.table.rowCount()):
                    self._list(place)
                self.table.resizeColumnsToContents()
                self.table.choose(max(0, self.table.chosen))
            self._show()

    def _list(self, place: int) -> None:
        arrival = self._intake.arrivals[place]
        cells = (
            shortened(arrival.character.name, 32),
            str(arrival.reading.count),
            ROLES[arrival.character.role],
        )
        with QSignalBlocker(self.table):
            for across, text in enumerate(cells):
                item = QTableWidgetItem(text)
                if not across:
                    item.setCheckState(_TICKED if arrival.wanted else Qt.CheckState.Unchecked)
                self.table.setItem(place, across, item)

    def _follow_ticks(self, item: QTableWidgetItem) -> None:
        self._intake.arrivals[item.row()].wanted = item.checkState() == _TICKED
        self._tell()

    def _choose(self) -> None:
        if self._correct():
            self._show()
        else:
            with QSignalBlocker(self.table):
                self.table.choose(self._place)

    def _show(self) -> None:
        arrivals, self._place, form = self._intake.arrivals, max(0, self.table.chosen), None
        self._arrival = arrival = arrivals[self._place] if arrivals else None
        if arrival:
            character, reading = arrival.character, arrival.reading
            self.name.text, self.count.text = (
                character.name,
                str(reading.count) * (reading.count > 1),
            )
            cast(LineEdit, self.count.widget).selectAll()
            form = FieldsForm(SYSTEMS[character.system], [character])
            form.mark({each.field for each in reading.remarks})
            form.changed.connect(self._correct_soon)
            self.text.show_reading(reading)
            self._key.setText(key_to_the_marks())
            self._as_read = character, dict(reading.fields)
        self.holder.hold(form)
        if form:
            form.tab_between(self.count.widget, self.remarks)
        self._text_pane.setVisible(bool(arrival and arrival.reading.text))
        self._tell()

    def _correct_soon(self) -> None:
        self._soon.start()

    def _correct(self) -> bool:
        """Takes over what the GM has typed, and says whether it could be read."""
        self._soon.stop()
        arrival, form = self._arrival, self.holder.form
        if not (arrival and form):
            return True
        try:
            count = count_in(self.count)
            arrival.character, arrival.reading.fields = self._as_read[0], dict(self._as_read[1])
            arrival.correct(changes(form.editors) | {NAME.name: self.name.text})
        except Refused as refusal:
            self.fault.say(str(refusal))
            return False
        arrival.reading.count = count
        self._list(self._place)
        self._tell()
        return True

    def _landing(self) -> ImportPlan:
        return self._intake.landing(self.session.world, update=self.update_known.isChecked())

    def _tell(self) -> None:
        intake = self._intake
        try:
            landing = self._landing()
        except Refused as refusal:
            self.fault.say(str(refusal))
            return
        count = len(landing.updates) + len(landing.newcomers.sheets)
        games = listed(
            list(dict.fromkeys(SYSTEMS[it.character.system].label for it in intake.arrivals))
        )
        source = "the pasted text" if isinstance(self._source, str) else self._source.name
        self.title.setText(f"{counted(count, f'{games} character'.strip())} from {source}")
        self.update_known.setVisible(bool(landing.renamed or landing.updates))
        sections = (
            ("Cannot be read", intake.faults),
            ("Updated", list(map(str, landing.updates))),
            ("Assumed", [*intake.assumed, *landing.renamed]),
            ("Not used", intake.unused),
        )
        remarks = [
            f"{heading}: {line}" for heading, lines in sections for line in lines[:_MOST_REMARKS]
        ]
        self.remarks.setPlainText("\n".join(remarks) or "Everything was read as it stands.")
        partly = bool(intake.faults and intake.arrivals)
        self.fault.say(
            "What cannot be read will be left out. Mend the source to import it all." * partly
        )
        for name in ("Keep in the library", "Import"):
            self.buttons[name].setEnabled(bool(count))

    def _keep(self) -> None:
        if self._correct():
            group = (
                LibraryEntry.of(each.character) for each in self._intake.arrivals if each.wanted
            )
            self.control.keeping.keep(group, self.title.setText, self.fault.say)

    def _import(self) -> None:
        try:
            if self._correct():
                self.finish(self.control.bookkeeping.enlist(self._landing(), self.fault.say))
        except Refused as refusal:
            self.fault.say(str(refusal))
