"""The campaign's tables while the GM pastes and edits them, until they are saved in one step."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from tracker.exchange.tables.pasted import PastedRow, PastedTable, Span
from tracker.exchange.tables.proposals import lines_in
from tracker.rules.engine import PER_DEGREE, RemoveTable, SetTable, read_line, read_table
from tracker.rules.model import DrawnRow, Order, Table
from tracker.rules.text import Refused, keyword, quoted


class TableDrafts:
    def __init__(self, kept: Mapping[str, Table]) -> None:
        self._kept = kept
        self.tables = [_draft_of(each) for each in kept.values()]

    def add(self, pasted: Iterable[PastedTable]) -> list[PastedTable]:
        """Add tables. One that replaces another keeps the lines of the rows that match."""
        added = list(pasted)
        by_name = {keyword(each.name): each for each in self.tables if each.name}
        for table in added:
            if old := by_name.pop(keyword(table.name), None):
                lines = {row.span: row.lines for row in old.rows if row.lines}
                for row in table.rows:
                    row.lines = lines.pop(row.span, "") if not row.lines else row.lines
                table.per_degree = old.per_degree or table.per_degree
                table.remarks.append(f"It replaces your table {quoted(old.name)}.")
                for span, text in lines.items():
                    table.leave_out(text, f"Not kept, from the old row {span}")
                self.remove(old)
        self.tables += added
        return added

    def propose(self, tables: Iterable[PastedTable], games: Sequence[str]) -> None:
        """Give each row without lines those that its words call for and one of the games reads."""
        for table in tables:
            for row in (each for each in table.rows if not each.lines):
                usable = []
                for line in lines_in(row.text, games):
                    if all(isinstance(read_line(game, line), str) for game in games):
                        table.remarks.append(
                            f"Row {row.span} calls for {quoted(line)}. Do that by hand."
                        )
                    else:
                        usable.append(line)
                row.lines = row.proposal = "; ".join(usable)

    @property
    def proposed(self) -> list[PastedRow]:
        """The rows of every table whose proposed lines the GM has not changed."""
        return [row for table in self.tables for row in table.rows if row.is_as_proposed]

    def withdraw_proposals(self) -> None:
        for row in self.proposed:
            row.lines = row.proposal = ""

    def remove(self, table: PastedTable) -> None:
        self.tables = [each for each in self.tables if each is not table]

    def faults_of(self, table: PastedTable) -> list[str]:
        """Return what keeps a table from being saved."""
        if sum(each.name.casefold() == table.name.casefold() for each in self.tables) > 1:
            return ["Another table has this name." if table.name else "It needs a name."]
        if faults := table.faults:
            return faults
        try:
            if not self.is_unchanged(table):
                read_table(order_for(table))
        except Refused as refusal:
            return [str(refusal)]
        return []

    def is_unchanged(self, table: PastedTable) -> bool:
        kept = self._kept.get(keyword(table.name))
        return kept is not None and replace(table, title="", remarks=[]) == _draft_of(kept)

    def orders(self) -> list[Order]:
        """Return the orders that save the changes, and leave alone what the GM has not touched."""
        keys = [keyword(each.name) for each in self.tables]
        if twice := next((it for it in self.tables if keys.count(keyword(it.name)) > 1), None):
            raise Refused(f"Two tables have the name {quoted(twice.name)}.")
        return [
            *(RemoveTable(each.name) for key, each in self._kept.items() if key not in keys),
            *(order_for(each) for each in self.tables if not self.is_unchanged(each)),
        ]


def order_for(table: PastedTable) -> SetTable:
    rows = tuple(str(DrawnRow(*row.span, row.text, row.lines)) for row in table.rows)
    return SetTable(table.name, table.dice, rows, PER_DEGREE.read(table.per_degree or "0"))


def _draft_of(table: Table) -> PastedTable:
    rows = [PastedRow(Span(row.low, row.high), row.text, row.lines) for row in table.rows]
    return PastedTable("", table.name, str(table.dice), rows, [], str(table.per_degree or ""))
