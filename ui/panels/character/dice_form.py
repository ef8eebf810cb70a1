"""The form that rolls dice which belong to no rule, or draws from one of the GM's tables."""

from functools import partial

from PySide6.QtCore import Signal

from tracker.rules.engine import DRAW_MOD, Draw, RollDice, names_of, read_dice
from tracker.rules.model import Progress, Table, table_named
from tracker.rules.queries import table_names_to_offer
from tracker.rules.spec import Field, Text
from tracker.rules.text import MINUS, Refused, format_number, shortened
from ui.kit import STRETCH, ChoiceRow, Combo, Editor, Work, frame, marked_up, play_button, row
from ui.panels.character.panel_form import FormPreview, FormTitle, LabelledRows, PanelForm
from ui.session import Session

DICE = FormTitle(
    "dice",
    "Any dice, or a table",
    "Choose or type any dice. The result goes in the journal.",
    "Roll the dice",
)
_MODIFIERS = ((f"{MINUS}10", "-10"), ("None", ""), ("+10", "+10"), ("+20", "+20"))
_NOBODY = "nobody"
_LONGEST_ROW = 60


class _CommonDice(Text):
    examples, other = ("1D", "2D", "3D", "1d5", "1d10", "2d10", "1d100"), "Other"


class DiceForm(PanelForm):
    tables_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session, DICE)
        self.dice = Editor(Field("dice", "Dice", _CommonDice()))
        self.purpose = Editor(Field("purpose", "What for", Text()), blank="optional")
        self.table = Combo("Table")
        self._names: list[str] | None = None
        self.table.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.keep = play_button("Tables…", self.tables_wanted.emit, "link")
        who = ChoiceRow("Draw for", (("The selection", ""), ("Nobody", _NOBODY)))
        self.who = Editor(Field("for", "For", Text()), widget=who)
        self.mod = Editor(DRAW_MOD, widget=ChoiceRow(DRAW_MOD.label, _MODIFIERS, other="Other"))
        self.chosen_row = Combo("Row")
        self.chosen_row.setSizeAdjustPolicy(self.table.sizeAdjustPolicy())
        self._listed: Table | None = None
        self.editors = [self.dice, self.purpose, self.who, self.mod]
        inputs = LabelledRows()
        inputs.add("Table", frame(row((self.table, 9), self.keep, STRETCH)))
        choice_of_row = inputs.add("Row", self.chosen_row)
        rows = [inputs.add(each.field.label, each.widget) for each in self.editors]
        self._for_dice, self._for_a_table = rows[0] + rows[1], choice_of_row + rows[2]
        self._for_a_roll = rows[3]
        self.setLayout(inputs)
        self._watch(self.editors)
        self.table.currentIndexChanged.connect(self._show_the_rows)
        self.table.currentIndexChanged.connect(self._tell_of_a_change)
        self.chosen_row.currentIndexChanged.connect(self._show_the_rows)
        self.chosen_row.currentIndexChanged.connect(self._tell_of_a_change)
        self.follow(is_new_selection=True)

    @property
    def _chosen(self) -> Table | None:
        return table_named(self._session.world.tables, self.table.currentData() or "")

    @property
    def _total(self) -> int | None:
        """The lowest total of the row that the GM has chosen, or None if it is to be rolled."""
        return int(total) if (total := self.chosen_row.currentData()) else None

    @property
    def is_begun(self) -> bool:
        return super().is_begun or self._chosen is not None

    def reset(self) -> None:
        super().reset()
        self._list_the_tables("")

    def follow(self, *, is_new_selection: bool) -> None:
        if self._names != table_names_to_offer(self._session.world):
            self._list_the_tables(self.table.currentData())
        elif self._listed != self._chosen:
            self._show_the_rows()

    def _list_the_tables(self, chosen: str) -> None:
        self._names = names = table_names_to_offer(self._session.world)
        self.table.refill((("None, only dice", ""), *((it, it) for it in names)), chosen)
        self.table.setVisible(bool(names))
        self.keep.relabel("Tables…" if names else "Paste a table…")
        self._show_the_rows()

    def _show_the_rows(self) -> None:
        if (table := self._chosen) != self._listed:
            self._listed, rows = table, table.rows if table else ()
            choices = (
                (shortened(f"{it.totals}: {it.text}", _LONGEST_ROW), str(it.low)) for it in rows
            )
            self.chosen_row.refill((("Roll for it", ""), *choices), "")
        for each in self._for_a_roll:
            each.setVisible(table is not None and self._total is None)
        for each in (*self._for_dice, *self._for_a_table):
            each.setVisible((each in self._for_a_table) == bool(table))

    @property
    def hint(self) -> str:
        try:
            DRAW_MOD.read(self.mod.text if self._chosen and self._total is None else "")
        except Refused as refusal:
            return str(refusal)
        return super().hint

    def order(self) -> RollDice | Draw | None:
        if not (table := self._chosen):
            return RollDice(self.dice.text, self.purpose.text) if self.dice.text else None
        try:
            mod = DRAW_MOD.read(self.mod.text if self._total is None else "") or 0
        except Refused:
            return None
        return Draw(table.name, () if self.who.text else self._session.selection, mod, self._total)

    def preview(self) -> Work[FormPreview]:
        def work(text: str, progress: Progress) -> FormPreview:
            dice = read_dice(text)
            reach = f"{format_number(dice.totals[0])} to {format_number(dice.totals[-1])}"
            return FormPreview("", f"Roll {dice}", headline=reach)

        if not (isinstance(order := self.order(), Draw) and (table := self._chosen)):
            return partial(work, self.dice.text)
        about = "Only you see the row, and it does nothing to anyone."
        if order.character_ids:
            about = f"One row each for {names_of(self._session.selected)}."
        dice = f"{table.dice} {order.mod:+}".replace("-", MINUS) if order.mod else str(table.dice)
        if order.at is not None:
            dice = f"Row {table.row_at(order.at).totals}"
        shown = FormPreview(marked_up(about, "muted"), "Draw", headline=dice)
        return lambda progress: shown
