"""Counting the stores, and setting rations."""

from typing import cast

from PySide6.QtWidgets import QWidget

from tracker.rules.model.commands import Order
from tracker.rules.queries.trips import after_orders, describe_stores
from tracker.rules.spec.fields import Field
from tracker.rules.spec.kinds import Amount, Choice, Text
from tracker.rules.spec.names import allies
from tracker.rules.systems import store_names
from tracker.rules.text.words import capitalized
from ui.controllers.bundle import Controllers
from ui.dialogs.base import FITTED, Dialog
from ui.kit.background import Background
from ui.kit.controls import Combo, Label, LineEdit
from ui.kit.editors import Editor, changes
from ui.kit.layouts import STRETCH, captioned, column, row
from ui.kit.markup import marked_up

_RATIONS = Choice({"full": "Full", "half": "Half"})


class StoresDialog(Dialog):
    def __init__(self, window: QWidget, control: Controllers) -> None:
        super().__init__(window, control, "Stores and rations")
        stores = self.session.world.stores
        self.editors = [
            Editor(
                Field(name, capitalized(name), Text(), unset="not counted"),
                Amount().write(stores[name].amount) if name in stores else "",
            )
            for name in store_names()
        ]
        self.rations = [
            Editor(Field(name, f"{capitalized(name)} rations", _RATIONS), blank="as they are")
            for name in store_names()
        ]
        chosen = f"The selection ({len(self.session.selection)})"
        self.who = Combo("Rations for", (("Everyone", ()), (chosen, self.session.selection)))
        self.outlook = Label(wrap=True, rich=True)
        self._previews = Background(self)
        about = "In person-days. +20 adds, 4 days is enough for everyone, and 50% keeps half."
        body = column(
            Label(about, "muted", wrap=True),
            row(*((each.labelled(), 1) for each in self.editors)),
            row(
                *((each.labelled(), 1) for each in self.rations), captioned("Rations for", self.who)
            ),
            self.outlook,
            STRETCH,
        )
        self.arrange(body, (480, FITTED), ("Save", self._save))
        for editor in (*self.editors, *self.rations):
            editor.on_change(self._look_ahead)
        for editor in self.editors:
            cast(LineEdit, editor.widget).offer(("+10", "-10", "2 days", "4 days", "1 week", "50%"))
        self.who.currentIndexChanged.connect(self._look_ahead)
        self.close_without(self.session.selection)
        self._look_ahead()
        self.editors[0].widget.setFocus()
        cast(LineEdit, self.editors[0].widget).selectAll()

    def _orders(self) -> list[Order]:
        character = tuple(self.who.currentData()) or allies(self.session.world.characters)
        return self.control.bookkeeping.provisioning(
            changes(self.editors), character, changes(self.rations)
        )

    def _look_ahead(self) -> None:
        world, orders = self.session.world, self._orders()
        self._previews.run(
            lambda progress: describe_stores(after_orders(world, orders, progress), progress),
            lambda lines: self.outlook.setText(marked_up("\n".join(lines))),
            lambda refusal: self.outlook.setText(marked_up(refusal, "muted")),
        )

    def _save(self) -> None:
        self.finish(self.control.bookkeeping.provision(self._orders(), self.fault.say))
