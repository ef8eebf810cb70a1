"""Counting the stores."""

from PySide6.QtWidgets import QWidget

from tracker.rules.queries.supplies import supplies
from tracker.rules.spec.fields import Field
from tracker.rules.spec.kinds import Amount
from tracker.rules.systems import store_names
from tracker.rules.text.words import capital, figure, listed
from ui.controllers.bundle import Controllers
from ui.dialogs.base import Dialog
from ui.kit.controls import Label, LineEdit
from ui.kit.editors import Editor, changes
from ui.kit.layouts import STRETCH, column, row


class StoresDialog(Dialog):
    def __init__(self, window: QWidget, control: Controllers) -> None:
        super().__init__(window, control, "Stores")
        stores = self.session.world.stores
        self.editors = [
            Editor(
                Field(name, capital(name), Amount(), unset="not counted"),
                Amount().write(stores[name].amount) if name in stores else "",
            )
            for name in store_names()
        ]
        uses = (f"{figure(each.daily)} {each.name}" for each in supplies(self.session.world))
        daily = f" The party draws {use} a day." if (use := listed(list(uses))) else ""
        about = f"In person-days; 50% keeps half. A blank one is not counted.{daily}"
        body = column(
            Label(about, "muted", wrap=True),
            row(*(each.labelled() for each in self.editors)),
            STRETCH,
        )
        self.arrange(body, (380, 190), ("Save", self._save))
        first = self.editors[0].widget
        first.setFocus()
        if isinstance(first, LineEdit):
            first.selectAll()

    def _save(self) -> None:
        self.finish(self.control.bookkeeping.set_stores(changes(self.editors), self.fault.say))
