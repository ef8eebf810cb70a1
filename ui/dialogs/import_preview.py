"""The dialog in which the GM checks and corrects an import before it is applied."""

from pathlib import Path

from PySide6.QtCore import QRect, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QTableWidgetItem, QWidget

from tracker.exchange.imported_sheet import Span
from tracker.exchange.paste import Source
from tracker.exchange.result import ImportPlan
from tracker.exchange.review import Passage, Review
from tracker.exchange.shared_rules import SharedRules, shared_rules
from tracker.rules.systems import ROLE, ROLES, SYSTEMS
from tracker.rules.text import Refused, count_with_noun, join_words
from tracker.store import LibraryEntry
from ui.changes import Changed
from ui.controllers.bundle import Controllers
from ui.dialogs.base import Dialog
from ui.dialogs.import_pointing import PointingPane
from ui.dialogs.import_sheet import SheetPane
from ui.kit import (
    EDGE,
    GAP,
    Combo,
    Flow,
    Label,
    PlainTable,
    check_box,
    column,
    frame,
    named,
    row,
    set_look,
    theme,
)
from ui.session import refusals_to

_MAX_REMARKS = 200
_ENCODINGS = (
    ("Find it for me", ""),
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
_PARTY_SIZES = range(2, 9)
_TICKED = Qt.CheckState.Checked
_LIST_WIDTH, _SHEET_WIDTH, _FORM_WIDTH = 280, 344, 660
_NAME_WIDTH, _WRAPPED = 120, Qt.TextFlag.TextWordWrap
_MOST_LINES_OF_REMARKS, _LINE_OF_REMARKS, _SHORT_LINE = 4, 600, 280


class ImportPreview(Dialog):
    def __init__(self, window: QWidget, control: Controllers, source: Source) -> None:
        super().__init__(window, control, "Import characters")
        self._source, self._review = source, Review(source, self.session.world)
        self._passages: list[Passage] = []
        self._shown_row = 0
        self.title = Label(look="title", wrap=True)
        systems = ((each.label, key) for key, each in SYSTEMS.items())
        self.system = Combo("Game for those who name none", (("Choose…", ""), *systems))
        self.encoding = Combo("Encoding", _ENCODINGS)
        self.role = Combo(
            "Everyone is", (("As listed", ""), *((it, key) for key, it in ROLES.items()))
        )
        self._captioned = {
            each: frame(row(Label(each.accessibleName(), "field"), each))
            for each in (self.system, self.encoding, self.role)
        }
        self.notes = check_box("Put the other columns in the notes")
        self.update_known = check_box("Update characters who have the same name")
        self.with_rules, self._rules = check_box("Its definitions and tables too"), SharedRules()
        self.with_rules.setChecked(True)
        self.table = PlainTable("Characters to add", ("Name", "Role", "Doubts"), headed=False)
        self.pointing = PointingPane(self.session, self._review, self._apply_corrections)
        self.sheet = SheetPane()
        self.remarks = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Remarks")
        self.remarks.setProperty("look", "bare")
        self._arrange()
        self._correction_timer = QTimer(self, singleShot=True, interval=250)
        self._correction_timer.timeout.connect(self._apply_corrections)
        for combo in (self.system, self.encoding):
            combo.currentIndexChanged.connect(self._read_source)
        self.notes.toggled.connect(self._read_source)
        self.update_known.toggled.connect(self._update_summary)
        self.with_rules.toggled.connect(self._update_summary)
        self.role.currentIndexChanged.connect(self._give_role)
        self.table.itemSelectionChanged.connect(self._on_row_selected)
        self.table.steer_from(self.sheet.count.widget)
        self.table.itemChanged.connect(self._on_tick_changed)
        self.pointing.reread.connect(self._show_result)
        self.sheet.changed.connect(self._correction_timer.start)
        self.sheet.unfolded.connect(self._share_the_width)
        self.sheet.unfolded.connect(self._apply_corrections)
        self.session.watch(Changed.ROSTER | Changed.SHEETS, self._update_summary)
        self._read_source()
        if self._is_the_first_party():
            self.role.setCurrentIndex(self.role.findData("pc"))
        (self.sheet.count.widget if self.sheet.reviewed else self.pointing.text).setFocus()

    def _is_the_first_party(self) -> bool:
        """Return whether an empty campaign gets a few characters who are foes only by default."""
        found = self._review.result.candidates
        return (
            not self.session.world.characters
            and len(found) in _PARTY_SIZES
            and all(
                each.sheet.default_role == "foe"
                and ROLE.name not in each.sheet.fields
                and each.sheet.count == 1
                and not each.character.is_vehicle
                for each in found
            )
        )

    def _arrange(self) -> None:
        self.table.setFixedWidth(theme.px(_LIST_WIDTH))
        self.table.setWordWrap(True)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.table.horizontalHeader()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place, width in ((1, 56), (2, 36)):
            self.table.setColumnWidth(place, theme.px(width))
        self._sheet_side = frame(column(self.sheet), "side")
        self.sheet.setContentsMargins(EDGE, 0, 0, 0)
        self._text_side = frame(column(self.pointing), "side")
        self._panes = row(self.table, (self._text_side, 1), self._sheet_side, spacing=EDGE)
        options = Flow(
            self._captioned[self.system],
            self._captioned[self.encoding],
            self.notes,
            self.update_known,
            self.with_rules,
            gap=EDGE,
        )
        head = column(row((self.title, 1), self._captioned[self.role]), options, spacing=GAP // 2)
        buttons = ("Save to the library", self._save_to_library), ("Import", self._import)
        self.arrange(column(head, (self._panes, 1), spacing=GAP + 4), (1340, 720), *buttons)

    def _read_source(self) -> None:
        self._apply_corrections()
        review = self._review
        choices = review.choices._replace(
            system=self.system.currentData(),
            encoding=self.encoding.currentData(),
            notes=self.notes.isChecked(),
        )
        with self.session.long_work("Reading it") as progress:
            review.read(choices, progress)
        self.pointing.invite()
        self._show_result()

    def _show_result(self, around: Span | None = None) -> None:
        """Show a new reading. It opens at the character whose text was pointed at, if any was."""
        review, result = self._review, self._review.result
        self._find_the_rules()
        self._captioned[self.system].setVisible(result.needs_system or bool(review.choices.system))
        self._captioned[self.encoding].setVisible(
            review.has_bad_encoding or bool(result.guessed_encoding or review.choices.encoding)
        )
        self._captioned[self.role].setVisible(len(result.candidates) > 1)
        self.notes.setVisible(result.has_extra_columns)
        before = self.sheet.reviewed and self.sheet.reviewed.edits
        self._passages = passages = review.passages()

        def fitness(index: int) -> tuple[bool, ...]:
            (start, end), reviewed = passages[index]
            is_pointed_at = bool(around and start < around[1] and around[0] < end)
            is_the_same = bool(reviewed and reviewed.edits is before)
            is_as_before = bool(around) and index == self._shown_row
            return is_pointed_at and bool(reviewed), is_the_same, is_pointed_at, is_as_before

        self._shown_row = max(range(len(passages)), key=fitness, default=0)
        self.table.setVisible(len(passages) > 1 or (bool(passages) and not result.text))
        self._text_side.setVisible(bool(result.text))
        self._sheet_side.setVisible(bool(result.candidates))
        self._panes.removeWidget(self.remarks)
        self.pointing.under_text.removeWidget(self.remarks)
        if result.text:
            self.pointing.under_text.addWidget(self.remarks)
        else:
            self._panes.addWidget(self.remarks, 1)
        self._fill_table()
        self._show_selected(around)

    def _share_the_width(self) -> None:
        """Give the form the room that it needs. With no text beside it, it always has that."""
        is_wide = self.sheet.is_unfolded or self._text_side.isHidden()
        self._sheet_side.setFixedWidth(theme.px(_FORM_WIDTH if is_wide else _SHEET_WIDTH))
        self.pointing.set_narrow(is_narrow=is_wide and not self.table.isHidden())
        self.pointing.setContentsMargins(0 if self.table.isHidden() else EDGE, 0, 0, 0)
        set_look(self._text_side, "clear" if self.table.isHidden() else "side")

    def _find_the_rules(self) -> None:
        self._rules = shared_rules(self._review.result.source_world, self.session.world)
        self.with_rules.setText(f"Import its {self._rules} too")
        self.with_rules.setVisible(bool(self._rules.orders))

    def _give_role(self) -> None:
        if self._apply_corrections():
            with refusals_to(self.fault.say):
                self._review.give_role(self.role.currentData())
                self._fill_table()
                self._show_selected()

    def _fill_table(self) -> None:
        with QSignalBlocker(self.table):
            self.table.setRowCount(len(self._passages))
            for index in range(len(self._passages)):
                self._fill_row(index)
            self.table.choose(self._shown_row)

    def _fill_row(self, index: int) -> None:
        name, role, doubts = QTableWidgetItem("Text that was not read"), "", 1
        if reviewed := self._passages[index].reviewed:
            character, sheet = reviewed.candidate.character, reviewed.candidate.sheet
            name.setText(f"{character.name} × {sheet.count}" if sheet.count > 1 else character.name)
            is_included = reviewed.candidate.is_included
            name.setCheckState(_TICKED if is_included else Qt.CheckState.Unchecked)
            role, doubts = ROLES[character.role], len(sheet.doubts)
        mark = QTableWidgetItem()
        if doubts:
            mark.setIcon(theme.icon("triangle-alert", "warn"))
            for use in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
                mark.setData(use, count_with_noun(doubts, "doubt"))
        with QSignalBlocker(self.table):
            for place, item in enumerate((name, QTableWidgetItem(role), mark)):
                self.table.setItem(index, place, item)
        # Qt's own measure of a wrapped name leaves out the padding.
        room = QRect(0, 0, theme.px(_NAME_WIDTH), 0)
        place_of_name = QFontMetrics(theme.font()).boundingRect(room, _WRAPPED, name.text())
        self.table.setRowHeight(index, place_of_name.height() + theme.px(16))

    def _on_tick_changed(self, item: QTableWidgetItem) -> None:
        if reviewed := self._passages[item.row()].reviewed:
            reviewed.include(is_included=item.checkState() == _TICKED)
        self._update_summary()

    def _on_row_selected(self) -> None:
        """Show the selected character, or stay on the previous one if a correction is invalid."""
        if self.table.chosen >= 0 and self._apply_corrections():
            self._shown_row = self.table.chosen
            self.pointing.invite()
            self._show_selected()
        else:
            with QSignalBlocker(self.table):
                self.table.choose(self._shown_row)

    def _show_selected(self, around: Span | None = None) -> None:
        passage = self._passages[self._shown_row] if self._passages else None
        self.sheet.show_character(passage.reviewed if passage else None)
        self.sheet.setVisible(bool(self.sheet.reviewed))
        self._correction_timer.stop()
        self._share_the_width()
        if passage and self._review.result.text:
            self.pointing.show_passage(passage, around)
        self._update_summary()

    def _apply_corrections(self) -> bool:
        """Apply what the GM has typed to the character shown, and return whether it was valid."""
        self._correction_timer.stop()
        try:
            self.sheet.apply()
        except Refused as refusal:
            self.fault.say(str(refusal))
            return False
        if self.sheet.reviewed:
            self._fill_row(self._shown_row)
            self._update_summary()
        return True

    def _plan_import(self) -> ImportPlan:
        update = self.update_known.isChecked()
        plan = self._review.result.plan_import(self.session.world, update=update)
        return plan._replace(rules=self._rules) if self.with_rules.isChecked() else plan

    def _update_summary(self) -> None:
        """Refresh the title, the remarks and the buttons to match what would be imported."""
        result = self._review.result
        try:
            plan = self._plan_import()
        except Refused as refusal:
            self.fault.say(str(refusal))
            return
        count = len(plan.updates) + len(plan.additions.sheets)
        games = join_words(
            list(dict.fromkeys(SYSTEMS[it.character.system].label for it in result.candidates))
        )
        source = self._source.name if isinstance(self._source, Path) else "the pasted text"
        found = f"{count_with_noun(count, f'{games} character'.strip())} from {source}"
        self.title.setText(found if result.candidates else f"No character was found in {source}")
        self.update_known.setVisible(bool(plan.rename_remarks or plan.updates))
        self._show_remarks(plan)
        is_partial = bool(result.faults and result.candidates)
        self.fault.say("What cannot be read will be left out." if is_partial else "")
        self.buttons["Save to the library"].setEnabled(bool(count))
        self.buttons["Import"].setEnabled(bool(count or plan.rules.orders))

    def _show_remarks(self, plan: ImportPlan) -> None:
        """List the remarks that stand beside no text and no character."""
        result = self._review.result
        general = [each for each in result.general_remarks if not (each.span and each.is_doubt)]
        assumed = [each.text for each in general if each.status == "assumed"]
        unused = [each.text for each in general if each.status != "assumed"]
        sections = (
            ("Cannot be read", result.faults),
            ("Updated", list(map(str, plan.updates))),
            ("Assumed", [*assumed, *plan.rename_remarks]),
            ("Not used", [*unused, *self._rules.remarks]),
        )
        lines = [f"{heading}: {it}" for heading, texts in sections for it in texts[:_MAX_REMARKS]]
        if (text := ("\n" if result.text else "\n\n").join(lines)) != self.remarks.toPlainText():
            self.remarks.setPlainText(text)
        self.remarks.setVisible(bool(lines) or not result.text)
        metrics = self.remarks.fontMetrics()
        room = theme.px(_LINE_OF_REMARKS if self.pointing.text.has_margin else _SHORT_LINE)
        rows = sum(1 + metrics.horizontalAdvance(it) // room for it in lines[:10])
        height = min(rows, _MOST_LINES_OF_REMARKS) * (metrics.lineSpacing() + 1) + theme.px(12)
        self.remarks.setMinimumHeight(height)
        self.remarks.setMaximumHeight(height if result.text else theme.px(4_000))

    def _save_to_library(self) -> None:
        if self._apply_corrections():
            entries = (
                LibraryEntry.of(each.character, (), self._review.result.source_world.definitions)
                for each in self._review.result.candidates
                if each.is_included
            )
            self.control.keeping.keep(entries, self.title.setText, self.fault.say)

    def _import(self) -> None:
        with refusals_to(self.fault.say):
            if self._apply_corrections():
                self._find_the_rules()  # The GM may have made one of the same name meanwhile.
                self.finish(
                    self.control.bookkeeping.import_characters(self._plan_import(), self.fault.say)
                )
