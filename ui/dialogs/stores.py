"""Counting the stores, and setting rations."""

from typing import cast

from PySide6.QtWidgets import QWidget

from tracker.rules.engine import names_of
from tracker.rules.model import Ids, Order
from tracker.rules.queries import after_orders, describe_stores
from tracker.rules.spec import Amount, Field, Text, allies
from tracker.rules.systems import SYSTEMS, store_names
from tracker.rules.text import capitalized, shortened
from tracker.trips import changed_servings
from ui.controllers.bundle import Controllers
from ui.dialogs.base import Dialog
from ui.dialogs.servings import ServingsForm
from ui.kit import (
    EDGE,
    STRETCH,
    Background,
    Combo,
    Editor,
    Label,
    LineEdit,
    captioned,
    changes,
    column,
    frame,
    marked_up,
    row,
)


class StoresDialog(Dialog):
    def __init__(
        self, window: QWidget, control: Controllers, store: str = "", *, with_rations: bool = True
    ) -> None:
        """`store` names the store whose amount is selected first."""
        super().__init__(window, control, "Food and water")
        stores = self.session.world.stores
        self.editors = [
            Editor(
                Field(name, f"{capitalized(name)} in the stores", Text(), unset="not counted"),
                Amount().write(stores[name].amount) if name in stores else "",
                offers=("+10", "-10", "2 days", "4 days", "1 week", "50%"),
            )
            for name in store_names()
        ]
        self.servings = ServingsForm(SYSTEMS.values())
        chosen = f"Only {shortened(names_of(self.session.selected), 60)}"
        only = [(chosen, self.session.selection)] if self.session.selection else []
        self.who = Combo("Rations for", [("Everyone", ()), *only])
        self.outlook = Label(wrap=True, rich=True)
        self._previews = Background(self)
        about = (
            "One unit lasts one person a day. You can also type +20, or 4 days. "
            "If a store is not counted, everyone finds their own."
        )
        rations = frame(column(self.servings, row(captioned(self.who), STRETCH), spacing=EDGE))
        body = column(
            row(*((each.labelled(), 1) for each in self.editors)),
            Label(about, "caption", wrap=True),
            rations,
            self.outlook,
            STRETCH,
            spacing=EDGE,
        )
        size = (600, 460 if with_rations else 320)
        self.arrange(
            body, size, ("Count something else…", self._count_another), ("Save", self._save)
        )
        rations.setVisible(with_rations)
        self._show_servings()
        for each in self.servings.rows.values():
            each.changed.connect(self._look_ahead)
        for editor in self.editors:
            editor.on_change(self._look_ahead)
        self.who.currentIndexChanged.connect(self._show_servings)
        self.close_without(self.session.selection)
        self._look_ahead()
        first = next((it for it in self.editors if it.field.name == store), self.editors[0])
        first.widget.setFocus()
        cast(LineEdit, first.widget).selectAll()

    def _chosen_ids(self) -> Ids:
        return tuple(self.who.currentData()) or allies(self.session.world.characters)

    def _show_servings(self) -> None:
        self.servings.show_present(self.session.world, self._chosen_ids())

    def _orders(self) -> list[Order]:
        ids = self._chosen_ids()
        servings = changed_servings(self.session.world, ids, self.servings.chosen)
        return self.control.bookkeeping.store_orders(changes(self.editors), ids, servings)

    def _look_ahead(self) -> None:
        world, orders = self.session.world, self._orders()
        self._previews.run(
            lambda progress: describe_stores(after_orders(world, orders, progress), progress),
            lambda lines: self.outlook.setText(marked_up("\n\n".join(lines))),
            lambda refusal: self.outlook.setText(marked_up(refusal, "muted")),
        )

    def _save(self) -> None:
        self.finish(self.control.bookkeeping.set_stores(self._orders(), self.fault.say))

    def _count_another(self) -> None:
        if self.control.bookkeeping.set_stores(self._orders(), self.fault.say):
            counting = self.control.counting
            self.accept()
            counting.open_page(())
