"""The page on which the GM pastes, checks and edits the campaign's tables."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy

from tracker.exchange.paste import Paste
from tracker.exchange.tables import read_tables
from tracker.exchange.tables.drafts import TableDrafts
from tracker.exchange.tables.pasted import PastedRow, PastedTable, Span, whole_span
from tracker.rules.model import Order
from tracker.rules.queries import row_choices
from tracker.rules.systems import systems_in_use
from tracker.rules.text import Refused, count_with_noun, quoted
from ui.kit import (
    EDGE,
    STRETCH,
    ConsequencesEdit,
    Label,
    LineEdit,
    PlainTable,
    WrappingTable,
    button,
    captioned,
    column,
    frame,
    named,
    row,
    theme,
)
from ui.session import Session, refusals_to

_INVITATION = (
    "Copy a table from a PDF, a web page or a spreadsheet, with its title, and press Paste "
    "tables. Several tables can go in one paste."
)
_BAD_TOTALS = "Write a row's totals as a number, a range like 1-20, or 61+."
_MOST_FAULTS = 3


class TablesPage(QFrame):
    complained = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._drafts = session, TableDrafts(session.world.tables)
        self._table: PastedTable | None = None
        self._row: PastedRow | None = None
        self.paste = button("Paste tables", self._paste)
        self.new = button("New table", self._add_table, "link")
        self.list = PlainTable("Tables", ("Table", "State"), headed=False)
        self.invitation = Label(_INVITATION, "muted", wrap=True)
        self.name, self.dice = LineEdit("Name"), LineEdit("Dice", letters=6)
        self.dice.offer(("1d5", "1d10", "1d20", "1d100", "1D", "2D", "3D"))
        self.per_degree = LineEdit("Per degree of failure", "nothing", 6)
        self.per_degree.offer(("+5", "+10", "+20"))
        self.remove = button("Remove table", self._remove_table, "link")
        self.faults = Label(look="fault", wrap=True)
        self.remarks = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Remarks")
        self.remarks.setProperty("look", "bare")
        self.rows = WrappingTable("Rows", ("Totals", "Text"), headed=False)
        self.totals = LineEdit("Totals", letters=6)
        self.text = named(QPlainTextEdit(tabChangesFocus=True), "The row's text")
        self.lines = ConsequencesEdit("What the row does", ())
        self.add_row = button("Add a row", self._add_row, "link")
        self.remove_row = button("Remove row", self._remove_row, "link")
        self.proposals = Label(look="muted", wrap=True)
        self.withdraw = button("Remove all proposals", self._withdraw, "link")
        self._arrange()
        QShortcut(QKeySequence.StandardKey.Paste, self, self._paste)
        self.list.itemSelectionChanged.connect(self._show_table)
        self.rows.itemSelectionChanged.connect(self._show_row)
        for entry in (self.name, self.dice, self.per_degree):
            entry.textChanged.connect(self._take_the_head)
        for signal in (self.totals.textChanged, self.text.textChanged):
            signal.connect(self._take_the_row)
        self.lines.changed.connect(self._take_the_lines)
        self._list(next(iter(self._drafts.tables), None))

    def _arrange(self) -> None:
        for each in (self.list, self.rows):
            each.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
            each.setMinimumHeight(theme.px(84))
        for box in (self.text, self.remarks):
            box.setFixedHeight(theme.px(60 if box is self.text else 72))
        per_degree = captioned(self.per_degree)
        side = frame(
            column(
                row((self.paste, 1), self.new),
                (self.list, 1),
                self.proposals,
                row(self.withdraw, STRETCH),
                row(self.remove, STRETCH),
            )
        )
        side.setFixedWidth(theme.px(256))
        self._editor = frame(
            column(
                row((captioned(self.name), 1), captioned(self.dice), per_degree),
                self.faults,
                self.remarks,
                (self.rows, 1),
                row(column(captioned(self.totals), STRETCH), (captioned(self.text), 1)),
                captioned(self.lines),
                row(self.add_row, STRETCH, self.remove_row),
            )
        )
        self.setLayout(row(side, (self._editor, 1), (self.invitation, 1), spacing=EDGE))
        systems = systems_in_use(self._session.world)
        per_degree.setVisible(any(each.traits and each.traits.has_degrees for each in systems))

    def orders(self) -> list[Order]:
        """Return the orders that save the page, or show the first table at fault and refuse."""
        if self._row and not whole_span(self.totals.text().strip()):
            raise Refused(_BAD_TOTALS)
        for table in self._drafts.tables:
            if faults := self._drafts.faults_of(table):
                self._list(table)
                called = quoted(table.name) if table.name else "this table"
                raise Refused(f"Mend or remove {called} first. {faults[0]}")
        return self._drafts.orders()

    def _paste(self) -> None:
        held = QGuiApplication.clipboard().mimeData()
        if not (held and held.text().strip()):
            self.complained.emit("The clipboard holds no text. Copy a table first.")
            return
        self.take(Paste(held.text(), held.html()))

    def take(self, paste: Paste) -> None:
        """Show the tables of a paste, with what their rows would do."""
        with refusals_to(self.complained.emit):
            added = self._drafts.add(read_tables(paste))
            self._drafts.propose(added, [it.key for it in systems_in_use(self._session.world)])
            self._list(next(filter(self._drafts.faults_of, added), added[0]))

    def _withdraw(self) -> None:
        self._drafts.withdraw_proposals()
        self._list_the_rows(self.rows.chosen)

    def _add_table(self) -> None:
        (table,) = self._drafts.add([PastedTable(dice="1d10", rows=[PastedRow(Span(1, 1), "")])])
        self._list(table)

    def _remove_table(self) -> None:
        if self._table:
            place = self.list.chosen
            self._drafts.remove(self._table)
            left = self._drafts.tables
            self._list(left[min(place, len(left) - 1)] if left else None)

    def _list(self, chosen: PastedTable | None) -> None:
        tables = self._drafts.tables
        with QSignalBlocker(self.list):
            self.list.fill((each.name or "No name", self._state(each)) for each in tables)
            self.list.setColumnWidth(0, theme.px(152))
            self.list.choose(next((at for at, it in enumerate(tables) if it is chosen), -1))
        self._show_table()
        self.complained.emit("")
        if chosen and not chosen.name:
            self.name.setFocus()

    def _state(self, table: PastedTable) -> str:
        if self._drafts.faults_of(table):
            return "Mend it"
        if table.remarks:
            return count_with_noun(len(table.remarks), "remark")
        return count_with_noun(len(table.rows), "row")

    def _show_table(self) -> None:
        self._table = self._row = None
        table = self._drafts.tables[self.list.chosen] if self.list.chosen >= 0 else None
        for each in (self._editor, self.remove):
            each.setVisible(table is not None)
        self.invitation.setVisible(table is None)
        if table:
            names = [each.name for each in self._drafts.tables if each.name]
            self.lines.renew(row_choices(self._session.world, names))
            self.name.setText(table.name)
            self.dice.setText(table.dice)
            self.per_degree.setText(table.per_degree)
            is_renamed = table.title and table.title.casefold() != table.name.casefold()
            title = [f"Pasted as: {table.title}"] if is_renamed else []
            self.remarks.setPlainText("\n".join((*title, *table.remarks)))
            self.remarks.setVisible(bool(table.remarks or title))
        self._table = table
        self._list_the_rows(0)

    def _list_the_rows(self, chosen: int) -> None:
        with QSignalBlocker(self.rows):
            self.rows.fill(map(self._cells, self._table.rows if self._table else ()))
            self.rows.setColumnWidth(0, theme.px(76))
            self.rows.choose(chosen)
        self._show_row()

    def _show_row(self) -> None:
        self._row, place = None, self.rows.chosen
        if self._table and place >= 0:
            shown = self._table.rows[place]
            self.totals.setText(str(shown.span))
            self.text.setPlainText(shown.text)
            self.lines.setText(shown.lines)
            self.remove_row.setEnabled(len(self._table.rows) > 1)
            self._row = shown
        self._check()

    def _take_the_head(self) -> None:
        if table := self._table:
            entries = (self.name, self.dice, self.per_degree)
            table.name, table.dice, table.per_degree = (each.text().strip() for each in entries)
            self._check()

    def _take_the_row(self) -> None:
        if self._row:
            self._row.span = whole_span(self.totals.text().strip()) or self._row.span
            self._row.text = " ".join(self.text.toPlainText().split())
            self._show_the_change(self._row)

    def _take_the_lines(self) -> None:
        if self._row:
            self._row.lines = self.lines.text()
            self._show_the_change(self._row)

    def _show_the_change(self, changed: PastedRow) -> None:
        self.rows.rewrite(self.rows.chosen, self._cells(changed))
        self.rows.resizeRowToContents(self.rows.chosen)
        self._check()

    def _check(self) -> None:
        count = len(self._drafts.proposed)
        rows = count_with_noun(count, "row")
        self.proposals.say(
            f"Winded read what to do from the words of {rows}. Look before you save."
            if count
            else ""
        )
        self.withdraw.setVisible(bool(count))
        if table := self._table:
            is_unread = self._row and not whole_span(self.totals.text().strip())
            faults = [_BAD_TOTALS] if is_unread else self._drafts.faults_of(table)
            more = len(faults) - _MOST_FAULTS
            self.faults.say(" ".join(faults[:_MOST_FAULTS]) + f" And {more} more." * (more > 0))
            self.list.rewrite(self.list.chosen, (table.name or "No name", self._state(table)))

    def _add_row(self) -> None:
        if self._table:
            self._list_the_rows(self._table.add_row())
            self.text.setFocus()

    def _remove_row(self) -> None:
        if self._table and (place := self.rows.chosen) >= 0:
            del self._table.rows[place]
            self._list_the_rows(min(place, len(self._table.rows) - 1))

    def _cells(self, shown: PastedRow) -> tuple[str, str]:
        if not shown.lines:
            return str(shown.span), shown.text
        lead = "Proposed: " if shown.is_as_proposed else ""
        return str(shown.span), f"{shown.text}\u2028→ {lead}{self.lines.in_words(shown.lines)}"
